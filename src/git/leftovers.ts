import { text } from 'node:stream/consumers';
import type { Checkout } from './checkout.js';

/** Finds and undoes the changes that an agent has made to its checkout since setup finished. */
export class Leftovers {
  private kept: ReadonlySet<string> = new Set();

  constructor(private readonly checkout: Checkout) {}

  /** Records the files that setup added or changed, so that `clear` leaves them alone. */
  async keepPresent(): Promise<void> {
    this.kept = new Set((await this.list()).flat());
  }

  async clear(): Promise<void> {
    const isLeftover = (path: string) => !this.kept.has(path) && !path.endsWith('__pycache__/');
    const [added, changed] = await this.list();
    await this.checkout.remove(added.filter(isLeftover));
    const restored = changed.filter(isLeftover);
    if (restored.length > 0)
      await this.git(['checkout-index', '--force', '-z', '--stdin'], restored.join('\0'));
  }

  private list(): Promise<[added: string[], changed: string[]]> {
    return Promise.all([
      this.git(['ls-files', '-z', '--others', '--directory']),
      this.git(['ls-files', '-z', '--modified']),
    ]);
  }

  private async git(args: string[], input = ''): Promise<string[]> {
    const child = this.checkout.git(args, input);
    const { stdout } = child.process;
    const [listing] = await Promise.all([stdout ? text(stdout) : '', child.exited]);
    return listing.split('\0').filter(Boolean);
  }
}
