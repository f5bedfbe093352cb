package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"github.com/deedcheck/deedcheck/internal/store/private"
)

// BackUpSQLite copies a database of any schema, which may be in use, to a new file, and reads the copy back. table is
// one that it must have. It returns how many rows the copy has of that.
func BackUpSQLite(ctx context.Context, path, into, table string) (rows int, err error) {
	if _, err := os.Stat(path); err != nil {
		return 0, err
	}
	if _, err := os.Stat(into); err == nil {
		return 0, fmt.Errorf("%s exists already", into)
	}
	partial := into + ".partial"
	_ = os.Remove(partial) // An earlier attempt may have been killed.
	defer os.Remove(partial)
	source, _ := sql.Open("sqlite", sqliteSource(path)+waitsForWriters)
	defer source.Close()
	if err = private.Database(partial); err == nil {
		_, err = source.ExecContext(ctx, `VACUUM INTO $1`, partial)
	}
	if err != nil {
		return 0, fmt.Errorf("copy %s: %w", path, err)
	}
	var verdict string
	copied, _ := sql.Open("sqlite", sqliteSource(partial))
	err = copied.QueryRowContext(ctx,
		`SELECT (SELECT count(*) FROM `+table+`), integrity_check FROM pragma_integrity_check`).Scan(&rows, &verdict)
	if err == nil && verdict != "ok" {
		err = errors.New(verdict)
	}
	if err := errors.Join(err, copied.Close(), syncFile(partial)); err != nil {
		return 0, fmt.Errorf("check the copy of %s: %w", path, err)
	}
	return rows, os.Rename(partial, into)
}

// syncFile is needed because VACUUM INTO leaves that to the system.
func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
