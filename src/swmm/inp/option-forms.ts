import { readNumber } from '../../core/numbers.ts';
import { FLOW_UNITS } from '../../core/units.ts';
import { matchKeyword } from './keywords.ts';
import { readClock, readDate } from './values.ts';

/** What an option's value is: a kind of value, or one of some words. */
export type OptionForm = 'number' | 'date' | 'time' | 'day of the year' | 'path' | readonly string[];

const YES_NO = ['YES', 'NO'];
const each = (names: string, form: OptionForm): [string, OptionForm][] =>
  names.split(' ').map((name) => [name, form]);

/** Every option of SWMM 5.2. */
export const OPTION_FORMS: Partial<Record<string, OptionForm>> = {
  FLOW_UNITS,
  INFILTRATION: ['HORTON', 'MODIFIED_HORTON', 'GREEN_AMPT', 'MODIFIED_GREEN_AMPT', 'CURVE_NUMBER'],
  FLOW_ROUTING: ['NONE', 'STEADY', 'KINWAVE', 'XKINWAVE', 'DYNWAVE', 'NF', 'KW', 'EKW', 'DW'],
  LINK_OFFSETS: ['DEPTH', 'ELEVATION'],
  FORCE_MAIN_EQUATION: ['H-W', 'D-W'],
  INERTIAL_DAMPING: ['NONE', 'PARTIAL', 'FULL'],
  NORMAL_FLOW_LIMITED: ['SLOPE', 'FROUDE', 'BOTH', 'NONE'],
  SURCHARGE_METHOD: ['EXTRAN', 'SLOT'],
  COMPATIBILITY: ['3', '4', '5'],
  TEMPDIR: 'path',
  ...Object.fromEntries([
    ...each('START_DATE END_DATE REPORT_START_DATE', 'date'),
    ...each(
      'START_TIME END_TIME REPORT_START_TIME WET_STEP DRY_STEP REPORT_STEP RULE_STEP ROUTING_STEP LENGTHENING_STEP',
      'time',
    ),
    ...each('SWEEP_START SWEEP_END', 'day of the year'),
    ...each(
      'DRY_DAYS VARIABLE_STEP MINIMUM_STEP MIN_SURFAREA MIN_SLOPE MAX_TRIALS HEAD_TOLERANCE SYS_FLOW_TOL LAT_FLOW_TOL THREADS',
      'number',
    ),
    ...each(
      'ALLOW_PONDING SLOPE_WEIGHTING SKIP_STEADY_STATE IGNORE_RAINFALL IGNORE_SNOWMELT IGNORE_GROUNDWATER IGNORE_RDII IGNORE_ROUTING IGNORE_QUALITY',
      YES_NO,
    ),
  ]),
};

export function fitsOption(form: OptionForm, text: string): boolean {
  if (typeof form !== 'string') return matchKeyword(text, form) !== null;
  if (form === 'date' || form === 'day of the year')
    return readDate(form === 'date' ? text : `${text}/1947`) !== null;
  return form === 'path' || ((form === 'time' ? readClock(text) : readNumber(text)) ?? -1) >= 0;
}
