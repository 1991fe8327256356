import { z } from 'zod';
import { memorySource, streamedFile, type StreamedFile } from '../../core/bytes.ts';
import { certain, ThalwegError } from '../../core/errors.ts';
import { readHecTime } from '../../core/hec-time.ts';
import { baseName, comparable, segmentsOf } from '../../core/paths.ts';
import { counted, decodeText, listed, type Splice } from '../../core/text.ts';
import { readWhole, type Roots } from '../../workspace/incoming.ts';
import { type LinkedFiles, LINKS } from '../../workspace/linked.ts';
import { Part } from '../../workspace/part.ts';
import { type Caller, requireReviewed } from '../../workspace/review-gate.ts';
import type { Runs } from '../../workspace/runs.ts';
import { checkPlan, type PlanProblem } from '../checks/check-plan.ts';
import { readMessages } from '../checks/messages.ts';
import { setting } from '../edit/splices.ts';
import { projectFiles, workingCopy } from '../edit/working-copy.ts';
import { RasHdf } from '../hdf/results.ts';
import { takeMembers } from '../open.ts';
import { RAS_RECORD, type RasProject, rasSessions, type RasSessions } from '../project.ts';
import { RasText, valueOf } from '../text/document.ts';
import { rasWorkload } from '../workload.ts';
import { PLAN_OUTPUT, type RasHost } from './host.ts';

const rasOutcome = z.object({
  plan: z.string(),
  run_folder: z.string(),
  exit_code: z.number().nullable().describe('Says nothing of success: HEC-RAS gives 0 for failed runs'),
  requested_plan_computed: z.boolean(),
  computed_plans: z.array(z.string()),
  data_errors: z.array(z.string()),
  log_tail: z.string(),
});
export const outcomeFields = rasOutcome.shape;

/** By run id. */
export const RAS_OUTCOMES = new Part('ras_runs', z.record(z.string(), rasOutcome), {});

export interface RasRunner {
  links: LinkedFiles;
  runs: Runs;
  roots: Roots;
  rasHost: RasHost;
}

/** Line ends are put right in the folder that runs. */
export async function blockingFaults(project: RasProject, plan: string): Promise<PlanProblem[]> {
  return (await checkPlan(project, plan)).filter(
    ({ severity, code }) => severity === 'error' && code !== 'LF_LINE_ENDS',
  );
}

/** Checks the plan, and starts it in a working copy. Returns without waiting for it. */
export async function startRasRun(
  services: RasRunner & Caller,
  original: RasProject,
  plan: string,
  timeLimitSeconds: number,
): Promise<{ session: string; run: string }> {
  const [{ runs, rasHost, caller }, sessions] = [services, rasSessions(services)];
  requireReviewed(services, original.session);
  if (!original.has('prj'))
    throw new ThalwegError(
      'MISSING_FILE',
      'A run needs the project file.',
      "Open the project's whole folder.",
    );
  const faults = await blockingFaults(original, plan);
  if (faults[0])
    throw new ThalwegError(
      'INVALID_OPTION',
      `Plan ${plan} is not ready, with ${counted(faults.length, 'error')}. ${faults[0].file}, line ${faults[0].line ?? 1}: ${faults[0].message}`,
      'See them all (ras_check_plan), and mend them.',
    );
  const { version } = await rasHost.installation();
  const project = await workingCopy(sessions, original);
  const { id, inputs } = project.session;
  const { window, flow } = await project.plan(plan);
  const unsteady = flow?.startsWith('u') ? await project.unsteadyFlow(flow) : undefined;
  const nameOf = (member: string): string => certain(project.stored(member)).name;
  const job = {
    project: nameOf('prj'),
    plan: nameOf(plan),
    folder: project.record.folder,
    references: [unsteady?.restartFile, ...(unsteady?.boundaries.map(({ dss }) => dss?.file) ?? [])].flatMap(
      (path) => path ?? [],
    ),
  };
  const started: Promise<string> = runs.start(
    id,
    {
      engine: { name: 'HEC-RAS', version: version ?? 'unknown' },
      caller,
      inputs,
      substitutions: [],
      element_steps: await rasWorkload(project, plan).then(({ element_steps }) => element_steps),
      files: [],
    },
    timeLimitSeconds,
    async (signal, progress) => {
      const began = Date.now();
      const onLog = (tail: string): void => {
        const reached = readHecTime(tail.match(/\d\d[A-Z]{3}\d{4} +\d\d:\d\d:\d\d/gi)?.at(-1) ?? '');
        if (reached !== null && window.start !== null && window.end !== null)
          progress(Math.max(0, Math.min(1, (reached - window.start) / (window.end - window.start))));
      };
      const { folder, exit_code, output } = await rasHost.compute(
        job,
        await filesToRun(sessions, project, plan),
        signal,
        onLog,
      );
      const engine_seconds = (Date.now() - began) / 1000;
      const outcome = {
        plan,
        run_folder: folder,
        exit_code,
        log_tail: output,
        ...(await takeResults(services, project, plan, folder)),
      };
      const run = await started;
      await RAS_OUTCOMES.change(sessions.workspace, id, (all) => ({ ...all, [run]: outcome }));
      const cause =
        outcome.data_errors[0] ??
        (outcome.computed_plans.length > 0
          ? `It computed ${listed(outcome.computed_plans)} instead.`
          : 'It wrote no results.');
      return {
        files: [],
        engine_seconds,
        error: outcome.requested_plan_computed
          ? null
          : {
              code: 'ENGINE_ERROR',
              message: `HEC-RAS did not compute plan ${plan}. ${cause}`,
              next_step: `Open the copy in ${folder} in HEC-RAS to see why.`,
            },
      };
    },
  );
  return { session: id, run: await started };
}

