import { spawn } from 'node:child_process';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { logSafe } from '../../text/terminal.js';
import type { Session } from './session.js';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

/** Waits for a member to approve this machine. The server ends the wait if nobody does. */
export async function keyFromBrowser({ client }: Session, opensBrowser: boolean): Promise<string> {
  const login = await client.beginLogin({ body: { name: `CLI on ${hostname()}` } });
  const { device_code, user_code: code, verification_uri_complete: url } = login;
  process.stderr.write(logSafe(`Open ${url} and check that it shows ${code}. Waiting…\n`));
  // Only web URLs: the system's opener would run anything else that a server sent.
  if (opensBrowser && /^https?:\/\//.test(url))
    spawn(process.env.BROWSER || (OPENERS[process.platform] ?? 'xdg-open'), [url], {
      stdio: 'ignore',
      detached: true,
    })
      .on('error', () => undefined)
      .unref();
  for (;;) {
    await sleep(login.interval * 1000);
    const { api_key: key } = await client.finishLogin({ body: { device_code } });
    if (key !== null) return key;
  }
}
