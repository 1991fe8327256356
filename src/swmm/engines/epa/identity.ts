import type { SwmmModel } from '../../inp/model.ts';
import type { EngineIdentity } from '../engine.ts';

export const EPA_ENGINE: EngineIdentity = { name: 'EPA SWMM', version: '5.2.2' };

/** Where EPA has corrected this engine since, for the features that a model uses. */
export function knownDifferences(model: SwmmModel, engine: EngineIdentity): string[] {
  if (engine.name !== EPA_ENGINE.name || engine.version !== EPA_ENGINE.version) return [];
  const corrected = [
    model.section('STREETS').some(({ gutter_width }) => gutter_width) &&
      'street sections with a gutter (depths can differ by a third)',
    model.section('INLETS').some(({ type }) => /CURB|SLOTTED/i.test(type)) && 'curb and slotted inlets',
    model.section('LID_USAGE').length > 0 && 'LID units',
    model.section('LOSSES').some(({ seepage_rate }) => (seepage_rate ?? 0) > 0) && 'conduit seepage',
  ].filter((feature) => feature !== false);
  return corrected.map(
    (feature) => `EPA SWMM 5.2.4 corrected ${feature}, which this model uses and 5.2.2 gets wrong.`,
  );
}
