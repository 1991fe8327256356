import { certain } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { RecentLoads } from '../../core/memo.ts';
import { formatNumber } from '../../core/numbers.ts';
import { unknownName } from '../../core/suggest.ts';
import { columnLabel, type Table } from '../../core/table.ts';
import { counted } from '../../core/text.ts';
import { unitLabel } from '../../core/units.ts';
import { checklistOf, type ChecklistRow, readinessOf } from '../../report/swmr/checklist.ts';
import { type AttachedFigure, type Details, DETAILS, FIGURES } from '../../report/swmr/details.ts';
import { type Verification, VERIFICATION } from '../../report/swmr/verification.ts';
import { type Classed, LINK_CLASSES, NODE_CLASSES } from '../../review/class-names.ts';
import { classTable } from '../../review/classes.ts';
import { type Configuration, CONFIGURATION, entryFor } from '../../review/configuration.ts';
import { type Criteria, criteriaFor } from '../../review/criteria.ts';
import { DECISIONS } from '../../review/findings/decisions.ts';
import type { FindingGroup } from '../../review/findings/register.ts';
import type { SecondRun } from '../../review/reconciliation/second-run.ts';
import { tally, worstFirst } from '../../review/screening/screening.ts';
import { type RunStudy, screeningStatus, type Study, studyOf } from '../../review/study.ts';
import { type Answer, Queries } from '../../sql/query.ts';
import { catalogOf } from '../../tools/query.ts';
import type { Services } from '../../tools/tool.ts';
import { type Attachment, currentRun } from '../../workspace/session.ts';
import type { Categories } from '../map/painter.ts';

export interface ReportState {
  details: Details;
  settings: Configuration;
  figures: AttachedFigure[];
  /** Newest first. */
  written: Attachment[];
  checklist: ChecklistRow[];
  readiness: number;
}

/** What the review's views draw, whole and unpaged. Like `ViewData`, it changes nothing. */
export class ReviewData {
  private readonly studies = new RecentLoads<Study>(1);

  constructor(private readonly services: Services) {}

  async findings(id: string): Promise<{ groups: FindingGroup[]; unassessed: string[]; verdict?: string }> {
    const study = await this.study(id);
    return {
      groups: study.groups(),
      unassessed: study.unassessed(),
      verdict: study.reconciliation?.summary.verdict,
    };
  }

  async screening(id: string): Promise<{
    status: string;
    checks: ReturnType<typeof tally>;
    unassessed: string[];
    verdict: string;
    second?: SecondRun['summary'] & { count: number };
  }> {
    const study = await this.runStudy(id);
    const second = study.secondRun;
    return {
      second: second ? { ...second.summary, count: second.differences.rows.length } : undefined,
      status: screeningStatus(study),
      checks: tally(study.screening),
      unassessed: study.unassessed(),
      verdict: study.reconciliation.summary.verdict,
    };
  }

  /** `name` is that of a SQL table of the review. */
  async table(id: string, name: string): Promise<Table> {
    const study = await this.runStudy(id);
    const { screening, reconciliation, model, classes } = study;
    const all: Table[] = [
      ...Object.values<Table>(screening),
      reconciliation.differences,
      reconciliation.continuity,
      classTable(model, classes),
      ...(study.secondRun ? [study.secondRun.differences] : []),
    ];
    const table = all.find((each) => each.name === name);
    if (!table)
      throw unknownName(
        'check',
        name,
        all.map((each) => each.name),
      );
    return { name, title: table.title, columns: table.columns, rows: worstFirst(table.rows) };
  }

  async criteria(id: string): Promise<{ criteria: Criteria; settings: Configuration }> {
    const settings = CONFIGURATION.of(await this.services.workspace.session(id));
    return { criteria: criteriaFor(settings), settings };
  }

  async categories(id: string, kind: 'node' | 'link'): Promise<Categories> {
    const all: Classed<string>[] = (await this.study(id)).classes[kind];
    const present = (kind === 'node' ? NODE_CLASSES : LINK_CLASSES).filter((name) =>
      all.some((each) => each.class === name),
    );
    const inferred = all.filter(({ class_source }) => class_source === 'inferred').length;
    return {
      kind,
      classes: Int8Array.from(all, (each) => present.findIndex((name) => name === each.class)),
      labels: present.map(columnLabel),
      detail: `${formatNumber(inferred)} of ${counted(all.length, kind)} inferred`,
    };
  }

  /** Null for an element that the model lacks. `number` is its entrance elevation or its flow limit. */
  async classOf(
    id: string,
    kind: 'node' | 'link',
    name: string,
  ): Promise<(Classed<string> & { type: string; number?: number; unit: string }) | null> {
    const { model, classes, settings } = await this.study(id);
    const index = kind === 'node' ? model.nodes() : model.links();
    const [element, classed] = [index.get(name), classes[kind][index.indexOf(name)]];
    if (!element || !classed) return null;
    const number = entryFor(
      kind === 'node' ? settings.entrance_elevations : settings.special_link_limits,
      element.id,
    );
    return {
      ...classed,
      type: element.kind,
      number,
      unit: unitLabel(kind === 'node' ? 'length' : 'flow', model.options().flowUnits),
    };
  }

  async report(id: string): Promise<ReportState> {
    const [study, session] = [await this.runStudy(id), await this.services.workspace.session(id)];
    const details = DETAILS.of(session);
    const checklist = checklistOf(study, {
      details: { project_name: session.name, ...details },
      include_model_appendix: true,
    });
    return {
      details,
      settings: study.settings,
      figures: FIGURES.of(session),
      written: session.attachments.filter(({ role }) => role === 'report' || role === 'package').reverse(),
      checklist: checklist.rows,
      readiness: certain(readinessOf(checklist).rows.at(-1)).score_pct,
    };
  }

  async verification(id: string): Promise<Verification | null> {
    return VERIFICATION.of(await this.services.workspace.session(id));
  }

  async catalog(id: string): Promise<{ name: string; title: string }[]> {
    return (await catalogOf(this.services, id)).map(({ name, title }) => ({ name, title }));
  }

  async sql(id: string, text: string): Promise<Answer> {
    return new Queries(await catalogOf(this.services, id), this.services.startSqlWorker).sql(
      text,
      0,
      LIMITS.queryResultRows,
    );
  }

  /** Views ask again at every change to a session, most of which leave its review as it was. */
  private async study(id: string): Promise<Study> {
    const session = await this.services.workspace.session(id);
    const key = JSON.stringify([
      id,
      currentRun(session)?.id,
      currentRun(session, 'second')?.id,
      session.inputs,
      CONFIGURATION.of(session),
      DECISIONS.of(session).length,
    ]);
    return this.studies.get(key, () => studyOf(this.services.swmm, session));
  }

  private async runStudy(id: string): Promise<RunStudy> {
    await this.services.swmm.current(id);
    return (await this.study(id)) as RunStudy;
  }
}
