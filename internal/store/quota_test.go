package store

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
)

func TestOnlyACompletedJobIsChargedAndOnlyOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		for _, phase := range []job.Phase{job.Failed, job.Cancelled, job.Expired, job.Completed} {
			id := create(t, s, tenant, string(phase))
			require.NoError(t, s.Reserve(t.Context(), id, Approval{}))
			require.NoError(t, s.Reserve(t.Context(), id, Approval{}))
			require.Equal(t, 1, used(t, s, tenant.Owner.ID))
			finish(t, s, id, phase)
			require.Equal(t, map[bool]job.Hold{true: job.Charged}[phase == job.Completed], finish(t, s, id, phase).Hold)
		}
		require.Equal(t, 1, used(t, s, tenant.Owner.ID))
		require.Equal(t, 1, used(t, s, tenant.Network))
	})
}

func TestJobsRacingForTheLastUnitsOfOneNetwork(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		workers := []*Store{open(), open()}
		results := make(chan error)
		for i := range 12 {
			id := create(t, workers[0], visitor(uuid.NewString()), "1")
			go func() { results <- workers[i%2].Reserve(t.Context(), id, Approval{}) }()
		}
		won := 0
		for range 12 {
			if err := <-results; err == nil {
				won++
			} else {
				require.ErrorIs(t, err, ErrQuotaExceeded)
			}
		}
		require.Equal(t, 2, won)
		require.Equal(t, 2, used(t, workers[0], tenant.Network))
	})
}

func TestAHoldGoesBackToItsOwnDay(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		old := create(t, s, tenant, "1")
		require.NoError(t, s.Reserve(t.Context(), old, Approval{}))
		s.Now = func() time.Time { return time.Now().Add(24 * time.Hour) }
		require.NoError(t, s.Reserve(t.Context(), create(t, s, tenant, "2"), Approval{}))
		finish(t, s, old, job.Cancelled)
		require.Equal(t, 1, used(t, s, tenant.Owner.ID))
	})
}
