import type { Node } from '../../../../../wasm/model/network.ts';
import { Notice } from '../../../../../wasm/model/project.ts';
import type { Bytes } from '../../../../core/bytes.ts';
import { certain } from '../../../../core/errors.ts';
import { encodeText } from '../../../../core/text.ts';
import { SECONDS_PER_HOUR } from '../../../../core/time.ts';
import { swmmMoment } from '../../../inp/values.ts';
import type { NamedBytes } from '../../engine.ts';
import type { Heap } from '../heap.ts';
import { timeOfDate } from '../load/line.ts';
import type { Loader } from '../load/loader.ts';
import { filled } from '../load/records.ts';
import { cell } from '../report/layout.ts';
import { titleLines } from '../report/terms.ts';
import { BinaryWriter } from './binary.ts';
import { hotStartBytes } from './hot-start.ts';
import {
  outflowInterfaceHead,
  outflowLine,
  outletNodes,
  rainInterfaceBytes,
  rdiiInterfaceHead,
  runoffInterfaceBytes,
  runoffRecordBytes,
} from './interfaces.ts';

const LID_HEADS = [
  [
    '',
    'Elapsed',
    'Total',
    'Total',
    'Surface',
    'Pavement',
    'Soil',
    'Storage',
    'Surface',
    'Drain',
    'Surface',
    'Pavement',
    'Soil',
    'Storage',
  ],
  [
    '',
    'Time',
    'Inflow',
    'Evap',
    'Infil',
    'Perc',
    'Perc',
    'Exfil',
    'Runoff',
    'OutFlow',
    'Level',
    'Level',
    'Moisture',
    'Level',
  ],
];

const lidRow = ([first = '', ...rest]: readonly string[]): string =>
  [first.padEnd(20), ...rest.map((cell) => cell.padStart(9))].join('\t');

/** Gathers what a model asks to have written beside its results, from the solver's notices. */
export class SavedFiles {
  readonly actionLines: string[] = [];
  private readonly runoff = new BinaryWriter();
  private readonly rdii: BinaryWriter;
  private readonly outlets: Node[];
  private readonly outflows: string[];
  private readonly lidLogs = new Map<number, { rows: string[]; drySteps: number; held: string }>();

  constructor(private readonly load: Loader) {
    this.rdii = rdiiInterfaceHead(load);
    this.outlets = outletNodes(load);
    this.outflows = outflowInterfaceHead(load);
  }

  take(
    heap: Heap,
    memory: WebAssembly.Memory,
    notice: Notice,
    id: number,
    date: number,
    value: number,
  ): void {
    const { load } = this;
    if (notice === Notice.Action) {
      const [{ link, rule }, [day, clock]] = [certain(load.actions[id]), swmmMoment(timeOfDate(date))];
      this.actionLines.push(
        ` ${day}: ${clock} Link ${link} setting changed to${cell(value, 7, 2)} by Control ${rule}`,
      );
    } else if (notice === Notice.Runoff)
      this.runoff.floats(value).raw(new Uint8Array(memory.buffer, id >>> 0, runoffRecordBytes(load)));
    else if (notice === Notice.Rdii) {
      const inflows = load.project.rdiiInflows;
      heap.pull(inflows);
      if (!inflows.some(({ flow }) => flow > 0)) return;
      this.rdii.doubles(date);
      for (const { flow } of inflows) this.rdii.floats(flow);
    } else if (notice === Notice.Outflows) {
      heap.pull(this.outlets.flatMap((node) => [node, node.quality]));
      for (const node of this.outlets) this.outflows.push(outflowLine(load, node, date));
    } else this.logLid(heap, id, notice === Notice.WetLid, date, value);
  }

  /** Of a dry spell, only the first and last steps are kept. */
  private logLid(heap: Heap, id: number, isWet: boolean, date: number, seconds: number): void {
    const { unit: u } = certain(this.load.lidUnits[id]);
    const { rainRate, rainDepth } = this.load.units;
    const log = this.lidLogs.get(id) ?? { rows: [], drySteps: 1, held: '' };
    this.lidLogs.set(id, log);
    heap.pull([u]);
    const evaporation =
      u.surfaceEvaporation + u.pavementEvaporation + u.soilEvaporation + u.storageEvaporation;
    const rates = [
      u.inflow,
      evaporation,
      u.surfaceInfiltration,
      u.pavementPercolation,
      u.soilPercolation,
      u.exfiltration,
      u.surfaceOutflow,
      u.drain,
    ].map((rate) => rate * rainRate);
    const values = [
      seconds / SECONDS_PER_HOUR,
      ...rates,
      u.surfaceDepth * rainDepth,
      u.pavementDepth * rainDepth,
      u.moisture,
      u.storageDepth * rainDepth,
    ];
    if (isWet && log.drySteps > 1) log.rows.push(log.held);
    log.held = lidRow([
      ` ${swmmMoment(timeOfDate(date)).join(' ')}`,
      ...values.map((each, at) => each.toFixed(at === 2 ? 4 : 3)),
    ]);
    if (isWet || log.drySteps === 0) log.rows.push(log.held);
    log.drySteps = isWet ? 0 : log.drySteps + 1;
  }

  files(): NamedBytes[] {
    const { load } = this;
    const { settings, interfaceFiles } = load;
    const text = (lines: string[]): Bytes =>
      encodeText(`${lines.join('\n')}\n`, load.model.document.encoding);
    const makers: Record<string, (() => Bytes) | false> = {
      RAINFALL: load.gauges.all.some(({ file }) => file) && (() => rainInterfaceBytes(load)),
      RUNOFF: settings.savesRunoff && (() => runoffInterfaceBytes(load, this.runoff)),
      RDII: settings.savesRdii && (() => this.rdii.bytes()),
      OUTFLOWS: settings.savesOutflows && (() => text(this.outflows)),
      HOTSTART: () => hotStartBytes(load),
    };
    const [rate, depth] = load.units.isMetric ? ['mm/hr', 'mm'] : ['in/hr', 'inches'];
    const lidHeads = [
      ...LID_HEADS,
      ['Date        Time', 'Hours', ...filled(8).map(() => rate), depth, depth, 'Content', depth],
      filled(14).map((_, at) => '-'.repeat(at ? 9 : 20)),
    ].map(lidRow);
    return [
      ...Object.entries(makers).flatMap(([type, make]) => {
        const name = interfaceFiles.get(`SAVE ${type}`);
        return make && name !== undefined ? [{ name, bytes: make() }] : [];
      }),
      ...load.lidUnits.flatMap(({ unit, land, file }) => {
        const title = [
          'SWMM5 LID Report File',
          '',
          `Project:  ${titleLines(load)[0] ?? ''}`,
          `LID Unit: ${load.lidDesigns.nameOf(unit.design)} in Subcatchment ${load.subcatchments.nameOf(land)}`,
          '',
        ];
        return file === null
          ? []
          : [
              {
                name: file,
                bytes: text([...title, ...lidHeads, ...(this.lidLogs.get(unit.id)?.rows ?? [])]),
              },
            ];
      }),
    ];
  }
}
