import { group } from 'd3';
import { certain } from '../../core/errors.ts';
import { formatQuantity, readNumber, significant } from '../../core/numbers.ts';
import { unknownName } from '../../core/suggest.ts';
import { metricFactor, unitLabel } from '../../core/units.ts';
import { ELEMENT_SECTIONS } from '../../swmm/element-inputs.ts';
import { ELEMENT_KINDS } from '../../swmm/elements.ts';
import { GRAMMARS } from '../../swmm/inp/grammar.ts';
import {
  DRAWING_SECTIONS,
  fold,
  SECTION_NAMES,
  type SectionName,
  sectionNamed,
} from '../../swmm/inp/keywords.ts';
import { type Layout, word, yesNo } from '../../swmm/inp/layout.ts';
import type { SwmmModel } from '../../swmm/inp/model.ts';
import { byId } from '../../swmm/inp/name-index.ts';
import { fitsOption, OPTION_FORMS } from '../../swmm/inp/option-forms.ts';
import { conduitsOf } from '../../swmm/network/conduits.ts';
import { refusal } from '../bad-edit.ts';
import type { EditOf } from '../edits.ts';
import { chosen, quoted, type Revision } from './revision.ts';

/** In metres. No conduit or opening is this high; a value past it is in millimetres or inches. */
const LARGEST_SECTION = 30;

const POSITIVE =
  /^(length|roughness|channel_roughness|geom1|barrels|discharge_coefficient|crown_width|curb_height|sides)$/;
const SIGNED =
  /invert|elevation|offset|stage|^[xy]$|bank|temperature|latitude|longitude|^(initial_flow|baseline|scale_factor|coefficient|exponent|constant|[abc][123]|decay_per_day)$/;

/** The sections in which the thing that a field names is defined. */
const NODES = ['JUNCTIONS', 'OUTFALLS', 'STORAGE', 'DIVIDERS'] as const;
const REFERS_TO: Partial<Record<string, readonly SectionName[]>> = {
  from_node: NODES,
  to_node: NODES,
  node: NODES,
  outlet: [...NODES, 'SUBCATCHMENTS'],
  rain_gauge: ['RAINGAGES'],
  curve: ['CURVES'],
  coefficient_curve: ['CURVES'],
  series: ['TIMESERIES'],
  pattern: ['PATTERNS'],
  street: ['STREETS'],
  inlet: ['INLETS'],
  lid: ['LID_CONTROLS'],
  aquifer: ['AQUIFERS'],
  snow_pack: ['SNOWPACKS'],
};

/** What the engine takes for an item that is left out, where that is not nothing. */
const OMITTED: Partial<Record<string, string>> = {
  barrels: '1',
  count: '1',
  sides: '2',
  units_factor: '1',
  scale_factor: '1',
  routed_pct: '100',
  can_surcharge: 'YES',
  initial_status: 'ON',
  series: '""',
  type: 'FLOW',
};

export interface Setting {
  value?: number;
  scale?: number;
}

/** One field of one input line. */
export interface Place {
  section: SectionName;
  line: number;
  id: string;
  field: string;
}

const layoutAt = (model: SwmmModel, { section, line }: Place): Layout =>
  GRAMMARS[section].layoutOf(model.document.tokens(line));

/** Sets or scales a number, and refuses one that it cannot be. Several fields of one line go in one call. */
export function setNumbers(
  revision: Revision,
  place: Omit<Place, 'field'>,
  settings: Record<string, Setting & { label?: string }>,
): void {
  const { model } = revision;
  const [tokens, { flowUnits }] = [model.document.tokens(place.line), model.options()];
  const layout = layoutAt(model, { ...place, field: '' });
  const items: Record<number, number> = {};
  for (const [field, { value, scale, label = field.replaceAll('_', ' ') }] of Object.entries(settings)) {
    if ((value === undefined) === (scale === undefined))
      throw refusal(`The edit of ${place.id} needs either a value or a scale.`, 'Give one of them.');
    const position = Object.keys(layout).indexOf(field);
    const before = readNumber(tokens[position] ?? OMITTED[field] ?? '0');
    if (value === undefined && before === null)
      throw refusal(`The ${label} of ${place.id} is not a number, so it cannot be scaled.`, 'Give a value.');
    const after = significant(value ?? (before ?? 0) * (scale ?? 1));
    const { quantity } = certain(layout[field]);
    const unit = quantity ? unitLabel(quantity, flowUnits) : '';
    if (after === before) continue;
    const cause = impossibility(place.section, field, after, metricFactor('length', flowUnits));
    if (cause)
      throw refusal(
        `The ${label} of ${place.id} cannot be ${formatQuantity(after, unit)}: ${cause}.`,
        `Give a possible value${unit && `, in ${unit}`}.`,
      );
    items[position] = after;
    revision.changes.push(`${place.id}: ${label} ${before ?? 'unset'} → ${`${after} ${unit}`.trim()}`);
  }
  if (Object.keys(items).length === 0) return;
  revision.set(place.line, items, paddingOf(layout));
  touch(revision, place);
}

