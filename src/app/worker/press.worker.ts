import { servePress } from '../../report/press-jobs.ts';

servePress();
