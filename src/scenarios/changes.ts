import { structuredPatch } from 'diff';
import type { Bytes } from '../core/bytes.ts';
import { certain } from '../core/errors.ts';
import type { UnreviewedInput } from '../core/failure.ts';
import { formatBytes } from '../core/limits.ts';
import { hasByteOrderMark, textLines } from '../core/text.ts';
import type { ElementRef } from '../swmm/elements.ts';
import { AUTHORED, isApproved } from '../workspace/review-gate.ts';
import type { InputFile, StoredFile } from '../workspace/session.ts';
import type { Forcing } from './hydrology.ts';
import { type Case, solverFor, unreviewedOf } from './scenario.ts';
import type { Lab } from './solver.ts';

/** A longer diff is cut, and says so. */
const LINES_SHOWN = 5000;
const DIFF_MS = 5000;

export interface FileDiff {
  name: string;
  /** Each starts with "+", "-" or a space, or is the "@" that heads a stretch. */
  lines: string[];
  omitted: number;
}

function diffOf(name: string, before: Uint8Array | undefined, after: Uint8Array): FileDiff {
  if (after.subarray(0, 4096).includes(0) && !hasByteOrderMark(after))
    return { name, lines: [`@ A binary file of ${formatBytes(after.length)}`], omitted: 0 };
  const [old, now] = [before ? textLines(before) : [], textLines(after)];
  const hunks =
    before &&
    structuredPatch(name, name, `${old.join('\n')}\n`, `${now.join('\n')}\n`, '', '', {
      context: 1,
      timeout: DIFF_MS,
    })?.hunks;
  const lines = hunks
    ? hunks.flatMap(({ newStart, lines: own }) => [`@ Line ${newStart}`, ...own])
    : [
        before ? '@ Too much differs to set side by side; this is the whole new file' : '@ A new file',
        ...now.map((line) => `+${line}`),
      ];
  return { name, lines: lines.slice(0, LINES_SHOWN), omitted: Math.max(0, lines.length - LINES_SHOWN) };
}

/** What a person is shown of a scenario, with the versions that they then approve. */
export interface Changes {
  diffs: FileDiff[];
  touched: ElementRef[];
  /** The rain and inflows that differ, or all of them where none does. */
  forcings: { before?: Forcing; after: Forcing }[];
  unreviewed: UnreviewedInput[];
}

/** A scenario against its base, and any file of the base that an agent wrote against what was there before. */
export async function changesOf(lab: Lab, each: Case): Promise<Changes> {
  const { base } = each;
  const read = async (file?: StoredFile): Promise<Bytes | undefined> =>
    file && lab.workspace.bytes(base.id, file);
  const inputAt = (reference?: string): InputFile | undefined =>
    base.inputs.find((file) => file.reference === reference);
  const diffs: FileDiff[] = [];
  const earlier = new Map<string | undefined, StoredFile | undefined>();
  for (const { reference, before, version } of AUTHORED.of(base)) {
    const file = inputAt(reference);
    if (!file || isApproved(base, version) || earlier.has(reference)) continue;
    earlier.set(reference, before);
    diffs.push(diffOf(file.name, await read(before), certain(await read(file))));
  }
  const variant = await each.variant();
  for (const { name, reference, content } of variant.files)
    diffs.push(diffOf(name, await read(inputAt(reference)), content));

  const inputs = base.inputs.map((file) => ({ ...file, ...earlier.get(file.reference), name: file.name }));
  const original = await solverFor(base).vary(lab, { ...base, inputs }, [], each.plan);
  const keyOf = ({ feature }: Forcing): string => `${feature.kind} ${feature.id}`;
  const before = new Map((await original.hydrology()).forcings.map((forcing) => [keyOf(forcing), forcing]));
  const all = (await variant.hydrology()).forcings.map((after) => ({
    before: before.get(keyOf(after)),
    after,
  }));
  const changed = all.filter(
    (pair) => JSON.stringify(pair.before?.drawn) !== JSON.stringify(pair.after.drawn),
  );
  return {
    diffs,
    touched: variant.applied.flatMap(({ touched }) => touched),
    forcings: changed.length > 0 ? changed : all.map(({ after }) => ({ after })),
    unreviewed: await unreviewedOf(each),
  };
}
