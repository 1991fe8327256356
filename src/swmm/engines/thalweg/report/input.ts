import { type Link, LinkKind, PumpKind } from '../../../../../wasm/model/network.ts';
import { Routing } from '../../../../../wasm/model/project.ts';
import { certain } from '../../../../core/errors.ts';
import { SECONDS_PER_DAY, SECONDS_PER_HOUR, stamp } from '../../../../core/time.ts';
import { LINK_TYPES, NODE_TYPES } from '../../../elements.ts';
import { swmmMoment } from '../../../inp/values.ts';
import { infiltrationOption } from '../load/land.ts';
import { givenFrom, givenTo } from '../load/layout.ts';
import type { Loader } from '../load/loader.ts';
import type { Names } from '../load/names.ts';
import { filled } from '../load/records.ts';
import type { Survey } from '../load/surveys.ts';
import { lidLabels, placedLids } from './land.ts';
import { banner, type Block, cell, type Column, dotted, echo, figure, label } from './layout.ts';
import { pollutantNames, termsOf } from './terms.ts';

const KIND_NAMES = { node: NODE_TYPES, link: LINK_TYPES };

export function kindName(element: keyof typeof KIND_NAMES, kind: number): string {
  return certain(KIND_NAMES[element][kind]).toUpperCase();
}

export function clockText(seconds: number): string {
  return `${String(Math.floor(seconds / SECONDS_PER_HOUR)).padStart(2, '0')}${stamp(seconds).slice(13)}`;
}

export function optionsBlock(load: Loader): Block {
  const { settings: s, project, model, units } = load;
  const options = model.options();
  const [hasLand, hasLinks, isDynamic] = [
    project.subcatchments.length > 0,
    project.links.length > 0,
    s.routing === Routing.Dynamic,
  ];
  const item = (name: string, value: string | boolean, applies = true): Block =>
    applies ? [`${dotted(name)} ${value === true ? 'YES' : value || 'NO'}`] : [];
  return [
    ...banner('Analysis Options'),
    ...item('Flow Units', load.flowUnits),
    'Process Models:',
    ...item('  Rainfall/Runoff', load.gauges.all.length > 0 && !options.isOn('IGNORE_RAINFALL')),
    ...item('  RDII', model.section('HYDROGRAPHS').length > 0 && !options.isOn('IGNORE_RDII')),
    ...item('  Snowmelt', s.melts),
    ...item('  Groundwater', s.hasGroundwater),
    ...item('  Flow Routing', s.routes && hasLinks),
    ...item('  Ponding Allowed', s.allowsPonding, s.routes && hasLinks),
    ...item('  Water Quality', s.hasQuality),
    ...item('Infiltration Method', infiltrationOption(load), hasLand),
    ...item('Flow Routing Method', certain(['STEADY', 'KINWAVE', 'DYNWAVE'][s.routing]), hasLinks),
    ...item('Surcharge Method', s.usesSlot ? 'SLOT' : 'EXTRAN', isDynamic),
    ...item('Starting Date', swmmMoment(options.start).join(' ')),
    ...item('Ending Date', swmmMoment(options.end).join(' ')),
    ...item('Antecedent Dry Days', s.dryDays.toFixed(1)),
    ...item('Report Time Step', clockText(s.reportStep)),
    ...item('Wet Time Step', clockText(s.wetStep), hasLand),
    ...item('Dry Time Step', clockText(s.dryStep), hasLand),
    ...item('Routing Time Step', `${s.routingStep.toFixed(2)} sec`, hasLinks),
    ...item('Variable Time Step', s.courantFactor > 0, hasLinks && isDynamic),
    ...item('Maximum Trials', String(s.maxTrials), hasLinks && isDynamic),
    ...item('Number of Threads', '1', hasLinks && isDynamic),
    ...item(
      'Head Tolerance',
      `${(s.headTolerance * units.length).toFixed(6)} ${termsOf(load).shortLength}`,
      hasLinks && isDynamic,
    ),
    '',
  ];
}

