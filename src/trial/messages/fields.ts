import { isList, isRecord } from '../../schema/json/json.js';

/** The keys that different SDKs use for the same thing, as `plainKey` normalises them. */
export const KEYS = {
  name: ['functionname', 'name', 'toolname', 'tool'],
  args: [
    ...['arguments', 'args', 'input', 'toolinput', 'toolkwargs', 'toolargs', 'parameters'],
    ...['params', 'rawinput', 'argumentsjson', 'argsjson', 'inputjson'],
  ],
  callId: ['callid', 'toolcallid', 'tooluseid', 'mcptooluseid', 'customtooluseid', 'toolid'],
  output: [
    ...['content', 'output', 'result', 'response', 'outputs', 'tooloutput', 'blocks'],
    'observation',
  ],
};

/** Normalises a key, since SDKs write `toolCalls`, `tool_calls`, `ToolCalls` or `_tool_calls`. */
export function plainKey(key: string): string {
  return key.replace(/[_$-]/g, '').toLowerCase();
}

/** The fields of a message or message part, by normalised key. A null field counts as absent. */
export class Fields {
  private readonly values = new Map<string, unknown>();

  constructor(value: unknown) {
    for (const [key, item] of Object.entries(isRecord(value) ? value : {}))
      if (item !== null && item !== undefined) this.values.set(plainKey(key), item);
  }

  /** The value of the first of these keys that has one. */
  get(...keys: string[]): unknown {
    return keys.map((key) => this.values.get(key)).find((found) => found !== undefined);
  }

  has(...keys: string[]): boolean {
    return keys.some((key) => this.values.has(key));
  }

  text(...keys: string[]): string | undefined {
    return keys
      .map((key) => this.values.get(key))
      .find((found): found is string => typeof found === 'string' && found !== '');
  }

  inside(...keys: string[]): Fields {
    return new Fields(this.get(...keys));
  }

  /** The declared type of the message or part, in snake case. */
  get kind(): string {
    // LangChain.js serialises a message as a constructor call, with the class's path in `id`.
    const path = this.get('id');
    const keys = ['type', 'partkind', 'blocktype', 'contenttype', 'kind', 'event', 'eventtype'];
    return snakeCase(isList(path) ? path.at(-1) : this.text(...keys));
  }

  get role(): string {
    return snakeCase(this.text('role') ?? this.inside('role').text('value', 'label'));
  }

  /** Each id by which a result may name this call. */
  get ids(): unknown[] {
    return [this.get(...KEYS.callId), this.get('id')].filter(
      (id) => typeof id === 'number' || (typeof id === 'string' && id !== ''),
    );
  }
}

function snakeCase(word: unknown): string {
  if (typeof word !== 'string') return '';
  return word.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, '_').toLowerCase();
}
