import type { Command } from 'commander';

export interface Context {
  /** The folder that holds our bundles. */
  dist: string;
  version: string;
  exitCode: number;
}

/** Flags that every command accepts, before or after its name. */
export interface GlobalFlags {
  apiKey?: string;
  baseUrl?: string;
  verbose?: boolean;
  quiet?: boolean;
  dotenv?: boolean;
}

export type Flags = Record<string, unknown> & GlobalFlags;

export function subcommand(
  parent: Command,
  usage: string,
  description: string,
  examples: string[],
): Command {
  const title = examples.length > 1 ? 'Examples' : 'Example';
  return parent
    .command(usage)
    .description(description)
    .addHelpText('after', `\n${title}:\n  ${examples.join('\n  ')}`);
}

/** Collects a flag that may be repeated. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
