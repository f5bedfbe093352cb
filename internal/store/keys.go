package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
)

// CreateKey makes an organisation with one API key. It returns the key's secret, which cannot be had again.
func (s *Store) CreateKey(
	ctx context.Context, name string, quota int, limits account.Limits,
) (who account.Caller, secret string, err error) {
	now := s.Now()
	who.Credential, secret = account.NewKey(limits, now)
	who.Owner = account.Owner{ID: who.Credential.ID, Kind: account.Organisation, Name: name, DailyQuota: quota}
	err = s.transact(ctx, func(tx *sql.Tx) error {
		if err := upsertCaller(ctx, tx, who, now); err != nil {
			return err
		}
		return s.auditOperator(ctx, tx, who.Owner.ID, "key_created", who.Credential.ID)
	})
	return who, secret, wrap(err, "create", who.Credential.ID)
}

// AddKey is CreateKey for an organisation that exists.
func (s *Store) AddKey(
	ctx context.Context, ownerID string, limits account.Limits,
) (key account.Credential, secret string, err error) {
	key, secret = account.NewKey(limits, s.Now())
	return key, secret, wrap(s.transact(ctx, func(tx *sql.Tx) error {
		return s.insertKey(ctx, tx, ownerID, key)
	}), "create", key.ID)
}

func (s *Store) insertKey(ctx context.Context, tx *sql.Tx, ownerID string, key account.Credential) error {
	if err := insertCredential(ctx, tx, ownerID, key); err != nil {
		return err
	}
	return s.auditOperator(ctx, tx, ownerID, "key_created", key.ID)
}

// ReplaceKey is AddKey, and has an old key expire by a time.
func (s *Store) ReplaceKey(
	ctx context.Context, old account.Caller, until time.Time, limits account.Limits,
) (key account.Credential, secret string, err error) {
	key, secret = account.NewKey(limits, s.Now())
	err = s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE credentials SET expires_at = $2
			WHERE id = $1 AND (expires_at IS NULL OR expires_at > $2)`, old.Credential.ID, until.UnixMilli())
		return errors.Join(err, s.insertKey(ctx, tx, old.Owner.ID, key),
			s.auditOperator(ctx, tx, old.Owner.ID, "key_replaced", old.Credential.ID))
	})
	return key, secret, wrap(err, "replace", old.Credential.ID)
}

// Revoke stops a key from working, or gives ErrNotFound.
func (s *Store) Revoke(ctx context.Context, id string) error {
	return wrap(s.transact(ctx, func(tx *sql.Tx) error {
		ownerID, err := scanText(tx.QueryRowContext(ctx,
			`UPDATE credentials SET revoked = TRUE WHERE id = $1 RETURNING owner_id`, id))
		if err != nil {
			return err
		}
		return s.auditOperator(ctx, tx, ownerID, "key_revoked", id)
	}), "revoke", id)
}

func (s *Store) auditOperator(ctx context.Context, tx *sql.Tx, ownerID, action, keyID string) error {
	return s.record(ctx, tx, AuditRecord{
		ownerID: ownerID, Actor: string(job.ByOperator), Action: action, AuditDetail: AuditDetail{Key: keyID},
	})
}

// Key returns an API key with its owner, or ErrNotFound.
func (s *Store) Key(ctx context.Context, id string) (account.Caller, error) {
	who, err := scanCaller(s.reader.QueryRowContext(ctx, selectCaller+`WHERE credentials.id = $1`, id))
	return who, wrap(err, "load", id)
}

// Keys returns the API keys with their owners, oldest first: one organisation's, or all if ownerID is empty.
func (s *Store) Keys(ctx context.Context, ownerID string) ([]account.Caller, error) {
	picked := selection{}.and("credentials.kind = ?", account.Key)
	if ownerID != "" {
		picked = picked.and("owner_id = ?", ownerID)
	}
	keys, err := collect(ctx, s.reader, scanCaller, selectCaller+picked.where()+` ORDER BY created_at, credentials.id`,
		picked.args...)
	return keys, wrap(err, "list", "API keys")
}
