import type { Aquifer, Subcatchment } from '../../../../../wasm/model/land.ts';
import type { LidUnit } from '../../../../../wasm/model/lid.ts';
import { certain } from '../../../../core/errors.ts';
import { sumOf } from '../../../../core/numbers.ts';
import type { Loader } from '../load/loader.ts';
import { type Block, type Column, figure, label, summary } from './layout.ts';
import { loadColumns, termsOf } from './terms.ts';

interface PlacedLid {
  land: Subcatchment;
  unit: LidUnit;
}

export function placedLids({ project }: Loader): PlacedLid[] {
  return project.subcatchments.flatMap((land) =>
    land.lidArea > 0 ? land.lids.map((unit) => ({ land, unit })) : [],
  );
}

export function lidLabels(load: Loader): Column<PlacedLid>[] {
  return [
    label('Subcatchment', 17, ({ land }) => load.subcatchments.nameOf(land)),
    label('LID Control', 17, ({ unit }) => load.lidDesigns.nameOf(unit.design)),
  ];
}

export function landSummaries(load: Loader): Block {
  const { units, settings, project } = load;
  if (load.model.options().isOn('IGNORE_RAINFALL') && !settings.melts && !settings.hasGroundwater) return [];
  const { depth, millions, perMillion, flow, shortLength } = termsOf(load);
  const lands = project.subcatchments.filter(({ area }) => area > 0);
  const name = label<Subcatchment>('Subcatchment', 20, (land) => load.subcatchments.nameOf(land));
  const over = (head: string, volume: (land: Subcatchment) => number): Column<Subcatchment> =>
    figure(`${head}|${depth}`, 11, 2, (land) => (volume(land) * units.rainDepth) / land.area);
  const ofLid = (head: string, value: (unit: LidUnit) => number): Column<PlacedLid> =>
    figure(`${head}|${depth}`, 10, 2, ({ unit }) => value(unit) * units.rainDepth);
  const below = (
    head: string,
    value: (aquifer: Aquifer, land: Subcatchment) => number,
  ): Column<Subcatchment> => figure(head, 9, 2, (land) => value(certain(land.aquifer), land));
  const washoff = settings.hasQuality
    ? project.subcatchments.map((land) => ({ id: load.subcatchments.nameOf(land), loads: land.loads }))
    : [];
  return [
    ...summary('Subcatchment Runoff Summary', lands, [
      name,
      over('Total|Precip', (land) => land.totalPrecipitation),
      over('Total|Runon', (land) => land.totalRunon),
      over('Total|Evap', (land) => land.totalEvaporation),
      over('Total|Infil', (land) => land.totalInfiltration),
      over('Imperv|Runoff', (land) => land.totalImperviousRunoff),
      over('Perv|Runoff', (land) => land.totalPerviousRunoff),
      over('Total|Runoff', (land) => land.totalRunoff),
      figure(`Total|Runoff|${millions}`, 12, 2, (land) => land.totalRunoff * perMillion),
      figure(`Peak|Runoff|${flow}`, 9, 2, (land) => land.maxRunoff * units.flow),
      figure(
        'Runoff|Coeff|',
        8,
        3,
        (land) => land.totalRunoff / (land.totalPrecipitation + land.totalRunon || Infinity),
      ),
    ]),
    ...summary('LID Performance Summary', placedLids(load), [
      ...lidLabels(load),
      ofLid('Total|Inflow', (u) => u.totalInflow),
      ofLid('Evap|Loss', (u) => u.totalEvaporation),
      ofLid('Infil|Loss', (u) => u.totalInfiltration),
      ofLid('Surface|Outflow', (u) => u.totalOutflow),
      ofLid('Drain|Outflow', (u) => u.totalDrained),
      ofLid('Initial|Storage', (u) => u.initialWater),
      ofLid('Final|Storage', (u) => u.water),
      figure(
        'Continuity|Error|%',
        12,
        2,
        ({ unit: u }) =>
          100 *
          (1 -
            (u.water + u.totalEvaporation + u.totalInfiltration + u.totalOutflow + u.totalDrained) /
              (u.initialWater + u.totalInflow || Infinity)),
      ),
    ]),
    ...summary(
      'Groundwater Summary',
      lands.filter(({ aquifer }) => aquifer && settings.hasGroundwater),
      [
        name,
        below(`Total|Infil|${depth}`, (a) => a.totalInfiltration * units.rainDepth),
        below(`Total|Evap|${depth}`, (a) => a.totalEvaporation * units.rainDepth),
        below(`Total|Lower|Seepage|${depth}`, (a) => a.totalSeepage * units.rainDepth),
        below(`Total|Lateral|Outflow|${depth}`, (a) => a.totalFlow * units.rainDepth),
        below(`Maximum|Lateral|Outflow|${flow}`, (a, { area }) => a.maxFlow * area * units.flow),
        below('Average|Upper|Moist.|', (a) => a.moistureSum / settings.duration),
        below(
          `Average|Water|Table|${shortLength}`,
          (a) => (a.waterTableSum * units.length) / settings.duration,
        ),
        below('Final|Upper|Moist.|', (a) => (a.moistureSum > 0 ? a.moisture : 0)),
        below(`Final|Water|Table|${shortLength}`, (a) =>
          a.moistureSum > 0 ? (a.bottom + a.waterTable) * units.length : 0,
        ),
      ],
    ),
    ...summary(
      'Subcatchment Washoff Summary',
      washoff,
      [
        label('Subcatchment', 20, ({ id }) => id),
        ...loadColumns<(typeof washoff)[number]>(load, ({ loads }, p) => certain(loads[p])),
      ],
      {
        total: {
          id: 'System',
          loads: load.perPollutant().map((_, p) => sumOf(washoff, ({ loads }) => loads[p])),
        },
      },
    ),
  ];
}
