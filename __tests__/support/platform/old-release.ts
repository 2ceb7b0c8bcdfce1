// What goes with the database of release 0.1.0 in platform/data.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { agent } from '../fixtures.js';
import { newFolder, writeFiles } from '../folders.js';
import { Repo } from '../repo.js';

export const OLD = {
  repo: 'acme/shop',
  member: 'editor@example.com',
  credential: 'made-up-service-key-0123456789',
  secret: 'made-up-secret-key-of-the-old-release',
  key: 'pk_live_' + 'ff7ce76289223b1a0c0b93fdb9646d130af9d590',
  /** The ids of its reviews: of the branches harmful and harmful-too. */
  finished: 3,
  queued: 5,
};

/** It fails every scenario unless it is given the credential. */
function answering(wrong) {
  return agent(`if (process.env.SERVICE_KEY !== '${OLD.credential}') return 'no key';
  return said === '${wrong}' ? 'no idea' : 'echo ' + said;`);
}

/** Each branch's parent, and the scenario that its agent fails. */
const BRANCHES = {
  main: [undefined, ''],
  harmful: ['main', 'two'],
  'harmful-too': ['main', 'three'],
  harmless: ['main', 'never'],
};

/** The commits have a fixed date, and so the ids that the dump names. */
export function reviewedRepo() {
  const [repo, folder] = [new Repo(), newFolder()];
  for (const [branch, [parent, wrong]] of Object.entries(BRANCHES)) {
    repo.write({ 'agent.mjs': answering(wrong) });
    repo.git('add', '--all');
    const commit = [
      `tree ${repo.git('write-tree')}`,
      ...(parent ? [`parent ${repo.sha(parent)}`] : []),
      'author test <test@example.com> 1700000000 +0000',
      'committer test <test@example.com> 1700000000 +0000',
      `\n${branch}\n`,
    ].join('\n');
    writeFiles(folder, { commit });
    const sha = repo.git('hash-object', '-w', '-t', 'commit', join(folder, 'commit'));
    repo.git('update-ref', `refs/heads/${branch}`, sha);
  }
  return repo;
}

export function oldDatabase(repo) {
  const dump = readFileSync(
    new URL('../../platform/data/release-0.1.0.sql', import.meta.url),
    'utf8',
  );
  return dump.replaceAll('/REPO_PATH', repo.path);
}
