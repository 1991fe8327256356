import { Street } from '../../../../../wasm/model/inlets.ts';
import type { Curve } from '../../../../../wasm/model/tables.ts';
import { certain } from '../../../../core/errors.ts';
import { Refusal } from '../messages.ts';
import { aboveZero, atLeastZero } from './line.ts';
import type { Loader } from './loader.ts';
import { withFields } from './records.ts';

/** A cross section worked out from points: a transect, a street or a custom shape (Reference Manual II, 5.2 and 5.3). */
export interface Survey {
  depth: number;
  /** At 51 equal steps of depth. */
  areas: number[];
  widths: number[];
  radii: number[];
  maxWidth: number;
  roughness: number;
  meander: number;
  street?: Street;
}

interface Ground {
  points: [station: number, elevation: number][];
  leftBank: number;
  rightBank: number;
  roughness: [left: number, right: number, channel: number];
}

const STEPS = 50;

export function emptySurvey(): Survey {
  return { depth: 0, areas: [], widths: [], radii: [], maxWidth: 0, roughness: 0, meander: 1 };
}

/** The last step makes the result the same in every browser, whose own cube roots differ in the last digit. */
function twoThirds(x: number): number {
  let root = Math.fround(Math.cbrt(x));
  for (let step = 0; step < 2 && root > 0; step++) root = (2 * root + x / (root * root)) / 3;
  return root * root;
}

/** The radius is the one that gives the channel's n the conveyance of all the wetted parts. */
function wetted(
  { points, leftBank, rightBank, roughness: [left, right, channel] }: Ground,
  level: number,
): [number, number, number] {
  let [area, width, conveyance, partArea, perimeter] = [0, 0, 0, 0, 0];
  for (let at = 1; at < points.length; at++) {
    const [[from, fromLevel], [to, toLevel]] = [certain(points[at - 1]), certain(points[at])];
    const [low, high] = [Math.min(fromLevel, toLevel), Math.max(fromLevel, toLevel)];
    if (low >= level) continue;
    const [run, wet] = [Math.abs(to - from), level > high ? 1 : (level - low) / (high - low)];
    const slice = run * (level > high ? level - (low + high) / 2 : (wet * (level - low)) / 2);
    area += slice;
    partArea += slice;
    width += run * wet;
    perimeter += wet * Math.sqrt(run * run + (high - low) * (high - low));
    const isBank =
      to === leftBank
        ? left !== channel && to !== from
        : to === rightBank && right !== channel && to !== points[at + 1]?.[0];
    if (!(toLevel >= level || at === points.length - 2 || isBank) || partArea === 0) continue;
    conveyance +=
      (1.486 / (to > rightBank ? right : from < leftBank ? left : channel)) *
      partArea *
      twoThirds(partArea / perimeter);
    partArea = perimeter = 0;
  }
  const ratio = area > 0 ? (conveyance * channel) / 1.49 / area : 0;
  return [area, width, ratio * Math.sqrt(ratio)];
}

function surveyGround(survey: Survey, ground: Ground, bottom: number, top: number): void {
  withFields(survey, { depth: top - bottom, areas: [0], widths: [0], radii: [0] });
  for (let [step, level] = [1, bottom]; step <= STEPS; step++) {
    const [area, width, radius] = wetted(ground, (level += (top - bottom) / STEPS));
    survey.areas.push(area);
    survey.widths.push(width);
    survey.radii.push(radius);
    survey.maxWidth = width;
  }
  survey.widths[0] = certain(survey.widths[1]);
}

/** Returns the check of each transect, for when all its lines are known to be sound. */
export function loadTransects(load: Loader): () => void {
  const grounds = new Map<Survey, Ground>();
  let [left, right, channel, stretch] = [0, 0, 0, 1];
  let ground: Ground | undefined;
  load.each('TRANSECTS', (line) => {
    const card = line.keyword(0, ['NC', 'X1', 'GR']);
    if (card === 'NC') {
      const [newLeft, newRight, newChannel] = line.numbers(1, 3, atLeastZero);
      channel = newChannel || channel;
      [left, right] = [newLeft || left || channel, newRight || right || channel];
    } else if (card === 'X1') {
      const survey = line.named('id', load.transects);
      line.numbers('station_count', 8);
      withFields(survey, { roughness: channel, meander: line.number('meander_factor') || 1 });
      stretch = (line.number('station_factor') || 1) / load.units.length;
      // As in EPA SWMM, a later transect that gives no n of its own inherits this one's with its meander.
      channel *= Math.sqrt(survey.meander);
      ground = {
        points: [],
        leftBank: line.number('left_bank') * stretch,
        rightBank: line.number('right_bank') * stretch,
        roughness: [left, right, channel],
      };
      grounds.set(survey, ground);
    } else {
      if (!ground) throw new Refusal(219);
      for (const at of line.pairs(1)) {
        const station = line.number(at + 1) * stretch;
        if (station < (ground.points.at(-1)?.[0] ?? -Infinity)) throw new Refusal(221);
        ground.points.push([station, line.number(at) / load.units.length]);
      }
    }
  });
  return () => {
    for (const [survey, each] of grounds) {
      const { points, leftBank, rightBank } = each;
      const [bottom, top] = points.reduce(
        ([low, high], [, level]) => [Math.min(low, level), Math.max(high, level)],
        [Infinity, -Infinity],
      );
      const fault =
        points.length < 2
          ? 223
          : survey.roughness <= 0
            ? 227
            : leftBank > rightBank
              ? 229
              : bottom >= top
                ? 231
                : null;
      if (fault) load.fail(fault, load.transects.nameOf(survey));
      // A wall at each end reaches up to the highest point.
      else
        surveyGround(
          survey,
          { ...each, points: [[certain(points[0])[0], top], ...points, [certain(points.at(-1))[0], top]] },
          bottom,
          top,
        );
    }
  };
}

