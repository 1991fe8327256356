import { LinkKind } from '../../../../../wasm/model/network.ts';
import type { Bytes } from '../../../../core/bytes.ts';
import { encodeText } from '../../../../core/text.ts';
import { FLOW_UNITS } from '../../../../core/units.ts';
import { solverDate } from '../load/line.ts';
import type { Loader } from '../load/loader.ts';
import type { Names } from '../load/names.ts';
import { CONCENTRATION_UNITS } from '../load/quality.ts';
import { filled } from '../load/records.ts';
import { pollutantNames } from '../report/terms.ts';
import { BinaryWriter } from './binary.ts';

const MAGIC = 516_114_522;
/** Readers choose the layout by this number; it is that of EPA SWMM 5.2.4's files. */
const LAYOUT_VERSION = 52_004;

export function reported<T extends { isReported: boolean }>({ all }: Names<T>): T[] {
  return all.filter(({ isReported }) => isReported);
}

/** How many values a subcatchment, a node and a link have in each period. */
export function resultWidths({ settings, pollutants }: Loader): number[] {
  return [8, 6, 5].map((count) => count + (settings.hasQuality ? pollutants.all.length : 0));
}

/** What comes before the periods of the binary results, and what closes them. */
export function resultsFrame(load: Loader): {
  head: Bytes;
  tail: (periods: number, errorCode: number) => Bytes;
} {
  const { units, settings, model } = load;
  const [lands, nodes, links] = [reported(load.subcatchments), reported(load.nodes), reported(load.links)];
  const pollutants = settings.hasQuality ? pollutantNames(load) : [];
  const out = new BinaryWriter().ints(
    MAGIC,
    LAYOUT_VERSION,
    FLOW_UNITS.indexOf(load.flowUnits),
    lands.length,
    nodes.length,
    links.length,
    pollutants.length,
  );
  const namesAt = out.length;
  for (const name of [
    ...lands.map((land) => load.subcatchments.nameOf(land)),
    ...nodes.map((node) => load.nodes.nameOf(node)),
    ...links.map((link) => load.links.nameOf(link)),
    ...pollutants,
  ]) {
    const bytes = encodeText(name, model.document.encoding);
    out.ints(bytes.length).raw(bytes);
  }
  pollutants.forEach((_, p) =>
    out.ints(CONCENTRATION_UNITS.findIndex((each) => each === load.concentrationUnits[p])),
  );

  // Each list of properties opens with their number and their codes.
  const propertiesAt = out.length;
  out.ints(1, 1);
  for (const { area } of lands) out.floats(area * units.landArea);
  out.ints(3, 0, 2, 3);
  for (const { kind, invert, fullDepth } of nodes)
    out.ints(kind).floats(invert * units.length, fullDepth * units.length);
  out.ints(5, 0, 4, 4, 3, 5);
  for (const { kind, direction, inletOffset, outletOffset, section, givenLength } of links) {
    const offsets = direction < 0 ? [outletOffset, inletOffset] : [inletOffset, outletOffset];
    out
      .ints(kind)
      .floats(
        ...[...offsets, kind === LinkKind.Outlet ? 0 : section.fullDepth, givenLength].map(
          (feet) => feet * units.length,
        ),
      );
  }
  for (const count of [...resultWidths(load), 15]) out.ints(count, ...filled(count).keys());

  const { start, reportStart } = model.options();
  const stepsBefore = Math.max(Math.floor((reportStart - start) / settings.reportStep) - 1, 0);
  out.doubles(solverDate(start + stepsBefore * settings.reportStep)).ints(settings.reportStep);
  return {
    head: out.bytes(),
    tail: (periods, errorCode) =>
      new BinaryWriter().ints(namesAt, propertiesAt, out.length, periods, errorCode, MAGIC).bytes(),
  };
}
