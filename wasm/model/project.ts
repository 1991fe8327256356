import { Climate, Gauge } from './climate';
import { Observed, Rule } from './controls';
import { District } from './district';
import { Inflow, RdiiInflow, Sewershed } from './inflows';
import { Inlet } from './inlets';
import { Subcatchment } from './land';
import { Link, Node, Outfall } from './network';
import { Pollutant } from './quality';
import { Section } from './section';
import { GroundwaterBalance, RoutingBalance, RunoffBalance, StepStats } from './statistics';

/** The model's units in one of the solver's, rounded as EPA SWMM rounds them. */
export class Units {
  isMetric: bool = false;
  flow: f64 = 0;
  length: f64 = 0;
  volume: f64 = 0;
  landArea: f64 = 0;
  rainRate: f64 = 0;
  rainDepth: f64 = 0;
  evaporation: f64 = 0;
  groundwaterFlow: f64 = 0;
}

export enum Routing {
  Steady,
  Kinematic,
  Dynamic,
}
export enum Damping {
  None,
  Partial,
  Full,
}

/** Dates are in days from 30 December 1899. */
export class Settings {
  routing: Routing = Routing.Dynamic;
  damping: Damping = Damping.Partial;
  routes: bool = false;
  melts: bool = false;
  hasGroundwater: bool = false;
  hasQuality: bool = false;
  allowsPonding: bool = false;
  usesSlot: bool = false;
  limitsBySlope: bool = false;
  limitsByFroude: bool = false;
  usesDarcy: bool = false;
  skipsSteady: bool = false;
  averages: bool = false;
  isHotStarted: bool = false;
  logsActions: bool = false;
  savesRunoff: bool = false;
  savesRdii: bool = false;
  savesOutflows: bool = false;
  /** EPA SWMM never moves an unused gauge past its first reading, and keeps the wet step if that is wet. */
  isAlwaysWet: bool = false;
  startDay: f64 = 0;
  startSeconds: f64 = 0;
  duration: f64 = 0;
  reportStartDate: f64 = 0;
  reportStep: f64 = 0;
  wetStep: f64 = 0;
  dryStep: f64 = 0;
  routingStep: f64 = 0;
  ruleStep: f64 = 0;
  minimumStep: f64 = 0;
  lengtheningStep: f64 = 0;
  rdiiStep: f64 = 0;
  courantFactor: f64 = 0;
  minSurfaceArea: f64 = 0;
  headTolerance: f64 = 0;
  systemTolerance: f64 = 0;
  lateralTolerance: f64 = 0;
  dryDays: f64 = 0;
  maxTrials: i32 = 0;
  sweepStart: i32 = 0;
  sweepEnd: i32 = 0;
  eventStarts: StaticArray<f64> = [];
  eventEnds: StaticArray<f64> = [];
}

/** What the solver tells its host as it happens. */
export enum Notice {
  Action,
  WetLid,
  DryLid,
  Runoff,
  Rdii,
  Outflows,
}

/** All that a run reads and all that it leaves. */
export class Project {
  units: Units = new Units();
  settings: Settings = new Settings();
  climate: Climate = new Climate();
  /** District by district. These two come first, since they set the order in memory. */
  nodesByPlace: StaticArray<Node> = [];
  linksByPlace: StaticArray<Link> = [];
  districts: StaticArray<District> = [];
  nodes: StaticArray<Node> = [];
  /** The conduits that have a cross section. */
  conduits: StaticArray<Link> = [];
  /** Every other link. */
  structures: StaticArray<Link> = [];
  links: StaticArray<Link> = [];
  /** Upstream first, for steady and kinematic routing. */
  sortedLinks: StaticArray<Link> = [];
  leakyConduits: StaticArray<Link> = [];
  controlledLinks: StaticArray<Link> = [];
  outfalls: StaticArray<Node> = [];
  storages: StaticArray<Node> = [];
  returningOutfalls: StaticArray<Outfall> = [];
  sections: StaticArray<Section> = [];
  inlets: StaticArray<Inlet> = [];
  rules: StaticArray<Rule> = [];
  variables: StaticArray<Observed> = [];
  externalInflows: StaticArray<Inflow> = [];
  dryWeatherInflows: StaticArray<Inflow> = [];
  interfaceInflows: StaticArray<Inflow> = [];
  rdiiInflows: StaticArray<RdiiInflow> = [];
  sewersheds: StaticArray<Sewershed> = [];
  gauges: StaticArray<Gauge> = [];
  subcatchments: StaticArray<Subcatchment> = [];
  pollutants: StaticArray<Pollutant> = [];
  /** From an interface file: each step's length, then every subcatchment's results. */
  recordedRunoff: StaticArray<f64> = [];
  runoff: RunoffBalance = new RunoffBalance();
  groundwater: GroundwaterBalance = new GroundwaterBalance();
  rates: RoutingBalance = new RoutingBalance();
  totals: RoutingBalance = new RoutingBalance();
  steps: StepStats = new StepStats();
  periods: i32 = 0;
  sewershedRain: f64 = 0;
  rdiiVolume: f64 = 0;
  /** SWMM's error number, and the place of the node or link in its list. */
  fault: i32 = 0;
  faultyElement: i32 = 0;
}
