//go:build unix

package service_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
)

func TestAPauseOfTemporalDoesNotAbortAModelCall(t *testing.T) {
	t.Parallel()
	stall := modeltest.NewStall()
	fake, flags := fakeModel(t, stall.Reply)
	s := harness.Serve(t, append(flags, "--no-worker")...)
	s.Worker(t, flags...)
	tenant := harness.NewCaller(t, s.URL)
	id := tenant.Start(nil, deed)
	harness.Await(t, stall.Arrived, "the model call")

	require.NoError(t, syscall.Kill(s.PID(), syscall.SIGSTOP))
	time.Sleep(4 * time.Second) // This is the fault itself, not a wait for anything.
	require.NoError(t, syscall.Kill(s.PID(), syscall.SIGCONT))
	stall.Release()

	require.EqualValues(t, "model", tenant.Ended(id).Result.Explanation.Source)
	require.Equal(t, 1, len(fake.Requests()), "calls that were paid for")
}
