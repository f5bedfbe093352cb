package server_test

import (
	"context"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"
	"google.golang.org/grpc"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/server"
	"github.com/deedcheck/deedcheck/workflows"
)

const jobs = harness.Jobs

var (
	quiet       = slog.New(slog.DiscardHandler)
	cleanDeed   = harness.PDF(specimen.CleanApartment().PDF())
	seizedDeed  = harness.PDF(specimen.SeizedApartment().PDF())
	plainPhases = []job.Phase{job.Queued, job.Parsing, job.Analyzing, job.PostProcessing, job.Completed}
)

// onPostgres is set while the tests run for the second time.
var onPostgres bool

// TestMain runs the tests on SQLite and then, unless they are to be short, on PostgreSQL.
func TestMain(m *testing.M) {
	code := m.Run()
	if onPostgres = !testing.Short(); onPostgres && code == 0 {
		code = m.Run()
	}
	os.Exit(code)
}

func openStore(t *testing.T) (*store.Store, error) {
	if !onPostgres {
		return store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "d.db"), quiet)
	}
	t.Log("on PostgreSQL")
	return store.OpenPostgres(t.Context(), needs.Postgres(t), quiet)
}

// gateway is a gateway and its workers in this process, where the race detector sees them and a test can
// hold an activity. Temporal is the real server, in a deedcheck that does nothing else.
type gateway struct {
	t       *testing.T
	url     string
	server  *server.Server
	work    *activities.Activities
	workers *workflows.Workers
	holds   *holds
	// host is the process that runs Temporal.
	host *harness.Server
	// ahead is how far the store's clock is from the real one.
	ahead atomic.Int64
}

func newGateway(t *testing.T, edit func(*server.Config, *activities.Activities)) *gateway {
	t.Parallel()
	db, err := openStore(t)
	require.NoError(t, err)
	g := &gateway{t: t, host: harness.Serve(t, "--no-worker"), holds: &holds{}}
	temporal := g.host.Temporal(t, grpc.WithChainUnaryInterceptor(g.holds.interceptCall))
	// Starting from noon in Seoul, no test sees the quota day change.
	toNoon := time.Until(job.Day(time.Now()).In(locale.Seoul).Add(12 * time.Hour))
	db.Now = func() time.Time { return time.Now().Add(toNoon + time.Duration(g.ahead.Load())) }
	g.work = &activities.Activities{
		Store: db, Temporal: temporal, Metrics: metrics.New(), Log: quiet,
		Retention: store.Retention{Files: time.Hour, Reports: 2 * time.Hour, Audit: 3 * time.Hour},
	}
	// With so slow a poll, every event has to arrive by being announced.
	config := server.Config{RequestTimeout: time.Minute, Heartbeat: time.Hour, Poll: time.Hour}
	if edit != nil {
		edit(&config, g.work)
	}
	g.workers, err = workflows.StartWorkers(g.work, workflows.Limits{ModelConcurrency: 2, OCRConcurrency: 1},
		worker.Options{Interceptors: []interceptor.WorkerInterceptor{g.holds}})
	require.NoError(t, err)
	// Shown if the test fails.
	warnings := slog.New(slog.NewTextHandler(g.host, &slog.HandlerOptions{Level: slog.LevelWarn}))
	g.server, err = server.New(t.Context(), config, db, workflows.Client{Temporal: g.work.Temporal},
		g.work.Metrics, warnings)
	require.NoError(t, err)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	g.url = "http://" + listener.Addr().String()
	go func() { assert.NoError(t, g.server.Serve(listener)) }()
	t.Cleanup(func() {
		// The test's context has ended by now, so this does not wait for open connections.
		assert.NoError(t, g.server.Shutdown(t.Context()))
		g.workers.Stop()
		assert.NoError(t, db.Close())
	})
	return g
}

// newSequentialGateway is for a test that sends one request at a time. It would show the race detector, which runs
// the short tests, nothing that the others do not.
func newSequentialGateway(t *testing.T, edit func(*server.Config, *activities.Activities)) *gateway {
	if testing.Short() {
		t.Skip("sends one request at a time")
	}
	return newGateway(t, edit)
}

func (g *gateway) caller() *harness.Caller {
	return harness.NewCaller(g.t, g.url)
}

// quotaUsed returns what a job's caller has held or been charged.
func (g *gateway) quotaUsed(id string) int {
	j, err := g.work.Store.Job(g.t.Context(), id)
	require.NoError(g.t, err)
	used, err := g.work.Store.QuotaUsed(g.t.Context(), j.OwnerID)
	require.NoError(g.t, err)
	return used
}

// requireClosedAs waits for a job's workflow to close, and checks the status that operators see.
func (g *gateway) requireClosedAs(id, status string) {
	g.t.Helper()
	ctx, cancel := context.WithTimeout(g.t.Context(), harness.Timeout)
	defer cancel()
	_ = g.work.Temporal.GetWorkflow(ctx, activities.WorkflowID(id), "").Get(ctx, nil)
	run, err := g.work.Temporal.DescribeWorkflowExecution(ctx, activities.WorkflowID(id), "")
	require.NoError(g.t, err)
	require.Equal(g.t, status, run.WorkflowExecutionInfo.Status.String())
}

// sweep runs Sweep as if that much time had passed.
func (g *gateway) sweep(later time.Duration) (result workflows.SweepResult) {
	g.t.Helper()
	g.ahead.Store(int64(later))
	run, err := g.work.Temporal.ExecuteWorkflow(g.t.Context(),
		client.StartWorkflowOptions{TaskQueue: workflows.UpkeepQueue},
		workflows.Sweep, workflows.SweepInput{})
	require.NoError(g.t, err)
	require.NoError(g.t, run.Get(g.t.Context(), &result))
	return result
}

// awaitSweep sweeps until one has a result. Sweep goes by Temporal's list, which is updated in the background.
func (g *gateway) awaitSweep(result workflows.SweepResult) {
	g.t.Helper()
	require.Eventually(g.t, func() bool { return g.sweep(time.Minute) == result }, harness.Timeout, time.Millisecond)
}

// scrape returns the gateway's metrics.
func (g *gateway) scrape() string {
	return string(g.caller().Do("GET", "/metrics", "").Body)
}