function impossibility(
  section: SectionName,
  field: string,
  value: number,
  metresPerUnit: number,
): string | null {
  const isPositive = POSITIVE.test(field) && !(section === 'LID_CONTROLS' && field === 'roughness');
  if (!Number.isFinite(value)) return 'it is not a finite number';
  if ((isPositive || (section === 'STORAGE' && field === 'max_depth')) && value <= 0)
    return 'it must be above zero';
  if (value < 0 && !SIGNED.test(field)) return 'it cannot be negative';
  if (field.endsWith('_pct') && !field.includes('slope') && value > 100) return 'it cannot pass 100';
  if (/roughness$|fraction$|^porosity$/.test(field) && value > 1) return 'it cannot pass 1';
  if (/^(barrels|count|sides)$/.test(field) && !Number.isInteger(value)) return 'it must be a whole number';
  return field === 'geom1' && value * metresPerUnit > LARGEST_SECTION ? 'no section is so large' : null;
}

function paddingOf(layout: Layout): (position: number) => string {
  return (position) => {
    const [key, field] = certain(Object.entries(layout)[position]);
    return OMITTED[key] ?? (field === yesNo ? 'NO' : field === word ? '*' : '0');
  };
}

function touch(revision: Revision, { section, id }: Omit<Place, 'field'>): void {
  const kind = ELEMENT_KINDS.find((each) => ELEMENT_SECTIONS[each].includes(section));
  if (kind) revision.touched.push({ kind, id });
}

/** Any field of any line, by the name of its element. */
export function setField(revision: Revision, edit: EditOf<'field'>): void {
  const { model } = revision;
  const field = edit.field.trim().toLowerCase().replace(/\s+/g, '_');
  const section = edit.section === undefined ? undefined : sectionNamed(edit.section.replace('[', ''));
  if (section === null) throw unknownName('section', edit.section ?? '', SECTION_NAMES, 'BAD_EDIT');
  if (section === 'OPTIONS') {
    for (const option of edit.elements) setOption(revision, fold(option), edit);
    return;
  }
  // A line's first item is its name, which other lines refer to, and a path would lead out of the session.
  const fieldsIn = (layout: Layout): string[] =>
    Object.keys(layout)
      .slice(1)
      .filter((key) => !key.endsWith('file'));
  const searched = section
    ? [section]
    : SECTION_NAMES.filter(
        (each) => !DRAWING_SECTIONS.includes(each) && !['OPTIONS', 'TITLE'].includes(each),
      );
  const sections = searched.filter((each) =>
    GRAMMARS[each].layouts.some((layout) => fieldsIn(layout).includes(field)),
  );
  if (sections.length === 0)
    throw unknownName(
      'field',
      edit.field,
      new Set(searched.flatMap((each) => GRAMMARS[each].layouts.flatMap(fieldsIn))),
      'BAD_EDIT',
    );

  const places = sections.flatMap((each) =>
    [...model.document.rows(each)].flatMap(({ line, tokens: [id = '', second = '', ...rest] }) =>
      field in GRAMMARS[each].layoutOf([id, second, ...rest]) &&
      (edit.qualifier === undefined || fold(second) === fold(edit.qualifier))
        ? { section: each, line, id, field, second }
        : [],
    ),
  );
  const named = [...group(places, ({ id }) => fold(id)).values()].map((lines) => ({
    id: lines[0]?.id ?? '',
    lines,
  }));
  const isLoss = sections.length === 1 && sections[0] === 'LOSSES';
  const known = byId(named);
  const lossless = isLoss
    ? conduitsOf(model).flatMap(({ id }) => (known.get(id) ? [] : { id, lines: [] }))
    : [];
  for (const { id, lines } of chosen(
    edit.elements,
    [...named, ...lossless],
    `element with a field ${field}`,
  )) {
    const [place, other] = lines;
    if (other) {
      throw refusal(
        `${id} has ${lines.length} lines with a field ${field}.`,
        'Choose one by its section (`section`) or its second item (`qualifier`).',
        lines.map((each) => `${each.section} ${each.second}`),
      );
    }
    if (!place) addLoss(revision, id, field, edit);
    else if (edit.text === undefined && typeof layoutAt(model, place)[field]?.read(['1'], 0) === 'number')
      setNumbers(revision, place, { [field]: edit });
    else setText(revision, place, textOf(edit));
  }
}

