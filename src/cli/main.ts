#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { CommanderError } from 'commander';
import { distFolder, runProgram } from '../process/lifecycle.js';
import { describeFailure, PreflightError } from '../schema/preflight.js';
import { logSafe } from '../text/terminal.js';
import { runCommandLine } from './program.js';

const USAGE_ERROR = 2;

// Compiling our code is a tenth of a small review's time. The default folder is in the shared
// temporary folder, where another user could plant code.
if (process.env.HOME) enableCompileCache(join(process.env.HOME, '.cache', 'dystopic', 'compiled'));

void runProgram(
  () => runCommandLine(process.argv.slice(2), distFolder(import.meta.url)),
  (error) => {
    // Commander has already printed the help or the error.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_ERROR;
    process.stderr.write(`${logSafe(describeFailure(error))}\n`);
    return error instanceof PreflightError ? USAGE_ERROR : 1;
  },
);
