//go:build unix

package chaos

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	temporallog "go.temporal.io/sdk/log"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/standin"
)

const (
	namespace = "deedcheck"
	// waitLimit bounds every wait. Recovery stacks several of Temporal's timeouts, so it is longer than the harness's.
	waitLimit = 5 * time.Minute
	// retryEvery paces polls and retries.
	retryEvery = 200 * time.Millisecond
)

// installation is the compose file's topology, with stand-ins for all that is outside it.
type installation struct {
	t                 testing.TB
	postgres          *postgres
	temporal          *service
	gateways, workers [2]*service
	model             *modeltest.Server
	webhooks          *receiver
	services          *standin.Server
	// outside has the settings that name those, and binary is the deedcheck to start.
	outside []string
	binary  string
	// client is an operator's view of Temporal.
	client client.Client
}

// service is a process that can be started again on the same address.
type service struct {
	*harness.Process
	t       testing.TB
	address string
	command func() *exec.Cmd
	ready   func(context.Context) error
}

func (s *service) url() string { return "http://" + s.address }

// start starts the services together, and waits until each is ready.
func start(services ...*service) {
	for _, s := range services {
		s.Process = harness.Start(s.t, s.command())
	}
	awaitReady(services...)
}

func awaitReady(services ...*service) {
	for _, s := range services {
		eventually(s.t, s.address+" to be ready", func(ctx context.Context) error {
			require.True(s.t, running(s.Process), "%s exited by itself", s.command())
			return s.ready(ctx)
		})
	}
}

// install starts everything.
func install(t testing.TB) *installation {
	in := installDependencies(t)
	start(in.deedchecks()...)
	return in
}

// installDependencies starts all but the gateways and workers.
func installDependencies(t testing.TB) *installation {
	if testing.Short() {
		t.Skip("starts PostgreSQL and a Temporal server")
	}
	port := harness.Ports(t)
	in := &installation{t: t, postgres: startPostgres(t, port), model: modeltest.Start(), webhooks: startReceiver(t)}
	t.Cleanup(in.model.Close)
	in.binary, in.services = harness.Binary(t), standin.New(t)
	in.services.KnowVilla(24_000)
	in.outside = []string{
		"DEEDCHECK_LLM_PROVIDER=openai", "DEEDCHECK_LLM_BASE_URL=" + in.model.BaseURL("openai"),
		"DEEDCHECK_LLM_MODEL=" + modeltest.ModelName, "DEEDCHECK_LLM_API_KEY=" + modeltest.APIKey,
		"DEEDCHECK_WEBHOOK_URL=" + in.webhooks.url, "DEEDCHECK_WEBHOOK_SECRET=" + webhookSecret,
		"DEEDCHECK_PUBLIC_DATA_KEY=" + standin.Key, "DEEDCHECK_PUBLIC_DATA_URL=" + in.services.URL,
		"DEEDCHECK_PUBLIC_DATA_RATE=1000", "DEEDCHECK_PUBLIC_DATA_DAILY_QUOTA=10000000",
		"DEEDCHECK_SWEEP_EVERY=3s", "DEEDCHECK_REMINDER_HOURS=0-24",
	}
	in.startTemporal(port + 5)
	for i := range 2 {
		in.gateways[i] = in.deedcheck(port+1+i, "serve", "--no-worker", "--require-api-key", "--listen")
		in.workers[i] = in.deedcheck(port+3+i, "worker", "--metrics-listen")
	}
	return in
}

func (in *installation) deedchecks() []*service {
	return slices.Concat(in.gateways[:], in.workers[:])
}

// deedcheck describes a gateway or a worker. The last of args is the flag that takes its address.
func (in *installation) deedcheck(port int, args ...string) *service {
	s := &service{t: in.t, address: harness.Address(port)}
	s.command = func() *exec.Cmd {
		return in.command(append(slices.Clone(args), s.address)...)
	}
	s.ready = func(ctx context.Context) error { return s.answers(ctx, "/readyz", http.StatusOK) }
	return s
}

func (in *installation) command(args ...string) *exec.Cmd {
	command := harness.Command(in.t, args...)
	command.Path, command.Env = in.binary, slices.Concat(command.Env, in.outside, []string{
		"DEEDCHECK_DATABASE_URL=" + in.postgres.url(appDatabase),
		"DEEDCHECK_TEMPORAL_ADDRESS=" + in.temporal.address, "DEEDCHECK_TEMPORAL_NAMESPACE=" + namespace,
	})
	return command
}

