package store

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store/keyring"
	"github.com/deedcheck/deedcheck/internal/store/migrations"
)

func TestLatestIsTheLastMigration(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		schema, err := schemaOf(t.Context(), open().reader, `SELECT TRUE`)
		require.NoError(t, err)
		require.Equal(t, migrations.Latest, schema)
	})
}

func TestReadingMakesNoDatabase(t *testing.T) {
	dir := t.TempDir()
	_, err := OpenSQLite(t.Context(), filepath.Join(dir, "d.db"), ToRead, quiet)
	require.ErrorContains(t, err, "no deedcheck data")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestAKeyBindsNobodyUntilItIsAdopted(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		path := filepath.Join(t.TempDir(), "keys.json")
		_, err := keyring.AddKey(path)
		require.NoError(t, err)
		keys, err := keyring.Load(path)
		require.NoError(t, err)
		server, command := open(), open()
		id := create(t, server, tenant, "plain")
		require.NoError(t, command.UseKeys(t.Context(), keys))
		require.Equal(t, load(t, server, id), load(t, command, id))
		_, err = command.Create(t.Context(), tenant, newJob(command, tenant, "sealed"), deed)
		require.ErrorContains(t, err, "restart the service with it first")
		require.NoError(t, server.Ping(t.Context()))
	})
}

func TestAClockThatJumpsYearsAheadPurgesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		const day = 24 * time.Hour
		s, keep := open(), Retention{Files: 7 * day, Reports: 90 * day, Audit: 365 * day}
		before := time.Now().AddDate(-3, 0, 0)
		s.Now = func() time.Time { return before }
		finish(t, s, create(t, s, tenant, "one"), job.Completed)
		require.NoError(t, s.saveClock(t.Context(), before.UnixMilli(), 0))

		s.Now = time.Now
		for range 3 {
			purged, err := s.Purge(t.Context(), keep)
			require.NoError(t, err)
			require.Zero(t, purged)
		}
		require.NoError(t, s.TrustClock(t.Context()))
		_, err := s.Purge(t.Context(), keep)
		require.NoError(t, err)
		require.Zero(t, rowsIn(t, s, "jobs"))
	})
}
