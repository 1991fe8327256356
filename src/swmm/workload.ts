import type { Workload } from '../core/workload.ts';
import type { SwmmModel } from './inp/model.ts';
import { type OutputKind, VARIABLES } from './out/variables.ts';

/** Runoff takes far longer steps than routing does, and counts for its own. A variable step only adds to this. */
export function swmmWorkload(model: SwmmModel): Workload {
  const options = model.options();
  const stepsOf = (seconds: number, from = options.start): number =>
    Math.max(0, Math.ceil((options.end - from) / Math.max(seconds, 0.001)));
  const [nodes, links, areas] = [
    model.nodes().all.length,
    model.links().all.length,
    model.subcatchments().all.length,
  ];
  const isRouted = links > 0 && options.routing !== 'none' && !options.isOn('IGNORE_ROUTING');
  const [routingSteps, wetSteps] = [
    isRouted ? stepsOf(options.step('ROUTING')) : 0,
    stepsOf(options.step('WET')),
  ];
  const pollutants = model.section('POLLUTANTS').length;
  const width = (kind: OutputKind): number =>
    Object.keys(VARIABLES[kind]).length + (kind === 'system' ? 0 : pollutants);
  const floats =
    areas * width('subcatchment') + nodes * width('node') + links * width('link') + width('system');
  return {
    elements: nodes + links + areas,
    steps: routingSteps || wetSteps,
    element_steps: routingSteps * (nodes + links) + wetSteps * areas,
    result_bytes: stepsOf(options.step('REPORT'), options.reportStart) * (8 + 4 * floats),
  };
}
