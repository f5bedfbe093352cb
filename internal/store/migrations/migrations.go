// Package migrations brings a database of any released schema up to today's. Each migration is one
// transaction. One written in Go uses nothing from the rest of the project, which will go on changing.
package migrations

import (
	"context"
	"database/sql"
	"embed"

	"github.com/pressly/goose/v3"
)

//go:embed 0*.sql
var numbered embed.FS

// Latest is today's schema.
const Latest = 11

// Up applies the migrations that a database lacks.
func Up(ctx context.Context, db *sql.DB, dialect goose.Dialect, options ...goose.ProviderOption) error {
	inGo := goose.WithGoMigrations(
		goose.NewGoMigration(2, &goose.GoFunc{RunTx: splitJobs}, nil),
		goose.NewGoMigration(4, &goose.GoFunc{RunTx: nameHomes}, nil),
	)
	provider, err := goose.NewProvider(dialect, db, numbered, append(options, inGo)...)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
