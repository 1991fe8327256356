import { Snowpack, SnowSurface, type Subcatchment } from '../../../../../wasm/model/land.ts';
import { upTo } from './line.ts';
import type { Loader } from './loader.ts';
import { Names } from './names.ts';
import { withFields } from './records.ts';

const SURFACES = { PLOWABLE: 'plowable', IMPERV: 'impervious', PERV: 'pervious', REMOVAL: null } as const;

/** Each as a pattern for the subcatchments that name it. Its plowable fraction is still that of the impervious area. */
export function loadSnowpacks(load: Loader): Names<Snowpack> {
  const { rainDepth, rainRate } = load.units;
  const packs = new Names<Snowpack>();
  load.each('SNOWPACKS', (line) => {
    const pack = packs.obtain(line.text('id'), () => withFields(new Snowpack(), { plowDepth: 1e6 }));
    const surface = line.choice('surface', SURFACES);
    if (surface === null) {
      const [depth = 0, toOutside, toImpervious, toPervious, toMelt, toNeighbour] = line.numbers(
        'removal_depth',
        6,
      );
      withFields(pack, {
        plowDepth: depth / rainDepth,
        toOutside,
        toImpervious,
        toPervious,
        toMelt,
        toNeighbour,
        neighbour: line.namedOrNull('to_subcatchment', load.subcatchments),
      });
      return;
    }
    const [minMelt = 0, maxMelt = 0, base = 0, freeWaterFraction = 0, depth = 0, freeWater = 0, last = 0] =
      line.numbers('min_melt_coefficient', 7);
    const perDegree = (load.units.isMetric ? 1.8 : 1) / rainRate;
    withFields(pack[surface], {
      minMelt: minMelt * perDegree,
      maxMelt: maxMelt * perDegree,
      baseTemperature: load.fahrenheit(base),
      freeWaterFraction,
      depth: depth / rainDepth,
      freeWater: Math.min(freeWater, freeWaterFraction * depth) / rainDepth,
      ...(surface === 'plowable' ? { fraction: last } : { fullCoverDepth: last / rainDepth }),
    });
  });
  return packs;
}

export function isSoundPack({ plowable, impervious, pervious, ...to }: Snowpack): boolean {
  const moved = to.toOutside + to.toImpervious + to.toPervious + to.toMelt + to.toNeighbour;
  return (
    moved <= 1.01 &&
    [plowable, impervious, pervious].every(
      ({ minMelt, maxMelt, freeWaterFraction, fraction }) =>
        minMelt <= maxMelt && [freeWaterFraction, fraction].every(upTo(1)),
    )
  );
}

export function layPack(land: Subcatchment, pattern: Snowpack): void {
  const lay = (surface: SnowSurface, fraction: number): SnowSurface => {
    const laid = Object.assign(
      new SnowSurface(),
      surface,
      { fraction, freshBase: 1, antecedentTemperature: surface.baseTemperature },
      fraction <= 0 && { depth: 0, freeWater: 0 },
    );
    land.snowDepth += laid.depth * fraction;
    return laid;
  };
  const [impervious, plowed] = [land.imperviousFraction, pattern.plowable.fraction];
  land.snowpack = Object.assign(new Snowpack(), pattern, {
    plowable: lay(pattern.plowable, plowed * impervious),
    impervious: lay(pattern.impervious, (1 - plowed) * impervious),
    pervious: lay(pattern.pervious, 1 - impervious),
  });
}
