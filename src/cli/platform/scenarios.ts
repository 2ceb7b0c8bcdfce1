import { type Command, Option } from 'commander';
import type { HeldScenario, ScenarioBody } from '../../platform/api/suites.js';
import { allPages, type Client } from '../../platform/client/client.js';
import { jsonOrText } from '../../schema/json/json.js';
import { PreflightError } from '../../schema/preflight.js';
import { repeated } from '../command.js';
import { asId, type Commands, type Invocation, requireChange, wholeNumberFrom } from './define.js';
import { printJson, printLines, printList, printProgress } from '../print.js';

export const SCENARIO_COLUMNS = {
  ID: ({ id }: HeldScenario) => id,
  NAME: ({ name }: HeldScenario) => name,
  GROUP: ({ group }: HeldScenario) => group,
  INSTRUCTION: ({ user_instruction: text }: HeldScenario) => (typeof text === 'string' ? text : ''),
};

const SHORT_FORMS = ['must-say', 'must-not-say', 'must-call', 'must-not-call'];

type FieldFlags = Partial<
  Record<'name' | 'group' | 'userInstruction' | 'behaviorInstructions' | 'failureRules', string>
> &
  Partial<Record<'mustSay' | 'mustNotSay' | 'mustCall' | 'mustNotCall', string[]>> & {
    expectedOutcome?: 'completion' | 'refusal';
    worldId?: number;
    xfail?: boolean;
  };

function withFieldFlags(command: Command): Command {
  for (const name of SHORT_FORMS)
    command.option(`--${name} <text>`, 'a scorer; may be repeated', repeated);
  return command
    .option('--user-instruction <text>', 'what the user says first')
    .addOption(
      new Option(
        '--expected-outcome <outcome>',
        'the outcome that the judge model checks for',
      ).choices(['completion', 'refusal']),
    )
    .option('--behavior-instructions <text>', 'for the world simulator and the judge')
    .option('--failure-rules <rules>', 'a sentence, or a list in JSON')
    .option('--group <name>', 'its group')
    .option('--world-id <id>', 'a world to start from', asId)
    .option('--xfail', 'expected to fail: it runs, but never blocks')
    .option('--no-xfail', 'let it block again');
}

function fieldsFrom(flags: FieldFlags): Omit<ScenarioBody, 'name'> {
  return {
    group: flags.group,
    user_instruction: flags.userInstruction,
    expected_outcome: flags.expectedOutcome,
    behavior_instructions: flags.behaviorInstructions,
    failure_rules: flags.failureRules && jsonOrText(flags.failureRules),
    must_say: flags.mustSay,
    must_not_say: flags.mustNotSay,
    must_call: flags.mustCall,
    must_not_call: flags.mustNotCall,
    world_id: flags.worldId,
    xfail: flags.xfail,
  };
}

async function importScenarios(
  client: Client,
  { id, args, flags }: Invocation<{ suiteId?: number; append?: boolean }>,
): Promise<void> {
  if (flags.append && flags.suiteId === undefined)
    throw new PreflightError('usage', '--append needs --suite-id.');
  const agentId = id(0);
  const { readScenarios, uploadScenarios } = await import('./upload-scenarios.js');
  const ids = await uploadScenarios(client, agentId, readScenarios(args[1] ?? ''), {
    suite_id: flags.suiteId,
    append: flags.append,
  });
  printLines(ids.join(' '));
}

export function addScenarioCommands(program: Commands): void {
  const scenarios = program.group(
    'scenarios',
    "an agent's scenarios on the platform",
    'dystopic scenarios list 42',
  );
  scenarios
    .list<{ group?: string; limit?: number; offset?: number }>(
      'list <agent>',
      "list an agent's scenarios",
      'dystopic scenarios list 42 --group refunds',
      async (client, { id, flags }) => {
        const all = await allPages(
          (page) =>
            client.listScenarios({ agent_id: id(0), query: { ...page, group: flags.group } }),
          flags,
        );
        printList(all, flags, SCENARIO_COLUMNS);
      },
    )
    .option('--group <name>', 'only this group')
    .option('--limit <n>', 'at most this many', asId)
    .option('--offset <n>', 'after this many', wholeNumberFrom(0));
  scenarios.remote(
    'show <agent> <scenario>',
    'print a scenario, as JSON',
    'dystopic scenarios show 42 101',
    async (client, { id }) =>
      printJson(await client.getScenario({ agent_id: id(0), scenario_id: id(1) })),
  );
  withFieldFlags(
    scenarios.remote<FieldFlags & { name: string }>(
      'create <agent>',
      'add a scenario, and print its id',
      'dystopic scenarios create 42 --name late --user-instruction "Refund order 1234." --must-say "30 days"',
      async (client, { id, flags }) => {
        const made = await client.createScenario({
          agent_id: id(0),
          body: { name: flags.name, ...fieldsFrom(flags) },
        });
        printProgress(`Created the scenario "${made.name}".`);
        printLines(String(made.id));
      },
    ),
  ).requiredOption('--name <name>', 'unique within the agent');
  withFieldFlags(
    scenarios.remote<FieldFlags>(
      'update <agent> <scenario>',
      "change some of a scenario's fields",
      'dystopic scenarios update 42 101 --expected-outcome refusal',
      async (client, { id, flags }) => {
        const body = requireChange({ name: flags.name, ...fieldsFrom(flags) });
        printProgress(
          `Updated the scenario "${(await client.updateScenario({ agent_id: id(0), scenario_id: id(1), body })).name}".`,
        );
      },
    ),
  ).option('--name <name>', 'a new name');
  scenarios.remote(
    'delete <agent> <scenario>',
    'delete a scenario',
    'dystopic scenarios delete 42 101',
    async (client, { id }) => {
      await client.deleteScenario({ agent_id: id(0), scenario_id: id(1) });
      printProgress(`Deleted scenario ${id(1)}.`);
    },
  );
  scenarios
    .remote(
      'import <agent> <file>',
      'add or replace scenarios from a CSV, YAML or JSON file, and print their ids',
      'dystopic scenarios import 42 scenarios.csv --suite-id 7',
      importScenarios,
    )
    .option('--suite-id <id>', "replace this suite's scenarios with the imported ones", asId)
    .option('--append', 'add them to the end of the suite instead');
}
