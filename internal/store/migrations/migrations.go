// Package migrations brings a database of any released schema up to today's. Each migration is one
// transaction. One written in Go uses nothing from the rest of the project, which will go on changing.
package migrations

import (
	"context"
	"database/sql"
	"embed"
	"fmt"

	"github.com/pressly/goose/v3"
)

//go:embed 0*.sql
var numbered embed.FS

// Up applies the migrations that a database lacks, and refuses one from a newer build.
func Up(ctx context.Context, db *sql.DB, dialect goose.Dialect, options ...goose.ProviderOption) error {
	inGo := goose.WithGoMigrations(
		goose.NewGoMigration(2, &goose.GoFunc{RunTx: splitJobs}, nil),
		goose.NewGoMigration(4, &goose.GoFunc{RunTx: nameHomes}, nil),
	)
	provider, err := goose.NewProvider(dialect, db, numbered, append(options, inGo)...)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err == nil && found > known {
		return fmt.Errorf("its schema is version %d and this build knows only %d: run a newer deedcheck", found, known)
	}
	return err
}
