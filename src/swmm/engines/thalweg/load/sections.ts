import SHAPES from '../published/shapes.json';
import SIZES from '../published/sizes.json';
import { CriticalMethod, Family, Section } from '../../../../../wasm/model/section.ts';
import type { Curve } from '../../../../../wasm/model/tables.ts';
import { oncePer } from '../../../../core/memo.ts';
import { Refusal } from '../messages.ts';
import { filled, withFields } from './records.ts';
import type { Survey } from './surveys.ts';

type Tables = Partial<Record<'areas' | 'widths' | 'radii' | 'depths' | 'factors', number[]>>;
type Dimensions = [number, number, number, number];

/** A link's line in [XSECTIONS]. */
export interface LinkShape {
  name: string;
  /** The transect, street or curve that it names, or else the same as `name`. */
  label: string;
  survey?: Survey;
  custom?: { curve: Curve; height: number };
}

/** Full area over height², then radius, width and widest depth over height, then the peak factor and its area over the full. */
const STANDARD: Record<string, [Tables, number, number, number, number, number, number]> = {
  CIRCULAR: [SHAPES.circle, Math.PI / 4, 0.25, 1, 0.5, 1.08, 0.9756],
  FORCE_MAIN: [SHAPES.circle, Math.PI / 4, 0.25, 1, 0.5, 1.06949, 0.9756],
  EGG: [SHAPES.egg, 0.5105, 0.1931, 2 / 3, 0.64, 1.065, 0.96],
  HORSESHOE: [SHAPES.horseshoe, 0.8293, 0.2538, 1, 0.5, 1.077, 0.96],
  GOTHIC: [SHAPES.gothic, 0.6554, 0.2269, 0.84, 0.45, 1.065, 0.96],
  CATENARY: [SHAPES.catenary, 0.70277, 0.23172, 0.9, 0.25, 1.05, 0.98],
  SEMIELLIPTICAL: [SHAPES.semiEllipse, 0.785, 0.242, 1, 0.15, 1.045, 0.98],
  BASKETHANDLE: [SHAPES.basketHandle, 0.7862, 0.2464, 0.944, 0.2, 1.06078, 0.96],
  SEMICIRCULAR: [SHAPES.semiCircle, 1.2697, 0.2946, 1.64, 0.15, 1.06637, 0.96],
};

/** Each value with the rise to the next and the bend through the next two, as the solver reads a table. */
function rowsOf(values: readonly number[] = [], full = 1): number[] {
  const at = (row: number): number => (values[Math.min(row, values.length - 1)] ?? 0) / full;
  return values.flatMap((_, row) => [
    at(row),
    at(row + 1) - at(row),
    row < 2 ? at(row) / 2 - at(row + 1) + at(row + 2) / 2 : 0,
  ]);
}

const tablesFor = (tables: Tables): Partial<Section> => ({
  areas: rowsOf(tables.areas),
  widths: rowsOf(tables.widths),
  radii: rowsOf(tables.radii),
  depths: rowsOf(tables.depths),
  factors: rowsOf(tables.factors),
});

function widestDepth(widths: readonly number[], depth: number): number {
  const narrowing = widths.findIndex((width, at) => width < (widths[at - 1] ?? 0));
  return narrowing < 0 ? depth : (depth * (narrowing - 1)) / (widths.length - 1);
}

/** Builds cross sections, one for all the links that share it. */
export class SectionMaker {
  readonly made = new Map<string, Section>();
  private readonly tables = oncePer(tablesFor);

  constructor(private readonly unitsPerFoot: number) {}

  none(size = 1e-6): Section {
    return this.once(`none ${size}`, () => ({
      isOpen: true,
      fullDepth: size,
      fullArea: size,
      fullRadius: size,
      maxWidth: size,
    }));
  }

  /** A transect or a street, or a custom shape of the given height. */
  surveyed(key: string, { depth, areas, widths, radii, maxWidth, street }: Survey, height?: number): Section {
    const [scale, area = 0, radius = 0] = [height ?? 1, areas.at(-1), radii.at(-1)];
    return this.once(key, () => ({
      family: Family.Tabulated,
      isEven: true,
      isOpen: height === undefined,
      exponent: 2 / 3,
      fullDepth: depth * scale,
      fullArea: area * scale * scale,
      fullRadius: radius * scale,
      maxWidth: maxWidth * scale,
      widestDepth: widestDepth(widths, depth * scale),
      areaAtMaxFactor: street ? 1 : 0,
      areas: rowsOf(areas, area),
      widths: rowsOf(widths, maxWidth),
      radii: rowsOf(radii, radius),
    }));
  }

  /** From the four numbers of its line. */
  shaped(shape: string, given: Dimensions): Section {
    return this.once(`${shape} ${given.join(' ')}`, () => {
      const fields = given[0] > 0 && this.dimensions(shape, given);
      if (!fields) throw new Refusal(211);
      return { fullDepth: given[0] / this.unitsPerFoot, ...fields };
    });
  }

  private once(key: string, fields: () => Partial<Section>): Section {
    const section =
      this.made.get(key) ?? withFields(new Section(), { criticalFlows: filled(26), ...fields() });
    this.made.set(key, section);
    return section;
  }

  private tabulated(tables: Tables): Partial<Section> {
    return {
      ...this.tables(tables),
      family: Family.Tabulated,
      isEven: 'areas' in tables,
      isCircle: tables === SHAPES.circle,
      exponent: 2 / 3,
      maxFactor: 1,
    };
  }

