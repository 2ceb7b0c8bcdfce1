import type { Duplex } from 'node:stream';
import { writeJson } from '../schema/json/integers.js';
import { isRecord, parseJson } from '../schema/json/json.js';

/** Workers exchange messages on this file descriptor, which leaves stdout and stderr for logs. */
export const CHANNEL_FD = 3;

const LONGEST_MESSAGE = 2 ** 28;

/**
 * Reads one JSON object per line. Node's own IPC is not used, because a stray write to its
 * descriptor throws in the parent, and repo code must not be able to crash the parent.
 */
export function onMessage(pipe: Duplex, receive: (message: Record<string, unknown>) => void): void {
  let partial = '';
  pipe.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    const rest = lines.pop() ?? '';
    for (const line of lines) {
      const message = parseJson(partial + line);
      partial = '';
      if (isRecord(message)) receive(message);
    }
    partial += rest;
    if (partial.length > LONGEST_MESSAGE) pipe.destroy();
  });
}

/** Messages sent in the same tick are batched into one write. */
export function send(pipe: Duplex, message: object): void {
  const line = `${writeJson(message)}\n`;
  if (pipe.writableCorked === 0) {
    pipe.cork();
    process.nextTick(() => pipe.uncork());
  }
  pipe.write(line);
}
