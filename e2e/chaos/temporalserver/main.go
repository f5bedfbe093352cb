// Command temporalserver stands in for the programs in Temporal's images, built from the same source.
//
// It is the server, configured by the same environment variables as the image. Under the name
// temporal-sql-tool it is that tool, so that tests run the compose file's own schema script.
package main

import (
	"log"
	"os"
	"path/filepath"

	"go.temporal.io/server/common/authorization"
	"go.temporal.io/server/common/config"
	_ "go.temporal.io/server/common/persistence/sql/sqlplugin/postgresql" // postgres12_pgx
	"go.temporal.io/server/temporal"
	sqltool "go.temporal.io/server/tools/sql"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if filepath.Base(os.Args[0]) == "temporal-sql-tool" {
		return sqltool.RunTool(os.Args)
	}
	settings, err := config.Load(config.WithEmbedded())
	if err != nil {
		return err
	}
	server, err := temporal.NewServer(
		temporal.WithConfig(settings),
		temporal.ForServices(temporal.DefaultServices),
		temporal.WithAuthorizer(authorization.NewNoopAuthorizer()),
		temporal.WithClaimMapper(func(*config.Config) authorization.ClaimMapper {
			return authorization.NewNoopClaimMapper()
		}),
		temporal.InterruptOn(temporal.InterruptCh()),
	)
	if err != nil {
		return err
	}
	return server.Start()
}