function textOf({ text, value, field }: EditOf<'field'>): string {
  const given = (text ?? value?.toString())?.trim();
  if (!given) throw refusal(`The edit of ${field} gives nothing to set it to.`, 'Give `value` or `text`.');
  // Any of these would start a comment, a heading or a line of its own.
  if (/[;"[\p{Cc}]|[^ -~\u00a0-\u00ff]/u.test(given))
    throw refusal(
      `"${given.slice(0, 40)}" holds a character that SWMM cannot take in a field.`,
      'Leave out semicolons, quotes, brackets and line ends.',
    );
  return given;
}

function setText(revision: Revision, place: Place, text: string): void {
  const { model } = revision;
  const { section, line, id, field } = place;
  const [layout, tokens] = [layoutAt(model, place), model.document.tokens(line)];
  const position = Object.keys(layout).indexOf(field);
  const read = certain(layout[field]).read(text.split(/\s+/), 0);
  if (typeof read === 'number') {
    setNumbers(revision, place, { [field]: { value: read } });
    return;
  }
  if (read === null ? text !== '*' : Array.isArray(read) && read.includes(null))
    throw refusal(
      `The ${field} of ${id} cannot be "${text}".`,
      "Give a value of the kind that SWMM's manual lists for it.",
    );
  const names = REFERS_TO[field]?.flatMap((each) =>
    Array.from(model.document.rows(each), (row) => row.tokens[0] ?? ''),
  );
  if (names && !names.some((name) => fold(name) === fold(text)))
    throw unknownName(field.replaceAll('_', ' '), text, new Set(names), 'BAD_EDIT');
  if (
    GRAMMARS[section].layoutOf(
      tokens.with(
        Math.min(position, tokens.length - 1),
        position < tokens.length ? text : (tokens.at(-1) ?? ''),
      ),
    ) !== layout
  )
    throw refusal(
      `A ${field} of "${text}" would give the other items of ${id}'s line another meaning.`,
      'Make this change in the base model.',
    );
  const before = Array.isArray(read) ? tokens.slice(position).join(' ') : tokens[position];
  if (before === text) return;
  if (Array.isArray(read) && position <= tokens.length) revision.setFrom(line, position, text);
  else revision.set(line, { [position]: Array.isArray(read) ? text : quoted(text) }, paddingOf(layout));
  revision.changes.push(`${id}: ${field.replaceAll('_', ' ')} ${before || 'unset'} → ${text}`);
  touch(revision, place);
}

/** A conduit without losses has no line for them. */
function addLoss(revision: Revision, id: string, field: string, edit: EditOf<'field'>): void {
  if (edit.scale !== undefined) return;
  const [layout, text] = [certain(GRAMMARS.LOSSES.layouts[0]), textOf(edit)];
  if ((readNumber(text) ?? -1) < 0)
    throw refusal(`The ${field} of ${id} cannot be ${text}.`, 'Give a number that is zero or more.');
  revision.add(
    'LOSSES',
    quoted(id),
    ...Object.keys(layout)
      .slice(1)
      .map((key, at) => (key === field ? text : paddingOf(layout)(at + 1))),
  );
  revision.changes.push(`${id}: ${field.replaceAll('_', ' ')} 0 → ${text}`);
  revision.touched.push({ kind: 'link', id });
}

function setOption(revision: Revision, option: string, edit: EditOf<'field'>): void {
  const [text, before] = [textOf(edit), revision.model.options().get(option)?.value];
  const form = OPTION_FORMS[option];
  if (!form) throw unknownName('option', option, Object.keys(OPTION_FORMS), 'BAD_EDIT');
  if (['FLOW_UNITS', 'LINK_OFFSETS', 'INFILTRATION', 'TEMPDIR'].includes(option))
    throw refusal(
      `${option} says what the model's other values mean, so a scenario cannot change it.`,
      'Make this change in the base model.',
    );
  if (/\s/.test(text) || !fitsOption(form, text))
    throw refusal(
      `${option} cannot be ${text}.`,
      typeof form === 'string' ? `Give a ${form}.` : 'Use one of the choices.',
      typeof form === 'string' ? undefined : [...form],
    );
  if (before === text) return;
  revision.setOption(option, text);
  revision.changes.push(`${option}: ${before ?? 'unset'} → ${text}`);
}
