-- +goose Up

-- What all processes must agree on, and how far retention has got. Times are in milliseconds.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

-- An identity's ID at its provider, kept only where the provider must be told of its end.
ALTER TABLE credentials ADD COLUMN subject TEXT NOT NULL DEFAULT '';
-- Its receiver has answered 410.
ALTER TABLE webhooks ADD COLUMN gone BOOLEAN NOT NULL DEFAULT FALSE;
-- By how much its report and readings exceed what every job counts as. job_counts includes it.
ALTER TABLE jobs ADD COLUMN extra_bytes BIGINT NOT NULL DEFAULT 0;
