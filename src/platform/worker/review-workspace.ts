import { setMaxListeners } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemVariables } from '../../agent/environment.js';
import type { Machine } from '../../agent/start.js';
import { FETCH } from '../../git/history.js';
import type { Repository } from '../../git/repository.js';
import { Tree } from '../../git/tree.js';
import type { SharedAnswers } from '../../model/client.js';
import { type PreparedReview, loadPreparedReview } from '../shared/prepared-review.js';
import { readFiles } from '../db/files.js';
import { cloneToken } from '../shared/github-app.js';
import type { Platform } from '../shared/open.js';
import type { Task, TaskResult } from '../db/queue.js';
import { askRemote, openClone } from '../shared/remote.js';
import { Sandbox, type SandboxView } from '../../process/sandbox.js';
import { Scratch } from '../../process/scratch.js';
import { openMachine } from '../../review/run/drive.js';
import { noModelTokens } from '../../schema/review.js';
import { TrialRunner } from '../../trial/runner.js';

/** One worker's checkouts and processes for one review. */
export class ReviewWorkspace {
  private readonly scratch: Scratch;
  private readonly ended = new AbortController();
  private readonly runner: Promise<TrialRunner>;
  private readonly running = new Set<Promise<unknown>>();
  private admitted: Promise<unknown> = Promise.resolve();
  private round = 0;

  /** `view` lists what the sandbox may see. Without it, there is no sandbox. */
  constructor(
    private readonly platform: Platform,
    private readonly reviewId: number,
    view: SandboxView | undefined,
  ) {
    this.scratch = view ? new Sandbox(view) : new Scratch();
    setMaxListeners(0, this.ended.signal);
    this.runner = this.open();
  }

  async run(task: Task): Promise<TaskResult> {
    const runner = await this.runner;
    const ending = await ('shownTraces' in task
      ? runner.consult(task)
      : this.inRound(task.round, () => runner.run(task)));
    const tokens = structuredClone(runner.modelTokens);
    Object.assign(runner.modelTokens, noModelTokens());
    return { ending, tokens };
  }

  close(): Promise<void> {
    this.ended.abort();
    return this.scratch.dispose();
  }

  /**
   * Waits for another round's trials to finish first. A new round stops the agents, which would
   * fail any trial still running from before a server restart.
   */
  private async inRound<Result>(round: number, work: () => Promise<Result>): Promise<Result> {
    const admitted = this.admitted.then(async () => {
      if (round !== this.round) await Promise.allSettled(this.running);
      this.round = round;
      const trial = work();
      this.running.add(trial);
      return { trial };
    });
    this.admitted = admitted;
    const { trial } = await admitted;
    return trial.finally(() => this.running.delete(trial));
  }

  private async open(): Promise<TrialRunner> {
    const { platform, scratch } = this;
    const prepared = await loadPreparedReview(platform, this.reviewId);
    if (!prepared) throw new Error('the review has ended');
    const env = { ...systemVariables(process.env), ...prepared.secrets };
    const repository = await this.fetch(prepared);
    const machine: Machine = {
      ...openMachine({ repository, dist: platform.dist, env }, scratch),
      fetchCode: ({ folder }) => this.writeCode(prepared, folder),
      listFiles: async () => {
        const { base, head } = prepared.request;
        return (await Tree.of(repository, (base ?? head).commit)).paths;
      },
      sharedAnswers: this.agree,
    };
    return new TrialRunner(
      prepared.request,
      machine,
      this.ended.signal,
      Object.values(prepared.secrets),
    );
  }

  private async fetch({ request: { base, head }, remote }: PreparedReview): Promise<Repository> {
    const { scratch } = this;
    const clone = await openClone(scratch.newFolder(), remote);
    const args = [...FETCH, '--depth=1', 'origin', head.commit, ...(base ? [base.commit] : [])];
    const fetch = async () => {
      const token = remote.viaApp ? await cloneToken(this.platform, remote.viaApp) : remote.token;
      await askRemote(clone, { ...remote, token }, args, `it cannot fetch from ${remote.url}.`);
    };
    await fetch().catch(fetch);
    if (scratch instanceof Sandbox) scratch.show(clone.gitDir);
    return clone;
  }

  private async writeCode({ orgId, files }: PreparedReview, configFolder: string): Promise<string> {
    const contents = await readFiles(this.platform.db, orgId, files);
    const root = this.scratch.newFolder();
    mkdirSync(join(root, configFolder), { recursive: true });
    for (const [path, { sha256 }] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      // Executable, because harness_setup may run any of these files as a script.
      writeFileSync(join(root, path), contents.get(sha256) as Buffer, { mode: 0o755 });
    }
    return root;
  }

  /** Gives all workers the same model answer for a key: the first answer stored wins. */
  private readonly agree: SharedAnswers = async <Answer>(
    key: string,
    ask: () => Promise<Answer>,
  ) => {
    const { db, vault } = this.platform;
    const kept =
      (await db
        .selectFrom('answers')
        .select('sealed')
        .where('review_id', '=', this.reviewId)
        .where('key', '=', key)
        .executeTakeFirst()) ??
      (await db
        .insertInto('answers')
        .values({ review_id: this.reviewId, key, sealed: vault.seal(JSON.stringify(await ask())) })
        // A no-op update, so that the row is returned even if another worker inserted it first.
        .onConflict((conflict) => conflict.columns(['review_id', 'key']).doUpdateSet({ key }))
        .returning('sealed')
        .executeTakeFirstOrThrow());
    return JSON.parse(String(vault.unseal(kept.sealed))) as Answer;
  };
}
