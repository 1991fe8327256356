import { z } from 'zod';
import { shortened, spliced } from '../core/text.ts';
import { ELEMENT_KINDS, type ElementKind } from '../swmm/elements.ts';
import { type Figure, figuresIn, type Unit, unitNamed } from './quantities.ts';

const figureSource = z.object({
  trace_index: z.number().nullable().describe('Its place in tool_trace. Null for the question'),
  path: z.string(),
  value: z.string(),
});
type Source = z.infer<typeof figureSource>;

export const checkedFigure = z.object({
  text: z.string(),
  start: z.number(),
  end: z.number(),
  supported: z.boolean(),
  source: figureSource.optional(),
});
export type CheckedFigure = z.infer<typeof checkedFigure>;

export const namedElement = z.object({
  kind: z.enum(ELEMENT_KINDS),
  id: z.string(),
  session_id: z.string().optional(),
  start: z.number(),
  end: z.number(),
});
type Named = z.infer<typeof namedElement>;

interface Fact {
  value: number;
  unit: Unit | undefined;
  /** A count has no unit, where another number's may only be unknown. */
  isCount: boolean;
  /** The elements of its row. */
  about: readonly string[];
  source: Source;
}

interface Scope {
  index: number | null;
  path: string;
  units: Partial<Record<string, string>>;
  about: readonly string[];
  session?: string;
}

const ELEMENT_KEYS: Partial<Record<string, ElementKind>> = {
  node_id: 'node',
  from_node: 'node',
  to_node: 'node',
  link_id: 'link',
  velocity_link: 'link',
  subcatchment_id: 'subcatchment',
};
const KEY_UNITS: [RegExp, string][] = [
  [/_pct$/, '%'],
  [/ratio$|fraction$|coefficient$/, 'ratio'],
  [/_seconds$|_s$/, 's'],
  [/_minutes$/, 'min'],
  [/_hours$|^hours_/, 'h'],
  [/bytes$/, 'bytes'],
];
const COUNTS = /count|offset|line|_nodes$|_cells$|^(length|steps|elements|open|n_\w+)$/;

/** Everything that the tools have said in one answer, against which its figures are checked. */
export class Evidence {
  private readonly facts: Fact[] = [];
  private readonly texts: Source[] = [];
  private readonly elements = new Map<string, Omit<Named, 'start' | 'end'>>();

  constructor(question: string) {
    this.addText(question, { index: null, path: 'question', units: {}, about: [] });
  }

  /** A tool that only hands back what the model gave it, as an error or a SELECT of a constant does, proves nothing. */
  add(index: number, result: unknown, args: unknown, isEcho: boolean): void {
    const before = this.facts.length;
    const session = z.object({ session_id: z.string() }).safeParse(args).data?.session_id;
    this.walk(result, '', { index, path: '', units: {}, about: [], session });
    if (!isEcho) return;
    const given = new Set(
      figuresIn(JSON.stringify(args ?? '').replace(/[,:]/g, ' ')).map(({ value }) => value),
    );
    this.facts.push(...this.facts.splice(before).filter(({ value }) => !given.has(value)));
  }

  check(answer: string): { figures: CheckedFigure[]; elements: Named[] } {
    const elements = this.namedIn(answer);
    const figures = figuresIn(answer).flatMap((figure): CheckedFigure | [] => {
      const { start, end } = figure;
      const lineStart = answer.lastIndexOf('\n', start) + 1;
      const isNumbering =
        /^[\s#*]*$/.test(answer.slice(lineStart, start)) &&
        /^\d{1,2}[.)]\s/.test(answer.slice(start, end + 2));
      if (isNumbering || elements.some((each) => each.start <= start && each.end >= end)) return [];
      const lineEnd = `${answer}\n`.indexOf('\n', end);
      const near = elements
        .filter((each) => each.start >= lineStart && each.end <= lineEnd)
        .map(({ id }) => id);
      const text = answer.slice(start, end);
      const source = figure.value === null ? this.spelt(text) : this.matching(figure, near);
      return { text, start, end, supported: source !== undefined, source };
    });
    return { figures, elements };
  }

  private spelt(text: string): Source | undefined {
    const wanted = /^\d:/.test(text) ? `0${text}` : text.replace(' ', 'T');
    return this.texts.find(
      ({ value }) =>
        value.includes(text) || new RegExp(`(?<![\\d:])${wanted}`).test(value.replace(/(?<=-\d\d) /, 'T')),
    );
  }

  /** The nearest. Where the line names elements, a value from the row of another does not count. */
  private matching({ value, tolerance, unit }: Figure, near: readonly string[]): Source | undefined {
    const stated = value ?? NaN;
    let best: { miss: number; source: Source } | undefined;
    for (const fact of this.facts) {
      if (unit && (fact.isCount || (fact.unit && fact.unit.dimension !== unit.dimension))) continue;
      const isOwn = fact.about.some((id) => near.includes(id));
      if (near.length > 0 && fact.about.length > 0 && !isOwn) continue;
      const known = fact.value * (unit && fact.unit ? fact.unit.factor / unit.factor : 1);
      // A fall is told without its sign.
      const gap = Math.abs((stated < 0 ? known : Math.abs(known)) - stated);
      // Rounding leaves a digit standing: 0.4 is not about 0, nor 1.4 about 1.
      if (
        gap > 1.000001 * tolerance ||
        gap > 0.2 * Math.abs(known) + (stated === 0 && tolerance < 0.5 ? tolerance : 0)
      )
        continue;
      const miss = gap / tolerance + (isOwn ? 0 : 2) + (Boolean(unit) === Boolean(fact.unit) ? 0 : 4);
      if (!best || miss < best.miss) best = { miss, source: fact.source };
    }
    return best?.source;
  }

