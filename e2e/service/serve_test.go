// Package service_test runs the deedcheck binary as an operator would.
package service_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

const jobs = harness.Jobs

var deed = harness.PDF(specimen.SeizedApartment().PDF())

func fakeModel(t *testing.T, script ...modeltest.Reply) (fake *modeltest.Server, flags []string) {
	fake = modeltest.Start(script...)
	t.Cleanup(fake.Close)
	return fake, []string{"--llm-provider", "openai", "--llm-base-url", fake.BaseURL("openai"), "--llm-model", "fake"}
}

// run runs deedcheck to its end.
func run(t *testing.T, args ...string) (stdout, stderr string, exitCode int) {
	t.Helper()
	command := harness.Command(t, args...)
	var out, errOut strings.Builder
	command.Stdout, command.Stderr = &out, &errOut
	if err := command.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return out.String(), errOut.String(), command.ProcessState.ExitCode()
}

func fetch(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode)
	return string(body)
}

func writeFile(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func TestServeIsQuietShowsTheRunInTheUIAndStopsCleanly(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t)
	tenant := harness.NewCaller(t, s.URL)
	require.Equal(t, 200, tenant.Do("GET", "/readyz", "").Status)
	id := tenant.Analyze(nil, deed).Last().JobID
	require.Contains(t, fetch(t, s.TemporalUIURL), "<html")
	require.Contains(t, fetch(t, s.TemporalUIURL+"/api/v1/namespaces/default/workflows/deed-"+id), "DeedAnalysis")

	tenant.Reviewing(deed)
	require.Zero(t, s.Stop(t))
	require.Equal(t, fmt.Sprintf("deedcheck    %s\nTemporal UI  %s\n", s.URL, s.TemporalUIURL), s.Output())
}

func TestAMistakeInTheSettingsNamesItsFlag(t *testing.T) {
	t.Parallel()
	port, data := harness.Ports(t), t.TempDir()
	serve := func(flags ...string) string {
		_, stderr, exitCode := run(t, append([]string{
			"serve", "--data", data, "--listen", harness.Address(port + 9),
			"--temporal-port", strconv.Itoa(port), "--temporal-ui-port", strconv.Itoa(port + 8),
		}, flags...)...)
		require.NotZero(t, exitCode)
		return stderr
	}
	for offset, flag := range map[int]string{9: "--listen", 0: "--temporal-port", 7: "--temporal-port",
		8: "--temporal-ui-port"} {
		busy, err := net.Listen("tcp", harness.Address(port+offset))
		require.NoError(t, err)
		require.Regexp(t, fmt.Sprintf(`%d is busy.* %s `, port+offset, flag), serve())
		require.NoError(t, busy.Close())
	}
	for flag, value := range map[string]string{
		"--trusted-proxies": "nginx", "--allowed-origins": "*", "--llm-provider": "other", "--file-retention": "0s",
		"--temporal-address": harness.Address(port), "--database-url": "postgres://" + harness.Address(port) + "/none",
		"--daily-quota": "many",
	} {
		require.Contains(t, serve(flag, value), flag)
	}
	require.Contains(t, serve("--data", harness.Serve(t).Data), "another deedcheck is using")
}

func TestEveryAcceptedJobCompletesAfterKillAndRestart(t *testing.T) {
	t.Parallel()
	stall := modeltest.NewStall()
	fake, flags := fakeModel(t, stall.Reply)
	s := harness.Serve(t, flags...)
	tenant := harness.NewCaller(t, s.URL)
	waiting, _ := tenant.Reviewing(deed)
	ids := []string{waiting, tenant.Start(nil, deed)}
	harness.Await(t, stall.Arrived, "the model call")
	for i := range 10 {
		ids = append(ids, tenant.Start(harness.Fields{"deposit": fmt.Sprint(i+1, "억")}, deed))
	}

	s.Kill()
	fake.Script(modeltest.Well())
	s.Restart(t)
	tenant.Do("POST", jobs+waiting+"/approve", "").Job(t, 200)
	for _, id := range ids {
		j := tenant.Ended(id)
		require.Equal(t, job.Completed, j.Phase)
		require.Equal(t, "DANGER", j.SafetyLevel)
	}
}

