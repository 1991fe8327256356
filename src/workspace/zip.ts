import { Reader, ZipReader, ZipWriter, type FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import type { Bytes, ByteSource, StreamedFile } from '../core/bytes.ts';
import { messageOf, ThalwegError } from '../core/errors.ts';
import { formatBytes, LIMITS, requireFileCount } from '../core/limits.ts';
import { segmentsOf } from '../core/paths.ts';

/** Callers are already off the page's thread. */
const IN_THIS_THREAD = { useWebWorkers: false };

/** Larger files are results, which take half a minute a gigabyte to deflate. */
const DEFLATED_UP_TO = 64 * 2 ** 20;

class SourceReader extends Reader<ByteSource> {
  constructor(private readonly source: ByteSource) {
    super(source);
    this.size = source.size;
  }

  override readUint8Array(offset: number, length: number): Promise<Bytes> {
    return this.source.read(offset, length);
  }
}

/** Lists a zip without unpacking it. Its paths only ever name entries; none reaches a disk. */
export async function unzip(name: string, source: ByteSource): Promise<StreamedFile[]> {
  const damaged = (error: unknown): ThalwegError =>
    new ThalwegError(
      'DAMAGED_FILE',
      `${name} cannot be read as a zip: ${messageOf(error)}.`,
      'Unpack it yourself and open the folder, or get a whole copy without a password.',
    );
  const entries: FileEntry[] = [];
  try {
    for await (const entry of new ZipReader(new SourceReader(source), IN_THIS_THREAD).getEntriesGenerator()) {
      if (!entry.directory) requireFileCount(name, entries.push(entry));
    }
  } catch (error) {
    throw error instanceof ThalwegError ? error : damaged(error);
  }
  const total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (total > Math.max(LIMITS.zipBytes, LIMITS.zipRatio * source.size)) {
    throw new ThalwegError(
      'TOO_LARGE',
      `${name} would unpack to ${formatBytes(total)}, more than ${LIMITS.zipRatio} times its own size.`,
      'If you trust it, unpack it yourself and open the folder.',
    );
  }
  return entries.map((entry) => ({
    path: segmentsOf(entry.filename).join('/'),
    size: entry.uncompressedSize,
    stream: () =>
      produced<Bytes>((sink) => entry.getData(sink, { checkCrc32: true, preventClose: true }), damaged),
  }));
}

/** A zip as a stream, so that its size is not bounded by memory. */
export function zip(entries: readonly StreamedFile[]): ReadableStream<Uint8Array> {
  return produced<Uint8Array>(async (sink) => {
    const writer = new ZipWriter(sink, { ...IN_THIS_THREAD, preventClose: true });
    for (const entry of entries)
      await writer.add(
        entry.path,
        { readable: entry.stream(), size: entry.size },
        entry.size > DEFLATED_UP_TO ? { level: 0 } : {},
      );
    await writer.close();
  });
}

/** A stream of what `produce` writes, which ends only when `produce` has succeeded and fails if it fails. */
function produced<T>(
  produce: (sink: WritableStream<T>) => Promise<unknown>,
  explain: (error: unknown) => unknown = (error) => error,
): ReadableStream<T> {
  const { readable, writable } = new TransformStream<T, T>();
  const writer = writable.getWriter();
  produce(new WritableStream({ write: (chunk) => writer.write(chunk) }))
    .then(() => writer.close())
    .catch((error: unknown) => writer.abort(explain(error)));
  return readable;
}
