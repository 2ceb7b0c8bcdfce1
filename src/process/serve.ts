import { Socket } from 'node:net';
import { CHANNEL_FD } from './channel.js';
import { type Methods, Peer } from './peer.js';
import { describeThrown } from './thrown.js';

/** The worker's end of the channel: answers the main process until that process is gone. */
export function serve<Main extends Methods<Main>>(api: object): Peer<Main> {
  const pipe = new Socket({ fd: CHANNEL_FD });
  pipe.on('error', () => undefined);
  pipe.on('close', () => process.kill(process.platform === 'win32' ? 0 : -process.pid, 'SIGKILL'));

  // Node's own report would quote a line of our minified bundle.
  process.on('uncaughtException', (error) => {
    process.stderr.write(`Uncaught error: ${describeThrown(error)}\n`, () => process.exit(1));
  });
  return new Peer(pipe, api);
}
