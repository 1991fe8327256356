import { certain } from '../../core/errors.ts';
import { readNumber } from '../../core/numbers.ts';
import { modelDate, type ModelTime } from '../../core/time.ts';
import { FLOW_UNITS, type FlowUnits } from '../../core/units.ts';
import type { InputRecord } from './grammar.ts';
import { fold, matchKeyword } from './keywords.ts';
import { readClock, readDate } from './values.ts';

type OptionRecord = InputRecord<'OPTIONS'>;

const ROUTING = {
  NONE: 'none',
  STEADY: 'steady',
  NF: 'steady',
  KINWAVE: 'kinematic',
  XKINWAVE: 'kinematic',
  KW: 'kinematic',
  EKW: 'kinematic',
  DYNWAVE: 'dynamic',
  DW: 'dynamic',
} as const;

const DEFAULT_STEPS = { REPORT: 900, WET: 300, DRY: 3600, ROUTING: 20, RULE: 0 };
const DEFAULT_START = certain(modelDate(2004, 1, 1));

/** A model's options. The getters give the engine's default where the file is silent. */
export class Options {
  private readonly found = new Map<string, OptionRecord[]>();

  constructor(private readonly records: readonly OptionRecord[]) {}

  /** Every line that sets an option. The engine skips one that has no value. */
  all(option: string): OptionRecord[] {
    const lines =
      this.found.get(option) ??
      this.records.filter((record) => record.value !== '' && fold(record.option).startsWith(option));
    this.found.set(option, lines);
    return lines;
  }

  /** The line that takes effect: the last. */
  get(option: string): OptionRecord | undefined {
    return this.all(option).at(-1);
  }

  get flowUnits(): FlowUnits {
    return matchKeyword(this.get('FLOW_UNITS')?.value, FLOW_UNITS) ?? 'CFS';
  }

  get routing(): (typeof ROUTING)[keyof typeof ROUTING] {
    const spellings = Object.keys(ROUTING) as (keyof typeof ROUTING)[];
    return ROUTING[matchKeyword(this.get('FLOW_ROUTING')?.value, spellings) ?? 'DYNWAVE'];
  }

  isOn(option: string): boolean {
    return matchKeyword(this.get(option)?.value, ['YES']) !== null;
  }

  /** In seconds. A bare number is seconds for the routing step and hours for the others. */
  step(name: keyof typeof DEFAULT_STEPS): number {
    const text = this.get(`${name}_STEP`)?.value;
    const seconds = name === 'ROUTING' ? readNumber(text) : null;
    return seconds ?? Math.round(readClock(text) ?? DEFAULT_STEPS[name]);
  }

  get offsetsAreElevations(): boolean {
    return matchKeyword(this.get('LINK_OFFSETS')?.value, ['ELEVATION']) !== null;
  }

  get start(): ModelTime {
    return this.moment('START', DEFAULT_START);
  }

  get end(): ModelTime {
    return this.moment('END', DEFAULT_START);
  }

  /** The engine needs both the date and the time of a report start, or it reports from the start. */
  get reportStart(): ModelTime {
    const given = this.get('REPORT_START_DATE') && this.get('REPORT_START_TIME');
    return given ? Math.max(this.start, this.moment('REPORT_START', this.start)) : this.start;
  }

  private moment(prefix: string, defaultDate: ModelTime): ModelTime {
    const date = readDate(this.get(`${prefix}_DATE`)?.value) ?? defaultDate;
    return Math.round(date + (readClock(this.get(`${prefix}_TIME`)?.value) ?? 0));
  }
}
