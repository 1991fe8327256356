import { certain } from '../../../core/errors.ts';

/** A number, a flag, the name of a record, or an array of one of those. */
export type FieldType = string | [FieldType];
export type Layouts = Record<
  string,
  { bytes: number; fields: [name: string, offset: number, type: FieldType][] }
>;

type Fields = Record<string, unknown>;

interface Placed {
  at: number;
  type: FieldType;
}

const CACHE_LINE = 64;

/** The project's records, laid out in the solver's memory as its compiler laid out their classes. */
export class Heap {
  private readonly placed = new Map<object, Placed>();
  private readonly base: number;
  /** The first place serves every empty array. */
  private size = 8;

  constructor(
    private readonly layouts: Layouts,
    private readonly memory: WebAssembly.Memory,
    root: object,
    reserve: (bytes: number) => number,
  ) {
    this.place(root, 'Project');
    // Breadth first, so that the records of one list lie side by side. A map's iterator takes in what is added.
    for (const [value, { type }] of this.placed) {
      if (typeof type === 'string')
        for (const [name, , field] of this.fieldsOf(type)) this.place((value as Fields)[name], field);
      else if (type[0] !== 'f64') for (const element of value as unknown[]) this.place(element, type[0]);
    }
    this.base = Math.ceil(reserve(this.size + CACHE_LINE) / CACHE_LINE) * CACHE_LINE;
    this.push();
  }

  addressOf(value: unknown): number {
    if (value === null) return 0;
    return this.base + (this.placed.get(value as object)?.at ?? 8);
  }

  push(): void {
    const view = new DataView(this.memory.buffer);
    const write = (at: number, type: FieldType, value: unknown): void => {
      if (type === 'f64') view.setFloat64(at, value as number, true);
      else if (type === 'bool') view.setUint8(at, value ? 1 : 0);
      else view.setInt32(at, type === 'i32' ? (value as number) : this.addressOf(value), true);
    };
    for (const [value, { at, type }] of this.placed) {
      const start = this.base + at;
      if (typeof type === 'string') {
        for (const [name, offset, field] of this.fieldsOf(type))
          write(start + offset, field, (value as Fields)[name]);
        continue;
      }
      const [elements, width] = [value as unknown[], widthOf(type)];
      // An array's length in bytes stands just before it.
      view.setUint32(start - 4, width * elements.length, true);
      elements.forEach((element, index) => write(start + width * index, type[0], element));
    }
  }

  /** Copies numbers and flags back from the solver, into the given records or into all. */
  pull(values: Iterable<object> = this.placed.keys()): void {
    const view = new DataView(this.memory.buffer);
    for (const value of values) {
      const { at, type } = this.placed.get(value) ?? { at: 0, type: ['f64'] };
      const start = this.base + at;
      if (typeof type !== 'string') {
        const elements = value as number[];
        for (let index = 0; type[0] === 'f64' && index < elements.length; index++)
          elements[index] = view.getFloat64(start + 8 * index, true);
        continue;
      }
      for (const [name, offset, field] of this.fieldsOf(type)) {
        if (field === 'f64') (value as Fields)[name] = view.getFloat64(start + offset, true);
        else if (field === 'i32') (value as Fields)[name] = view.getInt32(start + offset, true);
        else if (field === 'bool') (value as Fields)[name] = view.getUint8(start + offset) !== 0;
      }
    }
  }

  private fieldsOf(type: string): Layouts[string]['fields'] {
    return certain(this.layouts[type]).fields;
  }

  private place(value: unknown, type: FieldType): void {
    if (typeof value !== 'object' || value === null) return;
    const isRecord = typeof type === 'string';
    const bytes = isRecord ? certain(this.layouts[type]).bytes : widthOf(type) * (value as unknown[]).length;
    if (bytes === 0 || this.placed.has(value)) return;
    const at = this.size + (isRecord ? 0 : 8);
    this.placed.set(value, { at, type });
    this.size = at + 8 * Math.ceil(bytes / 8);
  }
}

function widthOf([element]: [FieldType]): number {
  return element === 'f64' ? 8 : 4;
}
