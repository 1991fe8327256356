import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { basinOfSize, continuousModel, treeModel, writePlan } from './generate.ts';

export interface Job {
  /** A small input, a large one and one ten times the large. Each writes its file and gives its path. */
  inputs: Record<string, (folder: string) => string | Promise<string>>;
  steps: Record<string, [tool: string, args: object]>;
}

const file =
  (name: string, text: () => string) =>
  (folder: string): string => {
    writeFileSync(join(folder, name), text());
    return join(folder, name);
  };

export const EXPORT = 'benchmark-session.zip';

const SWMM_STEPS: Job['steps'] = {
  run: ['run_simulation', { wait_seconds: 600 }],
  links: ['get_link_results', {}],
  series: ['get_timeseries', { object_type: 'link', object_id: 'C7', variable: 'flow' }],
  query: ['query_results', { sql: 'SELECT max(peak_flow) FROM link_summary' }],
  review: ['preliminary_design_review', {}],
  report: ['generate_report', {}],
  scenario: [
    'run_scenario',
    { scenario_name: 'Wetter', rainfall_multiplier: 1.2, confirm: true, wait_seconds: 600 },
  ],
  export: ['export_session', { path: EXPORT }],
};

export const JOBS: Record<string, Job> = {
  network: {
    inputs: Object.fromEntries(
      [10, 10_000, 100_000].map((links) => [`${links} links`, file('a.inp', () => treeModel(links, ''))]),
    ),
    steps: SWMM_STEPS,
  },
  continuous: {
    inputs: Object.fromEntries(
      [0.1, 3, 30].map((years) => [`${years} years`, file('a.inp', () => continuousModel(years))]),
    ),
    steps: SWMM_STEPS,
  },
  mesh: {
    inputs: Object.fromEntries(
      [4, 200, 2000].map((columns) => [
        `${500 * columns} cells`,
        (folder: string) => writePlan(folder, columns, 96),
      ]),
    ),
    steps: {
      summary: ['ras_results_summary', {}],
      cells: ['ras_2d_results', {}],
      series: ['ras_results_timeseries', { cell: 1234 }],
      compare: ['ras_results_compare', { other_plan: 'p01' }],
      plot: ['ras_plot', { plot: 'depth_map' }],
    },
  },
  basin: {
    inputs: Object.fromEntries(
      [0.03, 3, 30].map((mebibytes) => [
        `${mebibytes} MiB`,
        file('a.basin', () => basinOfSize(mebibytes * 2 ** 20)),
      ]),
    ),
    steps: { summary: ['hms_basin_summary', {}], review: ['hms_review', {}] },
  },
};
