import type { SpawnOptions } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Child } from './child.js';

/** A temporary folder and the processes that work in it. Neither outlives this process. */
export class Scratch {
  readonly root: string;
  private readonly children = new Set<Child>();
  private names = 0;
  private closed = false;

  constructor(parent = tmpdir()) {
    this.root = realpathSync(mkdtempSync(join(parent, 'dystopic-')));
    process.once('exit', this.close);
  }

  /** A path that nothing uses yet. */
  newPath(): string {
    this.assertOpen();
    return join(this.root, String(++this.names));
  }

  spawn(command: string, args: string[], options: SpawnOptions): Child {
    this.assertOpen();
    return this.adopt(new Child(command, args, options));
  }

  adopt(child: Child): Child {
    this.assertOpen();
    this.children.add(child);
    void child.exited.then(() => this.children.delete(child));
    return child;
  }

  /** Synchronous, so that it also works while the process exits. */
  readonly close = (): void => {
    this.closed = true;
    process.off('exit', this.close);
    for (const child of this.children) child.kill();
    try {
      rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
    } catch {
      // Files that a setup made undeletable are no reason to lose the verdict.
    }
  };

  private assertOpen(): void {
    if (this.closed) throw new Error('the review has ended');
  }
}
