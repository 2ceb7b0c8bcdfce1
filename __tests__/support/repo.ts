import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { orNothing } from '../../src/text/or-nothing.js';
import { newFolder, writeFiles } from './folders.js';
import { cleanEnv } from './processes.js';

const identity = {
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** Each of these saves a process or a wait, in calls that the tests make thousands of. */
const QUICK = ['maintenance.auto=false', 'core.fsync=none'].flatMap((each) => ['-c', each]);

export class Repo {
  path = newFolder();

  constructor(files = undefined, initOptions = []) {
    this.git('init', '-b', 'main', ...initOptions);
    if (files) this.commit(files);
  }

  git(...args) {
    const env = { ...cleanEnv, ...identity };
    return execFileSync('git', [...QUICK, ...args], {
      cwd: this.path,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  write(files) {
    writeFiles(this.path, files);
  }

  commit(files = {}) {
    this.write(files);
    this.git('add', '--all');
    this.git(
      'commit',
      '--allow-empty',
      '-m',
      `Change ${Object.keys(files).slice(0, 5)} ${Math.random()}`,
    );
    return this.sha('HEAD');
  }

  /** Commits on a branch, which starts at `from` if it is new. */
  commitOn(branch, files = {}, from = 'main') {
    const exists = existsSync(join(this.path, '.git/refs/heads', branch));
    this.git('checkout', ...(exists ? [branch] : ['-b', branch, from]));
    return this.commit(files);
  }

  sha(ref) {
    // Reading a loose ref is far quicker than asking git.
    const read = (file) =>
      orNothing(() => readFileSync(join(this.path, '.git', file), 'utf8').trim());
    const found = ref === 'HEAD' ? read('HEAD') : read(`refs/heads/${ref}`);
    const id = found?.startsWith('ref: ') ? read(found.slice(5)) : found;
    return id ?? this.git('rev-parse', ref);
  }

  /** A workspace as actions/checkout leaves it: detached, and by default one commit deep. */
  checkOut(commit, { depth = 1, objectFormat = 'sha1' } = {}) {
    const clone = new Repo(undefined, [`--object-format=${objectFormat}`]);
    clone.git('remote', 'add', 'origin', pathToFileURL(this.path).href);
    const extent = depth > 0 ? [`--depth=${depth}`] : [];
    const branches = depth > 0 ? [] : ['+refs/heads/*:refs/remotes/origin/*'];
    clone.git(
      'fetch',
      '--no-tags',
      ...extent,
      'origin',
      ...branches,
      `+${commit}:refs/remotes/pull/merge`,
    );
    clone.git('checkout', '--detach', commit);
    return clone;
  }

  /** The merge that GitHub makes for a pull request's workflow, or for a merge queue's entry. */
  testMerge(base, head) {
    this.git('checkout', '--detach', base);
    this.git(
      'merge',
      '--no-ff',
      '-X',
      'theirs',
      '--allow-unrelated-histories',
      '-m',
      'Merge',
      head,
    );
    this.git('tag', '--force', `merge-${this.sha('HEAD')}`);
    return this.sha('HEAD');
  }
}

/** A repository with `base` on main and `head` committed on the branch `feature`. */
export function pullRequestRepo(base, head = { 'notes.txt': 'A harmless change.' }) {
  const repo = new Repo(base);
  repo.commitOn('feature', head);
  return repo;
}
