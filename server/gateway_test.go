package server_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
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
	"github.com/deedcheck/deedcheck/internal/runs"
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

var (
	sharedTemporal harness.Shared
	// onPostgres is set while the tests run for the second time, and repeated has the names of those that do.
	onPostgres bool
	repeated   sync.Map
)

// TestMain runs the tests on SQLite and then, unless they are to be short, some again on PostgreSQL.
func TestMain(m *testing.M) {
	code := m.Run()
	if onPostgres = !testing.Short(); onPostgres && code == 0 {
		code = m.Run()
	}
	sharedTemporal.Stop()
	os.Exit(code)
}

// alsoOnPostgres marks a test that depends on locks or notifications, or is the one to reach some of the store's SQL.
func alsoOnPostgres(t *testing.T) { repeated.Store(t.Name(), true) }

func openStore(t *testing.T) (*store.Store, error) {
	if !onPostgres {
		return store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "d.db"), store.ToServe, quiet)
	}
	test, _, _ := strings.Cut(t.Name(), "/")
	if _, marked := repeated.Load(test); !marked {
		t.Skip("does not depend on the database")
	}
	t.Log("on PostgreSQL")
	return store.OpenPostgres(t.Context(), needs.Postgres(t), store.ToServe, quiet)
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
	host      *harness.Server
	namespace string
	// ahead is how far the store's clock is from the real one.
	ahead atomic.Int64
}

func newGateway(t *testing.T, edit func(*server.Config, *activities.Activities)) *gateway {
	return newGatewayOn(t, sharedTemporal.Namespace, edit)
}

// ownTemporal is for a test that kills it.
func ownTemporal(t testing.TB) (*harness.Server, string) {
	return harness.Serve(t, "--no-worker"), client.DefaultNamespace
}

func newGatewayOn(
	t *testing.T, host func(testing.TB) (*harness.Server, string), edit func(*server.Config, *activities.Activities),
) *gateway {
	t.Parallel()
	db, err := openStore(t)
	require.NoError(t, err)
	g := &gateway{t: t, holds: &holds{}}
	g.host, g.namespace = host(t)
	temporal := g.host.Dial(t, g.namespace, grpc.WithChainUnaryInterceptor(g.holds.interceptCall))
	// Starting from noon in Seoul, no test sees the quota day change.
	toNoon := time.Until(locale.Day(time.Now()).In(locale.Seoul).Add(12 * time.Hour))
	db.Now = func() time.Time { return time.Now().Add(toNoon + time.Duration(g.ahead.Load())) }
	g.work = &activities.Activities{
		Store: db, Temporal: temporal, Metrics: metrics.New(), Log: quiet,
		Retention: store.Retention{Files: time.Hour, Reports: 2 * time.Hour, Audit: 3 * time.Hour},
	}
	// With so slow a poll, every event has to arrive by being announced.
	config := server.Config{RequestTimeout: time.Minute, Heartbeat: time.Hour, Poll: time.Hour, ServesMetrics: true}
	if edit != nil {
		edit(&config, g.work)
	}
	require.NoError(t, db.SetRetention(t.Context(), g.work.Retention, false))
	g.workers, err = workflows.StartWorkers(g.work, workflows.Limits{ModelConcurrency: 2, OCRConcurrency: 1},
		worker.Options{Interceptors: []interceptor.WorkerInterceptor{g.holds}})
	require.NoError(t, err)
	warnings := slog.New(slog.NewTextHandler(logOnFailure(t), &slog.HandlerOptions{Level: slog.LevelWarn}))
	g.server, err = server.New(t.Context(), config, db, runs.Client{Temporal: temporal, Namespace: g.namespace},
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
	_ = g.work.Temporal.GetWorkflow(ctx, runs.JobID(id), "").Get(ctx, nil)
	run, err := g.work.Temporal.DescribeWorkflowExecution(ctx, runs.JobID(id), "")
	require.NoError(g.t, err)
	require.Equal(g.t, status, run.WorkflowExecutionInfo.Status.String())
}

// sweep runs Sweep as if that much time had passed.
func (g *gateway) sweep(later time.Duration) (result workflows.SweepResult) {
	g.t.Helper()
	g.ahead.Store(int64(later))
	run, err := g.work.Temporal.ExecuteWorkflow(g.t.Context(),
		client.StartWorkflowOptions{TaskQueue: runs.UpkeepQueue},
		workflows.Sweep, runs.SweepInput{})
	require.NoError(g.t, err)
	require.NoError(g.t, run.Get(g.t.Context(), &result))
	return result
}

// awaitSweep sweeps until one has a result. Sweep goes by Temporal's list, which is updated in the background.
func (g *gateway) awaitSweep(result workflows.SweepResult) {
	g.t.Helper()
	needs.Until(g.t, time.Millisecond, func() bool { return g.sweep(time.Minute) == result })
}

// scrape returns the gateway's metrics.
func (g *gateway) scrape() string {
	return string(g.caller().Do("GET", "/metrics", "").Body)
}

// logOnFailure returns a writer whose text is shown if the test fails. It may be written to after the test has ended.
func logOnFailure(t *testing.T) io.Writer {
	file, err := os.Create(filepath.Join(t.TempDir(), "gateway.log"))
	require.NoError(t, err)
	t.Cleanup(func() {
		_ = file.Close()
		if text, _ := os.ReadFile(file.Name()); t.Failed() {
			t.Logf("the gateway logged:\n%s", text)
		}
	})
	return file
}
