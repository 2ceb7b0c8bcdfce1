import type { Definition } from '../../api/agents.js';
import { loadSnapshot } from '../../shared/snapshot.js';
import type { Db } from '../../db/tables.js';
import { configSchema } from '../../../schema/config/config.js';

/** The recipe and the model may come later. A run is refused until they have. */
const STAND_INS = {
  agent: configSchema.shape.agent.parse({ run_command: 'true' }),
  model: 'openai/any',
};

/** Fails as a config would that held this definition and these scenarios. */
export async function validate(
  db: Db,
  orgId: number,
  definition: Definition,
  scenarios: Record<string, unknown>[] = [],
): Promise<void> {
  const { agent, model } = definition.config;
  const config = {
    ...definition.config,
    agent: agent ?? STAND_INS.agent,
    model: model ?? STAND_INS.model,
  };
  await loadSnapshot(db, orgId, {
    definition: { ...definition, config },
    suite: 'default',
    repeats: 1,
    scenarios,
  });
}
