import { type Command, InvalidArgumentError } from 'commander';
import { MOST_ID } from '../../platform/api/route.js';
import type { Client } from '../../platform/client/client.js';
import { PreflightError } from '../../schema/preflight.js';
import { type Context, type GlobalFlags, subcommand } from '../command.js';
import { openSession } from './session.js';

export interface Invocation<Flags> {
  flags: Flags & GlobalFlags;
  /** The arguments as they were typed. */
  words: string[];
  /** The argument at this place, as an id. */
  id: (place: number) => number;
}

export function wholeNumberFrom(least: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= MOST_ID)
      return Number(typed);
    throw new InvalidArgumentError(`It must be a whole number from ${least}.`);
  };
}

export const asId = wholeNumberFrom(1);

export function requireChange<Body extends object>(body: Body): Body {
  if (Object.values(body).some((value) => value !== undefined)) return body;
  throw new PreflightError('usage', 'Name something to change. See --help.');
}

/** A group of commands. Each exits 0 unless it gives another code, or throws. */
export class Commands {
  constructor(
    private readonly parent: Command,
    readonly context: Context,
  ) {}

  group(name: string, description: string, example: string): Commands {
    return new Commands(subcommand(this.parent, name, description, [example]), this.context);
  }

  /** One that needs no key. */

  local<Flags = object>(
    usage: string,
    description: string,
    example: string,
    run: (invocation: Invocation<Flags>) => unknown,
  ): Command {
    const command = subcommand(this.parent, usage, description, [example]).action(async () => {
      const words = command.args;
      const id = (place: number) => {
        try {
          return asId(words[place] ?? '');
        } catch {
          return command.error(
            `usage: "${words[place] ?? ''}" is not an id. Ids are the numbers that "list" shows.`,
          );
        }
      };
      const code = await run({ flags: command.optsWithGlobals<Flags & GlobalFlags>(), words, id });
      this.context.exitCode = typeof code === 'number' ? code : 0;
    });
    return command;
  }

  remote<Flags = object>(
    usage: string,
    description: string,
    example: string,
    run: (client: Client, invocation: Invocation<Flags>) => Promise<unknown>,
  ): Command {
    return this.local<Flags>(usage, description, example, async (invocation) =>
      run((await openSession(invocation.flags)).client, invocation),
    );
  }

  /** One that prints a list. */

  list<Flags = object>(
    usage: string,
    description: string,
    example: string,
    run: (client: Client, invocation: Invocation<Flags & { json?: boolean }>) => Promise<unknown>,
  ): Command {
    return this.remote(usage, description, example, run).option('--json', 'as JSON');
  }
}
