package fair

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCallersTakeTurnsHoweverMuchOneHasSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate, release, entered := NewGate(2, 1), make(chan struct{}), make(chan string, 20)
		send := func(ctx context.Context, key string) {
			go func() {
				err := gate.Do(ctx, key, func() error { entered <- key; <-release; return nil })
				assert.Equal(t, ctx.Err(), err)
			}()
			synctest.Wait()
		}
		for range 8 {
			send(t.Context(), "greedy")
		}
		require.Len(t, entered, 1)
		leaving, leave := context.WithCancel(t.Context())
		send(t.Context(), "second")
		send(leaving, "impatient")
		send(t.Context(), "third")
		leave()
		synctest.Wait()
		release <- struct{}{}
		synctest.Wait()
		require.Equal(t, []string{"greedy", "second", "third"}, []string{<-entered, <-entered, <-entered})
		close(release)
		synctest.Wait()
		require.Empty(t, gate.callers)
	})
}

func TestOneCallersHeavyWorkLeavesCoresToOthers(t *testing.T) {
	greedy, release, entered := For(t.Context(), "greedy"), make(chan struct{}), make(chan struct{})
	defer close(release)
	for range cores.each {
		go Heavy(greedy, func() error { entered <- struct{}{}; <-release; return nil }) //nolint:errcheck
		<-entered
	}
	impatient, leave := context.WithTimeout(greedy, time.Millisecond)
	defer leave()
	require.ErrorIs(t, Heavy(impatient, func() error { return nil }), context.DeadlineExceeded)
	require.NoError(t, Heavy(For(t.Context(), "other"), func() error { return nil }))
}
