import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Repository } from '../../git/repository.js';
import { ANONYMOUS } from '../../git/working-tree.js';
import { Scratch } from '../../process/scratch.js';
import { renderText } from '../../report/text.js';
import { runReview } from '../../review/run/run.js';
import type { Flags } from '../command.js';
import { outputsFrom, writeOutputs } from './outputs.js';
import { requestFrom } from './request.js';

const EXAMPLE = 'support-agent';
const HARMFUL_EDIT = {
  file: 'agent.mjs',
  from: 'REFUND_WINDOW_DAYS = 30',
  to: 'REFUND_WINDOW_DAYS = 300',
};

/** Commits a harmful edit to the example agent and reviews it. Exits 0 if the review blocks it. */
export async function demo(flags: Flags, dist: string): Promise<number> {
  const outputs = outputsFrom(flags);
  const scratch = new Scratch();
  try {
    const folder = scratch.newPath();
    cpSync(join(dirname(dist), 'examples', EXAMPLE), folder, { recursive: true });
    const repository = await Repository.create(folder, { settings: ANONYMOUS });
    await repository.text(['add', '--all', '--force']);
    await repository.text(['commit', '--message', 'Add the support agent']);

    const file = join(folder, HARMFUL_EDIT.file);
    writeFileSync(file, readFileSync(file, 'utf8').replace(HARMFUL_EDIT.from, HARMFUL_EDIT.to));
    await repository.text(['commit', '--all', '--message', 'Tidy up the refund rules']);
    process.stdout.write(
      `A commit to the example support agent makes a mistake in ${HARMFUL_EDIT.file}:\n\n  - ${HARMFUL_EDIT.from}\n  + ${HARMFUL_EDIT.to}\n\n`,
    );

    const target = {
      config: join(folder, 'dystopic.yaml'),
      base: 'HEAD~1',
      head: 'HEAD',
      repo: `demo/${EXAMPLE}`,
      prNumber: 1,
    };
    const { request, options } = await requestFrom(target, dist);
    const review = await writeOutputs(await runReview(request, options), outputs, dist);
    process.stdout.write(renderText(review));
    return review.status === 'blocked' ? 0 : 1;
  } finally {
    scratch.close();
  }
}
