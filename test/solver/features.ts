import './network-features.ts';
import './land-features.ts';

export { FEATURES } from './feature-parts.ts';
