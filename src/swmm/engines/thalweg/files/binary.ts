import type { Bytes } from '../../../../core/bytes.ts';
import { decodeText, encodeText } from '../../../../core/text.ts';
import { type ErrorCode, Refusal } from '../messages.ts';

/** Reads little-endian values in turn. A file that ends too soon is refused with `code`. */
export class BinaryReader {
  private readonly view: DataView;
  at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly code: ErrorCode,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Moves past the stamp, if it comes next. */
  takes(stamp: string): boolean {
    const isNext = decodeText(this.bytes.subarray(this.at, this.at + stamp.length), 'windows-1252') === stamp;
    if (isNext) this.at += stamp.length;
    return isNext;
  }

  int(): number {
    return this.view.getInt32(this.pass(4), true);
  }

  float(): number {
    return this.view.getFloat32(this.pass(4), true);
  }

  double(): number {
    return this.view.getFloat64(this.pass(8), true);
  }

  /** Up to its first zero byte. */
  text(length: number): string {
    const field = this.bytes.subarray(this.pass(length), this.at);
    return decodeText(field.subarray(0, field.includes(0) ? field.indexOf(0) : length));
  }

  private pass(length: number): number {
    if (this.at < 0 || length > this.left) throw new Refusal(this.code);
    return (this.at += length) - length;
  }
}

/** Gathers little-endian values. */
export class BinaryWriter {
  private buffer = new Uint8Array(1024);
  private view = new DataView(this.buffer.buffer);
  length = 0;

  ints(...values: number[]): this {
    return this.put(values, 4, (at, value) => this.view.setInt32(at, value, true));
  }

  floats(...values: number[]): this {
    return this.put(values, 4, (at, value) => this.view.setFloat32(at, value, true));
  }

  doubles(...values: number[]): this {
    return this.put(values, 8, (at, value) => this.view.setFloat64(at, value, true));
  }

  raw(bytes: Uint8Array | string, length = bytes.length): this {
    const at = this.grow(length);
    this.buffer.set((typeof bytes === 'string' ? encodeText(bytes) : bytes).subarray(0, length), at);
    return this;
  }

  bytes(): Bytes {
    return this.buffer.slice(0, this.length);
  }

  private put(values: number[], width: number, write: (at: number, value: number) => void): this {
    for (const value of values) write(this.grow(width), value);
    return this;
  }

  private grow(bytes: number): number {
    if (this.length + bytes > this.buffer.length) {
      const larger = new Uint8Array(2 * (this.length + bytes));
      larger.set(this.buffer);
      [this.buffer, this.view] = [larger, new DataView(larger.buffer)];
    }
    return (this.length += bytes) - bytes;
  }
}
