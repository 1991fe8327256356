import { z } from 'zod';
import type { Bytes } from '../../core/bytes.ts';
import { certain } from '../../core/errors.ts';
import { safeFileName } from '../../core/paths.ts';
import { checkPlan, planProblem, type PlanProblem } from '../../ras/checks/check-plan.ts';
import { dischargeEdit, editDischarges, editHydrograph, hydrographEdit } from '../../ras/edit/flows.ts';
import { editPlan, planEdit, type TextEdit } from '../../ras/edit/plan.ts';
import { badEdit } from '../../ras/edit/splices.ts';
import {
  copyProject,
  editedBytes,
  projectFiles,
  storeEdit,
  workingCopy,
} from '../../ras/edit/working-copy.ts';
import { type RasProject, rasSessions } from '../../ras/project.ts';
import { PLAN_OUTPUT } from '../../ras/run/host.ts';
import { authorOf } from '../../workspace/review-gate.ts';
import { requireKind, requireUnowned } from '../../workspace/session.ts';
import { zip } from '../../workspace/zip.ts';
import { deliver, outputDir } from '../deliver.ts';
import { authoredMethod, CREATES, sessionId, tool, type ToolContext } from '../tool.ts';
import { planName } from './context.ts';

const CHANGES_LISTED = 30;

const target = {
  session_id: sessionId,
  plan: planName,
  authored_method: authoredMethod,
  in_place: z
    .boolean()
    .default(false)
    .describe('Change the file on disk that the session was opened from, and keep the old one as .bak'),
};
const flowName = z.string().max(260).optional().describe("Such as u01 or f01. By default the plan's");

const edited = z.object({
  session_id: z
    .string()
    .describe('The session that has the edit: a new working copy, unless this was one. Use it from here on'),
  copy_of: z.string().nullable(),
  file: z.string(),
  changes: z.array(z.string()).describe('Empty where the file was so already'),
  backup: z.string().nullable(),
  plans_affected: z.array(z.string()).describe('Their results are now stale'),
  problems: z.array(planProblem).describe('What ras_check_plan now finds in them; the first 10'),
});

const COPIES =
  'The edit goes to a working copy, whose session_id it returns. No other byte of the file changes.';

export const RAS_EDIT_TOOLS = {
  ras_project_copy: tool({
    title: 'Copy a HEC-RAS project',
    description:
      'Makes a working copy as a new session. Edits and runs change the copy; compare it with the original through `other_session_id`.',
    annotations: CREATES,
    input: z.strictObject({ session_id: sessionId }),
    output: z.object({ session_id: z.string(), copy_of: z.string() }),
    async run({ session_id }, context) {
      const sessions = rasSessions(context);
      return {
        session_id: (await copyProject(sessions, await sessions.open(session_id))).session.id,
        copy_of: session_id,
      };
    },
  }),

  ras_plan_set: tool({
    title: 'Edit a plan',
    description: `Sets a plan's window, intervals, cores, names, geometry or flow file. ${COPIES}`,
    annotations: CREATES,
    input: z.strictObject({ ...target, ...planEdit.shape }),
    output: edited,
    run: (args, context) =>
      applyEdit(args, context, async (project) => editPlan(project, await project.planId(args.plan), args)),
  }),

  ras_flow_set_hydrograph: tool({
    title: 'Edit a hydrograph',
    description: `Replaces or scales one boundary's flow, stage, lateral inflow, precipitation or gate table, or sets its multiplier or interval. One that is read from DSS can only be replaced. ${COPIES}`,
    annotations: CREATES,
    input: z.strictObject({ ...target, flow: flowName, ...hydrographEdit.shape }),
    output: edited,
    run: (args, context) =>
      applyEdit(args, context, async (project) => {
        const id = await project.partId('unsteady flow', args.flow, args.plan);
        return editHydrograph(await project.text(id), id, args);
      }),
  }),

  ras_set_steady_discharges: tool({
    title: 'Edit steady flows',
    description: `Sets or scales the discharges at a flow change, for one profile or all. ${COPIES}`,
    annotations: CREATES,
    input: z.strictObject({ ...target, flow: flowName, ...dischargeEdit.shape }),
    output: edited,
    run: (args, context) =>
      applyEdit(args, context, async (project) => {
        const id = await project.partId('steady flow', args.flow, args.plan);
        return editDischarges(await project.text(id), id, args);
      }),
  }),

  ras_project_export: tool({
    title: 'Export a HEC-RAS project',
    description:
      "Writes the project's plans, geometries and flows as they now stand to a zip. Terrain and DSS files are not in a session, so unpack it over a copy of the original folder.",
    annotations: CREATES,
    onlyExports: true,
    input: z.strictObject({
      session_id: sessionId,
      with_results: z.boolean().default(false),
      output_dir: outputDir,
    }),
    output: z.object({
      path: z.string(),
      sha256: z.string(),
      size_bytes: z.number(),
      not_included: z.array(z.string()).describe('The first 50'),
    }),
    async run({ session_id, with_results, output_dir }, context) {
      const project = await rasSessions(context).open(session_id);
      const files = await projectFiles(
        rasSessions(context),
        project,
        (member) => with_results || !PLAN_OUTPUT.test(member),
      );
      const name = safeFileName(
        `${project.base}_${session_id}_edit${project.record.edits.length}${with_results ? '_results' : ''}.zip`,
      );
      const { path, sha256, bytes } = await deliver(
        context,
        session_id,
        output_dir,
        'export',
        name,
        zip(files) as ReadableStream<Bytes>,
      );
      return { path, sha256, size_bytes: bytes, not_included: project.record.others.slice(0, 50) };
    },
  }),
};

/** A refused edit leaves nothing behind, not even a copy. */
async function applyEdit(
  {
    session_id,
    in_place,
    authored_method,
  }: { session_id: string; in_place: boolean; authored_method?: string },
  context: ToolContext,
  editOf: (project: RasProject) => Promise<TextEdit>,
): Promise<z.infer<typeof edited>> {
  const sessions = rasSessions(context);
  let project = sessions.project(
    requireUnowned(requireKind(await context.workspace.session(session_id), 'ras')),
  );
  const edit = await editOf(project);
  const [bytes, { name, sha256 }, { folder, copy_of }] = [
    await editedBytes(project, edit),
    certain(project.stored(edit.member)),
    project.record,
  ];
  if (!bytes)
    return { session_id, copy_of, file: name, changes: [], backup: null, plans_affected: [], problems: [] };
  let backup = null;
  if (!in_place) project = await workingCopy(sessions, project);
  else if (folder !== null && copy_of === null && context.roots.replace)
    backup = await context.roots.replace(`${folder}/${name}`, sha256, bytes);
  else
    throw badEdit(
      'This session has no files on disk to change: it is a copy, came from a zip, or is in a web page.',
      'Leave out `in_place`, and export the project (ras_project_export).',
    );
  await storeEdit(sessions, project, edit, bytes, authorOf(context, authored_method));
  project = await sessions.open(project.session.id);
  const [plans, problems]: [string[], PlanProblem[]] = [[], []];
  for (const id of project.ids('plan').filter((each) => project.has(each))) {
    if (!edit.changesResults || ![id, (await project.plan(id)).flow].includes(edit.member)) continue;
    plans.push(id);
    problems.push(...(await checkPlan(project, id)));
  }
  return {
    session_id: project.session.id,
    copy_of: project.record.copy_of,
    file: name,
    changes: edit.changes.slice(0, CHANGES_LISTED),
    backup,
    plans_affected: plans,
    problems: problems.slice(0, 10),
  };
}
