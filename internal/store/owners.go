package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
)

// upsertCaller stores an owner and its credential, or brings a known owner up to date. That also keeps
// Purge from deleting the owner under a new job.
func upsertCaller(ctx context.Context, tx *sql.Tx, who account.Caller, now time.Time) error {
	owner := who.Owner
	_, err := tx.ExecContext(ctx, `INSERT INTO owners (id, kind, name, daily_quota, seen_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO UPDATE SET daily_quota = excluded.daily_quota, seen_at = excluded.seen_at`,
		owner.ID, owner.Kind, owner.Name, owner.DailyQuota, now.UnixMilli())
	if err != nil {
		return err
	}
	return insertCredential(ctx, tx, owner.ID, who.Credential)
}

// upsertVisitor is upsertCaller for an anonymous caller, who may not be stored yet. It gives ErrSignedOut if their
// cookie has been revoked since their request began, as it is by a merge.
func upsertVisitor(ctx context.Context, tx *sql.Tx, who account.Caller, now time.Time) error {
	if who.Owner.Kind != account.Anonymous {
		return nil
	}
	// The upsert waits for any merge, whose mark the query then sees.
	var revoked bool
	err := upsertCaller(ctx, tx, who, now)
	if err == nil {
		err = tx.QueryRowContext(ctx, `SELECT revoked FROM credentials WHERE id = $1`, who.Credential.ID).Scan(&revoked)
	}
	if revoked {
		return ErrSignedOut
	}
	return err
}

// lockOwner makes changes to what an owner has take turns. It comes before any other lock.
func (s *Store) lockOwner(ctx context.Context, tx *sql.Tx, id string) error {
	_, err := collect(ctx, tx, scanText, s.locking(`SELECT id FROM owners WHERE id = $1`), id)
	return err
}

// lockOwnerOf is lockOwner for the owner of a row, and is what keeps two changes of a home apart. It does not hold up
// an organisation's uploads.
func (s *Store) lockOwnerOf(ctx context.Context, tx *sql.Tx, table, id string) error {
	if s.postgres == nil {
		return nil
	}
	_, err := tx.ExecContext(ctx,
		`SELECT 1 FROM owners WHERE id = (SELECT owner_id FROM `+table+` WHERE id = $1) FOR NO KEY UPDATE`, id)
	return err
}

// merge gives one anonymous owner's records to another. The first one's credentials end, so that nobody who held one
// gains the other's records.
func (s *Store) merge(ctx context.Context, tx *sql.Tx, from, into string) error {
	if err := errors.Join(s.lockOwner(ctx, tx, min(from, into)), s.lockOwner(ctx, tx, max(from, into))); err != nil {
		return err
	}
	channels, err := collect(ctx, tx, s.scanChannel, selectChannels, into)
	err = errors.Join(err, s.dropChannelsAt(ctx, tx, from, channels...), s.mergeHomes(ctx, tx, from, into))
	if err != nil {
		return err
	}
	err = execAll(ctx, tx, []string{
		// A job's key names its owner, so no request can repeat it now.
		`DELETE FROM request_keys WHERE job_id IN (SELECT id FROM jobs WHERE owner_id = $1 AND owner_id <> $2)`,
		`UPDATE jobs SET owner_id = $2, identity_key = '' WHERE owner_id = $1`,
		`UPDATE documents SET owner_id = $2 WHERE owner_id = $1`,
		`UPDATE leases SET owner_id = $2 WHERE owner_id = $1`,
		`UPDATE homes SET owner_id = $2 WHERE owner_id = $1`,
		`UPDATE home_numbers SET owner_id = $2 WHERE owner_id = $1`,
		`UPDATE channels SET owner_id = $2 WHERE owner_id = $1`,
		`UPDATE credentials SET owner_id = $2, revoked = TRUE WHERE owner_id = $1 AND kind = 'cookie'`,
		// A running job gives its unit back to its owner of that moment.
		`INSERT INTO quota_usage (subject, day, used) SELECT $2, day, used FROM quota_usage WHERE subject = $1
			ON CONFLICT (subject, day) DO UPDATE SET used = quota_usage.used + excluded.used`,
		`INSERT INTO job_counts (owner_id, jobs, bytes) SELECT $2, jobs, bytes FROM job_counts WHERE owner_id = $1` +
			addCounts,
	}, from, into)
	if err == nil {
		err = execAll(ctx, tx,
			[]string{`DELETE FROM quota_usage WHERE subject = $1`, `DELETE FROM owners WHERE id = $1`}, from)
	}
	if err != nil {
		return err
	}
	return execAll(ctx, tx, []string{markOwnerLeased, rewatchLeases}, into)
}

// Forget ends an owner's credentials and channels, once its jobs and leases are gone. Its row and its revoked cookies,
// which hold nothing personal, go with the last of their tombstones.
func (s *Store) Forget(ctx context.Context, ownerID string) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		return execAll(ctx, tx, []string{
			`DELETE FROM channels WHERE owner_id = $1`, `UPDATE credentials SET revoked = TRUE WHERE owner_id = $1`,
			`DELETE FROM credentials WHERE owner_id = $1 AND kind <> 'cookie'`,
		}, ownerID)
	})
	if err == nil {
		s.scrub(ctx)
	}
	return wrap(err, "forget", ownerID)
}

// SaveQuota stores an owner's daily quota, which counts from its next reservation.
func (s *Store) SaveQuota(ctx context.Context, owner account.Owner) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE owners SET daily_quota = $2 WHERE id = $1 AND daily_quota <> $2`,
		owner.ID, owner.DailyQuota)
	return wrap(err, "save the quota of", owner.ID)
}

func dailyQuota(ctx context.Context, tx *sql.Tx, ownerID string) (quota int, err error) {
	err = tx.QueryRowContext(ctx, `SELECT daily_quota FROM owners WHERE id = $1`, ownerID).Scan(&quota)
	return quota, err
}
