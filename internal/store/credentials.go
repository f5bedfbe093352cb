package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/deedcheck/deedcheck/internal/account"
)

const selectCaller = `SELECT owners.id, owners.kind, name, daily_quota,
	credentials.id, credentials.kind, secret_hash, revoked, created_at, read_only, expires_at
	FROM credentials JOIN owners ON owners.id = owner_id `

func scanCaller(row scanner) (who account.Caller, err error) {
	owner, credential := &who.Owner, &who.Credential
	err = row.Scan(&owner.ID, &owner.Kind, &owner.Name, &owner.DailyQuota,
		&credential.ID, &credential.Kind, &credential.SecretHash, &credential.Revoked, millis{&credential.CreatedAt},
		&credential.ReadOnly, millisOrNull{&credential.ExpiresAt})
	return who, err
}

func insertCredential(ctx context.Context, tx *sql.Tx, ownerID string, c account.Credential) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO credentials
		(id, owner_id, kind, secret_hash, revoked, created_at, read_only, expires_at)
		VALUES ($1, $2, $3, $4, FALSE, $5, $6, $7) ON CONFLICT DO NOTHING`,
		c.ID, ownerID, c.Kind, c.SecretHash, c.CreatedAt.UnixMilli(), c.ReadOnly, millisOrNull{&c.ExpiresAt})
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

// Credentials returns those of an owner that work, oldest first.
func (s *Store) Credentials(ctx context.Context, ownerID string) ([]account.Credential, error) {
	credentials, err := collect(ctx, s.reader, func(row scanner) (account.Credential, error) {
		who, err := scanCaller(row)
		return who.Credential, err
	}, selectCaller+`WHERE owner_id = $1 AND NOT revoked ORDER BY created_at, credentials.id`, ownerID)
	return credentials, wrap(err, "list the credentials of", ownerID)
}

// SetCredential gives a caller's owner a credential in place of any other of its kind.
func (s *Store) SetCredential(ctx context.Context, who account.Caller, c account.Credential) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		if err := upsertVisitor(ctx, tx, who, s.Now()); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, deleteCredentials, who.Owner.ID, c.Kind); err != nil {
			return err
		}
		return insertCredential(ctx, tx, who.Owner.ID, c)
	})
	return wrap(err, "set a credential of", who.Owner.ID)
}

const deleteCredentials = `DELETE FROM credentials WHERE owner_id = $1 AND kind = $2`

// DeleteCredentials stops an owner's credentials of some kinds from working.
func (s *Store) DeleteCredentials(ctx context.Context, ownerID string, kinds ...account.CredentialKind) (err error) {
	for i := 0; i < len(kinds) && err == nil; i++ {
		_, err = s.writer.ExecContext(ctx, deleteCredentials, ownerID, kinds[i])
	}
	return wrap(err, "delete credentials of", ownerID)
}

// SaveSubject keeps with an owner's identity the ID that its provider knows it by.
func (s *Store) SaveSubject(ctx context.Context, ownerID, subject string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE credentials SET subject = $3 WHERE owner_id = $1 AND kind = $2`,
		ownerID, account.OIDC, s.sealed(subject))
	return wrap(err, "save the identity of", ownerID)
}

// Subject returns what SaveSubject kept, or nothing.
func (s *Store) Subject(ctx context.Context, ownerID string) (subject string, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT coalesce(max(subject), '') FROM credentials WHERE owner_id = $1`,
		ownerID).Scan(s.sealed(&subject))
	return subject, wrap(err, "load the identity of", ownerID)
}

// Admit makes a browser an owner's under a new cookie. With merge it brings along what it had as another owner. Its old
// cookie stops working.
func (s *Store) Admit(
	ctx context.Context, who account.Caller, ownerID string, cookie account.Credential, merge bool,
) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		if merge && who.Owner.ID != ownerID {
			if err := s.merge(ctx, tx, who.Owner.ID, ownerID); err != nil {
				return err
			}
		}
		// An old cookie that was never stored is stored now, to be revoked.
		err := errors.Join(insertCredential(ctx, tx, ownerID, cookie),
			insertCredential(ctx, tx, ownerID, who.Credential))
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx,
			`UPDATE channels SET credential_id = $3 WHERE owner_id = $1 AND credential_id = $2`,
			ownerID, who.Credential.ID, cookie.ID)
		if err != nil {
			return err
		}
		return signOut(ctx, tx, who.Credential.ID)
	})
	return wrap(err, "admit a browser to", ownerID)
}

// SignOut ends browsers' access, and the notifications that they asked for.
func (s *Store) SignOut(ctx context.Context, cookieIDs ...string) error {
	err := s.transact(ctx, func(tx *sql.Tx) error { return signOut(ctx, tx, cookieIDs...) })
	return wrap(err, "sign out", "browsers")
}

// signOut keeps the rows: an unknown cookie would be taken for the visitor whose owner has its ID.
func signOut(ctx context.Context, tx *sql.Tx, cookieIDs ...string) error {
	for _, id := range cookieIDs {
		err := execAll(ctx, tx, []string{
			`UPDATE credentials SET revoked = TRUE WHERE id = $1`,
			`DELETE FROM channels WHERE kind = 'push' AND credential_id = $1
				AND owner_id IN (SELECT owner_id FROM credentials WHERE id = $1)`,
		}, id)
		if err != nil {
			return err
		}
	}
	return nil
}
