import { expose, type Endpoint } from 'comlink';
import JSZip from 'jszip';
import { carryErrorsAcrossWorkers } from '../core/workers.ts';
import { renderPng } from '../figures/png.ts';
import { sameBytes, withFiles } from './zips.ts';

const JOBS = {
  png: renderPng,
  zip: (files: Map<string, Uint8Array>): Promise<Uint8Array> => sameBytes(withFiles(new JSZip(), files)),
};

export type PressJobs = typeof JOBS;

/** The worker's side of `withPress`. */
export function servePress(endpoint?: Endpoint): void {
  carryErrorsAcrossWorkers();
  expose(JOBS, endpoint);
}
