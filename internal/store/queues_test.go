package store

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
)

func TestPlacesGoByTurnsAndAreToldOnlyWhenTheyAreNews(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s, now := open(), time.Now()
		s.Now = func() time.Time { return now }
		var ids []string
		for i, key := range []string{"greedy", "greedy", "greedy", "other"} {
			j := newJob(s, tenant, fmt.Sprint(i))
			j.FairKey, now = key, now.Add(time.Millisecond)
			_, err := s.Create(t.Context(), tenant, j, deed)
			require.NoError(t, errors.Join(err, s.JoinQueue(t.Context(), j.ID, job.ScanQueue)))
			ids = append(ids, j.ID)
		}
		told := func() (places []int) {
			require.NoError(t, s.UpdateQueuePositions(t.Context()))
			for _, id := range ids {
				places = append(places, load(t, s, id).Latest().QueuePosition)
			}
			return places
		}
		require.Equal(t, []int{0, 0, 0, 0}, told(), "a short wait is not worth an event")
		now = now.Add(noticedWait)
		require.Equal(t, []int{1, 3, 4, 2}, told())
		require.NoError(t, s.LeaveQueue(t.Context(), load(t, s, ids[0])))
		finish(t, s, ids[3], job.Cancelled)
		require.Equal(t, []int{0, 1, 2, 0}, told())
		told()
		require.Len(t, load(t, s, ids[1]).Events, 3)
	})
}
