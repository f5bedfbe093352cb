package store

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
)

func TestEveryFilterSeeksInItsOwnIndexAndSortsNothing(t *testing.T) {
	s, err := OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "d.db"), ToServe, quiet)
	require.NoError(t, err)
	defer s.Close()
	w := Window{From: time.Unix(1, 0), Before: time.Unix(9, 0), After: &Cursor{At: 5000, ID: "x"}, Limit: 20}
	for filter, index := range map[JobFilter]string{
		{}:                         "jobs_listed",
		{Status: job.StatusFailed}: "jobs_by_status",
		{Verdict: "SAFE", Status: job.StatusCompleted}:       "jobs_by_verdict",
		{UniqueNumber: "1", Verdict: "SAFE"}:                 "jobs_by_home",
		{Reference: "1", UniqueNumber: "1", Verdict: "SAFE"}: "jobs_by_reference",
	} {
		picked := s.selectJobs("key:a", filter).within(w, "created_at", time.Time.UnixMilli)
		steps, err := collect(t.Context(), s.reader, func(row scanner) (step string, err error) {
			err = row.Scan(new(int), new(int), new(int), &step)
			return step, err
		}, "EXPLAIN QUERY PLAN "+selectJob+picked.newestFirst(w, "created_at"), picked.args...)
		require.NoError(t, err)
		assert.Regexp(t, `SEARCH jobs USING INDEX `+index+` .*created_at>\? AND \(created_at,id\)<`, steps[0])
		assert.NotContains(t, strings.Join(steps, " "), "TEMP B-TREE")
	}
}

func TestTheCountFollowsDeletionRetentionAndAMergeAndACursorSplitsATie(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s, other, now := open(), visitor("b"), time.Now()
		s.Now = func() time.Time { return now }
		listed := func() (seen int) {
			w := Window{Limit: 1}
			for more := true; more; {
				page, total, err := s.FindJobs(t.Context(), tenant.Owner.ID, JobFilter{}, w)
				require.NoError(t, err)
				seen, w.After, more = seen+len(page.Rows), page.Next, page.Next != nil
				require.True(t, more || seen == total, "%d listed and %d counted", seen, total)
			}
			return seen
		}
		var ids []string
		for i := range 4 {
			ids = append(ids, create(t, s, tenant, fmt.Sprint(i)))
		}
		create(t, s, tenant, "0")
		require.Equal(t, 4, listed())
		for range 2 {
			require.NoError(t, s.Delete(t.Context(), ids[0], job.ByCaller))
		}
		require.Equal(t, 3, listed())

		finish(t, s, ids[1], job.Completed)
		now = now.Add(2 * time.Hour)
		_, err := s.Purge(t.Context(), Retention{Files: time.Hour, Reports: time.Hour, Audit: time.Hour})
		require.NoError(t, err)
		require.Equal(t, 2, listed())

		create(t, s, other, "0")
		require.NoError(t, s.Admit(t.Context(), other, tenant.Owner.ID, visitor("c").Credential, true))
		require.Equal(t, 3, listed())
	})
}
