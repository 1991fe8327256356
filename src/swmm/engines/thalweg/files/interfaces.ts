import { Inflow, RdiiInflow, Supply } from '../../../../../wasm/model/inflows.ts';
import type { Node } from '../../../../../wasm/model/network.ts';
import { Routing } from '../../../../../wasm/model/project.ts';
import { Curve } from '../../../../../wasm/model/tables.ts';
import type { Bytes } from '../../../../core/bytes.ts';
import { certain } from '../../../../core/errors.ts';
import { textLines } from '../../../../core/text.ts';
import { modelDate, SECONDS_PER_HOUR, stamp } from '../../../../core/time.ts';
import { FLOW_UNITS } from '../../../../core/units.ts';
import { fold, matchKeyword } from '../../../inp/keywords.ts';
import type { RainFile } from '../../../inp/rain-file.ts';
import { solverDate, timeOfDate } from '../load/line.ts';
import { flowFactor, type Loader } from '../load/loader.ts';
import { filled, withFields } from '../load/records.ts';
import { Refusal } from '../messages.ts';
import { pollutantNames, titleLines } from '../report/terms.ts';
import { BinaryReader, BinaryWriter } from './binary.ts';

// The interface files by which one run hands rain, runoff, RDII or outflows to another (User's Manual, 11.7).
const STATION_BYTES = 1025;

/** By station. */
export function readRainInterface(bytes: Uint8Array): Map<string, RainFile> {
  const reader = new BinaryReader(bytes, 320);
  if (!reader.takes('SWMM5-RAIN')) throw new Refusal(320);
  const stations = new Map<string, RainFile>();
  for (let count = reader.int(); count > 0; count--) {
    const [station, intervalSeconds, from, to] = [
      reader.text(STATION_BYTES),
      reader.int(),
      reader.int(),
      reader.int(),
    ];
    const file: RainFile = { times: [], inches: [], intervalSeconds, missingPeriods: 0, fault: null };
    const data = new BinaryReader(bytes.subarray(from, to), 320);
    if (intervalSeconds <= 0 || to > bytes.length) throw new Refusal(320);
    while (data.left > 0) {
      file.times.push(timeOfDate(data.double()));
      file.inches.push(data.float());
    }
    if (!stations.has(station)) stations.set(station, file);
  }
  return stations;
}

export function rainInterfaceBytes({ gauges }: Loader): Bytes {
  const files = gauges.all.flatMap(({ row, file }) =>
    file && row.form === 'FILE' ? [{ station: row.station, ...file }] : [],
  );
  const writer = new BinaryWriter().raw('SWMM5-RAIN').ints(files.length);
  let at = writer.length + files.length * (STATION_BYTES + 12);
  for (const { station, intervalSeconds, times } of files)
    writer.raw(station, STATION_BYTES).ints(intervalSeconds, at, (at += 12 * times.length));
  for (const { times, inches } of files)
    times.forEach((time, index) => writer.doubles(solverDate(time)).floats(certain(inches[index])));
  return writer.bytes();
}

function runoffCounts({ project, flowUnits }: Loader): number[] {
  return [project.subcatchments.length, project.pollutants.length, FLOW_UNITS.indexOf(flowUnits)];
}

export function runoffRecordBytes({ project }: Loader): number {
  return 4 * project.subcatchments.length * (8 + project.pollutants.length);
}

export function readRunoffInterface(load: Loader): void {
  const hasLand = load.project.subcatchments.length > 0;
  const bytes = hasLand && load.interfaceBytes('USE RUNOFF', 323);
  load.settings.savesRunoff = hasLand && load.interfaceFiles.has('SAVE RUNOFF');
  if (!bytes) return;
  const reader = new BinaryReader(bytes, 325);
  if (
    !reader.takes('SWMM5-RUNOFF') ||
    runoffCounts(load).some((count) => reader.int() !== count) ||
    reader.int() <= 0
  )
    throw new Refusal(325);
  const stepBytes = 4 + runoffRecordBytes(load);
  if (reader.left < stepBytes) throw new Refusal(329);
  load.project.recordedRunoff = filled((Math.floor(reader.left / stepBytes) * stepBytes) / 4).map(() =>
    reader.float(),
  );
}

export function runoffInterfaceBytes(load: Loader, steps: BinaryWriter): Bytes {
  return new BinaryWriter()
    .raw('SWMM5-RUNOFF')
    .ints(...runoffCounts(load), steps.length / (4 + runoffRecordBytes(load)))
    .raw(steps.bytes())
    .bytes();
}

interface TextInterface {
  stepSeconds: number;
  /** Name and units, flow first. */
  constituents: string[][];
  /** For each node, a series of each constituent. Flow is in cubic feet a second. */
  nodes: Map<string, Curve[]>;
}

