import { withPress } from '../report/press.ts';
import { z } from 'zod';
import { certain, ThalwegError, toFailure } from '../core/errors.ts';
import { type Failure, unreviewedInput } from '../core/failure.ts';
import { withoutExtension } from '../core/paths.ts';
import { CHECKLIST_ITEMS, checklistOf, readinessOf } from '../report/swmr/checklist.ts';
import { details, type Details, DETAILS, METADATA, NARRATIVE } from '../report/swmr/details.ts';
import { RECORDS } from '../report/swmr/layout.ts';
import { openPackage } from '../report/swmr/open-package.ts';
import { verification, VERIFICATION } from '../report/swmr/verification.ts';
import { configuration, CONFIGURATION, configurationChange, reconfigured } from '../review/configuration.ts';
import { DISCLAIMER } from '../review/criteria.ts';
import { runStudyOf, screeningStatus } from '../review/study.ts';
import { REPORTED_SCENARIOS, scenariosToReport, unreviewedInReport } from '../scenarios/reported.ts';
import { MANIFEST, manifestIn, PACKAGED } from '../workspace/manifest.ts';
import { currentRun } from '../workspace/session.ts';
import { deliver, outputDir } from './deliver.ts';
import { RUNNING_TOOLS } from './running.ts';
import { CREATES, orJson, sessionId, SETTLES, tool } from './tool.ts';

const NEXT = 'Call generate_report when all is set.';
const brief = z.string().trim().max(300).default('');
const pair = <T extends z.ZodType>(schema: T): z.ZodObject<{ docx: T; zip: T }> =>
  z.object({ docx: schema, zip: schema });

const filled = (given: Details): Details =>
  Object.fromEntries(Object.entries(given).filter(([, value]) => value));

