import { group } from 'd3';
import { z } from 'zod';
import { certain } from '../../core/errors.ts';
import type { Table } from '../../core/table.ts';
import { CRITERIA_UNITS } from '../../core/units.ts';
import { ELEMENT_KINDS } from '../../swmm/elements.ts';
import type { SwmmModel } from '../../swmm/inp/model.ts';
import { columnsOf } from '../../swmm/summaries/columns.ts';
import { CRITERION_STATUSES } from '../criteria.ts';
import { CATCHMENT_RULES } from './catchment-rules.ts';
import { decision, type Decision, latestDecisions, numbersOf } from './decisions.ts';
import { NETWORK_RULES } from './network-rules.ts';
import { RESULT_RULES } from './result-rules.ts';
import { type Evidence, type Hit, type Rule, SEVERITIES, type Severity } from './rule.ts';
import { RUN_RULES } from './run-rules.ts';
import { TEXT_RULES } from './text-rules.ts';

const RULES = [...TEXT_RULES, ...CATCHMENT_RULES, ...NETWORK_RULES, ...RUN_RULES, ...RESULT_RULES];
/** This many of each group come before the rest of any, so that a first page shows every kind of finding. */
const LEADING = 3;

export const findingRow = z.object({
  finding_id: z.string().describe('The group and the element; the same at every run'),
  group_id: z.string(),
  severity: z.enum(SEVERITIES),
  category: z.string(),
  finding_type: z.string(),
  object_type: z.string(),
  object_id: z.string(),
  line: z.number().nullable(),
  deterministic_basis: z.string(),
  value: z.number().nullable(),
  limit: z.number().nullable(),
  units: z.string(),
  rule_id: z.string().describe("The criterion's id in its pack, or else the group's"),
  criterion_status: z.string().nullable(),
  recommended_action: z.string(),
  proposed_parameter: z.string().nullable(),
  proposed_value: z.number().nullable(),
  engineer_decision: decision,
  resolution_status: z
    .enum(['open', 'decided', 'reopened'])
    .describe('Reopened: its numbers have changed since it was decided'),
  reviewer_comment: z.string(),
  decided_by: z.string().nullable(),
});

export const groupRow = z.object({
  group_id: z.string(),
  severity: z.enum(SEVERITIES).describe('Of its worst finding'),
  category: z.string(),
  finding_type: z.string(),
  count: z.number(),
  open: z.number(),
  worst: z.string(),
  recommended_action: z.string(),
});

export type Finding = z.infer<typeof findingRow>;
export type FindingGroup = z.infer<typeof groupRow> & { findings: Finding[] };

const rank = ({ severity }: { severity: Severity }): number => SEVERITIES.indexOf(severity);

/** One group per rule that holds anywhere. Groups, and the findings in each, are worst first. */
export function findingGroups(evidence: Evidence, decisions: readonly Decision[]): FindingGroup[] {
  const latest = latestDecisions(decisions);
  const groups = RULES.flatMap((rule): FindingGroup[] => {
    const sizeOf = ({ size, value, limit }: Hit): number => size ?? Math.abs((value ?? 0) - (limit ?? 0));
    const hits = rule
      .find(evidence)
      .map((hit) => ({ severity: rule.severity, ...hit }))
      .sort((a, b) => rank(a) - rank(b) || sizeOf(b) - sizeOf(a));
    const findings = Array.from(
      group(hits, (hit) => idOf(rule, hit, evidence.model)),
      ([id, same]) => {
        const basis = [...new Set(same.map((hit) => hit.basis))].join(' ');
        return findingOf(id, rule, { ...certain(same[0]), basis }, evidence, latest.get(id));
      },
    );
    const [worst] = findings;
    if (!worst) return [];
    const { group_id, severity, category, finding_type, recommended_action } = worst;
    const open = findings.filter(({ resolution_status }) => resolution_status !== 'decided').length;
    const where =
      worst.object_type === 'model' || worst.object_type === 'option' ? '' : `${worst.object_id}: `;
    return [
      {
        group_id,
        severity,
        category,
        finding_type,
        count: findings.length,
        open,
        worst: where + worst.deterministic_basis,
        recommended_action,
        findings,
      },
    ];
  });
  return groups.sort((a, b) => rank(a) - rank(b));
}

export function registerOf(groups: readonly FindingGroup[]): Table<Finding> {
  const rows = [
    ...groups.flatMap(({ findings }) => findings.slice(0, LEADING)),
    ...groups.flatMap(({ findings }) => findings.slice(LEADING)),
  ];
  return { name: 'findings', title: 'Findings', columns: columnsOf(findingRow, CRITERIA_UNITS), rows };
}

/** A node and a link may share a name, so the kind is spelt out for the later of the two. */
function idOf(rule: Rule, { about: { kind, id } }: Hit, model: SwmmModel): string {
  const isShared =
    kind === 'link'
      ? model.nodes().get(id)
      : kind === 'subcatchment' && (model.nodes().get(id) ?? model.links().get(id));
  return `${rule.id}:${isShared ? `${kind} ` : ''}${id}`;
}

function findingOf(
  id: string,
  rule: Rule,
  hit: Hit & { severity: Severity },
  { model, criteria }: Evidence,
  decided?: Decision,
): Finding {
  const { about, severity, basis, value = null, limit = null, units = '', proposal } = hit;
  const criterion =
    hit.criterion && (hit.criterion === 'envelope' ? criteria.envelope : criteria.criteria[hit.criterion]);
  const kind = ELEMENT_KINDS.find((each) => each === about.kind);
  const isCurrent = decided?.findings[id] === numbersOf({ value, limit });
  return {
    finding_id: id,
    group_id: rule.id,
    severity,
    category: rule.category,
    finding_type: rule.title,
    object_type: about.kind,
    object_id: about.id,
    line: (kind ? model.element({ kind, id: about.id })?.line : 'line' in about ? about.line : null) ?? null,
    deterministic_basis: basis,
    value,
    limit,
    units,
    rule_id: criterion?.rule_id || rule.id,
    criterion_status: criterion ? CRITERION_STATUSES[criterion.status] : null,
    recommended_action: rule.action,
    proposed_parameter: proposal?.parameter ?? null,
    proposed_value: proposal?.value ?? null,
    engineer_decision: decided && isCurrent ? decided.decision : 'defer',
    resolution_status: !decided || decided.decision === 'defer' ? 'open' : isCurrent ? 'decided' : 'reopened',
    reviewer_comment: decided?.comment ?? '',
    decided_by: decided?.by ?? null,
  };
}
