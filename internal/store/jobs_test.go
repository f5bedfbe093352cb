package store

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func TestAJobAndItsFilesComeBackWholeToTheirOwnerOnly(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		first := create(t, open(), tenant, "1")
		s := open()
		second := create(t, s, tenant, "2")

		j, err := s.Job(t.Context(), first)
		require.NoError(t, err)
		require.Equal(t, tenant.Network, j.Network)
		require.True(t, j.FilesKept)
		require.Equal(t, "김가나", j.LandlordName)
		require.Equal(t, job.StatusPending, j.Latest().Status)
		for index, want := range slices.Concat(deed[0].Files, deed[1].Files) {
			file, err := s.File(t.Context(), first, index)
			require.NoError(t, err)
			require.Equal(t, want.Name, file.Name)
			require.Equal(t, string(want.Content), string(file.Content))
		}

		create(t, s, visitor("b"), "1")
		page, total, err := s.OwnJobs(t.Context(), tenant.Owner.ID, 0, 1)
		require.NoError(t, err)
		require.Equal(t, 2, total)
		require.Equal(t, 1, len(page))
		require.Equal(t, second, page[0].ID)
	})
}

func TestFiftyIdenticalUploadsAreOneJob(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		gateways := []*Store{open(), open()}
		var ids sync.Map
		var uploads sync.WaitGroup
		for i := range 50 {
			uploads.Go(func() {
				s := gateways[i%2]
				if j, err := s.Create(t.Context(), tenant, newJob(s, tenant, "same"), deed); assert.NoError(t, err) {
					ids.Store(j.ID, true)
				}
			})
		}
		uploads.Wait()
		stored, total, err := gateways[0].OwnJobs(t.Context(), tenant.Owner.ID, 0, 100)
		require.NoError(t, err)
		require.Equal(t, 1, total)
		for id := range ids.Range {
			require.Equal(t, stored[0].ID, id)
		}
	})
}

func TestOnlyARunningOrCompletedJobKeepsItsKey(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		for _, phase := range []job.Phase{job.Completed, job.Failed, job.Cancelled, job.Expired} {
			id := create(t, s, tenant, string(phase))
			finish(t, s, id, phase)
			require.Equal(t, phase == job.Completed, id == create(t, s, tenant, string(phase)), phase)
		}
		id := create(t, s, tenant, "changed")
		_, err := s.Advance(t.Context(), id, job.Snapshot{Revision: 1, Phase: job.Parsing, OptionsVersion: 2})
		require.NoError(t, err)
		require.NotEqual(t, id, create(t, s, tenant, "changed"))
	})
}

func TestALateOrRepeatedSnapshotChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		id := create(t, s, tenant, "1")
		newer := job.Snapshot{
			Revision: 2, Phase: job.Parsing, OptionsVersion: 2, Options: terms.Options{Language: "en"},
			OptionsBy: job.ByOperator,
		}
		for _, snapshot := range []job.Snapshot{newer, {Revision: 1, Phase: job.Queued, OptionsVersion: 1}, newer} {
			j, err := s.Advance(t.Context(), id, snapshot)
			require.NoError(t, err)
			require.Equal(t, job.Parsing, j.Phase)
			require.Equal(t, newer.Options, j.Options)
			require.Equal(t, 3, len(j.Events))
		}
		require.Equal(t, []string{tenant.Credential.ID + " uploaded", "operator options_changed"}, actions(t, s, id))
	})
}

func TestAFinalJobRefusesEveryWrite(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		id := create(t, s, tenant, "1")
		finish(t, s, id, job.Cancelled)
		before, err := s.Job(t.Context(), id)
		require.NoError(t, err)

		_, err = s.Advance(t.Context(), id, job.Snapshot{Revision: 9, Phase: job.Analyzing})
		require.ErrorIs(t, err, ErrFinal)
		require.ErrorIs(t, s.Reserve(t.Context(), id, Approval{}), ErrFinal)
		require.ErrorIs(t, s.Save(t.Context(), id, Report, "late", nil), ErrFinal)
		require.ErrorIs(t, s.SaveRefusal(t.Context(), id, job.Refuse(job.CodeFilesGone)), ErrFinal)
		require.ErrorIs(t, s.SaveReadings(t.Context(), id, nil, nil, func(*job.Job) {}), ErrFinal)
		require.ErrorIs(t, s.SaveApproval(t.Context(), id, "late", "이다라"), ErrFinal)
		require.Equal(t, before, finish(t, s, id, job.Completed))
	})
}

func TestABrokenAuditTableStopsNoJob(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		_, err := s.writer.Exec(`DROP TABLE audit`)
		require.NoError(t, err)
		id := create(t, s, tenant, "1")
		require.NoError(t, s.Reserve(t.Context(), id, Approval{By: job.ByCaller}))
		finish(t, s, id, job.Completed)
		j, err := s.Job(t.Context(), id)
		require.NoError(t, err)
		require.Equal(t, job.Charged, j.Hold)
	})
}

func TestAChangeOfOptionsLandsThoughADroppedTaskUsedItsRevision(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		id, changed := create(t, s, tenant, "1"), terms.Options{Deposit: new(int64(300_000_000))}
		_, err := s.Advance(t.Context(), id, job.Snapshot{Revision: 3, Phase: job.AwaitingApproval, OptionsVersion: 1})
		require.NoError(t, err)
		j, err := s.Advance(t.Context(), id,
			job.Snapshot{Revision: 2, Phase: job.Parsing, OptionsVersion: 2, Options: changed})
		require.NoError(t, err)
		require.Equal(t, changed, j.Options)
		require.Equal(t, job.AwaitingApproval, j.Phase)
	})
}
