package store

import (
	"context"
	"time"

	"github.com/deedcheck/deedcheck/internal/lease"
)

// These let Sweep look after the workflows of any number of leases with the same work: each query reads only the
// front of an index.

// ExpectWatch notes when a lease's workflow will next report. If the lease has changed meanwhile, it stays due.
func (s *Store) ExpectWatch(ctx context.Context, l *lease.Lease, by time.Time) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE leases SET watch_due = $3 WHERE id = $1 AND version = $2`,
		l.ID, l.Version, by.UnixMilli())
	return wrap(err, "note the next watch of lease", l.ID)
}

// TakeLateWatches returns up to limit leases whose workflow has not reported in time, and gives each until then.
func (s *Store) TakeLateWatches(ctx context.Context, limit int, until time.Time) ([]string, error) {
	ids, err := collect(ctx, s.writer, scanText, `UPDATE leases SET watch_due = $3 WHERE watch_due <= $1 AND id IN (
		SELECT id FROM leases WHERE watch_due <= $1 ORDER BY watch_due LIMIT $2) RETURNING id`,
		s.Now().UnixMilli(), limit, until.UnixMilli())
	return ids, wrap(err, "take", "late lease watches")
}

// TakeUnchecked returns up to limit leases that have gone longest without a check, of those not checked since a time.
func (s *Store) TakeUnchecked(ctx context.Context, limit int, since time.Time) ([]string, error) {
	ids, err := collect(ctx, s.writer, scanText, `UPDATE leases SET checked_at = $1 WHERE id IN (
		SELECT id FROM leases WHERE checked_at < $1 ORDER BY checked_at LIMIT $2) RETURNING id`,
		since.UnixMilli(), limit)
	return ids, wrap(err, "take", "leases to check")
}
