import type { Definition } from '../../api/agents.js';
import { loadSnapshot } from '../../shared/snapshot.js';
import type { Db } from '../../db/tables.js';
import { configSchema } from '../../../schema/config/config.js';

/**
 * An agent may be saved before it has start settings or a model, so validation fills in these. Runs
 * are refused until the real ones are set.
 */
const PLACEHOLDERS = {
  agent: configSchema.shape.agent.parse({ run_command: 'true' }),
  model: 'openai/any',
};

/** Throws the error that a config file with this definition and these scenarios would get. */
export async function validate(
  db: Db,
  orgId: number,
  definition: Definition,
  scenarios: Record<string, unknown>[] = [],
): Promise<void> {
  const { agent, model } = definition.config;
  const config = {
    ...definition.config,
    agent: agent ?? PLACEHOLDERS.agent,
    model: model ?? PLACEHOLDERS.model,
  };
  await loadSnapshot(db, orgId, {
    definition: { ...definition, config },
    suite: 'default',
    repeats: 1,
    scenarios,
  });
}
