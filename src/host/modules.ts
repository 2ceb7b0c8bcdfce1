import { join } from 'node:path';
import { loadFunction, type RepoFunction } from '../process/load-function.js';
import { describeThrown } from '../process/thrown.js';
import type { World } from '../schema/fields.js';
import type { ModuleRef } from '../schema/harness.js';
import { messageOf } from '../text/errors.js';

export type Handler = (args: unknown, context: { world: World }) => unknown;

const loaded = new Map<string, RepoFunction>();

/** Resolves each function once, though every trial asks for it. */
export async function loadModule(module: ModuleRef, checkout = ''): Promise<RepoFunction> {
  const file = join(checkout, module.file);
  const key = `${file}#${module.export}`;
  try {
    const found = loaded.get(key) ?? (await loadFunction(file, module.export));
    loaded.set(key, found);
    return found;
  } catch (error) {
    const advice = /Cannot find (package|module)/.test(messageOf(error))
      ? '\nIf it imports packages, install them with harness_setup.'
      : '';
    throw new Error(`${module.file} cannot be loaded: ${describeThrown(error)}${advice}`, {
      cause: error,
    });
  }
}
