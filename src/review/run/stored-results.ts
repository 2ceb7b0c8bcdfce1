import { sharesProcess } from '../../schema/config/config.js';
import { memo } from '../../schema/memo.js';
import type { RequestedCase, ReviewRequest, Side } from '../../schema/request.js';
import { isPass } from '../../schema/trace.js';
import { type Reads, readsKey, scenarioKey } from '../../store/keys.js';
import type { Entry, ResultStore } from '../../store/result-store.js';
import type { FinishedReview } from '../verdict/assemble.js';
import type { Column, Memory, Recalled } from '../plan/plan.js';
import { type CaseRecord, screened } from '../plan/record.js';
import { flippedSignals } from '../confirm/signals.js';

export type Identity = Pick<Entry, 'secretsHint'> & { key: string };

interface Shelf extends Identity {
  side: Side;
  entries: ReadonlyMap<string, Entry>;
}

/** The entry in which a shelf keeps its `Reads`. */
const READS = 'reads';

type Change = (earlier: Entry | undefined) => Entry | undefined;

/** The sides whose results a review may use. */
export function storedSides({ base, head, proposed, cases }: ReviewRequest): Side[] {
  const usesProposed = cases.some(({ origin, wantsPreview }) => origin === 'new' || wantsPreview);
  return [head, ...(base ? [base] : []), ...(usesProposed ? [proposed] : [])];
}

/** What one review takes from the store, and what it leaves there. */
export class StoredResults implements Memory {
  private reads: Reads = [];
  private sidesAreEqual?: boolean;
  private readonly readsKeys = new Map<Side, string>();
  private readonly shelves: Partial<Record<Column, Shelf>> & Record<'head' | 'preview', Shelf>;

  constructor(
    private readonly request: ReviewRequest,
    private readonly store: Pick<ResultStore, 'read' | 'update' | 'trim'>,
    identify: (side: Side) => Identity,
    private readonly fresh: boolean,
  ) {
    const { base, head, proposed } = request;
    const read = new Map<string, ReadonlyMap<string, Entry>>();
    const open = (side: Side): Shelf => {
      const { key, secretsHint } = identify(side);
      return {
        key,
        secretsHint,
        side,
        entries: memo(read, key, () => (fresh ? new Map() : store.read(key))),
      };
    };
    const own = open(head);
    this.shelves = {
      base: base && open(base),
      head: own,
      preview: storedSides(request).includes(proposed) ? open(proposed) : own,
    };
    for (const entries of read.values()) this.learn(entries.get(READS)?.reads ?? []);
  }

  /** As far as is known. Only head runs then, so a file that it lacks would never be seen to matter. */
  get equalSides(): boolean {
    const { base, head, cases } = this.request;
    if (!base || this.fresh || this.shelves.base?.key !== this.shelves.head.key) return false;
    return (this.sidesAreEqual ??=
      this.readsKeyOf(base) === this.readsKeyOf(head) &&
      Object.keys(base.otherFiles).every((path) => Object.hasOwn(head.otherFiles, path)) &&
      (base.harness === head.harness ||
        cases.every(
          ({ scenario }) => scenarioKey(base, scenario) === scenarioKey(head, scenario),
        )));
  }

  /** From here on, results are kept and found by the content of these files too. */
  learn(reads: Reads): void {
    const known = this.reads;
    this.reads =
      known === 'all' || reads === 'all' ? 'all' : [...new Set([...known, ...reads])].sort();
    this.readsKeys.clear();
    this.sidesAreEqual = undefined;
  }

  recall(each: RequestedCase): Recalled {
    const { repeats } = this.request.subject;
    const find = (column: Column, wanted: number) => {
      const shelf = this.shelfOf(each, column);
      const entry = shelf?.entries.size ? shelf.entries.get(this.entryKey(shelf, each)) : undefined;
      return shelf && entry && entry.traces.length >= wanted && this.applies(entry, shelf, column)
        ? { ...entry, traces: entry.traces.slice(0, wanted) }
        : undefined;
    };
    const [base, head, preview] = [
      find('base', repeats),
      find('head', repeats),
      find('preview', 1),
    ];
    return {
      base: base?.traces,
      head: head?.traces,
      preview: preview?.traces,
      judged: head?.judged?.against === this.baseKey ? head?.judged?.as : undefined,
    };
  }

