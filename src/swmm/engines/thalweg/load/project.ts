import { Aquifer, Subcatchment } from '../../../../../wasm/model/land.ts';
import { Link, Node } from '../../../../../wasm/model/network.ts';
import { LandUse, Pollutant } from '../../../../../wasm/model/quality.ts';
import { NodeStats } from '../../../../../wasm/model/statistics.ts';
import { certain } from '../../../../core/errors.ts';
import { matchKeyword } from '../../../inp/keywords.ts';
import type { SwmmModel } from '../../../inp/model.ts';
import type { SideFiles } from '../../../inp/time-series.ts';
import { readInflowInterface, readRunoffInterface } from '../files/interfaces.ts';
import { loadClimate } from './climate.ts';
import { loadControls } from './controls.ts';
import { loadGroundwater } from './groundwater.ts';
import { loadInflows } from './inflows.ts';
import { loadInlets } from './inlets.ts';
import { loadSubcatchments } from './land.ts';
import { layOut } from './layout.ts';
import { loadLids } from './lid.ts';
import { settleLinks } from './link-checks.ts';
import { LINK_KINDS, loadLinks } from './links.ts';
import { Loader } from './loader.ts';
import { Names } from './names.ts';
import { loadNodes, NODE_KINDS, settleNodes } from './nodes.ts';
import { loadQuality } from './quality.ts';
import { checkGauges, fillGauges, loadGauges, newGauge } from './rain.ts';
import { loadRdii } from './rdii.ts';
import { loosenFields, withFields } from './records.ts';
import { checkOptions, checkPeriod, loadSettings, settleSteps } from './settings.ts';
import { emptySurvey, loadStreets, loadTransects } from './surveys.ts';
import { checkTables, loadTables } from './tables.ts';

/** Names every element before any line is read, since a line may name what comes after it. */
function declare(load: Loader, aquifers: Names<Aquifer>): void {
  const nowhere = new Node();
  const spare = new Link(nowhere, nowhere, load.sections.none());
  for (const record of [new Node(), new NodeStats(), spare.stats, spare]) loosenFields(record);
  const gaugeRows = new Map(load.model.section('RAINGAGES').map((row) => [row.line, row]));
  load.each(['JUNCTIONS', 'OUTFALLS', 'STORAGE', 'DIVIDERS'], (line, section) =>
    load.nodes.add(line.text(0), withFields(new Node(), { kind: NODE_KINDS[section] })),
  );
  load.each(['CONDUITS', 'PUMPS', 'ORIFICES', 'WEIRS', 'OUTLETS'], (line, section) =>
    load.links.add(
      line.text(0),
      withFields(new Link(nowhere, nowhere, load.sections.none()), { kind: LINK_KINDS[section] }),
    ),
  );
  load.each('RAINGAGES', (line) =>
    load.gauges.add(line.text(0), {
      row: certain(gaugeRows.get(line.line)),
      series: null,
      interval: 0,
      isUsed: false,
      gauge: newGauge(),
    }),
  );
  const dry = newGauge();
  load.each('SUBCATCHMENTS', (line) => load.subcatchments.add(line.text(0), new Subcatchment(dry)));
  load.each('AQUIFERS', (line) => aquifers.add(line.text(0), new Aquifer(nowhere)));
  load.each('POLLUTANTS', (line) => load.pollutants.add(line.text(0), new Pollutant()));
  load.each('LANDUSES', (line) => load.landUses.add(line.text(0), new LandUse()));
  load.each('STREETS', (line) => load.streets.add(line.text(0), emptySurvey()));
  load.each(
    'TRANSECTS',
    (line) => matchKeyword(line.text(0), ['X1']) && load.transects.add(line.text(1), emptySurvey()),
  );
}

/** A model as the solver's records. Where it cannot be run, the result has an error code and says why. */
export function loadProject(model: SwmmModel, files: SideFiles): Loader {
  const load = new Loader(model, files);
  const aquifers = new Names<Aquifer>();
  checkOptions(load);
  declare(load, aquifers);
  if (!load.isSound()) return load;

  loadSettings(load);
  loadTables(load);
  loadGauges(load);
  const settleClimate = loadClimate(load);
  const settleSubcatchments = loadSubcatchments(load);
  const settleLids = loadLids(load);
  loadNodes(load);
  const settleGroundwater = loadGroundwater(load, aquifers);
  const settleTransects = loadTransects(load);
  loadStreets(load);
  loadLinks(load);
  const settleInlets = loadInlets(load);
  loadControls(load);
  loadQuality(load);
  loadInflows(load);
  const settleRdii = loadRdii(load);

  // Each stage relies on those before it being sound. Within one, every fault is reported.
  const stages: ((load: Loader) => void)[][] = [
    [settleTransects],
    [checkPeriod],
    [
      checkTables,
      settleClimate,
      settleLids,
      settleSubcatchments,
      settleGroundwater,
      checkGauges,
      settleLinks,
      settleNodes,
      settleSteps,
    ],
    [fillGauges, settleRdii, readRunoffInterface],
    [layOut, settleInlets, readInflowInterface],
  ];
  for (const stage of stages) if (load.isSound()) for (const step of stage) load.attempt(step);
  return load;
}
