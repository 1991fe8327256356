import { ThalwegError } from '../core/errors.ts';
import type { LocatedMessage } from '../core/failure.ts';
import { safeFileName } from '../core/paths.ts';
import { counted } from '../core/text.ts';
import type { EngineOutcome } from './engines/engine.ts';
import { truncationNotice } from './inp/diagnose.ts';
import { GRAMMARS } from './inp/grammar.ts';
import { fold, type SectionName } from './inp/keywords.ts';
import type { SwmmModel } from './inp/model.ts';
import { neededFiles, type FileReference } from './inp/side-files.ts';
import { SwmmReport, type EngineMessage } from './rpt/report.ts';

const ERRORS_LISTED = 100;

type Place = Omit<LocatedMessage, 'code' | 'message'>;
const NOWHERE: Place = { element_type: null, element_id: null, line: null, line_text: null };

/** How the engine's messages name things, and where each kind of thing is defined. */
const NAMED: { pattern: RegExp; type: string; sections: SectionName[] }[] = [
  { pattern: /Rain Gage (\S+)|for gage (\S+)/, type: 'rain_gauge', sections: ['RAINGAGES'] },
  { pattern: /Time Series (\S+)/, type: 'time_series', sections: ['TIMESERIES'] },
  { pattern: /(?:Conduit|Link|Pump|Regulator) (\S+)/, type: 'link', sections: [] },
  { pattern: /(?:Node|Divider|Outfall|Storage node|at node) (\S+)/, type: 'node', sections: [] },
  { pattern: /Subcatchment (\S+)/, type: 'subcatchment', sections: [] },
  { pattern: /Aquifer (\S+)/, type: 'aquifer', sections: ['AQUIFERS'] },
  { pattern: /Curve (\S+)/, type: 'curve', sections: ['CURVES'] },
  { pattern: /Snow Pack (\S+)/, type: 'snow_pack', sections: ['SNOWPACKS'] },
  { pattern: /for LID (\S+)/, type: 'lid', sections: ['LID_CONTROLS'] },
  { pattern: /in set (\S+)/, type: 'unit_hydrograph', sections: ['HYDROGRAPHS'] },
  { pattern: /Transect (\S+)/, type: 'transect', sections: ['TRANSECTS'] },
  { pattern: /Control Rule (\S+)/, type: 'rule', sections: ['CONTROLS'] },
];

/** Messages that name nothing, by the options or the section that they are about. */
const ABOUT_OPTIONS: Record<string, string[]> = {
  '06': ['DRY_STEP', 'WET_STEP'],
  '07': ['ROUTING_STEP', 'WET_STEP'],
  107: ['ROUTING_STEP'],
  191: ['END_DATE', 'END_TIME', 'START_DATE'],
  193: ['REPORT_START_DATE', 'REPORT_START_TIME'],
  195: ['REPORT_STEP', 'ROUTING_STEP'],
};
const ABOUT_SECTIONS: Record<string, SectionName[]> = {
  145: ['OUTFALLS', 'JUNCTIONS', 'STORAGE'],
  181: ['TEMPERATURE'],
  191: ['OPTIONS'],
  336: ['EVAPORATION', 'TEMPERATURE'],
};

/** The ranges of error numbers that concern each kind of file. */
const ABOUT_FILES: [number, number, string][] = [
  [317, 319, 'rain file'],
  [315, 321, 'rainfall interface file'],
  [323, 329, 'runoff interface file'],
  [331, 335, 'hotstart interface file'],
  [337, 339, 'climate file'],
  [343, 345, 'rdii interface file'],
  [351, 357, 'inflows interface file'],
  [361, 363, 'time series file'],
];

/** The element type of a line's first item, by the name of that item or else by its section. */
const SUBJECTS: Record<string, string> = {
  ...Object.fromEntries(['JUNCTIONS', 'OUTFALLS', 'STORAGE', 'DIVIDERS', 'node'].map((key) => [key, 'node'])),
  ...Object.fromEntries(
    ['CONDUITS', 'PUMPS', 'ORIFICES', 'WEIRS', 'OUTLETS', 'link'].map((key) => [key, 'link']),
  ),
  ...Object.fromEntries(NAMED.flatMap(({ type, sections }) => sections.map((section) => [section, type]))),
  SUBCATCHMENTS: 'subcatchment',
  INLETS: 'inlet',
  STREETS: 'street',
  PATTERNS: 'pattern',
  POLLUTANTS: 'pollutant',
  LANDUSES: 'land_use',
  subcatchment: 'subcatchment',
  option: 'option',
};

export function atLine(model: SwmmModel, line: number): Pick<Place, 'line' | 'line_text'> {
  return { line, line_text: model.document.lines.get(line).trim().slice(0, 300) };
}