export function rainFileBlock(load: Loader): Block {
  const files = load.interfaceFiles.has('USE RAINFALL')
    ? []
    : load.gauges.all.flatMap(({ row, file }) =>
        file && row.form === 'FILE' ? [{ ...file, station: row.station }] : [],
      );
  return echo('Rainfall File Summary', files, [
    label('Station|ID', 10, ({ station }) => station),
    label('First|Date', 13, ({ times }) => swmmMoment(times[0] ?? 0)[0]),
    label('Last|Date', 13, ({ times }) => swmmMoment(times.at(-1) ?? 0)[0]),
    {
      head: 'Recording|Frequency',
      width: 10,
      text: ({ intervalSeconds }) => `${Math.floor(intervalSeconds / 60)} min`,
    },
    figure('Periods|w/Precip', 10, 0, ({ times }) => times.length),
    figure('Periods|Missing', 11, 0, ({ missingPeriods }) => missingPeriods),
    figure('Periods|Malfunc.', 11, 0, () => 0),
  ]);
}

function landBlocks(load: Loader): Block {
  const { pollutants, landUses, subcatchments, nodes, units } = load;
  const named = <T>(names: Names<T>): Column<T> => label('Name', 20, (row) => names.nameOf(row));
  return [
    ...echo('Pollutant Summary', pollutants.all, [
      named(pollutants),
      label('Units', 6, (p) => load.concentrationUnits[pollutants.all.indexOf(p)] ?? ''),
      figure('Ppt.|Concen.', 10, 2, (p) => p.inRain),
      figure('GW|Concen.', 10, 2, (p) => p.inGroundwater),
      figure('Kdecay|1/days', 10, 2, (p) => p.decay * SECONDS_PER_DAY),
      label('   CoPollutant', 15, (p) =>
        p.coPollutant < 0
          ? ''
          : `   ${pollutantNames(load)[p.coPollutant] ?? ''}  (${p.coFraction.toFixed(2)})`,
      ),
    ]),
    ...echo('Landuse Summary', landUses.all, [
      named(landUses),
      figure('Sweeping|Interval', 11, 2, (use) => use.sweepInterval),
      figure('Maximum|Removal', 10, 2, (use) => use.sweepAvailability),
      figure('Last|Swept', 10, 2, (use) => use.daysSinceSwept),
    ]),
    ...echo('Raingage Summary', load.gauges.all, [
      named(load.gauges),
      label('Data Source', 31, ({ row }) => (row.form === 'FILE' ? row.file : row.series)),
      label('Data|Type', 11, ({ row, series }) => (series && row.format) ?? ''),
      {
        head: 'Recording|Interval',
        width: 10,
        text: ({ series, interval }) => (series ? ` ${Math.floor(interval / 60)} min.` : ''),
      },
    ]),
    ...echo('Subcatchment Summary', subcatchments.all, [
      named(subcatchments),
      figure('Area', 11, 2, (land) => land.area * units.landArea),
      figure('Width', 10, 2, (land) => land.width * units.length),
      figure('%Imperv', 10, 2, (land) => 100 * land.imperviousFraction),
      figure('%Slope', 10, 4, (land) => 100 * land.slope),
      label('Rain Gage', 21, (land) => certain(load.gaugeOf.get(land)).row.id),
      label('Outlet', 21, (land) =>
        land.outletNode
          ? nodes.nameOf(land.outletNode)
          : subcatchments.nameOf(certain(land.outletSubcatchment)),
      ),
    ]),
    ...echo('LID Control Summary', placedLids(load), [
      ...lidLabels(load),
      figure('No. of|Units', 7, 0, ({ unit }) => unit.count),
      figure('Unit|Area', 12, 2, ({ unit }) => unit.area * units.length * units.length),
      figure('Unit|Width', 12, 2, ({ unit }) => unit.width * units.length),
      figure('% Area|Covered', 12, 2, ({ unit, land }) => (100 * unit.area * unit.count) / land.area),
      figure('% Imperv|Treated', 12, 2, ({ unit }) => 100 * unit.fromImpervious),
      figure('% Perv|Treated', 12, 2, ({ unit }) => 100 * unit.fromPervious),
    ]),
  ];
}

