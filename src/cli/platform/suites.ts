import type { Command } from 'commander';
import { allPages } from '../../platform/client/client.js';
import { count } from '../../text/phrases.js';
import { asId, type Commands, type Invocation, requireChange } from './define.js';
import { printJson, printLines, printList, printProgress } from '../print.js';
import { SCENARIO_COLUMNS } from './scenarios.js';

interface SuiteFlags {
  name?: string;
  description?: string;
  worldId?: number;
  repeats?: number;
}

function withSuiteFlags(command: Command): Command {
  return command
    .option('--description <text>', 'what it is for')
    .option('--world-id <id>', "a world in place of the agent's own", asId)
    .option('--repeats <n>', 'trials per scenario and side', asId);
}

function suiteFrom({ description, worldId, repeats }: SuiteFlags) {
  return {
    description,
    world_id: worldId,
    config: repeats === undefined ? undefined : { repeats },
  };
}

export function addSuiteCommands(program: Commands): void {
  const suites = program.group(
    'suites',
    "an agent's suites on the platform",
    'dystopic suites list 42',
  );
  const suiteIn = ({ id }: Invocation<object>) => ({ agent_id: id(0), suite_id: id(1) });
  suites.list(
    'list <agent>',
    "list an agent's suites",
    'dystopic suites list 42',
    async (client, { id, flags }) =>
      printList(await allPages((query) => client.listSuites({ agent_id: id(0), query })), flags, {
        ID: (suite) => suite.id,
        NAME: (suite) => suite.name,
        SCENARIOS: (suite) => suite.scenario_count,
        DESCRIPTION: (suite) => suite.description,
      }),
  );
  suites.remote(
    'show <agent> <suite>',
    'print a suite, as JSON',
    'dystopic suites show 42 7',
    async (client, call) => printJson(await client.getSuite(suiteIn(call))),
  );
  withSuiteFlags(
    suites.remote<SuiteFlags & { name: string }>(
      'create <agent>',
      'add a suite, and print its id',
      'dystopic suites create 42 --name default',
      async (client, { id, flags }) => {
        const made = await client.createSuite({
          agent_id: id(0),
          body: { name: flags.name, ...suiteFrom(flags) },
        });
        printProgress(`Created the suite "${made.name}".`);
        printLines(String(made.id));
      },
    ),
  ).requiredOption('--name <name>', 'unique within the agent');
  withSuiteFlags(
    suites.remote<SuiteFlags>(
      'update <agent> <suite>',
      "change some of a suite's fields",
      'dystopic suites update 42 7 --repeats 3',
      async (client, call) => {
        const body = requireChange({ name: call.flags.name, ...suiteFrom(call.flags) });
        printProgress(
          `Updated the suite "${(await client.updateSuite({ ...suiteIn(call), body })).name}".`,
        );
      },
    ),
  ).option('--name <name>', 'a new name');
  suites.remote(
    'delete <agent> <suite>',
    'delete a suite; its scenarios stay',
    'dystopic suites delete 42 7',
    async (client, call) => {
      await client.deleteSuite(suiteIn(call));
      printProgress(`Deleted suite ${call.id(1)}.`);
    },
  );
  suites.list(
    'scenarios <agent> <suite>',
    "list a suite's scenarios, in order",
    'dystopic suites scenarios 42 7',
    async (client, call) =>
      printList(
        await allPages((query) => client.listSuiteScenarios({ ...suiteIn(call), query })),
        call.flags,
        SCENARIO_COLUMNS,
      ),
  );
  suites.remote(
    'bind <agent> <suite> <scenarios...>',
    "replace a suite's scenarios with these, in this order",
    'dystopic suites bind 42 7 101 102',
    async (client, call) => {
      const ids = call.args.slice(2).map((_, index) => call.id(index + 2));
      const suite = await client.bindScenarios({ ...suiteIn(call), body: { scenario_ids: ids } });
      printProgress(
        `The suite "${suite.name}" now has ${count(suite.scenario_count, 'scenario')}.`,
      );
    },
  );
  suites.remote(
    'unbind <agent> <suite> <scenario>',
    'take a scenario out of a suite',
    'dystopic suites unbind 42 7 101',
    async (client, call) => {
      await client.unbindScenario({ ...suiteIn(call), scenario_id: call.id(2) });
      printProgress(`Took scenario ${call.id(2)} out of suite ${call.id(1)}.`);
    },
  );
}
