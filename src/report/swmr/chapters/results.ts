import { formatNumber, formatQuantity } from '../../../core/numbers.ts';
import { sortedBy } from '../../../core/table.ts';
import { counted, listed } from '../../../core/text.ts';
import { CRITERION_STATUSES, DISCLAIMER } from '../../../review/criteria.ts';
import { type CheckName, isFlagged, type Screening } from '../../../review/screening/screening.ts';
import { VERDICTS } from '../../../review/screening/verdict.ts';
import { screeningStatus } from '../../../review/study.ts';
import { THALWEG_ENGINE } from '../../../swmm/engines/thalweg/identity.ts';
import { NARRATIVE } from '../details.ts';
import type { Writer } from '../writer.ts';

/** The columns of the screening tables, which Appendix B repeats for those that are cut here. */
export const SCREENED = {
  overland:
    'link_id=Link, from_node=From, to_node=To, shape, peak_flow, peak_depth, peak_velocity, permissible_depth, verdict',
  capacity:
    'link_id=Link, full_depth=Size, slope_pct, roughness=n, peak_flow, capacity, flow_ratio, spare_capacity=Spare, depth_ratio, verdict',
  hgl: 'node_id=Node, class, invert, rim, peak_hgl, peak_depth, freeboard, hours_surcharged=Surcharge, peak_flooding=Flooding, verdict',
};

/** How the elements of one check came out. */
export function outcome(
  { rows, judgements }: Screening[CheckName],
  noun: string,
  scope = '',
): string | false {
  const words = {
    exceeds: 'beyond a criterion',
    near_limit: 'near a limit',
    review: 'to be reviewed',
    not_assessed: 'not assessed',
    within: 'within the criteria',
  };
  const parts = VERDICTS.flatMap((verdict) => {
    const { length } = judgements.filter((each) => each.verdict === verdict);
    return length > 0 ? `${formatNumber(length)} ${length === 1 ? 'is' : 'are'} ${words[verdict]}` : [];
  });
  const [first] = judgements;
  if (first && parts.length === 1)
    return `${rows.length === 1 ? `The ${noun} is` : `All ${counted(rows.length, noun)} are`} ${words[first.verdict]}${scope}.`;
  return parts.length > 0 && `Of ${counted(rows.length, noun)}, ${listed(parts)}${scope}.`;
}

/** Chapter 4. */
export function results(out: Writer): void {
  const { study } = out.subject;
  out.heading('4.0 Results');
  out.text(
    screeningStatus(study),
    "Peaks are the engine's own, over every time step. Screening tables list the worst verdicts first.",
    DISCLAIMER,
  );
  majorSystem(out);
  minorSystem(out);
  storageAndLevels(out);
  out.heading('4.7 Private Sites');
  out.narrative('private_sites', 'the release rate and storage of each private site, or that there is none');
  out.heading('4.8 Water Quality');
  out.narrative('water_quality', 'the treatment provided and its performance');
  checks(out);
}

function majorSystem(out: Writer): void {
  const { tables, figures } = out.subject;
  const { overland, release } = tables;
  out.heading('4.1 Major System');
  out.text(outcome(overland, 'overland route'));
  out.screened('Table 9. Overland flow', overland, 'utilisation', SCREENED.overland, {
    empty: 'The model has no overland routes, so the major system is not assessed.',
    restIn: 'B-2',
  });
  out.figure(figures.depthVelocity);
  out.screened(
    'Table 9A. Spills, and routes that need attention',
    { ...overland, rows: overland.rows.filter((row) => row.is_spill || isFlagged(row)) },
    'utilisation',
    'link_id=Link, class, is_spill=Spill, peak_flow, depth_ratio, utilisation=Share of permissible depth, verdict, basis',
  );
  if (overland.rows.length > 0)
    out.table(
      'Table 9B. Points of the depth-velocity envelope',
      tables.envelope,
      'velocity, depth=Permissible depth',
    );
  out.screened(
    'Table 9C. Special flow limits',
    tables.special_limits,
    'flow_ratio',
    'link_id=Link, peak_flow, flow_limit, flow_ratio, verdict',
  );
  out.screened(
    'Table 10. Release at outfalls',
    release,
    'peak_flow',
    `node_id=Outfall, class=System, peak_flow, volume, tributary_area, release_rate, ${release.rows.some(({ combined_rate }) => combined_rate !== null) ? 'combined_rate, ' : ''}verdict, basis`,
    {
      note: 'The tributary area is all the land whose water can reach the outfall in this run. Minor outfalls that share land are also judged together.',
    },
  );
  for (const figure of figures.outfalls) out.figure(figure);
}

