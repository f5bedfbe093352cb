// Package store keeps owners, documents, jobs and reports in SQLite or PostgreSQL, with the same SQL and
// a file for each table.
//
// Whatever a running job writes goes through changeRunning, which locks the job's row and refuses a final
// one. That is what lets an activity be retried, or land late, without harm.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/deedcheck/deedcheck/internal/store/keyring"
)

// The errors that callers tell apart.
var (
	ErrNotFound      = errors.New("not found")
	ErrFinal         = errors.New("the job has ended")
	ErrQuotaExceeded = errors.New("the daily quota is used up")
	ErrContradicted  = errors.New("the workflow has forgotten a change of options")
	ErrKeyReused     = errors.New("the Idempotency-Key came with another request before")
	ErrApprovalGone  = errors.New("the approval is no longer the one being processed")
	ErrTooManyOpen   = errors.New("the caller has too many open jobs")
	ErrTooMuchStored = errors.New("the caller has too much stored")
	ErrTooManyLeases = errors.New("the caller has too many leases")
	ErrSignedOut     = errors.New("the browser has been signed out")
	ErrDiskFull      = errors.New("the disk is full")
	ErrUnavailable   = errors.New("the database is unavailable")
)

// busyMilliseconds is how long SQLite waits for another process's write.
const busyMilliseconds = "10000"

// Store is the database. It is safe for concurrent use, also by several processes.
type Store struct {
	// SQLite takes one writer at a time, so writes queue for one connection and reads use others.
	// On PostgreSQL both are the same pool.
	writer, reader *sql.DB
	// postgres is nil on SQLite, and path is empty on PostgreSQL.
	postgres *pgx.ConnConfig
	path     string
	// keys is nil unless content is encrypted. sealMark then begins each encrypted value.
	keys     *keyring.Ring
	sealMark string
	// maySeal says that the database knows of the newest key, so that others will refuse to start without it.
	maySeal bool

	up        atomic.Pointer[uptime]
	scrubbing scrubbing
	// stop ends the work in the background.
	stop    func()
	watcher atomic.Pointer[func(Change)]
	log     *slog.Logger

	// Now is the clock.
	Now func() time.Time
}

// Close releases the connections.
func (s *Store) Close() error {
	s.stop()
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// Secret returns a random value that all processes on this database share, making it on first use.
func (s *Store) Secret(ctx context.Context, name string) (string, error) {
	var value string
	err := s.writer.QueryRowContext(ctx, `INSERT INTO secrets (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING value`, name, rand.Text()).Scan(&value)
	return value, wrap(err, "load secret", name)
}

func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after a commit or with the connection.
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// execAll runs statements that take the same arguments.
func execAll(ctx context.Context, tx *sql.Tx, statements []string, args ...any) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

type scanner interface{ Scan(into ...any) error }

// querier is a pool or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func scanText(row scanner) (text string, err error) {
	err = row.Scan(&text)
	return text, err
}

// locking makes a query lock the rows that it finds. In a transaction SQLite has locked the whole file already.
func (s *Store) locking(query string) string {
	if s.postgres == nil {
		return query
	}
	return query + ` FOR UPDATE`
}

// collect runs a query and scans each row.
func collect[T any](
	ctx context.Context, db querier, scan func(scanner) (T, error), query string, args ...any,
) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// wrap names the operation and its subject, turns "no rows" into ErrNotFound, and marks an outage.
func wrap(err error, operation, subject string) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	} else if outage := outageOf(err); outage != nil {
		err = fmt.Errorf("%w: %w", outage, err)
	}
	return fmt.Errorf("%s %s: %w", operation, subject, err)
}
