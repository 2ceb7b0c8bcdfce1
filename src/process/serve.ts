import { Socket } from 'node:net';

import { CHANNEL_FD, onMessage, send } from './channel.js';
import { describeThrown } from './thrown.js';

export type Methods<Api> = Record<keyof Api, (params: never) => unknown>;

/** The worker's end of the channel: answers the main process until that process is gone. */
export function serve<Api extends Methods<Api>>(api: Api): void {
  const pipe = new Socket({ fd: CHANNEL_FD });
  pipe.on('error', () => undefined);
  pipe.on('close', () => process.kill(process.platform === 'win32' ? 0 : -process.pid, 'SIGKILL'));

  // Node's own report would quote a line of our minified bundle.
  process.on('uncaughtException', (error) => {
    process.stderr.write(`Uncaught error: ${describeThrown(error)}\n`, () => process.exit(1));
  });

  async function answer({ id, method, params }: Record<string, unknown>): Promise<void> {
    try {
      send(pipe, { id, result: await api[method as keyof Api](params as never) });
    } catch (error) {
      send(pipe, { id, error: describeThrown(error) });
    }
  }
  onMessage(pipe, (message) => void answer(message));
}
