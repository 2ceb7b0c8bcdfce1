import { posix } from 'node:path';
import { PreflightError } from '../schema/preflight.js';
import { grouped } from '../text/phrases.js';

/** As on Linux. */
const MOST_HOPS = 40;

/** Folders that link to each other multiply their files. */
const MOST_ALIASES = 1_000_000;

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

  /** The further paths under which linked folders show these files. */
  aliasesOf(paths: string[]): string[] {
    const aliases: string[] = [];
    const visit = (alias: string, entered: string[]) => {
      const folder = `${this.realPath(alias)}/`;
      // A link to a folder above it has no end.
      if (entered.some((link) => link.startsWith(folder))) return;
      for (const path of paths.filter((each) => each.startsWith(folder))) {
        const shown = `${alias}/${path.slice(folder.length)}`;
        if (aliases.push(shown) > MOST_ALIASES)
          throw new PreflightError(
            'limit_exceeded',
            `Linked folders such as ${String(entered[0])} show more than the limit of ${grouped(MOST_ALIASES)} files. Link to fewer.`,
          );
        if (this.targets.has(path)) visit(shown, [...entered, path]);
      }
    };
    const files = new Set(paths);
    for (const link of this.targets.keys())
      if (!files.has(this.realPath(link))) visit(link, [link]);
    return aliases;
  }
}