func TestJobsThatWereToAskAModelEndAfterARestartWithoutOne(t *testing.T) {
	t.Parallel()
	stall := modeltest.NewStall()
	_, flags := fakeModel(t, stall.Reply)
	s := harness.Serve(t, "--no-worker")
	tenant := harness.NewCaller(t, s.URL)
	first := s.Worker(t, flags...)
	waiting, _ := tenant.Reviewing(deed)
	asking := tenant.Start(nil, deed)
	harness.Await(t, stall.Arrived, "the model call")

	first.Kill()
	s.Worker(t)
	tenant.Do("POST", jobs+waiting+"/approve", "").Job(t, 200)
	for _, id := range []string{asking, waiting} {
		require.Equal(t, "no_model", tenant.Ended(id).Result.Explanation.FailureCause)
	}
}

func TestAnotherWorkerTakesOverFromOneKilledMidActivity(t *testing.T) {
	t.Parallel()
	stall := modeltest.NewStall()
	_, flags := fakeModel(t, stall.Reply, modeltest.Well())
	s := harness.Serve(t, append(flags, "--no-worker")...)
	tenant := harness.NewCaller(t, s.URL)
	events := tenant.Stream(tenant.Start(nil, deed))
	events.Until(job.Queued)

	doomed := s.Worker(t, flags...)
	harness.Await(t, stall.Arrived, "the model call")
	doomed.Kill()
	probes := harness.Address(harness.Ports(t))
	s.Worker(t, append(flags, "--metrics-listen", probes)...)
	require.Equal(t, []job.Phase{job.Queued, job.Parsing, job.Analyzing, job.PostProcessing, job.Completed},
		events.Phases())
	require.EqualValues(t, "model", tenant.Job(events.Last().JobID).Result.Explanation.Source)
	require.Contains(t, fetch(t, "http://"+probes+"/metrics"),
		`deedcheck_model_call_seconds_count{outcome="answered"} 1`)
	require.Empty(t, fetch(t, "http://"+probes+"/readyz"))
}

func TestKeysAreMadeListedAndRevokedWhileServing(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, "--require-api-key")
	secret, _, exitCode := run(t, "keys", "create", "보기 중개", "--daily-quota", "5", "--data", s.Data)
	require.Zero(t, exitCode)
	broker := harness.NewCaller(t, s.URL).With("Authorization", "Bearer "+strings.TrimSpace(secret))
	id := broker.Analyze(nil, deed).Last().JobID

	keyID := strings.Split(secret, "_")[1]
	list, _, _ := run(t, "keys", "list", "--data", s.Data)
	require.Regexp(t, keyID+`.* active +5 +\d +"보기 중개"`, list)
	trail, _, _ := run(t, "audit", id, "--data", s.Data)
	require.Regexp(t, `"actor":"key:`+keyID+`","action":"uploaded"}\n.*"actor":"system","action":"completed"`, trail)

	_, _, exitCode = run(t, "keys", "revoke", keyID, "--data", s.Data)
	require.Zero(t, exitCode)
	broker.Do("GET", jobs+id, "").Refused(t, 401, "INVALID_API_KEY")
}

func TestReadPrintsALineForEachRegistryOrRefusal(t *testing.T) {
	t.Parallel()
	good := writeFile(t, "등기부.pdf", deed.Content)
	stdout, _, exitCode := run(t, "read", good)
	require.Zero(t, exitCode)
	require.Contains(t, stdout, `"doubts":[]`)

	stdout, _, exitCode = run(t, "read", writeFile(t, "empty.pdf", nil), "missing.pdf", good)
	require.Equal(t, 1, exitCode)
	require.Regexp(t,
		`^{.*empty.pdf","error":{"code":"EMPTY_FILE".*\n.*"FILE_UNREADABLE".*\n.*등기부.pdf.*"kind":"seizure".*\n$`,
		stdout)
}
