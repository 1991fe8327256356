import { Damping, Routing } from '../../../../../wasm/model/project.ts';
import { certain } from '../../../../core/errors.ts';
import { readNumber } from '../../../../core/numbers.ts';
import { modelDate, SECONDS_PER_DAY } from '../../../../core/time.ts';
import { fold, matchKeyword, type SectionName } from '../../../inp/keywords.ts';
import { fitsOption, OPTION_FORMS } from '../../../inp/option-forms.ts';
import { readClock, readDate } from '../../../inp/values.ts';
import { Refusal } from '../messages.ts';
import { atLeastZero, type Check, solverDate, upTo } from './line.ts';
import type { Loader } from './loader.ts';
import type { Names } from './names.ts';
import { filled, withFields } from './records.ts';

const RANGES: Partial<Record<string, Check>> = {
  VARIABLE_STEP: upTo(2),
  MIN_SLOPE: (percent) => percent >= 0 && percent < 100,
};

export function checkOptions(load: Loader): void {
  for (const { section, heading, line } of load.model.document.blocks)
    if (section === null) load.refuseLine(line, 'input file', new Refusal(205, heading));
  load.each('OPTIONS', (line) => {
    if (!line.has('value')) return;
    const option = line.keyword('option', Object.keys(OPTION_FORMS));
    const [form, text] = [certain(OPTION_FORMS[option]), line.text('value')];
    if (form === 'number') line.number('value', RANGES[option] ?? atLeastZero);
    else if (!fitsOption(form, text)) throw new Refusal(typeof form === 'string' ? 213 : 205, text);
    if (
      /^(WET|DRY|REPORT|ROUTING)_STEP/.test(option) &&
      line.seconds('value') < (option === 'ROUTING_STEP' ? Number.MIN_VALUE : 0.5)
    )
      throw new Refusal(211, text);
  });
}

export function dayOfYearIn(text: string): number | null {
  const date = readDate(`${text}/1947`);
  return date === null ? null : (date - certain(modelDate(1946, 12, 31))) / SECONDS_PER_DAY;
}

export function loadSettings(load: Loader): void {
  const { model, settings, units } = load;
  const options = model.options();
  const text = (option: string): string => options.get(option)?.value ?? '';
  const number = (option: string, otherwise = 0): number => readNumber(text(option)) ?? otherwise;
  const choice = <T>(option: string, meanings: Record<string, T>, otherwise: string): T =>
    meanings[matchKeyword(text(option), Object.keys(meanings)) ?? otherwise] as T;
  const has = (section: SectionName): boolean => !model.document.rows(section).next().done;
  const { start, end, reportStart } = options;
  const day = Math.floor(start / SECONDS_PER_DAY) * SECONDS_PER_DAY;
  const duration = Math.max(end - start, 0);
  withFields(settings, {
    routing: {
      steady: Routing.Steady,
      kinematic: Routing.Kinematic,
      dynamic: Routing.Dynamic,
      none: Routing.Dynamic,
    }[options.routing],
    routes: options.routing !== 'none' && !options.isOn('IGNORE_ROUTING') && load.nodes.all.length > 0,
    melts: has('SNOWPACKS') && !options.isOn('IGNORE_SNOWMELT'),
    hasGroundwater: has('AQUIFERS') && !options.isOn('IGNORE_GROUNDWATER'),
    hasQuality: has('POLLUTANTS') && !options.isOn('IGNORE_QUALITY'),
    damping: choice(
      'INERTIAL_DAMPING',
      { NONE: Damping.None, PARTIAL: Damping.Partial, FULL: Damping.Full },
      'PARTIAL',
    ),
    allowsPonding: options.isOn('ALLOW_PONDING'),
    skipsSteady: options.isOn('SKIP_STEADY_STATE'),
    usesSlot: matchKeyword(text('SURCHARGE_METHOD'), ['SLOT']) !== null,
    usesDarcy: matchKeyword(text('FORCE_MAIN_EQUATION'), ['D-W']) !== null,
    limitsBySlope: matchKeyword(text('NORMAL_FLOW_LIMITED'), ['FROUDE', 'NONE']) === null,
    limitsByFroude: matchKeyword(text('NORMAL_FLOW_LIMITED'), ['SLOPE', 'NONE']) === null,
    startDay: solverDate(day),
    startSeconds: start - day,
    duration,
    reportStartDate: solverDate(reportStart),
    reportStep: Math.min(options.step('REPORT'), duration),
    wetStep: options.step('WET'),
    dryStep: options.step('DRY'),
    routingStep: options.step('ROUTING'),
    ruleStep: options.step('RULE'),
    minimumStep: number('MINIMUM_STEP', 0.5),
    lengtheningStep: number('LENGTHENING_STEP', readClock(text('LENGTHENING_STEP')) ?? 0),
    courantFactor: number('VARIABLE_STEP', 0.75),
    minSurfaceArea: number('MIN_SURFAREA') / (units.length * units.length) || 12.566,
    headTolerance: number('HEAD_TOLERANCE') / units.length || 0.005,
    maxTrials: Math.trunc(number('MAX_TRIALS')) || 8,
    systemTolerance: number('SYS_FLOW_TOL', 5) / 100,
    lateralTolerance: number('LAT_FLOW_TOL', 5) / 100,
    dryDays: number('DRY_DAYS'),
    sweepStart: dayOfYearIn(text('SWEEP_START')) ?? 1,
    sweepEnd: dayOfYearIn(text('SWEEP_END')) ?? 365,
  });
  settings.lengtheningStep = Math.min(settings.lengtheningStep, settings.routingStep);
  loadEvents(load);
  loadReporting(load);
  load.each('FILES', (line) => {
    const mode = line.keyword('mode', ['NO', 'SCRATCH', 'USE', 'SAVE']);
    const type = line.keyword('type', ['RAINFALL', 'RUNOFF', 'HOTSTART', 'RDII', 'INFLOWS', 'OUTFLOWS']);
    if (!line.has('file')) return;
    if ((type === 'INFLOWS' && mode !== 'USE') || (type === 'OUTFLOWS' && mode !== 'SAVE'))
      throw new Refusal(203);
    if (type !== 'HOTSTART')
      for (const other of ['USE', 'SAVE']) load.interfaceFiles.delete(`${other} ${type}`);
    load.interfaceFiles.set(`${mode} ${type}`, line.text('file'));
  });
  settings.isHotStarted = load.interfaceFiles.has('USE HOTSTART');
}

