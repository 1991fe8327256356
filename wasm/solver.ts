import { clock, dateAt } from './clock';
import { widthAt } from './geometry/by-depth';
import { startClimate, updateClimate } from './hydrology/climate';
import { advanceRdii, startRdii } from './hydrology/rdii';
import { runLand, takeLandStock } from './hydrology/runoff';
import { prepareInlet } from './inlets/capture';
import { Inlet } from './model/inlets';
import { Subcatchment } from './model/land';
import { Link } from './model/network';
import { Project } from './model/project';
import { least, most } from './numerics/basics';
import { tabulatePowers } from './numerics/powers';
import { startBuildup } from './quality/buildup';
import { buffer, emptyBuffer, filled, isFull, report, sampleForAverages, startResults } from './results';
import { takeStock } from './routing/balance';
import { prepareNetwork, startRouting } from './routing/initial-state';
import { route, routingStep } from './routing/step';
import { dismissHelp, useSecondThread } from './routing/threads';
import { adopt, fail, project, settings } from './run';

export { giveUp, help } from './routing/threads';

// What the host calls, in this order: reserve, prepare, start, advance until it returns 1, and finish.

/** Zeroed memory for the host to write the project's records into. */
export function reserve(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function prepare(given: Project): void {
  adopt(given);
  tabulatePowers();
  prepareNetwork();
  given.inlets.forEach((inlet: Inlet) => {
    prepareInlet(inlet);
  });
  given.subcatchments.forEach((land: Subcatchment) => {
    startBuildup(land);
  });
}

export function start(): void {
  clock.nextReport = 1000 * settings.reportStep;
  startClimate();
  startRdii();
  startResults();
  takeLandStock(false);
  if (settings.routes) startRouting();
}

function takeStep(end: f64): void {
  let step = settings.routes ? routingStep() : least(settings.wetStep, settings.reportStep);
  if (!(step > 0)) {
    fail(107, 0);
    return;
  }
  const next = least(clock.routing + 1000 * step, end);
  if (clock.routing + 1000 * step > end) step = most((end - clock.routing) / 1000, 0.001);
  if (project.subcatchments.length === 0) updateClimate(dateAt(clock.routing));
  else while (clock.runoff < next && !project.fault) runLand();
  if (settings.routes) route(step);
  else clock.routing = next;

  // A step that ends on a reporting time belongs to the period that it closes.
  if (settings.averages && clock.routing <= clock.nextReport) sampleForAverages();
  if (clock.routing < clock.nextReport) return;
  report(clock.nextReport);
  if (settings.averages && clock.routing > clock.nextReport) sampleForAverages();
  clock.nextReport += 1000 * settings.reportStep;
}

let taken = 0;

export function stepsTaken(): i32 {
  return taken;
}

/** Takes up to `steps` steps, or fewer if results fill their buffer. Returns the fraction of the run that is done. */
export function advance(steps: i32, onTwoThreads: bool): f64 {
  useSecondThread(onTwoThreads);
  const end = 1000 * settings.duration;
  for (taken = 0; taken < steps && clock.routing < end && !project.fault && !isFull(); taken++) takeStep(end);
  return project.fault ? 1 : least(clock.routing / end, 1);
}

export function isBufferFull(): bool {
  return isFull();
}

export function resultsAt(): usize {
  return buffer;
}

/** The bytes of results that wait at `resultsAt`. The next step may write over them. */
export function takeResults(): usize {
  const bytes = filled;
  emptyBuffer();
  return bytes;
}

export function finish(): void {
  dismissHelp();
  if (project.sewersheds.length > 0) advanceRdii(dateAt(1000 * settings.duration));
  takeLandStock(true);
  takeStock(true);
  project.conduits.forEach((conduit: Link) => {
    conduit.stats.maxWidth = widthAt(conduit.section, conduit.stats.maxDepth);
  });
}
