import * as z from 'zod';
import { text, webAddress } from './fields.js';

export const ROLES = ['judge', 'reviewer', 'user', 'world'] as const;
export type Role = (typeof ROLES)[number];

export interface Model {
  provider: 'openai' | 'anthropic' | 'compatible';
  id: string;
  baseUrl?: string;
  /** The variable that holds its key, if it takes one. */
  keyVariable?: string;
}

export type Models = Partial<Record<Role, Model>>;

export const namedModelSchema = z
  .string()
  .regex(
    /^(openai|anthropic)\/\S+$/,
    'must be openai/<id> or anthropic/<id>. For another provider, write { id, base_url, api_key_env }',
  )
  .transform((name): Model => {
    const provider = name.startsWith('openai/') ? 'openai' : 'anthropic';
    return {
      provider,
      id: name.slice(provider.length + 1),
      keyVariable: `${provider.toUpperCase()}_API_KEY`,
    };
  });

export const servedModelSchema = z
  .strictObject({
    id: text,
    base_url: webAddress,
    api_key_env: z
      .string()
      .regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable, and not the key itself')
      .optional(),
  })
  .transform(({ id, base_url: baseUrl, api_key_env: keyVariable }): Model => ({
    provider: 'compatible',
    id,
    baseUrl,
    keyVariable,
  }));

export function keyVariables(models: Models): string[] {
  return [...new Set(Object.values(models).flatMap(({ keyVariable }) => keyVariable ?? []))];
}
