import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Evidence } from './evidence.ts';

const evidence = new Evidence('Is it under 4 m/s in the 100-year storm?');
evidence.add(
  0,
  {
    engine: { version: '5.2.2' },
    units: { peak_flow: 'm³/s', length: 'm', volume: 'ML' },
    rows: [
      {
        link_id: 'P1',
        peak_flow: 0.2834,
        length: 91.44,
        depth_ratio: 0.873,
        volume: 9.121,
        time_of_peak: '2024-06-01T01:15:00',
        change: -0.62,
      },
      { link_id: 'C-17', peak_flow: 1.71, length: 30 },
      { link_id: '42', peak_flow: 0.055 },
    ],
    row_count: 37,
    note: 'Rain goes from 72 to 86.4 mm.',
  },
  {},
  false,
);
const verdicts = (text) => evidence.check(text).figures.map(({ supported }) => supported);

test.each([
  'P1 carries 0.2834 m³/s',
  'P1 carries **0.28** m3/s',
  'P1 carries 283 L/s',
  'P1 carries 0,28 m^3/s',
  'P1 carries 10.0 cfs',
  'P1 carries 2.8e-1 cms',
  'P1 is 300 ft long',
  'P1 is 87 % full',
  'P1 passes about 9,100 m³',
  'P1 passes 2.4 million gallons',
  'P1 peaks at 1:15',
  'P1 peaks at 2024-06-01 01:15',
  'P1 falls by 0.62',
  '1. C-17 carries 1.7m³/s',
  'Link 42 carries 55 L/s',
  'There are 37 in all',
  'It rained 2.83 in.',
  'The limit is 4 m/s',
  'In the 100-year storm',
  'EPA SWMM 5.2.2 ran scn_3',
])('supports "%s"', (text) => {
  expect(verdicts(text)).toEqual([true]);
});

test.each([
  'P1 carries 0.29 m³/s',
  'P1 carries 0.28 cfs',
  'P1 carries 0.28 m/s',
  'P1 carries 1.71 m³/s',
  'P1 carries -0.28 m³/s',
  'P1 carries 0 m³/s',
  'P1 is 100 m long',
  'P1 peaks at 02:15',
  'It is 37 m deep',
  'P1 is 3x larger',
  'P1 is 7.7kPa',
  'The pipe is 450mm',
])('does not support "%s"', (text) => {
  expect(verdicts(text)).toEqual([false]);
});

test('both ends of a range are checked', () => {
  expect(verdicts('P1 carries 0.28-0.95 m³/s, or 5-283 L/s')).toEqual([true, false, false, true]);
});

test('any value is found however it is rounded, and one a tenth larger is not', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1000, max: 9_999_999 }),
      fc.integer({ min: 1, max: 3 }),
      (thousandths, decimals) => {
        const own = new Evidence('');
        own.add(0, { units: { depth: 'm' }, depth: thousandths / 1000 }, {}, false);
        const inFeet = (factor) =>
          `${((factor * thousandths) / 304.8).toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals })} ft`;
        expect(
          own.check(`${inFeet(1)}, not ${inFeet(1.1)}`).figures.map(({ supported }) => supported),
        ).toEqual([true, false]);
      },
    ),
  );
});
