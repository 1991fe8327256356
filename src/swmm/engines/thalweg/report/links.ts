import type { Inlet, Street } from '../../../../../wasm/model/inlets.ts';
import { type Link, type Pump, RegulatorKind } from '../../../../../wasm/model/network.ts';
import { Routing } from '../../../../../wasm/model/project.ts';
import { Family } from '../../../../../wasm/model/section.ts';
import type { LinkStats } from '../../../../../wasm/model/statistics.ts';
import { certain } from '../../../../core/errors.ts';
import { isPipe } from '../load/link-checks.ts';
import type { Loader } from '../load/loader.ts';
import { kindName } from './input.ts';
import { type Block, cell, type Column, figure, label, summary } from './layout.ts';
import { hoursShown } from './nodes.ts';
import { carriedMass, flowColumn, loadColumns, termsOf, timeColumn } from './terms.ts';

const REGIME_HEADS = ['|Dry', 'Up|Dry', 'Down|Dry', 'Sub|Crit', 'Sup|Crit', 'Up|Crit', 'Down|Crit'];

export function linkSummaries(load: Loader): Block {
  const { units, settings, project } = load;
  const { shortLength, millions, perMillion, flow } = termsOf(load);
  const name = (head: string): Column<Link> => label(head, 20, (link) => load.links.nameOf(link));
  const typeOf = (link: Link): string => {
    if (link.section.family === Family.None && !link.pump) return 'DUMMY';
    return load.linkShapes.get(link)?.name === 'IRREGULAR' ? 'CHANNEL' : kindName('link', link.kind);
  };
  const velocityOf = ({ stats }: Link): string =>
    stats.maxVelocity * units.length > 50 ? ' >50.00' : cell(stats.maxVelocity * units.length, 0, 2);
  const share = (head: string, time: (stats: LinkStats) => number): Column<Link> =>
    figure(`Time|${head}`, 6, 2, ({ stats }) => time(stats) / project.steps.reportedTime);
  const hours = (head: string, width: number, time: (stats: LinkStats) => number): Column<Link> =>
    figure(head, width, 2, ({ stats }) => hoursShown(time(stats)));
  const ofPump = (
    head: string,
    width: number,
    decimals: number,
    value: (pump: Pump, link: Link) => number,
  ): Column<Link> => figure(head, width, decimals, (link) => value(certain(link.pump), link));
  return [
    ...streetSummary(load),
    ...summary('Link Flow Summary', project.links, [
      name('Link'),
      label('Type', 9, typeOf),
      flowColumn(load, 'Maximum|¦Flow¦', 9, ({ stats }) => stats.maxFlow),
      timeColumn(load, 13, ({ stats }) => stats.maxFlowDate),
      {
        head: `Maximum|¦Veloc¦|${shortLength}/sec`,
        width: 10,
        text: (link) => (isPipe(link) ? velocityOf(link) : ''),
      },
      figure('Max/|Full|Flow', 8, 2, (link) =>
        link.fullFlow > 0 ? link.stats.maxFlow / link.fullFlow / link.barrels : null,
      ),
      figure('Max/|Full|Depth', 8, 2, ({ section, regulator, stats }) =>
        section.family === Family.None || regulator?.kind === RegulatorKind.BottomOrifice
          ? null
          : stats.maxDepth / section.fullDepth,
      ),
    ]),
    ...summary('Flow Classification Summary', settings.routing === Routing.Dynamic ? project.conduits : [], [
      name('Conduit'),
      figure('Adjusted|/Actual|Length', 9, 2, (link) => link.routedLength / link.givenLength),
      ...REGIME_HEADS.map((head, regime) => share(head, ({ timeInRegime }) => certain(timeInRegime[regime]))),
      share('Norm|Ltd', (stats) => stats.timeNormalLimited),
      share('Inlet|Ctrl', (stats) => stats.timeInletControlled),
    ]),
    ...summary(
      'Conduit Surcharge Summary',
      project.conduits.filter(
        ({ stats }) => stats.timeFullUpstream + stats.timeFullDownstream + stats.timeAboveFullFlow > 0,
      ),
      [
        name('Conduit'),
        hours('Hours|Full|Both Ends', 12, (stats) => stats.timeFull),
        hours('Hours|Full|Upstream', 10, (stats) => stats.timeFullUpstream),
        hours('Hours|Full|Dnstream', 10, (stats) => stats.timeFullDownstream),
        hours('Hours|Above Full|Normal Flow', 13, (stats) => stats.timeAboveFullFlow),
        hours('Hours|Capacity|Limited', 11, (stats) => stats.timeCapacityLimited),
      ],
      { ifEmpty: 'No conduits were surcharged.' },
    ),
    ...summary(
      'Pumping Summary',
      project.links.filter(({ pump }) => pump),
      [
        name('Pump'),
        ofPump('Percent|Utilized', 9, 2, (pump) => (100 * pump.runningTime) / project.steps.reportedTime),
        ofPump('Number of|Start-Ups', 12, 0, (pump) => pump.starts),
        // EPA SWMM counts the time before a pump first starts.
        ofPump(`Min|Flow|${flow}`, 10, 2, () => 0),
        ofPump(`Avg|Flow|${flow}`, 10, 2, (pump) => (pump.flowSum * units.flow) / (pump.runningSteps || 1)),
        ofPump(`Max|Flow|${flow}`, 10, 2, (_, { stats }) => stats.maxFlow * units.flow),
        ofPump(`Total|Volume|${millions}`, 10, 3, (pump) => pump.volume * perMillion),
        ofPump('Power|Usage|Kw-hr', 10, 2, (pump) => pump.energy),
        ofPump('% Off|Curve|Low', 7, 1, (pump) => (100 * pump.timeBelowCurve) / (pump.runningTime || 1)),
        ofPump('% Off|Curve|High', 7, 1, (pump) => (100 * pump.timeAboveCurve) / (pump.runningTime || 1)),
      ],
    ),
    ...summary('Link Pollutant Load Summary', settings.hasQuality ? project.links : [], [
      name('Link'),
      ...loadColumns<Link>(load, ({ loads }, p) => carriedMass(load, p, certain(loads[p])), '', 10_000),
    ]),
  ];
}

