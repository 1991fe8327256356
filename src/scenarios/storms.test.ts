import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chicagoStorm, scsStorm } from './storms.ts';

const total = (depths) => depths.reduce((sum, depth) => sum + depth, 0);

test("a Chicago storm holds the IDF curve's depth, in all and in its peak interval", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 100, max: 3000 }),
      fc.integer({ min: 1, max: 20 }),
      fc.integer({ min: 50, max: 99 }),
      fc.integer({ min: 1, max: 24 }),
      fc.integer({ min: 0, max: 10 }),
      (a, b, c, hours, tenths) => {
        const { depths } = chicagoStorm({ a, b, c: c / 100, hours, peak_position: tenths / 10 });
        const intensity = (minutes) => a / (minutes + b) ** (c / 100);
        expect(total(depths)).toBeCloseTo(intensity(60 * hours) * hours, 8);
        expect(12 * Math.max(...depths)).toBeCloseTo(intensity(5), 8);
        expect(
          Math.abs(depths.indexOf(Math.max(...depths)) + 0.5 - (tenths / 10) * depths.length),
        ).toBeLessThanOrEqual(0.5001);
        expect(Math.min(...depths)).toBeGreaterThan(0);
      },
    ),
  );
});

test('a symmetric Chicago storm holds the depth of every duration about its peak', () => {
  const { depths } = chicagoStorm({ a: 600, b: 2, c: 0.7, hours: 1.25, peak_position: 0.5 });
  expect(total(depths.slice(5, 10))).toBeCloseTo((600 / 27 ** 0.7) * (25 / 60), 8);
});

// The published shares of the day's rain that have fallen by these hours.
test.each([
  ['I', { 6: 0.125, 10: 0.515, 12: 0.684 }],
  ['IA', { 6: 0.206, 8: 0.425, 12: 0.664 }],
  ['II', { 6: 0.08, 11.5: 0.283, 12: 0.663, 13: 0.772 }],
  ['III', { 6: 0.072, 12: 0.5, 13: 0.75 }],
])('SCS type %s', (distribution, shares) => {
  for (const interval_minutes of [5, 6, 30]) {
    const { depths } = scsStorm({ distribution, depth: 100, interval_minutes });
    expect(total(depths)).toBeCloseTo(100, 9);
    for (const [hour, share] of Object.entries(shares))
      expect(total(depths.slice(0, (hour * 60) / interval_minutes))).toBeCloseTo(100 * share, 6);
  }
});
