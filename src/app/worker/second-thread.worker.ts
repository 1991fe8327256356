import { serveSecondThread } from '../../swmm/engines/thalweg/instance.ts';

serveSecondThread();
