import type { RequestedCase, ReviewRequest, Side } from '../schema/request.js';
import { isPass } from '../schema/trace.js';
import { scenarioKey } from '../store/keys.js';
import type { Entry, ResultStore } from '../store/result-store.js';
import type { Column, Memory, Recalled } from './plan.js';
import type { Conclusion } from './assemble.js';
import { type CaseRecord, screened } from './record.js';
import { flippedSignals } from './signals.js';

/** A failure of base excuses head, so one unlucky trial must not stand for a week. */
const REVIEWS_TO_BELIEVE = 2;

interface Shelf {
  side: Side;
  key: string;
  entries: ReadonlyMap<string, Entry>;
}

type Change = (earlier: Entry | undefined) => Entry | undefined;

/** What one review takes from the store, and what it leaves there. */
export class ReviewMemory implements Memory {
  readonly equalSides: boolean;
  private readonly shelves: Partial<Record<Column, Shelf>> & Record<'head' | 'preview', Shelf>;

  constructor(
    private readonly request: ReviewRequest,
    private readonly store: ResultStore,
    keyOf: (side: Side) => string,
    fresh: boolean,
  ) {
    const { base, head, proposed, cases } = request;
    const open = (side: Side): Shelf => {
      const key = keyOf(side);
      return { side, key, entries: fresh ? new Map() : store.read(key) };
    };
    const own = open(head);
    const usesProposed = cases.some(({ origin, wantsPreview }) => origin === 'new' || wantsPreview);
    this.shelves = {
      base: base && open(base),
      head: own,
      preview: usesProposed ? open(proposed) : own,
    };
    this.equalSides =
      !fresh &&
      this.shelves.base?.key === own.key &&
      (base?.harness === head.harness ||
        cases.every(
          ({ scenario }) => base && scenarioKey(base, scenario) === scenarioKey(head, scenario),
        ));
  }

  recall(each: RequestedCase): Recalled {
    const { repeats } = this.request.subject;
    const find = (column: Column, wanted: number) => {
      const shelf = this.shelfOf(each, column);
      const entry = shelf?.entries.size
        ? shelf.entries.get(scenarioKey(shelf.side, each.scenario))
        : undefined;
      return entry && entry.traces.length >= wanted
        ? { ...entry, traces: entry.traces.slice(0, wanted) }
        : undefined;
    };
    const [base, head, preview] = [
      find('base', repeats),
      find('head', repeats),
      find('preview', 1),
    ];
    const isBelieved = base && (base.failedIn >= REVIEWS_TO_BELIEVE || base.traces.every(isPass));
    return {
      base: isBelieved ? base.traces : undefined,
      head: head?.traces,
      preview: preview?.traces,
      cleared: head?.clearedAgainst !== undefined && head.clearedAgainst === this.shelves.base?.key,
    };
  }

  remember({ review, records, isSound }: Conclusion): void {
    if (!isSound) return;
    const isClean =
      review.incomplete === null &&
      review.cases.every(
        (each) =>
          !['regressed', 'inconclusive'].includes(each.change) && each.new_violations.length === 0,
      );
    const changes = new Map<string, [string, Change][]>();
    records.forEach((record, index) => {
      const each = this.request.cases[index] as RequestedCase;
      for (const column of ['base', 'head', 'preview'] as const) {
        const shelf = this.shelfOf(each, column);
        const change = shelf && this.changeTo(record, column, isClean);
        if (!change) continue;
        const list = changes.get(shelf.key) ?? [];
        list.push([scenarioKey(shelf.side, each.scenario), change]);
        changes.set(shelf.key, list);
      }
    });
    for (const [key, list] of changes) {
      this.store.update(key, (entries) => {
        // With `fresh`, both sides can have one key, and that is still one review.
        for (const [scenario, change] of new Map(list)) {
          const entry = change(entries.get(scenario));
          if (entry) entries.set(scenario, entry);
        }
      });
    }
    if (changes.size > 0) this.store.removeExpired();
  }

  private changeTo(record: CaseRecord, column: Column, isClean: boolean): Change | undefined {
    const { fresh, stored } = record[column];
    const wasCleared =
      column === 'head' &&
      isClean &&
      this.request.subject.gate.confirm &&
      flippedSignals(record).length > 0;
    const clearedAgainst = wasCleared ? this.shelves.base?.key : undefined;
    // A second look at head must not replace the failure that called for it: a re-run would miss it.
    const trials = column === 'head' ? screened({ ...record.head, stored: [] }) : fresh;
    const traces = trials.slice(0, this.request.subject.repeats).map(({ trace }) => trace);
    if (traces.length === 0)
      return wasCleared && stored.length > 0
        ? (earlier) => earlier && { ...earlier, clearedAgainst }
        : undefined;
    return (earlier) => ({
      storedAt: Date.now(),
      traces,
      failedIn: traces.every(isPass) ? 0 : (earlier?.failedIn ?? 0) + 1,
      clearedAgainst,
    });
  }

  private shelfOf({ origin, wantsPreview }: RequestedCase, column: Column): Shelf | undefined {
    if (column === 'head') return origin === 'new' ? this.shelves.preview : this.shelves.head;
    if (column === 'preview') return wantsPreview ? this.shelves.preview : undefined;
    return origin === 'trusted' && !this.equalSides ? this.shelves.base : undefined;
  }
}
