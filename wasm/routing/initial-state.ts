import { areaAt } from '../geometry/by-depth';
import { prepareSection } from '../geometry/prepare';
import { prepareConduit } from '../links/conduit';
import { moveToTarget } from '../links/structures';
import { District } from '../model/district';
import { Link, LinkKind, Node } from '../model/network';
import { Routing } from '../model/project';
import { Section } from '../model/section';
import { volumeAt } from '../nodes/node';
import { settleOutfalls } from '../nodes/outfall';
import { storedVolume } from '../nodes/storage';
import { most, TRACE, within } from '../numerics/basics';
import { startQuality } from '../quality/transport';
import { fail, project, settings } from '../run';
import { startBalances } from './balance';
import { aimAtLevels } from './controls';

/** Before a hot start is laid over it. */
export function prepareNetwork(): void {
  project.sections.forEach((section: Section) => {
    prepareSection(section);
  });
  project.conduits.forEach((conduit: Link) => {
    prepareConduit(conduit);
  });
  project.districts.forEach((district: District) => {
    district.stableStep = settings.routingStep;
  });
  project.structures.forEach((link: Link) => {
    moveToTarget(link, 0);
  });
  project.nodes.forEach((node: Node, at: i32) => {
    const storage = node.storage;
    if (storage) node.fullVolume = storedVolume(storage, node.fullDepth);
    if (node.fullVolume < 0) fail(140, at);
    node.depth = node.oldDepth = node.initialDepth;
    node.volume = node.oldVolume = volumeAt(node, node.depth);
  });
}

/** A junction starts at the mean depth of its links, and a conduit without flow at the mean depth of its ends. */
function shareDepths(): void {
  // For the moment, a node's surface area sums those depths and its flow per head counts them.
  project.links.forEach((link: Link) => {
    const depth = link.depth > TRACE ? link.depth + link.inletOffset : 0;
    link.from.surfaceArea += depth;
    link.to.surfaceArea += depth;
    link.from.flowPerHead++;
    link.to.flowPerHead++;
  });
  project.nodes.forEach((node: Node) => {
    if (!node.outfall && !node.storage && node.initialDepth <= 0 && node.flowPerHead > 0)
      node.depth = node.surfaceArea / node.flowPerHead;
  });
  project.districts.forEach((district: District) => {
    settleOutfalls(district.outfallLinks);
  });
  project.links.forEach((link: Link) => {
    if (link.kind !== LinkKind.Conduit || link.flow !== 0) return;
    const full = link.section.fullDepth;
    link.depth = most(
      0.5 *
        (within(link.from.depth - link.inletOffset, 0, full) +
          within(link.to.depth - link.outletOffset, 0, full)),
      TRACE,
    );
  });
}

export function startRouting(): void {
  if (settings.isHotStarted) {
    project.controlledLinks.forEach((link: Link) => {
      aimAtLevels(link);
      moveToTarget(link, 0);
    });
  } else if (settings.routing === Routing.Dynamic) shareDepths();
  project.nodes.forEach((node: Node) => {
    const ponded = node.canPond ? node.depth - node.fullDepth : 0;
    node.inflow = node.lateralFlow;
    node.volume = ponded > 0 ? node.fullVolume + ponded * node.pondedArea : volumeAt(node, node.depth);
  });
  project.links.forEach((link: Link) => {
    (link.flow >= 0 ? link.from : link.to).outflow += abs(link.flow);
    (link.flow >= 0 ? link.to : link.from).inflow += abs(link.flow);
    if (settings.routing === Routing.Steady) link.flow = 0;
    else if (link.kind === LinkKind.Conduit) {
      link.barrelFlow = link.outletFlow = link.flow / link.barrels;
      link.area = link.outletArea = link.wetArea = areaAt(link.section, link.depth);
      link.volume = link.oldVolume = link.area * link.length * link.barrels;
    }
  });
  if (!settings.isHotStarted) startQuality();
  startBalances();
}
