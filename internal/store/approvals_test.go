package store

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
)

func TestOnlyTheApprovalThatReservesNamesTheLandlord(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		id, revision := create(t, s, tenant, "1"), 0
		enter := func(phase job.Phase) int {
			revision++
			_, err := s.Advance(t.Context(), id, job.Snapshot{Revision: revision, Phase: phase, OptionsVersion: 1})
			require.NoError(t, err)
			return revision
		}
		require.NoError(t, s.SaveApproval(t.Context(), id, "first", "이다라"))
		require.NoError(t, s.SaveApproval(t.Context(), id, "second", "박마바"))
		require.Equal(t, "김가나", load(t, s, id).Landlord(), "storing an approval changes nothing")

		timedOut := Approval{By: job.ByCaller, ID: "first", Revision: enter(job.Reserving)}
		require.NoError(t, s.Reserve(t.Context(), id, timedOut))
		require.Equal(t, "이다라", load(t, s, id).Landlord())
		enter(job.AwaitingApproval)
		require.Equal(t, "김가나", load(t, s, id).Landlord(), "its sender was told that it failed")

		next := Approval{By: job.ByCaller, ID: "unknown", Revision: enter(job.Reserving)}
		require.ErrorIs(t, s.Reserve(t.Context(), id, next), ErrApprovalGone)
		next.ID = "second"
		require.NoError(t, s.Reserve(t.Context(), id, next))
		require.ErrorIs(t, s.Reserve(t.Context(), id, timedOut), ErrApprovalGone, "an attempt that lands late")
		require.Equal(t, "박마바", finish(t, s, id, job.Completed).Landlord())
		require.Equal(t, 1, used(t, s, tenant.Owner.ID))
		require.Zero(t, rowsIn(t, s, "approvals"))
	})
}

func TestAnApprovalOverQuotaNamesNobody(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		for _, digest := range []string{"1", "2"} {
			require.NoError(t, s.Reserve(t.Context(), create(t, s, tenant, digest), Approval{}))
		}
		id := create(t, s, tenant, "3")
		require.NoError(t, s.SaveApproval(t.Context(), id, "first", "이다라"))
		require.ErrorIs(t, s.Reserve(t.Context(), id, Approval{By: job.ByCaller, ID: "first"}), ErrQuotaExceeded)
		require.Equal(t, "김가나", load(t, s, id).Landlord())
	})
}
