import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runInPglite } from '../support/platform/empty-pglite.js';
import { OLD, oldDatabase, reviewedRepo } from '../support/platform/old-release.js';
import { DATABASES, PASSWORD, Platform } from '../support/platform/platform.js';

const regressed = ({ status, cases }) => [
  status,
  cases.filter(({ change }) => change === 'regressed').map((each) => each.case_id),
];

test.each(DATABASES)(
  'on %s, a database of release 0.1.0 opens whole, and its queued review finishes',
  async (database) => {
    const repo = reviewedRepo();
    const platform = await Platform.start(database, async (each) => {
      each.key = OLD.key;
      each.env.DYSTOPIC_SECRET_KEY = OLD.secret;
      if (each.database) await each.sql(oldDatabase(repo));
      else runInPglite(join(each.dataDir, 'database'), oldDatabase(repo));
    });

    const finished = await platform.finished(OLD.finished);
    expect(regressed(finished)).toEqual(['blocked', ['two']]);
    expect(finished.cases[1].traces.head[0].turns[0].reply).toBe('no idea');
    expect(regressed(await platform.finished(OLD.queued))).toEqual(['blocked', ['three']]);

    // That takes the agent, its suite and gate, the repository and the credential.
    const next = await platform.review(repo, OLD.repo, { head: 'harmless' });
    expect([next.status, next.pass_rate.head]).toEqual(['pass', 1]);
    const login = await platform.browse('', '/login', { email: OLD.member, password: PASSWORD });
    expect([login.status, login.headers.getSetCookie().length > 0]).toEqual([303, true]);
  },
);
