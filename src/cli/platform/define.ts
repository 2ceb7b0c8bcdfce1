// Helpers for declaring the platform's commands.
import { type Command, InvalidArgumentError } from 'commander';
import { MAX_ID } from '../../platform/api/route.js';
import type { Client } from '../../platform/client/client.js';
import { PreflightError } from '../../schema/preflight.js';
import { type Context, type GlobalFlags, subcommand } from '../command.js';
import { openSession } from './session.js';

export interface Invocation<Flags> {
  flags: Flags & GlobalFlags;
  /** The arguments as they were typed. */
  args: string[];
  /** Parses the argument at this position as an id. */
  id: (position: number) => number;
}

export function wholeNumberFrom(min: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= MAX_ID)
      return Number(typed);
    throw new InvalidArgumentError(`It must be a whole number from ${min}.`);
  };
}

export const asId = wholeNumberFrom(1);

export function requireChange<Body extends object>(body: Body): Body {
  if (Object.values(body).some((value) => value !== undefined)) return body;
  throw new PreflightError('usage', 'Name something to change. See --help.');
}

/**
 * A group of commands. A command exits 0 unless its handler returns another exit code or throws.
 */
export class Commands {
  constructor(
    private readonly parent: Command,
    readonly context: Context,
  ) {}

  group(name: string, description: string, example: string): Commands {
    return new Commands(subcommand(this.parent, name, description, [example]), this.context);
  }

  /** Adds a command that needs no API key. */
  local<Flags = object>(
    usage: string,
    description: string,
    example: string,
    run: (invocation: Invocation<Flags>) => unknown,
  ): Command {
    const command = subcommand(this.parent, usage, description, [example]).action(async () => {
      const args = command.args;
      const id = (position: number) => {
        try {
          return asId(args[position] ?? '');
        } catch {
          return command.error(
            `usage: "${args[position] ?? ''}" is not an id. Ids are the numbers that "list" shows.`,
          );
        }
      };
      const code = await run({ flags: command.optsWithGlobals<Flags & GlobalFlags>(), args, id });
      this.context.exitCode = typeof code === 'number' ? code : 0;
    });
    return command;
  }

  /** Adds a command that calls the platform with the user's API key. */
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

  /** Adds a remote command with a --json flag. */
  list<Flags = object>(
    usage: string,
    description: string,
    example: string,
    run: (client: Client, invocation: Invocation<Flags & { json?: boolean }>) => Promise<unknown>,
  ): Command {
    return this.remote(usage, description, example, run).option('--json', 'as JSON');
  }
}
