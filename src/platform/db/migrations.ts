// Never edit a released migration.
// Columns use `json` because `jsonb` reorders keys and rejects NUL.
import { type Kysely, sql } from 'kysely';
import { type Migration, Migrator } from 'kysely/migration';
import { PreflightError } from '../../schema/preflight.js';
import { messageOf } from '../../text/errors.js';
import type { Db } from './tables.js';

const ID = 'id integer primary key generated always as identity';
const ORG = 'org_id integer not null references organisations';
const AGENT = 'agent_id integer not null references agents';
const REVIEW = 'review_id integer not null references reviews';
const NOW = 'timestamptz not null default now()';

const LOGIN_PART = `id text primary key, "createdAt" ${NOW}, "updatedAt" ${NOW}`;
const LOGIN = '"userId" text not null references logins on delete cascade';

const MIGRATIONS: Record<string, string> = {
  '001-platform': `
    create table settings (name text primary key, value text not null);
    create table organisations (
      ${ID}, name text not null unique, active_reviews integer, daily_trials integer);
    create table users (
      ${ID}, ${ORG}, email text not null, role text, has_joined boolean not null default false,
      invitation text unique, invited_until timestamptz, invited_by text, unique (email, org_id));
    create table logins (
      ${LOGIN_PART}, name text not null, email text not null unique,
      "emailVerified" boolean not null, image text);
    create table login_sessions (
      ${LOGIN_PART}, ${LOGIN}, "expiresAt" timestamptz not null, token text not null unique,
      "ipAddress" text, "userAgent" text);
    create index on login_sessions ("userId");
    create table login_accounts (
      ${LOGIN_PART}, ${LOGIN}, "accountId" text not null, "providerId" text not null,
      "accessToken" text, "refreshToken" text, "idToken" text, "accessTokenExpiresAt" timestamptz,
      "refreshTokenExpiresAt" timestamptz, scope text, password text);
    create index on login_accounts ("userId");
    create table login_verifications (
      ${LOGIN_PART}, identifier text not null, value text not null, "expiresAt" timestamptz not null);
    create table devices (
      hash text primary key, user_code text not null unique, name text not null,
      user_id integer references users, expires_at timestamptz not null);
    create table github_users (
      ${ORG}, github_id bigint not null, login text not null, primary key (org_id, github_id));
    create table api_keys (
      ${ID}, ${ORG}, user_id integer references users, name text not null, role text not null,
      hash text not null unique, hint text not null, created_at ${NOW}, revoked_at timestamptz);
    create table credentials (
      ${ID}, ${ORG}, name text not null, sealed bytea not null, updated_at ${NOW},
      unique (org_id, name));
    create table audit (
      ${ID}, ${ORG}, at ${NOW}, actor text not null, action text not null, object text not null,
      before json, after json);
    create index on audit (org_id, id);
    create table repos (
      ${ID}, ${ORG}, name text not null, clone_url text not null, credential text,
      base_branches json not null, github_id bigint unique);
    create unique index on repos (org_id, lower(name));
    create table files (
      ${ORG}, sha256 text not null, content bytea not null, primary key (org_id, sha256));

    create table agents (
      ${ID}, ${ORG}, name text not null, description text not null,
      status text not null default 'draft', mode text, config_path text not null,
      version integer not null, gate json, repo_id integer references repos on delete set null,
      ci_suite_id integer, unique (org_id, name));
    create table agent_versions (
      ${AGENT}, version integer not null, definition json not null, created_at ${NOW},
      created_by text not null, primary key (agent_id, version));
    create table worlds (
      ${ID}, ${AGENT}, name text not null, entities json not null, unique (agent_id, name));
    create table scenarios (
      ${ID}, ${AGENT}, name text not null, "group" text, world_id integer references worlds,
      fields json not null, updated_at ${NOW}, unique (agent_id, name));
    create table suites (
      ${ID}, ${AGENT}, name text not null, description text not null,
      world_id integer references worlds, repeats integer, unique (agent_id, name));
    alter table agents add foreign key (ci_suite_id) references suites;
    create table bindings (
      suite_id integer not null references suites on delete cascade,
      scenario_id integer not null references scenarios on delete cascade,
      position integer not null, primary key (suite_id, scenario_id));
    create index on bindings (scenario_id);

    create table snapshots (hash text primary key, ${AGENT}, content json not null);
    create sequence run_and_review_ids as integer;
    create table runs (
      id integer primary key default nextval('run_and_review_ids'), ${ORG}, ${AGENT},
      repo text not null, commit_sha text not null, config_hash text not null references snapshots,
      epoch text not null, suite text not null, repeats integer not null, created_at ${NOW},
      unique (config_hash, commit_sha, repo, epoch));
    create index on runs (org_id, id);
    create table reviews (
      id integer primary key default nextval('run_and_review_ids'), ${ORG}, ${AGENT},
      head_run_id integer not null references runs, base_run_id integer references runs,
      pr_number integer, branch text, identity text not null,
      status text not null default 'pending', is_whole boolean not null default false,
      cancellation text, trials_run integer not null default 0, scores json, outline json,
      created_at ${NOW});
    create index on reviews (org_id, created_at);
    create index on reviews (agent_id, id);
    create index on reviews (head_run_id);
    create index on reviews (base_run_id);
    create index on reviews (org_id) where status = 'pending';
    create table dismissals (
      ${AGENT}, commit_sha text not null, by text not null, reason text not null,
      primary key (agent_id, commit_sha));
    create table traces (
      ${ID}, ${REVIEW}, position integer not null, case_id text not null, passed integer not null,
      trials integer not null, is_flaky boolean not null, content json not null,
      unique (review_id, position));
    create table posts (
      ${REVIEW} primary key, github_id bigint not null, check_name text not null, check_id bigint,
      comment_key text, queue_entry text,
      has_started boolean not null default false, remark text,
      changes integer not null default 1, failures integer not null default 0, due_at ${NOW});
    create index on posts (due_at) where changes > 0;
    create index on posts (github_id, review_id);
    create table reruns (
      delivery text not null, check_name text not null, review_id integer references reviews,
      login text not null,
      due_at timestamptz default now(), primary key (delivery, check_name));
    create index on reruns (due_at) where due_at is not null;
    create table results (
      ${AGENT}, side_key text not null, scenario_key text not null, entry json not null,
      stored_at timestamptz not null, primary key (agent_id, side_key, scenario_key));
    create index on results (agent_id, stored_at);

    create table workers (${ID}, slots integer not null, release text not null);
    create table assignments (${REVIEW} primary key, release text not null, sealed bytea not null);
    create table tasks (
      id uuid primary key default gen_random_uuid(),
      review_id integer not null references assignments on delete cascade,
      key text not null, pair text not null, task text not null, worker_id integer,
      taken_at timestamptz, ended_at timestamptz, losses integer not null default 0,
      result text, unique (review_id, key));
    create index on tasks (worker_id) where result is null;
    create table answers (
      review_id integer not null references assignments on delete cascade,
      key text not null, sealed bytea not null, primary key (review_id, key))`,

  // pg-boss 12 cannot migrate a pg-boss 10 schema. Its jobs can go, because unfinished reviews
  // restart after an upgrade. Our queue names are digests, so a schema with any other queue belongs
  // to another program and is kept.
  '002-job-queue': `
    create schema job_queue;
    create sequence job_priorities as integer increment by -1 cycle;
    do $$ begin
      if to_regclass('pgboss.queue') is null then return; end if;
      if (select bool_and(name ~ '^[0-9a-f]{32}$') from pgboss.queue) then
        drop schema pgboss cascade;
      end if;
    end $$`,
};

