import { posix } from 'node:path';

/** The longest chain of links that is followed, as on Linux. */
const MOST_HOPS = 40;

/** The symbolic links of one commit. */
export class Links {
  /** `targets` maps each link's path to its target. */
  constructor(private readonly targets: ReadonlyMap<string, string>) {}

  /** Resolves the links in `path`. Returns it unchanged if they leave the repository or loop. */
  realPath(path: string): string {
    if (this.targets.size === 0) return path;
    const ahead = path.split('/');
    let [real, hops] = ['.', 0];
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      const next = posix.join(real, name);
      const target = this.targets.get(next);
      if (next === '..' || target?.startsWith('/') || hops > MOST_HOPS) return path;
      if (target === undefined) real = next;
      else {
        hops++;
        ahead.unshift(...target.split('/'));
      }
    }
    return real;
  }
}