function networkBlocks(load: Loader): Block {
  const { nodes, links, project } = load;
  const { length, flow } = load.units;
  const fed = new Set(
    [...project.externalInflows, ...project.dryWeatherInflows, ...project.rdiiInflows].map(
      ({ node }) => node,
    ),
  );
  const ofConduit = (value: (link: Link) => number) => (link: Link) =>
    link.kind === LinkKind.Conduit ? value(link) : null;
  return [
    ...echo('Node Summary', nodes.all, [
      label('Name', 20, (node) => nodes.nameOf(node)),
      label('Type', 17, (node) => kindName('node', node.kind)),
      figure('Invert|Elev.', 10, 2, (node) => node.invert * length),
      figure('Max.|Depth', 10, 2, (node) => node.fullDepth * length),
      figure('Ponded|Area', 10, 1, (node) => node.pondedArea * length * length),
      label('   External|   Inflow', 12, (node) => (fed.has(node) ? '   Yes' : '')),
    ]),
    ...echo('Link Summary', links.all, [
      label('Name', 16, (link) => links.nameOf(link)),
      label('From Node', 17, (link) => nodes.nameOf(givenFrom(link))),
      label('To Node', 17, (link) => nodes.nameOf(givenTo(link))),
      label('Type', 13, ({ pump, kind }) =>
        pump
          ? `${pump.kind === PumpKind.Ideal ? 'IDEAL' : `TYPE${pump.kind + 1}`} PUMP`
          : kindName('link', kind),
      ),
      figure(
        'Length',
        10,
        1,
        ofConduit((link) => link.givenLength * length),
      ),
      figure(
        '%Slope',
        10,
        4,
        ofConduit((link) => 100 * link.slope * link.direction),
      ),
      figure(
        'Roughness',
        10,
        4,
        ofConduit((link) => link.roughness),
      ),
    ]),
    ...echo(
      'Cross Section Summary',
      links.all.filter(({ kind }) => kind === LinkKind.Conduit),
      [
        label('Conduit', 16, (link) => links.nameOf(link)),
        label('Shape', 17, (link) => load.linkShapes.get(link)?.label ?? ''),
        figure('Full|Depth', 9, 2, ({ section }) => section.fullDepth * length),
        figure('Full|Area', 9, 2, ({ section }) => section.fullArea * length * length),
        figure('Hyd.|Rad.', 9, 2, ({ section }) => section.fullRadius * length),
        figure('Max.|Width', 9, 2, ({ section }) => section.maxWidth * length),
        figure('No. of|Barrels', 9, 0, (link) => link.barrels),
        figure('Full|Flow', 9, 2, (link) => link.fullFlow * flow),
      ],
    ),
  ];
}

function surveyBlock(kind: string, surveys: [string, Survey][]): Block {
  const listed = (name: string, values: number[], full = certain(values.at(-1))): Block => [
    `${name}:`,
    ...filled(10).map(
      (_, line) =>
        ' '.repeat(8) +
        values
          .slice(5 * line + 1, 5 * line + 6)
          .map((value) => cell(value / full, 11, 4))
          .join(''),
    ),
  ];
  const bodies = surveys.flatMap(([id, { areas, radii, widths, maxWidth }]) => [
    '',
    `${kind} ${id}`,
    ...listed('Area', areas),
    ...listed('Hrad', radii),
    ...listed('Width', widths, maxWidth),
  ]);
  return surveys.length > 0 ? [...banner(`${kind} Summary`), ...bodies, ''] : [];
}

export function inputBlocks(load: Loader): Block {
  const counts = {
    'rain gages': load.gauges,
    subcatchments: load.subcatchments,
    nodes: load.nodes,
    links: load.links,
    pollutants: load.pollutants,
    'land uses': load.landUses,
  };
  const withNames = (surveys: Names<Survey>): [string, Survey][] =>
    surveys.all.map((survey) => [surveys.nameOf(survey), survey]);
  return [
    ...banner('Element Count'),
    ...Object.entries(counts).map(([kind, { all }]) => `${dotted(`Number of ${kind}`, 27)} ${all.length}`),
    '',
    ...landBlocks(load),
    ...networkBlocks(load),
    ...surveyBlock(
      'Shape',
      Array.from(load.shapes, ([curve, survey]) => [load.curves.nameOf(curve), survey]),
    ),
    ...surveyBlock('Transect', withNames(load.transects)),
    ...surveyBlock('Street', withNames(load.streets)),
  ];
}
