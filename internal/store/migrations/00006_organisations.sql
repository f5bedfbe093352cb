-- +goose Up

ALTER TABLE credentials ADD COLUMN read_only BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE credentials ADD COLUMN expires_at BIGINT;

ALTER TABLE jobs ADD COLUMN reference TEXT NOT NULL DEFAULT '';
-- It follows from the phase, and is stored for its index.
ALTER TABLE jobs ADD COLUMN status TEXT NOT NULL DEFAULT '';
UPDATE jobs SET status = CASE
    WHEN phase = 'queued' THEN 'PENDING'
    WHEN phase IN ('completed', 'failed', 'cancelled') THEN upper(phase)
    WHEN phase = 'expired' THEN 'CANCELLED'
    ELSE 'IN_PROGRESS' END;

-- One index for each filter of the list, in the list's order.
DROP INDEX jobs_by_owner;
DROP INDEX jobs_by_home;
CREATE INDEX jobs_listed ON jobs (owner_id, created_at, id) WHERE NOT deleted;
CREATE INDEX jobs_by_status ON jobs (owner_id, status, created_at, id) WHERE NOT deleted;
CREATE INDEX jobs_by_verdict ON jobs (owner_id, verdict, created_at, id) WHERE NOT deleted AND verdict <> '';
CREATE INDEX jobs_by_reference ON jobs (owner_id, reference, created_at, id) WHERE reference <> '';
CREATE INDEX jobs_by_home ON jobs (owner_id, unique_number, created_at, id);

-- How many jobs an owner has, less tombstones. It is not a column of owners, whose rows are locked first.
CREATE TABLE job_counts (
    owner_id TEXT PRIMARY KEY REFERENCES owners (id) ON DELETE CASCADE,
    jobs     BIGINT NOT NULL
);
INSERT INTO job_counts (owner_id, jobs) SELECT owner_id, count(*) FROM jobs WHERE NOT deleted GROUP BY owner_id;

-- The Idempotency-Key of a request for a job. It is claimed before the job is inserted.
CREATE TABLE request_keys (
    key_hash     TEXT PRIMARY KEY,
    request_hash TEXT NOT NULL,
    job_id       TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX request_keys_by_job ON request_keys (job_id);

-- The ID orders records of the same moment. The organisation is empty for a tenant's, and the detail is JSON.
ALTER TABLE audit ADD COLUMN id TEXT NOT NULL DEFAULT '';
ALTER TABLE audit ADD COLUMN organisation_id TEXT NOT NULL DEFAULT '';
ALTER TABLE audit ADD COLUMN detail TEXT NOT NULL DEFAULT '{}';
CREATE INDEX audit_by_job ON audit (job_id, organisation_id, at);
-- So far each key has been its own organisation, and has made the first record of each of its jobs.
UPDATE audit SET id = job_id || action, organisation_id = coalesce(
    (SELECT min(actor) FROM audit other WHERE other.job_id = audit.job_id AND actor LIKE 'key:%'), '');
CREATE INDEX audit_by_organisation ON audit (organisation_id, at, id) WHERE organisation_id <> '';

CREATE TABLE webhooks (
    owner_id   TEXT PRIMARY KEY REFERENCES owners (id) ON DELETE CASCADE,
    url        TEXT NOT NULL,
    secret     TEXT NOT NULL,
    -- The secret before the last rotation, which signs too for a time.
    old_secret TEXT NOT NULL,
    old_until  BIGINT
);

-- The outbox of the organisations' webhooks.
CREATE TABLE deliveries (
    id           TEXT PRIMARY KEY,
    owner_id     TEXT NOT NULL REFERENCES webhooks (owner_id) ON DELETE CASCADE,
    job_id       TEXT NOT NULL,
    -- JSON. The reference is added from the job, so that it goes when that is deleted.
    body         TEXT NOT NULL,
    state        TEXT NOT NULL,
    attempts     INTEGER NOT NULL,
    last_error   TEXT NOT NULL,
    attempted_at BIGINT,
    -- When its workflow is to be started, unless an attempt has moved this on by then. NULL unless it is pending.
    due_at       BIGINT,
    created_at   BIGINT NOT NULL
);
CREATE INDEX deliveries_listed ON deliveries (owner_id, created_at, id);
CREATE INDEX deliveries_by_state ON deliveries (owner_id, state, created_at, id);
CREATE INDEX deliveries_due ON deliveries (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_by_age ON deliveries (created_at);
