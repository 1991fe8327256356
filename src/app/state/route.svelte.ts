import { ELEMENT_KINDS, type ElementRef } from '../../swmm/elements.ts';

/** What a view shows, as kept in the address. Undefined removes a setting. */
export type Settings = Partial<
  Record<
    | 'select'
    | 'colour'
    | 'from'
    | 'to'
    | 'table'
    | 'file'
    | 'line'
    | 'check'
    | 'plan'
    | 'versus'
    | 'place'
    | 'reach'
    | 'variable'
    | 'path'
    | 'basin'
    | 'element'
    | 'run'
    | 'scenario'
    | 'rank',
    string | number
  >
>;

/** The address is #/SESSION/VIEW?settings: in the fragment, so that any static host and sub-path serves it. */
class Route {
  private hash = $state(location.hash);
  private readonly parts = $derived(/^#\/(\w+)(?:\/(\w+))?(?:\?(.*))?/.exec(this.hash) ?? []);
  private readonly query = $derived(this.parts[3] ?? '');
  private readonly selectedName = $derived(this.setting('select'));

  readonly session = $derived(this.parts[1] ?? null);
  readonly view = $derived(this.parts[2] ?? 'overview');
  readonly selected: ElementRef | null = $derived.by(() => {
    const kind = ELEMENT_KINDS.find((each) => this.selectedName?.startsWith(`${each}:`));
    return kind && this.selectedName ? { kind, id: this.selectedName.slice(kind.length + 1) } : null;
  });

  constructor() {
    addEventListener('hashchange', () => (this.hash = location.hash));
  }

  setting(name: keyof Settings): string | null {
    return new URLSearchParams(this.query).get(name);
  }

  /** Settings that are not named carry over, so that each view is found as it was left. */
  href(changes: Settings, view = this.view): string {
    const merged = Object.entries<string | number | undefined>({
      ...Object.fromEntries(new URLSearchParams(this.query)),
      ...changes,
    });
    const query = new URLSearchParams(
      merged.flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
    );
    return `#/${this.session ?? ''}/${view}${query.size > 0 ? `?${query.toString()}` : ''}`;
  }

  go(changes: Settings, view?: string): void {
    // The event of a link that has just been followed may still be on its way.
    this.hash = location.hash;
    location.hash = this.href(changes, view);
    this.hash = location.hash;
  }
}

export const route = new Route();

export function selecting(element: ElementRef | null): Settings {
  return { select: element ? `${element.kind}:${element.id}` : undefined };
}

export function inputLineHref(line: number): string {
  return route.href({ file: undefined, line }, 'files');
}
