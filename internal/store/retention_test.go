package store

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
)

func TestDeleteLeavesNoTraceInTheSQLiteFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	s, err := OpenSQLite(t.Context(), path, ToServe, quiet)
	require.NoError(t, err)
	defer s.Close()
	id := create(t, s, tenant, "1")
	require.Contains(t, onDisk(t, path), "secret words")
	require.NoError(t, s.Delete(t.Context(), id, job.ByCaller))
	require.NotContains(t, onDisk(t, path), "secret words")
	require.NotContains(t, onDisk(t, path), "김가나")
}

func TestPurgeTakesFilesThenReportsAndSparesRunningJobs(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		const day = 24 * time.Hour
		s := open()
		done, running := create(t, s, tenant, "1"), create(t, s, tenant, "2")
		require.NoError(t, s.Save(t.Context(), done, Report, "report", nil))
		finish(t, s, done, job.Completed)
		type kept struct{ files, report, audit bool }
		after := func(days time.Duration, id string) kept {
			s.Now = func() time.Time { return time.Now().Add(days * day) }
			_, err := s.Purge(t.Context(), Retention{Files: 7 * day, Reports: 90 * day, Audit: 365 * day})
			require.NoError(t, err)
			_, noFile := s.File(t.Context(), id, 0)
			j, err := s.Job(t.Context(), id)
			require.Equal(t, noFile == nil, err == nil && j.FilesKept)
			noReport := s.Load(t.Context(), id, Report, new(string))
			return kept{files: noFile == nil, report: noReport == nil, audit: len(actions(t, s, id)) > 0}
		}
		require.Equal(t, kept{files: true, report: true, audit: true}, after(6, done))
		require.Equal(t, kept{report: true, audit: true}, after(8, done))
		require.Equal(t, kept{audit: true}, after(91, done))
		require.Equal(t, kept{files: true}, after(366, running))
		require.Equal(t, len(deed), rowsIn(t, s, "documents"), "only the running job's are left")

		_, _, err := s.CreateKey(t.Context(), "lender", 0, account.Limits{})
		require.NoError(t, err)
		finish(t, s, running, job.Cancelled)
		require.Equal(t, kept{}, after(999, running))
		require.Zero(t, rowsIn(t, s, "files"))
		require.Equal(t, 1, rowsIn(t, s, "credentials"), "a visitor goes with their last job, and a key stays")
	})
}
