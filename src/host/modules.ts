import { join } from 'node:path';
import { loadFunction, type RepoFunction } from '../process/load-function.js';
import { describeThrown } from '../process/thrown.js';
import type { World } from '../schema/fields.js';
import type { ModuleRef } from '../schema/harness.js';
import { messageOf } from '../text/phrases.js';

export type Handler = (args: unknown, context: { world: World }) => unknown;

export async function loadModule(module: ModuleRef, checkout = ''): Promise<RepoFunction> {
  try {
    return await loadFunction(join(checkout, module.file), module.export);
  } catch (error) {
    const advice = /Cannot find (package|module)/.test(messageOf(error))
      ? '\nIf it imports packages, install them with harness_setup.'
      : '';
    throw new Error(`${module.file} cannot be loaded: ${describeThrown(error)}${advice}`, {
      cause: error,
    });
  }
}
