// x^p for a fixed p, right to 14 digits and several times as fast as `Math.pow`. With x = 2^e × m × (1 + d), where m is
// the middle of one of 256 slices of the mantissa, 2^(ep) and m^p are looked up and (1 + d)^p is a short series.
const SLICES_AT = 2048 * 8;
const TABLE_BYTES = SLICES_AT + 256 * 16;

const FRICTION = memory.data(TABLE_BYTES, 16);
const TWO_THIRDS = memory.data(TABLE_BYTES, 16);
const OVERLAND = memory.data(TABLE_BYTES, 16);
const THIRD = memory.data(TABLE_BYTES, 16);
const THREE_THIRTEENTHS = memory.data(TABLE_BYTES, 16);
const HAZEN_WILLIAMS = memory.data(TABLE_BYTES, 16);

function tabulate(table: usize, power: f64): void {
  // Exponent 0 is left at zero, which is the power of zero.
  for (let exponent: usize = 1; exponent < 2048; exponent++)
    store<f64>(table + 8 * exponent, Math.pow(2, (<f64>exponent - 1023) * power));
  for (let slice: usize = 0; slice < 256; slice++) {
    const middle = 1 + (<f64>slice + 0.5) / 256;
    store<f64>(table + 16 * slice, Math.pow(middle, power), SLICES_AT);
    store<f64>(table + 16 * slice, 1 / middle, SLICES_AT + 8);
  }
}

// @inline
function raise(table: usize, p: f64, x: f64): f64 {
  const bits = reinterpret<u64>(x);
  const slice = table + <usize>((bits >> 40) & 0xff0);
  const d =
    reinterpret<f64>((bits & 0xfffffffffffff) | 0x3ff0000000000000) * load<f64>(slice, SLICES_AT + 8) - 1;
  const second = (p * (p - 1)) / 2;
  const third = (second * (p - 2)) / 3;
  const square = d * d;
  const series = 1 + p * d + square * (second + third * d + ((third * (p - 3)) / 4) * square);
  return load<f64>(table + <usize>((bits >> 49) & 0x3ff8)) * load<f64>(slice, SLICES_AT) * series;
}

export function tabulatePowers(): void {
  tabulate(FRICTION, -1.33333);
  tabulate(TWO_THIRDS, 2.0 / 3);
  tabulate(OVERLAND, 1.6666667);
  tabulate(THIRD, 1.0 / 3);
  tabulate(THREE_THIRTEENTHS, 3.0 / 13);
  tabulate(HAZEN_WILLIAMS, 0.852);
}

/** radius^(-4/3), with the exponent as EPA SWMM rounds it. */
// @inline
export function frictionPower(radius: f64): f64 {
  return raise(FRICTION, -1.33333, radius);
}

// @inline
export function twoThirdsPower(x: f64): f64 {
  return raise(TWO_THIRDS, 2.0 / 3, x);
}

// @inline
export function fiveThirdsPower(x: f64): f64 {
  return raise(OVERLAND, 1.6666667, x);
}

// @inline
export function cubeRoot(x: f64): f64 {
  return raise(THIRD, 1.0 / 3, x);
}

// @inline
export function threeThirteenthsPower(x: f64): f64 {
  return raise(THREE_THIRTEENTHS, 3.0 / 13, x);
}

// @inline
export function hazenWilliamsPower(speed: f64): f64 {
  return raise(HAZEN_WILLIAMS, 0.852, speed);
}

// @inline
export function threeHalvesPower(x: f64): f64 {
  return x * sqrt(x);
}
