import { AGENT_TOOLS } from './agent.ts';
import { FIGURE_TOOLS } from './attached-figures.ts';
import { HMS_BOUNDED_TOOLS } from './hms/bounded.ts';
import { HMS_PROJECT_TOOLS } from './hms/project.ts';
import { QUERY_TOOLS } from './query.ts';
import { RAS_EDIT_TOOLS } from './ras/editing.ts';
import { RAS_INPUT_TOOLS } from './ras/inputs.ts';
import { RAS_OUTPUT_TOOLS } from './ras/output.ts';
import { RAS_PROJECT_TOOLS } from './ras/project.ts';
import { RAS_RESULT_TOOLS } from './ras/results.ts';
import { RAS_RUN_TOOLS } from './ras/running.ts';
import { RAS_SERIES_TOOLS } from './ras/series.ts';
import { REPORT_TOOLS } from './report.ts';
import { REVIEW_TOOLS } from './review.ts';
import { BATCH_TOOLS } from './scenarios/batches.ts';
import { COMPARISON_TOOLS } from './scenarios/comparing.ts';
import { SCENARIO_TOOLS } from './scenarios/editing.ts';
import { SCENARIO_RUN_TOOLS } from './scenarios/running.ts';

export const LATER_TOOLS = {
  ...QUERY_TOOLS,
  ...REVIEW_TOOLS,
  ...REPORT_TOOLS,
  ...FIGURE_TOOLS,
  ...RAS_PROJECT_TOOLS,
  ...RAS_INPUT_TOOLS,
  ...RAS_RESULT_TOOLS,
  ...RAS_SERIES_TOOLS,
  ...RAS_OUTPUT_TOOLS,
  ...RAS_EDIT_TOOLS,
  ...RAS_RUN_TOOLS,
  ...HMS_BOUNDED_TOOLS,
  ...HMS_PROJECT_TOOLS,
  ...SCENARIO_TOOLS,
  ...SCENARIO_RUN_TOOLS,
  ...COMPARISON_TOOLS,
  ...BATCH_TOOLS,
  ...AGENT_TOOLS,
};