export const REPORT_TOOLS = {
  set_report_details: tool({
    title: 'Set the report details',
    description:
      "Stores the cover page and the author's narrative, merging with what is stored. An empty string clears a key. " +
      'Text that is not given stays a marked gap in the report: give only what the engineer has said or approved.',
    annotations: SETTLES,
    input: z.strictObject({ session_id: sessionId, details: orJson(details) }),
    output: z.object({
      session_id: z.string(),
      stored_narrative: z.array(z.string()),
      stored_metadata: z.array(z.string()),
      next_step: z.string(),
    }),
    async run(args, { workspace }) {
      const keys = Object.keys(
        await DETAILS.change(workspace, args.session_id, (now) => filled({ ...now, ...args.details })),
      ).sort();
      return {
        session_id: args.session_id,
        stored_narrative: keys.filter((key) => key in NARRATIVE),
        stored_metadata: keys.filter((key) => key in METADATA),
        next_step: NEXT,
      };
    },
  }),

  set_report_configuration: tool({
    title: 'Set criteria and classes',
    description:
      'Sets the criteria, classes and lists that screening, findings and the report use, merging with what is stored. ' +
      'Null clears a setting, or one entry of a map. Criteria are metric whatever the model uses.',
    annotations: SETTLES,
    input: z.strictObject({ session_id: sessionId, configuration: orJson(configurationChange) }),
    output: z.object({
      session_id: z.string(),
      report_configuration: configuration,
      next_step: z.string(),
      disclaimer: z.string(),
    }),
    async run({ session_id, configuration: change }, { workspace, swmm }) {
      const model = await swmm.requireModel(await workspace.session(session_id));
      const stored = await CONFIGURATION.change(workspace, session_id, (now) =>
        reconfigured(now, change, model, CHECKLIST_ITEMS),
      );
      return {
        session_id,
        report_configuration: stored,
        next_step: `Call calgary_screening to see the effect. ${NEXT}`,
        disclaimer: DISCLAIMER,
      };
    },
  }),

  generate_report: tool({
    title: 'Write the report',
    description:
      'Writes a draft Stormwater Management Report (.docx) and its audit package (.zip) from the current run, findings, ' +
      'screening and details. Both are kept with the session. Arguments that are not empty beat stored details.',
    annotations: CREATES,
    onlyExports: true,
    input: z.strictObject({
      session_id: sessionId,
      project_name: brief,
      client: brief,
      consultant: brief,
      prepared_by: brief,
      outline_plan_no: brief,
      include_model_appendix: z
        .boolean()
        .default(true)
        .describe('The listings of Appendix D. The package holds the model either way'),
      scenario_ids: z
        .array(z.string().max(40))
        .max(REPORTED_SCENARIOS)
        .optional()
        .describe(`The scenarios to compare. By default the first ${REPORTED_SCENARIOS} that have results`),
      date: z.iso.date().optional().describe('The date that the report states; by default today'),
      output_dir: outputDir,
    }),
    output: z.object({
      session_id: z.string(),
      files: pair(z.string()),
      size_bytes: pair(z.number()),
      sha256: pair(z.string()),
      readiness_pct: z.number(),
      scenario_ids: z.array(z.string()),
      unreviewed_inputs: z.array(unreviewedInput).optional(),
      note: z.string(),
    }),
    async run({ session_id, include_model_appendix, scenario_ids, date, output_dir, ...given }, context) {
      const { workspace, swmm, startSqlWorker, signal = new AbortController().signal } = context;
      const { session, ...study } = await runStudyOf(swmm, session_id);
      const all = { project_name: withoutExtension(session.name), ...DETAILS.of(session), ...filled(given) };
      const { digests, ...scenarios } = await scenariosToReport(context, session, study.run, scenario_ids);
      const request = { details: all, date: date ?? today(), include_model_appendix, ...scenarios };
      // Reading and exporting go on after the last change, and must not change the package.
      const log = await workspace.auditLog(session_id);
      const audit = log.slice(0, log.findLastIndex(({ changed }) => changed) + 1);
      const made = await withPress(context, async (press) =>
        (await import('../report/swmr/package.ts')).writePackage({
          press,
          workspace,
          session,
          study,
          computed: study.run,
          request,
          digests,
          swmm,
          audit,
          startSqlWorker,
          signal,
        }),
      );
      const unreviewed = unreviewedInReport(request);
      const docx = await deliver(
        context,
        session_id,
        output_dir,
        'report',
        `${made.stem}_SWMR_Draft.docx`,
        made.document,
      );
      const zip = await deliver(
        context,
        session_id,
        output_dir,
        'package',
        `${made.stem}_SWMR_Package.zip`,
        made.zip,
      );
      return {
        session_id,
        files: { docx: docx.path, zip: zip.path },
        size_bytes: { docx: docx.bytes, zip: zip.bytes },
        sha256: { docx: docx.sha256, zip: zip.sha256 },
        scenario_ids: request.scenarios.map(({ id }) => id),
        ...(unreviewed.length > 0 && { unreviewed_inputs: unreviewed }),
        readiness_pct: certain(readinessOf(checklistOf(study, request)).rows.at(-1)).score_pct,
        note: `A draft, with marked gaps where text was not given. ${screeningStatus(study)} ${DISCLAIMER}`,
      };
    },
  }),

  verify_package: tool({
    title: 'Verify an audit package',
    description:
      'Checks every hash in an audit zip, runs its model again, makes the package again and says whether the report is ' +
      'reproduced. Give its `path`, or the session that it was opened as. While `verdict` is "running", call again with that session.',
    annotations: CREATES,
    onlyExports: true,
    level: 'launch',
    input: z.strictObject({
      path: z.string().min(1).max(4096).optional(),
      session_id: sessionId.optional(),
      wait_seconds: RUNNING_TOOLS.run_simulation.input.shape.wait_seconds,
    }),
    output: z.object({
      session_id: z.string(),
      ...verification.partial().shape,
      verdict: z.enum([...verification.shape.verdict.options, 'running']),
      summary: z.string(),
    }),
    async run({ path, session_id: given, wait_seconds }, context) {
      const { workspace, roots, signal = new AbortController().signal } = context;
      const files = path === undefined ? [] : (await roots.offer(path)).files;
      const manifest = manifestIn(files);
      const opened = manifest
        ? await openPackage(workspace, manifest, files)
        : path === undefined && given && (await workspace.session(given));
      if (!opened || !opened.attachments.some(({ role }) => role === PACKAGED)) {
        throw new ThalwegError(
          'NOT_FOUND',
          `That is not an audit package: it has no ${MANIFEST}.`,
          'Give the `path` of a zip that generate_report wrote, or the `session_id` that one was opened as.',
        );
      }
      const session_id = opened.id;
      const { run_simulation } = RUNNING_TOOLS;
      let refusal: Failure | undefined;
      try {
        const citesSecond = opened.attachments.some(({ name }) => name === RECORDS.secondRun);
        for (const second_run of citesSecond ? [false, true] : [false]) {
          const { simulation } = await run_simulation.run(
            run_simulation.input.parse({ session_id, wait_seconds, second_run }),
            // It only repeats a run that the package states, unreviewed inputs and all.
            { ...context, access: { ...context.access, runsFirst: true } },
          );
          if (simulation === 'running')
            return { session_id, verdict: 'running' as const, summary: 'The model is still running.' };
        }
      } catch (error) {
        refusal = toFailure(error);
        if (!['ENGINE_ERROR', 'MISSING_FILE', 'INVALID_OPTION'].includes(refusal.code)) throw error;
      }
      const session = await workspace.session(session_id);
      const { verifyPackage } = await import('../report/swmr/verify.ts');
      const result = await verifyPackage(
        { ...context, signal },
        session,
        refusal ?? certain(currentRun(session)),
      );
      await VERIFICATION.change(workspace, session_id, () => result);
      return { session_id, ...result };
    },
  }),
};

/** On this machine's calendar, which is the author's. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}
