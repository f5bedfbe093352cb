package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/store/keyring"
)

// ErrKeyMissing means that some of the database is encrypted under a key that this process does not have.
var ErrKeyMissing = errors.New("the database is encrypted under a key that --encryption-keys does not give")

// sealedColumns are all that hold anything personal or secret, each table's with its primary key.
var sealedColumns = []sealedTable{
	{"files", "document_id, ordinal", "name, content"},
	{"readings", "document_id, reader_version", "body"},
	{"artifacts", "job_id, kind", "body"},
	{"jobs", "id", "file_name, landlord_name, approved_name, options, events, refusal, address, inherited"},
	{"approvals", "job_id, id", "landlord_name"},
	{"leases", "id", "body"},
	{"homes", "id", "answers, judged"},
	{"channels", "id", "address, push_keys"},
	{"webhooks", "owner_id", "url, secret, old_secret"},
	{"credentials", "id", "subject"},
}

type sealedTable struct{ name, key, columns string }

// UseKeys has the store decrypt with some keys, or with nil check that it need not. It changes nothing, and must be
// called before any other method.
func (s *Store) UseKeys(ctx context.Context, keys *keyring.Ring) error {
	s.keys = keys
	if err := s.checkKeys(ctx); err != nil || keys == nil {
		return err
	}
	// With no mark yet, nothing is encrypted, and any other will do.
	err := s.reader.QueryRowContext(ctx, `SELECT coalesce((SELECT value FROM secrets WHERE name = 'sealed'), $1),
		EXISTS (SELECT 1 FROM encryption_keys WHERE id = $2)`,
		rand.Text(), int64(keys.Newest())).Scan(&s.sealMark, &s.maySeal)
	return wrap(err, "look up", "the encryption key")
}

// AdoptKey lets the store encrypt under its newest key, if it has any. From then on every process needs that key. It
// must be called before the store is shared.
func (s *Store) AdoptKey(ctx context.Context) (err error) {
	if s.keys == nil {
		return nil
	}
	// The mark is random, so that no upload can begin with it.
	if s.sealMark, err = s.Secret(ctx, "sealed"); err == nil {
		_, err = s.writer.ExecContext(ctx, `INSERT INTO encryption_keys (id) VALUES ($1) ON CONFLICT DO NOTHING`,
			int64(s.keys.Newest()))
	}
	s.maySeal = err == nil
	return wrap(err, "note", "the encryption key")
}

func (s *Store) checkKeys(ctx context.Context) error {
	used, err := collect(ctx, s.reader, func(row scanner) (id uint32, err error) {
		err = row.Scan(&id)
		return id, err
	}, `SELECT id FROM encryption_keys`)
	for _, id := range used {
		if !slices.Contains(s.keys.IDs(), id) {
			return fmt.Errorf("%w: key %d", ErrKeyMissing, id)
		}
	}
	return wrap(err, "list", "the encryption keys")
}

// Encrypt puts all that is in plain or under an older key under the newest, and returns how many rows that was. It
// takes a row at a time, so the service can run meanwhile.
func (s *Store) Encrypt(ctx context.Context) (rows int, err error) {
	for _, table := range sealedColumns {
		// No key's first column is empty, and any other may be compared with 0.
		after := []any{"", "0"}[:strings.Count(table.key, ",")+1]
		for after != nil {
			var changed bool
			err := s.transact(ctx, func(tx *sql.Tx) (err error) {
				after, changed, err = s.encryptNext(ctx, tx, table, after)
				return err
			})
			if err != nil {
				return rows, wrap(err, "encrypt", table.name)
			}
			if changed {
				rows++
			}
		}
	}
	if err := s.awaitScrub(ctx); err != nil {
		return rows, fmt.Errorf("the earlier copies are not erased yet, so run this again: %w", err)
	}
	return rows, nil
}

// encryptNext returns the key of the row that follows after, which is nil if there is none.
func (s *Store) encryptNext(
	ctx context.Context, tx *sql.Tx, table sealedTable, after []any,
) (key []any, changed bool, err error) {
	row := make([]any, len(after)+strings.Count(table.columns, ",")+1)
	targets := make([]any, len(row))
	for i := range row {
		targets[i] = &row[i]
	}
	keyMarks := placeholders(table.key, 1)
	next := fmt.Sprintf(`SELECT %s, %s FROM %s WHERE (%[1]s) > (%[4]s) ORDER BY %[1]s LIMIT 1`,
		table.key, table.columns, table.name, keyMarks)
	if err := tx.QueryRowContext(ctx, s.locking(next), after...).Scan(targets...); errors.Is(err, sql.ErrNoRows) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	key = row[:len(after)]
	for i, column := range strings.Split(table.columns, ", ") {
		value := row[len(key)+i]
		ciphertext, isSealed := s.ciphertextOf(value)
		if isBlank(value) || isSealed && s.keys.IsUnderNewest(ciphertext) {
			continue
		}
		if value, err = s.unseal(value); err == nil {
			_, err = tx.ExecContext(ctx, fmt.Sprintf(`UPDATE %s SET %s = $%d WHERE (%s) = (%s)`,
				table.name, column, len(key)+1, table.key, keyMarks), append(slices.Clone(key), s.sealed(value))...)
		}
		if err != nil {
			return nil, false, fmt.Errorf("%s of %v: %w", column, key, err)
		}
		changed = true
	}
	return key, changed, nil
}

// ForgetOldKeys lets processes start with the newest key alone. It is for after an Encrypt that changed nothing.
func (s *Store) ForgetOldKeys(ctx context.Context) error {
	_, err := s.writer.ExecContext(ctx, `DELETE FROM encryption_keys WHERE id <> $1`, int64(s.keys.Newest()))
	return wrap(err, "forget", "the old keys")
}
