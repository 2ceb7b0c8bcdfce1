import type { Insertable } from 'kysely';
import type { Db, Row, Tables } from '../../../db/tables.js';
import { checkNameFor } from '../../../../publish/check-run.js';
import type { AgentRow } from '../../lookups.js';
import { matchesBranch, type Mirror } from '../../repos/mirrors.js';

const QUEUE_BRANCHES = 'gh-readonly-queue/*';

interface Subject {
  repo: Row<'repos'>;
  agent: AgentRow;
  head: Row<'runs'>;
  isHeadOnly: boolean;
  /** The branch that head is compared with, unless that is the default branch. */
  otherBranch: string | undefined;
}

/**
 * The outbox entry for a new review, if the repository is connected through the App. Its fields
 * come from git and the database, so a caller cannot forge them.
 */
export async function newOutboxEntry(
  db: Db,
  mirror: Mirror,
  subject: Subject,
): Promise<Omit<Insertable<Tables['posts']>, 'review_id'> | undefined> {
  const { repo, head } = subject;
  if (repo.github_id === null) return undefined;
  const [, ...queued] = await mirror.branches([QUEUE_BRANCHES]);
  return {
    github_id: repo.github_id,
    check_name: await checkName(db, subject),
    queue_entry: queued.find(({ tip }) => tip === head.commit_sha)?.name,
  };
}

/**
 * The name includes everything that a caller can choose (config, suite, base branch, head only), so
 * an easier review cannot satisfy the required check.
 */
async function checkName(
  db: Db,
  { repo, agent, head, isHeadOnly, otherBranch }: Subject,
): Promise<string> {
  const agents = await db
    .selectFrom('agents')
    .select('id')
    .where('repo_id', '=', repo.id)
    .execute();
  return checkNameFor([
    ...(agents.length > 1 && agent.config_path !== 'dystopic.yaml' ? [agent.config_path] : []),
    ...(agent.ci_suite_id === null && head.suite !== 'default' ? [head.suite] : []),
    ...repo.base_branches
      .filter((pattern) => otherBranch && matchesBranch(pattern, otherBranch))
      .slice(0, 1),
    ...(isHeadOnly ? ['head only'] : []),
  ]);
}
