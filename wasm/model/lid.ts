import { Soil, Subcatchment } from './land';
import { Node } from './network';
import { Curve } from './tables';

export enum LidKind {
  BioCell,
  RainGarden,
  GreenRoof,
  Trench,
  Pavement,
  Barrel,
  Swale,
  Roof,
}

/** A layer that a design lacks has no thickness. Voids are fractions of the whole. */
export class LidDesign {
  kind: LidKind = LidKind.BioCell;
  bermHeight: f64 = 0;
  surfaceVoids: f64 = 0;
  sideSlope: f64 = 0;
  /** 1.49 √slope / n. */
  surfaceFactor: f64 = 0;
  spillsAtOnce: bool = false;
  pavementThickness: f64 = 0;
  pavementVoids: f64 = 0;
  pavementImpervious: f64 = 0;
  permeability: f64 = 0;
  pavementClogging: f64 = 0;
  regenerationDays: f64 = 0;
  regeneration: f64 = 0;
  soilThickness: f64 = 0;
  porosity: f64 = 0;
  fieldCapacity: f64 = 0;
  wiltingPoint: f64 = 0;
  conductivity: f64 = 0;
  conductivitySlope: f64 = 0;
  suction: f64 = 0;
  storageThickness: f64 = 0;
  storageVoids: f64 = 0;
  seepageRate: f64 = 0;
  storageClogging: f64 = 0;
  matFactor: f64 = 0;
  isCovered: bool = false;
  isPervious: bool = false;
  /** For the model's units. */
  drainCoefficient: f64 = 0;
  drainExponent: f64 = 0;
  drainOffset: f64 = 0;
  drainDelay: f64 = 0;
  openHead: f64 = 0;
  closeHead: f64 = 0;
  drainCurve: Curve | null = null;
  removals: StaticArray<f64> = [];
}

/** Depths and rates are per unit of its own area. */
export class LidUnit {
  id: i32 = 0;
  count: f64 = 0;
  area: f64 = 0;
  width: f64 = 0;
  fromImpervious: f64 = 0;
  fromPervious: f64 = 0;
  returnsToPervious: bool = false;
  isLogged: bool = false;
  startsWet: bool = false;
  drainNode: Node | null = null;
  drainSubcatchment: Subcatchment | null = null;
  soil: Soil | null = null;
  surfaceDepth: f64 = 0;
  pavementDepth: f64 = 0;
  moisture: f64 = 0;
  storageDepth: f64 = 0;
  surfaceRise: f64 = 0;
  dryTime: f64 = 0;
  treated: f64 = 0;
  nextRegenerationDay: f64 = 0;
  /** Of all its replicates, in cubic feet a second. */
  drainFlow: f64 = 0;
  oldDrainFlow: f64 = 0;
  inflow: f64 = 0;
  surfaceInfiltration: f64 = 0;
  pavementPercolation: f64 = 0;
  soilPercolation: f64 = 0;
  exfiltration: f64 = 0;
  surfaceOutflow: f64 = 0;
  drain: f64 = 0;
  surfaceEvaporation: f64 = 0;
  pavementEvaporation: f64 = 0;
  soilEvaporation: f64 = 0;
  storageEvaporation: f64 = 0;
  totalInflow: f64 = 0;
  totalEvaporation: f64 = 0;
  totalInfiltration: f64 = 0;
  totalOutflow: f64 = 0;
  totalDrained: f64 = 0;
  initialWater: f64 = 0;
  water: f64 = 0;

  constructor(public design: LidDesign) {}
}