function readTextInterface(bytes: Uint8Array, refusal: Refusal): TextInterface {
  const lines = textLines(bytes).map((line): string[] => line.match(/\S+/g) ?? []);
  let next = 3;
  const counted = (): string[][] => {
    const count = parseInt(lines[next++]?.[0] ?? '');
    if (!(count > 0 && next + count < lines.length)) throw refusal;
    return lines.slice(next, (next += count));
  };
  const [stepSeconds, constituents, names] = [
    parseInt(lines[2]?.[0] ?? ''),
    counted(),
    counted().map(([name = '']) => name),
  ];
  const flowUnits = matchKeyword(constituents[0]?.[1], FLOW_UNITS);
  if (fold(lines[0]?.[0] ?? '') !== 'SWMM5' || !(stepSeconds > 0) || !flowUnits) throw refusal;
  const nodes = new Map(names.map((name) => [name, constituents.map(() => new Curve())]));
  lines
    .slice(next + 1)
    .filter((words) => words.length > 0)
    .forEach((words, row) => {
      const [year = NaN, month = NaN, day = NaN, hour = NaN, minute = NaN, second = NaN, ...values] = words
        .slice(1)
        .map(Number);
      const date = solverDate(
        (modelDate(year, month, day) ?? NaN) + hour * SECONDS_PER_HOUR + minute * 60 + second,
      );
      certain(nodes.get(certain(names[row % names.length]))).forEach(({ x, y }, at) => {
        if (!(date > (x.at(-1) ?? -Infinity)) || !Number.isFinite(values[at])) throw refusal;
        x.push(date);
        y.push(certain(values[at]) / (at === 0 ? flowFactor(flowUnits) : 1));
      });
    });
  return { stepSeconds, constituents, nodes };
}

export function readRdiiInterface(load: Loader, bytes: Uint8Array): void {
  const reader = new BinaryReader(bytes, 345);
  const add = (node: Node | undefined, recorded = new Curve()): Curve => {
    if (!node) throw new Refusal(345);
    load.project.rdiiInflows.push(withFields(new RdiiInflow(node), { recorded }));
    return recorded;
  };
  if (!reader.takes('SWMM5-RDII')) {
    const { stepSeconds, nodes } = readTextInterface(bytes, new Refusal(345));
    load.settings.rdiiStep = stepSeconds;
    for (const [name, [flows]] of nodes) add(load.nodes.get(name), flows);
    return;
  }
  load.settings.rdiiStep = reader.int();
  const series: Curve[] = [];
  for (let count = reader.int(); count > 0; count--) series.push(add(load.nodes.all[reader.int()]));
  if (load.settings.rdiiStep <= 0 || series.length === 0) throw new Refusal(345);
  while (reader.left > 0) {
    const date = reader.double();
    for (const { x, y } of series) {
      if (!(date > (x.at(-1) ?? -Infinity))) throw new Refusal(345);
      x.push(date);
      y.push(reader.float());
    }
  }
}

export function rdiiInterfaceHead({ project, settings }: Loader): BinaryWriter {
  const places = new Map(project.nodes.map((node, at) => [node, at]));
  const writer = new BinaryWriter().raw('SWMM5-RDII').ints(settings.rdiiStep, project.rdiiInflows.length);
  for (const { node } of project.rdiiInflows) writer.ints(certain(places.get(node)));
  return writer;
}

/** Nodes and pollutants that the model lacks belong to another part of the system, and are passed over. */
export function readInflowInterface(load: Loader): void {
  const bytes = load.settings.routes && load.interfaceBytes('USE INFLOWS', 351);
  load.settings.savesOutflows = load.settings.routes && load.interfaceFiles.has('SAVE OUTFLOWS');
  if (!bytes) return;
  const path = load.interfaceFiles.get('USE INFLOWS');
  const { constituents, nodes } = readTextInterface(bytes, new Refusal(353, path));
  for (const [name, columns] of nodes) {
    const node = load.nodes.get(name);
    const supply = (at: number, pollutant = 0): Supply =>
      withFields(new Supply(), { factor: 1, scale: 1, series: columns[at], pollutant });
    const loads = constituents.flatMap(([id = '', units = ''], at) => {
      const pollutant = at > 0 && load.pollutants.get(id);
      if (!pollutant) return [];
      const p = load.pollutants.all.indexOf(pollutant);
      if (fold(units) !== load.concentrationUnits[p]) throw new Refusal(355, path);
      return [supply(at, p)];
    });
    if (node) load.project.interfaceInflows.push(withFields(new Inflow(node, supply(0)), { loads }));
  }
}

export function outletNodes({ project, settings }: Loader): Node[] {
  return project.nodes.filter((node) =>
    settings.routing === Routing.Dynamic ? node.outfall : node.outletCount === 0,
  );
}

export function outflowInterfaceHead(load: Loader): string[] {
  const names = pollutantNames(load);
  const outlets = outletNodes(load).map((node) => load.nodes.nameOf(node));
  const count = (value: number): string => String(value).padEnd(4);
  return [
    'SWMM5 Interface File',
    titleLines(load)[0] ?? '',
    `${count(load.settings.reportStep)} - reporting time step in sec`,
    `${count(names.length + 1)} - number of constituents as listed below:`,
    `FLOW ${load.flowUnits}`,
    ...names.map((name, p) => `${name} ${load.concentrationUnits[p] ?? ''}`),
    `${count(outlets.length)} - number of nodes as listed below:`,
    ...outlets,
    ['Node             Year Mon Day Hr  Min Sec', ...['FLOW', ...names].map((name) => name.padEnd(10))].join(
      ' ',
    ),
  ];
}

export function outflowLine(load: Loader, node: Node, date: number): string {
  const [year, ...rest] = stamp(timeOfDate(date)).split(/\D/);
  const values = [node.inflow * load.units.flow, ...node.quality].map((value) => value.toFixed(6).padEnd(10));
  return `${load.nodes.nameOf(node).padEnd(16)} ${year ?? ''} ${rest.join('  ')}  ${values.join(' ')}`;
}
