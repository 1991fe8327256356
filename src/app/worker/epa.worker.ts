import { simulateOnEpa } from '../../swmm/engines/epa/simulate.ts';
import { serveEngine } from '../../swmm/engines/in-worker.ts';

serveEngine(simulateOnEpa);