function minorSystem(out: Writer): void {
  const { tables } = out.subject;
  const { conduits, capacity, velocity } = tables;
  const piped = conduits.rows.filter((row) => row.class !== 'overland');
  out.heading('4.2 Minor System');
  out.text(outcome(capacity, 'conduit'));
  out.table(
    'Table 12A. Conduits',
    {
      ...conduits,
      rows: out.isCut({ ...conduits, rows: piped }) ? sortedBy(piped, 'depth_ratio', 'desc') : piped,
    },
    'link_id=Link, from_node=From, to_node=To, shape, full_depth=Size, length, peak_flow, peak_velocity, depth_ratio',
    {
      empty: 'The model has no pipes or channels.',
      restIn: 'A-1',
    },
  );
  out.screened('Table 12A-1. Full-flow capacity', capacity, 'flow_ratio', SCREENED.capacity, {
    note: "Capacity is by Manning's equation on the conduit's own slope, for all its barrels. Where none is shown but a flow ratio is, the shape is a table and the ratio is the engine's.",
    restIn: 'B-3',
  });
  const fastest = sortedBy(velocity.rows, 'peak_velocity', 'desc')[0];
  out.text(
    fastest &&
      fastest.peak_velocity !== null &&
      `The highest velocity is ${formatQuantity(fastest.peak_velocity, 'm/s')}, in ${fastest.link_id}.`,
    outcome(velocity, 'conduit', ' for velocity'),
  );
  out.screened(
    'Table 12A-2. Velocities that need attention',
    { ...velocity, rows: velocity.rows.filter(isFlagged) },
    'peak_velocity',
    'link_id=Link, class, peak_velocity, depth_ratio, verdict, basis',
  );

  out.heading('4.3 Controls and Inlets');
  out.table(
    'Table 12B. Orifices, weirs, outlets and pumps',
    tables.controls,
    'link_id=Link, type, from_node=From, rating=Form, height, width, level=Sill, coefficient=Coeff., peak_flow',
    { empty: 'The model has no orifice, weir, outlet or pump.', restIn: 'A-3' },
  );
  out.table(
    'Table 12C. Control peaks against the conduit below',
    tables.controlSums,
    'node_id=Node, controls, summed_peaks, link_id=Conduit, peak_flow, status',
    {
      note: 'They agree within 2 %, or else need review. Peaks at different times add up to more than the conduit carries.',
    },
  );
  out.table(
    'Table 12D. Street inlets',
    tables.inlets,
    'link_id=Street, inlet, count, node_id=Drains to, flow_limit=Limit per inlet, peak_flow=Street flow, max_spread=Spread, peak_capture_pct=Capture at peak',
  );
}