export function loadStreets(load: Loader): void {
  const { length } = load.units;
  load.each('STREETS', (line) => {
    const street = withFields(new Street(), {
      crownWidth: line.number('crown_width', aboveZero) / length,
      crossSlope: line.number('cross_slope_pct', aboveZero) / 100,
      roughness: line.number('roughness', aboveZero),
      depression: line.optional('gutter_depression', atLeastZero) / length,
      gutterWidth: line.optional('gutter_width', atLeastZero) / length,
      sides: line.optional('sides', (sides) => sides === 1 || sides === 2, 2),
    });
    const { crownWidth, crossSlope, roughness, depression, gutterWidth, sides } = street;
    const back = line.optional('backing_width', atLeastZero) / length;
    const [backSlope = 0, backRoughness = roughness] =
      back > 0 ? line.numbers('backing_slope_pct', 2, aboveZero) : [];
    const curb = line.number('curb_height', aboveZero) / length + depression;
    const lip = depression + crossSlope * gutterWidth;
    const crown = lip + crossSlope * (crownWidth - gutterWidth);
    const top = Math.max(curb + (backSlope / 100) * back, crown);
    const middle = back + crownWidth;
    const half: Ground['points'] = [
      [0, top],
      [back, curb],
      [back, 0],
      [back + gutterWidth, lip],
    ];
    const beyond: Ground['points'] =
      sides === 1
        ? [[middle, top]]
        : half.toReversed().map(([station, level]) => [2 * middle - station, level]);
    const survey = withFields(line.named('id', load.streets), { street, roughness });
    const rightBank = sides === 1 ? middle : 2 * middle - back;
    surveyGround(
      survey,
      {
        points: [...half, [middle, crown], ...beyond],
        leftBank: back,
        rightBank,
        roughness: [backRoughness, backRoughness, roughness],
      },
      0,
      top,
    );
  });
}

/** For a height of 1, from a curve of width against height. Null for a curve that is no shape. */
export function surveyShape({ x, y }: Curve): Survey | null {
  const [first = -1] = x;
  if (first < 0 || first >= 1 || y.some((width) => width < 0) || (first === 0 && x.length < 2)) return null;
  const last = x.findIndex((height) => height >= 1);
  const corners = x
    .slice(0, last < 0 ? undefined : last + 1)
    .map((height, at) => [Math.min(height, 1), certain(y[at])] as const);
  if (first > 0) corners.unshift([0, 0]);
  if (last < 0) corners.push([1, certain(y.at(-1))]);
  let [height, width] = certain(corners[0]);
  let [area, perimeter, next] = [0, width, 1];
  const survey = withFields(emptySurvey(), {
    depth: 1,
    areas: [0],
    widths: [width],
    radii: [0],
    maxWidth: corners.reduce((most, [, each]) => Math.max(most, each), 0),
  });
  const riseTo = (toHeight: number, toWidth: number): void => {
    const [rise, spread] = [toHeight - height, toWidth - width];
    area += ((width + toWidth) / 2) * rise;
    perimeter += Math.sqrt(4 * rise * rise + spread * spread);
    [height, width] = [toHeight, toWidth];
  };
  for (let step = 1; step <= STEPS; step++) {
    while (certain(corners[next])[0] < step / STEPS) riseTo(...certain(corners[next++]));
    const [cornerHeight, cornerWidth] = certain(corners[next]);
    riseTo(step / STEPS, width + ((step / STEPS - height) / (cornerHeight - height)) * (cornerWidth - width));
    survey.areas.push(area);
    survey.widths.push(width);
    survey.radii.push(area / (perimeter + (step === STEPS ? width : 0)));
  }
  return area > 0 ? survey : null;
}
