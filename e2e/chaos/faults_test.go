//go:build unix

package chaos

import (
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
)

// fault is something that goes wrong, for at least some time. strike returns what repairs it.
type fault struct {
	name    string
	atLeast time.Duration
	strike  func(in *installation, dice *rand.Rand) (repair func())
}

const (
	modelFault, workerFault = "model", "worker"
	// longPause outlasts the timeouts of a heartbeat and a workflow task, so that work is handed on and then wakes.
	longPause = 12 * time.Second
)

var faults = []fault{
	{workerFault, 0, func(in *installation, dice *rand.Rand) func() { return pick(dice, in.workers[:]...).kill() }},
	{"gateway", 0, func(in *installation, dice *rand.Rand) func() { return pick(dice, in.gateways[:]...).kill() }},
	{"Temporal", 0, func(in *installation, _ *rand.Rand) func() { return in.temporal.kill() }},
	{"PostgreSQL", 0, func(in *installation, _ *rand.Rand) func() {
		in.postgres.kill()
		return in.postgres.start
	}},
	{modelFault, 0, func(in *installation, dice *rand.Rand) func() {
		in.model.Script(pick(dice, modeltest.Fail(http.StatusServiceUnavailable), modeltest.HangUp(),
			modeltest.RejectKey()))
		return func() {
			in.model.Script()
			for _, worker := range in.workers {
				eventually(in.t, "a probe to find the model well", worker.asksTheModel)
			}
		}
	}},
	{"paused worker", longPause, func(in *installation, dice *rand.Rand) func() {
		return pause(in.t, pick(dice, in.workers[:]...).PID())
	}},
	// The short run ends here.
	{"paused Temporal", longPause, func(in *installation, _ *rand.Rand) func() {
		return pause(in.t, in.temporal.PID())
	}},
	{"paused PostgreSQL", longPause, func(in *installation, _ *rand.Rand) func() {
		return pause(in.t, in.postgres.processes()...)
	}},
	{"paused gateway", longPause, func(in *installation, dice *rand.Rand) func() {
		return pause(in.t, pick(dice, in.gateways[:]...).PID())
	}},
}

const shortRunFaults = 6

// upgrade follows docs/data.md, but for killing the workers in the middle of their work.
var upgrade = fault{"upgrade", 0, func(in *installation, _ *rand.Rand) func() {
	for _, gateway := range in.gateways {
		gateway.Stop(in.t)
	}
	for _, worker := range in.workers {
		worker.Kill()
	}
	in.binary = harness.Binary(in.t)
	return func() { start(in.deedchecks()...) }
}}

func (s *service) kill() (restart func()) {
	require.True(s.t, running(s.Process), "%s exited by itself", s.command())
	s.Kill()
	return func() { start(s) }
}
