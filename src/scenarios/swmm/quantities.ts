/** What is compared of each kind of element, with the column that times it. */
export const COMPARED = {
  link_flow: { kind: 'link', column: 'peak_flow', quantity: 'flow', variable: 'flow', isTimed: true },
  link_velocity: {
    kind: 'link',
    column: 'peak_velocity',
    quantity: 'velocity',
    variable: 'velocity',
    isTimed: false,
  },
  link_depth_ratio: {
    kind: 'link',
    column: 'depth_ratio',
    quantity: null,
    variable: 'depth',
    isTimed: false,
  },
  node_depth: { kind: 'node', column: 'peak_depth', quantity: 'length', variable: 'depth', isTimed: true },
  node_inflow: { kind: 'node', column: 'peak_inflow', quantity: 'flow', variable: 'inflow', isTimed: false },
  node_inflow_volume: {
    kind: 'node',
    column: 'inflow_volume',
    quantity: 'million_volume',
    variable: 'inflow',
    isTimed: false,
  },
  node_flood_volume: {
    kind: 'node',
    column: 'flood_volume',
    quantity: 'million_volume',
    variable: 'flooding',
    isTimed: false,
  },
  subcatchment_runoff: {
    kind: 'subcatchment',
    column: 'peak_runoff',
    quantity: 'flow',
    variable: 'runoff',
    isTimed: false,
  },
} as const;
export type Compared = keyof typeof COMPARED;
export const COMPARED_NAMES = Object.keys(COMPARED) as [Compared, ...Compared[]];

/** What a sweep can keep, and a size be held to. */
export const WATCHED_NAMES = [
  'link_flow',
  'link_velocity',
  'link_depth_ratio',
  'node_depth',
  'node_hgl',
  'node_inflow',
  'node_flood_volume',
] as const;
export const WATCHED = {
  ...COMPARED,
  node_hgl: { kind: 'node', column: 'peak_hgl', quantity: 'length' },
} as const;
