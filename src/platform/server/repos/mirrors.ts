import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FETCH } from '../../../git/history.js';
import { findCommit } from '../../../git/refs.js';
import type { Repository } from '../../../git/repository.js';
import { askRemote, openClone, type Remote } from '../../shared/remote.js';
import { digestOf } from '../../../schema/json/digest.js';
import { PreflightError } from '../../../schema/preflight.js';
import { shortSha } from '../../../text/phrases.js';

export interface Branch {
  name: string;
  tip: string;
}

export function matchesBranch(pattern: string, branch: string): boolean {
  return pattern.endsWith('*') ? branch.startsWith(pattern.slice(0, -1)) : branch === pattern;
}

/** The server's copies of repositories, for their history and listings. It runs none of their code. */
export class Mirrors {
  /** By folder, the last work that changes it. */
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(private readonly root: string) {}

  /** No two organisations share one, since either may lack access. */
  async open(orgId: number, remote: Remote): Promise<Mirror> {
    const folder = join(this.root, digestOf([orgId, remote.url]));
    const inTurn = <Result>(work: () => Promise<Result>) => {
      const done = (this.turns.get(folder) ?? Promise.resolve()).then(work, work);
      this.turns.set(folder, done);
      return done;
    };
    const open = async () => {
      // We alone write here, in turns, so a lock is one that a crash has left.
      for (const name of ['config', 'HEAD'])
        rmSync(join(folder, '.git', `${name}.lock`), { force: true });
      mkdirSync(folder, { recursive: true });
      return openClone(folder, remote);
    };
    return new Mirror(await inTurn(open), remote, inTurn);
  }
}

export class Mirror {
  constructor(
    readonly repository: Repository,
    readonly remote: Remote,
    private readonly inTurn: (work: () => Promise<void>) => Promise<void>,
  ) {}

  /** The default branch, then those that match a pattern, as they stand now. */
  async branches(patterns: string[] = []): Promise<[Branch, ...Branch[]]> {
    const refs = patterns.map((pattern) => `refs/heads/${pattern}`);
    const advice = "clone_url cannot be read. Check it, and the repository's credential.";
    const listing = await askRemote(
      this.repository,
      this.remote,
      ['ls-remote', '--symref', 'origin', 'HEAD', ...refs],
      advice,
    );
    const name = /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing)?.[1];
    const tip = /^([0-9a-f]{40})\tHEAD$/m.exec(listing)?.[1];
    if (name === undefined || tip === undefined)
      throw new PreflightError('ref_not_found', 'clone_url has no default branch. Push one first.');
    const others = [...listing.matchAll(/^([0-9a-f]{40})\trefs\/heads\/(\S+)$/gm)]
      .map(([, commit = '', branch = '']) => ({ name: branch, tip: commit }))
      // Git also lists refs that merely end like a pattern.
      .filter((branch) => patterns.some((pattern) => matchesBranch(pattern, branch.name)));
    return [{ name, tip }, ...others];
  }

  /** Gets a commit with its history. `field` is where it was named. */
  fetch(commit: string, field: string): Promise<void> {
    const { repository, remote } = this;
    // The ref shows that a fetch was whole, and tells the next one what we have.
    const ref = `refs/fetched/${commit}`;
    return this.inTurn(async () => {
      if ((await findCommit(repository, ref)) === commit) return;
      rmSync(join(repository.gitDir, `${ref}.lock`), { force: true });
      const advice = `${field} ${shortSha(commit)} cannot be fetched from ${remote.url}. Push it first.`;
      await askRemote(repository, remote, [...FETCH, 'origin', `${commit}:${ref}`], advice);
      if ((await findCommit(repository, ref)) !== commit)
        throw new PreflightError('ref_not_found', `${field} ${shortSha(commit)} is not a commit.`);
    });
  }
}