func (s *service) answers(ctx context.Context, path string, status int) error {
	_, err := s.get(ctx, path, status)
	return err
}

func (s *service) asksTheModel(ctx context.Context) error {
	series, err := s.get(ctx, "/metrics", http.StatusOK)
	if bytes.Contains(series, []byte("\ndeedcheck_model_paused 1")) {
		return errors.New("it is still paused")
	}
	return err
}

func (s *service) get(ctx context.Context, path string, status int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url()+path, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != status {
		return nil, fmt.Errorf("%s answered %d", path, response.StatusCode)
	}
	return io.ReadAll(response.Body)
}

// startTemporal takes nine ports from port up.
func (in *installation) startTemporal(port int) {
	t, root := in.t, needs.Root(in.t)
	program := filepath.Join(root, "bin", "temporalserver")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "./temporalserver")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	run(t, build)
	// The second time is every later `docker compose up`.
	in.installTemporalSchema(program)
	in.installTemporalSchema(program)

	settings := []string{
		"DB=postgres12_pgx", "POSTGRES_SEEDS=127.0.0.1", "DB_PORT=" + strconv.Itoa(in.postgres.port),
		"POSTGRES_USER=postgres",
		"BIND_ON_IP=127.0.0.1", "LOG_LEVEL=error",
		"DYNAMIC_CONFIG_FILE_PATH=" + filepath.Join(root, "scripts", "temporal-settings.yaml"),
		fmt.Sprint("FRONTEND_HTTP_PORT=", port+8),
	}
	for i, name := range []string{"FRONTEND", "HISTORY", "MATCHING", "WORKER"} {
		settings = append(settings, fmt.Sprint(name, "_GRPC_PORT=", port+i),
			fmt.Sprint(name, "_MEMBERSHIP_PORT=", port+4+i))
	}
	var err error
	in.client, err = client.NewLazyClient(client.Options{
		HostPort: harness.Address(port), Namespace: namespace,
		Logger: temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler)),
	})
	require.NoError(t, err)
	t.Cleanup(in.client.Close)
	in.temporal = &service{t: t, address: harness.Address(port), ready: in.ensureNamespace, command: func() *exec.Cmd {
		command := exec.Command(program)
		command.Env = settings
		return command
	}}
	start(in.temporal)
}

func (in *installation) installTemporalSchema(program string) {
	tools := in.t.TempDir()
	require.NoError(in.t, os.Symlink(program, filepath.Join(tools, "temporal-sql-tool")))
	script := exec.Command(filepath.Join(needs.Root(in.t), "scripts", "temporal-schema.sh"))
	script.Env = []string{
		"PATH=" + tools, "SQL_PLUGIN=postgres12_pgx", "SQL_HOST=127.0.0.1",
		"SQL_PORT=" + strconv.Itoa(in.postgres.port), "SQL_USER=postgres",
	}
	run(in.t, script)
}

// ensureNamespace succeeds once the namespace can be used.
func (in *installation) ensureNamespace(ctx context.Context) error {
	_, err := in.client.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{Namespace: namespace})
	if err != nil {
		// Whether this worked shows in the next count.
		_, _ = in.client.WorkflowService().RegisterNamespace(ctx, &workflowservice.RegisterNamespaceRequest{
			Namespace: namespace, WorkflowExecutionRetentionPeriod: durationpb.New(72 * time.Hour),
		})
	}
	return err
}

// createKey returns the secret of a new API key. A quota of 0 is unlimited.
func (in *installation) createKey(dailyQuota int) string {
	secret, err := in.command("keys", "create", "test", "--daily-quota", strconv.Itoa(dailyQuota)).Output()
	require.NoError(in.t, err)
	return strings.TrimSpace(string(secret))
}

// newCaller returns a user of the first gateway, with a key of their own.
func (in *installation) newCaller(t testing.TB) *harness.Caller {
	return harness.NewCaller(t, in.gateways[0].url()).With("Authorization", "Bearer "+in.createKey(0))
}

func running(process *harness.Process) bool {
	select {
	case <-process.Exited():
		return false
	default:
		return true
	}
}

func run(t testing.TB, command *exec.Cmd) {
	t.Helper()
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s: %s", command, output)
}

// eventually polls what has no event to wait on.
func eventually(t testing.TB, what string, check func(context.Context) error) {
	t.Helper()
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(retryEvery) {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		err := check(ctx)
		cancel()
		if err == nil {
			return
		}
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s: %v", what, err)
	}
}
