import { comparable, safeFileName, withoutExtension } from '../../core/paths.ts';
import type { InputFile, Run, RunFile, StoredFile } from '../../workspace/session.ts';
import type { AttachedFigure } from './details.ts';

export const PACKAGE_KIND = 'swmm-report';

/** What a package keeps so that it can be made again, and where. */
export const RECORDS = {
  request: 'metadata/report_request.json',
  run: 'metadata/model_identity.json',
  /** Only where the report cites one. */
  secondRun: 'metadata/second_run.json',
  parts: 'metadata/session_record.json',
  audit: 'audit/audit_log.json',
};

/** The files of a run that a package holds, by path. The binary results are too large, and are known by their hash. */
export function modelPaths({ inputs, files }: Pick<Run, 'inputs' | 'files'>): {
  inputs: [string, InputFile][];
  files: [string, RunFile][];
} {
  const taken = new Set<string>();
  const place = <F extends StoredFile>(folder: string, file: F): [string, F] => {
    let path = `${folder}/${safeFileName(file.name)}`;
    for (let count = 2; taken.has(comparable(path)); count++)
      path = `${folder}/${count}_${safeFileName(file.name)}`;
    taken.add(comparable(path));
    return [path, file];
  };
  return {
    inputs: inputs.map((file) => place('model/original', file)),
    files: files
      .filter(({ role }) => role !== 'results' && role !== 'saved')
      .map((file) => place('model/as_run', file)),
  };
}

export function figurePath({ figure_id, file, type }: AttachedFigure): string {
  return `figures/${figure_id}_${withoutExtension(safeFileName(file.name))}.${type}`;
}
