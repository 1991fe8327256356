import { District } from '../../../../../wasm/model/district.ts';
import type { Link, Node } from '../../../../../wasm/model/network.ts';
import { isPipe } from './link-checks.ts';
import { withFields } from './records.ts';

/** Enough work to be worth a claim between threads, and few enough for them to finish together. */
const nodesInADistrict = (nodes: number): number => Math.min(Math.max(nodes / 12, 12), 48);

/** Parts the network in the order of a walk up from its outfalls, which keeps each branch together. */
export function districtsOf(nodes: readonly Node[], links: readonly Link[]): District[] {
  const joined = new Map(nodes.map((node): [Node, Link[]] => [node, []]));
  for (const link of links) for (const end of new Set([link.from, link.to])) joined.get(end)?.push(link);

  const districts: District[] = [];
  const homes = new Map<Node, District>();
  const ahead = [...nodes.filter(({ outfall }) => outfall), ...nodes].reverse();
  for (let start = ahead.pop(); start; start = ahead.pop()) {
    if (homes.has(start)) continue;
    let district = districts.at(-1);
    if (!district || district.nodes.length >= nodesInADistrict(nodes.length))
      districts.push((district = new District()));
    const cluster = new Set([start]);
    for (const node of cluster) {
      homes.set(node, district);
      district.nodes.push(node);
      for (const link of joined.get(node) ?? []) {
        const other = link.from === node ? link.to : link.from;
        // An outfall's depth follows the flow of its link, so the two stay together as well.
        if (!isPipe(link) || link.touchesOutfall) cluster.add(other);
        else if (!homes.has(other)) ahead.push(other);
        if (isPipe(link) && homes.has(other)) district.links.push(link);
      }
    }
  }
  for (const district of districts)
    withFields(district, {
      conduitCount: district.links.length,
      unsettled: [...district.links],
      joints: district.nodes.filter(({ isJoint }) => isJoint),
    });
  // These keep the model's order, on which a pump's share of its well depends.
  for (const link of links) {
    if (!isPipe(link)) homes.get(link.from)?.links.push(link);
    if (link.touchesOutfall) homes.get(link.from)?.outfallLinks.push(link);
  }
  return districts;
}
