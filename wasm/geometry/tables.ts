import { most, within } from '../numerics/basics';

const ROW_BYTES = 24;

// @inline
export function lastRow(table: StaticArray<f64>): i32 {
  return table.length / 3 - 1;
}

/** Between two rows: a straight line, bent in the two lowest intervals unless that would take it below zero. */
// @inline
export function between(table: StaticArray<f64>, row: i32, share: f64): f64 {
  const at = changetype<usize>(table) + <usize>(row * ROW_BYTES);
  const straight = load<f64>(at) + share * load<f64>(at, 8);
  if (row >= 2) return straight;
  const bent = straight + share * (share - 1) * load<f64>(at, 16);
  return bent > 0 ? bent : straight;
}

export function lookUp(table: StaticArray<f64>, fraction: f64): f64 {
  const last = <f64>lastRow(table);
  const place = within(fraction * last, 0, last);
  const row = <i32>place;
  return between(table, row, place - <f64>row);
}

/** The rise per unit of fraction. */
export function gradientIn(table: StaticArray<f64>, fraction: f64): f64 {
  const last = lastRow(table);
  return table[3 * min(<i32>(fraction * <f64>last), last - 1) + 1] * <f64>last;
}

/** The fraction at which a table has a value. A closed section's factor peaks two rows short of full. */
export function lookBack(table: StaticArray<f64>, value: f64): f64 {
  const last = lastRow(table);
  const peaks = table[3 * (last - 2)] > table[3 * last];
  let high = peaks ? last - 2 : last;
  if (value >= table[3 * high] || (peaks && value > table[3 * last])) return <f64>high / <f64>last;
  let low = 0;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (value >= table[3 * middle]) low = middle;
    else high = middle;
  }
  const rise = table[3 * low + 1];
  return most((<f64>low + (rise === 0 ? 0 : (value - table[3 * low]) / rise)) / <f64>last, 0);
}
