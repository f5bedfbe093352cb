package server_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/server"
)

func TestEverySubscriberGetsEveryEvent(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	tenant, held := g.caller(), g.holds.next(activities.AssessName)
	id, first := tenant.Reviewing(cleanDeed)
	subscribers := []*harness.Stream{first}
	for range 5 {
		subscribers = append(subscribers, tenant.Stream(id))
	}
	leaves := tenant.Open("GET", jobs+id+"/stream", "", nil)
	require.NoError(t, leaves.Body.Close())
	resumed := tenant.With("Last-Event-ID", "3").Stream(id)

	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	first.Until(job.Analyzing)
	require.Contains(t, g.scrape(), `deedcheck_progress_reads_total{source="query"}`)
	close(held.release)
	first.Last()

	want := []job.Phase{job.Queued, job.Parsing, job.AwaitingApproval, job.Analyzing, job.PostProcessing, job.Completed}
	for _, subscriber := range append(subscribers, tenant.Stream(id)) {
		require.Equal(t, want, subscriber.Phases())
		require.Equal(t, first.Events, subscriber.Events)
	}
	require.Equal(t, want[3:], resumed.Phases())
	require.Equal(t, want[5:], tenant.With("Last-Event-ID", "5").Stream(id).Phases())
	require.Equal(t, http.StatusNoContent, tenant.With("Last-Event-ID", "6").Do("GET", jobs+id+"/stream", "").Status)
}

// pipeListener serves connections that have no buffer, so that one whose client is not reading is always full.
type pipeListener struct {
	net.Listener
	conns chan net.Conn
	close func()
}

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error {
	l.close()
	return nil
}

func TestASubscriberWhoStopsReadingHoldsUpNobodyAndMissesNothing(t *testing.T) {
	g := newGateway(t, func(c *server.Config, _ *activities.Activities) { c.RequestTimeout = time.Hour })
	_, secret, err := g.work.Store.CreateKey(t.Context(), "lender", 0, account.Limits{})
	require.NoError(t, err)
	lender := g.caller().With("Authorization", "Bearer "+secret)
	id, reading := lender.Reviewing(cleanDeed)

	stalled, served := net.Pipe()
	defer stalled.Close()
	conns := make(chan net.Conn, 1)
	conns <- served
	go func() {
		assert.NoError(t, g.server.Serve(pipeListener{conns: conns, close: sync.OnceFunc(func() { close(conns) })}))
	}()
	_, err = fmt.Fprintf(stalled, "GET %s/stream HTTP/1.0\r\nAuthorization: Bearer %s\r\n\r\n", jobs+id, secret)
	require.NoError(t, err)
	// Once a byte has come, the gateway is stuck in the middle of a write.
	_, err = stalled.Read(make([]byte, 1))
	require.NoError(t, err)

	lender.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	require.Equal(t, job.Completed, reading.Last().Phase)
	rest, err := io.ReadAll(stalled)
	require.NoError(t, err)
	require.Equal(t, len(reading.Events), strings.Count(string(rest), "\ndata: "))
}

func TestAJobThatEndsJustAsItIsSubscribedTo(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	tenant := g.caller()
	for i := range 20 {
		held := g.holds.next(activities.AssessName)
		id := tenant.Start(harness.Fields{"deposit": fmt.Sprint(i+1, "억")}, cleanDeed)
		harness.Await(t, held.reached, "the assessment")
		// Each round lets the job get a little further before the subscription lands.
		close(held.release)
		for range i {
			tenant.Do("GET", "/healthz", "")
		}
		require.Equal(t, plainPhases, tenant.Stream(id).Phases())
	}
}

func TestAStreamOutlastsTheServersTimeouts(t *testing.T) {
	const timeout, heartbeat = 2 * time.Second, 1500 * time.Millisecond
	g := newGateway(t, func(c *server.Config, _ *activities.Activities) {
		c.RequestTimeout, c.Heartbeat = timeout, heartbeat
		c.RequestRate, c.MaxStreams, c.AllowedOrigins = 100, 5, []string{"https://app.example"}
	})
	tenant := g.caller().With("Accept-Encoding", "gzip")
	posted := tenant.Analyze(harness.Fields{"review": "true"}, cleanDeed)
	id := posted.Until(job.AwaitingApproval).JobID
	fetched := tenant.Stream(id)
	fetched.Until(job.AwaitingApproval)
	const beats = ": heartbeat\n\n: heartbeat\n\n"
	idle := tenant.With("Last-Event-ID", fmt.Sprint(len(fetched.Events))).Open("GET", jobs+id+"/stream", "", nil)
	heard, err := io.ReadAll(io.LimitReader(idle.Body, int64(len(beats))))
	require.NoError(t, err)
	require.Equal(t, beats, string(heard))
	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	require.Equal(t, job.Completed, posted.Last().Phase)
	require.Equal(t, job.Completed, fetched.Last().Phase)
}

func TestStreamsWorkWithNoWorker(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	tenant := g.caller()
	id, live := tenant.Reviewing(cleanDeed)
	g.workers.Stop()

	tenant.Stream(id).Until(job.AwaitingApproval)
	// This is a worker saving a state just before it dies.
	_, err := g.work.Store.Advance(t.Context(), id, job.Snapshot{Revision: 9, Phase: job.Analyzing, OptionsVersion: 1})
	require.NoError(t, err)
	live.Until(job.Analyzing)
	tenant.Do("DELETE", jobs+id, "").Job(t, 200)
	require.Equal(t, job.Cancelled, live.Last().Phase)
}

func TestShutdownEndsStreamsWithoutCancellingTheirJobs(t *testing.T) {
	g := newGateway(t, nil)
	id, events := g.caller().Reviewing(cleanDeed)
	require.NoError(t, g.server.Shutdown(t.Context()))
	_, open := events.Next()
	require.False(t, open)
	j, err := g.work.Store.Job(t.Context(), id)
	require.NoError(t, err)
	require.Equal(t, job.AwaitingApproval, j.Phase)
}

func TestAnOutageDoesNotStopAnEventSourceForGood(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	tenant := g.caller()
	id, _ := tenant.Reviewing(cleanDeed)
	require.Equal(t, 200, tenant.Do("GET", "/readyz", "").Status)
	require.NoError(t, g.work.Store.Close())

	require.Contains(t, string(tenant.With("Accept", "text/event-stream").Do("GET", jobs+id+"/stream", "").Body),
		"retry:")
	tenant.Do("GET", jobs+id, "").Refused(t, 500, "INTERNAL_ERROR")
	require.Contains(t, string(tenant.Do("GET", "/readyz", "").Body), `"dependency":"database"`)
	require.Equal(t, 200, tenant.Do("GET", "/healthz", "").Status)
}