  private dimensions(shape: string, given: Dimensions): Partial<Section> | false {
    const [height, width, third] = given.map((size) => size / this.unitsPerFoot) as Dimensions;
    const standard = STANDARD[shape];
    if (standard) {
      const [tables, area, radius, span, widest, maxFactor, areaAtMaxFactor] = standard;
      return {
        ...this.tabulated(tables),
        fullArea: area * height * height,
        fullRadius: radius * height,
        maxWidth: span * height,
        widestDepth: widest * height,
        maxFactor,
        areaAtMaxFactor,
        exponent: shape === 'FORCE_MAIN' ? 0.63 : 2 / 3,
      };
    }
    const sided = { maxWidth: width, widestDepth: height, areaAtMaxFactor: 1 };
    const rectangle = {
      ...sided,
      family: Family.Trapezoid,
      bottomWidth: width,
      criticalMethod: CriticalMethod.Rectangle,
    };
    const vee = (depth: number): Partial<Section> => ({
      sideSlope: width / depth / 2,
      wallPerDepth: 2 * slant(width / depth / 2),
    });
    const radius = Math.max(third, width / 2);
    const arc = {
      ...this.tables(SHAPES.circle),
      ...sided,
      radius,
      partDepth: radius - Math.sqrt(radius * radius - (width * width) / 4),
    };
    const curved = { ...sided, isOpen: true, criticalMethod: CriticalMethod.PowerLaw };
    const [, , left, right] = given;
    switch (shape) {
      case 'FILLED_CIRCULAR':
        return (
          width < height && {
            ...this.tables(SHAPES.circle),
            family: Family.FilledCircle,
            fullDepth: height - width,
            fullArea: (Math.PI / 4) * height * height,
            maxWidth: height,
            radius: height / 2,
            partDepth: width,
            widestDepth: (height - width) / 2,
            areaAtMaxFactor: 0.9756,
          }
        );
      case 'RECT_CLOSED':
        return width > 0 && { ...rectangle, wallPerDepth: 2, lidFrom: 0.97, areaAtMaxFactor: 0.97 };
      // Its third number is how many of its walls have no friction.
      case 'RECT_OPEN':
        return width > 0 && left >= 0 && left <= 2 && { ...rectangle, isOpen: true, wallPerDepth: 2 - left };
      case 'TRAPEZOIDAL':
        return (
          Math.min(width, left, right) >= 0 &&
          width + left + right > 0 && {
            ...sided,
            family: Family.Trapezoid,
            isOpen: true,
            bottomWidth: width,
            maxWidth: width + height * (left + right),
            sideSlope: (left + right) / 2,
            wallPerDepth: slant(left) + slant(right),
          }
        );
      case 'TRIANGULAR':
        return (
          width > 0 && {
            ...sided,
            ...vee(height),
            family: Family.Trapezoid,
            isOpen: true,
            criticalMethod: CriticalMethod.Triangle,
          }
        );
      case 'PARABOLIC':
        return width > 0 && { ...curved, family: Family.Parabola, exponent: 0.5 };
      case 'POWER':
        return width > 0 && left > 0 && { ...curved, family: Family.PowerLaw, exponent: 1 / left };
      case 'RECT_TRIANGULAR':
        return (
          width > 0 &&
          third > 0 && {
            ...sided,
            ...vee(third),
            family: Family.VeeBottom,
            partDepth: third,
            lidFrom: 0.98,
            areaAtMaxFactor: 0.98,
          }
        );
      case 'RECT_ROUND':
        return (
          width > 0 &&
          arc.partDepth <= height && {
            ...arc,
            family: Family.RoundBottom,
            lidFrom: 0.98,
            areaAtMaxFactor: 0.98,
          }
        );
      case 'MODBASKETHANDLE':
        return (
          width > 0 &&
          arc.partDepth <= height && {
            ...arc,
            family: Family.RoundTop,
            widestDepth: height - arc.partDepth,
            areaAtMaxFactor: 0.96,
          }
        );
      default:
        return width >= 0 && this.manufactured(shape, height, width, width === 0 ? given[0] : left);
    }
  }

  /** An ellipse or an arch, by its size code or by its height and width. */
  private manufactured(shape: string, height: number, width: number, code: number): Partial<Section> | false {
    const [isArch, isTall] = [shape === 'ARCH', shape === 'VERT_ELLIPSE'];
    const minor = isTall ? width : height;
    let [fullArea, fullRadius] = isArch
      ? [0.7879 * height * width, 0.2991 * height]
      : [1.2692 * minor * minor, 0.3061 * minor];
    if (code > 0) {
      const size = (isArch ? SIZES.arches : SIZES.ellipses)[Math.floor(code) - 1] as Dimensions | undefined;
      if (!size) return false;
      [height, width, fullArea, fullRadius] = [
        size[isTall ? 1 : 0] / 12,
        size[isTall ? 0 : 1] / 12,
        size[2],
        size[3],
      ];
    }
    return {
      ...this.tabulated(isArch ? SHAPES.arch : isTall ? SHAPES.tallEllipse : SHAPES.flatEllipse),
      fullDepth: height,
      maxWidth: width,
      fullArea,
      fullRadius,
      widestDepth: (isArch ? 0.28 : 0.48) * height,
      areaAtMaxFactor: isArch ? 0.92 : 0.96,
    };
  }
}

function slant(slope: number): number {
  return Math.sqrt(1 + slope * slope);
}

export const SHAPE_NAMES = [
  ...Object.keys(STANDARD),
  'DUMMY',
  'FILLED_CIRCULAR',
  'RECT_CLOSED',
  'RECT_OPEN',
  'TRAPEZOIDAL',
  'TRIANGULAR',
  'PARABOLIC',
  'POWER',
  'RECT_TRIANGULAR',
  'RECT_ROUND',
  'MODBASKETHANDLE',
  'HORIZ_ELLIPSE',
  'VERT_ELLIPSE',
  'ARCH',
  'IRREGULAR',
  'CUSTOM',
  'STREET',
];
