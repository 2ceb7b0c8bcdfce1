import { on, once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import { PIPE_GRACE_MS } from '../../process/child.js';
import { LogTail } from '../../process/log-tail.js';
import { Peer } from '../../process/peer.js';
import type { Scratch } from '../../process/scratch.js';
import type { Worker } from '../../process/worker.js';
import { SetupError } from '../agent.js';
import type { PythonApi, TrialProcess } from './protocol.js';

/** A Unix socket's path is limited to 107 bytes, and the file name needs a few of them. */
const LONGEST_FOLDER = 94;

/** Linux only: on macOS, a forked process that uses the system's networking crashes. */
export function canFork({ root }: Scratch): boolean {
  return process.platform === 'linux' && Buffer.byteLength(root) <= LONGEST_FOLDER;
}

/**
 * Forks `template`, the process that has imported the agent. The fork connects to `address` twice:
 * first for its output, then for its messages.
 */
export async function forkTrial(
  template: Worker<PythonApi>,
  address: string,
  timeoutS: number,
): Promise<TrialProcess> {
  const server = createServer((socket) => socket.on('error', () => undefined)).unref();
  const connections = on(server, 'connection');
  const accept = async () => ((await connections.next()).value as [Socket])[0];
  try {
    await once(server.listen(address), 'listening');
    const reply = await template.call('fork', { address }, timeoutS);
    if (reply.status !== 'done') {
      const how = { threw: 'failed', exited: 'had ended', timed_out: 'hung' }[reply.status];
      throw new SetupError(
        `The process that imported the agent ${how} when asked to fork. Set agent.isolate.\n${'message' in reply ? reply.message : template.child.log.text()}`,
      );
    }
    const output = await accept();
    const channel = await accept();
    return watch(template, reply.result, output, channel, timeoutS);
  } finally {
    server.close();
  }
}

function watch(
  template: Worker<PythonApi>,
  pid: number,
  output: Socket,
  channel: Socket,
  timeoutS: number,
): TrialProcess {
  const log = new LogTail();
  output.on('data', (chunk: Buffer) => log.add(chunk));
  const peer = new Peer<PythonApi>(channel);
  let reaped: Promise<void> | undefined;
  const reap = () =>
    (reaped ??= template
      .call('reap', { pid }, timeoutS)
      .then((reply) => peer.markExited(reply.status === 'done' ? reply.result : 'was ended')));
  channel.once('close', () => void reap());
  return {
    peer,
    async end() {
      await reap();
      await finished(output, { signal: AbortSignal.timeout(PIPE_GRACE_MS) }).catch(() => undefined);
      for (const socket of [output, channel]) socket.destroy();
      return log.text();
    },
  };
}
