import { fromBase64any } from '@exodus/bytes/base64.js';
import { toHex } from '@exodus/bytes/hex.js';
import type { IHasher } from 'hash-wasm';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Random access to a file that may be far larger than memory. */
export interface ByteSource {
  readonly size: number;
  /**
   * Returns a buffer of its own, shorter than `length` only at the end of the file. `spare` is an
   * earlier result that the caller has done with, and whose memory may be given back.
   */
  read(offset: number, length: number, spare?: Bytes): Promise<Bytes>;
  /** Fills `into`, for a library that cannot wait. In a browser it works only in a worker. */
  readNow(offset: number, into: Uint8Array): void;
}

/** A file in a folder or a zip. */
export interface StreamedFile {
  /** With forward slashes, from the folder or zip that holds it. */
  path: string;
  size: number;
  stream(): ReadableStream<Bytes>;
  /** For a file that is not in a zip. */
  source?: ByteSource;
  /** For a file on disk: the path by which it can be asked for again. */
  location?: string;
}

/** Large enough to hide the cost of a read, small enough to keep memory flat. */
export const CHUNK_BYTES = 4 * 2 ** 20;

const WORTH_FREEING_BYTES = 2 ** 15;

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export function blobSource(blob: Blob): ByteSource {
  return {
    size: blob.size,
    async read(offset, length, spare) {
      if (spare) free(spare);
      return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
    },
    readNow(offset, into) {
      const bytes = new Uint8Array(
        new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + into.length)),
      );
      into.set(bytes);
      free(bytes);
    },
  };
}

/**
 * Left to the collector, a pass over a 2 GB file piles up a gigabyte of slices in Chromium. ArrayBuffer.transfer
 * does not help, since the browser keeps its own hold on what a Blob gave; a message that nobody reads does.
 */
export function free({ buffer }: Bytes): void {
  if (buffer.byteLength < WORTH_FREEING_BYTES) return;
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

export function memorySource(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    read: (offset, length) => Promise.resolve(new Uint8Array(bytes.subarray(offset, offset + length))),
    readNow: (offset, into) => into.set(bytes.subarray(offset, offset + into.length)),
  };
}

export function streamOf(source: ByteSource): ReadableStream<Bytes> {
  let offset = 0;
  return new ReadableStream({
    async pull(controller) {
      if (offset < source.size) controller.enqueue(await source.read(offset, CHUNK_BYTES));
      offset += CHUNK_BYTES;
      if (offset >= source.size) controller.close();
    },
  });
}

export function streamedFile(path: string, source: ByteSource): StreamedFile {
  return { path, size: source.size, source, stream: () => streamOf(source) };
}

export async function bytesOf(stream: ReadableStream<Uint8Array>): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export async function sha256(data: Uint8Array | string): Promise<string> {
  const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : (data as Bytes);
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}

/** Web Crypto cannot hash a stream, and results files do not fit in memory. */
export async function createHasher(): Promise<IHasher> {
  const { createSHA256 } = await import('hash-wasm');
  return createSHA256();
}

export function randomHex(digits: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(digits)), (n) => (n % 16).toString(16)).join('');
}

/** Null for text that is not base64. */
export function decodeBase64(text: string): Uint8Array | null {
  try {
    return fromBase64any(text.replace(/\s+/g, ''));
  } catch {
    return null;
  }
}
