import { Action } from './controls';
import { Inlet } from './inlets';
import { Soil, Subcatchment } from './land';
import { Treatment } from './quality';
import { Section } from './section';
import { LinkStats, NodeStats } from './statistics';
import { Curve } from './tables';

export enum NodeKind {
  Junction,
  Outfall,
  Storage,
  Divider,
}
export enum LinkKind {
  Conduit,
  Pump,
  Orifice,
  Weir,
  Outlet,
}
export enum Regime {
  Dry,
  UpstreamDry,
  DownstreamDry,
  Subcritical,
  Supercritical,
  UpstreamCritical,
  DownstreamCritical,
}

/** What a node needs in the next trial: all, all but the sums of its flows, or only to move on towards its aim. */
export enum NodeWork {
  Gather,
  Solve,
  Drift,
}

/** Feet and seconds, here and in every record, unless a field says otherwise. "Old" is at the start of the step. */
export class Node {
  depth: f64 = 0;
  invert: f64 = 0;
  inflow: f64 = 0;
  outflow: f64 = 0;
  surfaceArea: f64 = 0;
  /** How the flows of its links answer a change in its head. */
  flowPerHead: f64 = 0;
  kind: NodeKind = NodeKind.Junction;
  hasConverged: bool = false;
  canPond: bool = false;
  hasFlapGate: bool = false;
  takesInletFlow: bool = false;
  /** An outfall, or an end of a link that is not a conduit. */
  isJoint: bool = false;
  nextWork: NodeWork = NodeWork.Gather;
  /** The depth that its flows would bring it to, if it were not held back by half in each trial. */
  aim: f64 = 0;
  conduits: StaticArray<Link> = [];
  storage: Storage | null = null;
  /** The depths above which it has no free surface, and above which it overflows. */
  surchargesAbove: f64 = 0;
  floodsAbove: f64 = 0;
  oldDepth: f64 = 0;
  oldNetInflow: f64 = 0;
  fullDepth: f64 = 0;
  surchargeDepth: f64 = 0;
  crownDepth: f64 = 0;
  /** The last before it surcharged. */
  freeSurfaceArea: f64 = 0;
  volume: f64 = 0;
  oldVolume: f64 = 0;
  fullVolume: f64 = 0;
  overflow: f64 = 0;
  lateralFlow: f64 = 0;
  oldLateralFlow: f64 = 0;
  losses: f64 = 0;
  oldInflow: f64 = 0;
  /** Negative where no link enters it. */
  outletCount: i32 = 0;
  isReported: bool = false;
  isSolved: bool = false;
  stats: NodeStats = new NodeStats();
  outfall: Outfall | null = null;
  divider: Divider | null = null;
  /** What the inlets above it would take. */
  demand: f64 = 0;
  pondedArea: f64 = 0;
  initialDepth: f64 = 0;
  /** Concentrations. While inflows are gathered, `quality` holds their mass per second. */
  quality: StaticArray<f64> = [];
  oldQuality: StaticArray<f64> = [];
  treatments: StaticArray<Treatment> = [];
}

/** Area is a curve, or constant + coefficient × depth^exponent, or a quadratic; all in the model's units. */
export class Storage {
  curve: Curve | null = null;
  /** At each point of the curve, from its first. */
  volumes: StaticArray<f64> = [];
  isQuadratic: bool = false;
  constant: f64 = 0;
  coefficient: f64 = 0;
  exponent: f64 = 0;
  square: f64 = 0;
  evaporationFraction: f64 = 0;
  /** In this step. */
  evaporated: f64 = 0;
  exfiltrated: f64 = 0;
  bottomSoil: Soil | null = null;
  bankSoil: Soil | null = null;
  bottomArea: f64 = 0;
  bankStart: f64 = 0;
  bankEnd: f64 = 0;
  bankArea: f64 = 0;
  residenceTime: f64 = 0;
  volumeSum: f64 = 0;
  maxVolume: f64 = 0;
  maxVolumeDate: f64 = 0;
  maxOutflow: f64 = 0;
  totalEvaporated: f64 = 0;
  totalExfiltrated: f64 = 0;
}

export enum Boundary {
  Free,
  Normal,
  Fixed,
  Tidal,
  Series,
}

export class Outfall {
  boundary: Boundary = Boundary.Free;
  stage: f64 = 0;
  stages: Curve | null = null;
  receiver: Subcatchment | null = null;
  returnedVolume: f64 = 0;
  flowSum: f64 = 0;
  maxFlow: f64 = 0;
  flowingSteps: f64 = 0;
  returnedLoads: StaticArray<f64> = [];
  loads: StaticArray<f64> = [];
}

export enum Diversion {
  Cutoff,
  Tabular,
  Weir,
  Overflow,
}

export class Divider {
  diversion: Diversion = Diversion.Cutoff;
  link: Link | null = null;
  curve: Curve | null = null;
  minFlow: f64 = 0;
  maxFlow: f64 = 0;
}

