import { isRecord } from '../../schema/json/json.js';
import {
  type Models,
  namedModelSchema,
  type Role,
  ROLES,
  servedModelSchema,
} from '../../schema/config/model.js';
import type { Entry } from '../parse/entry.js';

/** `model` serves each role that `models` does not name. */
export function loadModels(config: Entry): Models {
  const read = (entry: Entry) =>
    entry.isEmpty
      ? undefined
      : entry.parse(isRecord(entry.value) ? servedModelSchema : namedModelSchema);
  const shared = read(config.at('model'));
  const models: Models = {};
  for (const role of ROLES) {
    const model = read(config.at('models', role)) ?? shared;
    if (model) models[role] = model;
  }
  return models;
}

export function requireModel(
  entry: Entry,
  models: Models,
  role: Role,
  task: string,
  alternative: string,
): void {
  if (models[role]) return;
  throw entry.error(
    'model_required',
    `${task} needs a model. Set "model" or "models.${role}", or ${alternative}.`,
  );
}
