import type JSZip from 'jszip';

export function withFiles(zip: JSZip, files: Iterable<readonly [string, Uint8Array]>): JSZip {
  for (const [path, bytes] of files) zip.file(path, bytes, { createFolders: false });
  return zip;
}

/** A zip's entries carry the clock unless they are given a date. What was loaded from another is not compressed again. */
export function sameBytes(zip: JSZip): Promise<Uint8Array> {
  zip.forEach((path, entry) => {
    entry.date = new Date(Date.UTC(2000, 0, 1));
    entry.options.compression = /\.(docx|png|jpg)$/.test(path) ? 'STORE' : 'DEFLATE';
  });
  return zip.generateAsync({ type: 'uint8array', compression: 'DEFLATE', compressionOptions: { level: 1 } });
}
