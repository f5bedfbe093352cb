package store

import (
	"context"
	"database/sql"

	"github.com/deedcheck/deedcheck/internal/account"
)

const selectCaller = `SELECT owners.id, owners.kind, name, daily_quota,
	credentials.id, credentials.kind, secret_hash, revoked, created_at
	FROM credentials JOIN owners ON owners.id = owner_id `

func scanCaller(row scanner) (who account.Caller, err error) {
	owner, credential := &who.Owner, &who.Credential
	err = row.Scan(&owner.ID, &owner.Kind, &owner.Name, &owner.DailyQuota,
		&credential.ID, &credential.Kind, &credential.SecretHash, &credential.Revoked, millis{&credential.CreatedAt})
	return who, err
}

func insertCredential(ctx context.Context, tx *sql.Tx, ownerID string, c account.Credential) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO credentials (id, owner_id, kind, secret_hash, revoked, created_at)
		VALUES ($1, $2, $3, $4, FALSE, $5) ON CONFLICT DO NOTHING`,
		c.ID, ownerID, c.Kind, c.SecretHash, c.CreatedAt.UnixMilli())
	return err
}

// CallerBySecret returns whom a cookie or key stands for, even if it has been revoked, or ErrNotFound.
func (s *Store) CallerBySecret(
	ctx context.Context, kind account.CredentialKind, secret string,
) (account.Caller, error) {
	who, err := scanCaller(s.reader.QueryRowContext(ctx,
		selectCaller+`WHERE credentials.kind = $1 AND secret_hash = $2`, kind, kind.Hash(secret)))
	return who, wrap(err, "look up a", string(kind))
}

// CreateKey makes an organisation with one API key. It returns the key's secret, which cannot be had again.
func (s *Store) CreateKey(ctx context.Context, name string, quota int) (who account.Caller, secret string, err error) {
	now := s.Now()
	who, secret = account.NewOrganisation(name, quota, now)
	err = s.transact(ctx, func(tx *sql.Tx) error { return upsertCaller(ctx, tx, who, now) })
	return who, secret, wrap(err, "create", who.Credential.ID)
}

// Keys returns all API keys with their owners, oldest first.
func (s *Store) Keys(ctx context.Context) ([]account.Caller, error) {
	keys, err := collect(ctx, s.reader, scanCaller,
		selectCaller+`WHERE credentials.kind = $1 ORDER BY created_at, credentials.id`, account.Key)
	return keys, wrap(err, "list", "API keys")
}

// Revoke stops a credential from working, or gives ErrNotFound.
func (s *Store) Revoke(ctx context.Context, id string) error {
	_, err := scanText(s.writer.QueryRowContext(ctx, `UPDATE credentials SET revoked = TRUE WHERE id = $1 RETURNING id`,
		id))
	return wrap(err, "revoke", id)
}
