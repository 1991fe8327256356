import { Inflow, Supply } from '../../../../../wasm/model/inflows.ts';
import type { Node } from '../../../../../wasm/model/network.ts';
import { matchKeyword } from '../../../inp/keywords.ts';
import { aboveZero, type Line } from './line.ts';
import type { Loader } from './loader.ts';
import { LITRES_PER_CUBIC_FOOT, withFields } from './records.ts';

function constantSupply(baseline: number, pollutant = 0): Supply {
  return withFields(new Supply(), { factor: 1, scale: 1, baseline, pollutant });
}

/** A later line for the same node and constituent replaces an earlier one. */
function supplyTo(
  inflows: Map<Node, Inflow>,
  load: Loader,
  line: Line,
  read: (isFlow: boolean) => Partial<Supply>,
): void {
  const node = line.named('node', load.nodes);
  const isFlow =
    !load.pollutants.get(line.text('constituent')) &&
    matchKeyword(line.text('constituent'), ['FLOW']) !== null;
  const pollutant = isFlow ? 0 : load.pollutants.all.indexOf(line.named('constituent', load.pollutants));
  const supply = withFields(constantSupply(0, pollutant), {
    factor: isFlow ? 1 / load.units.flow : 1,
    ...read(isFlow),
  });
  const inflow = inflows.get(node) ?? new Inflow(node, constantSupply(0));
  inflows.set(node, inflow);
  if (isFlow) inflow.flow = supply;
  else inflow.loads = [...inflow.loads.filter((other) => other.pollutant !== pollutant), supply];
}

export function loadInflows(load: Loader): void {
  const [external, dryWeather] = [new Map<Node, Inflow>(), new Map<Node, Inflow>()];
  load.each('INFLOWS', (line) =>
    supplyTo(external, load, line, (isFlow) => {
      const isMass = !isFlow && line.has('type') && line.keyword('type', ['CONCEN', 'MASS']) === 'MASS';
      const pattern = line.namedOrNull('pattern', load.patterns);
      return {
        ...(isMass && {
          isMass,
          factor: line.optional('units_factor', aboveZero, 1) / LITRES_PER_CUBIC_FOOT,
        }),
        series: line.text('series') === '' ? null : load.takeSeries(line, 'series'),
        scale: line.optional('scale_factor', undefined, 1),
        baseline: line.optional('baseline'),
        patterns: pattern ? [pattern] : [],
      };
    }),
  );
  load.each('DWF', (line) =>
    supplyTo(dryWeather, load, line, () => {
      const patterns = [3, 4, 5, 6].flatMap((at) => line.namedOrNull(at, load.patterns) ?? []);
      return {
        baseline: line.number('baseline'),
        patterns: [...new Map(patterns.map((pattern) => [pattern.kind, pattern])).values()].sort(
          (a, b) => a.kind - b.kind,
        ),
      };
    }),
  );
  for (const { loads } of dryWeather.values())
    load.pollutants.all.forEach(({ inDryWeather }, pollutant) => {
      if (inDryWeather > 0 && !loads.some((supply) => supply.pollutant === pollutant))
        loads.push(constantSupply(inDryWeather, pollutant));
    });
  withFields(load.project, {
    externalInflows: [...external.values()],
    dryWeatherInflows: [...dryWeather.values()],
  });
}
