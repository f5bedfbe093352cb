-- +goose Up

-- The outcome of a job's decision, for lists and webhooks. An earlier job has none until it is analysed again.
ALTER TABLE jobs ADD COLUMN decision TEXT NOT NULL DEFAULT '';
