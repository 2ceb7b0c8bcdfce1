// Checks and extends CODEOWNERS. A pull request runs its own version of the workflows, so only a
// code owner's review can stop it from turning the gate off.
import type { HarnessFiles } from '../harness/files.js';
import { type Check, ok, warning } from './doctor/check.js';
import { OWNERS_FILE_BYTES, OWNERS_FILES, parseOwners, ruleFor } from './code-owners.js';

/** A pattern for CODEOWNERS, and the paths under it that need an owner. */
interface ProtectedPaths {
  pattern: string;
  paths: string[];
}

/** The CODEOWNERS file that GitHub reads, or would read if it were written, and what it has to cover. */
export interface GateOwners {
  file: string;
  text: string;
  protectedPaths: ProtectedPaths[];
}

const WORKFLOWS = '.github/workflows/';

/** `copies` are the folders that hold a copy of the Action. They need not exist yet. */
export async function readGateOwners(
  files: HarnessFiles,
  workflows: string[],
  copies: string[],
): Promise<GateOwners> {
  const { tree } = files;
  const file = OWNERS_FILES.find((path) => tree.blobOf(path) !== undefined) ?? OWNERS_FILES[0];
  const [read] = await files.readText([file]);
  const folder = (prefix: string, more: string[]) => ({
    pattern: `/${prefix}`,
    paths: [...more, ...tree.paths.filter((path) => path.startsWith(prefix))],
  });
  return {
    file,
    text: read?.text.replace(/^\uFEFF/, '') ?? '',
    protectedPaths: [
      // Any workflow, even a new one, can define a job with the same name as the required check.
      folder(WORKFLOWS, [...workflows, `${WORKFLOWS}new.yml`, `${WORKFLOWS}new.yaml`]),
      ...[...new Set(copies)].map((copy) =>
        folder(`${copy}/`, [`${copy}/action.yml`, `${copy}/dist/action/index.js`]),
      ),
      // A new CODEOWNERS file in a location that GitHub checks first would replace this one.
      ...OWNERS_FILES.slice(0, OWNERS_FILES.indexOf(file) + 1).map((path) => ({
        pattern: `/${path}`,
        paths: [path],
      })),
    ],
  };
}

/** Returns the file's text with `owners` added for each unowned path. Existing owners are kept. */
export function withOwners({ text, protectedPaths }: GateOwners, owners: string[]): string {
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  return unowned(text, protectedPaths).reduceRight((current, gap) => {
    const line = `${gap.pattern} ${owners.join(' ')}${end}`;
    if (unowned(line + current, [gap]).length === 0) return line + current;
    // An existing line would remove these owners, so add the new line at the end instead.
    return current.replace(/(?<!\n)$/, end) + line;
  }, text);
}

export function checkGateOwners({ file, text, protectedPaths }: GateOwners): Check {
  if (Buffer.byteLength(text) >= OWNERS_FILE_BYTES)
    return warning(`GitHub ignores ${file}, since it is 3 MB or more. Shorten it.`);
  const gaps = unowned(text, protectedPaths);
  if (gaps.length === 0)
    return ok(
      `${file} covers the gate's files. Make sure that the branch's protection rules require a code owner's review`,
    );
  const rules = parseOwners(text);
  const emptyRule = gaps
    .flatMap(({ paths }) => paths.map((path) => ruleFor(rules, path)))
    .find((rule) => rule?.owners.length === 0);
  return warning(
    [
      `A pull request can turn the gate off with no code owner's review: ${file} names no owner for some or all of ${gaps.map(({ pattern }) => pattern).join(', ')}.`,
      ...(emptyRule
        ? [
            `Its line ${emptyRule.line} names nobody, which removes the owners set by earlier lines.`,
          ]
        : []),
      'Run "dystopic ci init --owner <@user or @org/team>", or add those paths to the end of that file.',
    ].join(' '),
  );
}

function unowned(text: string, protectedPaths: ProtectedPaths[]): ProtectedPaths[] {
  const rules = parseOwners(text);
  return protectedPaths.filter(({ paths }) =>
    paths.some((path) => !ruleFor(rules, path)?.owners.length),
  );
}
