// The names that are in scope while a config is loaded, used to catch references to unknown ones.
import type { World } from '../../schema/config/fields.js';
import type { Tool } from '../../schema/harness.js';
import type { Ledger } from '../../schema/config/ledger.js';
import type { Models } from '../../schema/config/model.js';
import type { PreflightError } from '../../schema/preflight.js';
import { nearest } from '../../text/nearest.js';
import type { Entry } from '../parse/entry.js';
import type { HarnessFiles } from '../files.js';

/** What a tool's definition can refer to. */
export interface ToolScope {
  files: HarnessFiles;
  /** There is a `harness_setup`, so a handler's or scorer's file may be built and not committed. */
  mayBeBuilt: boolean;
  models: Models;
  ledger?: Ledger;
  world: World;
  entityTypes: string[];
}

/** What a scenario or a scorer can refer to. */
export interface ScenarioScope extends ToolScope {
  tools: Tool[];
  toolNames: string[];
  /** The maximum number of user turns in the scenario being loaded. */
  mostTurns?: number;
  /**
   * Errors for checks that give the same result for any agent. They are collected, not thrown, so
   * that the rest of the config still loads; see `UnusableCheckError`.
   */
  checkErrors: PreflightError[];
}

/**
 * Throws if `name` looks like a typo of a declared name, since a ban on a misspelt name could never
 * fail. Other unknown names are allowed: agents report tools of their own, and handlers create
 * entity types.
 */
export function refuseMisspelling(
  entry: Entry,
  name: string,
  kind: 'tool' | 'entity type',
  declared: string[],
): void {
  if (declared.includes(name)) return;
  if (name.includes('*'))
    throw entry.error(
      'config_invalid',
      `"${name}" holds a wildcard, which would match nothing. Name each ${kind}.`,
    );
  const words = (text: string) => text.split(/[\s,_-]+/);
  const holds = (whole: string, part: string) =>
    words(part).every((word) => words(whole).includes(word));
  const meant =
    nearest(name, declared, 2) ??
    declared.find(
      (other) =>
        kind === 'tool' && (holds(other, name) || (/[\s,]/.test(name) && holds(name, other))),
    );
  if (meant === undefined) return;
  throw entry.error(
    'config_invalid',
    `There is no ${kind} "${name}". Did you mean "${meant}"? If not, declare it under "${kind === 'tool' ? 'tools' : 'world'}".`,
  );
}
