/** How much work a run is, whatever its engine. */
export interface Workload {
  /** Nodes, links and subcatchments, or cross sections and cells. */
  elements: number;
  steps: number;
  element_steps: number;
  result_bytes: number;
}
