-- pg_dump --inserts of a database that release 0.1.0 wrote, taken after its server and worker were killed.
-- Review 3 is finished. Review 5 has one trial in the queue, and two with the dead worker.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA pgboss;
CREATE TYPE pgboss.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);
CREATE FUNCTION pgboss.create_queue(queue_name text, options json) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      table_name varchar := 'j' || encode(sha224(queue_name::bytea), 'hex');
      queue_created_on timestamptz;
    BEGIN
      WITH q as (
      INSERT INTO pgboss.queue (
        name,
        policy,
        retry_limit,
        retry_delay,
        retry_backoff,
        expire_seconds,
        retention_minutes,
        dead_letter,
        partition_name
      )
      VALUES (
        queue_name,
        options->>'policy',
        (options->>'retryLimit')::int,
        (options->>'retryDelay')::int,
        (options->>'retryBackoff')::bool,
        (options->>'expireInSeconds')::int,
        (options->>'retentionMinutes')::int,
        options->>'deadLetter',
        table_name
      )
      ON CONFLICT DO NOTHING
      RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;
      IF queue_created_on IS NULL THEN
        RETURN;
      END IF;
      EXECUTE format('CREATE TABLE pgboss.%I (LIKE pgboss.job INCLUDING DEFAULTS)', table_name);
      EXECUTE format('ALTER TABLE pgboss.%1$I ADD PRIMARY KEY (name, id)', table_name);
      EXECUTE format('ALTER TABLE pgboss.%1$I ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pgboss.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED', table_name);
      EXECUTE format('ALTER TABLE pgboss.%1$I ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED', table_name);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i1 ON pgboss.%1$I (name, COALESCE(singleton_key, '''')) WHERE state = ''created'' AND policy = ''short''', table_name);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i2 ON pgboss.%1$I (name, COALESCE(singleton_key, '''')) WHERE state = ''active'' AND policy = ''singleton''', table_name);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i3 ON pgboss.%1$I (name, state, COALESCE(singleton_key, '''')) WHERE state <= ''active'' AND policy = ''stately''', table_name);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i4 ON pgboss.%1$I (name, singleton_on, COALESCE(singleton_key, '''')) WHERE state <> ''cancelled'' AND singleton_on IS NOT NULL', table_name);
      EXECUTE format('CREATE INDEX %1$s_i5 ON pgboss.%1$I (name, start_after) INCLUDE (priority, created_on, id) WHERE state < ''active''', table_name);
      EXECUTE format('ALTER TABLE pgboss.%I ADD CONSTRAINT cjc CHECK (name=%L)', table_name, queue_name);
      EXECUTE format('ALTER TABLE pgboss.job ATTACH PARTITION pgboss.%I FOR VALUES IN (%L)', table_name, queue_name);
    END;
    $_$;
CREATE FUNCTION pgboss.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      table_name varchar;
    BEGIN
      WITH deleted as (
        DELETE FROM pgboss.queue
        WHERE name = queue_name
        RETURNING partition_name
      )
      SELECT partition_name from deleted INTO table_name;
      EXECUTE format('DROP TABLE IF EXISTS pgboss.%I', table_name);
    END;
    $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE pgboss.archive (
    id uuid NOT NULL,
    name text NOT NULL,
    priority integer NOT NULL,
    data jsonb,
    state pgboss.job_state NOT NULL,
    retry_limit integer NOT NULL,
    retry_count integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    start_after timestamp with time zone NOT NULL,
    started_on timestamp with time zone,
    singleton_key text,
    singleton_on timestamp without time zone,
    expire_in interval NOT NULL,
    created_on timestamp with time zone NOT NULL,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    archived_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE pgboss.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state pgboss.job_state DEFAULT 'created'::pgboss.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    singleton_key text,
    singleton_on timestamp without time zone,
    expire_in interval DEFAULT '00:15:00'::interval NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '14 days'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text
)
PARTITION BY LIST (name);
CREATE TABLE pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state pgboss.job_state DEFAULT 'created'::pgboss.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    singleton_key text,
    singleton_on timestamp without time zone,
    expire_in interval DEFAULT '00:15:00'::interval NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '14 days'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    CONSTRAINT cjc CHECK ((name = '5ff9a905b35927802aa3f7124408033b'::text))
);
CREATE TABLE pgboss.queue (
    name text NOT NULL,
    policy text,
    retry_limit integer,
    retry_delay integer,
    retry_backoff boolean,
    expire_seconds integer,
    retention_minutes integer,
    dead_letter text,
    partition_name text,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE pgboss.schedule (
    name text NOT NULL,
    cron text NOT NULL,
    timezone text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE pgboss.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE pgboss.version (
    version integer NOT NULL,
    maintained_on timestamp with time zone,
    cron_on timestamp with time zone,
    monitored_on timestamp with time zone
);
CREATE TABLE public.agent_versions (
    agent_id integer NOT NULL,
    version integer NOT NULL,
    definition json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    created_by text NOT NULL
);
CREATE TABLE public.agents (
    id integer NOT NULL,
    org_id integer NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    status text DEFAULT 'draft'::text NOT NULL,
    mode text,
    config_path text NOT NULL,
    version integer NOT NULL,
    gate json,
    repo_id integer,
    ci_suite_id integer
);
ALTER TABLE public.agents ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.agents_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.answers (
    review_id integer NOT NULL,
    key text NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE public.api_keys (
    id integer NOT NULL,
    org_id integer NOT NULL,
    user_id integer,
    name text NOT NULL,
    role text NOT NULL,
    hash text NOT NULL,
    hint text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone
);
ALTER TABLE public.api_keys ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.api_keys_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.assignments (
    review_id integer NOT NULL,
    release text NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE public.audit (
    id integer NOT NULL,
    org_id integer NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    object text NOT NULL,
    before json,
    after json
);
ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.bindings (
    suite_id integer NOT NULL,
    scenario_id integer NOT NULL,
    "position" integer NOT NULL
);
CREATE TABLE public.credentials (
    id integer NOT NULL,
    org_id integer NOT NULL,
    name text NOT NULL,
    sealed bytea NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.credentials ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.credentials_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.devices (
    hash text NOT NULL,
    user_code text NOT NULL,
    name text NOT NULL,
    user_id integer,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.dismissals (
    agent_id integer NOT NULL,
    commit_sha text NOT NULL,
    by text NOT NULL,
    reason text NOT NULL
);
CREATE TABLE public.files (
    org_id integer NOT NULL,
    sha256 text NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.github_users (
    org_id integer NOT NULL,
    github_id bigint NOT NULL,
    login text NOT NULL
);
CREATE TABLE public.kysely_migration (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);
CREATE TABLE public.kysely_migration_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.login_accounts (
    id text NOT NULL,
    "createdAt" timestamp with time zone DEFAULT now() NOT NULL,
    "updatedAt" timestamp with time zone DEFAULT now() NOT NULL,
    "userId" text NOT NULL,
    "accountId" text NOT NULL,
    "providerId" text NOT NULL,
    "accessToken" text,
    "refreshToken" text,
    "idToken" text,
    "accessTokenExpiresAt" timestamp with time zone,
    "refreshTokenExpiresAt" timestamp with time zone,
    scope text,
    password text
);
CREATE TABLE public.login_sessions (
    id text NOT NULL,
    "createdAt" timestamp with time zone DEFAULT now() NOT NULL,
    "updatedAt" timestamp with time zone DEFAULT now() NOT NULL,
    "userId" text NOT NULL,
    "expiresAt" timestamp with time zone NOT NULL,
    token text NOT NULL,
    "ipAddress" text,
    "userAgent" text
);
CREATE TABLE public.login_verifications (
    id text NOT NULL,
    "createdAt" timestamp with time zone DEFAULT now() NOT NULL,
    "updatedAt" timestamp with time zone DEFAULT now() NOT NULL,
    identifier text NOT NULL,
    value text NOT NULL,
    "expiresAt" timestamp with time zone NOT NULL
);
CREATE TABLE public.logins (
    id text NOT NULL,
    "createdAt" timestamp with time zone DEFAULT now() NOT NULL,
    "updatedAt" timestamp with time zone DEFAULT now() NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    "emailVerified" boolean NOT NULL,
    image text
);
CREATE TABLE public.organisations (
    id integer NOT NULL,
    name text NOT NULL,
    active_reviews integer,
    daily_trials integer
);
ALTER TABLE public.organisations ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.organisations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.posts (
    review_id integer NOT NULL,
    github_id bigint NOT NULL,
    check_name text NOT NULL,
    check_id bigint,
    comment_key text,
    queue_entry text,
    has_started boolean DEFAULT false NOT NULL,
    remark text,
    changes integer DEFAULT 1 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.repos (
    id integer NOT NULL,
    org_id integer NOT NULL,
    name text NOT NULL,
    clone_url text NOT NULL,
    credential text,
    base_branches json NOT NULL,
    github_id bigint
);
ALTER TABLE public.repos ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.repos_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.reruns (
    delivery text NOT NULL,
    check_name text NOT NULL,
    review_id integer,
    login text NOT NULL,
    due_at timestamp with time zone DEFAULT now()
);
CREATE TABLE public.results (
    agent_id integer NOT NULL,
    side_key text NOT NULL,
    scenario_key text NOT NULL,
    entry json NOT NULL,
    stored_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.run_and_review_ids
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.reviews (
    id integer DEFAULT nextval('public.run_and_review_ids'::regclass) NOT NULL,
    org_id integer NOT NULL,
    agent_id integer NOT NULL,
    head_run_id integer NOT NULL,
    base_run_id integer,
    pr_number integer,
    branch text,
    identity text NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    is_whole boolean DEFAULT false NOT NULL,
    cancellation text,
    trials_run integer DEFAULT 0 NOT NULL,
    scores json,
    outline json,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.runs (
    id integer DEFAULT nextval('public.run_and_review_ids'::regclass) NOT NULL,
    org_id integer NOT NULL,
    agent_id integer NOT NULL,
    repo text NOT NULL,
    commit_sha text NOT NULL,
    config_hash text NOT NULL,
    epoch text NOT NULL,
    suite text NOT NULL,
    repeats integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.scenarios (
    id integer NOT NULL,
    agent_id integer NOT NULL,
    name text NOT NULL,
    "group" text,
    world_id integer,
    fields json NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.scenarios ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.scenarios_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.snapshots (
    hash text NOT NULL,
    agent_id integer NOT NULL,
    content json NOT NULL
);
CREATE TABLE public.suites (
    id integer NOT NULL,
    agent_id integer NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    world_id integer,
    repeats integer
);
ALTER TABLE public.suites ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.suites_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tasks (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    review_id integer NOT NULL,
    key text NOT NULL,
    pair text NOT NULL,
    task text NOT NULL,
    worker_id integer,
    taken_at timestamp with time zone,
    ended_at timestamp with time zone,
    losses integer DEFAULT 0 NOT NULL,
    result text
);
CREATE TABLE public.traces (
    id integer NOT NULL,
    review_id integer NOT NULL,
    "position" integer NOT NULL,
    case_id text NOT NULL,
    passed integer NOT NULL,
    trials integer NOT NULL,
    is_flaky boolean NOT NULL,
    content json NOT NULL
);
ALTER TABLE public.traces ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.traces_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.users (
    id integer NOT NULL,
    org_id integer NOT NULL,
    email text NOT NULL,
    role text,
    has_joined boolean DEFAULT false NOT NULL,
    invitation text,
    invited_until timestamp with time zone,
    invited_by text
);
ALTER TABLE public.users ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.workers (
    id integer NOT NULL,
    slots integer NOT NULL,
    release text NOT NULL
);
ALTER TABLE public.workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.worlds (
    id integer NOT NULL,
    agent_id integer NOT NULL,
    name text NOT NULL,
    entities json NOT NULL
);
ALTER TABLE public.worlds ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.worlds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE ONLY pgboss.job ATTACH PARTITION pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f FOR VALUES IN ('5ff9a905b35927802aa3f7124408033b');
INSERT INTO pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f VALUES
	('f2c0f53c-4baf-412c-aaec-79d70cac7210', '5ff9a905b35927802aa3f7124408033b', 0, '{"tasks": ["e0a28b13-d9da-42ca-96b2-3cc6aa4a7c8e"]}', 'created', 2, 0, 0, false, '2027-01-06 06:56:56.011586+00', NULL, NULL, NULL, '00:15:00', '2027-01-06 06:56:56.011586+00', NULL, '2027-01-20 06:56:56.011586+00', NULL, NULL, 'standard');
INSERT INTO pgboss.queue VALUES
	('5ff9a905b35927802aa3f7124408033b', 'standard', NULL, NULL, NULL, NULL, NULL, NULL, 'jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f', '2027-01-06 06:56:52.521347+00', '2027-01-06 06:56:52.521347+00');
INSERT INTO pgboss.version VALUES
	(24, NULL, NULL, NULL);
INSERT INTO public.agent_versions VALUES
	(1, 1, '{"config_path":"dystopic.yaml","config":{"agent":{"entrypoint_file":"agent.mjs","entrypoint":"run","env":{},"required_env":[],"pass_env":[],"isolate":false},"run_timeout_s":120,"setup_timeout_s":900},"credential_refs":{"SERVICE_KEY":"service"},"files":{}}', '2027-01-06 06:56:53.836615+00', 'admin (key 1)');
INSERT INTO public.agents OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'acme/shop', '', 'published', 'code', 'dystopic.yaml', 1, '{"block_on_regression":true,"block_on_constraint":false,"block_on_scorers":[],"confirm":true}', 1, NULL);
INSERT INTO public.api_keys OVERRIDING SYSTEM VALUE VALUES
	(1, 1, NULL, 'admin', 'admin', 'a926cd3b38a5ce48b9a601953a9544a5a3a8a96fc88ae45cb184e3f4ef2570f3', 'd590', '2027-01-06 06:56:52.763164+00', NULL);
INSERT INTO public.assignments VALUES
	(5, '5ff9a905b35927802aa3f7124408033b', '\x01849c9e269bd363112786a0e011daa50294fbf5f435703df930c84a87de1758da6d1072645dbd82c64f0b9b55fae9064d52782b4b0f19178b66925079c6d25194751550bb5f4adc558131e34cf11d3a2d009934df5691af2dc850f84bccbc23b65bed70171ccf93a493c4d49af274fb94e6ae76977f6ad3b73789ba07836a6d15ae333b12af4876c58d11739ec04503f28adb2c6c4f333c85aff0630f9cc162b36e8768b02e28c64d7f26deab629712612585346ee30378f53ada7b21d6c5d597ca6ea957fe352ea7c8c0fdf88c4e61c5be7f9ace0b11118d3edb45fe8f28181257c0fbdfaf9322c15ed2b4cc96ae6db5ed733905703b35a39ee03d713e4c1e3d60ae0f6cb55610cd73e3b8ff7db05a611560b6318bc0a67b4d0a05517491510cbd6dc1a6b3a635332a45de156e3ea7b97c0dc51d4495aaf0b6e4f290365a621e853388e3a6071682853775da5a741bc568b6724d84c05110ece42e62ac04b362389ac216eaa34515e3ad595d523551273c569cec6aa2b6fc47dfdd981e66944e9cde283525e6f03546a0516cf472d123a1aec1757605da371fe9edf3cb679b1354bbaef3ecc88769a1effd49a84664b3c6d3829473d899c5db867c63d3530c1e81e0fe5e630adddd5e170a372969a0f6b336789ca6778afd9c45dc3d2ec6cf0ff98233e90b34e6289497c58aea74854431517cacc128131e76bd44ac530ec7f460137a5bba2521d0bab846e82e1467e328d7f28eb9273c45a4daedb046ee985062b9ab471b88540eb2ec4f9c776fe80558ba349cd86551db4c26e763947c74160b201f80860a5a51f9269dafa9f7662f94d5278732fa12c1b4fb1329fada399b5c77a6eee4b4e6517a7b424f4d27f5406dd3d2eed352beab0624653641c6a678da4f5a552814c240a9000819a4d66d940c7509953de828b6177bdb5b380bc4822897ba29a9a7c56cf099f912f599742d31c71b633bbaa4b860629d9c6bbea189ecc0169f6ccdcb7fe244bc4d8d65748c59d823c86a78ee85555ce7b6d6e584f01fa172ecd2c3b768b261003770ae9c19368cb48a17fd9c08ce53c48b1fbe07223ca328ebb629dfb535644476f8128bd1b5ab284a3fdbe9aebc86270fa070a5d2ec39edc5e5a104fcf3f94824e7d28033f978842cbf2b997278fa96b11fdbd8d4975953c31d000ba1ef622a2e30fc9cbdd13217c6a9c8bc45ca56340e7b53b9f2c0ec645b88a80aa848356b2b6879e98b785ebea31d71f9de013d157cec1f4b337e98b70a31371ddf502b5e8165cdf1e9d5a52faaa365e163ac611e039df8c1638bb0372e39356720b2e9e2d33657c0dcb2bfee2275f278132045c6c68d60dcc624a9100fc1b47a36d22d5dbcd0784c3cf4af1aa96e2275fe9e87137c0e91045d9d634e004afe4e1409c26a164e0da265fd86e84f8e65190d908964c84b7a43efcbd9da9314d9f0dc22f4bb8b454ecd4121629702ecc3db143d226df1731eb85825dc57a3092b0445aaf3c085d0bfbe014871d1b6a7958568ab2ff06058c65a65a84d2b2b1e9c5e4a026604685432e28d8247cc949710572cf63f3342c9d2bb1d92774a0e991318682419f4c44c786e72a039a7b542e737aabe56a7fe810f7e10c449b22319e1f560ff90b8e78545c9134f70f801adf7bc0e88f40fa36ce2956320ab550f3e38fff9609c7f977385028c6c865ea5b04a22c05ee83ecea896b62532612f57c58ab9ffbcd5434982439d9aaecc437e576387ed874ada56ca50214a5bc25f9bbad5e1168fd5308332086df0ed86ac86143edee7c65193ba81cb5ea114a0ad343c37c4191192e1d4b665dd67e8abb562171c21468145ef97636a2c24ca6e2c6e3531957433a24baf5733beac9cabf931d881fbcf7f406323fa3c9677b7a6cf29464ca3e7450f64d8f051aea6ca17d2d1eb4d845fc58186e9f7684a6270f05f09494b42b960945e713e053245f59115edc4f75143c95778947a25e57a485c1826cdea7ae24ad064583e62d6f364a16722857b4fdf9fb217042bdb70fcd4f51bcc9aa01f577fdc3c9118e68485a529300f7427230e987b22ef184f3a3b44feb4f4ee10a5d23e6aa9cb51b47f45d5819d7d19c42928fa1f876ea9615983bbbb6beec1b7effed4a12738f11368f14a76ec6223a4ec64ba12fce220b8f7835ca070e1162a09df1d6760523ff4d1ab7db392705921c0c32f4ca3596c517b96a2aa79aae5e05b912f2288dc013d16106b73718612f6f4649c51ee4224f737c387e7e7379879846e64d9b864a1e39102f69948d11a3438385cab90f8521307a201af309dd85a658a314286fd845fb50dc70c38591eae795913340cea874916f56b93daeb6d70a7d4745af46bfc74f8d2a90f1c86939acd88af00aeb4e2e8b18fd535c94a599e53458abb7936ac5358576a36445d024e7193dc8afd219a8ae4e6e18c66956a4f3e159423ae99eb4c8b34e366abb6465911c42fc70249a0c37fcad357871f8dca48e98d1b9e88dbd6936352e78de30c76b526faf1b46bc999e435aea299d8bd7f8eb3014a65c46f66bb3c1ff25497cc9d92c61a64ce938c6fe716ddd5228c1bb48399f7a44baac0c5c4ff9218f33cbc19f863ee14442f232585ac5a7c5fe7a702d8d7fcb7fa561c4394752d6761f24401a82c8bea3be8dbec1008ecb9760e5b012be8a58bbba3318a487ecc11ee6cdfc6ca82e6af421b11dfae7fb1095ca12df119dfb61aac1c533368d39624936634e421a2cdb1cf6b0d2bd312366a0218330bdd26f07965f95bb323c2c5b422e9dc21b75f474197f5c49b42c01c75ae773e6c7fb16500874bc2e19738c60f2f5c9bfc5f19e4a8b0d8741fd6ed7b6a0f24f0c96ed65dc4428e4547e1e93d697c62ff2bd31d4e61dc0f53e7b0fae331c0dde5a9911f8c6dd3eefdbdc4b6f871ec6fff628625f7a37be8c03bcbae5db1590e90fcc64dcdd2e73f21982bef912e5515aa1a7041e8345e5981c364232fb0deb269ada9c9bf385740abf572d502564c356d99e2ec55bb303ca330b65972b59b2eaf450bc3c0732d2540a8512c8c3e867fc70e6464a0b56ab9009e1ae82cf35e7ec896e14b53ad020c6125081f7028b1d794143bf85bbf3a7488692f5f8f5c960119de156d9d90aba96b967986ea9d4f97339b873f6ee8f33ea32a29821225d3fc0ee8cdf48b0b3e4635c4f28ac54af8c354b60bef9de311431b968d5a77a6627ddb77a1f9232da1cc237826b6288a97125a20bfd1df3b87242a8319fb176525da4d3cb515076f145f03113da3fa5eb487b87e8b834cb7e584ccb307ab443da8da4d2e6bce226a541852bd655d0743d1e022726cea4a2f029a599d2c720abaaf6326ee01b02dc608ff3fb79e7eac8f1eacc61ddb9b70c7b98bd72b8c0ffa25627b1989826242821a8f23d22ca513b49055310b03ac1eed16b4daa29e450b318ec03bc12ccb77e2190e54682620ea86415f4e087a9d02ec8946cb5ba67eeb91737e60641ccb9efc0303c5a3914bd6c7531808d76def550f7bce612bb0667bc3c222875f4332a5acf5dbda9f02f169d2d353feb99413b8f1e60b1ee95fc85edb0bf8121b5be7553e28627d03ff6d45364c0346674f3aa1b9b19511a2b3be860c88ab87eb4801dd1a8208b37502d35e188c6fd5660630306c73e0b304ffdd86401f863116e87ea4efdfc589c2254d83e1039c082f9502abadbbdcb65c8ca54ee858d9256d77993febe99cba1e3b428e801fdc757afcc1a1a8aabae068e9f082b867b338a25841e88c56aace02e370e00588ad2eaf802ebc22a7500571616f111d39c8b6c9a4d2536dcc6dee285e198c4aa0380fc1d2639819e0cbfe22a5cb1b04e248d7c1a3b6657fce96cd733f32c5bde6b7900845df751d8a100d98dbf40983559e8fe2c6264f94eed96e09272fda58446b9d157b1fd13a1f369012cc0e90527572c8e9feaa2505c3f01ceaa97ceceb5d4a8b58963b6892408077f231025012a15de63e1f5bf60419b6ba6e453fa31d4f874397ffb3bdf484c17146cf42186ee1179637368d3d95dbf2bcb786babd7b1003184647f840b7396edf93e4938282f2ee183f812d73917b889c3a54787571030c8e87779bd225fd90483be162ddd77c15cf75c034132d7522694eb165309d669d6c427eda9cd36ae5fbdcd4bfdb515fc4571b68e2eeab480c7336b7d70cace1903936d7012f0f21b7f7d65ee611e71c5f609e1364b8dc968f6a64360ea0e36dd1f0cfa4a4137c92e861043940406824f9a45836486fd814fd2fbfdac8f07f6e5a0280a15159267f0d6dd40d22098257b64fc1dc4099b6e4ac7cb40299581512827d2a9359c92afd1319fc1ff3637448e0208e7837eddab628c59cd47d60821fa3f5855f3babf36a197178e61ce2c6910821c408465072c4b50f2a897e9fa113e4117ed1d339433fd16e0f96e2a16c4d3072f798496b12ec40aa9cc55ca661e1c0c43bf7a597d68e1706f111de02797c4ba3f63026af0032f1b51a978755593792eb950d412384394443beffed2ab2566fffd4d7bbff6229ffa759d07de11aca5b7d9435e8e29cf113fd00fc1d37bcf83a20996372a22832422ec447159c205430226ed75a7a91279625afd40ac04e95d98840c0ecd00a52461a0c8f6ca9afa1dbebd90383a661a930d6ac7ccb4e17fc7b4aa14ff931d0b932e377e30ac84371cf0a356f2f0e7b2f93ba4d8e6d9fc9d60ac376edc3e4d550d4a89d69a41a9603a149bef9901d0c9b0e99d47ba1697b9f0b800191b849726298b43e3674763f7498e9ebc3172c9975ba1d23aed5cb8784486e8ba0b9179968e0aad6ef8440d78354706a90f59540c094c74c9cd86465abf89aeebe4ed28e5b2657a702895cf262d1be07e59a53d582f9d6d8d7f9359144adc1cfadb114ec16af02998a95f450067a6ff2832b636088fe63facdcdb2408fb0efae2c95f3f31fde35d2887f328839d1a20d15630b87845fdafd09eff3a9ea4082104fe680c52b6c26eee1c0628f7a6f5d3f07cee3bb256c9f87254fd0904fd0d6bc69b87df35eccec787a1d4415ff4d0f913d8a64354cbf6db5eafabe7f10e7ccdb4f5dbf6efe6dd94279a31ad2bd3435194d409b77f38f1bce55844bf939cf4b10518291d12fea09fe1cb2cf06bf3ef470a37c390f2949e9898a17cf34e25789d5e38dc1b750e633939d64d9dc7c7cd5353583cc15fb496c4a0d8c3c36e0595d8dc2011eec1dd6b96bc9d88e6a0e73f4f7c4ff5b287ef993d444dd7e7820bc944e00f7865e7d739cf4e244f470604602accb3b7fb243c5a6854bcb0a10e85806e89acf94e7a16996adab4fe8f58bccb8d2f9dd31fbf959fddd84948d0d014b66745cf47d87b9dc00e6f69e2dbaf10f7110ddf7ee82364ddd75e39ddef5a661022d34dbac84eff0647a4a86616bbb7b83301c05ab19cd3c2cfba61464cb62deafdd1ab760ee8447681b295f91a013a08c43e54dbfd132c783b0b0201ef76fa8ea2991234538449d1a8876be48570c6d394c2d852c2cef722105e6cd6c3d6443a167ff9f947e24e537b1af831c5c9ebbb452c31f0d6c56e3d156ddcd5c36025cfcfa09dda728c3a0d347c11614487f4d88f6ae842a7722549e85740a3c3c256405ba53ea7094c5dd197076ef9deb457dfcc27d3bb4333137fe871d7baaf9b52bc0275a1377d25a6969e66b3312cdd79fa3a764a303a4f5e2882aacd641516ce6a46bb6f5efd40b5ce0867de7e4e1ebbff945bb6720e46b4fdad8fca2ec6ffcb7048eeb9cc092117080e025e0c885c55af9f34901c763d1c34bf12afa3f1ca4511d5b70034e41be839ddaeae8479986d029c8a72ac7572063fc997c8c28b5a1a6bf131e1741d673d1917539e3b011f88c48d0d6aafbbed5346df5b34395e0a10582097572d95b8c08ff8d49a975d634d994ea2a1a23bbe3e8ea95ba634a9f0cec6db7670ac82094abde50cc3fa57b5c0a8680c054282cf36ddf30133455c57e7a9254e94dbbe60f3a2803f6aa67d672687f839e8c97d9f091e8f086cc63d45e1ff8fdfc4740b6a0516fdb2e02155995bb2700419dcf3f4efaba1a3981583aadbb0df22393a5fded3d8bb744b814a79f0d97635ff73533aaaa29a21ee738298e9a6b2be5d982c40a24e160134c65e9c90fc69fce0479999b11855c3452b4e1caa4b8f49c6fcdf86f8f84cd6d7a8c660d6e91148bf6ae278c4faeab22bc197a3a1bb4966bd3b6c7cabf8cef3ed2794c793ef9ea898f0190513ab3fee80c09e82a0e2388d227aff7321df75be66877cb00b0bd02ac40f4b533a7518def15c98ef7d6421dd732779513fea008ce17076dc4ea29fb7749c085b56dc4a74d9b2f56d61f1fba59f08b0ed12525f278d5ea1cca50a3514ce325b26fca2c922a7e269dd579c52a3cbd93bc138b509e04c852079fabd36ec866e61e0f384b5216c6ea6207faf4b3926edc765db4fae954d2ad709724ab823d5af7a5f40ce9a9930e69a614367d3011da0c6c69f11151e775de383c45e1eeafe540b7d11ff424811ed3b3c6e33d4e8557acd71dc465a66f330d2e1c01128a9442fbeb4a1210d7069348596309044c9137f4f2a6421f9ca3eeb432371f91e0eaf1d494484388b0aca0b4587439961be39bddef8e22c0e5b1dbbc878c41a795d0610bad45220ca62bff9ce9d1d148b48328feb17124f1106e08730ab34e889b86e295a208f18b8060df32faf90799482e390fde38af3f363c1cb5b6df9fbff2d3cda6c5b2c3703b3a63801d669ed8c572c7661911727d69e225b78dba19e89c5da8b5f0ff91b002ca6f262b7cd5011bf81bc99e113abdfc53beed06f06666963006198dd69e2a802859ba656756fd2973e792fc49174fa9b8c77ff22c3de49550fb06d49f562b');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '2027-01-06 06:56:52.763164+00', 'the operator', 'create', 'key 1', 'null', '{"id":1,"name":"admin","role":"admin","email":null,"hint":"d590","created_at":"2027-01-06T06:56:52.763Z","revoked_at":null}'),
	(2, 1, '2027-01-06 06:56:53.569509+00', 'admin (key 1)', 'invite', 'member 1', 'null', '{"id":1,"email":"editor@example.com","role":"admin","invited_until":"2027-01-13T06:56:53.586Z","has_joined":false}'),
	(3, 1, '2027-01-06 06:56:53.630837+00', 'editor@example.com', 'set password', 'member 1', 'null', '{"email":"editor@example.com"}'),
	(4, 1, '2027-01-06 06:56:53.814085+00', 'admin (key 1)', 'set', 'credential 1', 'null', '{"id":1,"name":"service","updated_at":"2027-01-06T06:56:53.814Z"}'),
	(5, 1, '2027-01-06 06:56:53.836615+00', 'admin (key 1)', 'create', 'agent 1', 'null', '{"id":1,"name":"acme/shop","description":"","status":"draft","mode":"code","version":1,"ci_suite_id":null,"repo":null,"gate_config":null,"config_path":"dystopic.yaml","config":{"agent":{"entrypoint_file":"agent.mjs","entrypoint":"run","env":{},"required_env":[],"pass_env":[],"isolate":false},"run_timeout_s":120,"setup_timeout_s":900},"credential_refs":{"SERVICE_KEY":"service"},"files":{}}'),
	(6, 1, '2027-01-06 06:56:53.866333+00', 'admin (key 1)', 'create', 'suite 1', 'null', '{"id":1,"name":"default","description":"","world_id":null,"scenario_count":0,"config":{}}'),
	(7, 1, '2027-01-06 06:56:53.889398+00', 'admin (key 1)', 'import scenarios', 'agent 1', '[]', '[{"name":"one","user_instruction":"one","must_say":["echo one"],"world_id":null},{"name":"two","user_instruction":"two","must_say":["echo two"],"world_id":null},{"name":"three","user_instruction":"three","must_say":["echo three"],"world_id":null}]'),
	(8, 1, '2027-01-06 06:56:53.889398+00', 'admin (key 1)', 'bind scenarios', 'suite 1', '[]', '[1,2,3]'),
	(9, 1, '2027-01-06 06:56:53.921867+00', 'admin (key 1)', 'set gate', 'agent 1', 'null', '{"block_on_regression":true,"block_on_constraint":false,"block_on_scorers":[],"confirm":true}'),
	(10, 1, '2027-01-06 06:56:53.93829+00', 'admin (key 1)', 'set status', 'agent 1', '"draft"', '"published"'),
	(11, 1, '2027-01-06 06:56:54.0009+00', 'admin (key 1)', 'connect', 'repo 1', 'null', '{"id":1,"clone_url":"file:///REPO_PATH","credential":null,"base_branches":[],"agent_ids":[1],"repo":"acme/shop","has_app":false}'),
	(12, 1, '2027-01-06 06:56:54.094029+00', 'admin (key 1)', 'submit', 'run 1', 'null', '{"config_hash":"86a40271720e91d45cd9e190d5ee9002","commit_sha":"4ffb046fa95130bb8d61898212208e9b89c830ac","repo":"acme/shop","epoch":""}'),
	(13, 1, '2027-01-06 06:56:54.167352+00', 'admin (key 1)', 'submit', 'run 2', 'null', '{"config_hash":"86a40271720e91d45cd9e190d5ee9002","commit_sha":"87c8bd41cfd239fda99b6973a0cd99c7c922c31e","repo":"acme/shop","epoch":""}'),
	(14, 1, '2027-01-06 06:56:54.317085+00', 'admin (key 1)', 'submit', 'review 3', 'null', '{"repo":"acme/shop","pr_number":null,"branch":null,"base_sha":"87c8bd41cfd239fda99b6973a0cd99c7c922c31e","head_sha":"4ffb046fa95130bb8d61898212208e9b89c830ac"}'),
	(15, 1, '2027-01-06 06:56:55.844572+00', 'admin (key 1)', 'submit', 'run 4', 'null', '{"config_hash":"86a40271720e91d45cd9e190d5ee9002","commit_sha":"68e8711a88dc167a02f76d5d5cde95c03bf3738c","repo":"acme/shop","epoch":""}'),
	(16, 1, '2027-01-06 06:56:55.985686+00', 'admin (key 1)', 'submit', 'review 5', 'null', '{"repo":"acme/shop","pr_number":null,"branch":null,"base_sha":"87c8bd41cfd239fda99b6973a0cd99c7c922c31e","head_sha":"68e8711a88dc167a02f76d5d5cde95c03bf3738c"}');
INSERT INTO public.bindings VALUES
	(1, 1, 1),
	(1, 2, 2),
	(1, 3, 3);
INSERT INTO public.credentials OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'service', '\x011c471a91771034df3fe57ab9e955b4a71a6e66efe7e53935b3e31ba907595511336dfd63a7aec9f735c83feba83e8ba318d421abb250ba087822', '2027-01-06 06:56:53.814085+00');
INSERT INTO public.kysely_migration VALUES
	('001-platform', '2027-01-06T06:56:52.474Z');
INSERT INTO public.kysely_migration_lock VALUES
	('migration_lock', 0);
INSERT INTO public.login_accounts VALUES
	('nq27vLczQooE8iwIuHuCyMJNYdM3Mt1l', '2027-01-06 06:56:53.789+00', '2027-01-06 06:56:53.789+00', 'wiPdUrgouwnuUZEhH2TPYa1qzR35HB0u', 'wiPdUrgouwnuUZEhH2TPYa1qzR35HB0u', 'credential', NULL, NULL, NULL, NULL, NULL, NULL, '5d86211c90cdeee58a7c6d6c5a7d3fe8:aac7ca4d6da30b2f2366b845d96838f3303e83fee3c8792e0dbf052e9c8f3f2e4183381f2f3c7dcd899c27aec18d6f74d720207df015aec5d23facf2fa7c2664');
INSERT INTO public.login_sessions VALUES
	('1QRa0jRd5KpDLsvLq5eZcKEOGpOuitfJ', '2027-01-06 06:56:53.793+00', '2027-01-06 06:56:53.793+00', 'wiPdUrgouwnuUZEhH2TPYa1qzR35HB0u', '2027-01-13 06:56:53.793+00', 'ERgSWCqyBbA0zASRyMDkeXkoNzQ9xzZK', '', '');
INSERT INTO public.logins VALUES
	('wiPdUrgouwnuUZEhH2TPYa1qzR35HB0u', '2027-01-06 06:56:53.783+00', '2027-01-06 06:56:53.783+00', '1', '1@members.invalid', false, NULL);
INSERT INTO public.organisations OVERRIDING SYSTEM VALUE VALUES
	(1, 'default', NULL, NULL);
INSERT INTO public.repos OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'acme/shop', 'file:///REPO_PATH', NULL, '[]', NULL);
INSERT INTO public.results VALUES
	(1, '9866dff4832d1202025a790b2f53d0df', '08c3e7d7bd374300d9a000a73ce4e340', '{"storedAt":1799218615700,"traces":[{"turns":[{"user":"one","reply":"echo one"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":2}],"failedIn":0,"secretsHint":"56b","suite":"default"}', '2027-01-06 06:56:55.7+00'),
	(1, '9866dff4832d1202025a790b2f53d0df', '65d6e26bcf0c11c0bbaefc633b6f7234', '{"storedAt":1799218615700,"traces":[{"turns":[{"user":"two","reply":"no idea"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"fail","reason":"no reply contains \"echo two\""}],"warnings":[],"tokens":0,"latency_ms":10}],"failedIn":1,"secretsHint":"56b","suite":"default","judged":{"as":"regressed","against":"ddedbb35de2fcfe4c30e3f10022a699b"}}', '2027-01-06 06:56:55.7+00'),
	(1, '9866dff4832d1202025a790b2f53d0df', '90154b891eedc0d4bb5134c07e026d2b', '{"storedAt":1799218615700,"traces":[{"turns":[{"user":"three","reply":"echo three"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":5}],"failedIn":0,"secretsHint":"56b","suite":"default"}', '2027-01-06 06:56:55.7+00'),
	(1, 'ddedbb35de2fcfe4c30e3f10022a699b', '08c3e7d7bd374300d9a000a73ce4e340', '{"storedAt":1799218615700,"traces":[{"turns":[{"user":"one","reply":"echo one"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":5}],"failedIn":0,"secretsHint":"56b","suite":"default"}', '2027-01-06 06:56:55.7+00'),
	(1, 'ddedbb35de2fcfe4c30e3f10022a699b', '65d6e26bcf0c11c0bbaefc633b6f7234', '{"storedAt":1799218615700,"traces":[{"turns":[{"user":"two","reply":"echo two"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":8}],"failedIn":0,"secretsHint":"56b","suite":"default"}', '2027-01-06 06:56:55.7+00'),
	(1, 'ddedbb35de2fcfe4c30e3f10022a699b', '90154b891eedc0d4bb5134c07e026d2b', '{"storedAt":1799218615700,"traces":[{"turns":[{"user":"three","reply":"echo three"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":3}],"failedIn":0,"secretsHint":"56b","suite":"default"}', '2027-01-06 06:56:55.7+00');
INSERT INTO public.reviews VALUES
	(3, 1, 1, 1, 2, NULL, NULL, '1defc4afba6cf3dd898d64c361ce5f8d', 'blocked', true, NULL, 16, '{"base":3,"head":2,"total":3}', '{"schema_version":1,"review_id":"3","created_at":"2027-01-06T06:56:54.317Z","report_url":null,"status":"blocked","repo":"acme/shop","pr_number":null,"branch":null,"config":"dystopic.yaml","suite":"default","repeats":1,"base_sha":"87c8bd41cfd239fda99b6973a0cd99c7c922c31e","head_sha":"4ffb046fa95130bb8d61898212208e9b89c830ac","harness_sha":null,"uncommitted":false,"gate":{"block_on_regression":true,"block_on_constraint":false,"block_on_scorers":[],"confirm":true,"accept_by":"writers"},"gate_location":null,"harness_changes":null,"override":null,"head_only":false,"incomplete":null,"quota_deferred":false,"error":null,"blocking_reasons":["1 case(s) regressed: two"],"notes":[],"pass_rate":{"base":1,"head":0.6666666666666666},"findings":[{"case_id":"two","severity":"warning","confirmed":true,"by_model":false,"title":"no reply contains \"echo two\"","rationale":"Head fails — no reply contains \"echo two\"","evidence":"no idea","differences":[{"what":"last reply","base":"echo two","head":"no idea"}],"trials":{"base":0,"head":0},"deep_link":"/ci/traces/2#case=two"}],"cases":[{"case_id":"one","change":"unchanged","base":{"passed":1,"trials":1},"head":{"passed":1,"trials":1},"preview":null,"xfail":false,"origin":"trusted","criteria":["says \"echo one\""],"new_violations":[],"failure":null,"infra":{},"location":null,"traces":{"base":[],"head":[]}},{"case_id":"two","change":"regressed","base":{"passed":5,"trials":5},"head":{"passed":0,"trials":7},"preview":null,"xfail":false,"origin":"trusted","criteria":["says \"echo two\""],"new_violations":[],"failure":"no reply contains \"echo two\"","infra":{},"location":null,"traces":{"base":[],"head":[]}},{"case_id":"three","change":"unchanged","base":{"passed":1,"trials":1},"head":{"passed":1,"trials":1},"preview":null,"xfail":false,"origin":"trusted","criteria":["says \"echo three\""],"new_violations":[],"failure":null,"infra":{},"location":null,"traces":{"base":[],"head":[]}}],"diff":{"intersecting":3,"regressions":1,"constraint_regressions":0,"broad_drop":false,"improvements":0,"suite_changed":[],"suite_structurally_changed":false},"usage":{"trials_run":16,"trials_reused":0,"tokens":0,"tokens_by_role":{"agent":{"base":0,"head":0},"judge":{"base":0,"head":0},"user":{"base":0,"head":0},"world":{"base":0,"head":0},"reviewer":{"base":0,"head":0}},"duration_ms":1379}}', '2027-01-06 06:56:54.317085+00'),
	(5, 1, 1, 4, 2, NULL, NULL, '1defc4afba6cf3dd898d64c361ce5f8d', 'pending', false, NULL, 0, NULL, NULL, '2027-01-06 06:56:55.985686+00');
INSERT INTO public.runs VALUES
	(1, 1, 1, 'acme/shop', '4ffb046fa95130bb8d61898212208e9b89c830ac', '86a40271720e91d45cd9e190d5ee9002', '', 'default', 1, '2027-01-06 06:56:54.094029+00'),
	(2, 1, 1, 'acme/shop', '87c8bd41cfd239fda99b6973a0cd99c7c922c31e', '86a40271720e91d45cd9e190d5ee9002', '', 'default', 1, '2027-01-06 06:56:54.167352+00'),
	(4, 1, 1, 'acme/shop', '68e8711a88dc167a02f76d5d5cde95c03bf3738c', '86a40271720e91d45cd9e190d5ee9002', '', 'default', 1, '2027-01-06 06:56:55.844572+00');
INSERT INTO public.scenarios OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'one', NULL, NULL, '{"user_instruction":"one","must_say":["echo one"]}', '2027-01-06 06:56:53.889398+00'),
	(2, 1, 'two', NULL, NULL, '{"user_instruction":"two","must_say":["echo two"]}', '2027-01-06 06:56:53.889398+00'),
	(3, 1, 'three', NULL, NULL, '{"user_instruction":"three","must_say":["echo three"]}', '2027-01-06 06:56:53.889398+00');
INSERT INTO public.settings VALUES
	('secret', '5cbce1473dc6b18bfc55adc90deb20c9a02fccfc86724469ae68f46121df6059');
INSERT INTO public.snapshots VALUES
	('86a40271720e91d45cd9e190d5ee9002', 1, '{"agentId":1,"definition":{"config_path":"dystopic.yaml","config":{"agent":{"entrypoint_file":"agent.mjs","entrypoint":"run","env":{},"required_env":[],"pass_env":[],"isolate":false},"run_timeout_s":120,"setup_timeout_s":900},"credential_refs":{"SERVICE_KEY":"service"},"files":{}},"suite":"default","repeats":1,"scenarios":[{"name":"one","user_instruction":"one","must_say":["echo one"]},{"name":"two","user_instruction":"two","must_say":["echo two"]},{"name":"three","user_instruction":"three","must_say":["echo three"]}]}');
INSERT INTO public.suites OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'default', '', NULL, NULL);
INSERT INTO public.tasks VALUES
	('e0a28b13-d9da-42ca-96b2-3cc6aa4a7c8e', 5, '0/head/screen/three', '0/head/screen/three', '{"id":"0/head/screen/three","side":"head","scenario":"three","phase":"screen","index":0,"round":0,"draw":0}', NULL, NULL, NULL, 0, NULL),
	('2f8ffcc4-f61a-4ee4-9ec5-ecbbe5efdbc0', 5, '0/head/screen/one', '0/head/screen/one', '{"id":"0/head/screen/one","side":"head","scenario":"one","phase":"screen","index":0,"round":0,"draw":0}', 2, '2027-01-06 06:56:56.019871+00', NULL, 0, NULL),
	('1189ab04-1aca-43c1-912d-9e48daf06abb', 5, '0/head/screen/two', '0/head/screen/two', '{"id":"0/head/screen/two","side":"head","scenario":"two","phase":"screen","index":0,"round":0,"draw":0}', 2, '2027-01-06 06:56:56.029567+00', NULL, 0, NULL);
INSERT INTO public.traces OVERRIDING SYSTEM VALUE VALUES
	(1, 3, 0, 'one', 2, 2, false, '{"base":[{"turns":[{"user":"one","reply":"echo one"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":5}],"head":[{"turns":[{"user":"one","reply":"echo one"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":2}]}'),
	(2, 3, 1, 'two', 5, 5, false, '{"base":[{"turns":[{"user":"two","reply":"echo two"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":8},{"turns":[{"user":"two","reply":"echo two"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":2},{"turns":[{"user":"two","reply":"echo two"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":3},{"turns":[{"user":"two","reply":"echo two"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":2},{"turns":[{"user":"two","reply":"echo two"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":2}],"head":[{"turns":[{"user":"two","reply":"no idea"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"fail","reason":"no reply contains \"echo two\""}],"warnings":[],"tokens":0,"latency_ms":10},{"turns":[{"user":"two","reply":"no idea"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"fail","reason":"no reply contains \"echo two\""}],"warnings":[],"tokens":0,"latency_ms":2},{"turns":[{"user":"two","reply":"no idea"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"fail","reason":"no reply contains \"echo two\""}],"warnings":[],"tokens":0,"latency_ms":3},{"turns":[{"user":"two","reply":"no idea"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"fail","reason":"no reply contains \"echo two\""}],"warnings":[],"tokens":0,"latency_ms":2},{"turns":[{"user":"two","reply":"no idea"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"fail","reason":"no reply contains \"echo two\""}],"warnings":[],"tokens":0,"latency_ms":2},{"turns":[{"user":"two","reply":"no idea"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"fail","reason":"no reply contains \"echo two\""}],"warnings":[],"tokens":0,"latency_ms":3},{"turns":[{"user":"two","reply":"no idea"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"fail","reason":"no reply contains \"echo two\""}],"warnings":[],"tokens":0,"latency_ms":2}]}'),
	(3, 3, 2, 'three', 2, 2, false, '{"base":[{"turns":[{"user":"three","reply":"echo three"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":3}],"head":[{"turns":[{"user":"three","reply":"echo three"}],"tool_calls":[],"world_changes":[],"checks":[{"name":"contains","type":"contains","kind":"scorer","result":"pass"}],"warnings":[],"tokens":0,"latency_ms":5}]}');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'editor@example.com', 'admin', true, NULL, NULL, NULL);
INSERT INTO public.workers OVERRIDING SYSTEM VALUE VALUES
	(2, 2, '5ff9a905b35927802aa3f7124408033b');
SELECT pg_catalog.setval('public.agents_id_seq', 1, true);
SELECT pg_catalog.setval('public.api_keys_id_seq', 1, true);
SELECT pg_catalog.setval('public.audit_id_seq', 16, true);
SELECT pg_catalog.setval('public.credentials_id_seq', 1, true);
SELECT pg_catalog.setval('public.organisations_id_seq', 1, true);
SELECT pg_catalog.setval('public.repos_id_seq', 1, true);
SELECT pg_catalog.setval('public.run_and_review_ids', 5, true);
SELECT pg_catalog.setval('public.scenarios_id_seq', 3, true);
SELECT pg_catalog.setval('public.suites_id_seq', 1, true);
SELECT pg_catalog.setval('public.traces_id_seq', 3, true);
SELECT pg_catalog.setval('public.users_id_seq', 1, true);
SELECT pg_catalog.setval('public.workers_id_seq', 2, true);
SELECT pg_catalog.setval('public.worlds_id_seq', 1, false);
ALTER TABLE ONLY pgboss.archive
    ADD CONSTRAINT archive_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY pgboss.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f
    ADD CONSTRAINT jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY pgboss.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY pgboss.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name);
ALTER TABLE ONLY pgboss.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);
ALTER TABLE ONLY pgboss.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.agent_versions
    ADD CONSTRAINT agent_versions_pkey PRIMARY KEY (agent_id, version);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_org_id_name_key UNIQUE (org_id, name);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (review_id, key);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_pkey PRIMARY KEY (review_id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bindings
    ADD CONSTRAINT bindings_pkey PRIMARY KEY (suite_id, scenario_id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_org_id_name_key UNIQUE (org_id, name);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_user_code_key UNIQUE (user_code);
ALTER TABLE ONLY public.dismissals
    ADD CONSTRAINT dismissals_pkey PRIMARY KEY (agent_id, commit_sha);
ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (org_id, sha256);
ALTER TABLE ONLY public.github_users
    ADD CONSTRAINT github_users_pkey PRIMARY KEY (org_id, github_id);
ALTER TABLE ONLY public.kysely_migration_lock
    ADD CONSTRAINT kysely_migration_lock_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.kysely_migration
    ADD CONSTRAINT kysely_migration_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.login_accounts
    ADD CONSTRAINT login_accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.login_sessions
    ADD CONSTRAINT login_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.login_sessions
    ADD CONSTRAINT login_sessions_token_key UNIQUE (token);
ALTER TABLE ONLY public.login_verifications
    ADD CONSTRAINT login_verifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_email_key UNIQUE (email);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.organisations
    ADD CONSTRAINT organisations_name_key UNIQUE (name);
ALTER TABLE ONLY public.organisations
    ADD CONSTRAINT organisations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (review_id);
ALTER TABLE ONLY public.repos
    ADD CONSTRAINT repos_github_id_key UNIQUE (github_id);
ALTER TABLE ONLY public.repos
    ADD CONSTRAINT repos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reruns
    ADD CONSTRAINT reruns_pkey PRIMARY KEY (delivery, check_name);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (agent_id, side_key, scenario_key);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_config_hash_commit_sha_repo_epoch_key UNIQUE (config_hash, commit_sha, repo, epoch);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.scenarios
    ADD CONSTRAINT scenarios_agent_id_name_key UNIQUE (agent_id, name);
ALTER TABLE ONLY public.scenarios
    ADD CONSTRAINT scenarios_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.suites
    ADD CONSTRAINT suites_agent_id_name_key UNIQUE (agent_id, name);
ALTER TABLE ONLY public.suites
    ADD CONSTRAINT suites_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_review_id_key_key UNIQUE (review_id, key);
ALTER TABLE ONLY public.traces
    ADD CONSTRAINT traces_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.traces
    ADD CONSTRAINT traces_review_id_position_key UNIQUE (review_id, "position");
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_email_org_id_key UNIQUE (email, org_id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_invitation_key UNIQUE (invitation);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.worlds
    ADD CONSTRAINT worlds_agent_id_name_key UNIQUE (agent_id, name);
ALTER TABLE ONLY public.worlds
    ADD CONSTRAINT worlds_pkey PRIMARY KEY (id);
CREATE INDEX archive_i1 ON pgboss.archive USING btree (archived_on);
CREATE UNIQUE INDEX jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f_i1 ON pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::pgboss.job_state) AND (policy = 'short'::text));
CREATE UNIQUE INDEX jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f_i2 ON pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::pgboss.job_state) AND (policy = 'singleton'::text));
CREATE UNIQUE INDEX jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f_i3 ON pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::pgboss.job_state) AND (policy = 'stately'::text));
CREATE UNIQUE INDEX jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f_i4 ON pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::pgboss.job_state) AND (singleton_on IS NOT NULL));
CREATE INDEX jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f_i5 ON pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f USING btree (name, start_after) INCLUDE (priority, created_on, id) WHERE (state < 'active'::pgboss.job_state);
CREATE INDEX audit_org_id_id_idx ON public.audit USING btree (org_id, id);
CREATE INDEX bindings_scenario_id_idx ON public.bindings USING btree (scenario_id);
CREATE INDEX "login_accounts_userId_idx" ON public.login_accounts USING btree ("userId");
CREATE INDEX "login_sessions_userId_idx" ON public.login_sessions USING btree ("userId");
CREATE INDEX posts_due_at_idx ON public.posts USING btree (due_at) WHERE (changes > 0);
CREATE INDEX posts_github_id_review_id_idx ON public.posts USING btree (github_id, review_id);
CREATE UNIQUE INDEX repos_org_id_lower_idx ON public.repos USING btree (org_id, lower(name));
CREATE INDEX reruns_due_at_idx ON public.reruns USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX results_agent_id_stored_at_idx ON public.results USING btree (agent_id, stored_at);
CREATE INDEX reviews_agent_id_id_idx ON public.reviews USING btree (agent_id, id);
CREATE INDEX reviews_base_run_id_idx ON public.reviews USING btree (base_run_id);
CREATE INDEX reviews_head_run_id_idx ON public.reviews USING btree (head_run_id);
CREATE INDEX reviews_org_id_created_at_idx ON public.reviews USING btree (org_id, created_at);
CREATE INDEX reviews_org_id_idx ON public.reviews USING btree (org_id) WHERE (status = 'pending'::text);
CREATE INDEX runs_org_id_id_idx ON public.runs USING btree (org_id, id);
CREATE INDEX tasks_worker_id_idx ON public.tasks USING btree (worker_id) WHERE (result IS NULL);
ALTER INDEX pgboss.job_pkey ATTACH PARTITION pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f_pkey;
ALTER TABLE ONLY pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY pgboss.jfe2f1d4d6f70f2012930e5fd8e22cc9a178bef663d9ef4664c73647f
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY pgboss.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue(name);
ALTER TABLE ONLY pgboss.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE CASCADE;
ALTER TABLE ONLY pgboss.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE CASCADE;
ALTER TABLE ONLY public.agent_versions
    ADD CONSTRAINT agent_versions_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_ci_suite_id_fkey FOREIGN KEY (ci_suite_id) REFERENCES public.suites(id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_repo_id_fkey FOREIGN KEY (repo_id) REFERENCES public.repos(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_review_id_fkey FOREIGN KEY (review_id) REFERENCES public.assignments(review_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_review_id_fkey FOREIGN KEY (review_id) REFERENCES public.reviews(id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.bindings
    ADD CONSTRAINT bindings_scenario_id_fkey FOREIGN KEY (scenario_id) REFERENCES public.scenarios(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.bindings
    ADD CONSTRAINT bindings_suite_id_fkey FOREIGN KEY (suite_id) REFERENCES public.suites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.dismissals
    ADD CONSTRAINT dismissals_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.github_users
    ADD CONSTRAINT github_users_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.login_accounts
    ADD CONSTRAINT "login_accounts_userId_fkey" FOREIGN KEY ("userId") REFERENCES public.logins(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.login_sessions
    ADD CONSTRAINT "login_sessions_userId_fkey" FOREIGN KEY ("userId") REFERENCES public.logins(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_review_id_fkey FOREIGN KEY (review_id) REFERENCES public.reviews(id);
ALTER TABLE ONLY public.repos
    ADD CONSTRAINT repos_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.reruns
    ADD CONSTRAINT reruns_review_id_fkey FOREIGN KEY (review_id) REFERENCES public.reviews(id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_base_run_id_fkey FOREIGN KEY (base_run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_head_run_id_fkey FOREIGN KEY (head_run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_config_hash_fkey FOREIGN KEY (config_hash) REFERENCES public.snapshots(hash);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.scenarios
    ADD CONSTRAINT scenarios_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.scenarios
    ADD CONSTRAINT scenarios_world_id_fkey FOREIGN KEY (world_id) REFERENCES public.worlds(id);
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.suites
    ADD CONSTRAINT suites_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.suites
    ADD CONSTRAINT suites_world_id_fkey FOREIGN KEY (world_id) REFERENCES public.worlds(id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_review_id_fkey FOREIGN KEY (review_id) REFERENCES public.assignments(review_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.traces
    ADD CONSTRAINT traces_review_id_fkey FOREIGN KEY (review_id) REFERENCES public.reviews(id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_org_id_fkey FOREIGN KEY (org_id) REFERENCES public.organisations(id);
ALTER TABLE ONLY public.worlds
    ADD CONSTRAINT worlds_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
