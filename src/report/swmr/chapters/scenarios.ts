import { group } from 'd3';
import type { Table } from '../../../core/table.ts';
import { counted, listed } from '../../../core/text.ts';
import { unreviewedInReport } from '../../../scenarios/reported.ts';
import type { Writer } from '../writer.ts';
const CHANGES_SHOWN = 5;

/** At the head of the report, where no reader misses it. */
export function provenanceNotes(out: Writer): void {
  const { request } = out.subject;
  const unreviewed = unreviewedInReport(request);
  if (request.derived_from)
    out.text(
      `The model is a scenario: an edited copy of ${request.derived_from.name}, whose SHA-256 begins ${request.derived_from.sha256.slice(0, 16)}.`,
    );
  if (unreviewed.length === 0) return;
  out.add({
    kind: 'alert',
    text: `This report rests on ${counted(unreviewed.length, 'input')} that an agent wrote and no person has reviewed.`,
  });
  out.bullets(
    unreviewed.map(
      ({ title, grant, authored_method }) =>
        `${title}. Written by ${grant}${authored_method ? `, which says: "${authored_method}"` : '.'}`,
    ),
  );
}

/** The last section of chapter 4. */
export function scenarios(out: Writer): void {
  const tables = out.subject.scenarios;
  if (!tables) return;
  out.heading('4.11 Scenarios');
  out.text(
    'Each scenario is the model above with the changes listed, run on the same engine and held to the same criteria. A change is the scenario less the base.',
  );
  const invalid = tables.results.rows.filter(({ simulation_status }) => simulation_status === 'invalid');
  if (invalid.length > 0)
    out.add({
      kind: 'alert',
      text: `No conclusion can be drawn from ${listed(invalid.map(({ scenario_name }) => String(scenario_name)))}: the run is invalid.`,
    });
  out.table('Table S-1. Scenarios', tables.edits, 'scenario_name=Scenario, description, changes, origin');
  out.table(
    'Table S-2. Results of the scenarios',
    tables.results,
    'scenario_name=Scenario, simulation_status=Run, precipitation=Rain, runoff_volume=Runoff, peak_outflow, flood_volume=Flooding, maximum_storage_volume=Largest storage, criteria_exceeded=Beyond criteria',
  );
  out.table(
    'Table S-3. Verdicts that changed',
    tables.verdicts,
    'scenario_name=Scenario, check, element_id=Element, base_verdict=Base, verdict=Now, basis',
    {
      empty: 'No verdict changed among the runs that have verdicts.',
    },
  );
  const top = (table: Table): Table => ({
    ...table,
    rows: [...group(table.rows, ({ scenario_name }) => scenario_name).values()].flatMap((rows) =>
      rows.slice(0, CHANGES_SHOWN),
    ),
  });
  const spec =
    'scenario_name=Scenario, element_id=Element, base, scenario=Now, change, change_pct, timing_change_minutes=Peak later by';
  out.table('Table S-4. Largest changes in peak link flow', top(tables.flows), spec, {
    empty: 'No peak flow changed.',
  });
  out.table('Table S-5. Largest changes in peak node depth', top(tables.depths), spec, {
    empty: 'No peak depth changed.',
  });
}
