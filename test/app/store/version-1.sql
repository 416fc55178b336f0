-- The database of version 0.1.0, from pg_dump: one dismissal, and jobs that are done or waiting. Never edit it.
SET LOCAL check_function_bodies = false;
CREATE SCHEMA foreshock;
CREATE SCHEMA foreshock_queue;
CREATE TYPE foreshock_queue.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);
CREATE FUNCTION foreshock_queue.create_queue(queue_name text, options json) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      table_name varchar := 'j' || encode(sha224(queue_name::bytea), 'hex');
      queue_created_on timestamptz;
    BEGIN
      WITH q as (
      INSERT INTO foreshock_queue.queue (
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
      EXECUTE format('CREATE TABLE foreshock_queue.%I (LIKE foreshock_queue.job INCLUDING DEFAULTS)', table_name);
      EXECUTE format('ALTER TABLE foreshock_queue.%1$I ADD PRIMARY KEY (name, id)', table_name);
      EXECUTE format('ALTER TABLE foreshock_queue.%1$I ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES foreshock_queue.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED', table_name);
      EXECUTE format('ALTER TABLE foreshock_queue.%1$I ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES foreshock_queue.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED', table_name);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i1 ON foreshock_queue.%1$I (name, COALESCE(singleton_key, '''')) WHERE state = ''created'' AND policy = ''short''', table_name);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i2 ON foreshock_queue.%1$I (name, COALESCE(singleton_key, '''')) WHERE state = ''active'' AND policy = ''singleton''', table_name);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i3 ON foreshock_queue.%1$I (name, state, COALESCE(singleton_key, '''')) WHERE state <= ''active'' AND policy = ''stately''', table_name);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i4 ON foreshock_queue.%1$I (name, singleton_on, COALESCE(singleton_key, '''')) WHERE state <> ''cancelled'' AND singleton_on IS NOT NULL', table_name);
      EXECUTE format('CREATE INDEX %1$s_i5 ON foreshock_queue.%1$I (name, start_after) INCLUDE (priority, created_on, id) WHERE state < ''active''', table_name);
      EXECUTE format('ALTER TABLE foreshock_queue.%I ADD CONSTRAINT cjc CHECK (name=%L)', table_name, queue_name);
      EXECUTE format('ALTER TABLE foreshock_queue.job ATTACH PARTITION foreshock_queue.%I FOR VALUES IN (%L)', table_name, queue_name);
    END;
    $_$;
CREATE FUNCTION foreshock_queue.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      table_name varchar;
    BEGIN
      WITH deleted as (
        DELETE FROM foreshock_queue.queue
        WHERE name = queue_name
        RETURNING partition_name
      )
      SELECT partition_name from deleted INTO table_name;
      EXECUTE format('DROP TABLE IF EXISTS foreshock_queue.%I', table_name);
    END;
    $$;
CREATE TABLE foreshock.duties (
    name text NOT NULL,
    done timestamp with time zone NOT NULL
);
CREATE TABLE foreshock.leases (
    name text NOT NULL,
    holder text NOT NULL,
    expires timestamp with time zone NOT NULL
);
CREATE TABLE foreshock.migrations (
    version integer NOT NULL
);
CREATE TABLE foreshock.pulls (
    installation bigint NOT NULL,
    repository bigint NOT NULL,
    pull integer NOT NULL,
    updated timestamp with time zone NOT NULL
);
CREATE TABLE foreshock.repositories (
    installation bigint NOT NULL,
    repository bigint NOT NULL,
    tags text[]
);
CREATE TABLE foreshock.warnings (
    installation bigint NOT NULL,
    repository bigint NOT NULL,
    pull integer NOT NULL,
    run text NOT NULL,
    ids text[] NOT NULL,
    dismissed boolean DEFAULT false NOT NULL,
    created timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE foreshock_queue.archive (
    id uuid NOT NULL,
    name text NOT NULL,
    priority integer NOT NULL,
    data jsonb,
    state foreshock_queue.job_state NOT NULL,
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
CREATE TABLE foreshock_queue.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state foreshock_queue.job_state DEFAULT 'created'::foreshock_queue.job_state NOT NULL,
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
CREATE TABLE foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state foreshock_queue.job_state DEFAULT 'created'::foreshock_queue.job_state NOT NULL,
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
    CONSTRAINT cjc CHECK ((name = 'background'::text))
);
CREATE TABLE foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state foreshock_queue.job_state DEFAULT 'created'::foreshock_queue.job_state NOT NULL,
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
    CONSTRAINT cjc CHECK ((name = 'checks'::text))
);
CREATE TABLE foreshock_queue.queue (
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
CREATE TABLE foreshock_queue.schedule (
    name text NOT NULL,
    cron text NOT NULL,
    timezone text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE foreshock_queue.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE foreshock_queue.version (
    version integer NOT NULL,
    maintained_on timestamp with time zone,
    cron_on timestamp with time zone,
    monitored_on timestamp with time zone
);
ALTER TABLE ONLY foreshock_queue.job ATTACH PARTITION foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4 FOR VALUES IN ('background');
ALTER TABLE ONLY foreshock_queue.job ATTACH PARTITION foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b FOR VALUES IN ('checks');
INSERT INTO foreshock.duties VALUES ('redelivery', '2027-01-02 12:14:50.614+00');
INSERT INTO foreshock.migrations VALUES (1);
INSERT INTO foreshock.pulls VALUES (7, 1, 1, '2027-01-02 12:14:49.866+00');
INSERT INTO foreshock.pulls VALUES (7, 1, 2, '2027-01-02 12:14:50.866+00');
INSERT INTO foreshock.repositories VALUES (7, 1, '{v1.0.0}');
INSERT INTO foreshock.warnings VALUES (7, 1, 1, '5075f5f8ddb5e2b0afb6d2a0bfadd88773bd4e0a pull:1:main', '{hidden-edit:Pool.grow:finally}', true, '2027-01-02 12:15:00.874299+00');
INSERT INTO foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4 VALUES ('7ec20da0-fa87-7c73-5b81-a892422b1df7', 'background', 0, '{"kind": "index", "repository": {"id": 1, "name": "ada/pool", "webUrl": "https://github.example/ada/pool", "cloneUrl": "https://github.example/ada/pool.git", "kilobytes": 0, "installation": 7, "defaultBranch": "main"}}', 'completed', 16, 0, 1, true, '2027-01-02 12:14:51.25309+00', '2027-01-02 12:14:51.303979+00', NULL, NULL, '00:01:00', '2027-01-02 12:14:51.25309+00', '2027-01-02 12:14:59.58108+00', '2027-01-16 12:14:51.25309+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b VALUES ('f3b7fdf9-526f-439a-4391-b9ee6e648392', 'checks', 0, '{"kind": "housekeeping"}', 'completed', 16, 0, 1, true, '2027-01-02 12:14:50.46911+00', '2027-01-02 12:14:50.487935+00', NULL, NULL, '00:01:00', '2027-01-02 12:14:50.46911+00', '2027-01-02 12:14:51.211477+00', '2027-01-16 12:14:50.46911+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b VALUES ('b001f02c-a351-a22d-6c98-0f861a44881a', 'checks', 0, '{"kind": "install", "installation": 7, "repositories": null}', 'completed', 16, 0, 1, true, '2027-01-02 12:14:50.603568+00', '2027-01-02 12:14:50.646542+00', NULL, NULL, '00:01:00', '2027-01-02 12:14:50.603568+00', '2027-01-02 12:14:51.302534+00', '2027-01-16 12:14:50.603568+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b VALUES ('aa9d1e1a-7146-f4d9-1e80-712a6ad0d701', 'checks', 0, '{"kind": "check", "subject": {"base": "e687b672f11f8f097bb9c8a229effe079cccaac5", "head": "5075f5f8ddb5e2b0afb6d2a0bfadd88773bd4e0a", "type": "pull", "draft": false, "number": 1, "updatedAt": "2027-01-02T12:14:48.866Z", "baseBranch": "main"}, "repository": {"id": 1, "name": "ada/pool", "webUrl": "https://github.example/ada/pool", "cloneUrl": "https://github.example/ada/pool.git", "kilobytes": 0, "installation": 7, "defaultBranch": "main"}}', 'completed', 16, 0, 1, true, '2027-01-02 12:14:59.772287+00', '2027-01-02 12:14:59.792745+00', NULL, NULL, '00:01:00', '2027-01-02 12:14:59.772287+00', '2027-01-02 12:15:00.920288+00', '2027-01-16 12:14:59.772287+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b VALUES ('53d2ffce-2685-5e56-552d-53a0a3732045', 'checks', 0, '{"head": "5075f5f8ddb5e2b0afb6d2a0bfadd88773bd4e0a", "kind": "rerun", "again": "a99c22a3-bdc7-4bd3-93c1-a9d44a1c4a77", "externalId": "pull:1:main", "repository": {"id": 1, "name": "ada/pool", "webUrl": "https://github.example/ada/pool", "cloneUrl": "https://github.example/ada/pool.git", "kilobytes": 0, "installation": 7, "defaultBranch": "main"}, "dismissedBy": "maintainer"}', 'completed', 16, 0, 1, true, '2027-01-02 12:15:01.148555+00', '2027-01-02 12:15:01.165102+00', NULL, NULL, '00:01:00', '2027-01-02 12:15:01.148555+00', '2027-01-02 12:15:01.647572+00', '2027-01-16 12:15:01.148555+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b VALUES ('df09797f-9585-184c-e948-72751222508b', 'checks', 0, '{"kind": "check", "subject": {"base": "e687b672f11f8f097bb9c8a229effe079cccaac5", "head": "2e20f6832566c081f0e975edccabec1b30171240", "type": "pull", "draft": false, "number": 1, "updatedAt": "2027-01-02T12:14:49.866Z", "baseBranch": "main"}, "repository": {"id": 1, "name": "ada/pool", "webUrl": "https://github.example/ada/pool", "cloneUrl": "https://github.example/ada/pool.git", "kilobytes": 0, "installation": 7, "defaultBranch": "main"}}', 'retry', 16, 0, 1, true, '2027-01-02 12:15:06.765474+00', NULL, NULL, NULL, '00:01:00', '2027-01-02 12:15:01.711472+00', NULL, '2027-01-16 12:15:01.711472+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b VALUES ('14ec00fb-9971-05d6-1b62-212eb30144c1', 'checks', 0, '{"kind": "check", "subject": {"base": "e687b672f11f8f097bb9c8a229effe079cccaac5", "head": "5075f5f8ddb5e2b0afb6d2a0bfadd88773bd4e0a", "type": "pull", "draft": false, "number": 2, "updatedAt": "2027-01-02T12:14:50.866Z", "baseBranch": "main"}, "repository": {"id": 1, "name": "ada/pool", "webUrl": "https://github.example/ada/pool", "cloneUrl": "https://github.example/ada/pool.git", "kilobytes": 0, "installation": 7, "defaultBranch": "main"}}', 'retry', 16, 0, 1, true, '2027-01-02 12:15:06.766489+00', NULL, NULL, NULL, '00:01:00', '2027-01-02 12:15:01.763716+00', NULL, '2027-01-16 12:15:01.763716+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b VALUES ('206bac0d-951c-8f5d-ebe4-ff2f0cd2ba05', 'checks', 0, '{"kind": "command", "author": "maintainer", "thread": {"type": "issue", "number": 3}, "command": {"name": "help", "argument": null}, "comment": 4, "repository": {"id": 1, "name": "ada/pool", "webUrl": "https://github.example/ada/pool", "cloneUrl": "https://github.example/ada/pool.git", "kilobytes": 0, "installation": 7, "defaultBranch": "main"}}', 'retry', 16, 0, 1, true, '2027-01-02 12:15:06.765216+00', NULL, NULL, NULL, '00:01:00', '2027-01-02 12:15:01.810638+00', NULL, '2027-01-16 12:15:01.810638+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b VALUES ('93537369-88ec-b890-782c-332a2ef8e6e6', 'checks', 0, '{"kind": "check", "subject": {"tag": "v1.0.0", "head": null, "type": "release"}, "repository": {"id": 1, "name": "ada/pool", "webUrl": "https://github.example/ada/pool", "cloneUrl": "https://github.example/ada/pool.git", "kilobytes": 0, "installation": 7, "defaultBranch": "main"}}', 'retry', 16, 0, 1, true, '2027-01-02 12:15:06.763668+00', NULL, NULL, NULL, '00:01:00', '2027-01-02 12:15:01.833178+00', NULL, '2027-01-16 12:15:01.833178+00', NULL, NULL, 'standard');
INSERT INTO foreshock_queue.queue VALUES ('checks', 'standard', NULL, NULL, NULL, NULL, NULL, NULL, 'j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b', '2027-01-02 12:14:50.095446+00', '2027-01-02 12:14:50.095446+00');
INSERT INTO foreshock_queue.queue VALUES ('background', 'standard', NULL, NULL, NULL, NULL, NULL, NULL, 'j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4', '2027-01-02 12:14:50.167495+00', '2027-01-02 12:14:50.167495+00');
INSERT INTO foreshock_queue.version VALUES (24, NULL, NULL, NULL);
ALTER TABLE ONLY foreshock.duties
    ADD CONSTRAINT duties_pkey PRIMARY KEY (name);
ALTER TABLE ONLY foreshock.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (name);
ALTER TABLE ONLY foreshock.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY foreshock.pulls
    ADD CONSTRAINT pulls_pkey PRIMARY KEY (installation, repository, pull);
ALTER TABLE ONLY foreshock.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (installation, repository);
ALTER TABLE ONLY foreshock.warnings
    ADD CONSTRAINT warnings_pkey PRIMARY KEY (installation, repository, pull, run);
ALTER TABLE ONLY foreshock_queue.archive
    ADD CONSTRAINT archive_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY foreshock_queue.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4
    ADD CONSTRAINT j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b
    ADD CONSTRAINT j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY foreshock_queue.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY foreshock_queue.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name);
ALTER TABLE ONLY foreshock_queue.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);
ALTER TABLE ONLY foreshock_queue.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);
CREATE INDEX archive_i1 ON foreshock_queue.archive USING btree (archived_on);
CREATE UNIQUE INDEX j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4_i1 ON foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4 USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::foreshock_queue.job_state) AND (policy = 'short'::text));
CREATE UNIQUE INDEX j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4_i2 ON foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4 USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::foreshock_queue.job_state) AND (policy = 'singleton'::text));
CREATE UNIQUE INDEX j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4_i3 ON foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4 USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::foreshock_queue.job_state) AND (policy = 'stately'::text));
CREATE UNIQUE INDEX j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4_i4 ON foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4 USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::foreshock_queue.job_state) AND (singleton_on IS NOT NULL));
CREATE INDEX j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4_i5 ON foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4 USING btree (name, start_after) INCLUDE (priority, created_on, id) WHERE (state < 'active'::foreshock_queue.job_state);
CREATE UNIQUE INDEX j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b_i1 ON foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::foreshock_queue.job_state) AND (policy = 'short'::text));
CREATE UNIQUE INDEX j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b_i2 ON foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::foreshock_queue.job_state) AND (policy = 'singleton'::text));
CREATE UNIQUE INDEX j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b_i3 ON foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::foreshock_queue.job_state) AND (policy = 'stately'::text));
CREATE UNIQUE INDEX j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b_i4 ON foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::foreshock_queue.job_state) AND (singleton_on IS NOT NULL));
CREATE INDEX j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b_i5 ON foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b USING btree (name, start_after) INCLUDE (priority, created_on, id) WHERE (state < 'active'::foreshock_queue.job_state);
ALTER INDEX foreshock_queue.job_pkey ATTACH PARTITION foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4_pkey;
ALTER INDEX foreshock_queue.job_pkey ATTACH PARTITION foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b_pkey;
ALTER TABLE ONLY foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES foreshock_queue.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES foreshock_queue.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY foreshock_queue.j1ff88b6b51c9acefab6f7e2def9616ffd1a6a06dec9cca64aff29bd4
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES foreshock_queue.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY foreshock_queue.j399d2dea2f3964498cdc3d26bb69afb2aa17556cd8ded4c0a176041b
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES foreshock_queue.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY foreshock_queue.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES foreshock_queue.queue(name);
ALTER TABLE ONLY foreshock_queue.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES foreshock_queue.queue(name) ON DELETE CASCADE;
ALTER TABLE ONLY foreshock_queue.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES foreshock_queue.queue(name) ON DELETE CASCADE;
