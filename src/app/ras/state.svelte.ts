import { createContext } from 'svelte';
import type { Locator } from '../../ras/analysis/series.ts';
import type { LocationKind } from '../../ras/hdf/locations.ts';
import { WET_DEPTH } from '../../ras/units.ts';
import { Resource, resourceOf } from '../state/resource.svelte.ts';
import { route, type Settings } from '../state/route.svelte.ts';
import type { OpenSession } from '../state/session.svelte.ts';
import { fetchRas } from '../workbench.ts';
import type { PlanChoice, PlanFacts, RasData } from '../worker/ras-data.ts';
import { ORIGINAL } from './original.ts';

export interface Place {
  kind: LocationKind;
  name: string;
}

/** What all the views of one HEC-RAS project share. */
export class OpenRas {
  readonly project: Resource<Awaited<ReturnType<RasData['project']>>>;
  readonly facts: Resource<PlanFacts & { plan: string | null }>;
  private readonly profilesLoaded: Resource<string[]>;
  /** The output step or steady profile on show; null for the maxima, or the last profile that the plans share. */
  step = $state<number | null>(null);
  wetDepth = $state(WET_DEPTH);

  /** Changes with an edit, a run, or a linked results file that is supplied again. */
  private readonly revision = $derived.by(
    () =>
      this.session.summary.value &&
      JSON.stringify([
        this.session.summary.value.files,
        this.session.summary.value.missing_files,
        this.session.latestRun?.status === 'complete' && this.session.latestRun.run_id,
      ]),
  );
  private readonly wantedPlan = $derived(route.setting('plan'));
  private readonly wantedVersus = $derived(route.setting('versus'));
  private readonly wantedPlace = $derived(route.setting('place'));

  /** It follows the address only once the plan's facts are in, so that no view mixes two plans. */
  readonly plan = $derived.by(() => this.facts.value?.plan ?? null);
  readonly results = $derived.by(() => this.facts.value?.results ?? null);
  readonly versus = $derived(this.results && this.wantedVersus !== this.plan ? this.wantedVersus : null);
  readonly alone: PlanChoice = $derived.by(() => ({
    session: this.session.id,
    plan: this.facts.value?.plan ?? null,
    versus: null,
  }));
  /** What a change is measured from, and to. */
  readonly sides = $derived(this.versus === ORIGINAL ? [ORIGINAL, this.plan] : [this.plan, this.versus]);
  /** An edited copy has the profiles of its original, so there is then nothing to choose. */
  readonly otherProfiles = $derived.by(() =>
    this.versus && this.versus !== ORIGINAL ? (this.profilesLoaded.value ?? []) : [],
  );
  readonly at = $derived.by(() => {
    const steps = this.results?.steps ?? [];
    if (this.step !== null || this.results?.kind !== 'steady') return steps[this.step ?? -1];
    return steps.findLast((name) => this.otherProfiles.includes(name)) ?? steps.at(-1);
  });
  chosenVersusProfile = $state<string>();
  readonly versusProfile = $derived(
    [this.chosenVersusProfile, this.results?.kind === 'steady' ? this.at : undefined].find((name) =>
      this.otherProfiles.includes(name ?? ''),
    ) ?? this.otherProfiles[0],
  );
  readonly choice: PlanChoice = $derived({
    ...this.alone,
    versus: this.versus,
    versusProfile: this.versusProfile,
  });
  readonly place: Place | null = $derived.by(() => {
    const [, kind, name] = /^(\w+):(.*)/.exec(this.wantedPlace ?? '') ?? [];
    return kind && name ? { kind: kind as LocationKind, name } : null;
  });

  /** Those that this plan can be set against. */
  readonly otherPlans = $derived.by(
    () =>
      this.project.value?.plans.filter(({ plan, has_results }) => has_results && plan !== this.plan) ?? [],
  );

  constructor(readonly session: OpenSession) {
    const { id } = session;
    this.project = new Resource(() =>
      this.revision === undefined ? null : () => fetchRas((data) => data.project(id)),
    );
    this.profilesLoaded = new Resource(() => {
      const choice = { ...this.alone, versus: this.versus };
      return choice.versus ? () => fetchRas((data) => data.otherProfiles(choice)) : null;
    });
    this.facts = new Resource(() => {
      if (!this.project.value) return null;
      const { plans, shown } = this.project.value;
      const plan = plans.find((each) => each.plan === this.wantedPlan)?.plan ?? shown;
      return async () => {
        const facts = await fetchRas((data) => data.plan({ session: id, plan, versus: null }));
        const step = facts.results?.steps.indexOf(this.at ?? '') ?? -1;
        this.step = step < 0 ? null : step;
        return { ...facts, plan };
      };
    });
  }
}

export const [getRas, setRas] = createContext<OpenRas>();

export const rasResource = resourceOf(fetchRas);

export function placing(place: Place | null): Settings {
  return { place: place ? `${place.kind}:${place.name}` : undefined, variable: undefined };
}

/** A cell is named "area / number". */
export function locatorOf({ kind, name }: Place): Locator {
  const [, area, cell] = (kind === 'cell' && /^(.*) \/ (\d+)$/.exec(name)) || [];
  return cell ? { area, cell: Number(cell) } : { kind, name };
}
