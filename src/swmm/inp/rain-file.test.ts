import fc from 'fast-check';
import { expect, test } from 'vitest';
import { model } from '../../../test/support/models.ts';
import { study } from '../../../test/support/scenarios.ts';
import { readRainFile } from './rain-file.ts';

const gauge = { format: 'VOLUME', interval: '1:00', station: 'STA', rain_units: 'IN', start_date: null };
const canadian = (head, count, wet) =>
  head + Array.from({ length: count }, (_, at) => `${String(wet[at] ?? 0).padStart(6, '0')} `).join('');
const online = (rows) =>
  [
    'STATION           DATE           HPCP     Measurement Flag',
    '----------------- -------------- -------- ----------------',
    ...rows.map((row) => `      COOP:123456 20240601 ${row}`.padEnd(60)),
  ].join('\n');

/** Each holds half an inch, or 12.7 mm, in the first three hours of 1 June 2024. */
const RAIN_FILES = {
  stations: 'OTHER 2024 6 1 0 0 9\nSTA 2024 6 1 0 0 0.2\nsta 2024 6 1 1 0 0.3',
  tape: 'HPD12345600HPCPHI20240600010030100 00020  0200 00030  2500 00050  ',
  accumulated: 'HPD12345600HPCPHI20240600010030100 99999a 0300 00050A 2500 00050  ',
  spaces:
    'COOPID CD ELEM UN YEAR MO DA TIME HOUR01 F F\n123456 01 HPCP HI 2024 06 01 0100  00020     0200  99999 M   0300  00030     2500  00050    ',
  commas: '123456,01,QPCP,HI,2024,06,01,0015, 00020, , ,0200, 00030, , ,2500, 00050, , ',
  online: online(['01:00 20', '02:00 30']),
  'online in inches': online(['01:00 0.20', '02:00 0.30']),
  hly: canadian('123456720240601123', 24, { 1: 100, 2: 27 }),
  'old hly': canadian('12345670240601123', 24, { 1: 100, 2: 27 }),
  fif: canadian('123456720240601159', 96, { 1: 100, 5: 27 }),
};

test.each(Object.keys(RAIN_FILES))(
  'the rain of a file of %s is that which the engine reads, and can be scaled',
  async (name) => {
    const { call, run } = await study(
      model({ RAINGAGES: 'RG VOLUME 1:00 1 FILE rain.dat STA IN', TIMESERIES: null }),
      { 'rain.dat': `${RAIN_FILES[name]}\n` },
    );
    expect((await call('get_scenario')).hydrology_check.rain).toEqual({
      depth: 12.7,
      volume: expect.closeTo(127, 3),
    });
    const { comparison, elements } = await run([{ type: 'rainfall_multiplier', scale: 1.2 }]);
    expect(comparison.rows.map((row) => row.precipitation)).toEqual([12.7, 15.24]);
    expect(Math.abs(elements.rows[0].timing_change_minutes)).toBeLessThan(30);
  },
);

test('depths written a line each come back', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(999), { minLength: 1, maxLength: 24 }), (hundredths) => {
      const text = hundredths.map((value, hour) => `STA\t2024 06 01 ${hour} 00  ${value / 100}`).join('\r\n');
      expect(readRainFile(new TextEncoder().encode(text), gauge).inches).toEqual(
        hundredths.map((value) => Math.fround(value / 100)),
      );
    }),
  );
});

test('lines out of order, and text of no known format, are faults', () => {
  const faultOf = (text) => readRainFile(new TextEncoder().encode(text), gauge).fault.code;
  expect([faultOf('STA 2024 6 1 1 0 1\nSTA 2024 6 1 0 0 1'), faultOf('rain')]).toEqual([318, 319]);
});
