package needs

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

const postgresVariable = "DEEDCHECK_TEST_DATABASE_URL"

// Postgres returns the URL of a new, empty database, which is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv(postgresVariable)
	if server == "" {
		Missing(t, "a PostgreSQL server in "+postgresVariable)
	}
	run := func(statement string) {
		conn, err := pgx.Connect(context.Background(), server)
		require.NoError(t, err)
		defer conn.Close(context.Background())
		_, err = conn.Exec(context.Background(), statement)
		require.NoError(t, err)
	}
	name := "test_" + strings.ToLower(rand.Text())
	run("CREATE DATABASE " + name)
	t.Cleanup(func() { run("DROP DATABASE " + name + " WITH (FORCE)") })

	database, err := url.Parse(server)
	require.NoError(t, err)
	database.Path = name
	return database.String()
}
