import type { ColumnType, Generated, Kysely, Selectable } from 'kysely';
import type { Definition, PlatformGate } from '../api/agents.js';
import type { ReviewStatus } from '../api/ci.js';
import type { MemberRole } from '../api/members.js';
import type { Role } from '../api/route.js';
import type { World } from '../../schema/config/fields.js';
import type { Case, Review } from '../../schema/review.js';
import type { SideName } from '../../schema/trial.js';
import type { Entry } from '../../store/result-store.js';

/** An agent's definition and suite, as they were when a run was submitted. */
export interface Snapshot {
  agentId: number;
  definition: Definition;
  suite: string;
  repeats: number;
  /** Replaces the world in the definition. */
  world?: World;
  scenarios: Record<string, unknown>[];
}

/** A JSON column: written as text, read as the parsed value. */
type Json<Value> = ColumnType<Value, string, string>;
type OptionalJson<Value> = ColumnType<Value | null, string | null | undefined, string | null>;

export interface Owned {
  id: Generated<number>;
  org_id: number;
}

export interface OfAgent {
  id: Generated<number>;
  agent_id: number;
  name: string;
}

export interface Tables {
  settings: { name: string; value: string };
  organisations: {
    id: Generated<number>;
    name: string;
    active_reviews: number | null;
    daily_trials: number | null;
  };
  users: Owned & {
    email: string;
    /** Null for a user who only owns API keys and cannot sign in. */
    role: MemberRole | null;
    has_joined: Generated<boolean>;
    /** The hash of the invitation token. */
    invitation: string | null;
    invited_until: string | null;
    invited_by: string | null;
  };
  /** better-auth owns this table and the `login_*` tables. */
  logins: { email: string };
  /** Pending "dystopic auth login" requests. */
  devices: {
    hash: string;
    user_code: string;
    name: string;
    user_id: number | null;
    expires_at: string;
  };
  github_users: { org_id: number; github_id: number; login: string };
  api_keys: Owned & {
    user_id: number | null;
    name: string;
    role: Role;
    hash: string;
    hint: string;
    created_at: Generated<string>;
    revoked_at: string | null;
  };
  credentials: Owned & { name: string; sealed: Uint8Array; updated_at: Generated<string> };
  audit: Owned & {
    at: Generated<string>;
    actor: string;
    action: string;
    object: string;
    before: OptionalJson<unknown>;
    after: OptionalJson<unknown>;
  };
  repos: Owned & {
    name: string;
    clone_url: string;
    credential: string | null;
    base_branches: Json<string[]>;
    /** Set if the repository is connected through the GitHub App. */
    github_id: number | null;
  };
  files: { org_id: number; sha256: string; content: Uint8Array };
  agents: Owned & {
    name: string;
    description: string;
    status: Generated<'draft' | 'published'>;
    mode: 'code' | 'command' | null;
    config_path: string;
    version: number;
    gate: OptionalJson<PlatformGate>;
    repo_id: number | null;
    ci_suite_id: number | null;
  };
  agent_versions: {
    agent_id: number;
    version: number;
    definition: Json<Definition>;
    created_at: Generated<string>;
    created_by: string;
  };
  worlds: OfAgent & { entities: Json<World> };
  scenarios: OfAgent & {
    group: string | null;
    world_id: number | null;
    fields: Json<Record<string, unknown>>;
    updated_at: Generated<string>;
  };
  suites: OfAgent & { description: string; world_id: number | null; repeats: number | null };
  /** Which scenarios each suite contains, and in what order. */
  bindings: { suite_id: number; scenario_id: number; position: number };
  snapshots: { hash: string; agent_id: number; content: Json<Snapshot> };
  runs: Owned & {
    agent_id: number;
    repo: string;
    commit_sha: string;
    config_hash: string;
    /** Empty for a run that may reuse stored results. */
    epoch: string;
    suite: string;
    repeats: number;
    created_at: Generated<string>;
  };
  reviews: Owned & {
    agent_id: number;
    head_run_id: number;
    base_run_id: number | null;
    pr_number: number | null;
    branch: string | null;
    /** A digest of what the verdict depends on besides the head run, to recognise a repeat. */
    identity: string;
    /** The status before any dismissal is applied. */
    status: Generated<ReviewStatus>;
    /** The review ran to a full verdict, so a repeated submission can reuse it. */
    is_whole: Generated<boolean>;
    /** Why the review was cancelled, or null. */
    cancellation: string | null;
    trials_run: Generated<number>;
    scores: OptionalJson<Record<SideName | 'total', number>>;
    /** The finished review without its traces. */
    outline: OptionalJson<Review>;
    created_at: Generated<string>;
  };
  dismissals: { agent_id: number; commit_sha: string; by: string; reason: string };
  traces: {
    id: Generated<number>;
    review_id: number;
    position: number;
    case_id: string;
    passed: number;
    trials: number;
    is_flaky: boolean;
    content: Json<Case['traces']>;
  };
  /** The GitHub outbox: one entry per review, for its check run and comment. */
  posts: {
    review_id: number;
    github_id: number;
    check_name: string;
    check_id: number | null;
    comment_key: string | null;
    /** The merge queue branch whose tip was head, if any. */
    queue_entry: string | null;
    has_started: Generated<boolean>;
    /** A note for the check run and comment, such as why a re-run was refused. */
    remark: string | null;
    /** Changes not yet sent to GitHub. Zero means that GitHub is up to date. */
    changes: Generated<number>;
    failures: Generated<number>;
    due_at: Generated<string>;
  };
  /** Clicks on GitHub's re-run buttons. */
  reruns: {
    /** The hash of the webhook's body. */
    delivery: string;
    check_name: string;
    /** Null in the row that only records the delivery. */
    review_id: number | null;
    login: string;
    /** When to try next. Null once the re-run has been started or refused. */
    due_at: Generated<string | null>;
  };
  /** Trial results that later reviews may reuse. */
  results: {
    agent_id: number;
    side_key: string;
    scenario_key: string;
    entry: Json<Entry>;
    stored_at: string;
  };

  // The remaining tables hold only work in progress.
  workers: { id: Generated<number>; slots: number; release: string };
  /** The encrypted `PreparedReview` of each unfinished review. */
  assignments: { review_id: number; release: string; sealed: Uint8Array };
  tasks: {
    id: Generated<string>;
    review_id: number;
    key: string;
    /** Tasks with the same `pair` go to the same worker. */
    pair: string;
    task: string;
    worker_id: number | null;
    taken_at: string | null;
    ended_at: string | null;
    /** How many times the task's worker has died. */
    losses: Generated<number>;
    result: string | null;
  };
  /** Model answers that all workers of a review share, encrypted. */
  answers: { review_id: number; key: string; sealed: Uint8Array };
}

/** The database, or a transaction in it. */
export type Db = Kysely<Tables>;

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
