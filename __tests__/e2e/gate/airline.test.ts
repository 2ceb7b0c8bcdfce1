import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import * as airline from '../../../bench/tau-airline/suite.mjs';
import * as handlers from '../../../bench/tau-airline/tools.mjs';
import { draftOf, finishDraft } from '../../../src/host/world.js';
import { differences } from '../../../src/schema/json/json.js';
import { github, runAction } from '../../support/action.js';
import { projectRoot } from '../../support/folders.js';
import { reviewWithCli, start } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

(airline.hasData ? describe : describe.skip)(
  'tau-bench airline (needs its data; see docs/internals/benchmarks.md)',
  () => {
    let runs, files;
    beforeAll(() => {
      runs = airline.readRuns();
      files = airline.repositoryFiles(runs, airline.scenarioPerTask(runs));
    });

    test('the handlers leave the worlds that tau-bench’s own tools leave', () => {
      expect(Object.keys(handlers).sort()).toEqual(
        airline
          .readData('tools.json')
          .map((tool) => tool.function.name)
          .sort(),
      );
      // Drafts share what a task leaves alone, so only its changes are copied and compared.
      const original = airline.readData('db.json');
      for (const { steps, state_diff: changes } of airline.readData('oracle.json').tasks) {
        const [world, expected] = [draftOf(original), draftOf(original)];
        for (const { name, kwargs } of steps) handlers[name](kwargs, { world });
        for (const { entity_type: type, id, changed_fields: fields } of changes) {
          expected[type][id] ??= {};
          for (const [field, { after }] of Object.entries(fields))
            expected[type][id][field] = after;
        }
        expect(differences(finishDraft(expected), finishDraft(world))).toEqual([]);
      }
    });

    test('every verdict equals the recorded reward', async () => {
      const env = { TAU_AIRLINE_DIR: airline.dataFolder };
      const { code, stdout } = await start(
        process.execPath,
        [join(projectRoot, 'bench/tau-airline/run.mjs')],
        { env },
      ).finished;
      expect([code, stdout]).toEqual([0, expect.stringMatching(/^195 of 195 verdicts/)]);
    });

    test('through the Action, trial 1 against trial 0 regresses exactly the recorded flips', async () => {
      const config = (TRIAL) => airline.config({ TRIAL }, { confirm: false });
      const { code, review } = await runAction(
        pullRequestRepo(
          { ...files, 'dystopic.yaml': config('0') },
          { 'dystopic.yaml': config('1') },
        ),
      );

      const regressed = review.cases
        .filter(({ change }) => change === 'regressed')
        .map((each) => each.case_id);
      expect(regressed).toEqual([6, 11, 26, 29, 31, 39, 43, 44, 45].map((task) => `task-${task}`));
      expect(review).toMatchObject({
        pass_rate: { base: 0.42, head: 0.44 },
        diff: { improvements: 10 },
        usage: { trials_run: 100 },
      });
      expect(code).toBe(1);
      expect(github.comments[0].body).toContain('Blocked: 9 of 50 scenarios regressed');
    });

    describe('with a recording chosen at random for every trial', () => {
      const random = (env = {}) => airline.config({ TRIAL: 'random', ...env });
      const repoWith = (head) => pullRequestRepo({ ...files, 'dystopic.yaml': random() }, head);

      test('a harmless pull request passes', async () => {
        const { code, review } = await reviewWithCli(
          repoWith({ 'notes.txt': 'A harmless change.' }),
        );
        expect([code, review.status, review.diff.regressions]).toEqual([0, 'pass', 0]);
        expect(review.cases.map(({ change }) => change)).toContain('flaky');
      }, 180_000);

      test('one that drops the writes of a task that always passed is blocked, with that task named', async () => {
        const [task] = airline.reliableWritingTasks(runs);
        const { code, cases } = await runAction(
          repoWith({ 'dystopic.yaml': random({ DROP_WRITES_OF: String(task) }) }),
        );
        expect([code, cases[`task-${task}`].change]).toEqual([1, 'regressed']);
        expect(github.comments[0].body).toMatch(
          /task-20.*head no longer calls update_reservation_flights/,
        );
      }, 180_000);
    });
  },
);
