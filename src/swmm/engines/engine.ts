import type { Bytes } from '../../core/bytes.ts';

export interface EngineIdentity {
  name: string;
  version: string;
}

export interface NamedBytes {
  /** One plain file name: an engine sees no folders. */
  name: string;
  bytes: Bytes;
}

export interface EngineJob {
  model: NamedBytes;
  sideFiles: NamedBytes[];
  /** The simulated period, which progress is measured against. */
  durationSeconds: number;
  /** Without binary results the engine lists the series in its report, as runswmm does. */
  binaryResults: boolean;
  /** A second core is free, so the engine may use two threads. */
  hasSpareCore?: boolean;
}

export interface EngineUpdate {
  /** Of the simulated period, from 0 to 1. */
  fraction: number;
  /** The next bytes of the .out file; perhaps none. */
  results: Bytes;
}

/** The engine waits for each update to be taken before it sends the next, so results never pile up. */
export type EngineListener = (update: EngineUpdate) => Promise<void>;

export interface EngineOutcome {
  /** SWMM's error number, or 0. */
  errorCode: number;
  report: Bytes;
  /** Hot start, interface and LID files that the model asked for. */
  savedFiles: NamedBytes[];
  /** Time spent computing. */
  seconds: number;
}

/** Files in; progress; .rpt and .out out. */
export interface Engine extends EngineIdentity {
  /** Rejects with the signal's reason as soon as it aborts. */
  run(job: EngineJob, listener: EngineListener, signal: AbortSignal): Promise<EngineOutcome>;
}
