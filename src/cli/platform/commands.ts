import type { Command } from 'commander';
import { addAccountCommands } from './account.js';
import { addAdminCommands } from './admin.js';
import { addAgentCommands } from './agents.js';
import type { Context } from '../command.js';
import { Commands } from './define.js';
import { addGateCommands } from './gate.js';
import { printLines, printProgress } from '../print.js';
import { addRepoCommands } from './repos.js';
import { addScenarioCommands } from './scenarios.js';
import { addServerCommands } from './server-commands.js';
import { addSuiteCommands } from './suites.js';

export function addPlatformCommands(
  groups: { program: Command; odyssey: Command; ci: Command[] },
  context: Context,
): void {
  const program = new Commands(groups.program.commandsGroup('Platform commands:'), context);
  addServerCommands(program);
  addAccountCommands(program);
  addRepoCommands(program);
  addScenarioCommands(program);
  addSuiteCommands(program);
  addGateCommands(program);
  addAdminCommands(program);
  addAgentCommands(new Commands(groups.odyssey.commandsGroup('Platform commands:'), context));
  for (const ci of groups.ci)
    addReviewCommands(new Commands(ci.commandsGroup('Platform commands:'), context));
}

function addReviewCommands(ci: Commands): void {
  ci.remote(
    'cancel <review>',
    'stop a review; it ends as an error',
    'dystopic ci cancel 5',
    async (client, { id }) => {
      await client.cancelReview({ review_id: id(0) });
      printProgress(`Cancelled review ${id(0)}.`);
    },
  );
  ci.remote<{ reason: string }>(
    'dismiss <review>',
    "make a review's head commit neutral, whatever the verdict",
    'dystopic ci dismiss 5 --reason "A hotfix"',
    async (client, { id, flags }) => {
      await client.dismissReview({ review_id: id(0), body: { reason: flags.reason } });
      printProgress(`Dismissed review ${id(0)}. Re-run the job that waits for it.`);
    },
  ).requiredOption('--reason <text>', 'why, for the report and the audit log');
  ci.remote(
    'rerun <review>',
    "review the same commits again, and print the new review's id",
    'dystopic ci rerun 5',
    async (client, { id }) => {
      const review = await client.rerunReview({ review_id: id(0) });
      printProgress(`Review ${review.id} is under way.`);
      printLines(review.review_id);
    },
  );
}
