import { join } from 'node:path';
import { loadFunction, type RepoFunction } from '../process/load-function.js';
import { describeThrown, isMissingModule } from '../process/thrown.js';
import type { World } from '../schema/config/fields.js';
import { moduleKey, type ModuleRef } from '../schema/harness.js';
import { messageOf } from '../text/errors.js';

export type Handler = (args: unknown, context: { world: World }) => unknown;

const loaded = new Map<string, RepoFunction>();

/** Returns a function that `loadModule` has already loaded. */
export function loadedFunction(module: ModuleRef, checkout = ''): RepoFunction {
  return loaded.get(join(checkout, moduleKey(module))) as RepoFunction;
}

export async function loadModule(module: ModuleRef, checkout = ''): Promise<RepoFunction> {
  const key = join(checkout, moduleKey(module));
  try {
    const found =
      loaded.get(key) ?? (await loadFunction(join(checkout, module.file), module.export));
    loaded.set(key, found);
    return found;
  } catch (error) {
    const advice = isMissingModule(messageOf(error))
      ? '\nIf it imports packages, install them with harness_setup.'
      : '';
    throw new Error(`${module.file} cannot be loaded: ${describeThrown(error)}${advice}`, {
      cause: error,
    });
  }
}
