import { group } from 'd3';
import { type Link, LinkKind, type Node, PumpKind } from '../../../../../wasm/model/network.ts';
import { Routing } from '../../../../../wasm/model/project.ts';
import { certain } from '../../../../core/errors.ts';
import { districtsOf } from './districts.ts';
import { isPipe } from './link-checks.ts';
import type { Loader } from './loader.ts';
import { withFields } from './records.ts';

const isIdeal = (link: Link): boolean =>
  link.pump?.kind === PumpKind.Ideal || (link.kind === LinkKind.Conduit && !isPipe(link));
/** Its ends as the model gives them. */
export const givenFrom = (link: Link): Node => (link.direction < 0 ? link.to : link.from);
export const givenTo = (link: Link): Node => (link.direction < 0 ? link.from : link.to);

/** Checks that the network can be routed as the model asks, and lists its parts as the solver goes through them. */
export function layOut(load: Loader): void {
  const [nodes, links] = [load.nodes.all, load.links.all];
  if (load.settings.routes) (load.settings.routing === Routing.Dynamic ? checkNetwork : checkTree)(load);
  const ruled = new Set(
    load.project.rules.flatMap(({ actions, otherwise }) =>
      [...actions, ...otherwise].map(({ link }) => link),
    ),
  );
  for (const link of links)
    for (const node of [link.from, link.to])
      if (isPipe(link)) node.conduits.push(link);
      else node.isJoint = true;
  for (const node of nodes) node.isJoint ||= node.outfall !== null;
  const districts = districtsOf(nodes, links);
  withFields(load.project, {
    districts,
    nodesByPlace: districts.flatMap((district) => district.nodes),
    linksByPlace: districts.flatMap((district) => district.links),
    outfalls: nodes.filter(({ outfall }) => outfall),
    nodes,
    links,
    conduits: links.filter(isPipe),
    structures: links.filter((link) => !isPipe(link)),
    leakyConduits: links.filter(({ leaks }) => leaks),
    controlledLinks: links.filter(
      (link) =>
        link.pump !== null || ruled.has(link) || (load.settings.isHotStarted && link.regulator !== null),
    ),
    storages: nodes.filter(({ storage }) => storage),
    sections: [...load.sections.made.values()],
  });
}

function checkNetwork(load: Loader): void {
  const [nodes, links] = [load.nodes.all, load.links.all];
  const entering = group(links, givenTo);
  for (const link of links) (givenFrom(link).outfall ? givenTo(link) : givenFrom(link)).outletCount++;
  // A link that simply passes on its node's inflow must be the only way out, and cannot follow only links like itself.
  for (const { from } of links.filter(isIdeal))
    if (from.outletCount > 1 || entering.get(from)?.every(isIdeal)) load.fail(134, load.nodes.nameOf(from));
  const ending = group(links, ({ from, to }) => (from.outfall ? from : to));
  const outfalls = nodes.filter(({ outfall }) => outfall);
  const crowded = outfalls.filter((node) => node.outletCount + (ending.get(node)?.length ?? 0) > 1);
  for (const node of crowded) load.fail(141, load.nodes.nameOf(node));
  if (crowded.length === outfalls.length) load.fail(145);
  for (const node of nodes) if (!ending.has(node)) node.outletCount = -node.outletCount;
}

function checkTree(load: Loader): void {
  const [nodes, links] = [load.nodes.all, load.links.all];
  const leaving = group(links, ({ from }) => from);
  const waiting = new Map(
    Array.from(
      group(links, ({ to }) => to),
      ([node, entering]) => [node, entering.length],
    ),
  );
  const ready = nodes.filter((node) => !waiting.has(node));
  for (const node of ready) {
    const outlets = leaving.get(node) ?? [];
    node.outletCount = outlets.length;
    // A divider serves its main link first.
    if (outlets.length === 2 && outlets[0] === node.divider?.link) outlets.reverse();
    for (const link of outlets) {
      load.project.sortedLinks.push(link);
      waiting.set(link.to, certain(waiting.get(link.to)) - 1);
      if (waiting.get(link.to) === 0) ready.push(link.to);
    }
  }
  const stuck = links.filter(({ from }) => waiting.get(from));
  if (stuck.length > 0) {
    const loop = loopIn(stuck).map((link) => load.links.nameOf(link));
    load.fail(131, '', loop.join(' --> '));
    return;
  }
  for (const node of nodes) {
    const [most, code] = node.divider
      ? ([2, 135] as const)
      : node.outfall
        ? ([0, 141] as const)
        : ([1, 133] as const);
    if (!node.storage && node.outletCount > most) load.fail(code, load.nodes.nameOf(node));
  }
  for (const link of links) {
    if (isPipe(link) && link.slope < 0) load.fail(115, load.links.nameOf(link));
    if (link.regulator && !link.from.storage) load.fail(139, load.links.nameOf(link));
  }
}

/** Each of these links has another above it, so a walk upstream must come round. */
function loopIn(links: readonly Link[]): Link[] {
  const above = new Map(links.map((link) => [link.to, link]));
  const walked = new Set<Link>();
  let link = certain(links[0]);
  for (; !walked.has(link); link = certain(above.get(link.from))) walked.add(link);
  return [...walked].slice([...walked].indexOf(link)).reverse();
}
