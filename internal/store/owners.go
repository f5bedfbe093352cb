package store

import (
	"context"
	"database/sql"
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
