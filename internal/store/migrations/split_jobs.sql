-- The tables of migration 2. split_jobs.go moves the files and readings, and drops what is then unused.

CREATE TABLE owners (
    id          TEXT PRIMARY KEY,
    kind        TEXT NOT NULL,
    name        TEXT NOT NULL,
    daily_quota BIGINT NOT NULL,
    -- When it was made, or for an anonymous owner when it last made a job.
    seen_at     BIGINT NOT NULL
);
CREATE INDEX owners_by_age ON owners (kind, seen_at);

CREATE TABLE credentials (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL REFERENCES owners (id) ON DELETE CASCADE,
    kind        TEXT NOT NULL,
    secret_hash TEXT NOT NULL,
    revoked     BOOLEAN NOT NULL,
    created_at  BIGINT NOT NULL,
    UNIQUE (kind, secret_hash)
);
CREATE INDEX credentials_by_owner ON credentials (owner_id);

-- One PDF, or a run of page images. Its kind is empty until it has been read.
CREATE TABLE documents (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL REFERENCES owners (id),
    kind        TEXT NOT NULL,
    digest      TEXT NOT NULL,
    uploaded_at BIGINT NOT NULL
);
CREATE INDEX documents_by_owner ON documents (owner_id);
CREATE INDEX documents_by_age ON documents (uploaded_at);

ALTER TABLE files RENAME TO job_files;
CREATE TABLE files (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    ordinal     INTEGER NOT NULL,
    name        TEXT NOT NULL,
    sha256      TEXT NOT NULL,
    -- NULL once it is past retention.
    content     BYTEA,
    PRIMARY KEY (document_id, ordinal)
);
CREATE INDEX files_with_content ON files (document_id) WHERE content IS NOT NULL;

CREATE TABLE readings (
    document_id    TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    reader_version INTEGER NOT NULL,
    body           BYTEA NOT NULL,
    PRIMARY KEY (document_id, reader_version)
);

CREATE TABLE job_documents (
    job_id         TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    -- The place of the document's first file among the job's files.
    ordinal        INTEGER NOT NULL,
    document_id    TEXT NOT NULL REFERENCES documents (id),
    -- The reading that the job's report cites. NULL until there is one.
    reader_version INTEGER,
    PRIMARY KEY (job_id, ordinal)
);
CREATE INDEX job_documents_by_document ON job_documents (document_id);

-- What an approval brings that must not pass through Temporal. It goes when its job ends.
CREATE TABLE approvals (
    job_id        TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    id            TEXT NOT NULL,
    landlord_name TEXT NOT NULL,
    PRIMARY KEY (job_id, id)
);

-- Each key and each cookie becomes an owner, under the ID that webhooks, audit records and quotas know it by.
INSERT INTO owners (id, kind, name, daily_quota, seen_at)
SELECT 'key:' || id, 'organisation', name, daily_quota, created_at FROM api_keys;
INSERT INTO credentials (id, owner_id, kind, secret_hash, revoked, created_at)
SELECT 'key:' || id, 'key:' || id, 'key', secret_hash, revoked, created_at FROM api_keys;
DROP TABLE api_keys;

INSERT INTO owners (id, kind, name, daily_quota, seen_at)
SELECT caller, 'anonymous', '',
    (SELECT daily_quota FROM jobs newest WHERE newest.caller = jobs.caller ORDER BY created_at DESC LIMIT 1),
    max(created_at)
FROM jobs WHERE caller LIKE 'cookie:%' GROUP BY caller;
INSERT INTO credentials (id, owner_id, kind, secret_hash, revoked, created_at)
SELECT caller, caller, 'cookie', substr(caller, length('cookie:') + 1), FALSE, min(created_at)
FROM jobs WHERE caller LIKE 'cookie:%' GROUP BY caller;

DROP INDEX jobs_by_caller;
ALTER TABLE jobs RENAME COLUMN caller TO credential_id;
ALTER TABLE jobs ADD COLUMN owner_id TEXT REFERENCES owners (id);
ALTER TABLE jobs ADD COLUMN approved_name TEXT;
UPDATE jobs SET owner_id = credential_id;
CREATE INDEX jobs_by_owner ON jobs (owner_id, created_at);