function storageAndLevels(out: Writer): void {
  const { tables, figures } = out.subject;
  out.heading('4.4 Storage');
  out.text(outcome(tables.storage, 'storage unit'), outcome(tables.trap_lows, 'trap low'));
  out.screened(
    'Table 13. Ponds and other storage',
    tables.storage,
    'utilisation',
    'node_id=Node, class, invert, peak_level, active_depth, freeboard, peak_volume, peak_inflow, peak_outflow, verdict',
    {
      empty: 'The model has no pond or tank.',
      note: 'Freeboard is to the top of the storage as modelled. In a wet pond, active depth is above the lowest outlet.',
    },
  );
  for (const figure of figures.ponds) out.figure(figure);
  out.screened(
    'Table 13B. Trap lows',
    tables.trap_lows,
    'ponding_depth',
    'node_id=Node, class, low_point, spill_level, peak_level, ponding_depth, depth_margin=Margin, verdict',
  );
  out.screened(
    'Table 13C. Building entrances',
    tables.entrances,
    'peak_level',
    'node_id=Node, peak_level, lowest_allowed_entrance, entrance=Entrance given, margin, verdict',
  );

  out.heading('4.5 Hydraulic Grade Line');
  out.text(outcome(tables.hgl, 'junction'));
  out.screened('Table 15. HGL and freeboard', tables.hgl, 'depth_ratio', SCREENED.hgl, {
    empty: 'The model has no junctions.',
    note: 'A node on the surface is checked for overflow only.',
    restIn: 'B-4',
  });
  out.figure(figures.profile);

  out.heading('4.6 Boundary Conditions');
  out.table(
    'Table 16. Outfall conditions and external inflows',
    tables.inflows,
    'node_id=Node, direction, condition, invert, peak_hgl, peak_flow',
    {
      empty: 'The model has no outfall or external inflow.',
      note: "An inflow's peak is the node's whole lateral inflow.",
    },
  );
}

function checks(out: Writer): void {
  const { study, tables } = out.subject;
  const { summary } = study.reconciliation;
  const integrity = study.loaded.results.integrity();
  const errors = Object.entries({
    runoff: integrity.runoff_continuity_error_pct,
    'flow routing': integrity.flow_continuity_error_pct,
  }).flatMap(([name, value]) => (value === null ? [] : `${formatNumber(value)} % for ${name}`));
  out.heading('4.9 Continuity and Reconciliation');
  out.text(
    `The run is ${integrity.status}.`,
    errors.length > 0 && `Its continuity error is ${listed(errors)}.`,
    integrity.status !== 'valid' && integrity.reason,
  );
  out.text(
    summary.links_checked + summary.nodes_checked > 0 &&
      `The binary results of ${counted(summary.links_checked, 'link')} and ${counted(summary.nodes_checked, 'node')} were read and compared with the engine's report.`,
    summary.verdict,
  );
  out.table(
    'Table 14. Water balances, worked out again',
    tables.continuity,
    "quantity, our_value=Worked out, report_value=Engine's report, units, status",
  );
  out.table(
    "Table 13A. Peaks that differ between the series and the engine's report",
    tables.differences,
    "element_id=Element, quantity, series_peak=Series, report_peak=Engine's report, units, delta_pct=Difference (%), status",
    {
      note: "Between steps: a real peak that fell between two reporting times. This report uses the engine's value throughout.",
    },
  );
  const second = study.secondRun?.summary;
  out.text(
    study.run.engine.name === THALWEG_ENGINE.name &&
      "Thalweg's solver is an independent implementation of SWMM 5.2, not EPA's.",
    second?.verdict ??
      (study.run.engine.name === THALWEG_ENGINE.name &&
        "The model was not run a second time on EPA's engine."),
    ...(second?.known_causes ?? []),
  );
  if (tables.secondRun.rows.length > 0)
    out.table(
      "Table 13D. Results that differ from those of EPA's engine",
      tables.secondRun,
      "element_id=Element, quantity, value=This report, second_value=EPA's engine, units, delta_pct=Difference",
    );

  out.heading('4.10 Missing Information');
  const unwritten = (Object.keys(NARRATIVE) as (keyof typeof NARRATIVE)[]).filter(
    (key) => !out.subject.request.details[key],
  );
  const unconfirmed = tables.criteria.rows.filter(
    ({ rule_status }) => rule_status === CRITERION_STATUSES.unconfirmed,
  ).length;
  const rows = [
    ...study.unassessed().map((text) => ['Not assessed', text]),
    ...(unconfirmed > 0
      ? [['Criteria', `${counted(unconfirmed, 'value')} in Table 3B not confirmed in a primary source.`]]
      : []),
    ...(unwritten.length > 0
      ? [['Not written', `${unwritten.map((key) => NARRATIVE[key]).join('; ')}.`]]
      : []),
  ];
  if (rows.length > 0)
    out.add({
      kind: 'table',
      caption: 'Table 14A. Missing information',
      grid: { heads: ['Kind', 'What'], isNumeric: [], rows },
    });
  else out.text('No check lacked what it needs.');
}
