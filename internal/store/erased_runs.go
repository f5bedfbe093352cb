package store

import (
	"context"
	"database/sql"
	"time"
)

func (s *Store) insertErasedRun(ctx context.Context, tx *sql.Tx, jobID string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO erased_runs (job_id, erased_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		jobID, s.Now().UnixMilli())
	return err
}

// ErasedRuns returns up to limit jobs that were deleted before a time, and whose history may still be in Temporal.
func (s *Store) ErasedRuns(ctx context.Context, before time.Time, limit int) ([]string, error) {
	ids, err := collect(ctx, s.reader, scanText,
		`SELECT job_id FROM erased_runs WHERE erased_at <= $1 ORDER BY erased_at LIMIT $2`, before.UnixMilli(), limit)
	return ids, wrap(err, "list", "erased runs")
}

// CloseErasedRun notes that Temporal no longer has a deleted job's history.
func (s *Store) CloseErasedRun(ctx context.Context, jobID string) error {
	_, err := s.writer.ExecContext(ctx, `DELETE FROM erased_runs WHERE job_id = $1`, jobID)
	return wrap(err, "close the erased run of", jobID)
}
