package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Claim is the sole right, for a time, to send some of a lease's reminders over one channel.
type Claim struct {
	LeaseID, ChannelID string
	// Reminders are keys, and Attempt is the most times that any of them has been claimed.
	Reminders []string
	Attempt   int
	// RetryAt is the soonest that one which is neither sent nor claimed here can be; zero if there is none.
	RetryAt time.Time
}

// ClaimNotices puts reminders in the outbox, and claims until a time those that are not sent, claimed or waiting
// for a retry. A claim that is never settled runs out, so a crash loses nothing.
func (s *Store) ClaimNotices(
	ctx context.Context, leaseID, channelID string, reminders []string, until time.Time,
) (Claim, error) {
	claim := Claim{LeaseID: leaseID, ChannelID: channelID}
	err := s.transact(ctx, func(tx *sql.Tx) error {
		for _, key := range reminders {
			var attempts int
			err := tx.QueryRowContext(ctx, `INSERT INTO notices (lease_id, channel_id, reminder, attempts, retry_at)
				VALUES ($1, $2, $3, 1, $4) ON CONFLICT (lease_id, channel_id, reminder)
				DO UPDATE SET attempts = notices.attempts + 1, retry_at = $4 WHERE notices.retry_at <= $5
				RETURNING attempts`, leaseID, channelID, key, until.UnixMilli(), s.Now().UnixMilli()).Scan(&attempts)
			switch {
			case err == nil:
				claim.Reminders, claim.Attempt = append(claim.Reminders, key), max(claim.Attempt, attempts)
			case errors.Is(err, sql.ErrNoRows):
				err = claim.noteRetry(ctx, tx, key)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	return claim, wrap(err, "claim the reminders of lease", leaseID)
}

func (c *Claim) noteRetry(ctx context.Context, tx *sql.Tx, key string) error {
	var at time.Time
	err := tx.QueryRowContext(ctx, `SELECT retry_at FROM notices
		WHERE lease_id = $1 AND channel_id = $2 AND reminder = $3`, c.LeaseID, c.ChannelID, key).Scan(millisOrNull{&at})
	if !at.IsZero() && (c.RetryAt.IsZero() || at.Before(c.RetryAt)) {
		c.RetryAt = at
	}
	return err
}

// Settle ends a claim. Its reminders were sent if retryAt is zero, and else can be claimed again from then.
func (s *Store) Settle(ctx context.Context, c Claim, retryAt time.Time) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		for _, key := range c.Reminders {
			_, err := tx.ExecContext(ctx, `UPDATE notices SET retry_at = $4
				WHERE lease_id = $1 AND channel_id = $2 AND reminder = $3 AND retry_at IS NOT NULL`,
				c.LeaseID, c.ChannelID, key, millisOrNull{&retryAt})
			if err != nil {
				return err
			}
		}
		return nil
	})
	return wrap(err, "settle the reminders of lease", c.LeaseID)
}
