import type { Subcatchment } from '../../../../../wasm/model/land.ts';
import type { Bytes } from '../../../../core/bytes.ts';
import { certain } from '../../../../core/errors.ts';
import { FLOW_UNITS } from '../../../../core/units.ts';
import type { Loader } from '../load/loader.ts';
import { filled, withFields } from '../load/records.ts';
import { Refusal } from '../messages.ts';
import { BinaryReader, BinaryWriter } from './binary.ts';

const STAMP = 'SWMM5-HOTSTART';

/** Takes a value as it stands and returns it as it should be, so that one walk serves for reading and for writing. */
type Exchange = (value: number) => number;

const SOIL_STATES = [
  ['time', 'infiltrated'],
  ['deficit', 'infiltrated', 'zoneWater', 'isSaturated', 'time'],
  ['retention', 'rain', 'infiltrated', 'time', 'eventRetention', 'lastRate'],
] as const;

function exchangeFields<K extends string>(
  record: Record<K, number | boolean>,
  keys: readonly K[],
  exchange: Exchange,
): void {
  for (const key of keys) record[key] = exchange(Number(record[key]));
}

function exchangeAll(values: number[], exchange: Exchange): void {
  values.forEach((value, at) => (values[at] = exchange(value)));
}

function walkLand(land: Subcatchment, double: Exchange): void {
  const { soil, aquifer, snowpack } = land;
  for (const subarea of [land.bare, land.paved, land.pervious]) exchangeFields(subarea, ['depth'], double);
  exchangeFields(land, ['runoff'], double);
  const state = certain(SOIL_STATES[soil.method >> 1]);
  exchangeFields(soil, state, double);
  exchangeAll(filled(6 - state.length), double);
  if (aquifer) {
    aquifer.moisture = double(aquifer.moisture);
    aquifer.waterTable = double(aquifer.bottom + aquifer.waterTable) - aquifer.bottom;
    // EPA SWMM reads the flow into a place that its first step overwrites.
    double(aquifer.flow);
    aquifer.room = double(aquifer.room);
  }
  for (const surface of snowpack ? [snowpack.plowable, snowpack.impervious, snowpack.pervious] : [])
    exchangeFields(
      surface,
      ['depth', 'freeWater', 'coldContent', 'antecedentTemperature', 'freshBase'],
      double,
    );
  if (land.quality.length === 0) return;
  exchangeAll(land.quality, double);
  exchangeAll(land.pondedMass, double);
  for (const cover of land.covers) {
    exchangeAll(cover.buildup, double);
    cover.sweptDate = double(cover.sweptDate);
  }
}

function walk({ project }: Loader, version: number, double: Exchange, float: Exchange): void {
  for (const land of project.subcatchments) {
    if (version >= 3) walkLand(land, double);
    if (version !== 2) continue;
    const [moisture, level] = [float(0), float(0)];
    if (land.aquifer) withFields(land.aquifer, { moisture, waterTable: level - land.aquifer.bottom });
  }
  for (const node of project.nodes) {
    exchangeFields(node, ['depth', 'lateralFlow'], float);
    if (node.storage && version >= 4) exchangeFields(node.storage, ['residenceTime'], float);
    exchangeAll(node.quality, float);
    if (version <= 2) exchangeAll([...node.quality], float);
  }
  for (const link of project.links) {
    exchangeFields(link, ['flow', 'depth', 'setting'], float);
    exchangeAll(link.quality, float);
    link.target = link.setting;
  }
}

function countsOf({ project, landUses, flowUnits }: Loader, version: number): number[] {
  const { subcatchments, nodes, links, pollutants } = project;
  return [
    ...[subcatchments.length, landUses.all.length].slice(0, version - 1),
    nodes.length,
    links.length,
    pollutants.length,
    FLOW_UNITS.indexOf(flowUnits),
  ];
}

/** Lays a saved state, of any of EPA SWMM's four versions, over the records. */
export function readHotStart(load: Loader, bytes: Uint8Array): void {
  const reader = new BinaryReader(bytes, 335);
  const version = [4, 3, 2].find((each) => reader.takes(`${STAMP}${each}`)) ?? (reader.takes(STAMP) ? 1 : 0);
  if (version === 0 || countsOf(load, version).some((count) => reader.int() !== count))
    throw new Refusal(333);
  const sound = (value: number): number => {
    if (Number.isNaN(value)) throw new Refusal(335);
    return value;
  };
  walk(
    load,
    version,
    () => sound(reader.double()),
    () => sound(reader.float()),
  );
}

export function hotStartBytes(load: Loader): Bytes {
  const writer = new BinaryWriter().raw(`${STAMP}4`).ints(...countsOf(load, 4));
  walk(
    load,
    4,
    (value) => (writer.doubles(value), value),
    (value) => (writer.floats(value), value),
  );
  return writer.bytes();
}
