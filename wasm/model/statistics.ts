/** Dates are in days from 30 December 1899; times are durations in seconds. */
export class NodeStats {
  inflowVolume: f64 = 0;
  outflowVolume: f64 = 0;
  lastInflow: f64 = 0;
  lastOutflow: f64 = 0;
  depthSum: f64 = 0;
  maxDepth: f64 = 0;
  maxDepthDate: f64 = 0;
  lateralVolume: f64 = 0;
  maxLateralFlow: f64 = 0;
  maxInflow: f64 = 0;
  maxInflowDate: f64 = 0;
  timeSurcharged: f64 = 0;
  timeFlooded: f64 = 0;
  floodVolume: f64 = 0;
  maxPondedVolume: f64 = 0;
  maxOverflow: f64 = 0;
  maxOverflowDate: f64 = 0;
  criticalSteps: f64 = 0;
  unconvergedSteps: f64 = 0;
  /** In the model's units. */
  maxReportedDepth: f64 = 0;
}

export class LinkStats {
  maxFlow: f64 = 0;
  maxFlowDate: f64 = 0;
  maxVelocity: f64 = 0;
  maxDepth: f64 = 0;
  turns: f64 = 0;
  /** The sign of the last change in flow. */
  trend: f64 = 0;
  timeNormalLimited: f64 = 0;
  timeAboveFullFlow: f64 = 0;
  timeInRegime: StaticArray<f64> = [];
  /** Of the water, at its deepest. */
  maxWidth: f64 = 0;
  timeInletControlled: f64 = 0;
  timeFull: f64 = 0;
  timeFullUpstream: f64 = 0;
  timeFullDownstream: f64 = 0;
  timeCapacityLimited: f64 = 0;
  criticalSteps: f64 = 0;
}

export class StepStats {
  count: f64 = 0;
  trials: f64 = 0;
  unconverged: f64 = 0;
  /** Of the step that has just been taken. */
  isUnconverged: bool = false;
  shortest: f64 = 0;
  longest: f64 = 0;
  routedTime: f64 = 0;
  steadyTime: f64 = 0;
  /** Six lengths of step from the longest down, and the steps that reached each. */
  bounds: StaticArray<f64> = [];
  counts: StaticArray<f64> = [];
  reportedCount: f64 = 0;
  reportedTime: f64 = 0;
  maxOutfallFlow: f64 = 0;
}

/** Rates in one step, or totals for the run; of water, or of one pollutant. */
export class RoutingBalance {
  dryWeather: f64 = 0;
  wetWeather: f64 = 0;
  groundwater: f64 = 0;
  rdii: f64 = 0;
  external: f64 = 0;
  outflow: f64 = 0;
  flooding: f64 = 0;
  evaporation: f64 = 0;
  seepage: f64 = 0;
  reacted: f64 = 0;
  initial: f64 = 0;
  final: f64 = 0;
}

export class RunoffBalance {
  precipitation: f64 = 0;
  runon: f64 = 0;
  evaporation: f64 = 0;
  infiltration: f64 = 0;
  runoff: f64 = 0;
  drains: f64 = 0;
  snowRemoved: f64 = 0;
  initial: f64 = 0;
  final: f64 = 0;
  initialSnow: f64 = 0;
  finalSnow: f64 = 0;
}

export class GroundwaterBalance {
  infiltration: f64 = 0;
  upperEvaporation: f64 = 0;
  lowerEvaporation: f64 = 0;
  percolation: f64 = 0;
  lateral: f64 = 0;
  initial: f64 = 0;
  final: f64 = 0;
}

/** In pounds, kilograms or counts. */
export class LoadBalance {
  initial: f64 = 0;
  buildup: f64 = 0;
  deposition: f64 = 0;
  sweeping: f64 = 0;
  infiltration: f64 = 0;
  removal: f64 = 0;
  runoff: f64 = 0;
  final: f64 = 0;
}
