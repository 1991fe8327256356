import { z } from 'zod';
import { rounded } from '../../core/numbers.ts';
import { numeric, type Table } from '../../core/table.ts';
import { counted } from '../../core/text.ts';
import { type Quantity, unitLabel } from '../../core/units.ts';
import { knownDifferences } from '../../swmm/engines/epa/identity.ts';
import type { SwmmResults } from '../../swmm/results.ts';
import { flowDecimals } from '../../swmm/rpt/result-tables.ts';
import type { Run } from '../../workspace/session.ts';

const TOLERANCE = 0.01;

/** Table, kind of element, column, what to call it, its quantity, and its decimals where they are not a flow's. */
const COMPARED: [string, string, string, string, Quantity, number?][] = [
  ['Subcatchment Runoff Summary', 'Subcatchment', 'peak_runoff', 'Peak runoff', 'flow', 2],
  ['Subcatchment Runoff Summary', 'Subcatchment', 'runoff_depth', 'Runoff depth', 'rain_depth', 2],
  ['Node Depth Summary', 'Node', 'max_depth', 'Peak depth', 'length', 2],
  ['Node Flooding Summary', 'Node', 'flood_volume', 'Flood volume', 'million_volume', 3],
  ['Storage Volume Summary', 'Node', 'max_volume', 'Peak volume', 'thousand_volume', 3],
  ['Outfall Loading Summary', 'Node', 'total_volume', 'Outfall volume', 'million_volume', 3],
  ['Link Flow Summary', 'Link', 'max_flow', 'Peak flow', 'flow'],
];

export const engineDifference = z.object({
  element_type: z.string(),
  element_id: z.string(),
  quantity: z.string(),
  value: z.number(),
  second_value: z.number(),
  units: z.string(),
  delta_pct: z.number().nullable().describe('Of the second value; null where that is zero'),
});

export const secondRunSummary = z.object({
  run_id: z.string(),
  verdict: z.string(),
  known_causes: z.array(z.string()).describe('What EPA corrected after the version that made the second run'),
});

export interface SecondRun {
  engine: Run['engine'];
  summary: z.infer<typeof secondRunSummary>;
  /** Largest first. */
  differences: Table<z.infer<typeof engineDifference>>;
}

export const NO_SECOND_RUN: SecondRun['differences'] = {
  name: 'reconciliation_second_run',
  title: 'Differences from the second run',
  columns: Object.keys(engineDifference.shape).map((key) =>
    key === 'delta_pct' ? { key, unit: '%' } : { key },
  ),
  rows: [],
};

/** The peaks and volumes of two engines' reports on one model. They differ where more than 1 % and a printed digit apart. */
export function compareEngines(first: SwmmResults, second: SwmmResults, { id, engine }: Run): SecondRun {
  const rows: SecondRun['differences']['rows'] = [];
  let compared = 0;
  for (const [
    title,
    element_type,
    key,
    quantity,
    kind,
    decimals = flowDecimals(first.flowUnits),
  ] of COMPARED) {
    const tables = [first.rowsOf(title), second.rowsOf(title)];
    for (const element_id of new Set(
      tables
        .flatMap((table) => table?.all ?? [])
        .map((row) => String(row[`${element_type.toLowerCase()}_id`])),
    )) {
      // A node that is not listed as flooded lost nothing.
      const [value = 0, second_value = 0] = tables.map(
        (table) => numeric(table?.get(element_id)?.[key]) ?? 0,
      );
      compared++;
      if (Math.abs(value - second_value) <= TOLERANCE * Math.abs(second_value) + 1.5 / 10 ** decimals)
        continue;
      const delta_pct = second_value === 0 ? null : rounded(100 * (value / second_value - 1), 1);
      rows.push({
        element_type,
        element_id,
        quantity,
        value,
        second_value,
        units: unitLabel(kind, first.flowUnits),
        delta_pct,
      });
    }
  }
  const size = ({ delta_pct }: (typeof rows)[number]): number => Math.abs(delta_pct ?? 100);
  const lead = `A second run on ${engine.name} ${engine.version}`;
  const values = counted(compared, 'peak or volume', 'peaks and volumes');
  return {
    engine,
    summary: {
      run_id: id,
      verdict:
        rows.length === 0
          ? `${lead} agrees within 1 % on all of ${values}.`
          : `${lead} differs by more than 1 % on ${rows.length} of ${values}.`,
      known_causes: first.model && rows.length > 0 ? knownDifferences(first.model, engine) : [],
    },
    differences: { ...NO_SECOND_RUN, rows: rows.sort((a, b) => size(b) - size(a)) },
  };
}
