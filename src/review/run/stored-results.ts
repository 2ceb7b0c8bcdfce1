import { sharesProcess } from '../../schema/config/config.js';
import { memo } from '../../schema/memo.js';
import type { RequestedCase, ReviewRequest, Side } from '../../schema/request.js';
import { isPass } from '../../schema/trace.js';
import { type Reads, readsKey, scenarioKey } from '../../store/keys.js';
import type { Entry, ResultStore } from '../../store/result-store.js';
import type { FinishedReview } from '../verdict/assemble.js';
import type { Column, StoredResultSource, Recalled } from '../plan/plan.js';
import { type CaseRecord, screened } from '../plan/record.js';
import { flippedSignals } from '../confirm/signals.js';

export type Identity = Pick<Entry, 'secretsHint'> & { key: string };

/** One side's stored results, by scenario key. */
interface SideCache extends Identity {
  side: Side;
  entries: ReadonlyMap<string, Entry>;
}

/** The key of the entry that lists the files that the agent was seen to read. */
const READS = 'reads';

type Change = (earlier: Entry | undefined) => Entry | undefined;

/** The sides whose results a review may use. */
export function storedSides({ base, head, proposed, cases }: ReviewRequest): Side[] {
  const usesProposed = cases.some(({ origin, wantsPreview }) => origin === 'new' || wantsPreview);
  return [head, ...(base ? [base] : []), ...(usesProposed ? [proposed] : [])];
}

/** Looks up the stored results that a review can reuse, and saves its new ones. */
export class StoredResults implements StoredResultSource {
  private reads: Reads = [];
  private sidesAreEqual?: boolean;
  private readonly readsKeys = new Map<Side, string>();
  private readonly caches: Partial<Record<Column, SideCache>> &
    Record<'head' | 'preview', SideCache>;

  constructor(
    private readonly request: ReviewRequest,
    private readonly store: Pick<ResultStore, 'read' | 'update' | 'trim'>,
    identify: (side: Side) => Identity,
    private readonly fresh: boolean,
  ) {
    const { base, head, proposed } = request;
    const read = new Map<string, ReadonlyMap<string, Entry>>();
    const open = (side: Side): SideCache => {
      const { key, secretsHint } = identify(side);
      return {
        key,
        secretsHint,
        side,
        entries: memo(read, key, () => (fresh ? new Map() : store.read(key))),
      };
    };
    const own = open(head);
    this.caches = {
      base: base && open(base),
      head: own,
      preview: storedSides(request).includes(proposed) ? open(proposed) : own,
    };
    for (const entries of read.values()) this.learn(entries.get(READS)?.reads ?? []);
  }

  /**
   * Whether base and head have the same content, in the files known to matter. Only head runs if
   * so. A file that head deletes could then never be seen to be read, so a deletion makes the sides
   * differ.
   */
  get equalSides(): boolean {
    const { base, head, cases } = this.request;
    if (!base || this.fresh || this.caches.base?.key !== this.caches.head.key) return false;
    return (this.sidesAreEqual ??=
      this.readsKeyOf(base) === this.readsKeyOf(head) &&
      Object.keys(base.otherFiles).every((path) => Object.hasOwn(head.otherFiles, path)) &&
      (base.harness === head.harness ||
        cases.every(
          ({ scenario }) => scenarioKey(base, scenario) === scenarioKey(head, scenario),
        )));
  }

  /** Adds files that the agent reads. From now on, their content is part of each result's key. */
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
      const cache = this.cacheOf(each, column);
      const entry = cache?.entries.size ? cache.entries.get(this.entryKey(cache, each)) : undefined;
      return cache && entry && entry.traces.length >= wanted && this.applies(entry, cache, column)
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

  remember({ review, records, isTrustworthy, isComplete, looksWorse }: FinishedReview): void {
    if (!isTrustworthy) return;
    const isClean =
      isComplete &&
      !looksWorse &&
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
        const cache = this.cacheOf(each, column);
        const change =
          cache && this.changeTo(record, column, cache, column === 'head' ? judged : undefined);
        if (!change) continue;
        const list = changes.get(cache.key) ?? [];
        list.push([this.entryKey(cache, each), change]);
        changes.set(cache.key, list);
      }
    });
    for (const [key, list] of changes) {
      this.store.update(key, (entries) => {
        // With `fresh`, both sides can share a key. The map keeps one change for each scenario.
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
    const { base } = this.caches;
    return base && base.key + this.readsKeyOf(base.side);
  }

  private entryKey({ side }: SideCache, { scenario }: RequestedCase): string {
    return scenarioKey(side, scenario) + this.readsKeyOf(side);
  }

  private readsKeyOf(side: Side): string {
    return memo(this.readsKeys, side, () => readsKey(side, this.reads));
  }

  private applies(
    { traces, secretsHint, suite }: Entry,
    cache: SideCache,
    column: Column,
  ): boolean {
    // A wrong API key fails trials, so stored failures are not reused once the secrets change.
    if (secretsHint !== cache.secretsHint && !traces.every(isPass)) return false;
    // A pass in a smaller suite says nothing about state that leaks in from the other scenarios.
    const { wholeSuite, head } = this.request;
    const couldLeak = column !== 'base' && sharesProcess(head.recipe) && wholeSuite !== null;
    return !couldLeak || suite === wholeSuite || suite === 'default';
  }

  private changeTo(
    record: CaseRecord,
    column: Column,
    { secretsHint }: SideCache,
    as: Recalled['judged'],
  ): Change | undefined {
    const { fresh, stored } = record[column];
    const against = this.baseKey;
    const judged = as && against !== undefined ? { as, against } : undefined;
    // A follow-up trial of head must not replace the failure that prompted it, or a re-run would
    // miss that failure.
    const trials =
      column === 'head'
        ? screened({ ...record.head, stored: [] })
        : fresh.filter(({ isUnjudged }) => !isUnjudged);
    const traces = trials.slice(0, this.request.subject.repeats).map(({ trace }) => trace);
    if (traces.length === 0)
      return as !== record.recalled.judged && judged && stored.length > 0
        ? (earlier) => earlier && { ...earlier, judged }
        : undefined;
    // Crashes are not stored: the machine or the provider causes them as often as the agent does.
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

  private cacheOf({ origin, wantsPreview }: RequestedCase, column: Column): SideCache | undefined {
    if (column === 'head') return origin === 'new' ? this.caches.preview : this.caches.head;
    if (column === 'preview') return wantsPreview ? this.caches.preview : undefined;
    return origin === 'trusted' && !this.equalSides ? this.caches.base : undefined;
  }
}

function blankEntry(): Entry {
  return { storedAt: Date.now(), traces: [], secretsHint: '', suite: null };
}
