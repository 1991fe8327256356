import { certain } from '../../../core/errors.ts';

/** A number, a flag, the name of a record, or an array of one of those. */
export type FieldType = string | [FieldType];
export type Layouts = Record<
  string,
  { bytes: number; lanes: number; fields: [name: string, offset: number, type: FieldType][] }
>;

type Fields = Record<string, unknown>;

interface Placed {
  at: number;
  /** A record has a shape, and an array an element type. */
  shape: Shape | undefined;
  element: FieldType;
}

const CACHE_LINE = 64;

/** A record's fields in the order of its own keys, which lets `Object.values` read them all at once. */
interface Shape {
  bytes: number;
  /** How many records share a block, field by field. */
  lanes: number;
  /** Two threads write to records of this type, so each starts a line of the cache. */
  isAlone: boolean;
  /** Where the next record goes, and how many more its block has room for. */
  next: number;
  room: number;
  names: string[];
  offsets: number[];
  types: FieldType[];
  /** The places of the fields that hold a record or an array. */
  references: number[];
}

/** The project's records, laid out in the solver's memory as its compiler laid out their classes. */
export class Heap {
  private readonly placed = new Map<object, Placed>();
  private readonly shapes = new Map<string, Shape>();
  private readonly base: number;
  /** The first place serves every empty array. */
  private size = 16;

  constructor(
    private readonly layouts: Layouts,
    private readonly memory: WebAssembly.Memory,
    root: object,
    reserve: (bytes: number) => number,
  ) {
    this.place(root, 'Project');
    // Breadth first, so that the records of one list lie side by side. `forEach` takes in what is added.
    this.placed.forEach(({ shape, element }, value) => {
      if (shape)
        for (const at of shape.references)
          this.place((value as Fields)[shape.names[at] ?? ''], shape.types[at] ?? '');
      else if (element !== 'f64') for (const each of value as unknown[]) this.place(each, element);
    });
    this.base = Math.ceil(reserve(this.size + CACHE_LINE) / CACHE_LINE) * CACHE_LINE;
    this.push();
  }

  addressOf(value: unknown): number {
    return value === null ? 0 : this.base + (this.placed.get(value as object)?.at ?? 8);
  }

  push(): void {
    const view = new DataView(this.memory.buffer);
    const write = (at: number, type: FieldType | undefined, value: unknown): void => {
      if (type === 'f64') view.setFloat64(at, value as number, true);
      else if (type === 'bool') view.setUint8(at, value ? 1 : 0);
      else view.setInt32(at, type === 'i32' ? (value as number) : this.addressOf(value), true);
    };
    this.placed.forEach(({ at, shape, element }, value) => {
      const values: unknown[] = shape ? Object.values(value) : (value as unknown[]);
      const width = widthOf(element);
      // An array's length in bytes stands just before it.
      if (!shape) view.setUint32(this.base + at - 4, width * values.length, true);
      for (let index = 0; index < values.length; index++)
        write(
          this.base + at + (shape?.offsets[index] ?? width * index),
          shape ? shape.types[index] : element,
          values[index],
        );
    });
  }

  /** Copies the numbers and flags that the solver has changed back into the given records, or into all. */
  pull(records: Iterable<object> = this.placed.keys()): void {
    const view = new DataView(this.memory.buffer);
    for (const record of records) {
      const { at = 0, shape, element = '' } = this.placed.get(record) ?? {};
      const values: unknown[] = shape ? Object.values(record) : element === 'f64' ? (record as number[]) : [];
      for (let index = 0; index < values.length; index++) {
        const type = shape ? shape.types[index] : element;
        const place = this.base + at + (shape?.offsets[index] ?? 8 * index);
        let value = values[index];
        if (type === 'f64') value = view.getFloat64(place, true);
        else if (type === 'i32') value = view.getInt32(place, true);
        else if (type === 'bool') value = view.getUint8(place) !== 0;
        if (value !== values[index]) (record as Fields)[shape?.names[index] ?? index] = value;
      }
    }
  }

  private shapeOf(record: object, type: string): Shape {
    let shape = this.shapes.get(type);
    if (shape) return shape;
    const { bytes, lanes, fields } = certain(this.layouts[type]);
    const names = Object.keys(record);
    const ordered = names.map((key) => certain(fields.find(([name]) => name === key)));
    const types = ordered.map(([, , each]) => each);
    const references = types.flatMap((each, at) =>
      each === 'f64' || each === 'i32' || each === 'bool' ? [] : at,
    );
    this.shapes.set(
      type,
      (shape = {
        bytes,
        lanes,
        isAlone: type === 'District',
        next: 0,
        room: 0,
        names,
        offsets: ordered.map(([, offset]) => offset),
        types,
        references,
      }),
    );
    return shape;
  }

  private place(value: unknown, type: FieldType): void {
    if (typeof value !== 'object' || value === null) return;
    const shape = typeof type === 'string' ? this.shapeOf(value, type) : undefined;
    const element = typeof type === 'string' ? '' : type[0];
    const bytes = shape?.bytes ?? widthOf(element) * (value as unknown[]).length;
    if (bytes === 0 || this.placed.has(value)) return;
    const at = shape ? this.placeRecord(shape) : this.take(8 + bytes, 8) + 8;
    this.placed.set(value, { at, shape, element });
  }

  private placeRecord(shape: Shape): number {
    if (shape.room === 0) {
      shape.next = this.take(
        8 * Math.ceil(shape.bytes / 8) * shape.lanes,
        shape.lanes > 1 || shape.isAlone ? CACHE_LINE : 8,
      );
      shape.room = shape.lanes;
    }
    shape.room--;
    return (shape.next += 8) - 8;
  }

  private take(bytes: number, alignment: number): number {
    const at = alignment * Math.ceil(this.size / alignment);
    this.size = at + bytes;
    return at;
  }
}

function widthOf(element: FieldType): number {
  return element === 'f64' ? 8 : 4;
}