  /** A name of digits alone is one only after a word such as "node". */
  private namedIn(answer: string): Named[] {
    return Array.from(answer.matchAll(/[^\s,;:()*`"'|[\]“”]+/g)).flatMap(({ 0: word, index: start }) => {
      const id = this.elements.has(word) ? word : word.replace(/[.!?]+$/, '');
      const element = this.elements.get(id);
      const isMeant =
        !/^[\d.]+$/.test(id) ||
        /(node|link|conduit|pipe|junction|outfall|subcatchment|weir|orifice|pump)s? [*`]*$/i.test(
          answer.slice(Math.max(0, start - 20), start),
        );
      return element && isMeant ? { ...element, start, end: start + id.length } : [];
    });
  }

  private walk(value: unknown, key: string, scope: Scope): void {
    if (typeof value === 'number') {
      const label = scope.units[key] ?? KEY_UNITS.find(([pattern]) => pattern.test(key))?.[1];
      const shown = `${value} ${label === 'ratio' ? '' : (label ?? '')}`.trim();
      this.facts.push({
        value,
        unit: unitNamed(label),
        isCount: !label && COUNTS.test(key),
        about: scope.about,
        source: { trace_index: scope.index, path: scope.path, value: shown },
      });
    } else if (typeof value === 'string') this.addText(value, scope);
    else if (Array.isArray(value)) {
      this.walk(value.length, 'length', { ...scope, units: {}, path: `${scope.path}.length` });
      value.forEach((each, at) => this.walk(each, key, { ...scope, path: `${scope.path}[${at}]` }));
    } else if (typeof value === 'object' && value !== null) {
      const inner = this.scopeOf(value as Record<string, unknown>, scope);
      for (const [name, each] of Object.entries(value)) {
        if (!/^units?$|sha256$|^version$/.test(name) || (name === 'version' && String(each).length < 20))
          this.walk(each, name, { ...inner, path: scope.path ? `${scope.path}.${name}` : name });
      }
    }
  }

  /** Results give units as a map by key, or as one unit for the values beside it. */
  private scopeOf(row: Record<string, unknown>, scope: Scope): Scope {
    const about = Object.entries(row).flatMap(([key, id]) => {
      const kind = /^(element|object)_id$/.test(key)
        ? ELEMENT_KINDS.find((each) => each === (row.element_type ?? row.object_type))
        : ELEMENT_KEYS[key];
      if (typeof id !== 'string' || !kind) return [];
      this.elements.set(id, { kind, id, session_id: scope.session });
      return key === 'velocity_link' ? [] : id;
    });
    const own = row.units ?? row.unit;
    const single =
      typeof own === 'string'
        ? Object.fromEntries(
            ['value', 'limit', 'proposed_value', 'peak', 'engine_peak', 'minimum', 'v', 'size'].map((key) => [
              key,
              own,
            ]),
          )
        : undefined;
    const byKind = typeof row.kind === 'string' && scope.units[`${row.kind}_peak`];
    const units = {
      ...scope.units,
      ...(single ?? z.record(z.string(), z.string()).safeParse(own).data),
      ...(byKind && { peak: byKind }),
    };
    return { ...scope, units, about: about.length > 0 ? about : scope.about };
  }

  private addText(text: string, { index, path, about }: Scope): void {
    const source = (value: string): Source => ({ trace_index: index, path, value });
    if (/\d[-:.]\d/.test(text)) this.texts.push(source(shortened(text, 2000)));
    // In CSV a comma parts two numbers.
    const spaced = path === 'context' ? text.replaceAll(',', ' ') : text;
    const figures = figuresIn(spaced);
    figures.forEach(({ value, unit, start, end }, at) => {
      const next = figures[at + 1];
      // "From 72 to 86.4 mm" gives its unit once.
      const shared = next && /^ ?(to|→|–|and) ?$/.test(spaced.slice(end, next.start)) ? next.unit : undefined;
      if (value !== null)
        this.facts.push({
          value,
          unit: unit ?? shared,
          isCount: !unit && !shared && /^[- ]\p{Ll}/u.test(spaced.slice(end)),
          about,
          source: source(text.slice(Math.max(0, start - 40), end + 40).trim()),
        });
    });
  }
}

/** Marks each unsupported figure in the text itself, for readers that see nothing else. Places move with it. */
export function marked(
  answer: string,
  { figures, elements }: ReturnType<Evidence['check']>,
): { answer: string } & ReturnType<Evidence['check']> {
  const ends = figures.filter(({ supported }) => !supported).map(({ end }) => end);
  const moved = <T extends { start: number; end: number }>(each: T): T => {
    const shift = UNSUPPORTED.length * ends.filter((end) => end <= each.start).length;
    return { ...each, start: each.start + shift, end: each.end + shift };
  };
  return {
    answer: spliced(
      answer,
      ends.map((end) => ({ start: end, end, text: UNSUPPORTED })),
    ),
    figures: figures.map(moved),
    elements: elements.map(moved),
  };
}

const UNSUPPORTED = ' [unsupported]';
