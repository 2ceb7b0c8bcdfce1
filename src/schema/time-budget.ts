/** With no limit given, a review ends once no trial has finished for this long… */
export const IDLE_MINUTES = 30;

/** …or after this long, which leaves time to report within GitHub's six hours for a job. */
export const LONGEST_REVIEW_MINUTES = 330;

/** How much time a review has left. */
export class TimeBudget {
  private readonly endsAt: number;
  private readonly idleMs: number;
  private progressAt = performance.now();

  /** `minutes` is the user's limit. If it is given, it replaces both default limits. */
  constructor(minutes: number | undefined) {
    this.endsAt = this.progressAt + (minutes ?? LONGEST_REVIEW_MINUTES) * 60_000;
    this.idleMs = minutes === undefined ? IDLE_MINUTES * 60_000 : Infinity;
  }

  /** The time left if no further trial finishes. */
  get leftMs(): number {
    return Math.min(this.endsAt, this.progressAt + this.idleMs) - performance.now();
  }

  /** The time left if trials keep finishing, so that the idle limit is never reached. */
  get mostLeftMs(): number {
    return this.endsAt - performance.now();
  }

  trialFinished(): void {
    this.progressAt = performance.now();
  }

  /** Calls `end` when no time is left. Returns a function that cancels that. */
  onEnd(end: () => void): () => void {
    let timer: NodeJS.Timeout | undefined;
    const check = () => {
      if (this.leftMs > 0) timer = setTimeout(check, this.leftMs);
      else end();
    };
    check();
    return () => clearTimeout(timer);
  }
}
