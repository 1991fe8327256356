import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromFloat32, rounded } from './numbers.ts';

test('rounding gives the decimal that toFixed prints, also at a half', () => {
  const halves = fc.integer({ min: -1e7, max: 1e7 }).map((thousandths) => thousandths / 1000 + 0.0005);
  fc.assert(
    fc.property(fc.oneof(fc.double(), halves), fc.nat(9), (value, decimals) => {
      expect(rounded(value, decimals)).toBe(Number(value.toFixed(decimals)) + 0);
    }),
    { numRuns: 5000 },
  );
});

test('a 32-bit float keeps seven digits', () => {
  const nearPowers = fc
    .tuple(fc.integer({ min: -20, max: 9 }), fc.integer({ min: -3, max: 3 }))
    .map(([power, off]) => Math.fround(10 ** power * (1 + off * 6e-8)));
  fc.assert(
    fc.property(fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), nearPowers), (value) => {
      expect(fromFloat32(value)).toBe(Number(value.toPrecision(7)) + 0);
    }),
    { numRuns: 5000 },
  );
});
