import { counted } from '../core/text.ts';
import type { Run } from '../workspace/session.ts';
import { knownDifferences } from './engines/epa/identity.ts';
import type { SwmmResults } from './results.ts';

/** What a reader of these results should know that the integrity gate does not tell. */
export function runCaveats(run: Run, { model, report }: SwmmResults): string[] {
  const caveats = model ? knownDifferences(model, run.engine) : [];
  if (run.origin === 'imported') {
    // Tables are read on demand, and anyone may have edited these.
    for (const title of report.titles) report.table(title);
    const confirm = model ? ' They fit the model as far as they record it; run it here to confirm them.' : '';
    caveats.push(`These results were computed elsewhere and read from an .rpt and .out pair.${confirm}`);
  }
  const [firstUnread] = report.unreadLines;
  if (firstUnread !== undefined) {
    caveats.push(
      `${counted(report.unreadLines.size, 'line')} of the engine's report, from line ${firstUnread}, could not be read, so some values may be missing.`,
    );
  }
  return caveats;
}
