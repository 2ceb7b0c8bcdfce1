import { Tree } from '../../../git/tree.js';
import { HarnessFiles } from '../../../harness/files.js';
import { checkPaths } from '../../../harness/load/config.js';
import { resolveRequest } from '../../../harness/resolve.js';
import type { Version } from '../../../harness/trust/versions.js';
import type { PreparedReview } from '../../shared/prepared-review.js';
import type { Db, Row, Snapshot } from '../../db/tables.js';
import { planReview } from '../../../review/plan/plan.js';
import { memo } from '../../../schema/memo.js';
import type { ReviewRequest } from '../../../schema/request.js';
import { neededVariables } from '../../../trial/needs.js';
import { Refusal, type Server } from '../call.js';
import { configFromSnapshot } from './snapshot-suite.js';
import { type AgentRow, credentialNamed } from '../lookups.js';
import type { Mirror } from '../repos/mirrors.js';
import type { ReviewRow } from './rows.js';
import { openStoredResults } from './stored-results.js';
import { refuseLfsAndSubmodules } from '../repos/lfs-and-submodules.js';

export interface ReviewInput extends Pick<
  ReviewRow,
  'repo' | 'pr_number' | 'branch' | 'base_sha' | 'head_sha'
> {
  agent: AgentRow;
  snapshot: Snapshot;
  fresh: boolean;
  notes: string[];
}

export async function credentialsOf(
  db: Db,
  orgId: number,
  { definition }: Snapshot,
): Promise<[string, Row<'credentials'>][]> {
  return Promise.all(
    Object.entries(definition.credential_refs).map(
      async ([variable, name]): Promise<[string, Row<'credentials'>]> => [
        variable,
        await credentialNamed(db, orgId, name, `credential_refs.${variable}`),
      ],
    ),
  );
}

/**
 * Resolves everything that a review needs: its request, plan, files and credentials. The plan's
 * review id is still empty.
 */
export async function prepareReview(
  { db, dist, vault }: Server,
  mirror: Mirror,
  input: ReviewInput,
): Promise<PreparedReview> {
  const { agent, snapshot, fresh } = input;
  const { org_id: orgId } = agent;
  const request = await requestFor(db, mirror, input);
  const credentials = await credentialsOf(db, orgId, snapshot);
  const secrets = Object.fromEntries(
    credentials.map(([variable, { sealed }]) => [variable, String(vault.unseal(sealed))]),
  );
  const unmet = neededVariables(request.head).find((variable) => !Object.hasOwn(secrets, variable));
  if (unmet !== undefined)
    throw new Refusal(
      422,
      `The agent needs ${unmet}, which is not in its credential_refs. Run "dystopic credentials set ${unmet}" and "odyssey push".`,
    );
  const { results } = await openStoredResults(db, dist, agent.id, { request, secrets, fresh });
  const plan = planReview(request, '', results);
  return {
    orgId,
    request,
    plan,
    fresh,
    remote: mirror.remote,
    files: snapshot.definition.files,
    secrets,
  };
}

/** Builds the engine's request as if every commit contained the snapshot's config. */
async function requestFor(db: Db, mirror: Mirror, input: ReviewInput): Promise<ReviewRequest> {
  const { agent, snapshot, repo, pr_number, branch, base_sha: base, head_sha: head } = input;
  const { repository } = mirror;
  const config = await configFromSnapshot(db, agent.org_id, snapshot, agent.gate);
  const versions = new Map<string, Promise<Version>>();
  const read = (commit: string) =>
    memo(versions, commit, async () => {
      await mirror.fetch(commit, 'The commit');
      return {
        files: new HarnessFiles(await Tree.of(repository, commit), snapshot.definition.config_path),
        config,
      };
    });
  const sides = await Promise.all([head, base ?? head].map(read));
  checkPaths(
    config.entry,
    sides.map(({ files }) => files),
  );

  for (const { files } of sides) await refuseLfsAndSubmodules(repository, files, config);

  const request = await resolveRequest({
    repository,
    read,
    commits: {
      head,
      comparison: base === null ? undefined : { trusted: base, mergeBase: base, queued: false },
    },
    suite: snapshot.suite,
    origin: { repo, pr_number, branch },
  });
  return {
    ...request,
    subject: { ...request.subject, harness_sha: null, gate_location: null },
    cases: request.cases.map((each) => ({ ...each, location: null })),
    notes: [...input.notes, ...request.notes],
  };
}
