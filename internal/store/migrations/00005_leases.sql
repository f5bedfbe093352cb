-- +goose Up

-- The comparison that is kept with a job. Its body is an artifact.
ALTER TABLE jobs ADD COLUMN since_id TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN changes_level TEXT NOT NULL DEFAULT '';

CREATE TABLE leases (
    id            TEXT PRIMARY KEY,
    owner_id      TEXT NOT NULL REFERENCES owners (id),
    unique_number TEXT NOT NULL,
    -- Makes a request that is sent twice one lease. NULL once the lease has changed.
    request_key   TEXT UNIQUE,
    -- A lease.Lease as JSON.
    body          TEXT NOT NULL,
    version       INTEGER NOT NULL,
    feed_hash     TEXT UNIQUE,
    -- When its retention starts to run.
    kept_from     BIGINT NOT NULL,
    -- When Sweep is to wake its workflow, unless that has moved this on by then.
    watch_due     BIGINT NOT NULL,
    -- When Sweep last asked Temporal whether it has a workflow.
    checked_at    BIGINT NOT NULL,
    created_at    BIGINT NOT NULL
);
CREATE INDEX leases_by_owner ON leases (owner_id, created_at);
CREATE INDEX leases_by_age ON leases (kept_from);
CREATE INDEX leases_by_watch_due ON leases (watch_due);
CREATE INDEX leases_by_check ON leases (checked_at);

CREATE TABLE lease_copies (
    lease_id   TEXT NOT NULL REFERENCES leases (id) ON DELETE CASCADE,
    job_id     TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    ordinal    INTEGER NOT NULL,
    -- JSON, and null for the first copy.
    comparison TEXT NOT NULL,
    PRIMARY KEY (lease_id, job_id)
);
CREATE INDEX lease_copies_by_job ON lease_copies (job_id);

-- A lease keeps its jobs and its owner past ordinary retention for years. Leaving them out of the indexes that
-- Purge reads keeps it from walking over them every minute.
ALTER TABLE jobs ADD COLUMN leased BOOLEAN NOT NULL DEFAULT FALSE;
DROP INDEX jobs_by_age;
CREATE INDEX jobs_by_age ON jobs (created_at) WHERE NOT leased;
ALTER TABLE owners ADD COLUMN leased BOOLEAN NOT NULL DEFAULT FALSE;
DROP INDEX owners_by_age;
CREATE INDEX owners_by_age ON owners (kind, seen_at) WHERE NOT leased;
-- For the same reason a document now goes in one transaction with its last job.
DELETE FROM documents WHERE NOT EXISTS (SELECT 1 FROM job_documents WHERE document_id = documents.id);

CREATE TABLE channels (
    id            TEXT PRIMARY KEY,
    owner_id      TEXT NOT NULL REFERENCES owners (id) ON DELETE CASCADE,
    credential_id TEXT NOT NULL,
    kind          TEXT NOT NULL,
    -- A mailbox, or a browser's endpoint at its push service.
    address       TEXT NOT NULL,
    push_keys     TEXT NOT NULL,
    -- NULL once it is confirmed.
    confirm_hash  TEXT UNIQUE,
    created_at    BIGINT NOT NULL
);
CREATE INDEX channels_by_owner ON channels (owner_id);
CREATE INDEX channels_unconfirmed ON channels (created_at) WHERE confirm_hash IS NOT NULL;

-- The outbox. A reminder has one row for each channel, whatever is retried.
CREATE TABLE notices (
    lease_id   TEXT NOT NULL REFERENCES leases (id) ON DELETE CASCADE,
    channel_id TEXT NOT NULL REFERENCES channels (id) ON DELETE CASCADE,
    reminder   TEXT NOT NULL,
    attempts   INTEGER NOT NULL,
    -- When it may be tried again. NULL once it is sent.
    retry_at   BIGINT,
    PRIMARY KEY (lease_id, channel_id, reminder)
);
CREATE INDEX notices_by_channel ON notices (channel_id);

CREATE TABLE shares (
    id         TEXT PRIMARY KEY,
    job_id     TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    token_hash TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX shares_by_job ON shares (job_id);
CREATE INDEX shares_by_expiry ON shares (expires_at);