/** An engine's error or warning with the element and the line of the original input that it is about. */
export function locate(message: EngineMessage, model: SwmmModel | null): LocatedMessage {
  const [, text = message.text, line] = /^(.*?)\s*at line (\d+) of /.exec(message.text) ?? [];
  const detail = message.code === '131' || message.code === '318' ? ` ${message.following}` : '';
  const place =
    model && (line ? onLine(model, Number(line)) : (inFile(message, model) ?? named(message, model)));
  const comma = /invalid number -?\d*,\d/.test(text) ? ' (SWMM takes only a point as the decimal mark)' : '';
  const space =
    line && place?.line_text?.includes('\u00a0')
      ? ' (the line has a no-break space, which SWMM does not take as a space)'
      : '';
  return { code: message.code, message: text + detail + comma + space, ...(place ?? NOWHERE) };
}

/** The error for a run that the engine refused or abandoned. `supplied` holds the paths it was given. */
export function engineFailure(
  outcome: EngineOutcome,
  model: SwmmModel,
  supplied: ReadonlyMap<string, unknown>,
): ThalwegError {
  const messages = new SwmmReport(outcome.report, model.document.encoding)
    .messages()
    .filter(({ severity }) => severity === 'error');
  const errors = messages.slice(0, ERRORS_LISTED).map((message) => locate(message, model));
  const first = errors[0] ?? {
    code: String(outcome.errorCode),
    message: 'the engine gave no cause.',
    ...NOWHERE,
  };
  const details = { errors: errors.length > 0 ? errors : [first], error_count: Math.max(1, messages.length) };

  const missing = neededFiles(model).filter(({ path }) => !supplied.has(path));
  if (missing.some(({ line }) => line === first.line) && /open/.test(first.message)) {
    const list = missing.slice(0, 10).map(({ path, purpose, line }) => `${path} (${purpose}, line ${line})`);
    return new ThalwegError(
      'MISSING_FILE',
      `The model needs ${counted(missing.length, 'file')} that it came without: ${list.join('; ')}.`,
      'Add the missing files to the session (add_files), or put them beside the model, and run again.',
      details,
    );
  }
  const where = first.line === null ? '' : ` on line ${first.line}`;
  const more = messages.length > 1 ? ` ${counted(messages.length - 1, 'more error')} followed.` : '';
  const summary = `The engine stopped with error ${first.code}${where}: ${first.message.replace(/\.?$/, '.')}${more}`;
  return new ThalwegError(
    'ENGINE_ERROR',
    [truncationNotice(model), summary].filter(Boolean).join(' '),
    'Correct the model at the lines given and open it again.',
    details,
  );
}

function onLine(model: SwmmModel, line: number): Place {
  const { blocks } = model.document;
  const block = blocks.findLast((each) => each.line < line && each.lastLine >= line);
  const tokens = model.document.tokens(line);
  if (!block?.section) return { ...NOWHERE, ...atLine(model, line) };
  const [firstItem = ''] = Object.keys(GRAMMARS[block.section].layoutOf(tokens));
  const type = SUBJECTS[firstItem === 'id' ? block.section : firstItem] ?? null;
  return { element_type: type, element_id: type && (tokens[0] ?? null), ...atLine(model, line) };
}

function inFile({ severity, code, text }: EngineMessage, model: SwmmModel): Place | null {
  if (severity !== 'error') return null;
  const [, , purpose] = ABOUT_FILES.find(([from, to]) => Number(code) >= from && Number(code) <= to) ?? [];
  const files = neededFiles(model).filter((file) => file.purpose === purpose);
  const isMeant = ({ path, owner }: FileReference): boolean =>
    purpose === 'time series file'
      ? text.endsWith(` ${owner ?? ''}.`)
      : text.endsWith(`${safeFileName(path)}.`);
  const file = files.find(isMeant) ?? files[0];
  return file ? onLine(model, file.line) : null;
}

function named({ code, text, following }: EngineMessage, model: SwmmModel): Place | null {
  const subject = code === '131' ? `Link ${following}` : text;
  for (const { pattern, type, sections } of NAMED) {
    const [, first, second] = pattern.exec(subject) ?? [];
    const name = first ?? second;
    if (name === undefined) continue;
    // Errors end in a full stop and warnings do not, and a name may hold one of its own.
    for (const id of [name.replace(/\.$/, ''), name]) {
      const found =
        type === 'node' || type === 'link' || type === 'subcatchment'
          ? model.element({ kind: type, id })
          : sections
              .flatMap((section) => [...model.section(section)])
              .find((row) => 'id' in row && fold(row.id) === fold(id));
      if (found) return { element_type: type, element_id: id, ...atLine(model, found.line) };
    }
  }
  const option = ABOUT_OPTIONS[code]?.map((key) => model.options().get(key)).find(Boolean);
  if (option) return onLine(model, option.line);
  const block = ABOUT_SECTIONS[code]?.flatMap((section) => model.document.blocksOf(section))[0];
  return block ? { ...NOWHERE, ...atLine(model, block.line) } : null;
}
