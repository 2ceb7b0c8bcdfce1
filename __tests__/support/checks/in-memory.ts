import { stringify } from 'yaml';
import { Tree } from '../../../src/git/tree.js';
import { HarnessFiles } from '../../../src/harness/files.js';
import { loadConfig } from '../../../src/harness/load/config.js';
import { digestOf } from '../../../src/schema/json/digest.js';

/** A file's content, as `writeFiles` takes it. */
function bytesOf(content) {
  const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
  return Buffer.from(isRaw ? content : stringify(content));
}

/** What `versionReader` gives for a commit of these files, without git. */
export async function versionOf(written, commit = 'head') {
  const [ids, contents] = [{}, new Map()];
  for (const [path, content] of Object.entries(written)) {
    const bytes = bytesOf(content);
    ids[path] = digestOf(bytes.toString('base64'));
    contents.set(ids[path], bytes);
  }
  const files = new HarnessFiles(Tree.inMemory(commit, ids, contents), 'dystopic.yaml');
  return loadConfig(files).then(
    (config) => ({ files, config }),
    (problem) => ({ files, problem }),
  );
}