export class Link {
  from: Node;
  to: Node;
  section: Section;
  flow: f64 = 0;
  oldFlow: f64 = 0;
  /** Of one barrel: at mid-length under dynamic wave routing, else at the inlet. */
  barrelFlow: f64 = 0;
  area: f64 = 0;
  oldArea: f64 = 0;
  inletInvert: f64 = 0;
  outletInvert: f64 = 0;
  inletOffset: f64 = 0;
  outletOffset: f64 = 0;
  /** Lengthened for stability, where the model asks. */
  routedLength: f64 = 0;
  /** Of the flood plain, for a meandering channel. */
  length: f64 = 0;
  barrels: f64 = 0;
  setting: f64 = 0;
  /** g (n / 1.486)². */
  friction: f64 = 0;
  /** Normal flow per unit of section factor. */
  conveyance: f64 = 0;
  inletSurface: f64 = 0;
  outletSurface: f64 = 0;
  flowPerHead: f64 = 0;
  froude: f64 = 0;
  depth: f64 = 0;
  volume: f64 = 0;
  /** At `depth`. */
  wetArea: f64 = 0;
  flowLimit: f64 = 0;
  regime: Regime = Regime.Dry;
  kind: LinkKind = LinkKind.Conduit;
  hasLosses: bool = false;
  leaks: bool = false;
  hasFlapGate: bool = false;
  isGated: bool = false;
  isForceMain: bool = false;
  isNormalLimited: bool = false;
  isInletControlled: bool = false;
  isFullUpstream: bool = false;
  isFullDownstream: bool = false;
  touchesOutfall: bool = false;
  isReported: bool = false;
  seepsAtFullWidth: bool = false;
  stats: LinkStats = new LinkStats();
  culvert: Culvert | null = null;
  oldDepth: f64 = 0;
  oldVolume: f64 = 0;
  fullFlow: f64 = 0;
  maxNormalFlow: f64 = 0;
  entryLoss: f64 = 0;
  exitLoss: f64 = 0;
  averageLoss: f64 = 0;
  evaporation: f64 = 0;
  seepage: f64 = 0;
  seepageRate: f64 = 0;
  /** -1 for a conduit that was turned to run downhill. */
  direction: f64 = 0;
  slope: f64 = 0;
  roughness: f64 = 0;
  meander: f64 = 0;
  givenLength: f64 = 0;
  /** Of a force main: Hazen-Williams C or roughness height, and the factor made of it. */
  pipeRoughness: f64 = 0;
  pipeFriction: f64 = 0;
  /** Of one barrel, under kinematic wave routing. */
  outletFlow: f64 = 0;
  outletArea: f64 = 0;
  target: f64 = 0;
  switchedDate: f64 = 0;
  pump: Pump | null = null;
  regulator: Regulator | null = null;
  inlet: Inlet | null = null;
  /** The action that has won it while rules are tried. */
  claim: Action | null = null;
  quality: StaticArray<f64> = [];
  oldQuality: StaticArray<f64> = [];
  loads: StaticArray<f64> = [];

  constructor(from: Node, to: Node, section: Section) {
    this.from = from;
    this.to = to;
    this.section = section;
  }
}

export enum PumpKind {
  ByVolume,
  ByDepthSteps,
  ByHead,
  ByDepth,
  VariableSpeed,
  Ideal,
}

export class Pump {
  kind: PumpKind = PumpKind.Ideal;
  curve: Curve = new Curve();
  startDepth: f64 = 0;
  stopDepth: f64 = 0;
  runningTime: f64 = 0;
  runningSteps: f64 = 0;
  flowSum: f64 = 0;
  volume: f64 = 0;
  energy: f64 = 0;
  starts: f64 = 0;
  timeBelowCurve: f64 = 0;
  timeAboveCurve: f64 = 0;
}

export enum RegulatorKind {
  SideOrifice,
  BottomOrifice,
  Transverse,
  SideFlow,
  VNotch,
  Trapezoidal,
  Roadway,
  ByDepth,
  ByHead,
}

/** The water on each side. Only dynamic wave routing knows a tailwater. */
export class Heads {
  high: f64 = 0;
  low: f64 = 0;
  crest: f64 = 0;
  direction: f64 = 0;
  /** In the node that the water comes from. */
  sourceDepth: f64 = 0;
}

/** An orifice, a weir or an outlet. */
export class Regulator {
  heads: Heads = new Heads();
  kind: RegulatorKind = RegulatorKind.SideOrifice;
  coefficient: f64 = 0;
  exponent: f64 = 0;
  endCoefficient: f64 = 0;
  contractions: f64 = 0;
  curve: Curve | null = null;
  /** From shut to open. */
  travelTime: f64 = 0;
  canSurcharge: bool = false;
  roadWidth: f64 = 0;
  /** 1 for paved, 2 for gravel. */
  roadSurface: i32 = 0;
  orificeFactor: f64 = 0;
  weirFactor: f64 = 0;
  weirHead: f64 = 0;
  surfaceArea: f64 = 0;
}

/** The inlet control coefficients of FHWA HDS-5. */
export class Culvert {
  form: i32 = 0;
  k: f64 = 0;
  m: f64 = 0;
  c: f64 = 0;
  y: f64 = 0;
  slopeFactor: f64 = 0;
}
