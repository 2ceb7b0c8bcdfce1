import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { Writable } from 'node:stream';
import { promisify } from 'node:util';
import { PreflightError } from '../schema/preflight.js';
import { oneLine } from '../text/phrases.js';
import { Child } from './child.js';
import { findProgram, isWithin } from './path.js';
import { homeFolders, Scratch, type ScratchSpawnOptions } from './scratch.js';
import { tempFolder } from './sweep.js';

/**
 * The system paths that a sandbox can read. The rest of /etc is left out, since it can hold
 * passwords.
 */
const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'],
  ...[
    ...['alternatives', 'ld.so.cache', 'ld.so.conf', 'ld.so.conf.d', 'localtime', 'os-release'],
    ...['passwd', 'group', 'hosts', 'resolv.conf', 'nsswitch.conf', 'protocols', 'services'],
    ...['ssl/certs', 'ssl/cert.pem', 'ssl/openssl.cnf', 'ca-certificates'],
    ...['pki/ca-trust', 'pki/tls/certs', 'crypto-policies', 'fonts', 'mime.types'],
  ].map((name) => `/etc/${name}`),
];

const ISOLATION = [
  ...['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
  ...['--cap-drop', 'ALL', '--die-with-parent', '--clearenv'],
  ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
];

const CHECK_TIMEOUT_S = 30;

/** What a sandbox can see of the machine's files. */
export interface SandboxView {
  /** Paths that every process may read, in addition to the system's programs. */
  shown: string[];
  /** Paths that no process may read, even inside a shown path. */
  hidden: string[];
}

/**
 * A `Scratch` that runs each process under bubblewrap. A process can write to the `newPath` folder
 * that it starts in, and to that folder's home. It cannot see other scratch folders or other
 * processes. It has network access.
 */
export class Sandbox extends Scratch {
  override readonly showsUsersFiles = false;
  private readonly program = findProgram('bwrap') ?? '/usr/bin/bwrap';
  private readonly mounts: string[];

  constructor({ shown, hidden }: SandboxView) {
    super();
    const node = ['bin', 'lib', 'include'].map((name) =>
      join(dirname(process.execPath), '..', name),
    );
    const system = SYSTEM.filter((path) => existsSync(path));
    const extra = [...node, ...shown].filter(
      (path) => existsSync(path) && !system.some((folder) => isWithin(folder, path)),
    );
    const visible = [...system, ...extra];
    const masked = [...hidden, tempFolder()].flatMap((path) => mountedPathsOf(path, visible));
    this.mounts = [
      ...bind('--ro-bind', visible),
      ...masked.flatMap((path) =>
        statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path],
      ),
    ];
  }

  /** Throws, with the reason, if this machine cannot run sandboxed processes. */
  static async check(view: SandboxView): Promise<void> {
    const sandbox = new Sandbox(view);
    const child = sandbox.spawn(process.execPath, ['--version'], { cwd: sandbox.newFolder() });
    const { code, description } = await child.finishWithin(CHECK_TIMEOUT_S).finally(sandbox.close);
    if (code === 0) return;
    throw new PreflightError(
      'sandbox_unavailable',
      `Pull requests' code runs under bubblewrap, which ${description}. ${oneLine(child.log.text())} Install bubblewrap 0.5 or later and allow user namespaces. Or pass --no-sandbox, if you trust that code with everything that your user can read.`,
    );
  }

  /** Makes `path` readable to every process started from now on. */
  show(path: string): void {
    this.mounts.push(...bind('--ro-bind', [path]));
  }

  /**
   * Deletes from inside the sandbox, so that a symlink planted by repo code cannot reach our files.
   */
  override async remove(folder: string, paths: string[]): Promise<void> {
    if (paths.length === 0) return;
    const env = { PATH: '/usr/bin:/bin' };
    const child = this.spawn('xargs', ['-0', 'rm', '-rf', '--'], {
      cwd: folder,
      env,
      stdio: 'pipe',
    });
    child.process.stdin?.end(paths.join('\0'));
    await child.exited;
  }

  override spawn(command: string, args: string[], options: ScratchSpawnOptions): Child {
    this.assertOpen();
    const {
      cwd,
      env,
      shell,
      stdio = ['ignore', 'pipe', 'pipe'],
      reads = [],
      writes = [],
    } = options;
    const own = join(this.root, relative(this.root, cwd).split(sep)[0] || 'nowhere');
    const { HOME, TMPDIR } = homeFolders(own);
    for (const folder of [own, HOME, TMPDIR]) mkdirSync(folder, { recursive: true });

    // Options go through a pipe. As arguments, `ps` would show their secrets; as environment
    // variables, LD_PRELOAD would load code into bwrap itself.
    const settings = [
      ...ISOLATION,
      ...this.mounts,
      ...bind('--ro-bind', reads),
      ...bind('--bind', [own, HOME, TMPDIR, ...writes]),
      ...['--chdir', cwd],
      ...Object.entries<string | undefined>({ ...env, HOME, TMPDIR }).flatMap(([name, value]) =>
        value === undefined ? [] : ['--setenv', name, value],
      ),
    ];
    if (settings.some((setting) => setting.includes('\0')))
      throw new Error('an environment variable or a path contains a NUL character');
    const pipes = typeof stdio === 'string' ? [stdio, stdio, stdio] : stdio;
    const words = shell ? ['/bin/sh', '-c', command] : [command, ...args];
    const child = new Child(this.program, ['--args', String(pipes.length), '--', ...words], {
      cwd: '/',
      stdio: [...pipes, 'pipe'],
    });
    (child.process.stdio.at(pipes.length) as Writable).end(`${settings.join('\0')}\0`);
    return this.adopt(child);
  }

  /**
   * Uses `rm` because, unlike Node's `rmSync`, it is safe if a folder is swapped for a symlink
   * midway.
   */
  override async dispose(): Promise<void> {
    await this.endChildren();
    await promisify(execFile)('rm', ['-rf', '--', this.root]).catch(() => undefined);
    this.close();
  }
}

function bind(how: '--bind' | '--ro-bind', paths: string[]): string[] {
  return paths.flatMap((path) => [how, path, path]);
}

/** Every path at which `path` is visible through `mounts`, which may be symlinks to its parents. */
function mountedPathsOf(path: string, mounts: string[]): string[] {
  if (!existsSync(path)) return [];
  const real = realpathSync(path);
  return mounts.flatMap((mount) => {
    const source = realpathSync(mount);
    return isWithin(source, real) ? join(mount, relative(source, real)) : [];
  });
}
