import { SECONDS_PER_HOUR } from '../../core/time.ts';
import type { ModelSource } from '../../swmm/sessions.ts';
import type { EditOf, ScenarioEdit, SwmmEdit } from '../edits.ts';
import { aboutEdit, type AppliedEdit } from '../solver.ts';
import { setField } from './fields.ts';
import { multiplyRain, putPastedInflow, putPastedRain, putStorm, stormEnd, useSeries } from './forcing.ts';
import { Revision } from './revision.ts';
import {
  scaleStorage,
  setDiameter,
  setDuration,
  setImperviousness,
  setOpening,
  setRoughness,
  setStorageDepth,
} from './sizes.ts';

const NEW_RAIN: ScenarioEdit['type'][] = ['chicago_storm', 'scs_storm', 'rain_series', 'use_series'];

/** Each edit works on the result of the one before. */
export function applySwmmEdits(
  base: ModelSource,
  edits: readonly SwmmEdit[],
): { source: ModelSource; applied: AppliedEdit[] } {
  let source = base;
  const applied = edits.map((edit, at) => {
    const revision = new Revision(source);
    try {
      revise(revision, edit);
    } catch (error) {
      throw aboutEdit(at, edit, error);
    }
    source = revision.done();
    return { kind: edit.type, changes: revision.changes, touched: revision.touched };
  });

  // A new storm that outlasts the run would be cut short without a word. It gets the time to drain that the base's had.
  const storm = applied.findLast(({ kind }) => NEW_RAIN.includes(kind));
  const [{ start, end }, before] = [source.model.options(), base.model.options()];
  const isTimed = end !== before.end || edits.some(({ type }) => type === 'duration');
  const last = storm && !isTimed ? stormEnd(source) : undefined;
  if (storm && last !== undefined && last >= end && last > (stormEnd(base) ?? -Infinity)) {
    const revision = new Revision(source);
    const drain = Math.max(SECONDS_PER_HOUR, end - (stormEnd(base) ?? end));
    setDuration(revision, { hours: (last + drain - start) / SECONDS_PER_HOUR }, ', to hold the storm');
    storm.changes.push(...revision.changes);
    source = revision.done();
  }
  return { source, applied };
}

function revise(revision: Revision, edit: SwmmEdit): void {
  const revisers: { [T in SwmmEdit['type']]: (into: Revision, given: EditOf<T>) => void } = {
    diameter: setDiameter,
    roughness: setRoughness,
    imperviousness: setImperviousness,
    storage_depth: setStorageDepth,
    storage_size: scaleStorage,
    orifice_size: setOpening,
    weir_size: setOpening,
    duration: setDuration,
    rainfall_multiplier: multiplyRain,
    use_series: useSeries,
    rain_series: putPastedRain,
    inflow_series: putPastedInflow,
    chicago_storm: putStorm,
    scs_storm: putStorm,
    field: setField,
  };
  (revisers[edit.type] as (into: Revision, given: SwmmEdit) => void)(revision, edit);
}
