import { Gauge } from './climate';
import { LidUnit } from './lid';
import { Node } from './network';
import { Cover } from './quality';
import { Formula } from './tables';

export enum InfiltrationMethod {
  Horton,
  ModifiedHorton,
  GreenAmpt,
  ModifiedGreenAmpt,
  CurveNumber,
}

export class Soil {
  method: InfiltrationMethod = InfiltrationMethod.Horton;
  /** Horton; the last two serve the curve number too. */
  maxRate: f64 = 0;
  minRate: f64 = 0;
  decay: f64 = 0;
  recovery: f64 = 0;
  capacity: f64 = 0;
  /** Green-Ampt. */
  suction: f64 = 0;
  conductivity: f64 = 0;
  maxDeficit: f64 = 0;
  zoneDepth: f64 = 0;
  /** On Horton's curve, until Green-Ampt's next event, or since the curve number's last. */
  time: f64 = 0;
  infiltrated: f64 = 0;
  deficit: f64 = 0;
  zoneWater: f64 = 0;
  rain: f64 = 0;
  retention: f64 = 0;
  eventRetention: f64 = 0;
  lastRate: f64 = 0;
  isSaturated: bool = false;
}

export class Subarea {
  fraction: f64 = 0;
  roughness: f64 = 0;
  storage: f64 = 0;
  /** Runoff per depth^(5/3). */
  outflowFactor: f64 = 0;
  toOutlet: f64 = 0;
  depth: f64 = 0;
  inflow: f64 = 0;
  runoff: f64 = 0;
}

export class Subcatchment {
  area: f64 = 0;
  lidArea: f64 = 0;
  imperviousFraction: f64 = 0;
  snowCatch: f64 = 0;
  width: f64 = 0;
  slope: f64 = 0;
  curbLength: f64 = 0;
  /** Impervious, without depression storage. */
  bare: Subarea = new Subarea();
  paved: Subarea = new Subarea();
  pervious: Subarea = new Subarea();
  soil: Soil = new Soil();
  outletNode: Node | null = null;
  outletSubcatchment: Subcatchment | null = null;
  /** By month, or empty. */
  roughnessFactors: StaticArray<f64> = [];
  storageFactors: StaticArray<f64> = [];
  infiltrationFactors: StaticArray<f64> = [];
  aquifer: Aquifer | null = null;
  snowpack: Snowpack | null = null;
  lids: StaticArray<LidUnit> = [];
  isReported: bool = false;
  precipitation: f64 = 0;
  runon: f64 = 0;
  runoff: f64 = 0;
  oldRunoff: f64 = 0;
  snowDepth: f64 = 0;
  oldSnowDepth: f64 = 0;
  evaporation: f64 = 0;
  infiltration: f64 = 0;
  drainFlow: f64 = 0;
  oldDrainFlow: f64 = 0;
  lidReturn: f64 = 0;
  /** Of the whole, with the LID units that let water through. */
  perviousFraction: f64 = 0;
  covers: StaticArray<Cover> = [];
  quality: StaticArray<f64> = [];
  oldQuality: StaticArray<f64> = [];
  pondedMass: StaticArray<f64> = [];
  loads: StaticArray<f64> = [];
  totalPrecipitation: f64 = 0;
  totalRunon: f64 = 0;
  totalEvaporation: f64 = 0;
  totalInfiltration: f64 = 0;
  totalImperviousRunoff: f64 = 0;
  totalPerviousRunoff: f64 = 0;
  totalRunoff: f64 = 0;
  maxRunoff: f64 = 0;

  constructor(public gauge: Gauge) {}
}

/** The groundwater under one subcatchment. Heights are above its bottom, and flows are per unit of area. */
export class Aquifer {
  porosity: f64 = 0;
  wiltingPoint: f64 = 0;
  fieldCapacity: f64 = 0;
  conductivity: f64 = 0;
  conductivitySlope: f64 = 0;
  tensionSlope: f64 = 0;
  upperEvaporationFraction: f64 = 0;
  evaporationDepth: f64 = 0;
  seepageRate: f64 = 0;
  evaporationFactors: StaticArray<f64> = [];
  bottom: f64 = 0;
  thickness: f64 = 0;
  threshold: f64 = 0;
  fixedDepth: f64 = 0;
  a1: f64 = 0;
  b1: f64 = 0;
  a2: f64 = 0;
  b2: f64 = 0;
  a3: f64 = 0;
  lateralFormula: Formula | null = null;
  deepFormula: Formula | null = null;
  moisture: f64 = 0;
  waterTable: f64 = 0;
  flow: f64 = 0;
  oldFlow: f64 = 0;
  evaporation: f64 = 0;
  /** The depth that the pervious area can still take in. */
  room: f64 = 0;
  totalInfiltration: f64 = 0;
  totalEvaporation: f64 = 0;
  totalSeepage: f64 = 0;
  totalFlow: f64 = 0;
  maxFlow: f64 = 0;
  moistureSum: f64 = 0;
  waterTableSum: f64 = 0;

  constructor(public node: Node) {}
}

export class SnowSurface {
  fraction: f64 = 0;
  minMelt: f64 = 0;
  maxMelt: f64 = 0;
  baseTemperature: f64 = 0;
  freeWaterFraction: f64 = 0;
  fullCoverDepth: f64 = 0;
  depth: f64 = 0;
  freeWater: f64 = 0;
  coldContent: f64 = 0;
  antecedentTemperature: f64 = 0;
  suddenMelt: f64 = 0;
  /** Where new snow left the depletion curve, as fractions of full cover. */
  freshBase: f64 = 0;
  freshCover: f64 = 0;
  freshTop: f64 = 0;
}

export class Snowpack {
  plowable: SnowSurface = new SnowSurface();
  impervious: SnowSurface = new SnowSurface();
  pervious: SnowSurface = new SnowSurface();
  plowDepth: f64 = 0;
  toOutside: f64 = 0;
  toImpervious: f64 = 0;
  toPervious: f64 = 0;
  toMelt: f64 = 0;
  toNeighbour: f64 = 0;
  neighbour: Subcatchment | null = null;
}
