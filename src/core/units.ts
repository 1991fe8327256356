/** In the order of the codes that SWMM writes to its binary results. */
export const FLOW_UNITS = ['CFS', 'GPM', 'MGD', 'CMS', 'LPS', 'MLD'] as const;
export type FlowUnits = (typeof FLOW_UNITS)[number];

const FLOW_LABELS: Record<FlowUnits, string> = {
  CFS: 'ft³/s',
  GPM: 'gal/min',
  MGD: 'Mgal/d',
  CMS: 'm³/s',
  LPS: 'L/s',
  MLD: 'ML/d',
};

/** The US label, then the metric one. Flow units alone decide which a model uses. */
const LABELS = {
  length: ['ft', 'm'],
  velocity: ['ft/s', 'm/s'],
  land_area: ['ac', 'ha'],
  area: ['ft²', 'm²'],
  volume: ['ft³', 'm³'],
  thousand_volume: ['1000 ft³', '1000 m³'],
  million_volume: ['Mgal', 'ML'],
  liquid_volume: ['gal', 'L'],
  land_volume: ['ac·ft', 'ha·m'],
  rain_depth: ['in', 'mm'],
  rain_rate: ['in/h', 'mm/h'],
  evaporation_rate: ['in/d', 'mm/d'],
  temperature: ['°F', '°C'],
  unit_flow: ['ft³/s/ac', 'L/s/ha'],
  percent: ['%', '%'],
  seconds: ['s', 's'],
  minutes: ['min', 'min'],
  hours: ['h', 'h'],
  days: ['d', 'd'],
  energy: ['kWh', 'kWh'],
} as const;

export type Quantity = keyof typeof LABELS | 'flow';

export function isMetric(flowUnits: FlowUnits): boolean {
  return FLOW_UNITS.indexOf(flowUnits) >= FLOW_UNITS.indexOf('CMS');
}

export function unitLabel(quantity: Quantity, flowUnits: FlowUnits): string {
  return quantity === 'flow' ? FLOW_LABELS[flowUnits] : LABELS[quantity][isMetric(flowUnits) ? 1 : 0];
}

/** By definition. */
const METRES_PER_FOOT = 0.3048;
export const MILLIMETRES_PER_INCH = 25.4;

const LITRES_PER_GALLON = 3.785411784;
const LITRES_PER_CUBIC_FOOT = 1000 * METRES_PER_FOOT ** 3;
const HECTARES_PER_ACRE = (43_560 * METRES_PER_FOOT ** 2) / 10_000;

const LITRES_PER_SECOND: Record<FlowUnits, number> = {
  CFS: LITRES_PER_CUBIC_FOOT,
  GPM: LITRES_PER_GALLON / 60,
  MGD: (1e6 * LITRES_PER_GALLON) / 86_400,
  CMS: 1000,
  LPS: 1,
  MLD: 1e6 / 86_400,
};

const METRIC_PER_US = {
  length: METRES_PER_FOOT,
  velocity: METRES_PER_FOOT,
  area: METRES_PER_FOOT ** 2,
  land_area: HECTARES_PER_ACRE,
  volume: METRES_PER_FOOT ** 3,
  million_volume: LITRES_PER_GALLON,
  rain_depth: MILLIMETRES_PER_INCH,
};

/** Criteria are metric, with flows in litres per second: the units of a model whose flow units are these. */
export const CRITERIA_UNITS: FlowUnits = 'LPS';

export type Convertible = keyof typeof METRIC_PER_US | 'flow';

/** What one of a model's units is in `CRITERIA_UNITS`. */
export function metricFactor(quantity: Convertible, flowUnits: FlowUnits): number {
  if (quantity === 'flow') return LITRES_PER_SECOND[flowUnits];
  return isMetric(flowUnits) ? 1 : METRIC_PER_US[quantity];
}
