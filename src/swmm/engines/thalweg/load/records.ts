export const LITRES_PER_CUBIC_FOOT = 28.317;

export function filled(count: number, value = 0): number[] {
  return new Array<number>(count).fill(value);
}

export function withFields<T extends object>(record: T, fields: Partial<T>): T {
  return Object.assign(record, fields);
}

/**
 * Spoils one record for the sake of the rest of its class. V8 takes a field that starts at 0 for an integer, and lays
 * every record out again when one of them gets a fraction there, which would be done for each field in turn.
 */
export function loosenFields(record: object): void {
  for (const key of Object.keys(record)) Reflect.set(record, key, null);
}
