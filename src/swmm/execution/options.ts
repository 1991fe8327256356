import { ThalwegError } from '../../core/errors.ts';
import { readNumber } from '../../core/numbers.ts';
import { isMetric, unitLabel } from '../../core/units.ts';
import { fold } from '../inp/keywords.ts';
import { atLine } from '../locate.ts';
import type { Draft } from './draft.ts';

/** US value, then the same in metric units, unrounded so that no result moves. Older editors write 0 for "use the default". */
const ZERO_OPTIONS = [
  { option: 'MAX_TRIALS', defaults: ['8', '8'], quantity: null },
  { option: 'HEAD_TOLERANCE', defaults: ['0.005', '0.001524'], quantity: 'length' },
  { option: 'MIN_SURFAREA', defaults: ['12.566', '1.16741960064'], quantity: 'area' },
] as const;

/** The documented defaults, which 5.2.4 applies and 5.2.2 does not. */
const OMITTED_OPTIONS = { VARIABLE_STEP: '0.75', INERTIAL_DAMPING: 'PARTIAL' };

/** What results need, and what the engine does where the model is silent. */
const REPORTING = [
  { setting: 'SUBCATCHMENTS', spelt: 'SUBCATCH', needed: 'ALL', unset: 'NONE' },
  { setting: 'NODES', spelt: 'NODE', needed: 'ALL', unset: 'NONE' },
  { setting: 'LINKS', spelt: 'LINK', needed: 'ALL', unset: 'NONE' },
  { setting: 'CONTINUITY', spelt: 'CONTINUITY', needed: 'YES', unset: 'YES' },
  { setting: 'FLOWSTATS', spelt: 'FLOWSTATS', needed: 'YES', unset: 'YES' },
  { setting: 'DISABLED', spelt: 'DISABLED', needed: 'NO', unset: 'NO' },
];

export function replaceZeroOptions(copy: Draft): void {
  const { model } = copy;
  const options = model.options();
  const invalid = ZERO_OPTIONS.flatMap(({ option }) => options.all(option))
    .filter(({ value }) => (readNumber(value) ?? -1) < 0)
    .map(({ option, value, line }) => ({
      code: 'INVALID_OPTION',
      message: `${option} is ${value}, but must be a number that is zero or more.`,
      element_type: 'option',
      element_id: option,
      ...atLine(model, line),
    }));
  if (invalid[0]) {
    throw new ThalwegError(
      'INVALID_OPTION',
      `Line ${invalid[0].line ?? 0}: ${invalid[0].message}`,
      'Correct the value, or write 0 for the default, and open the model again.',
      { errors: invalid },
    );
  }
  if (options.routing !== 'dynamic') return;
  for (const { option, defaults, quantity } of ZERO_OPTIONS) {
    const given = options.get(option);
    if (!given || readNumber(given.value) !== 0) continue;
    const value = defaults[isMetric(options.flowUnits) ? 1 : 0];
    copy.splices.push(model.document.replaceToken(given.line, 1, value));
    copy.record({
      kind: 'solver_option',
      option,
      line: given.line,
      original_value: given.value,
      effective_value: value,
      units: quantity && unitLabel(quantity, options.flowUnits),
      reason: "Zero stands for the engine's default, written out here in the model's units.",
    });
  }
}

export function addOmittedOptions(copy: Draft): void {
  const options = copy.model.options();
  if (options.routing !== 'dynamic' || copy.model.section('CONDUITS').length === 0) return;
  for (const [option, value] of Object.entries(OMITTED_OPTIONS)) {
    if (options.get(option)) continue;
    copy.append('[OPTIONS]', `${option} ${value}`);
    copy.record({
      kind: 'default_option',
      option,
      effective_value: value,
      reason:
        'The model omits this option, and engines differ in its default; this is that of EPA SWMM 5.2.4.',
    });
  }
}

export function reportEverything(copy: Draft): void {
  for (const { setting, spelt, needed, unset } of REPORTING) {
    const given = copy.model
      .section('REPORT')
      .findLast((row) => fold(row.setting).startsWith(spelt) && fold(row.setting) !== 'NODESTATS');
    const value = given?.values.join(' ') ?? unset;
    if (fold(value) === needed) continue;
    copy.append('[REPORT]', `${setting} ${needed}`);
    copy.record({
      kind: 'reporting',
      option: setting,
      line: given?.line ?? null,
      original_value: given ? value.slice(0, 200) : null,
      effective_value: needed,
      reason: 'Results are kept for every element. Reporting does not change them.',
    });
  }
}
