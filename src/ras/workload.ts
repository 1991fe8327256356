import { finite, sumOf } from '../core/numbers.ts';
import type { Workload } from '../core/workload.ts';
import type { RasProject } from './project.ts';
import { readInterval } from './time.ts';

/** A level and a flow at each section, and a level and two faces' velocities at each cell, as 32-bit floats. */
const BYTES_PER_VALUE_SET = 12;

export async function rasWorkload(project: RasProject, id: string): Promise<Workload> {
  const { geometry, flow, window, intervals } = await project.plan(id);
  const { sections = [], areas = [] } =
    geometry && project.ids('geometry').includes(geometry) ? await project.geometry(geometry) : {};
  const elements = sections.length + sumOf(areas, ({ is2d, cellPoints }) => (is2d ? cellPoints : 1));
  const profiles =
    flow?.startsWith('f') && project.has(flow) ? (await project.steadyFlow(flow)).profiles.length : null;
  const stepsOf = (interval: string | null): number =>
    profiles ??
    finite(Math.ceil(((window.end ?? NaN) - (window.start ?? NaN)) / (readInterval(interval) ?? NaN))) ??
    0;
  const steps = stepsOf(intervals.computation);
  return {
    elements,
    steps,
    element_steps: elements * steps,
    result_bytes: BYTES_PER_VALUE_SET * elements * stepsOf(intervals.mapping ?? intervals.output),
  };
}
