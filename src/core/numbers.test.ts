import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rounded } from './numbers.ts';

test('rounding gives the decimal that toFixed prints, also at a half', () => {
  const halves = fc.integer({ min: -1e7, max: 1e7 }).map((thousandths) => thousandths / 1000 + 0.0005);
  fc.assert(
    fc.property(fc.oneof(fc.double(), halves), fc.nat(9), (value, decimals) => {
      expect(rounded(value, decimals)).toBe(Number(value.toFixed(decimals)) + 0);
    }),
    { numRuns: 5000 },
  );
});
