import { neededFiles } from '../../swmm/inp/side-files.ts';
import { startSimulation } from '../../swmm/simulate.ts';
import { swmmWorkload } from '../../swmm/workload.ts';
import { swmmEdit } from '../edits.ts';
import { editsFor, type Solver } from '../solver.ts';
import { applySwmmEdits } from './apply.ts';
import { swmmHydrology } from './hydrology.ts';

export const SWMM_SOLVER: Solver = {
  secondsPerElementStep: 1e-6,
  choosePlan: () => Promise.resolve(undefined),
  async vary({ swmm }, base, edits) {
    const original = await swmm.source(base);
    const { source, applied } = applySwmmEdits(original, editsFor(swmmEdit, 'SWMM', edits));
    const needed = neededFiles(source.model);
    const isEdited = source.model !== original.model;
    const added = [...source.sideFiles].filter(([path]) => !original.sideFiles.has(path));
    return {
      applied,
      files: [
        ...(isEdited
          ? [
              {
                name: source.name,
                role: 'model' as const,
                content: new Uint8Array(source.model.document.bytes),
              },
            ]
          : []),
        ...added.map(([name, content]) => ({ name, reference: name, role: 'side' as const, content })),
      ],
      kept: base.inputs.filter(({ role }) => role !== 'model' || !isEdited),
      parts: {},
      hydrology() {
        const hydrology = swmmHydrology(source);
        // A series that an edit has put aside was not forgotten.
        const idle = new Set(isEdited ? swmmHydrology(original).unbound : hydrology.unbound);
        return Promise.resolve({
          ...hydrology,
          unbound: hydrology.unbound?.filter((name) => idle.has(name)),
        });
      },
      workload: () => Promise.resolve(swmmWorkload(source.model)),
      faults: () =>
        Promise.resolve(
          needed.flatMap(({ path, purpose }) =>
            source.sideFiles.has(path) ? [] : `The ${purpose} ${path} is missing.`,
          ),
        ),
    };
  },
  start: startSimulation,
};
