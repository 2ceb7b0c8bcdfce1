import { type World, worldSchema } from '../../schema/config/fields.js';
import { type Ledger, ledgerSchema } from '../../schema/config/ledger.js';
import { findBreach } from '../../schema/config/ledger-rules.js';
import type { Entry } from '../parse/entry.js';
import { notSupported } from './unsupported.js';

export function loadLedger(entry: Entry): Ledger | undefined {
  if (entry.isEmpty) return undefined;
  const ledger = entry.parse(ledgerSchema);
  const types = ledger.entities.map(({ type }) => type);
  const twice = types.findIndex((type, index) => types.indexOf(type) !== index);
  if (twice < 0) return ledger;
  throw entry
    .at('entities', twice)
    .error('config_invalid', 'This type is declared twice. Join the two.');
}

/** Loads the world, or a scenario's `initial_state`, and validates it against `ledger_schema`. */
export function loadWorld(entry: Entry, ledger: Ledger | undefined): World {
  if (entry.isEmpty) return {};
  const stores = entry.at('_context_stores');
  if (!stores.isEmpty) throw stores.error('not_supported', notSupported('_context_stores') ?? '');
  const written = entry.parse(worldSchema);
  if (!ledger) return written;

  const world = new Map<string, World[string]>();
  for (const [key, entities] of Object.entries(written)) {
    const type = declaredType(key, ledger);
    for (const [id, attributes] of Object.entries(entities)) {
      const breach = findBreach(ledger, type, id, attributes);
      if (breach)
        throw entry.at(key, id, breach.field ?? '').error('config_invalid', breach.message);
    }
    world.set(type, { ...world.get(type), ...entities });
  }
  return Object.fromEntries(world);
}

/**
 * The declared type for a key of the world. Data often says `Orders` where the schema says `order`.
 */
function declaredType(key: string, { entities }: Ledger): string {
  const lower = key.toLowerCase();
  const spellings = [
    key,
    lower,
    ...[/s$/, /es$/].map((ending) => lower.replace(ending, '')),
    lower.replace(/ies$/, 'y'),
  ];
  return spellings.find((spelling) => entities.some(({ type }) => type === spelling)) ?? key;
}
