import { bisectCenter } from 'd3';
import { ThalwegError } from '../../core/errors.ts';
import { readHecTime } from '../../core/hec-time.ts';
import { LIMITS } from '../../core/limits.ts';
import { lazy } from '../../core/memo.ts';
import { comparable, extensionOf } from '../../core/paths.ts';
import { type ModelTime, SECONDS_PER_DAY, stampOrNull } from '../../core/time.ts';
import type { RasUnits } from '../units.ts';
import { textOf } from './attribute.ts';
import type { Hdf } from './file.ts';
import { hdfGeometry } from './geometry.ts';
import { flowAreaNames, Mesh } from './mesh.ts';

const BLOCKS = {
  unsteady: '/Results/Unsteady/Output/Output Blocks/Base Output/Unsteady Time Series',
  steady: '/Results/Steady/Output/Output Blocks/Base Output/Steady Profiles',
  sediment: '/Results/Sediment/Output Blocks/Sediment/Sediment Time Series',
};
export const SUMMARY_OUTPUT = '/Results/Unsteady/Output/Output Blocks/Base Output/Summary Output';

export type ResultKind = keyof typeof BLOCKS;

/** A geometry or results file of HEC-RAS. `File Type` cannot tell them apart, so only what it holds does. */
export class RasHdf {
  readonly version: string | null;
  readonly units: RasUnits | null;
  readonly projection: string | null;
  /** Null where it holds no results. */
  readonly kind: ResultKind | null;
  /** The group of its profiles or time series. */
  readonly output: string;
  readonly geometry = lazy(() => hdfGeometry(this.hdf));
  readonly meshes = lazy(() => flowAreaNames(this.hdf).map((name) => new Mesh(this.hdf, name)));
  readonly profiles = lazy(() => this.hdf.strings(`${this.output}/Profile Names`) ?? []);

  constructor(
    readonly hdf: Hdf,
    projectUnits: RasUnits | null = null,
  ) {
    const root = hdf.attributes('/');
    this.version = textOf(root['File Version']);
    this.units =
      root['Units System'] === 'SI Units'
        ? 'SI'
        : root['Units System'] === 'US Customary'
          ? 'US'
          : projectUnits;
    this.projection = textOf(root.Projection);
    const present = hdf.keys('/Results').map((name) => name.toLowerCase());
    this.kind = (Object.keys(BLOCKS) as ResultKind[]).find((kind) => present.includes(kind)) ?? null;
    this.output = BLOCKS[this.kind ?? 'unsteady'];
  }

  /** What it says of the plan that made it. The keys changed at version 6. */
  readonly plan = lazy(() => {
    const about = this.hdf.attributes('/Plan Data/Plan Information');
    const extension = (...keys: string[]): string | null =>
      extensionOf(keys.map((key) => textOf(about[key])).find(Boolean) ?? '') || null;
    const [from = '', to = ''] = textOf(about['Time Window'])?.split(/\s+to\s+/i) ?? [];
    return {
      title: textOf(about['Plan Title'] ?? about['Plan Name']),
      shortId: textOf(about['Plan ShortID']),
      plan: extension('Plan Filename', 'Plan File'),
      geometry: extension('Geometry Filename', 'Geometry Name'),
      flow: extension('Flow Filename'),
      start: readHecTime(textOf(about['Simulation Start Time']) ?? from),
      end: readHecTime(textOf(about['Simulation End Time']) ?? to),
    };
  });

  /** The output times. A run that stopped early leaves the rest of its stamps blank. */
  readonly times = lazy((): ModelTime[] => {
    const { hdf, output } = this;
    // Sediment runs leave the stamps with milliseconds blank.
    const stamps = ['Time Date Stamp (ms)', 'Time Date Stamp Milli', 'Time Date Stamp'].reduce<
      string[] | null
    >((found, name) => (found?.[0] ? found : hdf.strings(`${output}/${name}`)), null);
    const { start } = this.plan();
    const times = stamps
      ? stamps.map(readHecTime)
      : Array.from(hdf.numbers(`${output}/Time`) ?? [], (days) =>
          start === null ? null : start + Math.round(days * SECONDS_PER_DAY),
        );
    const end = times.findIndex((time, at) => time === null || time < (times[at - 1] ?? -Infinity));
    return (end < 0 ? times : times.slice(0, end)) as ModelTime[];
  });

  /** Rows of each result dataset: profiles or output times. */
  get steps(): number {
    return this.kind === 'steady' ? this.profiles().length : this.times().length;
  }

  /** The engine counts the times of its peaks in days from the start. */
  timeAfter(days: number | undefined): ModelTime | null {
    const start = this.plan().start ?? this.times()[0];
    return start === undefined || days === undefined || !Number.isFinite(days)
      ? null
      : start + Math.round(days * SECONDS_PER_DAY);
  }

  /** A profile by its name, or the output step nearest to a time. */
  stepAt(wanted: string): number {
    if (this.kind === 'steady') {
      const index = this.profiles().findIndex((name) => comparable(name) === comparable(wanted.trim()));
      if (index >= 0) return index;
      throw new ThalwegError(
        'NOT_FOUND',
        `There is no profile "${wanted.slice(0, 80)}".`,
        'Use one of the choices.',
        { choices: this.profiles().slice(0, LIMITS.pageRows) },
      );
    }
    const [time, times] = [readHecTime(wanted), this.times()];
    const [first = NaN, last = NaN] = [times[0], times.at(-1)];
    if (time !== null && time >= first && time <= last) return bisectCenter(times, time);
    throw new ThalwegError(
      'NOT_FOUND',
      `"${wanted.slice(0, 80)}" is not a time within these results.`,
      'Give a time between the choices, as 2024-06-01T13:05.',
      { choices: [first, last].flatMap((each) => stampOrNull(each) ?? []) },
    );
  }

  stepLabel(step: number): string {
    return this.kind === 'steady' ? (this.profiles()[step] ?? '') : (stampOrNull(this.times()[step]) ?? '');
  }

  /** By default the only one. */
  mesh(name?: string): Mesh {
    const meshes = this.meshes();
    const mesh =
      name === undefined
        ? meshes.length === 1
          ? meshes[0]
          : undefined
        : meshes.find((each) => comparable(each.name) === comparable(name.trim()));
    if (mesh) return mesh;
    if (meshes.length === 0)
      throw new ThalwegError(
        'NOT_FOUND',
        `${this.hdf.name} has no 2D flow area: the model is 1D.`,
        'Use the tools for cross sections (ras_results).',
      );
    throw new ThalwegError(
      'NOT_FOUND',
      name === undefined
        ? `There are ${meshes.length} 2D flow areas.`
        : `There is no 2D flow area "${name.slice(0, 80)}".`,
      'Name one of the choices (`area`).',
      { choices: meshes.map((each) => each.name) },
    );
  }
}
