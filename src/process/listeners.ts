// Finds which processes listen on which TCP ports. It reads /proc, so it works only on Linux.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { orNothing } from '../text/or-nothing.js';

const LISTENING = '0A';

export interface Listener {
  port: number;
  /** The socket's inode. */
  id: string;
}

/** Every listening socket on the machine. Listing them takes a few milliseconds. */
export async function listeners(): Promise<Listener[]> {
  const read = (name: string) => readFile(`/proc/net/${name}`, 'utf8').catch(() => '');
  // The kernel walks its whole table of connections for each list, even for an empty one.
  const usesIpv6 = !orNothing(() => readFileSync('/proc/net/sockstat6', 'utf8'))?.includes(
    'TCP6: inuse 0\n',
  );
  const tables = await Promise.all([read('tcp'), usesIpv6 ? read('tcp6') : '']);
  return tables
    .flatMap((table) => table.split('\n'))
    .flatMap((line) => {
      const { 1: address = '', 3: state, 9: id = '' } = line.trim().split(/\s+/);
      return state === LISTENING ? { port: parseInt(address.slice(-4), 16), id } : [];
    });
}

/** The ids of the sockets that a process has open. */
export function socketsOf(pid: number): string[] {
  const folder = `/proc/${pid}/fd`;
  return (orNothing(() => readdirSync(folder)) ?? []).flatMap(
    (name) =>
      /^socket:\[(\d+)/.exec(orNothing(() => readlinkSync(`${folder}/${name}`)) ?? '')?.[1] ?? [],
  );
}

/** Whether the port is in the range that the OS assigns to programs that ask for port 0. */
export function isEphemeralPort(port: number): boolean {
  const range = orNothing(() => readFileSync('/proc/sys/net/ipv4/ip_local_port_range', 'utf8'));
  const [lowest = 32768, highest = 60999] = range?.trim().split(/\s+/).map(Number) ?? [];
  return port >= lowest && port <= highest;
}
