import { expect, test } from 'vitest';
import { block, reportOf } from '../../test/support/reports.ts';
import { assessIntegrity } from './integrity.ts';
import { SwmmReport } from './rpt/report.ts';

function assess({ runoff = '0.000', routing = '0.000', unconverged = '0.00' }) {
  const balance = (title, error) => block(title, `  Continuity Error (%) .....${error.padStart(14)}`);
  return assessIntegrity(
    reportOf([
      // Other balances stand between the two, and must not be taken for them.
      balance('Runoff Quantity Continuity', runoff),
      balance('Groundwater Continuity', '55.000'),
      routing === null ? '' : balance('Flow Routing Continuity', routing),
      unconverged === null
        ? ''
        : block('Routing Time Step Summary', `  % of Steps Not Converging   :  ${unconverged}`),
    ]),
  );
}

test.each([
  [{}, 'valid'],
  [{ routing: '-1.000', runoff: '1.000' }, 'valid'],
  [{ routing: '-1.001' }, 'limited'],
  [{ routing: '9.999' }, 'limited'],
  [{ routing: '-10.000' }, 'invalid'],
  [{ routing: '-nan' }, 'invalid'],
  [{ runoff: '-80.000' }, 'limited'],
  [{ runoff: '-1.5e+259' }, 'invalid'],
  [{ runoff: 'nan' }, 'invalid'],
  [{ unconverged: '0.01' }, 'limited'],
  [{ unconverged: '5.00' }, 'invalid'],
  [{ routing: null }, 'limited'],
  [{ unconverged: null }, 'limited'],
])('%j is %s', (figures, status) => {
  expect(assess(figures)).toMatchObject({ status, hydraulic_conclusions_allowed: status !== 'invalid' });
});

test('the errors keep their signs, and the reason gives the figure', () => {
  expect(assess({ routing: '-12.500', runoff: '0.250' })).toMatchObject({
    flow_continuity_error_pct: -12.5,
    runoff_continuity_error_pct: 0.25,
    reason: expect.stringContaining('-12.5 %'),
  });
});

test('a report whose tables cannot be found is not valid, and one with bare carriage returns is read', () => {
  const { text } = reportOf([block('Flow Routing Continuity', '  Continuity Error (%) .....  25.000')]).lines;
  const statusOf = (changed) => assessIntegrity(new SwmmReport(Buffer.from(changed))).status;
  expect(statusOf(text.replaceAll('*', ''))).toBe('limited');
  expect(statusOf(text.replaceAll('\n', '\r'))).toBe('invalid');
});
