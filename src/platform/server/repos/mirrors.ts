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

/**
 * The server's clones of repositories, used for history and file listings. No code in them is run.
 */
export class Mirrors {
  /** The most recently queued write for each folder. Writes to a folder run one at a time. */
  private readonly lastWrites = new Map<string, Promise<unknown>>();

  constructor(private readonly root: string) {}

  /** Organisations never share a mirror, since one may lack access to what another has fetched. */
  async open(orgId: number, remote: Remote): Promise<Mirror> {
    const folder = join(this.root, digestOf([orgId, remote.url]));
    const serially = <Result>(work: () => Promise<Result>) => {
      const done = (this.lastWrites.get(folder) ?? Promise.resolve()).then(work, work);
      this.lastWrites.set(folder, done);
      return done;
    };
    const open = async () => {
      // Only this process writes here, one write at a time, so any lock file is left from a crash.
      for (const name of ['config', 'HEAD'])
        rmSync(join(folder, '.git', `${name}.lock`), { force: true });
      mkdirSync(folder, { recursive: true });
      return openClone(folder, remote);
    };
    return new Mirror(await serially(open), remote, serially);
  }
}

export class Mirror {
  constructor(
    readonly repository: Repository,
    readonly remote: Remote,
    private readonly serially: (work: () => Promise<void>) => Promise<void>,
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
      'clone_url',
    );
    const name = /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing)?.[1];
    const tip = /^([0-9a-f]{40})\tHEAD$/m.exec(listing)?.[1];
    if (name === undefined || tip === undefined)
      throw new PreflightError(
        'ref_not_found',
        'clone_url has no default branch. Push one first.',
        undefined,
        ['clone_url'],
      );
    const others = [...listing.matchAll(/^([0-9a-f]{40})\trefs\/heads\/(\S+)$/gm)]
      .map(([, commit = '', branch = '']) => ({ name: branch, tip: commit }))
      // Git also lists refs that merely end like a pattern.
      .filter((branch) => patterns.some((pattern) => matchesBranch(pattern, branch.name)));
    return [{ name, tip }, ...others];
  }

  /** Fetches a commit with its history. `field` names the commit in error messages. */
  fetch(commit: string, field: string): Promise<void> {
    const { repository, remote } = this;
    // The ref proves that a fetch completed, and lets later fetches skip what we already have.
    const ref = `refs/fetched/${commit}`;
    return this.serially(async () => {
      if ((await findCommit(repository, ref)) === commit) return;
      rmSync(join(repository.gitDir, `${ref}.lock`), { force: true });
      const advice = `${field} ${shortSha(commit)} cannot be fetched from ${remote.url}. Push it first.`;
      await askRemote(repository, remote, [...FETCH, 'origin', `${commit}:${ref}`], advice);
      if ((await findCommit(repository, ref)) !== commit)
        throw new PreflightError('ref_not_found', `${field} ${shortSha(commit)} is not a commit.`);
    });
  }
}
