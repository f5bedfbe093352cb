package server

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestFullMemoryEvictsTheStalledAndThenTheGreediest(t *testing.T) {
	memory, now := newUploadMemory(10*memoryStep), time.Now()
	memory.now = func() time.Time { return now }
	var evicted []string
	upload := func(name, caller string, steps int) (*countedBody, error) {
		b := memory.admit(nil, caller, func() { evicted = append(evicted, name) })
		return b, b.count(steps*memoryStep - 1)
	}
	fits := func(name, caller string, steps int) *countedBody {
		t.Helper()
		b, err := upload(name, caller, steps)
		require.NoError(t, err)
		return b
	}
	stalled := fits("stalled", "slow", 1)
	now = now.Add(stallTime)
	stored := fits("being stored", "greedy", 4)
	require.NoError(t, stored.pin())
	fits("small", "greedy", 2)
	fits("large", "greedy", 3)

	fits("first", "tenant", 1)
	require.Equal(t, []string{"stalled"}, evicted)
	require.ErrorIs(t, stalled.pin(), errUploadEvicted)
	_, err := upload("largest", "greedy", 4)
	require.ErrorIs(t, err, errUploadEvicted)
	fits("second", "tenant", 3)
	require.Equal(t, []string{"stalled", "large"}, evicted)

	stored.release()
	for range 800 {
		_, _ = upload("tiny", "greedy", 1)
	}
	require.Len(t, memory.arriving, 2+6, "each takes a step, however little it has sent")
	require.EqualValues(t, 4*memoryStep, memory.byCaller["tenant"])
}