  remember({ review, records, isSound, isWhole, leansBad }: FinishedReview): void {
    if (!isSound) return;
    const isClean =
      isWhole &&
      !leansBad &&
      review.gate.confirm &&
      review.cases.every(
        (each) =>
          !['regressed', 'inconclusive'].includes(each.change) && each.new_violations.length === 0,
      );
    const changes = new Map<string, [string, Change][]>();
    records.forEach((record, index) => {
      const each = this.request.cases[index] as RequestedCase;
      const isRegressed = review.cases[index]?.change === 'regressed';
      const wasSuspect = record.recalled.judged !== undefined || flippedSignals(record).length > 0;
      const judged = isRegressed ? 'regressed' : isClean && wasSuspect ? 'cleared' : undefined;
      for (const column of ['base', 'head', 'preview'] as const) {
        const shelf = this.shelfOf(each, column);
        const change =
          shelf && this.changeTo(record, column, shelf, column === 'head' ? judged : undefined);
        if (!change) continue;
        const list = changes.get(shelf.key) ?? [];
        list.push([this.entryKey(shelf, each), change]);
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
        if (this.reads.length > 0) entries.set(READS, { ...blankEntry(), reads: this.reads });
      });
    }
    if (changes.size > 0) this.store.trim();
  }

  private get baseKey(): string | undefined {
    const { base } = this.shelves;
    return base && base.key + this.readsKeyOf(base.side);
  }

  private entryKey({ side }: Shelf, { scenario }: RequestedCase): string {
    return scenarioKey(side, scenario) + this.readsKeyOf(side);
  }

  private readsKeyOf(side: Side): string {
    return memo(this.readsKeys, side, () => readsKey(side, this.reads));
  }

  private applies({ traces, secretsHint, suite }: Entry, shelf: Shelf, column: Column): boolean {
    // A wrong key fails trials, and must not go on doing so once it is put right.
    if (secretsHint !== shelf.secretsHint && !traces.every(isPass)) return false;
    // A pass among fewer scenarios says nothing of state that leaks in from the others.
    const { wholeSuite, head } = this.request;
    const couldLeak = column !== 'base' && sharesProcess(head.recipe) && wholeSuite !== null;
    return !couldLeak || suite === wholeSuite || suite === 'default';
  }

  private changeTo(
    record: CaseRecord,
    column: Column,
    { secretsHint }: Shelf,
    as: Recalled['judged'],
  ): Change | undefined {
    const { fresh, stored } = record[column];
    const against = this.baseKey;
    const judged = as && against !== undefined ? { as, against } : undefined;
    // A second look at head must not replace the failure that called for it: a re-run would miss it.
    const trials =
      column === 'head'
        ? screened({ ...record.head, stored: [] })
        : fresh.filter(({ isUnjudged }) => !isUnjudged);
    const traces = trials.slice(0, this.request.subject.repeats).map(({ trace }) => trace);
    if (traces.length === 0)
      return as !== record.recalled.judged && judged && stored.length > 0
        ? (earlier) => earlier && { ...earlier, judged }
        : undefined;
    // A crash is as often the doing of the machine or the provider as of the agent.
    if (traces.some((trace) => trace.agent_error !== undefined))
      return (earlier) => earlier && blankEntry();
    return () => ({
      storedAt: Date.now(),
      traces,
      secretsHint,
      suite: this.request.wholeSuite,
      judged,
    });
  }

  private shelfOf({ origin, wantsPreview }: RequestedCase, column: Column): Shelf | undefined {
    if (column === 'head') return origin === 'new' ? this.shelves.preview : this.shelves.head;
    if (column === 'preview') return wantsPreview ? this.shelves.preview : undefined;
    return origin === 'trusted' && !this.equalSides ? this.shelves.base : undefined;
  }
}

function blankEntry(): Entry {
  return { storedAt: Date.now(), traces: [], secretsHint: '', suite: null };
}
