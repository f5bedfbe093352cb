package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/deedcheck/deedcheck/internal/store/migrations"
	"github.com/deedcheck/deedcheck/internal/store/private"
)

// Purpose says what opening a database may change in it.
type Purpose int

// The purposes, each of which allows more than the one before.
const (
	// ToRead changes nothing.
	ToRead Purpose = iota
	// ToWrite makes a database where there is none.
	ToWrite
	// ToServe also upgrades one, unless a process of an earlier release has it open.
	ToServe
	// ToMigrate upgrades it even then.
	ToMigrate
)

// allows says why a database of that schema cannot be opened, if so. isAlone is asked only where it matters.
func (p Purpose) allows(schema int, isAlone func() bool) error {
	switch {
	case schema > migrations.Latest:
		return fmt.Errorf("its schema is version %d and this build knows only %d: run a newer deedcheck",
			schema, migrations.Latest)
	case schema == 0 && p == ToRead:
		return errors.New("it holds no deedcheck data")
	case schema == 0 || schema == migrations.Latest || p == ToMigrate:
		return nil
	case p < ToServe:
		return fmt.Errorf("it is an earlier release's (schema %d), and this command does not upgrade it: "+
			"use that release, or back up, stop it and run deedcheck serve or deedcheck migrate", schema)
	case !isAlone():
		return fmt.Errorf("it is an earlier release's (schema %d), and another process has it open: "+
			"stop every gateway and worker of that release, or if they have stopped run deedcheck migrate", schema)
	}
	return nil
}

// schemaOf takes a query that says whether there is a table of versions.
func schemaOf(ctx context.Context, db *sql.DB, hasVersions string) (schema int, err error) {
	var has bool
	if err = db.QueryRowContext(ctx, hasVersions).Scan(&has); has {
		err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&schema)
	}
	return schema, err
}

func sqliteSource(path string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?"
}

const waitsForWriters = "_pragma=busy_timeout(" + busyMilliseconds + ")"

// OpenSQLite opens the database file at path.
func OpenSQLite(ctx context.Context, path string, purpose Purpose, log *slog.Logger) (*Store, error) {
	s, err := openSQLite(ctx, path, purpose, log)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return s, nil
}

func openSQLite(ctx context.Context, path string, purpose Purpose, log *slog.Logger) (*Store, error) {
	schema, err := sqliteSchema(ctx, path)
	if err == nil {
		err = purpose.allows(schema, func() bool { return hasSQLiteAlone(ctx, path) })
	}
	source := sqliteSource(path) + waitsForWriters + "&_pragma=query_only(on)"
	if err == nil && purpose > ToRead {
		// secure_delete overwrites erased documents instead of leaving them in free pages.
		source = sqliteSource(path) + waitsForWriters + "&_txlock=immediate&_pragma=journal_mode(wal)" +
			"&_pragma=synchronous(full)&_pragma=foreign_keys(on)&_pragma=secure_delete(on)" +
			"&_pragma=journal_size_limit(8000000)"
		err = private.Database(path)
	}
	if err != nil {
		return nil, err
	}
	writer, reader := openKeeping(source), openKeeping(source)
	keepConnections(writer, 1)
	keepConnections(reader, 4)
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	s := &Store{writer: writer, reader: reader, path: path, stop: stop, log: log, Now: time.Now}
	if err := s.prepare(ctx, schema, goose.DialectSQLite3); err != nil || purpose == ToRead {
		return s, err
	}
	if err := s.letShrink(ctx); err != nil {
		log.Warn("the database's file cannot shrink until a start with more room", "cause", err)
	}
	// An earlier process may have ended before it could.
	s.scrubbing.dueSince.Store(time.Now().UnixMilli())
	go s.keepScrubbing(background)
	return s, nil
}

func sqliteSchema(ctx context.Context, path string) (int, error) {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return 0, nil
	}
	db, _ := sql.Open("sqlite", sqliteSource(path)+waitsForWriters)
	defer db.Close()
	return schemaOf(ctx, db, `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'goose_db_version')`)
}

// hasSQLiteAlone relies on each connection to a write-ahead log keeping a shared lock. It tries for a while, since
// processes that start together get in each other's way.
func hasSQLiteAlone(ctx context.Context, path string) bool {
	for range 20 {
		db, _ := sql.Open("sqlite", sqliteSource(path)+"_pragma=locking_mode(exclusive)")
		_, err := db.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`)
		if errors.Join(err, db.Close()) == nil {
			return true
		}
		if schema, _ := sqliteSchema(ctx, path); schema == migrations.Latest {
			return true
		}
		time.Sleep(rand.N(100 * time.Millisecond))
	}
	return false
}

// OpenPostgres connects to a database. Processes that upgrade it together take turns.
func OpenPostgres(ctx context.Context, databaseURL string, purpose Purpose, log *slog.Logger) (*Store, error) {
	config, err := pgx.ParseConfig(databaseURL)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return nil, fmt.Errorf("make the migration lock: %w", err)
	}
	config.RuntimeParams["application_name"] = fmt.Sprint("deedcheck schema ", migrations.Latest)
	pool := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		// A process that is paused in a transaction must not hold up the others for good.
		_, err := conn.Exec(ctx, `SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '30s'`)
		return err
	}))
	keepConnections(pool, 10)
	schema, err := schemaOf(ctx, pool, `SELECT to_regclass('goose_db_version') IS NOT NULL`)
	if err == nil {
		err = purpose.allows(schema, func() bool { return hasPostgresAlone(ctx, pool) })
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open the database: %w", err), pool.Close())
	}
	s := &Store{writer: pool, reader: pool, postgres: config, stop: func() {}, log: log, Now: time.Now}
	if err := s.prepare(ctx, schema, goose.DialectPostgres, goose.WithSessionLocker(locker)); err != nil {
		return nil, err
	}
	return s, nil
}

// hasPostgresAlone goes by the names of the connections. Releases up to version 2 gave theirs none. It tries for a
// while, since a connection outlasts its process by a moment.
func hasPostgresAlone(ctx context.Context, pool *sql.DB) (alone bool) {
	for range 20 {
		err := pool.QueryRowContext(ctx, `SELECT NOT EXISTS (SELECT 1 FROM pg_stat_activity
			WHERE datname = current_database() AND backend_type = 'client backend'
				AND (application_name = '' OR application_name LIKE 'deedcheck schema %')
				AND application_name <> current_setting('application_name'))`).Scan(&alone)
		if alone || err != nil {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	return alone
}

func keepConnections(db *sql.DB, count int) {
	db.SetMaxOpenConns(count)
	db.SetMaxIdleConns(count)
}

// prepare closes the store if it fails.
func (s *Store) prepare(
	ctx context.Context, schema int, dialect goose.Dialect, options ...goose.ProviderOption,
) error {
	if schema == migrations.Latest {
		return nil
	}
	if err := migrations.Up(ctx, s.writer, dialect, options...); err != nil {
		return errors.Join(fmt.Errorf("prepare the database: %w", err), s.Close())
	}
	return nil
}
