import { z } from 'zod';
import { sha256 } from '../../core/bytes.ts';
import { certain } from '../../core/errors.ts';
import { editDischarges, editHydrograph } from '../../ras/edit/flows.ts';
import { editPlan, type TextEdit } from '../../ras/edit/plan.ts';
import { editedBytes, editRecord } from '../../ras/edit/working-copy.ts';
import { RAS_RECORD, type RasProject, rasSessions } from '../../ras/project.ts';
import { blockingFaults, startRasRun } from '../../ras/run/compute.ts';
import { PLAN_OUTPUT } from '../../ras/run/host.ts';
import { RasText } from '../../ras/text/document.ts';
import { rasWorkload } from '../../ras/workload.ts';
import { LINKS } from '../../workspace/linked.ts';
import { rasEdit } from '../edits.ts';
import { aboutEdit, type AppliedEdit, editsFor, type Solver, type Variant } from '../solver.ts';
import { rasHydrology } from './hydrology.ts';

export const RAS_SOLVER: Solver = {
  secondsPerElementStep: 5e-6,
  choosePlan: (lab, base, wanted) => rasSessions(lab).project(base).planId(wanted),
  async vary(lab, base, edits, plan = '') {
    let project = rasSessions(lab).project(base);
    const files = new Map<string, Variant['files'][number]>();
    const applied: AppliedEdit[] = [];
    const records = [...project.record.edits];
    for (const [at, edit] of editsFor(rasEdit, 'HEC-RAS', edits).entries()) {
      const done = await textEdit(project, plan, edit).catch((error: unknown) =>
        Promise.reject(aboutEdit(at, edit, error) as Error),
      );
      const content = await editedBytes(project, done);
      applied.push({ kind: edit.type, changes: content ? done.changes : [], touched: [] });
      if (!content) continue;
      const stored = certain(project.stored(done.member));
      const before = records.findLast(({ member }) => member === done.member)?.sha256_after ?? stored.sha256;
      records.push(editRecord(done, { ...stored, sha256: before }, await sha256(content)));
      files.set(done.member, { name: stored.name, role: stored.role, reference: stored.reference, content });
      project = project.withText(done.member, new RasText(stored.name, content));
    }
    // The base's results are not the scenario's, and may be gigabytes.
    const isInput = (path = ''): boolean => !PLAN_OUTPUT.test(path);
    const members = Object.fromEntries(
      Object.entries(project.record.members).filter(([, path]) => isInput(path)),
    );
    const replaced = new Set([...files.values()].map(({ reference }) => reference));
    return {
      applied,
      files: [...files.values()],
      kept: base.inputs.filter(({ reference }) => isInput(reference) && !replaced.has(reference)),
      parts: {
        [RAS_RECORD.name]: {
          ...project.record,
          members,
          opened: plan,
          copy_of: base.id,
          edits: records,
          edits_computed: {},
        },
        [LINKS.name]: LINKS.of(base).filter(({ path }) => isInput(path)),
      },
      hydrology: () => rasHydrology(project, plan),
      workload: () => rasWorkload(project, plan),
      faults: async () =>
        (await blockingFaults(project, plan)).map(({ file, message }) => `${file}: ${message}`),
    };
  },
  start: async (lab, build, timeLimitSeconds, plan = '') =>
    (await startRasRun(lab, rasSessions(lab).project(build), plan, timeLimitSeconds)).run,
};

async function textEdit(project: RasProject, plan: string, edit: z.infer<typeof rasEdit>): Promise<TextEdit> {
  if (edit.type === 'plan') return editPlan(project, plan, edit);
  const id = await project.partId(
    edit.type === 'hydrograph' ? 'unsteady flow' : 'steady flow',
    undefined,
    plan,
  );
  const text = await project.text(id);
  return edit.type === 'hydrograph' ? editHydrograph(text, id, edit) : editDischarges(text, id, edit);
}
