package devserver

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"time"

	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/persistence/sql/sqlplugin"
	sqliteplugin "go.temporal.io/server/common/persistence/sql/sqlplugin/sqlite"
	sqliteschema "go.temporal.io/server/schema/sqlite"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/deedcheck/deedcheck/internal/store/private"
)

const (
	// schemaVersion is recorded in the database, since Temporal neither checks nor upgrades a SQLite schema.
	schemaVersion = sqliteschema.Version + "/" + sqliteschema.VisibilityVersion
	// historyRetention is how long a closed run stays in the UI.
	historyRetention = 72 * time.Hour
)

// sqlitePath escapes a path for use after "file:".
func sqlitePath(path string) string {
	return (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
}

// openPrivate opens a database that is its owner's alone, making the file if there is none.
func openPrivate(path string) (*sql.DB, error) {
	if err := private.Database(path); err != nil {
		return nil, err
	}
	return sql.Open("sqlite", "file:"+sqlitePath(path))
}

// lockFolder keeps a second server off the same files. SQLite's own lock works on every system, and
// goes with the process however that ends.
func lockFolder(dir string) (io.Closer, error) {
	db, err := openPrivate(filepath.Join(dir, "temporal.lock"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(context.Background(),
		`PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT`); err != nil {
		return nil,
			errors.Join(fmt.Errorf("another deedcheck is using %s: stop it, or choose another folder with --data (%w)",
				dir, err), db.Close())
	}
	return db, nil
}

// prepareDatabase creates the database on first use, and the namespace if it is new.
func prepareDatabase(c Config) (*config.SQL, error) {
	path := filepath.Join(c.Dir, "temporal.db")
	found, err := prepareFile(context.Background(), path)
	if err != nil {
		return nil, fmt.Errorf("prepare %s: %w", path, err)
	}
	if found != schemaVersion {
		return nil, fmt.Errorf("%s has Temporal schema %s and this build needs %s: let the build that made it finish "+
			"its running jobs, then delete the file; jobs and reports are kept in deedcheck.db",
			path, found, schemaVersion)
	}

	database := &config.SQL{
		PluginName: sqliteplugin.PluginName, DatabaseName: sqlitePath(path),
		ConnectAttributes: map[string]string{
			"mode": "rwc", "journal_mode": "wal", "synchronous": "FULL",
			// A deleted job's history is overwritten in the file, and in the log the next time that goes round.
			"secure_delete": "on", "journal_size_limit": "4100000",
		},
	}
	namespace, err := sqliteschema.NewNamespaceConfig(clusterName, c.Namespace, false, c.SearchAttributes)
	if err != nil {
		return nil, err
	}
	namespace.Detail.Config.Retention = durationpb.New(historyRetention)
	return database, sqliteschema.CreateNamespaces(database, namespace)
}

// prepareFile returns the version of the schema at path, and changes nothing in a file that has another.
func prepareFile(ctx context.Context, path string) (version string, err error) {
	db, err := openPrivate(path)
	if err != nil {
		return "", err
	}
	if version, err = ensureSchema(ctx, db); err == nil && version == schemaVersion {
		// The server would wait up to a minute for its earlier self, which may have had other ports. The folder's
		// lock shows that no other is running.
		_, err = db.ExecContext(ctx, `DELETE FROM cluster_membership`)
	}
	return version, errors.Join(err, db.Close())
}

// ensureSchema returns the version of the schema. If there is none it installs one, in a single transaction, so that
// a crash cannot leave half of it.
func ensureSchema(ctx context.Context, db *sql.DB) (version string, err error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return "", err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after a commit.

	if _, err := tx.ExecContext(ctx,
		`CREATE TABLE IF NOT EXISTS deedcheck_schema (version TEXT NOT NULL)`); err != nil {
		return "", err
	}
	if err := tx.QueryRowContext(ctx, `SELECT version FROM deedcheck_schema`).
		Scan(&version); !errors.Is(err, sql.ErrNoRows) {
		return version, err
	}
	if err := sqliteschema.SetupSchemaOnDB(schemaTx{tx: tx}); err != nil {
		return "", err
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO deedcheck_schema VALUES ($1)`, schemaVersion); err != nil {
		return "", err
	}
	return schemaVersion, tx.Commit()
}

// schemaTx lends a transaction to Temporal's schema installer, which calls nothing but Exec.
type schemaTx struct {
	sqlplugin.AdminDB
	tx *sql.Tx
}

func (s schemaTx) Exec(statement string, args ...any) error {
	_, err := s.tx.Exec(statement, args...)
	return err
}