/** Text gets CRLF. The plan is made the current one, logs its progress, and keeps its DSS output in the folder. */
async function filesToRun(sessions: RasSessions, project: RasProject, plan: string): Promise<StreamedFile[]> {
  const isText = (member: string): boolean => /^(prj|[pgfuq]\d\d)$/.test(member);
  const files = await projectFiles(
    sessions,
    project,
    (member) => !isText(member) && !PLAN_OUTPUT.test(member),
  );
  for (const member of Object.keys(project.record.members).filter(isText)) {
    const text = await project.text(member);
    const set = (key: string, value: string): Splice => setting(text, text.entries, key, value, 1);
    const dss = valueOf(text.entries, 'DSS File') ?? '';
    const splices =
      member === 'prj'
        ? [set('Current Plan', plan)]
        : member === plan
          ? [set('Write Detailed', ' 1 '), ...(/[\\/:]/.test(dss) ? [set('DSS File', baseName(dss))] : [])]
          : [];
    const edited = new RasText(text.name, text.edited(splices));
    const ends = Array.from(edited.lines.text.matchAll(/(?<!\r)\n/g), ({ index }) => ({
      start: index,
      end: index,
      text: '\r',
    }));
    files.push(streamedFile(text.name, memorySource(edited.edited(ends))));
  }
  return files;
}

/** The session takes the plan's new results, and only where they are whole and are that plan's. */
async function takeResults(
  { links, roots }: RasRunner,
  project: RasProject,
  plan: string,
  folder: string,
): Promise<Pick<z.infer<typeof rasOutcome>, 'requested_plan_computed' | 'computed_plans' | 'data_errors'>> {
  const stem = `${comparable(project.base)}.`;
  const outputs = new Map(
    (await roots.offer(folder)).files.flatMap((file) =>
      segmentsOf(file.path).length === 2 &&
      comparable(baseName(file.path)).startsWith(stem) &&
      PLAN_OUTPUT.test(file.path)
        ? [[comparable(baseName(file.path)).slice(stem.length), file] as const]
        : [],
    ),
  );
  const errors = outputs.get(`${plan}.data_errors.txt`);
  const data_errors = errors
    ? readMessages(decodeText(await readWhole(errors)))
        .slice(0, 50)
        .map(({ text }) => text)
    : [];
  const { Hdf } = await import('../hdf/file.ts');
  const computed_plans: string[] = [];
  let requested_plan_computed = false;
  for (const [member, { source }] of outputs) {
    const results =
      /^p\d\d\.hdf$/.test(member) && source
        ? await Hdf.open(member, source).then(
            (hdf) => new RasHdf(hdf),
            () => null,
          )
        : null;
    if (!results?.kind) continue;
    computed_plans.push(results.plan().plan ?? member.slice(0, 3));
    requested_plan_computed ||= member === `${plan}.hdf` && computed_plans.at(-1) === plan;
  }
  if (!requested_plan_computed) return { requested_plan_computed, computed_plans, data_errors };
  const isOwn = (member: string): boolean =>
    member.startsWith(`${plan}.`) || member === `bco${plan.slice(1)}`;
  const taken = new Map([...outputs].filter(([member]) => isOwn(member) && !member.includes('.tmp.')));
  const { inputs, linked } = await takeMembers(links, project.session.id, taken, ({ path }) =>
    baseName(path),
  );
  await links.workspace.update(project.session.id, (session) => {
    const record = RAS_RECORD.of(session);
    const old = Object.entries(record.members).flatMap(([member, path]) => (isOwn(member) ? path : []));
    const members = Object.fromEntries([
      ...Object.entries(record.members).filter(([member]) => !isOwn(member)),
      ...Array.from(taken, ([member, { path }]) => [member, baseName(path)] as const),
    ]);
    return {
      ...session,
      inputs: [...session.inputs.filter(({ reference = '' }) => !old.includes(reference)), ...inputs],
      parts: {
        ...session.parts,
        [RAS_RECORD.name]: {
          ...record,
          members,
          edits_computed: { ...record.edits_computed, [plan]: project.record.edits.length },
        },
        [LINKS.name]: [...LINKS.of(session).filter(({ path }) => !old.includes(path)), ...linked],
      },
    };
  });
  return { requested_plan_computed, computed_plans, data_errors };
}
