import type { EngineIdentity } from '../engine.ts';

/** Raise the version with any change that alters a result: runs are compared only with those of the same version. */
export const THALWEG_ENGINE: EngineIdentity = { name: 'Thalweg SWMM', version: '1.0.0' };
