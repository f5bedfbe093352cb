package harness

import (
	"context"
	"crypto/rand"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sethvargo/go-retry"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/deedcheck/deedcheck/internal/runs"
)

// Shared is one Temporal server for a package's tests, each of which gets a namespace. It starts when it is first
// needed, and TestMain stops it.
type Shared struct {
	start  sync.Once
	server *Server
	// ready has namespaces that were made ahead, since Temporal takes up to two seconds to notice search attributes.
	ready    chan namespace
	cleanups []func()
}

type namespace struct {
	name string
	err  error
}

// Namespace returns the server and a namespace that no other test has.
func (s *Shared) Namespace(t testing.TB) (*Server, string) {
	t.Helper()
	s.start.Do(func() {
		lasting := outliving{t, s}
		data, err := os.MkdirTemp("", "temporal")
		require.NoError(t, err)
		lasting.Cleanup(func() { _ = os.RemoveAll(data) })
		server := ServeOn(lasting, data, "--no-worker")
		temporal := server.Temporal(lasting)
		ctx, stop := context.WithCancel(context.Background())
		lasting.Cleanup(stop)
		s.server, s.ready = server, make(chan namespace)
		for range 6 {
			go s.prepare(ctx, temporal)
		}
	})
	require.NotNil(t, s.server, "the shared Temporal did not start")
	made := Await(t, s.ready, "a namespace")
	require.NoError(t, made.err)
	return s.server, made.name
}

func (s *Shared) prepare(ctx context.Context, temporal client.Client) {
	for ctx.Err() == nil {
		name := strings.ToLower(rand.Text())
		_, err := temporal.WorkflowService().RegisterNamespace(ctx, &workflowservice.RegisterNamespaceRequest{
			Namespace: name, WorkflowExecutionRetentionPeriod: durationpb.New(24 * time.Hour),
		})
		if err == nil {
			err = runs.RegisterSearchAttributes(ctx, temporal, name)
		}
		if err == nil {
			err = retry.Constant(ctx, 100*time.Millisecond, func(ctx context.Context) error {
				_, err := temporal.CountWorkflow(ctx,
					&workflowservice.CountWorkflowExecutionsRequest{Namespace: name, Query: `DeedPhase = "parsing"`})
				return retry.RetryableError(err)
			})
		}
		select {
		case s.ready <- namespace{name, err}:
		case <-ctx.Done():
		}
	}
}

// Stop ends the server, if it was started.
func (s *Shared) Stop() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
}

// outliving lets what one test starts last until Stop.
type outliving struct {
	testing.TB
	shared *Shared
}

func (o outliving) Cleanup(cleanup func()) { o.shared.cleanups = append(o.shared.cleanups, cleanup) }
func (outliving) Failed() bool             { return false }
