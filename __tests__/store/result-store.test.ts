import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { evict } from '../../src/store/evict.js';
import { ResultStore } from '../../src/store/result-store.js';
import { newFolder, writeFiles } from '../support/folders.js';

const entry = (failedIn, agoMs = 0) => ({ storedAt: Date.now() - agoMs, traces: [], failedIn });

test('a write in the midst of another loses nothing, and the newer entry wins', () => {
  const folder = newFolder();
  const [one, other] = [new ResultStore(folder), new ResultStore(folder)];
  one.update('key', (entries) => entries.set('shared', entry(1, 1000)));
  one.update('key', (entries) => {
    other.update('key', (theirs) => theirs.set('theirs', entry(2)).set('shared', entry(3)));
    entries.set('mine', entry(4));
  });
  const read = () =>
    Object.fromEntries([...one.read('key')].map(([name, { failedIn }]) => [name, failedIn]));
  expect(read()).toEqual({ theirs: 2, shared: 3, mine: 4 });

  one.update('key', () => undefined);
  expect([read(), readdirSync(one.folderOf('key')).length]).toEqual([
    { theirs: 2, shared: 3, mine: 4 },
    1,
  ]);
});

test.each([
  [{ bytes: 250 }, ['0', '1']],
  [{ bytes: 10 }, ['0']],
  [{ bytes: 1000, folders: 3 }, ['0', '1', '2']],
  [{ bytes: 1000, ageMs: 90_000 }, ['0', '1']],
])('within %j, the newest are kept', (bounds, kept) => {
  const root = newFolder();
  for (const minutes of [2, 0, 3, 1]) {
    writeFiles(root, { [`${minutes}/file`]: 'x'.repeat(100) });
    const time = new Date(Date.now() - minutes * 60_000);
    utimesSync(join(root, `${minutes}`), time, time);
  }
  writeFiles(root, { 'not ours': '' });
  evict(root, { names: /^\d$/, ...bounds });
  expect(readdirSync(root).sort()).toEqual([...kept, 'not ours']);
});
