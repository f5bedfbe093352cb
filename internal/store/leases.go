package store

import (
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
)

const (
	selectLease     = `SELECT id, owner_id, home_id, version, created_at, body FROM leases `
	markOwnerLeased = `UPDATE owners SET leased = EXISTS (SELECT 1 FROM leases WHERE owner_id = $1) WHERE id = $1`
	// rewatchLeases has Sweep wake the workflows of an owner's leases.
	rewatchLeases = `UPDATE leases SET version = version + 1, watch_due = 0 WHERE owner_id = $1`
)

func (s *Store) scanLease(row scanner) (*lease.Lease, error) {
	var l lease.Lease
	err := row.Scan(&l.ID, &l.OwnerID, &l.HomeID, &l.Version, millis{&l.CreatedAt}, s.sealed(asJSON{&l}))
	if l.DatedTicks != nil {
		l.Upgrade()
	}
	return &l, err
}

// Lease returns a lease, whoever owns it.
func (s *Store) Lease(ctx context.Context, id string) (*lease.Lease, error) {
	l, err := s.scanLease(s.reader.QueryRowContext(ctx, selectLease+`WHERE id = $1`, id))
	return l, wrap(err, "load lease", id)
}

// OwnLeases returns part of an owner's leases, newest first, and how many there are in all.
func (s *Store) OwnLeases(
	ctx context.Context, ownerID string, offset, limit int,
) (leases []*lease.Lease, total int, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT count(*) FROM leases WHERE owner_id = $1`, ownerID).Scan(&total)
	if err == nil {
		leases, err = collect(ctx, s.reader, s.scanLease,
			selectLease+`WHERE owner_id = $1 ORDER BY created_at DESC, id DESC LIMIT $2 OFFSET $3`,
			ownerID, limit, offset)
	}
	return leases, total, wrap(err, "list leases of", ownerID)
}

// LeasesOn returns those of a home, and its owner's others on a registry unless that number is empty.
func (s *Store) LeasesOn(ctx context.Context, ownerID, homeID, uniqueNumber string) ([]*lease.Lease, error) {
	leases, err := collect(ctx, s.reader, s.scanLease, selectLease+`WHERE home_id = $2
		OR owner_id = $1 AND unique_number = $3 AND $3 <> ''`, ownerID, homeID, uniqueNumber)
	return leases, wrap(err, "list the leases on a home of", ownerID)
}

// checkLeaseCount refuses one more. The caller holds the owner's lock.
func checkLeaseCount(ctx context.Context, tx *sql.Tx, ownerID string) error {
	if account.IsOrganisation(ownerID) {
		return nil
	}
	var count int
	err := tx.QueryRowContext(ctx, `SELECT count(*) FROM leases WHERE owner_id = $1`, ownerID).Scan(&count)
	if count >= account.MaxTenantLeases {
		return ErrTooManyLeases
	}
	return err
}

// saveLease stores a new or changed lease, and marks its workflow as due.
func (s *Store) saveLease(ctx context.Context, tx *sql.Tx, l *lease.Lease) error {
	return tx.QueryRowContext(ctx, `INSERT INTO leases
		(id, owner_id, home_id, unique_number, body, version, kept_from, watch_due, checked_at, created_at)
		VALUES ($1, $2, $3, $4, $5, 0, $6, 0, $7, $7) ON CONFLICT (id) DO UPDATE
		SET body = excluded.body, kept_from = excluded.kept_from, version = leases.version + 1, watch_due = 0
		RETURNING version`, l.ID, l.OwnerID, l.HomeID, l.UniqueNumber, s.sealed(asJSON{l}),
		l.KeptFrom().UnixMilli(), l.CreatedAt.UnixMilli()).Scan(&l.Version)
}

// DeleteLease erases a lease, and leaves its jobs to ordinary retention.
func (s *Store) DeleteLease(ctx context.Context, l *lease.Lease) error {
	err := s.deleteLease(ctx, l, math.MaxInt64)
	if err == nil {
		s.scrub(ctx)
	}
	return wrap(err, "delete lease", l.ID)
}

// deleteLease spares a lease that is kept from after the given time, as one is that has just been renewed.
func (s *Store) deleteLease(ctx context.Context, l *lease.Lease, keptFromBy int64) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := s.lockOwner(ctx, tx, l.OwnerID); err != nil {
			return err
		}
		going, err := collect(ctx, tx, scanText,
			`SELECT home_id FROM leases WHERE id = $1 AND kept_from <= $2`, l.ID, keptFromBy)
		if err != nil || len(going) == 0 {
			return err
		}
		if err := s.announce(ctx, tx, outbox.LeaseEvent(outbox.LeaseDeleted, l, s.Now())); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM leases WHERE id = $1`, l.ID); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, markOwnerLeased, l.OwnerID); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, markJobsLeased, going[0]); err != nil {
			return err
		}
		return unsettleHome(ctx, tx, going[0])
	})
}

// SetFeed makes a token's hash the only one that opens a lease's calendar. With nil there is none.
func (s *Store) SetFeed(ctx context.Context, leaseID string, tokenHash *string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE leases SET feed_hash = $2 WHERE id = $1`, leaseID, tokenHash)
	return wrap(err, "set the feed of lease", leaseID)
}

// HasFeed reports whether a token opens a lease's calendar.
func (s *Store) HasFeed(ctx context.Context, leaseID string) (has bool, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM leases WHERE id = $1 AND feed_hash IS NOT NULL)`,
		leaseID).Scan(&has)
	return has, wrap(err, "look for the feed of lease", leaseID)
}

// LeaseByFeed returns the lease whose calendar a token's hash opens.
func (s *Store) LeaseByFeed(ctx context.Context, tokenHash string) (*lease.Lease, error) {
	l, err := s.scanLease(s.reader.QueryRowContext(ctx, selectLease+`WHERE feed_hash = $1`, tokenHash))
	return l, wrap(err, "look up", "a feed")
}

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
