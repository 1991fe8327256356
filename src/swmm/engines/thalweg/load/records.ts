export const LITRES_PER_CUBIC_FOOT = 28.317;

export function filled(count: number, value = 0): number[] {
  return new Array<number>(count).fill(value);
}

export function withFields<T extends object>(record: T, fields: Partial<T>): T {
  return Object.assign(record, fields);
}
