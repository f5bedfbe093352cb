package server

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAFullRoomTurnsOutTheStalledAndThenTheGreediest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := newUploadRoom(10 * roomStep)
		var turnedOut []string
		upload := func(name, caller string, steps int) (*countedBody, error) {
			b := room.admit(nil, caller, func() { turnedOut = append(turnedOut, name) })
			return b, b.count(steps*roomStep - 1)
		}
		fits := func(name, caller string, steps int) *countedBody {
			t.Helper()
			b, err := upload(name, caller, steps)
			require.NoError(t, err)
			return b
		}
		stalled := fits("stalled", "slow", 1)
		time.Sleep(stallTime)
		stored := fits("being stored", "greedy", 4)
		require.NoError(t, stored.settle())
		fits("small", "greedy", 2)
		fits("large", "greedy", 3)

		fits("first", "tenant", 1)
		require.Equal(t, []string{"stalled"}, turnedOut)
		require.ErrorIs(t, stalled.settle(), errNoUploadRoom)
		_, err := upload("largest", "greedy", 4)
		require.ErrorIs(t, err, errNoUploadRoom)
		fits("second", "tenant", 3)
		require.Equal(t, []string{"stalled", "large"}, turnedOut)

		stored.release()
		for range 800 {
			_, _ = upload("tiny", "greedy", 1)
		}
		require.Len(t, room.arriving, 2+6, "each takes a step, however little it has sent")
		require.EqualValues(t, 4*roomStep, room.byCaller["tenant"])
	})
}
