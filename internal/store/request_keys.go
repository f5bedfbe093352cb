package store

import (
	"context"
	"database/sql"

	"github.com/deedcheck/deedcheck/internal/job"
)

// claimRequest returns the job that a request's Idempotency-Key stands for, which is j if the key is new or there is
// none. A request that comes at the same time with the same key waits here for the first.
func claimRequest(ctx context.Context, tx *sql.Tx, j *job.Job) (jobID string, err error) {
	if j.Request.KeyHash == "" {
		return j.ID, nil
	}
	var first string
	err = tx.QueryRowContext(ctx, `INSERT INTO request_keys (key_hash, request_hash, job_id) VALUES ($1, $2, $3)
		ON CONFLICT (key_hash) DO UPDATE SET key_hash = excluded.key_hash RETURNING request_hash, job_id`,
		j.Request.KeyHash, j.Request.Hash, j.ID).Scan(&first, &jobID)
	if err == nil && first != j.Request.Hash {
		err = ErrKeyReused
	}
	return jobID, err
}

// answerRequest notes that a request was a repeat of another job.
func answerRequest(ctx context.Context, tx *sql.Tx, j *job.Job, jobID string) error {
	if j.Request.KeyHash == "" {
		return nil
	}
	_, err := tx.ExecContext(ctx, `UPDATE request_keys SET job_id = $2 WHERE key_hash = $1`, j.Request.KeyHash, jobID)
	return err
}
