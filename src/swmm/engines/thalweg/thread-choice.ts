const [FEWEST_SPELLS_BETWEEN_TRIES, MOST_SPELLS_BETWEEN_TRIES] = [4, 64];
/** The other way must be this much faster to be taken up, since timings are noisy. */
const MARGIN = 0.95;

/**
 * Whether to use the second thread, found by trying both ways now and then. It gains nothing where the cores are busy
 * or slow to exchange memory, and that changes during a run. The results are the same either way.
 */
export class ThreadChoice {
  usesTwo = true;
  private spell = 0;
  private between = FEWEST_SPELLS_BETWEEN_TRIES;
  private usualPace = Infinity;

  /** Takes the time per step of the spell of steps that has just ended. */
  note(pace: number): void {
    const tried = ++this.spell - this.between;
    // The faster of two spells stands for each way: the first after a change refills the caches.
    if (tried === -1) this.usualPace = pace;
    if (tried === 0) {
      this.usualPace = Math.min(this.usualPace, pace);
      this.usesTwo = !this.usesTwo;
    }
    if (tried <= 0) return;
    const isFaster = pace < MARGIN * this.usualPace;
    if (!isFaster && tried === 1) return;
    if (!isFaster) this.usesTwo = !this.usesTwo;
    this.between = isFaster
      ? FEWEST_SPELLS_BETWEEN_TRIES
      : Math.min(2 * this.between, MOST_SPELLS_BETWEEN_TRIES);
    this.spell = 0;
  }
}
