package service_test

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// These are the commands of docs/operations.md.
func TestAnOperatorSteersJobsFromTheTemporalCLI(t *testing.T) {
	t.Parallel()
	program := needs.Program(t, "temporal")
	s := harness.Serve(t, "--sweep-every", "2s")
	cli := func(line string, more ...string) string {
		output, _ := exec.Command(program,
			append(append(strings.Fields(line), more...), "--address", s.TemporalAddress)...).CombinedOutput()
		return string(output)
	}
	// Lists are updated in the background, and nothing announces it.
	listed := func(query, id string) {
		needs.Until(t, 200*time.Millisecond,
			func() bool { return strings.Contains(cli("workflow list --query", query), id) })
	}
	waiting := func() (tenant *harness.Caller, id, target string, events *harness.Stream) {
		tenant = harness.NewCaller(t, s.URL)
		id, events = tenant.Reviewing(deed)
		return tenant, id, " --workflow-id deed-" + id, events
	}

	tenant, id, target, events := waiting()
	listed(`DeedPhase = "awaiting_approval"`, id)
	require.Contains(t, cli("workflow query --name progress"+target), `"phase":"awaiting_approval"`)
	require.Contains(t, cli("workflow update execute --name set_options"+target, "--input", `{"deposit":"25000"}`),
		"deposit: ")
	require.Contains(t, cli("workflow update execute --name set_options"+target, "--input", `{"deposit":"3억"}`),
		"optionsVersion:2")
	require.Equal(t, 2, events.Until(job.AwaitingApproval).OptionsVersion)
	require.EqualValues(t, 300_000_000, *tenant.Job(id).Options.Deposit)
	require.Contains(t, cli("workflow query --name state"+target), `"deposit":300000000`)
	require.Contains(t, cli("workflow update execute --name approve"+target), "phase:analyzing")
	require.Equal(t, job.Completed, events.Last().Phase)
	listed(`DeedVerdict = "DANGER" AND ExecutionStatus = "Completed"`, id)
	require.Contains(t, cli("workflow describe"+target), "Registry analysis, with review")
	trail, _, _ := run(t, "audit", id, "--data", s.Data)
	require.Regexp(t, `(?s)"operator","action":"options_changed"}.*"operator","action":"approved"`, trail)

	for _, command := range []string{"workflow signal --name cancel", `workflow signal --name cancel --input {"why":1}`,
		"workflow cancel"} {
		_, id, target, events = waiting()
		cli(command + target)
		require.Equal(t, job.Cancelled, events.Last().Phase, command)
		listed(`DeedPhase = "cancelled" AND ExecutionStatus = "Canceled"`, id)
		trail, _, _ = run(t, "audit", id, "--data", s.Data)
		require.Contains(t, trail, `"operator","action":"cancelled"`)
	}

	_, _, target, events = waiting()
	cli("workflow terminate --reason stuck" + target)
	require.Equal(t, job.CodeTerminated, events.Last().Code, "the Schedule triggers Sweep")
	require.Contains(t, cli("schedule trigger --schedule-id deedcheck-sweep"), "Trigger request sent")
}
