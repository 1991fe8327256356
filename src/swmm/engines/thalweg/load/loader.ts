import type { Observed } from '../../../../../wasm/model/controls.ts';
import type { InletDesign } from '../../../../../wasm/model/inlets.ts';
import type { Subcatchment } from '../../../../../wasm/model/land.ts';
import type { LidDesign, LidUnit } from '../../../../../wasm/model/lid.ts';
import type { Link, Node } from '../../../../../wasm/model/network.ts';
import { Project } from '../../../../../wasm/model/project.ts';
import type { LandUse, Pollutant } from '../../../../../wasm/model/quality.ts';
import type { Curve, Pattern } from '../../../../../wasm/model/tables.ts';
import { oncePer } from '../../../../core/memo.ts';
import { SECONDS_PER_DAY } from '../../../../core/time.ts';
import { type FlowUnits, isMetric } from '../../../../core/units.ts';
import { GRAMMARS } from '../../../inp/grammar.ts';
import type { SectionName } from '../../../inp/keywords.ts';
import type { SwmmModel } from '../../../inp/model.ts';
import type { SideFiles } from '../../../inp/time-series.ts';
import { type ErrorCode, errorText, Refusal, type WarningCode, warningText } from '../messages.ts';
import { Line } from './line.ts';
import { Names } from './names.ts';
import type { RainSource } from './rain.ts';
import { filled, withFields } from './records.ts';
import { type LinkShape, SectionMaker } from './sections.ts';
import type { Survey } from './surveys.ts';

const MOST_ERRORS = 100;
const FLOWS_PER_CFS = { CFS: 1, GPM: 448.831, MGD: 0.64632, CMS: 0.02832, LPS: 28.317, MLD: 2.4466 };
const US = {
  isMetric: false,
  length: 1,
  volume: 1,
  landArea: 2.2956e-5,
  rainRate: 43_200,
  rainDepth: 12,
  evaporation: 1_036_800,
  groundwaterFlow: 43_560,
};
const METRIC = {
  isMetric: true,
  length: 0.3048,
  volume: 0.02832,
  landArea: 0.92903e-5,
  rainRate: 1_097_280,
  rainDepth: 304.8,
  evaporation: 26_334_720,
  groundwaterFlow: 3048,
};

export function flowFactor(flowUnits: FlowUnits): number {
  return FLOWS_PER_CFS[flowUnits];
}

const keysOf = oncePer((layout: object) => Object.keys(layout));

/** A model on its way into the solver's records, with all that the report will need to name them. */
export class Loader {
  readonly project = new Project();
  readonly settings = this.project.settings;
  readonly units = this.project.units;
  readonly flowUnits: FlowUnits;
  readonly sections: SectionMaker;

  readonly nodes = new Names<Node>();
  readonly links = new Names<Link>();
  readonly subcatchments = new Names<Subcatchment>();
  readonly gauges = new Names<RainSource>();
  readonly curves = new Names<Curve>();
  readonly series = new Names<Curve>();
  readonly patterns = new Names<Pattern>();
  readonly pollutants = new Names<Pollutant>();
  readonly landUses = new Names<LandUse>();
  readonly lidDesigns = new Names<LidDesign>();
  readonly inletDesigns = new Names<InletDesign>();
  readonly transects = new Names<Survey>();
  readonly streets = new Names<Survey>();
  readonly shapes = new Map<Curve, Survey>();
  readonly curveTypes = new Map<Curve, string>();
  /** Series that something other than a gauge uses. */
  readonly takenSeries = new Set<Curve>();
  readonly seriesFiles = new Map<Curve, string>();
  readonly watchedGauges = new Map<Observed, RainSource>();
  readonly linkShapes = new Map<Link, LinkShape>();
  readonly gaugeOf = new Map<Subcatchment, RainSource>();
  readonly concentrationUnits: string[] = [];
  /** By the ids that the solver gives in its notices. */
  readonly actions: { link: string; rule: string }[] = [];
  readonly lidUnits: { unit: LidUnit; land: Subcatchment; file: string | null }[] = [];
  readonly reporting = { disabled: false, input: false, continuity: true, flowStats: true };
  readonly interfaceFiles = new Map<string, string>();

  readonly messages: string[] = [];
  errorCode = 0;
  private readonly lineErrors: { line: number; text: string }[] = [];

  constructor(
    readonly model: SwmmModel,
    readonly files: SideFiles,
  ) {
    this.flowUnits = model.options().flowUnits;
    withFields(this.units, { ...(isMetric(this.flowUnits) ? METRIC : US), flow: flowFactor(this.flowUnits) });
    this.sections = new SectionMaker(this.units.length);
  }

  /** Reads every line of the sections, in the file's order. A line that is refused does not stop the rest. */
  each<S extends SectionName>(sections: S | S[], read: (line: Line, section: S) => void): void {
    const { document } = this.model;
    const rows = ([sections].flat() as S[]).flatMap((section) =>
      Array.from(document.rows(section), (row) => ({ row, section })),
    );
    if (Array.isArray(sections)) rows.sort((a, b) => a.row.line - b.row.line);
    for (const { row, section } of rows) {
      if (this.lineErrors.length > MOST_ERRORS) return;
      try {
        const layout = GRAMMARS[section].layoutOf(row.tokens);
        read(new Line(row.line, row.tokens, keysOf(layout)), section);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.refuseLine(row.line, `[${section}] section`, error);
      }
    }
  }

  refuseLine(line: number, place: string, { message }: Refusal): void {
    this.lineErrors.push({
      line,
      text: `${message} at line ${line} of ${place}:\n  ${this.model.document.lines.get(line)}\n`,
    });
  }

  /** Whether the model is still sound. Errors on lines are reported in their order, as error 200. */
  isSound(): boolean {
    if (this.lineErrors.length > 0) this.errorCode = 200;
    this.messages.push(
      ...this.lineErrors
        .splice(0)
        .sort((a, b) => a.line - b.line)
        .map(({ text }) => text),
    );
    return this.errorCode === 0;
  }

  attempt(step: (load: this) => void): void {
    try {
      step(this);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.fail(error.code, error.subject, error.detail);
    }
  }

  fail(code: ErrorCode, name = '', detail = ''): void {
    this.errorCode = code;
    this.messages.push(errorText(code, name) + (detail && `\n  ${detail}`));
  }

  warn(code: WarningCode, name = ''): void {
    this.messages.push(warningText(code, name));
  }

  /** A series for something other than a gauge. */
  takeSeries(line: Line, item: string | number): Curve {
    const series = line.named(item, this.series);
    this.takenSeries.add(series);
    return series;
  }

  /** The interface file that [FILES] names for a mode and a type, such as "USE HOTSTART". */
  interfaceBytes(use: string, missing: ErrorCode): Uint8Array | null {
    const path = this.interfaceFiles.get(use);
    return path === undefined ? null : this.bytesAt(path, missing);
  }

  bytesAt(path: string, missing: ErrorCode): Uint8Array {
    const bytes = this.files.get(path);
    if (!bytes) throw new Refusal(missing, path);
    return bytes;
  }

  perPollutant(): number[] {
    return filled(this.pollutants.all.length);
  }

  fahrenheit(temperature: number): number {
    return this.units.isMetric ? 1.8 * temperature + 32 : temperature;
  }

  get startDate(): number {
    return this.settings.startDay + this.settings.startSeconds / SECONDS_PER_DAY;
  }
}
