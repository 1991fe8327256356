import type { Bytes } from '../../../../core/bytes.ts';
import { certain } from '../../../../core/errors.ts';
import { swmmMoment } from '../../../inp/values.ts';
import { reported, resultWidths } from '../files/results.ts';
import { timeOfDate } from '../load/line.ts';
import type { Loader } from '../load/loader.ts';
import type { Names } from '../load/names.ts';
import { filled } from '../load/records.ts';
import { banner, type Block, type Column, figure, headsOf, label, rowsIn, ruleOf } from './layout.ts';
import { pollutantNames } from './terms.ts';

type Values = (variable: number) => number;

/** The series of the reported elements, which a run without binary results lists in its report. */
export function listedSeries(load: Loader, periods: Bytes): Block {
  const { settings, flowUnits, project } = load;
  const view = new DataView(periods.buffer, periods.byteOffset, periods.length);
  const periodBytes = periods.length / project.periods;
  const starts = filled(project.periods).map((_, period) => period * periodBytes);
  const moments = starts.map((at) => ` ${swmmMoment(timeOfDate(view.getFloat64(at, true))).join(' ')} `);
  const [length, velocity, rate, depth] = load.units.isMetric
    ? ['meters', 'm/sec', 'mm/hr', 'mmeters']
    : ['feet', 'ft/sec', 'in/hr', 'inches'];
  const variable = (head: string, at: number, decimals = 3): Column<Values> =>
    figure(head, head.startsWith('Snow') ? 12 : 10, decimals, (value) => value(at));
  const [landWidth = 0, nodeWidth = 0, linkWidth = 0] = resultWidths(load);
  let offset = 8;
  const listing = <T extends { isReported: boolean }>(
    kind: string,
    names: Names<T>,
    width: number,
    own: Column<Values>[],
  ): Block => {
    const pollutants = settings.hasQuality ? pollutantNames(load) : [];
    const columns = [
      ...own,
      ...pollutants.map((name, p) =>
        variable(`${name}|${load.concentrationUnits[p] ?? ''}`, width - pollutants.length + p),
      ),
    ];
    const heads = [label<Values>('Date        Time', 21, () => ''), ...columns];
    const tables = reported(names).flatMap((element) => {
      const first = (offset += 4 * width) - 4 * width;
      const rows = rowsIn(
        columns,
        starts.map(
          (at): Values =>
            (index) =>
              view.getFloat32(at + first + 4 * index, true),
        ),
      );
      return [
        '',
        `<<< ${kind} ${names.nameOf(element)} >>>`,
        ruleOf(heads),
        ...headsOf(heads),
        ruleOf(heads),
        ...rows.map((row, period) => certain(moments[period]) + row),
        '',
      ];
    });
    return tables.length > 0 ? [...banner(`${kind} Time Series Results`), ...tables] : [];
  };
  return [
    ...listing('Subcatchment', load.subcatchments, landWidth, [
      variable(`Precip.|${rate}`, 0),
      figure(`Losses|${rate}`, 10, 3, (value) => value(2) / 24 + value(3)),
      variable(`Runoff|${flowUnits}`, 4, 4),
      ...(settings.melts ? [variable(`Snow Depth|${depth}`, 1)] : []),
      ...(settings.hasGroundwater
        ? [variable(`GW Elev.|${length}`, 6), variable(`GW Flow|${flowUnits}`, 5, 4)]
        : []),
    ]),
    ...listing('Node', load.nodes, nodeWidth, [
      variable(`Inflow|${flowUnits}`, 4),
      variable(`Flooding|${flowUnits}`, 5),
      variable(`Depth|${length}`, 0),
      variable(`Head|${length}`, 1),
    ]),
    ...listing('Link', load.links, linkWidth, [
      variable(`Flow|${flowUnits}`, 0),
      variable(`Velocity|${velocity}`, 2),
      variable(`Depth|${length}`, 1),
      variable('Capacity/|Setting', 4),
    ]),
  ];
}
