// `odyssey init`: writes a config with only an agent, ready to push to the platform.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { stringify } from 'yaml';
import { writeGenerated } from '../../project/write-files.js';
import { PreflightError } from '../../schema/preflight.js';
import { printSteps } from './next-steps.js';

export interface ManifestFlags {
  name?: string;
  entrypointFile?: string;
  runCommand?: string;
}

const CONFIG = 'dystopic.yaml';

export async function writeManifest(flags: ManifestFlags): Promise<void> {
  if (existsSync(CONFIG))
    throw new PreflightError(
      'file_exists',
      `There is a ${CONFIG} already. Upload it with "odyssey push".`,
    );
  const { name, entrypointFile, runCommand } = await promptForMissing(flags);
  if (!entrypointFile && !runCommand)
    throw new PreflightError(
      'usage',
      'Say how the agent starts, with --entrypoint-file or --run-command.',
    );
  const agent = {
    name: name || basename(process.cwd()),
    ...(entrypointFile ? { entrypoint_file: entrypointFile } : { run_command: runCommand }),
  };
  printSteps(
    [writeGenerated({ path: CONFIG, content: stringify({ agent }) }, false)],
    [
      'If the agent needs packages, keys or tools, add agent.setup, agent.required_env and tools.',
      'Run "odyssey push --publish".',
    ],
  );
}

/** On a terminal, asks for the values that the flags did not give. */
async function promptForMissing(flags: ManifestFlags): Promise<ManifestFlags> {
  if (!process.stdin.isTTY || (flags.entrypointFile ?? flags.runCommand)) return flags;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const ask = async (question: string) => (await terminal.question(question)).trim();
  try {
    const name = flags.name ?? (await ask(`The agent's name (${basename(process.cwd())}): `));
    const entrypointFile = await ask(
      'The JS, TS or Python file that exports "run" (leave empty to use a command instead): ',
    );
    return {
      name,
      entrypointFile,
      runCommand: entrypointFile ? undefined : await ask('The command that runs the agent: '),
    };
  } finally {
    terminal.close();
  }
}
