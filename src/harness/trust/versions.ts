import type { Repository } from '../../git/repository.js';
import { Tree } from '../../git/tree.js';
import { memo } from '../../schema/memo.js';
import { PreflightError } from '../../schema/preflight.js';
import { type FileCache, HarnessFiles } from '../files.js';
import { type Config, loadConfig } from '../load/config.js';

/**
 * One commit's files and config. If both `config` and `problem` are absent, it has no config file.
 */
export interface Version {
  files: HarnessFiles;
  config?: Config;
  problem?: PreflightError;
}

export type VersionReader = (commit: string) => Promise<Version>;

/**
 * Reads each commit at most once. A broken config is returned as `problem` and not thrown, because
 * how to handle it depends on which commit it is in.
 */
export function versionReader(repository: Repository, configPath: string): VersionReader {
  const cache: FileCache = { documents: new Map(), text: new Map() };
  const versions = new Map<string, Promise<Version>>();

  async function read(commit: string): Promise<Version> {
    const files = new HarnessFiles(await Tree.of(repository, commit), configPath, cache);
    try {
      return { files, config: await loadConfig(files) };
    } catch (error) {
      if (!(error instanceof PreflightError) || error.code === 'git_failed') throw error;
      return { files, problem: error };
    }
  }

  return (commit) => memo(versions, commit, () => read(commit));
}
