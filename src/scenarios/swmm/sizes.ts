import { significant } from '../../core/numbers.ts';
import { formatDuration, SECONDS_PER_HOUR } from '../../core/time.ts';
import { matchKeyword } from '../../swmm/inp/keywords.ts';
import { swmmMoment } from '../../swmm/inp/values.ts';
import { type Link, shapeOf } from '../../swmm/network/conduits.ts';
import { curvePoints, type StorageUnit } from '../../swmm/network/storage.ts';
import { refusal } from '../bad-edit.ts';
import type { EditOf } from '../edits.ts';
import { when } from '../hydrology.ts';
import { type Place, setNumbers } from './fields.ts';
import { requireRain } from './forcing.ts';
import { chosen, type Revision } from './revision.ts';

/** The shapes that one figure sizes. */
const ROUND_SHAPES = [
  'CIRCULAR',
  'FORCE_MAIN',
  'FILLED_CIRCULAR',
  'EGG',
  'HORSESHOE',
  'GOTHIC',
  'CATENARY',
  'SEMIELLIPTICAL',
  'BASKETHANDLE',
  'SEMICIRCULAR',
];

function sectionOf({ model }: Revision, { id }: Link): Omit<Place, 'field'> {
  const section = model.crossSections().get(id);
  if (section) return { section: 'XSECTIONS', line: section.line, id };
  throw refusal(`${id} has no cross section.`, 'Mend the base model.');
}

function linksOfKind(
  { model }: Revision,
  names: string[],
  kind: Link['kind'],
  misfit: (shape: string) => string | null = () => null,
): Link[] {
  return chosen(names, model.links().all, 'link', (link) =>
    link.kind === kind
      ? misfit(shapeOf(model, link))
      : `it is no ${kind}, but a link of the kind ${link.kind}`,
  );
}

function storageUnits({ model }: Revision, names: string[]): StorageUnit[] {
  const nodes = chosen(names, model.nodes().all, 'node', ({ kind }) =>
    kind === 'storage' ? null : `it is no storage unit, but a node of the kind ${kind}`,
  );
  return nodes.filter((node) => node.kind === 'storage');
}

export function setDiameter(revision: Revision, edit: EditOf<'diameter'>): void {
  const misfit = (shape: string): string | null =>
    matchKeyword(shape, ROUND_SHAPES) ? null : `its section is ${shape}, which has no diameter`;
  for (const link of linksOfKind(revision, edit.elements, 'conduit', misfit))
    setNumbers(revision, sectionOf(revision, link), { geom1: { ...edit, label: 'diameter' } });
}

export function setRoughness(revision: Revision, edit: EditOf<'roughness'>): void {
  const misfit = (shape: string): string | null =>
    matchKeyword(shape, ['IRREGULAR', 'STREET'])
      ? `the engine takes its roughness from its ${shape.startsWith('S') ? 'street' : 'transect'}`
      : null;
  for (const { id, line } of linksOfKind(revision, edit.elements, 'conduit', misfit))
    setNumbers(revision, { section: 'CONDUITS', line, id }, { roughness: edit });
}

export function setImperviousness(revision: Revision, edit: EditOf<'imperviousness'>): void {
  requireRain(revision);
  for (const { id, line } of chosen(edit.elements, revision.model.subcatchments().all, 'subcatchment'))
    setNumbers(
      revision,
      { section: 'SUBCATCHMENTS', line, id },
      { impervious_pct: { ...edit, label: 'imperviousness' } },
    );
}

export function setStorageDepth(revision: Revision, edit: EditOf<'storage_depth'>): void {
  for (const { id, line, initial_depth, max_depth } of storageUnits(revision, edit.elements)) {
    setNumbers(revision, { section: 'STORAGE', line, id }, { max_depth: { ...edit, label: 'depth' } });
    if ((edit.value ?? (max_depth ?? 0) * (edit.scale ?? 1)) < (initial_depth ?? 0))
      throw refusal(
        `${id} starts ${initial_depth ?? 0} deep, which is more than its new depth.`,
        'Give a greater depth, or lower its initial_depth first.',
      );
  }
}