function loadEvents(load: Loader): void {
  const events: [number, number][] = [];
  load.each('EVENTS', (line) => {
    const moment = (end: string): number =>
      line.date(`${end}_date`) + line.seconds(`${end}_time`) / SECONDS_PER_DAY;
    if (moment('start') >= moment('end')) throw new Refusal(213);
    events.push([moment('start'), moment('end')]);
  });
  events.sort(([a], [b]) => a - b);
  load.settings.eventStarts = events.map(([start]) => start);
  load.settings.eventEnds = events.map(([, end], at) => Math.min(end, events[at + 1]?.[0] ?? Infinity));
}

function loadReporting(load: Loader): void {
  const { reporting, settings } = load;
  const lists: Record<string, Names<{ isReported: boolean }>> = {
    SUBCATCH: load.subcatchments,
    NODE: load.nodes,
    LINK: load.links,
  };
  const whole = new Map<Names<{ isReported: boolean }>, boolean>();
  const flags = {
    DISABLED: 'disabled',
    INPUT: 'input',
    CONTINUITY: 'continuity',
    FLOWSTATS: 'flowStats',
  } as const;
  load.each('REPORT', (line) => {
    const setting = line.keyword('setting', [
      'NODESTATS',
      'CONTROLS',
      'AVERAGES',
      ...Object.keys(flags),
      ...Object.keys(lists),
    ]);
    const [list, value] = [lists[setting], fold(line.text('values'))];
    if (list) {
      whole.set(list, value === 'ALL');
      for (let at = 1; value !== 'ALL' && value !== 'NONE' && line.has(at); at++)
        line.named(at, list).isReported = true;
    } else if (setting === 'CONTROLS') settings.logsActions = line.yes('values');
    else if (setting === 'AVERAGES') settings.averages = line.yes('values');
    else if (setting !== 'NODESTATS') reporting[flags[setting as keyof typeof flags]] = line.yes('values');
  });
  for (const [list, isWhole] of whole) if (isWhole) for (const record of list.all) record.isReported = true;
}

export function checkPeriod(load: Loader): void {
  const { start, end, reportStart } = load.model.options();
  if (end <= start) load.fail(191);
  else if (end <= reportStart) load.fail(193);
  else if (load.settings.reportStep < load.settings.routingStep) load.fail(195);
}

/** After the gauges, which can shorten the wet step. */
export function settleSteps(load: Loader): void {
  const { settings, project } = load;
  if (settings.dryStep < settings.wetStep) load.warn(6);
  if (settings.routingStep > settings.wetStep) load.warn(7);
  settings.dryStep = Math.max(settings.dryStep, settings.wetStep);
  settings.routingStep = Math.min(settings.routingStep, settings.wetStep);
  settings.minimumStep = Math.max(Math.min(settings.minimumStep, settings.routingStep), 0.001);
  const { routingStep, minimumStep } = settings;
  project.steps.shortest = routingStep;
  project.steps.counts = filled(6);
  project.steps.bounds = filled(6).map((_, level) =>
    level === 5 ? minimumStep : routingStep * (minimumStep / routingStep) ** (level / 5),
  );
}
