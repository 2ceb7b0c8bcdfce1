import type { ColumnType, Generated, Kysely, Selectable } from 'kysely';
import type { Definition, HeldGate } from '../api/agents.js';
import type { ReviewStatus } from '../api/ci.js';
import type { MemberRole } from '../api/members.js';
import type { Role } from '../api/route.js';
import type { World } from '../../schema/config/fields.js';
import type { Case, Review } from '../../schema/review.js';
import type { SideName } from '../../schema/trial.js';
import type { Entry } from '../../store/result-store.js';

/** What a run freezes. */
export interface Snapshot {
  agentId: number;
  definition: Definition;
  suite: string;
  repeats: number;
  /** In place of the definition's own. */
  world?: World;
  scenarios: Record<string, unknown>[];
}

/** It is written as text, and read as the value. */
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
    /** Null for one who only owns keys, and cannot sign in. */
    role: MemberRole | null;
    has_joined: Generated<boolean>;
    /** Its hash. */
    invitation: string | null;
    invited_until: string | null;
    invited_by: string | null;
  };
  /** This, and the tables named after it, are the sign-in library's. */
  logins: { email: string };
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
    /** Set where it is connected through the App. */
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
    gate: OptionalJson<HeldGate>;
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
    /** Names all that its verdict depends on. */
    identity: string;
    /** Before any dismissal. */
    status: Generated<ReviewStatus>;
    is_whole: Generated<boolean>;
    /** Why it is to stop. */
    cancellation: string | null;
    trials_run: Generated<number>;
    scores: OptionalJson<Record<SideName | 'total', number>>;
    /** The review, less its traces. */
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
  posts: {
    review_id: number;
    github_id: number;
    check_name: string;
    check_id: number | null;
    comment_key: string | null;
    /** The merge queue's branch that head was the tip of. */
    queue_entry: string | null;
    has_started: Generated<boolean>;
    remark: string | null;
    /** How often it has changed since GitHub was told. */
    changes: Generated<number>;
    failures: Generated<number>;
    due_at: Generated<string>;
  };
  reruns: {
    /** The hash of the webhook's body. */
    delivery: string;
    check_name: string;
    /** Null in the row that only records the delivery. */
    review_id: number | null;
    login: string;
    /** Null once it is dealt with. */
    due_at: Generated<string | null>;
  };
  results: {
    agent_id: number;
    side_key: string;
    scenario_key: string;
    entry: Json<Entry>;
    stored_at: string;
  };

  // The rest hold only what is under way.
  workers: { id: Generated<number>; slots: number; release: string };
  assignments: { review_id: number; release: string; sealed: Uint8Array };
  tasks: {
    id: Generated<string>;
    review_id: number;
    key: string;
    /** Tasks that share it go to one worker. */
    pair: string;
    task: string;
    worker_id: number | null;
    taken_at: string | null;
    ended_at: string | null;
    losses: Generated<number>;
    result: string | null;
  };
  answers: { review_id: number; key: string; sealed: Uint8Array };
}

/** The database, or a transaction in it. */
export type Db = Kysely<Tables>;

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
