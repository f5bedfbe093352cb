package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
)

// The requests that all workers together send to the government's services.

func datasetSubject(dataset string) string { return "dataset:" + dataset }

// BookRequest counts a request against a dataset's daily quota, or gives ErrQuotaExceeded. It returns how long
// to wait before sending it, so that it follows the last one that was booked by at least gap.
func (s *Store) BookRequest(
	ctx context.Context, dataset string, quota int, gap time.Duration,
) (wait time.Duration, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		used, err := useQuota(ctx, tx, datasetSubject(dataset), job.Day(s.Now()).String(), 1)
		if err != nil {
			return err
		}
		if used > quota {
			return ErrQuotaExceeded
		}
		now, next := s.Now().UnixMicro(), int64(0)
		err = tx.QueryRowContext(ctx, `UPDATE request_pace
			SET next_at = CASE WHEN next_at > $1 THEN next_at ELSE $1 END + $2 RETURNING next_at`,
			now, gap.Microseconds()).Scan(&next)
		wait = time.Duration(next-now)*time.Microsecond - gap
		return err
	})
	return wait, wrap(err, "book a request to", dataset)
}

// SpendQuota stops today's requests to a dataset whose service says that it has had enough.
func (s *Store) SpendQuota(ctx context.Context, dataset string, quota int) error {
	return wrap(s.transact(ctx, func(tx *sql.Tx) error {
		_, err := useQuota(ctx, tx, datasetSubject(dataset), job.Day(s.Now()).String(), quota)
		return err
	}), "spend the quota of", dataset)
}
