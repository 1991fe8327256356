import { transfer } from 'comlink';
import { z } from 'zod';
import { certain, toFailure } from '../../core/errors.ts';
import type { Failure } from '../../core/failure.ts';
import { joined } from '../../core/series.ts';
import type { Table } from '../../core/table.ts';
import type { LineChart } from '../../figures/lines.ts';
import { groundProfile, groundSection } from '../../figures/ras-charts.ts';
import {
  comparePlans,
  compareSeries,
  type PlanComparison,
  requireSameUnits,
  type seriesComparison,
  stepsToCompare,
} from '../../ras/analysis/compare.ts';
import { type Locator, readRasSeries, sameLocator } from '../../ras/analysis/series.ts';
import { checkPlan, type PlanProblem } from '../../ras/checks/check-plan.ts';
import type { RunQa } from '../../ras/checks/run-qa.ts';
import { describeProject, geometryFor, type ProjectInfo } from '../../ras/describe.ts';
import { findPlace, type Geometry, type RiverPlace } from '../../ras/geometry.ts';
import { type CellField, cellResults, type CellVariable } from '../../ras/hdf/cells.ts';
import { LOCATION_KINDS, type LocationKind, locationsOf } from '../../ras/hdf/locations.ts';
import type { RasHdf } from '../../ras/hdf/results.ts';
import { sectionResults } from '../../ras/hdf/sections.ts';
import { planView, type PlanView } from '../../ras/plan-view.ts';
import { type RasEdit, type RasProject, rasSessions } from '../../ras/project.ts';
import { RAS_TABLES, type RasTableName } from '../../ras/tables.ts';
import { rasUnit } from '../../ras/units.ts';
import { openResults, type OpenResults } from '../../tools/ras/context.ts';
import { cellField, lineChartOf, type Plans, type PlotArguments } from '../../tools/ras/plots.ts';
import type { Services } from '../../tools/tool.ts';
import { ORIGINAL } from '../ras/original.ts';

/** Which plan a view shows. `plan` is null in a project of geometry alone. */
export interface PlanChoice {
  session: string;
  plan: string | null;
  versus: string | null;
  /** Of a steady plan that is set against this one. */
  versusProfile?: string;
}

export interface PlanFacts {
  sections: RiverPlace[];
  /** Why there are no results. */
  failure: Failure | null;
  results: {
    kind: string;
    version: string | null;
    qa: RunQa;
    steps: string[];
    hasSections: boolean;
    cellVariables: CellVariable[];
    places: { kind: LocationKind; name: string }[];
  } | null;
}

/** What the HEC-RAS views draw, whole and unpaged, from the readers that the tools use. It changes nothing. */
export class RasData {
  constructor(private readonly services: Services) {}

  async project(session: string): Promise<ProjectInfo & { shown: string | null; edits: RasEdit[] }> {
    const project = await this.open(session);
    const info = await describeProject(project);
    const computed = info.plans.filter(({ has_results }) => has_results).map(({ plan }) => plan);
    const usual = await project.planId().catch(() => null);
    return {
      ...info,
      edits: project.record.edits,
      shown:
        (usual && computed.includes(usual) ? usual : computed[0]) ?? usual ?? info.plans[0]?.plan ?? null,
    };
  }

  async plan(choice: PlanChoice): Promise<PlanFacts> {
    const opened = await this.results(choice).catch(toFailure);
    const sections =
      (await this.geometry(choice).catch(() => null))?.geometry.sections.map(({ river, reach, station }) => ({
        river,
        reach,
        station,
      })) ?? [];
    if ('code' in opened) return { sections, failure: opened, results: null };
    const { results, qa } = opened;
    return {
      sections,
      failure: null,
      results: {
        kind: certain(results.kind),
        version: results.version,
        qa,
        steps: Array.from({ length: results.steps }, (_, step) => results.stepLabel(step)),
        hasSections: sectionResults(results).has('water_surface'),
        cellVariables: intersectionOf(results.meshes().map((mesh) => cellResults(results)(mesh).variables)),
        places: LOCATION_KINDS.flatMap((kind) =>
          kind === 'cell' ? [] : locationsOf(results, kind).map(({ name }) => ({ kind, name })),
        ),
      },
    };
  }

  async otherQa(choice: PlanChoice): Promise<RunQa> {
    return (await this.other(choice)).qa;
  }

  async otherProfiles(choice: PlanChoice): Promise<string[]> {
    const { results } = await this.other(choice);
    return results.kind === 'steady' ? results.profiles() : [];
  }

  async checks({ session, plan }: PlanChoice): Promise<PlanProblem[] | null> {
    const project = await this.open(session);
    return plan && project.has(plan) ? checkPlan(project, plan) : null;
  }

