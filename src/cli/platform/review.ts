import { existsSync } from 'node:fs';
import { reviewOnPlatform } from '../../platform/client/review.js';
import { mergeBase } from '../../git/history.js';
import { currentBranch, originName, resolveCommit } from '../../git/refs.js';
import { Repository } from '../../git/repository.js';
import { renderText } from '../../report/text.js';
import { kebabCase } from '../../schema/config/options.js';
import { PreflightError } from '../../schema/preflight.js';
import { isRed, withNotes } from '../../schema/review.js';
import type { Flags } from '../command.js';
import { outputsFrom, tryToWriteOutputs } from '../local/outputs.js';
import { print, printProgress } from '../print.js';
import { parseReviewFlags } from '../local/review-flags.js';
import { openSession } from './session.js';

/** Each would let a caller check less than the platform's suite and gate ask for. */
const LOCAL_ONLY = ['scenario', 'accept', 'plan', 'concurrency', 'maxTrials'];

export async function reviewWithPlatform(values: Flags, dist: string): Promise<number> {
  const local = LOCAL_ONLY.find((name) => values[name] !== undefined);
  if (local)
    throw new PreflightError(
      'usage',
      `--${kebabCase(local)} cannot be used with --platform-suite. Remove it.`,
    );
  const flags = parseReviewFlags(values);
  const outputs = outputsFrom(values);
  const { client } = await openSession(values);

  const { repository, path } = await Repository.around(flags.config);
  const repo = flags.repo ?? (await originName(repository));
  if (repo === undefined)
    throw new PreflightError(
      'usage',
      "The repository's name cannot be read from its origin remote. Give --repo owner/name.",
    );
  const head = await resolveCommit(repository, flags.head ?? 'HEAD', '--head');
  const base =
    flags.base &&
    (await mergeBase(repository, await resolveCommit(repository, flags.base, '--base'), head));
  const branch =
    flags.branch ??
    process.env.GITHUB_REF_NAME ??
    (flags.head === undefined ? await currentBranch(repository) : undefined);

  const { suite, repeats, fresh, timeoutMinutes } = flags;
  const request = {
    repo,
    head_sha: head,
    branch: branch || null,
    pr_number: flags.prNumber ?? null,
    // If this folder has no config, use the default path, which selects the repository's agent.
    config: values.config !== undefined || existsSync(flags.config) ? path : flags.config,
    suite,
    repeats,
    fresh,
  };
  const hasEdits =
    flags.head === undefined &&
    (await repository.text([
      '--no-optional-locks',
      'status',
      '--porcelain',
      '--untracked-files=no',
    ]));
  const notes = [
    ...(flags.sample === undefined
      ? []
      : ['--sample is ignored: the platform runs its whole suite.']),
    ...(hasEdits ? ['The platform reviews commits, so your uncommitted edits were left out.'] : []),
  ];
  const finished = await reviewOnPlatform(
    client,
    { ...request, base: flags.headOnly ? undefined : { sha: base || undefined } },
    { timeoutMinutes, tell: printProgress },
  );
  const review = await tryToWriteOutputs(withNotes(finished.review, ...notes), outputs, dist);
  print(renderText(review), values.json ? review : undefined);
  return Number(isRed(review));
}
