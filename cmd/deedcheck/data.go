package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/deedcheck/deedcheck/internal/store"
)

type migrateCommand struct {
	Store storeFlags `embed:""`
}

func (c migrateCommand) Run(ctx context.Context) error {
	return c.Store.withStore(ctx, store.ToMigrate, func(*store.Store) error {
		_, err := fmt.Println("The database is up to date.")
		return err
	})
}

type backupCommand struct {
	Into  string     `arg:"" type:"path" help:"Folder to write to. It must not hold a backup already."`
	Store storeFlags `embed:""`
}

func (c backupCommand) Run(ctx context.Context) error {
	if c.Store.DatabaseURL != "" {
		return errors.New("back PostgreSQL up with pg_dump, as docs/data.md shows")
	}
	dir, err := c.Store.dataDir(store.ToRead)
	if err == nil {
		_, err = os.Stat(filepath.Join(dir, "deedcheck.db"))
	}
	if err != nil {
		return fmt.Errorf("--data: %w", err)
	}
	if err := os.MkdirAll(c.Into, 0o700); err != nil {
		return err
	}
	copyOf := func(name, table string) (int, error) {
		return store.BackUpSQLite(ctx, filepath.Join(dir, name), filepath.Join(c.Into, name), table)
	}
	// The application's goes first. A restore loses less if it is the older of the two.
	jobs, err := copyOf("deedcheck.db", "jobs")
	if err != nil {
		return err
	}
	// There is none beside a Temporal that somebody else runs.
	if _, err := copyOf("temporal.db", "executions"); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	_, err = fmt.Printf("Wrote and checked %s, with %d jobs.\n", c.Into, jobs)
	return err
}