  async planView(choice: PlanChoice): Promise<PlanView> {
    const { geometry, file } = await this.geometry(choice);
    return planView(geometry, file?.meshes() ?? []);
  }

  /** Over the cells of every area that is drawn, end to end. */
  async cells(
    choice: PlanChoice,
    variable: string,
    at: string | undefined,
    wetDepth: number,
  ): Promise<CellField> {
    if (variable === 'ground') {
      const { file } = await this.geometry(choice);
      const levels = certain(file)
        .meshes()
        .flatMap((mesh) => (mesh.isDrawable ? [Float32Array.from(certain(mesh.ground()))] : []));
      return { values: joined(levels), unit: rasUnit('elevation', certain(file).units), source: 'geometry' };
    }
    let plans = await this.plans(choice);
    // The cells on show are the working copy's, and a difference is on the first plan's.
    if (choice.versus === ORIGINAL) plans = [certain(plans[1]), plans[0]];
    const fields = await Promise.all(
      plans[0].results
        .meshes()
        .flatMap((mesh) => (mesh.isDrawable ? cellField(plans, mesh, variable, at, wetDepth) : [])),
    );
    const values = joined(fields.map((field) => field.values));
    if (choice.versus === ORIGINAL) values.forEach((value, cell) => (values[cell] = -value));
    return transfer({ ...certain(fields[0]), values }, [values.buffer]);
  }

  async chart(choice: PlanChoice, args: PlotArguments): ReturnType<typeof lineChartOf> {
    return lineChartOf(await this.plans(choice), { ...args, other_profile: choice.versusProfile });
  }

  /** A reach's profile or a cross section, where there are no results to draw on it. */
  async ground(choice: PlanChoice, { river, reach, station }: Locator): Promise<LineChart> {
    const [{ geometry }, units] = [
      await this.geometry(choice),
      await (await this.open(choice.session)).units(),
    ];
    const unit = rasUnit('length', units);
    return station === undefined
      ? groundProfile(geometry, unit, river, reach)
      : groundSection(
          certain(geometry.sections[findPlace(geometry.sections, { river, reach, station })]),
          unit,
        );
  }

  async seriesChange(
    choice: PlanChoice,
    where: Locator,
    variable?: string,
  ): Promise<z.infer<typeof seriesComparison>> {
    const [{ results }, other] = await this.plans(choice);
    const series = await readRasSeries(results, where, variable);
    return compareSeries(
      series,
      await readRasSeries(certain(other).results, sameLocator(where, results), series.variable),
      0,
    );
  }

  async comparison(
    choice: PlanChoice,
    profile: string | undefined,
    wetDepth: number,
  ): Promise<PlanComparison> {
    const [base, other = base] = await this.plans(choice);
    const steps = stepsToCompare(base.results, other.results, profile, choice.versusProfile);
    return comparePlans(base.results, other.results, steps, 0, wetDepth);
  }

  async table(
    choice: PlanChoice,
    name: RasTableName,
    at: string | undefined,
    wetDepth: number,
  ): Promise<Table> {
    const project = await this.open(choice.session);
    return RAS_TABLES[name]({
      project,
      plan: choice.plan,
      units: await project.units(),
      at,
      wetDepth,
      geometry: () => this.geometry(choice),
      results: async () => (await this.results(choice)).results,
    });
  }

  private open(session: string): Promise<RasProject> {
    return rasSessions(this.services).open(session);
  }

  private results({ session, plan }: PlanChoice): Promise<OpenResults> {
    return openResults(this.services, session, plan ?? undefined);
  }

  private async other(choice: PlanChoice): Promise<OpenResults> {
    if (choice.versus !== ORIGINAL) return this.results({ ...choice, plan: choice.versus });
    return {
      ...(await this.results({ ...choice, session: (await this.open(choice.session)).record.copy_of ?? '' })),
      id: ORIGINAL,
    };
  }

  private async plans(choice: PlanChoice): Promise<Plans> {
    const base = await this.results(choice);
    if (choice.versus === null) return [base];
    const other = await this.other(choice);
    requireSameUnits(base.results, other.results);
    // A change is always the edited plan less the original.
    return choice.versus === ORIGINAL ? [other, base] : [base, other];
  }

  /** As the plan was computed, so that its results fit it; without results, as the text stands. */
  private async geometry(choice: PlanChoice): Promise<{ geometry: Geometry; file: RasHdf | null }> {
    const file = (await this.results(choice).catch(() => null))?.results;
    const own = file?.geometry();
    return file && own && own.sections.length + own.areas.length > 0
      ? { geometry: own, file }
      : geometryFor(await this.open(choice.session), { plan: choice.plan ?? undefined });
  }
}

function intersectionOf<T>([first = [], ...rest]: T[][]): T[] {
  return first.filter((item) => rest.every((list) => list.includes(item)));
}
