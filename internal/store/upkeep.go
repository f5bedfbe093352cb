package store

import (
	"context"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
)

// RunningJobs returns up to limit jobs that have not ended and were made before a time, in the order
// of their IDs and starting after afterID.
func (s *Store) RunningJobs(ctx context.Context, before time.Time, afterID string, limit int) ([]*job.Job, error) {
	jobs, err := collect(ctx, s.reader, scanJob,
		selectJob+`WHERE `+isRunning+` AND id > $1 AND created_at <= $2 ORDER BY id LIMIT $3`, afterID,
		before.UnixMilli(), limit)
	return jobs, wrap(err, "list", "running jobs")
}

// WebhooksDue returns the IDs of up to limit jobs whose end has not been announced.
func (s *Store) WebhooksDue(ctx context.Context, limit int) ([]string, error) {
	ids, err := collect(ctx, s.reader, scanText,
		`SELECT id FROM jobs WHERE webhook_due AND NOT (`+isRunning+`) ORDER BY id LIMIT $1`, limit)
	return ids, wrap(err, "list", "due webhooks")
}

// CloseWebhook notes that a job's webhook was delivered or given up.
func (s *Store) CloseWebhook(ctx context.Context, id string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE jobs SET webhook_due = FALSE WHERE id = $1`, id)
	return wrap(err, "close the webhook of", id)
}
