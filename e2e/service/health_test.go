package service_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

func TestPrometheusSeesThatNoWorkerIsPolling(t *testing.T) {
	t.Parallel()
	program, rules := needs.Program(t, "prometheus"), filepath.Join(needs.Root(t), "scripts", "alerts.yml")
	s, address := harness.Serve(t, "--no-worker"), harness.Address(harness.Ports(t))
	settings := writeFile(t, "prometheus.yml", fmt.Appendf(nil, `{"rule_files":[%q],
		"global":{"scrape_interval":"2s","evaluation_interval":"1s"},
		"scrape_configs":[{"job_name":"deedcheck","static_configs":[{"targets":[%q]}]}]}`,
		rules, strings.TrimPrefix(s.URL, "http://")))
	harness.Start(t, exec.Command(program, "--config.file", settings, "--storage.tsdb.path", t.TempDir(),
		"--web.listen-address", address)).AwaitOutput(t, "ready to receive")
	tenant := harness.NewCaller(t, s.URL)
	id := tenant.Start(nil, deed)
	require.JSONEq(t, `{"type":"success","data":{"status":"ready","workers":0}}`, fetch(t, s.URL+"/readyz"))
	needs.Until(t, 200*time.Millisecond, func() bool {
		alerts := fetch(t, "http://"+address+"/api/v1/alerts")
		return strings.Contains(alerts, "DeedcheckNoWorker") && strings.Contains(alerts, "DeedcheckQueueNotServed")
	})
	require.NotContains(t, fetch(t, "http://"+address+"/api/v1/rules"), `"health":"err"`)
	series := fetch(t, s.URL+"/metrics")
	require.Regexp(t, `\ndeedcheck_oldest_running_job_seconds [1-9]`, series)
	text, err := os.ReadFile(rules)
	require.NoError(t, err)
	for _, name := range regexp.MustCompile(`deedcheck_\w+`).FindAllString(string(text), -1) {
		assert.Contains(t, series, "\n"+name, "a rule names a series that does not exist")
	}

	probes := harness.Address(harness.Ports(t))
	s.Worker(t, "--metrics-listen", probes)
	require.Equal(t, job.Completed, tenant.Ended(id).Phase)
	require.Contains(t, fetch(t, s.URL+"/readyz"), `"workers":1`)
	// A workflow of a type that no worker knows fails its task as a panic would.
	_, err = s.Temporal(t).ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{TaskQueue: "deedcheck"}, "Unknown")
	require.NoError(t, err)
	failures := regexp.MustCompile(`temporal_\w+`).FindString(string(text))
	needs.Until(t, 200*time.Millisecond,
		func() bool { return strings.Contains(fetch(t, "http://"+probes+"/metrics"), failures+"{") })

	_, complaint, exitCode := run(t, "worker", "--data", t.TempDir(), "--temporal-address", s.TemporalAddress)
	require.Equal(t, 1, exitCode)
	require.Contains(t, complaint, "this is not the database of the gateway")
}

func TestARestartOnOtherPortsWaitsForNoEarlierSelf(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t)
	tenant, port := harness.NewCaller(t, s.URL), harness.Ports(t)
	id, _ := tenant.Reviewing(deed)
	s.Restart(t, "--temporal-port", strconv.Itoa(port))
	var strangers int
	require.NoError(t, harness.OpenSQLite(t, filepath.Join(s.Data, "temporal.db")).QueryRow(
		`SELECT count(*) FROM cluster_membership WHERE rpc_port NOT BETWEEN $1 AND $1 + 7`, port).Scan(&strangers))
	require.Zero(t, strangers)
	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	require.Equal(t, job.Completed, tenant.Ended(id).Phase)

	files, err := filepath.Glob(filepath.Join(s.Data, "*"))
	require.NoError(t, err)
	require.Contains(t, files, filepath.Join(s.Data, "temporal.db-wal"))
	for _, path := range files {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.True(t, info.Mode().Perm() == 0o600 || runtime.GOOS == "windows", "%s is %s", path, info.Mode())
	}
}

func TestTheTemporalUIAnswersOnlyItsOwnPageByALoopbackName(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t)
	id, events := harness.NewCaller(t, s.URL).Reviewing(deed)
	status := func(method, path, host, site string) int {
		request, err := http.NewRequestWithContext(t.Context(), method,
			s.TemporalUIURL+"/api/v1/namespaces/default/workflows/deed-"+id+path, strings.NewReader("{}"))
		require.NoError(t, err)
		request.Host = host
		request.Header.Set("Sec-Fetch-Site", site)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}
	require.Equal(t, 403, status("GET", "", "rebound.example:8233", "same-origin"))
	require.Equal(t, 403, status("POST", "/cancel", "127.0.0.1.example", "same-origin"))
	require.Equal(t, 403, status("POST", "/cancel", "localhost:8233", "cross-site"))
	require.Equal(t, 200, status("GET", "", "[::1]:9000", "same-origin"))
	require.Equal(t, 200, status("POST", "/cancel", "localhost:8233", "same-origin"))
	require.Equal(t, job.Cancelled, events.Last().Phase)
}
