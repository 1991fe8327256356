import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assessIntegrity } from '../../src/swmm/integrity.ts';
import { mutated, slips } from '../support/mutate.ts';
import { FEATURES } from './features.ts';
import { solve } from './run.ts';

test('a damaged model is refused with an error, or gives numbers, or is called invalid', () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(FEATURES)), slips, async (name, chosen) => {
      const { model, files } = FEATURES[name];
      const { output, errors, report, out } = await solve(mutated(model, chosen), files, {
        // A slip in a date or a step can ask for a run of minutes, which is no fault.
        onProgress: (fraction) => fc.pre(fraction === 0 || fraction > 0.1),
      });
      if (!output) return void expect(errors).not.toEqual([]);
      const { resultsAt, periodBytes, periods } = output.header;
      const last = new Float32Array(out.slice(resultsAt + (periods - 1) * periodBytes + 8, -24).buffer);
      if (periods > 0 && !last.every(Number.isFinite)) expect(assessIntegrity(report).status).toBe('invalid');
    }),
  ));
