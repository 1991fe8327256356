import { District } from '../model/district';
import { Project } from '../model/project';
import { adopt, project } from '../run';

// The districts are shared between two threads: this one takes them from the first on, and the other from the last back,
// until they meet. Each so keeps much the same part of the network in its cache, and neither waits for one that is
// not running. Globals belong to one thread; only memory is shared.

/** About a fifth of a millisecond, which outlasts the work between two tasks. */
const SPINS = 500000;
const NANOSECONDS_BETWEEN_LOOKS = 50000;
const DISMISSED = -1;

class Orders {
  number: i32 = 0;
  isAsleep: i32 = 0;
  hasFailed: i32 = 0;
  trial: i32 = 0;
  step: f64 = 0;
  project: Project;
  task: (district: District, step: f64, trial: i32) => void;
}

const ORDERS = memory.data(128, 128);
const orders = changetype<Orders>(ORDERS);
let isHelped = false;
/** 0 or 1. */
export let threadNumber = 0;

export function useSecondThread(isUsed: bool): void {
  isHelped = isUsed;
  orders.project = project;
}

/** Every district is taken once for each task, so a thread that has fallen behind can take none. */
// @inline
function claim(district: District, number: i32): bool {
  const before = previousOf(number);
  return (
    atomic.cmpxchg<i32>(changetype<usize>(district), before, number, offsetof<District>('claimedFor')) ===
    before
  );
}

// @inline
function previousOf(number: i32): i32 {
  return (number - 1) & i32.MAX_VALUE;
}

function announce(number: i32): void {
  atomic.store<i32>(ORDERS, number, offsetof<Orders>('number'));
  if (atomic.load<i32>(ORDERS, offsetof<Orders>('isAsleep')))
    atomic.notify(ORDERS + offsetof<Orders>('number'), 1);
}

function awaitHelper(district: District, number: i32): void {
  const done = changetype<usize>(district) + offsetof<District>('doneFor');
  for (let spins = 0; atomic.load<i32>(done) !== number; spins++) {
    if (spins < SPINS) continue;
    if (atomic.load<i32>(ORDERS, offsetof<Orders>('hasFailed'))) unreachable();
    atomic.wait<i32>(done, atomic.load<i32>(done), NANOSECONDS_BETWEEN_LOOKS);
  }
}

export function inEveryDistrict(
  task: (district: District, step: f64, trial: i32) => void,
  step: f64,
  trial: i32 = 0,
): void {
  const districts = project.districts;
  const number = (orders.number + 1) & i32.MAX_VALUE;
  if (isHelped) {
    orders.task = task;
    orders.step = step;
    orders.trial = trial;
    announce(number);
  }
  for (let at = 0, count = districts.length; at < count; at++) {
    const district = districts[at];
    if (isHelped && !claim(district, number)) return awaitHelper(district, number);
    task(district, step, trial);
  }
}

function awaitOrders(after: i32): i32 {
  let number = after;
  for (let spins = 0; number === after; spins++) {
    if (spins === SPINS) {
      atomic.store<i32>(ORDERS, 1, offsetof<Orders>('isAsleep'));
      atomic.wait<i32>(ORDERS + offsetof<Orders>('number'), after, -1);
      atomic.store<i32>(ORDERS, 0, offsetof<Orders>('isAsleep'));
      spins = 0;
    }
    number = atomic.load<i32>(ORDERS, offsetof<Orders>('number'));
  }
  return number;
}

/** The second thread's whole life. The first task tells it that the project is ready. */
export function help(): void {
  threadNumber = 1;
  let number = awaitOrders(0);
  if (number !== DISMISSED) adopt(orders.project);
  for (; number !== DISMISSED; number = awaitOrders(number)) {
    const districts = project.districts;
    for (let at = districts.length - 1; at >= 0 && claim(districts[at], number); at--) {
      const district = districts[at];
      orders.task(district, orders.step, orders.trial);
      atomic.store<i32>(changetype<usize>(district), number, offsetof<District>('doneFor'));
    }
  }
}

/** Called by the second thread if it has trapped, so that the first does not wait for ever. */
export function giveUp(): void {
  atomic.store<i32>(ORDERS, 1, offsetof<Orders>('hasFailed'));
}

export function dismissHelp(): void {
  isHelped = false;
  announce(DISMISSED);
}