/** Brings the database up to this release, in one transaction. */
export async function migrate(db: Db): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, script]): [string, Migration] => [
    name,
    {
      up: async (within: Kysely<unknown>) => {
        await sql.raw(script).execute(within);
      },
    },
  ]);
  const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) };
  refuseNewer(await applied(db));
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error === undefined) return;
  throw new PreflightError(
    'database_failed',
    `The database cannot be set up, and is unchanged: ${messageOf(error)}. Give the platform a database of its own, in which its user can create tables and schemas.`,
  );
}

export async function requireMigrated(db: Db): Promise<void> {
  const names = await applied(db);
  refuseNewer(names);
  if (names.length === Object.keys(MIGRATIONS).length) return;
  throw new PreflightError(
    'database_failed',
    'The database is not set up for this release. Start "dystopic serve" first.',
  );
}

function refuseNewer(names: string[]): void {
  const unknown = names.find((name) => !(name in MIGRATIONS));
  if (unknown === undefined) return;
  throw new PreflightError(
    'database_failed',
    `A newer release, or another program, has migrated the database (${unknown}). Run that release, or restore a backup from before it.`,
  );
}

async function applied(db: Db): Promise<string[]> {
  const table = await sql<{
    name: string | null;
  }>`select to_regclass('kysely_migration')::text as name`.execute(db);
  if (!table.rows[0]?.name) return [];
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return rows.map(({ name }) => name);
}
