import { timeAt } from '../../core/series.ts';
import { columnLabel, type Table } from '../../core/table.ts';
import type { Line, LineChart } from '../../figures/lines.ts';
import { type Changes, changesOf } from '../../scenarios/changes.ts';
import { briefOf, describeScenario, type ScenarioSummary } from '../../scenarios/describe.ts';
import { type Case, caseOf, scenarioIds } from '../../scenarios/scenario.ts';
import type { AppliedEdit, Lab } from '../../scenarios/solver.ts';
import { elementChanges, requireResults, scenarioRow, verdictChanges } from '../../scenarios/swmm/compare.ts';
import { analysisOf, comparisonRows, digestPair } from '../../scenarios/swmm/overview.ts';
import type { Compared } from '../../scenarios/swmm/quantities.ts';
import { type Sweep, sweepNamed, SWEEPS, sweepState, type SweepState } from '../../scenarios/swmm/sweep.ts';
import { readSeries } from '../../swmm/element-series.ts';
import type { ElementRef } from '../../swmm/elements.ts';
import { columnsOf } from '../../swmm/summaries/columns.ts';
import { describeRun } from '../../tools/describe-session.ts';
import { APPROVALS, BASE_MODEL } from '../../workspace/review-gate.ts';
import { type AuditEntry, currentRun } from '../../workspace/session.ts';
import { editForms } from './edit-forms.ts';

const CHANGES_LISTED = 50;
const FORCINGS_DRAWN = 50;

/** What the Scenarios view draws, and the one way to approve an agent's inputs. Only the page can reach it. */
export class ScenarioData {
  constructor(private readonly lab: Lab) {}

  async list(id: string): Promise<{ scenarios: Awaited<ReturnType<typeof briefOf>>[]; sweeps: Sweep[] }> {
    const base = await this.lab.workspace.session(id);
    const scenarios = await Promise.all(
      scenarioIds(base).map(async (each) => briefOf(this.lab, await caseOf(this.lab, base, each))),
    );
    return { scenarios, sweeps: SWEEPS.of(base) };
  }

  async forms(id: string): Promise<ReturnType<typeof editForms>> {
    const base = await this.lab.workspace.session(id);
    return editForms(
      base.kind === 'swmm' ? (await this.lab.swmm.requireModel(base)).options().flowUnits : null,
    );
  }

  async detail(
    id: string,
    scenario: string,
  ): Promise<
    ScenarioSummary & { version: string; applied: (Omit<AppliedEdit, 'touched'> & { count: number })[] }
  > {
    const each = await this.open(id, scenario);
    const applied = (await each.variant()).applied.map(({ kind, changes }) => ({
      kind,
      changes: changes.slice(0, CHANGES_LISTED),
      count: changes.length,
    }));
    return { ...(await describeScenario(this.lab, each)), version: each.version, applied };
  }

  async changes(id: string, scenario: string): Promise<Omit<Changes, 'forcings'> & { charts: LineChart[] }> {
    const { forcings, ...rest } = await changesOf(this.lab, await this.open(id, scenario));
    // A series that is in a DSS file has nothing to draw.
    const known = forcings.filter(({ after }) => after.feature.peak !== null);
    const charts = known.slice(0, FORCINGS_DRAWN).map(({ before, after: { feature, unit, drawn } }) => ({
      title: feature.id,
      xTitle: 'Profile',
      yTitle: columnLabel(feature.kind),
      unit,
      isTime: feature.kind !== 'steady_flow',
      isAmount: feature.kind !== 'stage',
      lines: [
        ...(before ? [lineOf('Before', before.drawn)] : []),
        lineOf(before ? 'After' : feature.id, drawn),
      ],
    }));
    return { ...rest, charts };
  }

  /** `versions` are those that the person was shown. What an agent has written since then stays unreviewed. */
  async approve(id: string, scenario: string, versions: string[]): Promise<void> {
    const [{ workspace, caller }, at] = [this.lab, new Date().toISOString()];
    const entry: AuditEntry = {
      at,
      tool: 'approve_inputs',
      caller,
      arguments: JSON.stringify({ scenario_id: scenario, versions }),
      outcome: 'ok',
      changed: true,
      elapsed_ms: 0,
    };
    await workspace.store.appendAudit(id, [entry]);
    await APPROVALS.change(workspace, id, (now) => [...now, ...versions.map((version) => ({ version, at }))]);
  }

  /** Null until the base has results. */
  async table(id: string): Promise<Table | null> {
    const base = await this.lab.workspace.session(id);
    if (base.kind !== 'swmm' || !currentRun(base)) return null;
    const rows = [];
    for (const { row } of await comparisonRows(this.lab, base)) rows.push(await row());
    const columns = columnsOf(
      scenarioRow.omit({ scenario_id: true }),
      (await this.lab.swmm.requireModel(base)).options().flowUnits,
    );
    return { name: 'scenarios', title: 'Scenarios with results', columns, rows };
  }

  async comparison(
    id: string,
    scenario: string,
    compared: Compared,
  ): Promise<{ analysis: string; elements: ReturnType<typeof elementChanges>; verdicts: Table | null }> {
    const pair = await digestPair(this.lab, await this.open(id, scenario));
    return {
      analysis: analysisOf(...pair),
      elements: elementChanges(...pair, compared),
      verdicts: verdictChanges(...pair),
    };
  }

  async overlay(
    id: string,
    scenario: string,
    { kind, id: element }: ElementRef,
    variable: string,
  ): Promise<LineChart> {
    const all = [];
    for (const each of [await this.open(id, BASE_MODEL), await this.open(id, scenario)]) {
      const { build, run } = await requireResults(this.lab, each);
      all.push({
        name: each.name,
        ...(await readSeries((await this.lab.swmm.load(build.id, run)).results, kind, element, variable)),
      });
    }
    return {
      title: `${element} ${variable}`,
      xTitle: '',
      yTitle: columnLabel(variable),
      unit: all[0]?.unit ?? '',
      isTime: true,
      isAmount: true,
      lines: all.map((series) =>
        lineOf(series.name, {
          times: Float64Array.from(series.values, (_, at) => timeAt(series, at)),
          values: series.values,
        }),
      ),
    };
  }

  async sweep(
    id: string,
    sweepId: string,
  ): Promise<Omit<SweepState, 'session'> & { run: ReturnType<typeof describeRun> | undefined }> {
    const base = await this.lab.workspace.session(id);
    const { session, ...state } = await sweepState(this.lab, base, sweepNamed(base, sweepId));
    const run = session.runs.at(-1);
    return { ...state, run: run && describeRun(run) };
  }

  private async open(id: string, scenario: string): Promise<Case> {
    return caseOf(this.lab, await this.lab.workspace.session(id), scenario);
  }
}

function lineOf(
  label: string,
  { times, values }: { times: ArrayLike<number>; values: ArrayLike<number> },
): Line {
  return { label, x: times, y: values, look: 'series' };
}
