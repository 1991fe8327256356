import type { Gauge } from '../../../../../wasm/model/climate.ts';
import { RdiiInflow, Response, Sewershed } from '../../../../../wasm/model/inflows.ts';
import type { Node } from '../../../../../wasm/model/network.ts';
import { certain } from '../../../../core/errors.ts';
import { oncePer } from '../../../../core/memo.ts';
import { sumOf } from '../../../../core/numbers.ts';
import { MONTHS, SECONDS_PER_HOUR } from '../../../../core/time.ts';
import { matchKeyword } from '../../../inp/keywords.ts';
import { readRdiiInterface } from '../files/interfaces.ts';
import { Refusal } from '../messages.ts';
import { atLeastZero } from './line.ts';
import type { Loader } from './loader.ts';
import { Names } from './names.ts';
import { newGauge, type RainSource } from './rain.ts';
import { filled, withFields } from './records.ts';

const TERMS = ['SHORT', 'MEDIUM', 'LONG'];

function newSewershed(): Sewershed {
  const response = (): Response =>
    withFields(new Response(), {
      fractions: filled(12),
      peakTimes: filled(12),
      baseTimes: filled(12),
      maxAbstractions: filled(12),
      recoveryRates: filled(12),
    });
  return withFields(new Sewershed(newGauge()), { responses: TERMS.map(response) });
}

/** Returns what is left to do once the gauges have their readings. */
export function loadRdii(load: Loader): () => void {
  const { project, settings, model } = load;
  const sheds = new Names<Sewershed>();
  const sources = new Map<Sewershed, RainSource>();
  const inflows = new Map<Node, RdiiInflow>();
  const firstMonth = new Date(1000 * model.options().start).getUTCMonth();
  load.each('HYDROGRAPHS', (line) => {
    const shed = sheds.obtain(line.text(0), newSewershed);
    if (line.tokens.length === 2)
      return void sources.set(shed, withFields(line.named(1, load.gauges), { isUsed: true }));
    const named = MONTHS.indexOf(line.keyword(1, [...MONTHS, 'ALL']));
    const term = TERMS.indexOf(matchKeyword(line.text(2), TERMS) ?? '');
    shed.responses.forEach((response, at) => {
      if (term >= 0 && at !== term) return;
      // The older form has all three triangles on one line, and then one abstraction for them all.
      const [fraction = 0, hours = 0, recession = 0] = line.numbers(term < 0 ? 2 + 3 * at : 3, 3);
      const [most = 0, recovery = 0, initial = 0] = [0, 1, 2].map((item) =>
        line.optional((term < 0 ? 11 : 6) + item),
      );
      for (const month of named < 0 ? MONTHS.keys() : [named]) {
        response.fractions[month] = fraction;
        response.peakTimes[month] = Math.trunc(hours * SECONDS_PER_HOUR);
        response.baseTimes[month] = Math.trunc(hours * (1 + recession) * SECONDS_PER_HOUR);
        response.maxAbstractions[month] = most;
        response.recoveryRates[month] = recovery;
        if (month === firstMonth) response.abstracted = initial;
      }
    });
  });
  load.each('RDII', (line) => {
    const node = line.named('node', load.nodes);
    inflows.set(
      node,
      withFields(new RdiiInflow(node), {
        sewershed: line.named('unit_hydrograph', sheds),
        area: line.number('sewershed_area', atLeastZero) / load.units.landArea,
      }),
    );
  });

  return () => {
    if (model.options().isOn('IGNORE_RDII') || model.options().isOn('IGNORE_RAINFALL')) return;
    const recorded = load.interfaceBytes('USE RDII', 343);
    if (recorded) {
      readRdiiInterface(load, recorded);
      return;
    }
    if (inflows.size === 0) return;
    settings.rdiiStep = settings.wetStep;
    settings.savesRdii = load.interfaceFiles.has('SAVE RDII');
    project.rdiiInflows = load.nodes.all.flatMap((node) => inflows.get(node) ?? []);
    for (const { sewershed, area } of project.rdiiInflows) certain(sewershed).area += area;
    // RDII runs on a clock of its own, so it needs its own place in each gauge's record.
    const copyOf = oncePer((gauge: Gauge) => Object.assign(newGauge(), gauge));
    for (const shed of (project.sewersheds = sheds.all)) {
      shed.gauge = copyOf((sources.get(shed) ?? load.gauges.all[0])?.gauge ?? shed.gauge);
      settleShed(load, shed, sheds.nameOf(shed));
    }
  };
}

/** Rain is taken at intervals no longer than the shortest limb of any triangle. */
function settleShed(load: Loader, shed: Sewershed, id: string): void {
  shed.interval = load.settings.wetStep;
  for (const month of MONTHS.keys()) {
    const triangles = shed.responses
      .map(({ fractions, peakTimes, baseTimes }) => ({
        fraction: certain(fractions[month]),
        peak: certain(peakTimes[month]),
        base: certain(baseTimes[month]),
      }))
      .filter(({ base }) => base !== 0);
    if (triangles.some(({ peak }) => peak < 0)) throw new Refusal(151, id);
    if (triangles.some(({ fraction }) => fraction < 0) || sumOf(triangles, ({ fraction }) => fraction) > 1.01)
      throw new Refusal(153, id);
    for (const { peak, base } of triangles)
      if (peak > 0) shed.interval = Math.min(shed.interval, peak, base > peak ? base - peak : peak);
  }
}