/** The area at every depth is multiplied. A shape with sloping sides keeps their slope, so only its floor is. */
export function scaleStorage(revision: Revision, { elements, scale }: EditOf<'storage_size'>): void {
  for (const unit of storageUnits(revision, elements)) {
    const { id, line } = unit;
    if (scale === 0)
      throw refusal(`The area of ${id} cannot be scaled to nothing.`, 'Give a scale above zero.');
    if (scale === 1) continue;
    const place = { section: 'STORAGE', line, id } as const;
    if (unit.form === 'FUNCTIONAL')
      setNumbers(revision, place, {
        coefficient: { scale, label: 'area coefficient' },
        constant: { scale, label: 'floor area' },
      });
    else if (unit.form === 'OTHER')
      setNumbers(revision, place, {
        length: { scale: Math.sqrt(scale) },
        width: { scale: Math.sqrt(scale) },
      });
    else {
      // Other units may share the curve, so this one gets its own.
      const [name, points] = [revision.newName(`${id}_area`), curvePoints(revision.model, unit.curve)];
      if (points.length === 0)
        throw refusal(`The curve ${unit.curve} of ${id} is not defined.`, 'Mend the base model.');
      points.forEach(([depth, area], at) =>
        revision.add('CURVES', name, ...(at === 0 ? ['Storage'] : []), depth, significant(area * scale)),
      );
      revision.set(line, { 5: name });
      revision.changes.push(`${id}: area × ${scale} at every depth`);
      revision.touched.push({ kind: 'node', id });
    }
  }
}

export function setOpening(
  revision: Revision,
  { type, elements, value, scale, ...given }: EditOf<'orifice_size' | 'weir_size'>,
): void {
  const isWeir = type === 'weir_size';
  const [height, width] = [
    given.height ?? (isWeir ? undefined : value),
    given.width ?? (isWeir ? value : undefined),
  ];
  if ((scale === undefined) === (height === undefined && width === undefined))
    throw refusal(
      'The edit needs either a size or a scale.',
      'Give `value`, `height` or `width`, or else `scale`.',
    );
  const misfit = (shape: string): string | null =>
    shape.startsWith('CIRC') && width !== undefined ? 'it is circular, and has no width' : null;
  for (const link of linksOfKind(revision, elements, isWeir ? 'weir' : 'orifice', misfit)) {
    const isRound = shapeOf(revision.model, link).startsWith('CIRC');
    if (width !== undefined && width <= 0)
      throw refusal(
        `The width of ${link.id} cannot be ${width}: it must be above zero.`,
        'Give a possible value.',
      );
    // To scale a weir is to lengthen its crest.
    setNumbers(revision, sectionOf(revision, link), {
      ...((height !== undefined || (scale !== undefined && !isWeir)) && {
        geom1: { value: height, scale, label: isRound ? 'diameter' : 'height' },
      }),
      ...((width !== undefined || (scale !== undefined && !isRound)) && {
        geom2: { value: width, scale, label: isWeir ? 'crest length' : 'width' },
      }),
    });
  }
}

export function setDuration(
  revision: Revision,
  { hours }: Pick<EditOf<'duration'>, 'hours'>,
  cause = '',
): void {
  const { start, end, reportStart } = revision.model.options();
  const newEnd = Math.round(start + hours * SECONDS_PER_HOUR);
  if (newEnd === end) return;
  if (newEnd <= reportStart)
    throw refusal(
      `A run of ${hours} h would end before reporting starts, at ${when(reportStart)}.`,
      'Give a longer one.',
    );
  const [date, clock] = swmmMoment(newEnd);
  revision.setOption('END_DATE', date);
  revision.setOption('END_TIME', clock);
  revision.changes.push(
    `Duration ${formatDuration(end - start)} → ${formatDuration(newEnd - start)}${cause}`,
  );
}
