import { InvalidArgumentError, Option } from 'commander';
import type { PlatformGate } from '../../platform/api/agents.js';
import type { Client } from '../../platform/client/client.js';
import { describeGate } from '../../report/wording.js';
import { gateSchema, SEVERITIES, type Severity } from '../../schema/config/config.js';
import { repeated } from '../command.js';
import type { Commands } from './define.js';
import { printJson, printProgress } from '../print.js';

interface GateFlags {
  blockOnRegression?: boolean;
  blockOnConstraint?: boolean;
  reviewerSeverity?: Severity;
  minPassRate?: number;
  scorer?: string[];
  confirm: boolean;
}

function fraction(typed: string): number {
  if (/^(0?\.\d+|0|1(\.0+)?)$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('It must be a fraction from 0 to 1, such as 0.8 for 80%.');
}

async function setGate(
  client: Client,
  agentId: number,
  body: Partial<PlatformGate>,
): Promise<void> {
  const { gate_config: gate } = await client.setGate({ agent_id: agentId, body });
  printProgress(`Gate of agent ${agentId}: ${describeGate(gateSchema.parse(gate), false)}`);
}

export function addGateCommands(program: Commands): void {
  const agents = program.group(
    'agents',
    "an agent's gate and CI suite on the platform",
    'dystopic agents gate get 42',
  );
  const gate = agents.group('gate', 'what blocks a merge', 'dystopic agents gate get 42');
  gate.remote(
    'get <agent>',
    'print the gate, as JSON',
    'dystopic agents gate get 42',
    async (client, { id }) => printJson(await client.getGate({ agent_id: id(0) })),
  );
  gate
    .remote<GateFlags>(
      'set <agent>',
      'replace the gate; with no flags, reviews report but never block',
      'dystopic agents gate set 42 --block-on-regression --min-pass-rate 0.8',
      (client, { id, flags }) =>
        setGate(client, id(0), {
          block_on_regression: flags.blockOnRegression,
          block_on_constraint: flags.blockOnConstraint,
          block_on_reviewer_severity: flags.reviewerSeverity,
          block_on_min_pass_rate: flags.minPassRate,
          block_on_scorers: flags.scorer,
          confirm: flags.confirm,
        }),
    )
    .option(
      '--block-on-regression',
      'block when a scenario passes on base and keeps failing on head',
    )
    .option('--block-on-constraint', 'block when head breaks a constraint that base keeps')
    .addOption(
      new Option('--reviewer-severity <level>', 'block on a finding at or above this').choices(
        SEVERITIES,
      ),
    )
    .option('--min-pass-rate <rate>', "block when head's pass rate is below this", fraction)
    .option('--scorer <name>', 'block when this scorer fails on head; may be repeated', repeated)
    .option('--no-confirm', 'block on the first failure, without re-running it to confirm');
  gate.remote(
    'clear <agent>',
    'remove the gate, so that reviews report but never block',
    'dystopic agents gate clear 42',
    async (client, { id }) => {
      await client.clearGate({ agent_id: id(0) });
      printProgress(`Agent ${id(0)} has no gate.`);
    },
  );
  gate.remote(
    'import <agent> <config>',
    'replace the gate with the one in a config file',
    'dystopic agents gate import 42 dystopic.yaml',
    async (client, { id, args }) => {
      const entry = (await import('./read-file.js')).readEntry(args[1] ?? '').at('gate');
      if (entry.isEmpty)
        throw entry.error(
          'config_invalid',
          'The file has no "gate". Use "dystopic agents gate set".',
        );
      const { accept_by, ...body } = entry.parse(gateSchema);
      await setGate(client, id(0), body);
    },
  );

  const ciSuite = agents.group(
    'ci-suite',
    'the suite that every review runs',
    'dystopic agents ci-suite set 42 7',
  );
  ciSuite.remote(
    'set <agent> <suite>',
    'choose the CI suite',
    'dystopic agents ci-suite set 42 7',
    async (client, { id }) => {
      await client.setCiSuite({ agent_id: id(0), body: { ci_suite_id: id(1) } });
      printProgress(`Reviews of agent ${id(0)} run suite ${id(1)}.`);
    },
  );
  ciSuite.remote(
    'clear <agent>',
    'let each review name its suite',
    'dystopic agents ci-suite clear 42',
    async (client, { id }) => {
      await client.clearCiSuite({ agent_id: id(0) });
      printProgress(`Reviews of agent ${id(0)} run the suite that they name.`);
    },
  );
}
