import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPastedSeries } from './pasted-series.ts';

const start = Date.UTC(2024, 5, 1) / 1000;
const read = (csv, more) => readPastedSeries({ csv, ...more }, { start, end: start + 86_400 });

test.each([
  '0:00,1.5\n0:05,12\n0:10,0',
  '\uFEFFStorm of 2024, gauge 7\r\n\r\nTime,Rain\r\n00:00,1.5\r\n\r\n00:05,12\r\n00:10,0\r\n,\r\n',
  'Zeit;Regen\r0:00;1,5\r0:05;12\r0:10;0',
  'Minutes\tRain\n0\t1,5\n5\t12\n10\t0',
  '"2024-06-01 00:00","1.5"\n"2024-06-01 00:05","12"\n"2024-06-01 00:10","0"',
  '2024-06-01T00:00:00,1.5\n2024-06-01T00:05:00,12\n2024-06-01T00:10:00,0',
  '2024/6/1 0:00,1.5\n2024/6/1 0:05,12\n2024/6/1 0:10,0',
  '06/01/2024   0:00   1.5\n06/01/2024   0:05   12\n06/01/2024   0:10   0',
  '01/06/2024,0:00,1.5\n01/06/2024,0:05,12\n01/06/2024,0:10,0',
  '01.06.24 00:00;1,5\n01.06.24 00:05;12\n01.06.24 00:10;0',
  '6/1/2024 12:00 AM\t1.5\n6/1/2024 12:05 AM\t12\n6/1/2024 12:10 AM\t0',
  '01JUN2024 0000,1.5\n01JUN2024 0005,12\n01JUN2024 0010,0',
])('reads %j', (csv) => {
  expect(read(csv)).toMatchObject({ times: [start, start + 300, start + 600], values: [1.5, 12, 0] });
});

test('values alone take the interval', () => {
  expect(read('Rain\n1\n2', { interval_minutes: 15 })).toMatchObject({
    times: [start, start + 900],
    values: [1, 2],
  });
});

test.each([
  ['0,1\n5,2', /minutes or hours/],
  ['1\n2', /no times/],
  ['03/04/2023 0:00,1\n03/04/2023 1:00,2', /day or the month first/],
  ['0:00\t1,250\n0:05\t900', /decimals or thousands/],
  ['0:00,1\n0:05,\n0:10,2', /Line 2/],
  ['0:00,1\n0:05,n/a\n0:10,2', /Line 2.*not a number/],
  ['Time,Rain\n0:00,n/a\n0:05,1\n0:10,2', /Line 2.*not a number/],
  ['0:00,1\n0:05,2\n0:05,3', /Line 3.*not after/],
  ['0:00,1,7\n0:05,2,8', /Line 1/],
  ['2024-06-01,1,7\n2024-06-02,2,8', /Line 1/],
  ['2024-06-01,1200,7\n2024-06-02,1300,8', /Line 1/],
  ['2024-06-01T00:00Z,1\n2024-06-01T01:00Z,2', /Line 1/],
  ['nothing here', /no row of numbers/],
  ['time,flow\n2024-06-01 00:00,\n2024-06-01 01:00,1\n2024-06-01 02:00,2', /Line 2.*no value/],
])('refuses %j', (csv, cause) => {
  expect(() => read(csv)).toThrow(cause);
});

test('any values come back in any dialect', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -99_999, max: 99_999 }), { minLength: 2, maxLength: 40 }),
      fc.constantFrom(',', ';', '\t', ' '),
      fc.constantFrom('\n', '\r\n', '\r'),
      (hundredths, mark, ending) => {
        const values = hundredths.map((value) => value / 100);
        const rows = values.map(
          (value, at) => `${at}:30${mark}${mark === ';' ? String(value).replace('.', ',') : value}`,
        );
        expect(read(rows.join(ending)).values).toEqual(values);
      },
    ),
  );
});
