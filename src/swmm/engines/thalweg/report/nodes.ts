import type { Node } from '../../../../../wasm/model/network.ts';
import { Routing } from '../../../../../wasm/model/project.ts';
import type { NodeStats } from '../../../../../wasm/model/statistics.ts';
import { certain } from '../../../../core/errors.ts';
import { sumOf } from '../../../../core/numbers.ts';
import { SECONDS_PER_HOUR } from '../../../../core/time.ts';
import type { Loader } from '../load/loader.ts';
import { kindName } from './input.ts';
import { type Block, cell, type Column, figure, label, summary, threeDigits } from './layout.ts';
import { carriedMass, flowColumn, loadColumns, termsOf, timeColumn } from './terms.ts';

/** Any time at all shows as at least 0.01. */
export function hoursShown(seconds: number): number {
  return Math.max(seconds / SECONDS_PER_HOUR, 0.01);
}

export function nodeSummaries(load: Loader): Block {
  const { units, settings, project } = load;
  const { length, millions, perMillion, thousands } = termsOf(load);
  const isDynamic = settings.routing === Routing.Dynamic;
  const name = label<Node>('Node', 20, (node) => load.nodes.nameOf(node));
  const type = label<Node>('Type', 10, (node) => kindName('node', node.kind));
  const feet = (head: string, width: number, decimals: number, value: (node: Node) => number): Column<Node> =>
    figure(`${head}|${length}`, width, decimals, (node) => value(node) * units.length);
  const volume = (head: string, value: (stats: NodeStats) => number): Column<Node> => ({
    head: `${head}|Inflow|Volume|${millions}`,
    width: 12,
    text: ({ stats }) => ` ${threeDigits(value(stats) * perMillion)}`,
  });
  // Where next to nothing leaves a node, its imbalance is a volume.
  const imbalance = ({ stats: { inflowVolume, outflowVolume } }: Node): string =>
    Math.abs(outflowVolume) < 1
      ? `${cell((inflowVolume - outflowVolume) * perMillion * 1e6, 12, 3)} ${millions.slice(-3)}`
      : cell((100 * (inflowVolume - outflowVolume)) / outflowVolume, 12, 3);
  // In EPA's layout, nothing but its width parts this column from the one before.
  const totalInflow = flowColumn<Node>(load, 'Maximum|Total|Inflow', 9, ({ stats }) => stats.maxInflow);
  const surcharge = summary(
    'Node Surcharge Summary',
    project.nodes.filter(({ stats }) => stats.timeSurcharged > 0),
    [
      name,
      type,
      figure('Hours|Surcharged', 11, 2, ({ stats }) => hoursShown(stats.timeSurcharged)),
      feet('Max. Height|Above Crown', 15, 3, (node) => Math.max(node.stats.maxDepth - node.crownDepth, 0)),
      feet('Min. Depth|Below Rim', 13, 3, (node) => Math.max(node.fullDepth - node.stats.maxDepth, 0)),
    ],
    {
      ifEmpty: 'No nodes were surcharged.',
      lead: 'A node is surcharged while its water is above the crown of its highest conduit.',
    },
  );
  return [
    ...summary('Node Depth Summary', project.nodes, [
      name,
      type,
      feet('Average|Depth', 8, 2, ({ stats }) => stats.depthSum / project.steps.reportedCount),
      feet('Maximum|Depth', 9, 2, ({ stats }) => stats.maxDepth),
      feet('Maximum|HGL', 9, 2, ({ stats, invert }) => stats.maxDepth + invert),
      timeColumn(load, 13, ({ stats }) => stats.maxDepthDate),
      figure(`Reported|Max Depth|${length}`, 12, 2, ({ stats }) => stats.maxReportedDepth),
    ]),
    ...summary('Node Inflow Summary', project.nodes, [
      name,
      type,
      flowColumn(load, 'Maximum|Lateral|Inflow', 9, ({ stats }) => stats.maxLateralFlow),
      { ...totalInflow, text: (node) => totalInflow.text(node).trimStart() },
      timeColumn(load, 13, ({ stats }) => stats.maxInflowDate),
      volume('Lateral', (stats) => stats.lateralVolume),
      volume('Total', (stats) => stats.inflowVolume),
      { head: 'Flow|Balance|Error|Percent', width: 12, text: imbalance },
    ]),
    ...(isDynamic ? surcharge : []),
    ...summary(
      'Node Flooding Summary',
      project.nodes.filter(({ stats }) => stats.timeFlooded > 0),
      [
        name,
        figure('Hours|Flooded', 8, 2, ({ stats }) => hoursShown(stats.timeFlooded)),
        flowColumn(load, 'Maximum|Rate', 10, ({ stats }) => stats.maxOverflow),
        timeColumn(load, 14, ({ stats }) => stats.maxOverflowDate),
        figure(`Total|Flood|Volume|${millions}`, 12, 3, ({ stats }) => stats.floodVolume * perMillion),
        isDynamic
          ? feet('Maximum|Ponded|Depth', 10, 3, (node) => node.stats.maxDepth - node.fullDepth)
          : figure(
              `Maximum|Ponded|Volume|${thousands}`,
              10,
              3,
              ({ stats }) => (stats.maxPondedVolume * units.volume) / 1000,
            ),
      ],
      {
        ifEmpty: 'No nodes were flooded.',
        lead: 'Flooding is all the water that overflows a node, ponded or lost.',
      },
    ),
    ...storageSummary(load),
    ...outfallSummary(load),
  ];
}

