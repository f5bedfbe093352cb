//go:build unix

package chaos

import (
	"context"
	"errors"
	"net/http"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
)

// The subtests share one installation, and each leaves it as it found it. Starting it is a test too:
// four processes migrate an empty database and register the search attributes at once.
func TestScaledOut(t *testing.T) {
	in := install(t)

	t.Run("any gateway streams and steers any job", func(t *testing.T) {
		first := in.newCaller(t)
		second := first.At(in.gateways[1].url())
		id, here := first.Reviewing(plainPlan(0).file)
		there := second.Stream(id)
		second.Do(http.MethodPost, harness.Jobs+id+"/approve", "").Job(t, http.StatusOK)

		want := []job.Phase{
			job.Queued, job.Parsing, job.AwaitingApproval, job.Analyzing, job.PostProcessing, job.Completed,
		}
		require.Equal(t, want, here.Phases())
		require.Equal(t, want, there.Phases())
		require.Equal(t, job.Completed, in.webhooks.await(id)[0].Phase)
	})

	t.Run("a worker that is told to stop finishes its model call", func(t *testing.T) {
		// With one worker left, it is known which has the call.
		require.Zero(t, in.workers[1].Stop(t))
		stall, calls := modeltest.NewStall(), len(in.model.Requests())
		in.model.Script(stall.Reply)
		caller, p := in.newCaller(t), plainPlan(1)
		id := caller.Start(p.options, p.file)
		harness.Await(t, stall.Arrived, "the call")

		draining := in.workers[0]
		require.NoError(t, syscall.Kill(draining.PID(), syscall.SIGTERM))
		draining.AwaitOutput(t, "stopping")
		start(in.workers[1])
		require.True(t, running(draining.Process), "it left without waiting for the answer")
		stall.Release()
		harness.Await(t, draining.Exited(), "the worker to stop")

		require.Equal(t, explain.FromModel, caller.Ended(id).Result.Explanation.Source)
		require.Len(t, in.model.Requests(), calls+1, "the answer was paid for once")
		start(draining)
	})

	t.Run("a gateway that is told to stop hands its streams to another", func(t *testing.T) {
		caller := in.newCaller(t)
		id, events := caller.Reviewing(plainPlan(2).file)
		require.Zero(t, in.gateways[0].Stop(t))
		_, open := events.Next()
		require.False(t, open)

		other := caller.At(in.gateways[1].url())
		resumed := other.With("Last-Event-ID", "3").Stream(id)
		other.Do(http.MethodPost, harness.Jobs+id+"/cancel", "").Job(t, http.StatusAccepted)
		require.Equal(t, []job.Phase{job.Cancelled}, resumed.Phases())
		start(in.gateways[0])
	})

	t.Run("Temporal is reached over TLS", func(t *testing.T) { testTemporalTLS(t, in) })

	t.Run("a database that is paused or down gets 503 and a time to come back", func(t *testing.T) {
		caller := in.newCaller(t)
		id, events := caller.Reviewing(plainPlan(4).file)
		for _, strike := range []func() (repair func()){
			func() func() { return pause(t, in.postgres.processes()...) },
			func() func() { in.postgres.kill(); return in.postgres.start },
		} {
			repair := strike()
			for _, answer := range []harness.Answer{
				caller.Do(http.MethodGet, harness.Jobs+id, ""), caller.Upload(nil, plainPlan(5).file),
			} {
				answer.Refused(t, http.StatusServiceUnavailable, "UNAVAILABLE")
				require.Equal(t, "database 1", answer.Details["dependency"]+" "+answer.Header.Get("Retry-After"))
			}
			repair()
			awaitReady(in.deedchecks()...)
		}
		// Temporal lost its database too, and lists its workers before it can reach a workflow again.
		eventually(t, "the cancel to get through", func(context.Context) error {
			answer := caller.Do(http.MethodPost, harness.Jobs+id+"/cancel", "")
			if answer.Details["dependency"] == "temporal" {
				return errors.New(string(answer.Body))
			}
			require.Equal(t, http.StatusAccepted, answer.Status, string(answer.Body))
			return nil
		})
		require.Equal(t, job.Cancelled, events.Last().Phase, "a stream stays open through both")
	})

	t.Run("readiness follows Temporal and the database", func(t *testing.T) {
		for _, outage := range []struct {
			dependency string
			kill       func() (restart func())
		}{
			{"temporal", in.temporal.kill},
			{"database", func() func() { in.postgres.kill(); return in.postgres.start }},
		} {
			restart := outage.kill()
			refusal := harness.NewCaller(t, in.gateways[0].url()).Do(http.MethodGet, "/readyz", "")
			require.Contains(t, string(refusal.Body), `"dependency":"`+outage.dependency+`"`)
			for _, s := range in.deedchecks() {
				require.NoError(t, s.answers(t.Context(), "/readyz", http.StatusServiceUnavailable))
				require.NoError(t, s.answers(t.Context(), "/healthz", http.StatusOK))
			}
			restart()
			awaitReady(in.deedchecks()...)
		}
	})
}
