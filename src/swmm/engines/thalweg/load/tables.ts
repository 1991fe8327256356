import { Curve, Pattern, PatternKind } from '../../../../../wasm/model/tables.ts';
import { SECONDS_PER_DAY } from '../../../../core/time.ts';
import { fold } from '../../../inp/keywords.ts';
import { seriesEntries } from '../../../inp/time-series.ts';
import { readClock, readDate, swmmMoment } from '../../../inp/values.ts';
import { Refusal } from '../messages.ts';
import { Line, timeOfDate } from './line.ts';
import type { Loader } from './loader.ts';
import { filled, withFields } from './records.ts';

const CURVE_TYPES = [
  'STORAGE',
  'DIVERSION',
  'TIDAL',
  'RATING',
  'CONTROL',
  'SHAPE',
  'WEIR',
  'PUMP1',
  'PUMP2',
  'PUMP3',
  'PUMP4',
  'PUMP5',
];

export function loadTables(load: Loader): void {
  load.each('CURVES', (line) => {
    const curve = load.curves.obtain(line.text(0), () => new Curve());
    const isFirst = !load.curveTypes.has(curve);
    if (isFirst) load.curveTypes.set(curve, '').set(curve, line.keyword(1, CURVE_TYPES));
    for (const at of line.pairs(isFirst ? 2 : 1)) {
      curve.y.push(line.number(at + 1));
      curve.x.push(line.number(at));
    }
  });
  const counts = new Map<Pattern, number>();
  load.each('PATTERNS', (line) => {
    const pattern = load.patterns.obtain(line.text(0), () =>
      withFields(new Pattern(), { factors: filled(24, 1) }),
    );
    let count = counts.get(pattern);
    counts.set(pattern, 0);
    if (count === undefined)
      pattern.kind = line.choice(1, {
        MONTHLY: PatternKind.Monthly,
        DAILY: PatternKind.Daily,
        HOURLY: PatternKind.Hourly,
        WEEKEND: PatternKind.Weekend,
      });
    let at = count === undefined ? 2 : 1;
    for (count ??= 0; count < 24 && line.has(at); count++) pattern.factors[count] = line.number(at++);
    counts.set(pattern, count);
  });
  // Times without a date count from the last date given, or else from the start of the run.
  const origins = new Map<Curve, number>();
  const append = (series: Curve, line: Line, at: number, isDated: boolean): number => {
    if (isDated) origins.set(series, line.date(at++));
    const seconds = readClock(line.text(at));
    if (seconds === null) throw new Refusal(211, line.text(at));
    series.y.push(line.number(at + 1));
    series.x.push((origins.get(series) ?? load.startDate) + seconds / SECONDS_PER_DAY);
    return at + 2;
  };
  load.each('TIMESERIES', (line) => {
    const series = load.series.obtain(line.text(0), () => new Curve());
    line.text(2);
    if (fold(line.text(1)) === 'FILE') load.seriesFiles.set(series, line.text(2));
    else for (let at = 1; line.has(at);) at = append(series, line, at, readDate(line.text(at)) !== null);
  });
  for (const [series, path] of load.seriesFiles) {
    const id = load.series.nameOf(series);
    withFields(series, { x: [], y: [] });
    if (!load.files.has(path)) continue;
    try {
      for (const [date, ...rest] of seriesEntries(load.model, id, load.files) ?? [])
        append(series, new Line(0, [date ?? '', ...rest]), date === null ? 1 : 0, date !== null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      series.x = [];
    }
  }
}

export function checkTables(load: Loader): void {
  const disorder = ({ x }: Curve): number | undefined =>
    x.find((value, at) => value <= (x[at - 1] ?? -Infinity));
  for (const curve of load.curves.all)
    if (disorder(curve) !== undefined) load.fail(171, load.curves.nameOf(curve));
  for (const series of load.series.all) {
    const [id, path, date] = [load.series.nameOf(series), load.seriesFiles.get(series), disorder(series)];
    if (path !== undefined && series.x.length === 0) load.fail(load.files.has(path) ? 363 : 361, id);
    else if (date !== undefined) load.fail(173, `${id} at ${swmmMoment(timeOfDate(date)).join(' ')}`);
  }
}

/** The factors of a monthly pattern. One of another type adjusts nothing. */
export function monthlyFactors(pattern: Pattern): number[] {
  return pattern.kind === PatternKind.Monthly ? pattern.factors : [];
}
