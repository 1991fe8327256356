import { formatNumber } from '../core/numbers.ts';
import { numeric } from '../core/table.ts';
import type { SwmmReport } from './rpt/report.ts';

/** Percentages. EPA's User's Manual (8.5) doubts results past a continuity error of about ten. */
const INVALID_ROUTING_ERROR = 10;
/** More water has appeared or vanished than ever fell. */
const INVALID_RUNOFF_ERROR = 100;
const INVALID_UNCONVERGED = 5;
const LIMITED_ERROR = 1;

export interface Integrity {
  status: 'valid' | 'limited' | 'invalid';
  results_usable: boolean;
  hydraulic_conclusions_allowed: boolean;
  reason: string;
  runoff_continuity_error_pct: number | null;
  flow_continuity_error_pct: number | null;
  unconverged_steps_pct: number | null;
}

/** Whether a run's numbers can bear conclusions. A check that the report lacks is not a check passed. */
export function assessIntegrity(report: SwmmReport): Integrity {
  const runoffRow = report.item('Runoff Quantity Continuity', /^Continuity Error/);
  const routingRow = report.item('Flow Routing Continuity', /^Continuity Error/);
  const runoff = numeric(runoffRow?.error_pct);
  const routing = numeric(routingRow?.error_pct);
  const unconverged = numeric(report.item('Routing Time Step Summary', /Not Converging/)?.value);
  const routes = report.item('Analysis Options', /^Flow Routing$/)?.value;
  const wasRouted = routes === 'YES' || routingRow !== undefined;
  const hadRunoff = report.table('Subcatchment Runoff Summary') !== undefined;
  const someNodeUnconverged = Boolean(report.table('Most Frequent Nonconverging Nodes')?.rows.length);

  const [invalid, limited]: [string[], string[]] = [[], []];
  const judge = (name: string, isGiven: boolean, error: number | null, invalidFrom: number): void => {
    if (isGiven && error === null) invalid.push(`the ${name} continuity error is not a number`);
    if (error === null || Math.abs(error) <= LIMITED_ERROR) return;
    const [list, limit] = Math.abs(error) >= invalidFrom ? [invalid, invalidFrom] : [limited, LIMITED_ERROR];
    list.push(`the ${name} continuity error is ${formatNumber(error)} % (limit ${limit} %)`);
  };
  judge('flow routing', routingRow !== undefined, routing, INVALID_ROUTING_ERROR);
  if (unconverged !== null && unconverged >= INVALID_UNCONVERGED) {
    invalid.push(
      `${formatNumber(unconverged)} % of routing steps did not converge (limit ${INVALID_UNCONVERGED} %)`,
    );
  } else if (unconverged || someNodeUnconverged) {
    limited.push(
      `${unconverged ? formatNumber(unconverged) : 'under 0.01'} % of routing steps did not converge`,
    );
  }
  judge('runoff', runoffRow !== undefined, runoff, INVALID_RUNOFF_ERROR);
  if (hadRunoff && !runoffRow) limited.push('the report gives no runoff continuity error');
  if (!wasRouted && routes !== 'NO') limited.push('the report does not say whether flow was routed');
  if (wasRouted && !routingRow) limited.push('the report gives no flow routing continuity error');
  if (wasRouted && unconverged === null) limited.push('the report does not say whether routing converged');

  const status = invalid.length > 0 ? 'invalid' : limited.length > 0 ? 'limited' : 'valid';
  const passed = wasRouted
    ? `continuity errors are within ${LIMITED_ERROR} % and every routing step converged`
    : `no flow was routed, and no continuity error passes ${LIMITED_ERROR} %`;
  const reason = [...invalid, ...limited].join('; ') || passed;
  return {
    status,
    results_usable: status !== 'invalid',
    hydraulic_conclusions_allowed: status !== 'invalid',
    reason: `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`,
    runoff_continuity_error_pct: runoff,
    flow_continuity_error_pct: routing,
    unconverged_steps_pct: unconverged,
  };
}