function storageSummary(load: Loader): Block {
  const { units, project } = load;
  const { thousands } = termsOf(load);
  const rows = project.storages.map((node) => ({
    node,
    unit: certain(node.storage),
    mean: certain(node.storage).volumeSum / project.steps.reportedCount,
  }));
  const percent = (part: number, whole: number): number => (whole > 0 ? (100 * part) / whole : 0);
  return summary('Storage Volume Summary', rows, [
    label('Storage Unit', 20, ({ node }) => load.nodes.nameOf(node)),
    figure(`Average|Volume|${thousands}`, 10, 3, ({ mean }) => (mean * units.volume) / 1000),
    figure('Avg|Pcnt|Full', 7, 1, ({ node, mean }) => percent(mean, node.fullVolume)),
    figure('Evap|Pcnt|Loss', 7, 1, ({ node, unit }) =>
      percent(unit.totalEvaporated, node.stats.inflowVolume),
    ),
    figure('Exfil|Pcnt|Loss', 7, 1, ({ node, unit }) =>
      percent(unit.totalExfiltrated, node.stats.inflowVolume),
    ),
    figure(`Maximum|Volume|${thousands}`, 12, 3, ({ unit }) => (unit.maxVolume * units.volume) / 1000),
    figure('Max|Pcnt|Full', 7, 1, ({ node, unit }) => percent(unit.maxVolume, node.fullVolume)),
    timeColumn(load, 15, ({ unit }) => unit.maxVolumeDate),
    flowColumn(load, 'Maximum|Outflow', 11, ({ unit }) => unit.maxOutflow),
  ]);
}

function outfallSummary(load: Loader): Block {
  const { nodes, steps } = load.project;
  const { millions, perMillion } = termsOf(load);
  const rows = nodes.flatMap((node) => {
    if (!node.outfall) return [];
    const { flowingSteps, flowSum, maxFlow, loads } = node.outfall;
    return {
      id: load.nodes.nameOf(node),
      frequency: (100 * flowingSteps) / steps.reportedCount,
      mean: flowSum / (flowingSteps || 1),
      maxFlow,
      volume: node.stats.inflowVolume,
      loads,
    };
  });
  const total = {
    id: 'System',
    frequency: sumOf(rows, (row) => row.frequency) / rows.length,
    mean: sumOf(rows, (row) => row.mean),
    maxFlow: steps.maxOutfallFlow,
    volume: sumOf(rows, (row) => row.volume),
    loads: load.perPollutant().map((_, p) => sumOf(rows, (row) => row.loads[p])),
  };
  return summary(
    'Outfall Loading Summary',
    rows,
    [
      label('Outfall Node', 20, ({ id }) => id),
      figure('Flow|Freq|Pcnt', 7, 2, ({ frequency }) => frequency),
      flowColumn(load, 'Avg|Flow', 10, ({ mean }) => mean),
      flowColumn(load, 'Max|Flow', 10, ({ maxFlow }) => maxFlow),
      figure(`Total|Volume|${millions}`, 12, 3, ({ volume }) => volume * perMillion),
      ...loadColumns<typeof total>(load, ({ loads }, p) => carriedMass(load, p, certain(loads[p])), 'Total|'),
    ],
    { total },
  );
}
