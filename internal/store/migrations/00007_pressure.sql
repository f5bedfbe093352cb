-- +goose Up

-- What a document's files take while they are kept, and the hash of the address that it counts against meanwhile.
ALTER TABLE documents ADD COLUMN bytes BIGINT NOT NULL DEFAULT 0;
ALTER TABLE documents ADD COLUMN network TEXT NOT NULL DEFAULT '';
UPDATE documents SET bytes = (SELECT coalesce(sum(length(content)), 0) FROM files WHERE document_id = documents.id);
CREATE INDEX documents_by_network ON documents (network, bytes) WHERE network <> '';
CREATE INDEX jobs_by_network ON jobs (network, status) WHERE network <> '';
ALTER TABLE job_counts ADD COLUMN bytes BIGINT NOT NULL DEFAULT 0;
UPDATE job_counts SET bytes = (SELECT coalesce(sum(bytes), 0) FROM documents WHERE owner_id = job_counts.owner_id);

-- The ordinals of a document's files that are known to be pictures, as JSON. It is not a column of files, where
-- SQLite would read through the content to reach it.
ALTER TABLE documents ADD COLUMN pictures TEXT NOT NULL DEFAULT 'null';

ALTER TABLE jobs ADD COLUMN fair_key TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN queue TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN queued_at BIGINT;
ALTER TABLE jobs ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
CREATE INDEX jobs_queued ON jobs (queued_at) WHERE queue <> '';
-- When it was last sent an approval.
ALTER TABLE jobs ADD COLUMN approved_at BIGINT;
-- It is 0 until the row is next written.
ALTER TABLE jobs ADD COLUMN event_count INTEGER NOT NULL DEFAULT 0;

-- The deleted jobs whose workflow's history may still be in Temporal.
CREATE TABLE erased_runs (
    job_id    TEXT PRIMARY KEY,
    erased_at BIGINT NOT NULL
);
INSERT INTO erased_runs (job_id, erased_at) SELECT id, 0 FROM jobs WHERE deleted;
UPDATE jobs SET verdict = '', file_size = 0, multi_tenant = FALSE, approved_on = 'null' WHERE deleted;

-- The keys under which something may be encrypted. A process needs them all.
CREATE TABLE encryption_keys (
    id BIGINT PRIMARY KEY
);
