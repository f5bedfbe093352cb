package store

import (
	"context"
	"database/sql"

	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
)

// Copy is a job's place in a lease. The first has no comparison.
type Copy struct {
	JobID      string
	Comparison *Comparison
}

// Copies returns a lease's, oldest first.
func (s *Store) Copies(ctx context.Context, leaseID string) ([]Copy, error) {
	copies, err := collect(ctx, s.reader, func(row scanner) (c Copy, err error) {
		err = row.Scan(&c.JobID, s.sealed(asJSON{&c.Comparison}))
		return c, err
	}, `SELECT job_id, comparison FROM lease_copies WHERE lease_id = $1 ORDER BY ordinal`, leaseID)
	return copies, wrap(err, "list the copies of lease", leaseID)
}

// AddCopy is SaveLease with one more copy, which takes the place of the job replacedID if that is not empty.
func (s *Store) AddCopy(ctx context.Context, l *lease.Lease, added Copy, replacedID string) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		if err := s.lockOwner(ctx, tx, l.OwnerID); err != nil {
			return err
		}
		if err := s.saveLease(ctx, tx, l); err != nil {
			return err
		}
		if err := s.insertCopy(ctx, tx, l.ID, added); err != nil {
			return err
		}
		event := outbox.LeaseEvent(outbox.LeaseCopyAdded, l, s.Now())
		if added.Comparison != nil {
			event.ChangesLevel = added.Comparison.Level
		}
		if err := s.announce(ctx, tx, event); err != nil || replacedID == "" {
			return err
		}
		if _, err := s.lockJob(ctx, tx, replacedID); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM lease_copies WHERE lease_id = $1 AND job_id = $2`, l.ID, replacedID)
		if err == nil {
			_, err = tx.ExecContext(ctx, markJobLeased, replacedID)
		}
		return err
	})
	return wrap(err, "add a copy to lease", l.ID)
}

func (s *Store) insertCopy(ctx context.Context, tx *sql.Tx, leaseID string, c Copy) error {
	j, err := s.lockReported(ctx, tx, c.JobID)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO lease_copies (lease_id, job_id, ordinal, comparison)
		SELECT $1, $2, coalesce(max(ordinal), 0) + 1, $3 FROM lease_copies WHERE lease_id = $1`,
		leaseID, c.JobID, s.sealed(asJSON{c.Comparison}))
	if err != nil {
		return err
	}
	if j.Leased = true; c.Comparison == nil {
		return s.saveJob(ctx, tx, j)
	}
	return s.keepComparison(ctx, tx, j, c.Comparison)
}
