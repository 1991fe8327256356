import { Link, Node } from './network';

/**
 * A few dozen neighbouring nodes with their links, which one thread works through at a time. Both ends of a pump or
 * regulator lie in one district, so districts can be taken in any order and the results are the same.
 */
export class District {
  /** The last task that a thread has taken it for, and the last that the second thread has done on it. */
  claimedFor: i32 = 0;
  doneFor: i32 = 0;
  nodes: StaticArray<Node> = [];
  /** Conduits that have a cross section, then the rest. */
  links: StaticArray<Link> = [];
  conduitCount: i32 = 0;
  /** Outfalls, and the ends of links that are not conduits. */
  joints: StaticArray<Node> = [];
  outfallLinks: StaticArray<Link> = [];
  /** Room for the conduits that a trial solves again. */
  unsettled: StaticArray<Link> = [];
  /** The longest step that it can take next, and the element that limits that. */
  stableStep: f64 = 0;
  criticalLink: Link | null = null;
  criticalNode: Node | null = null;
}