function streetSummary(load: Loader): Block {
  const { units } = load;
  const { shortLength, flow } = termsOf(load);
  const streetOf = (link: Link): Street | undefined => load.linkShapes.get(link)?.survey?.street;
  const ofInlet = (head: string, value: (inlet: Inlet, peak: number) => number): Column<Link> =>
    figure(head, 9, 2, ({ inlet, stats }) =>
      inlet?.flowSteps ? value(inlet, stats.maxFlow * units.flow) : null,
    );
  return summary('Street Flow Summary', load.project.links.filter(streetOf), [
    label('Street Conduit', 16, (link) => load.links.nameOf(link)),
    figure(`Peak|Flow|${flow}`, 10, 3, ({ stats }) => stats.maxFlow * units.flow),
    figure(
      `Maximum|Spread|${shortLength}`,
      10,
      3,
      (link) =>
        Math.min(link.stats.maxWidth / certain(streetOf(link)).sides, certain(streetOf(link)).crownWidth) *
        units.length,
    ),
    figure(`Maximum|Depth|${shortLength}`, 10, 3, ({ stats }) => stats.maxDepth * units.length),
    label(' Inlet| Design', 19, ({ inlet }) => (inlet ? ` ${load.inletDesigns.nameOf(inlet.design)}` : '')),
    label('Inlet|Location', 9, ({ inlet }) => (inlet ? (inlet.isOnSag ? 'ON-SAG' : 'ON-GRADE') : '')),
    figure('Inlet|Count', 7, 0, ({ inlet }) => inlet?.count ?? null),
    ofInlet('Peak|Flow|Capture|Pcnt', (inlet) => 100 * inlet.peakCapture),
    ofInlet('Avg.|Flow|Capture|Pcnt', (inlet) => (100 * inlet.captureSum) / (inlet.captureSteps || 1)),
    ofInlet('Bypass|Flow|Freq|Pcnt', (inlet) => (100 * inlet.bypassSteps) / (inlet.captureSteps || 1)),
    ofInlet('Back|Flow|Freq|Pcnt', (inlet) => (100 * inlet.backflowSteps) / inlet.flowSteps),
    ofInlet(
      `Peak|Capture|/ Inlet|${flow}`,
      (inlet, peak) => (peak * inlet.peakCapture) / inlet.sides / inlet.count,
    ),
    ofInlet(`Peak|Bypass|Flow|${flow}`, (inlet, peak) => peak * (1 - inlet.peakCapture)),
  ]);
}
