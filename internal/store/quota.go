package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Reserve holds one unit of today's quota for a job and applies its approval, or does neither and gives
// ErrQuotaExceeded or ErrApprovalGone. A job that has its hold already keeps it, and a sample needs none.
func (s *Store) Reserve(ctx context.Context, id string, approval Approval) error {
	_, err := s.changeRunning(ctx, id, func(tx *sql.Tx, j *job.Job) error {
		today := locale.Day(s.Now())
		if err := s.applyApproval(ctx, tx, j, approval, today); err != nil || j.Hold == job.Held {
			return err
		}
		if err := takeHold(ctx, tx, j, today.String()); err != nil || approval.By == "" {
			return err
		}
		return s.audit(ctx, tx, j, approval.By, "approved")
	})
	return wrap(err, "reserve quota for", id)
}

func takeHold(ctx context.Context, tx *sql.Tx, j *job.Job, day string) error {
	if j.Sample {
		return nil
	}
	quota, err := dailyQuota(ctx, tx, j.OwnerID)
	if err != nil {
		return err
	}
	j.Hold, j.HoldDay = job.Held, day
	for _, subject := range quotaSubjects(j) {
		used, err := useQuota(ctx, tx, subject, day, 1)
		if err != nil {
			return err
		}
		if quota > 0 && used > quota {
			return ErrQuotaExceeded
		}
	}
	return nil
}

// useQuota locks the counter, so of two that race for the last unit one sees it gone.
func useQuota(ctx context.Context, tx *sql.Tx, subject, day string, units int) (used int, err error) {
	err = tx.QueryRowContext(ctx, `INSERT INTO quota_usage (subject, day, used) VALUES ($1, $2, $3)
		ON CONFLICT (subject, day) DO UPDATE SET used = quota_usage.used + excluded.used RETURNING used`,
		subject, day, units).Scan(&used)
	return used, err
}

// settleHold charges a completed job's hold and gives any other's back.
func settleHold(ctx context.Context, tx *sql.Tx, j *job.Job) error {
	if j.Hold != job.Held {
		return nil
	}
	if j.Phase == job.Completed {
		j.Hold = job.Charged
		return nil
	}
	j.Hold = job.NoHold
	for _, subject := range quotaSubjects(j) {
		_, err := tx.ExecContext(ctx, `UPDATE quota_usage SET used = used - 1 WHERE subject = $1 AND day = $2`,
			subject, j.HoldDay)
		if err != nil {
			return err
		}
	}
	return nil
}

// quotaSubjects always lists the owner before the network, so that two transactions cannot deadlock.
func quotaSubjects(j *job.Job) []string {
	if j.Network == "" {
		return []string{j.OwnerID}
	}
	return []string{j.OwnerID, j.Network}
}

// Spend counts one more of something against a subject's limit for today, or gives ErrQuotaExceeded and counts
// nothing. refund takes it back.
func (s *Store) Spend(ctx context.Context, subject string, limit int) (refund func() error, err error) {
	day := locale.Day(s.Now()).String()
	count := func(ctx context.Context, units int) error {
		return wrap(s.transact(ctx, func(tx *sql.Tx) error {
			used, err := useQuota(ctx, tx, subject, day, units)
			if err == nil && used > limit {
				return ErrQuotaExceeded
			}
			return err
		}), "count against", "a daily limit")
	}
	return func() error { return count(context.WithoutCancel(ctx), -1) }, count(ctx, 1)
}

// HasQuota reports whether a job holds a unit, or could take one now.
func (s *Store) HasQuota(ctx context.Context, j *job.Job) (has bool, err error) {
	if j.Sample || j.Hold == job.Held {
		return true, nil
	}
	err = s.reader.QueryRowContext(ctx, `SELECT NOT EXISTS (SELECT 1 FROM owners, quota_usage
		WHERE id = $1 AND daily_quota > 0 AND subject IN ($1, $2) AND day = $3 AND used >= daily_quota)`,
		j.OwnerID, j.Network, locale.Day(s.Now()).String()).Scan(&has)
	return has, wrap(err, "look at the quota of", j.ID)
}

// QuotaUsed returns how many units an owner or network has held or been charged today.
func (s *Store) QuotaUsed(ctx context.Context, subject string) (int, error) {
	var used int
	err := s.reader.QueryRowContext(ctx,
		`SELECT coalesce(sum(used), 0) FROM quota_usage WHERE subject = $1 AND day = $2`,
		subject, locale.Day(s.Now()).String()).Scan(&used)
	return used, wrap(err, "count quota of", subject)
}

// The requests that all workers together send to the government's services.

func datasetSubject(dataset string) string { return "dataset:" + dataset }

// BookRequest counts a request against a dataset's daily quota, or gives ErrQuotaExceeded. It returns how long
// to wait before sending it, so that it follows the last one that was booked by at least gap.
func (s *Store) BookRequest(
	ctx context.Context, dataset string, quota int, gap time.Duration,
) (wait time.Duration, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		used, err := useQuota(ctx, tx, datasetSubject(dataset), locale.Day(s.Now()).String(), 1)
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
		_, err := useQuota(ctx, tx, datasetSubject(dataset), locale.Day(s.Now()).String(), quota)
		return err
	}), "spend the quota of", dataset)
}
