#!/usr/bin/env node
import { CommanderError } from 'commander';
import { distFolder, runProgram } from '../process/lifecycle.js';
import { describeFailure, PreflightError } from '../schema/preflight.js';
import { logSafe } from '../text/terminal.js';
import { runCommandLine } from './program.js';

const USAGE_ERROR = 2;

void runProgram(
  () => runCommandLine(process.argv.slice(2), distFolder(import.meta.url)),
  (error) => {
    // Commander has already printed the help or the error.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_ERROR;
    process.stderr.write(`${logSafe(describeFailure(error))}\n`);
    return error instanceof PreflightError ? USAGE_ERROR : 1;
  },
);
