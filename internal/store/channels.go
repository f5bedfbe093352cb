package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/deedcheck/deedcheck/internal/account"
)

const (
	channelColumns = "id, owner_id, credential_id, kind, address, push_keys, confirm_hash, created_at"
	selectChannels = "SELECT " + channelColumns + " FROM channels WHERE owner_id = $1 ORDER BY created_at, id"
	// maxBrowsers bounds the messages that one reminder becomes.
	maxBrowsers = 10
)

func (s *Store) channelFields(c *account.Channel) []any {
	return []any{
		&c.ID, &c.OwnerID, &c.CredentialID, &c.Kind, s.sealed(&c.Address), s.sealed(asJSON{&c.Keys}),
		&c.ConfirmHash, millis{&c.CreatedAt},
	}
}

func (s *Store) scanChannel(row scanner) (c account.Channel, err error) {
	err = row.Scan(s.channelFields(&c)...)
	return c, err
}

// Channels returns an owner's, oldest first.
func (s *Store) Channels(ctx context.Context, ownerID string) ([]account.Channel, error) {
	channels, err := collect(ctx, s.reader, s.scanChannel, selectChannels, ownerID)
	return channels, wrap(err, "list the channels of", ownerID)
}

// AddChannel stores a caller's channel. A mailbox takes the place of any that is unconfirmed, and a browser's
// subscription that of its earlier one.
func (s *Store) AddChannel(ctx context.Context, who account.Caller, c account.Channel) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		if err := upsertVisitor(ctx, tx, who, s.Now()); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM channels WHERE owner_id = $1 AND kind = $2 AND (
			confirm_hash IS NOT NULL OR kind = 'push' AND (credential_id = $3 OR id NOT IN (
				SELECT id FROM channels WHERE owner_id = $1 AND kind = 'push' ORDER BY created_at DESC LIMIT $4)))`,
			c.OwnerID, c.Kind, c.CredentialID, maxBrowsers-1)
		if err == nil && c.Kind == account.Push {
			err = s.dropChannelsAt(ctx, tx, c.OwnerID, c)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, "INSERT INTO channels ("+channelColumns+") VALUES ("+
				placeholders(channelColumns, 1)+")", s.channelFields(&c)...)
		}
		if err == nil && c.Confirmed() {
			_, err = tx.ExecContext(ctx, rewatchLeases, c.OwnerID)
		}
		return err
	})
	return wrap(err, "add a channel of", c.OwnerID)
}

// dropChannelsAt deletes an owner's channels that have the address of any of some others. SQL cannot compare those
// once they are encrypted.
func (s *Store) dropChannelsAt(ctx context.Context, tx *sql.Tx, ownerID string, others ...account.Channel) error {
	own, err := collect(ctx, tx, s.scanChannel, selectChannels, ownerID)
	for _, c := range own {
		if err == nil && slices.ContainsFunc(others, func(o account.Channel) bool { return o.Address == c.Address }) {
			_, err = tx.ExecContext(ctx, `DELETE FROM channels WHERE id = $1`, c.ID)
		}
	}
	return err
}

// ConfirmMailbox makes the mailbox that was sent a token its owner's only one, or gives ErrNotFound. It is no fault
// if the channel with that ID is confirmed already.
func (s *Store) ConfirmMailbox(ctx context.Context, tokenHash, id string) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		var ownerID string
		err := tx.QueryRowContext(ctx, `UPDATE channels SET confirm_hash = NULL
			WHERE confirm_hash = $1 AND created_at >= $2 RETURNING id, owner_id`,
			tokenHash, s.Now().Add(-account.ConfirmWithin).UnixMilli()).Scan(&id, &ownerID)
		if errors.Is(err, sql.ErrNoRows) {
			const confirmed = `SELECT id FROM channels WHERE id = $1 AND confirm_hash IS NULL`
			return tx.QueryRowContext(ctx, confirmed, id).Scan(&id)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, rewatchLeases, ownerID)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, `DELETE FROM channels WHERE owner_id = $1 AND kind = 'mail' AND id <> $2`,
				ownerID, id)
		}
		return err
	})
	return wrap(err, "confirm", "a mailbox")
}

// DeleteChannel erases a channel, if it is there.
func (s *Store) DeleteChannel(ctx context.Context, id string) error {
	_, err := s.writer.ExecContext(ctx, `DELETE FROM channels WHERE id = $1`, id)
	if err == nil {
		s.scrub(ctx)
	}
	return wrap(err, "delete channel", id)
}
