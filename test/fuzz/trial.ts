import fc from 'fast-check';
import { expect } from 'vitest';
import { memoryHost } from '../support/memory-host.ts';

const HANG_MS = 5000;
/** These differ from one call to the next, or with the length of a word. */
const INCIDENTAL = /(^|\.)(session_id|run_id|.*_at|.*_ms|.*bytes|.*sha256|age_minutes|modified)$/;
const REMARKS =
  /(^|\.)(error|problems|findings|notices?|warnings|caveats|notes?|message|unread.*|reason|status|fault)(\.|$)/;

/** Opens the files and makes the calls. A call that a sound file does not answer is simply an error in both. */
export async function answers(files, calls) {
  const call = memoryHost(files);
  const opened = await call('open_path', { path: '.' });
  const all = { opened };
  for (const [at, [tool, args]] of opened.error ? [] : calls.entries())
    all[`${tool} ${at}`] = await call(tool, { session_id: opened.session_id, ...args });
  return all;
}

function leavesOf(value, path = '', leaves = new Map()) {
  if (value && typeof value === 'object')
    for (const [key, each] of Object.entries(value)) leavesOf(each, `${path}.${key}`, leaves);
  else if (!INCIDENTAL.test(path)) leaves.set(path, value);
  return leaves;
}

/** The first number that has changed into another, unless an answer remarks on something new. */
export function misread(sound, damaged) {
  const [before, after] = [leavesOf(sound), [...leavesOf(damaged)]];
  const said = new Set(before.values());
  if (after.some(([path, value]) => REMARKS.test(path) && typeof value === 'string' && !said.has(value)))
    return undefined;
  const [path, value] =
    after.find(
      ([each, now]) =>
        typeof now === 'number' && typeof before.get(each) === 'number' && before.get(each) !== now,
    ) ?? [];
  return path && `misread ${path.replace(/\.\d+/g, '')} | ${before.get(path)} became ${value}`;
}

export function crash(all) {
  const [name, { error } = {}] =
    Object.entries(all).find(([, { error }]) => error?.code === 'INTERNAL') ?? [];
  return error && `crash in ${name}: ${error.message}`;
}

/** Tries every case, so that one fault does not hide the rest, and expects none. `attempt` gives a fault and a note. */
export async function expectNoFault(cases, attempt) {
  const faults = new Map();
  for (const each of fc.sample(cases, fc.readConfigureGlobal())) {
    const started = performance.now();
    const [found, note] = await attempt(each);
    const fault = found ?? (performance.now() - started > HANG_MS ? 'hang' : undefined);
    if (fault && !faults.has(fault.split(' | ')[0])) faults.set(fault.split(' | ')[0], `${fault} <- ${note}`);
  }
  expect([...faults.values()]).toEqual([]);
}

/** Damages one file of one project in each case. */
export async function fuzzFiles(projects, names, damages, calls) {
  expect((await answers(projects[0], [])).opened.error).toBeUndefined();
  const sound = new Map();
  const targets = projects.flatMap((files) =>
    Object.keys(files)
      .filter((name) => names.test(name))
      .map((name) => [files, name]),
  );
  return expectNoFault(
    fc.tuple(fc.noBias(fc.nat(targets.length - 1)), damages),
    async ([at, { apply, mustBeNoticed }]) => {
      const [files, name] = targets[at];
      const [bytes, note] = apply(Buffer.from(files[name]));
      const damaged = await answers({ ...files, [name]: bytes }, calls(name));
      if (mustBeNoticed && !sound.has(at)) sound.set(at, await answers(files, calls(name)));
      return [
        crash(damaged) ?? (mustBeNoticed ? misread(sound.get(at), damaged) : undefined),
        `${name} ${note}`,
      ];
    },
  );
}
