import { posix } from 'node:path';

/** As on Linux. */
const MOST_HOPS = 40;

/** The symbolic links of one commit. */
export class Links {
  /** `targets` has what each link says, by its path. */
  constructor(private readonly targets: ReadonlyMap<string, string>) {}

  /** Where `path` leads. One that leads out of the commit, or in a circle, is left as it is. */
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
