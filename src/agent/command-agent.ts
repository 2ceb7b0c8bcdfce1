import { closeSync, constants, lstatSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { rmdir, unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { outageInLog } from '../model/errors/logged-outage.js';
import type { Exit } from '../process/child.js';
import type { Scratch } from '../process/scratch.js';
import { HOSTED_CHECKOUT } from '../schema/config/config.js';
import { isRecord, parseJson } from '../schema/json/json.js';
import { LIMITS, OVER_ANSWER_LIMIT } from '../schema/limits.js';
import type { Task } from '../schema/trial.js';
import { orNothing } from '../text/or-nothing.js';
import { shellWord } from '../text/phrases.js';
import {
  accessVariables,
  type Agent,
  type AgentSession,
  type Answer,
  type ToolAccess,
  failedAnswer,
} from './agent.js';
import type { Environment } from './environment.js';

/** EX_TEMPFAIL: the command's way to say that its provider is busy. */
const DEFERRED_EXIT_CODE = 75;
const NOT_FOUND_EXIT_CODE = 127;

const TOO_LONG: Answer = { kind: 'failed', message: OVER_ANSWER_LIMIT };

export interface CommandAgentOptions {
  command: string;
  checkout: string;
  cwd: string;
  env: Environment;
  scratch: Scratch;
}

/** A shell command, started once per turn. */
export class CommandAgent implements Agent {
  private readonly command: string;

  constructor(private readonly options: CommandAgentOptions) {
    this.command = withCheckout(options.command, options.checkout);
  }

  startSession(access: ToolAccess): Promise<AgentSession> {
    let log = '';
    const ended = new AbortController();
    return Promise.resolve({
      ask: async (task, timeoutS) => {
        const folder = this.options.scratch.newFolder();
        const files = {
          DYSTOPIC_TASK_INPUT_FILE: join(folder, 'task.json'),
          DYSTOPIC_TASK_FILE: join(folder, 'task.txt'),
          DYSTOPIC_RESULT_PATH: join(folder, 'result.json'),
        };
        const turn = await this.runTurn(files, task, access, timeoutS, ended.signal);
        // Clean up in the background. Anything missed is removed with the scratch folder.
        Promise.allSettled(Object.values(files).map(unlink))
          .then(() => rmdir(folder))
          .catch(() => undefined);
        log = turn.log;
        return turn.answer;
      },
      end() {
        ended.abort();
        return log;
      },
    });
  }

  private async runTurn(
    files: Record<`DYSTOPIC_${'TASK_INPUT_FILE' | 'TASK_FILE' | 'RESULT_PATH'}`, string>,
    task: Task,
    access: ToolAccess,
    timeoutS: number,
    ended: AbortSignal,
  ): Promise<{ answer: Answer; log: string }> {
    const { scratch, cwd, env } = this.options;
    writeFileSync(files.DYSTOPIC_TASK_INPUT_FILE, JSON.stringify(task));
    writeFileSync(files.DYSTOPIC_TASK_FILE, task.user_instruction);
    const child = scratch.spawn(this.command, [], {
      shell: true,
      cwd,
      stdio: 'pipe',
      writes: [dirname(files.DYSTOPIC_RESULT_PATH)],
      env: {
        ...env,
        ...files,
        ...accessVariables(access),
      },
    });
    child.process.stdin?.end(task.user_instruction);
    ended.onabort = () => child.kill();

    const stdout: Buffer[] = [];
    let size = 0;
    child.process.stdout?.on('data', (chunk: Buffer) => {
      size += chunk.length;
      // Too much output is not an error yet: it may be a log, with the answer in the result file.
      if (size <= LIMITS.answerBytes) stdout.push(chunk);
      else stdout.length = 0;
    });

    const exit = await child.finishWithin(timeoutS);
    const log = child.log.text();
    const printed = (): Answer =>
      size > LIMITS.answerBytes ? TOO_LONG : readStdout(decode(Buffer.concat(stdout)));
    return {
      log,
      answer: readExit(exit, timeoutS, log) ?? readResult(files.DYSTOPIC_RESULT_PATH) ?? printed(),
    };
  }
}

/**
 * Replaces the hosted product's checkout path in a command with ours. Ours may hold a space or a
 * quote, so any surrounding quotes are closed, and it is quoted on its own.
 */
function withCheckout(command: string, checkout: string): string {
  const prefix = new RegExp(`${HOSTED_CHECKOUT}(?![\\w.-])`, 'g');
  const word = process.platform === 'win32' ? `"${checkout}"` : shellWord(checkout);
  return command.replace(
    /(')[^']*'|(")(?:\\.|[^"\\])*"|(?:\\.|[^'"\\])+/gs,
    (part, single?: string, double?: string) => {
      const quote = single ?? double ?? '';
      return part.replace(prefix, () => quote + word + quote);
    },
  );
}

/** The answer for a command that failed or timed out. Undefined if it succeeded. */
function readExit(
  { code, description, timedOut }: Exit,
  timeoutS: number,
  log: string,
): Answer | undefined {
  if (timedOut) return failedAnswer({ status: 'timed_out' }, timeoutS);
  if (code === 0) return undefined;
  const outage = outageInLog(log, code === DEFERRED_EXIT_CODE);
  if (outage)
    return {
      kind: 'deferred',
      outage: { ...outage, reason: `The command ${description}.\n${log}` },
    };
  const advice =
    code === NOT_FOUND_EXIT_CODE
      ? ': a command was not found. Commit it, or install it with agent.setup'
      : '';
  return { kind: 'failed', message: description + advice };
}

function readStdout(text: string): Answer {
  const parsed = parseJson(text);
  return {
    kind: 'reply',
    reply: isRecord(parsed) && 'final_response' in parsed ? parsed : text.trim(),
  };
}

function readResult(path: string): Answer | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.size > LIMITS.answerBytes) return TOO_LONG;
  const reply = stats.isFile() ? orNothing(() => parseJson(decode(readOwnFile(path)))) : undefined;
  return reply === undefined
    ? {
        kind: 'failed',
        message: 'wrote no valid JSON to DYSTOPIC_RESULT_PATH; write {"final_response": "…"}',
      }
    : { kind: 'reply', reply };
}

/**
 * Does not follow a symlink, which could point to a file that we may read and the agent may not.
 */
function readOwnFile(path: string): Buffer {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return readFileSync(file);
  } finally {
    closeSync(file);
  }
}

function decode(bytes: Buffer): string {
  return new TextDecoder().decode(bytes);
}
