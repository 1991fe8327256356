import { PERSON } from '../../src/workspace/access.ts';
import { APPROVALS } from '../../src/workspace/review-gate.ts';
import { host } from './host.ts';

/** A client of a page, which may not run what nobody has reviewed. */
export const IN_TAB = {
  caller: 'Helper (in this tab)',
  access: { level: 'launch', sessions: null, runsFirst: false, isPerson: false },
};
export { PERSON };

/** A model with the scenario tools at hand. `files` lie beside it. */
export async function study(text, files = {}, settings = {}) {
  const site = await host({ 'model.inp': text, ...files }, settings);
  const base = await site.open('model.inp');
  let count = 0;
  const create = (edits, options) =>
    base.call('create_scenario', { name: `Case ${++count}`, edits }, options);
  return {
    site,
    ...base,
    create,
    run: (edits, options) => base.call('run_scenario', { scenario_name: `Case ${++count}`, edits }, options),
    /** The lines of the edited model, with their spacing evened. */
    async lines(edits) {
      const { scenario_id } = await create(edits);
      const { results_session_id } = await base.call('build_scenario', { scenario_id });
      const { rows } = await site.call('read_lines', { session_id: results_session_id, limit: 500 });
      return rows.map((row) => row.text.trim().replace(/\s+/g, ' '));
    },
    /** What the page's Approve button stores. */
    approve: ({ unreviewed_inputs }, id = base.id) =>
      APPROVALS.change(site.registry.services.workspace, id, (now) => [
        ...now,
        ...unreviewed_inputs.map(({ version }) => ({ version, at: '2027-01-04T10:00:00Z' })),
      ]),
  };
}

export const narrow = (value = 0.2) => ({ type: 'diameter', elements: ['P2'], value });
export const rain = (scale) => ({ type: 'rainfall_multiplier', scale });
