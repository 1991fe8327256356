import type { Link, Node } from '../../../../../wasm/model/network.ts';
import { Routing } from '../../../../../wasm/model/project.ts';
import type { StepStats } from '../../../../../wasm/model/statistics.ts';
import { certain } from '../../../../core/errors.ts';
import { sumOf } from '../../../../core/numbers.ts';
import type { Loader } from '../load/loader.ts';
import { banner, type Block, cell } from './layout.ts';

/** The five largest that pass `least`, or else `ifNone`; without that, the block is left out. */
function ranking(
  title: string,
  entries: [name: string, value: number][],
  least: number,
  ifNone: string,
  text = (value: number) => `${value.toFixed(2)}%`,
): Block {
  const worst = entries
    .filter(([, value]) => Math.abs(value) > least)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .slice(0, 5);
  if (worst.length === 0) return ifNone ? [...banner(title), ifNone, ''] : [];
  return [...banner(title), ...worst.map(([name, value]) => `${name} (${text(value)})`), ''];
}

export function stabilityBlocks(load: Loader): Block {
  const { project, settings } = load;
  const { steps } = project;
  if (project.links.length === 0 || !settings.routes || !load.reporting.flowStats) return [];
  const ofNodes = (value: (node: Node) => number): [string, number][] =>
    project.nodes.map((node) => [`Node ${load.nodes.nameOf(node)}`, value(node)]);
  const ofLinks = (value: (link: Link) => number): [string, number][] =>
    project.links.map((link) => [`Link ${load.links.nameOf(link)}`, value(link)]);
  const percent = (count: number): number => (100 * count) / steps.count;
  const isDynamic = settings.routing === Routing.Dynamic;
  const isVariable = isDynamic && settings.courantFactor > 0;
  const critical = ({ stats }: Node | Link): number => percent(stats.criticalSteps);
  // A flow that wandered at random would turn at two steps in three.
  const turnsAtRandom = steps.reportedCount > 2 ? (2 / 3) * (steps.reportedCount - 2) : Infinity;
  return [
    ...(isDynamic
      ? ranking(
          'Highest Continuity Errors',
          ofNodes(({ outletCount, stats }) =>
            outletCount > 0 && stats.inflowVolume > 0.1
              ? 100 * (1 - stats.outflowVolume / stats.inflowVolume)
              : 0,
          ),
          1,
          '',
        )
      : []),
    ...(isVariable
      ? ranking('Time-Step Critical Elements', [...ofNodes(critical), ...ofLinks(critical)], 1, 'None')
      : []),
    ...ranking(
      'Highest Flow Instability Indexes',
      ofLinks(({ stats }) => (100 * stats.turns) / turnsAtRandom),
      1,
      'All links are stable.',
      (index) => index.toFixed(0),
    ),
    ...(isDynamic
      ? ranking(
          'Most Frequent Nonconverging Nodes',
          ofNodes(({ stats }) => percent(stats.unconvergedSteps)),
          0.005,
          'Convergence obtained at all time steps.',
        )
      : []),
    ...(steps.count > 0 ? stepBlock(steps, isVariable) : []),
  ];
}

function stepBlock(steps: StepStats, isVariable: boolean): Block {
  const item = (name: string, value: number, unit = ''): string =>
    `${name.padEnd(28)}:${cell(value, 9, 2)}${unit}`;
  const total = sumOf(steps.counts, (count) => count);
  const bands = steps.bounds
    .slice(1)
    .map((bound, at) =>
      item(
        `  ${cell(certain(steps.bounds[at]), 7, 3)} -${cell(bound, 7, 3)} sec`,
        (100 * certain(steps.counts[at + 1])) / total,
        ' %',
      ),
    );
  return [
    ...banner('Routing Time Step Summary'),
    item('Minimum Time Step', steps.shortest, ' sec'),
    item('Average Time Step', steps.routedTime / steps.count, ' sec'),
    item('Maximum Time Step', steps.longest, ' sec'),
    item('% of Time in Steady State', (100 * steps.steadyTime) / (steps.steadyTime + steps.routedTime)),
    item('Average Iterations per Step', steps.trials / steps.count),
    item('% of Steps Not Converging', (100 * steps.unconverged) / steps.count),
    ...(isVariable && total > 0 ? ['Time Step Frequencies       :', ...bands] : []),
    '',
  ];
}
