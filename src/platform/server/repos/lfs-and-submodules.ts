import { isPointer } from '../../../git/lfs.js';
import type { Repository } from '../../../git/repository.js';
import { agentFiles } from '../../../harness/code/agent-files.js';
import type { HarnessFiles } from '../../../harness/files.js';
import type { Config } from '../../../harness/load/config.js';
import { usesLfs } from '../../../harness/trust/untestable.js';
import { Refusal } from '../call.js';

/**
 * Workers fetch neither Git LFS files nor submodules. If the agent needed one, base and head would
 * both fail, and head would pass as "no regression".
 */
export async function refuseLfsAndSubmodules(
  repository: Repository,
  files: HarnessFiles,
  config: Config,
): Promise<void> {
  const { tree } = files;
  const { paths } = config.harness;
  const [submodule] = paths
    ? paths.flatMap((glob) => files.absentSubmoduleIn(glob, config.entry) ?? [])
    : tree.submodules.keys();
  const missing = submodule ?? (await pointerIn(repository, files, config));
  if (missing === undefined) return;
  throw new Refusal(
    422,
    `not_supported: The platform does not fetch ${missing}, which is ${submodule === undefined ? 'in Git LFS' : 'a submodule'}. If the agent does not need it, or its setup fetches it, give "paths" that leave it out.`,
  );
}

async function pointerIn(
  repository: Repository,
  files: HarnessFiles,
  config: Config,
): Promise<string | undefined> {
  if (!(await usesLfs(files))) return undefined;
  const { tree } = files;
  const isAgentFile = await agentFiles(files, config, [config.harness.paths]);
  const listing = await repository.lookUp([
    'grep',
    '-lzI',
    '^version https://git-lfs',
    tree.commit,
  ]);
  const suspects = (listing ?? '')
    .split('\0')
    .map((line) => line.slice(tree.commit.length + 1))
    .filter((path) => tree.blobOf(path) !== undefined && isAgentFile(path));
  return suspects[(await tree.read(suspects)).findIndex(isPointer)];
}
