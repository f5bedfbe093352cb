// Package workflows holds the Temporal workflows, their messages, and the client and workers that run them.
//
// DeedAnalysis takes one job from upload to its final state. It needs no mutex: a validator refuses
// what the phase does not allow, and a handler changes the phase before it first yields. Every way out
// passes through finish, which waits for the handlers.
//
// Running jobs replay this code after a deploy. Put any change to the order of its commands behind
// workflow.GetVersion; the histories in testdata fail the tests otherwise.
package workflows

import (
	"cmp"
	"errors"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
)

// analysis is the state of one run.
type analysis struct {
	in    runs.Input
	state job.Snapshot
	// events are those that the database has confirmed.
	events []job.Event

	// root is cancelled by Temporal's native cancel, and cancelSignal carries the other kind.
	root         workflow.Context
	cancelSignal workflow.ReceiveChannel
	cancelledBy  job.Actor
	// deadline is nil until the job waits for approval.
	deadline  workflow.Future
	approvals int
	// updating counts the update handlers that are running, and v1Updates those replayed from version 1.
	updating, v1Updates int
	// asksServices is whether the workers have keys. lookedUp is the last look-up, or nil.
	asksServices bool
	lookedUp     *activities.LookUpInput
	// putsOffServices keeps a job that has no quota from spending the government's, until it is approved.
	putsOffServices bool
	// assessed is zero for a run that version 1 took past its approval.
	assessed activities.AssessResult
	// indexedPhase is the phase that the search attribute shows.
	indexedPhase job.Phase
}

var errExpired = errors.New("not approved in time")

// DeedAnalysis reads a job's files, looks the home up, waits for approval if asked to, and writes its report.
// It closes as completed, failed or cancelled, as its job does.
func DeedAnalysis(ctx workflow.Context, in runs.Input) (job.Outcome, error) {
	a := &analysis{
		in:           in,
		state:        job.Snapshot{Phase: job.Queued, Options: in.Options, OptionsVersion: 1},
		events:       []job.Event{},
		root:         ctx,
		cancelSignal: workflow.GetSignalChannel(ctx, runs.CancelSignal),
		indexedPhase: job.Parsing,
	}
	work, stopWork := workflow.WithCancel(ctx)
	var verdict string
	err := a.handleMessages(ctx, stopWork)
	if err == nil {
		verdict, err = a.run(work)
	}
	return a.finish(ctx, a.outcome(verdict, err))
}

func (a *analysis) run(ctx workflow.Context) (verdict string, err error) {
	if err := a.read(ctx); err != nil {
		return "", err
	}
	if err := a.lookUp(ctx); err != nil {
		return "", err
	}
	if err := a.awaitApproval(ctx); err != nil {
		return "", err
	}
	if err := a.assess(ctx); err != nil {
		return "", err
	}
	return a.explain(ctx)
}

// outcome goes by the request to cancel, not by err: an interrupted activity can end in any way.
func (a *analysis) outcome(verdict string, err error) job.Outcome {
	switch {
	case a.cancelled():
		return job.Outcome{Phase: job.Cancelled, By: cmp.Or(a.cancelledBy, job.ByOperator)}
	case errors.Is(err, errExpired):
		return job.Outcome{Phase: job.Expired, Code: job.CodeApprovalExpired}
	case err != nil:
		return job.Outcome{Phase: job.Failed, Code: codeOf(err, job.CodeInternal)}
	default:
		return job.Outcome{Phase: job.Completed, Verdict: verdict}
	}
}

// finish is the one exit.
func (a *analysis) finish(ctx workflow.Context, outcome job.Outcome) (job.Outcome, error) {
	// On a cancelled context every wait below would return at once.
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	a.state.Phase = job.Finishing
	if err := workflow.Await(ctx, func() bool { return workflow.AllHandlersFinished(ctx) }); err != nil {
		return outcome, err
	}

	var ended activities.FinishResult
	in := activities.FinishInput{JobID: a.in.JobID, Outcome: outcome, Published: len(a.events)}
	if err := write(ctx, activities.FinishName, "Write the outcome", noTimeout, in, &ended); err != nil {
		return outcome, err
	}
	outcome = ended.Outcome
	a.state.Phase = outcome.Phase
	a.publish(ended.Events)
	if err := a.setSearchAttributes(ctx, outcome.Phase, outcome.Verdict); err != nil {
		return outcome, err
	}
	if ended.WebhookDue {
		startWebhooksAsV2(ctx, a.in.JobID)
	}

	switch outcome.Phase {
	case job.Completed:
		return outcome, nil
	case job.Failed:
		return outcome, refuse(outcome.Code)
	default:
		return outcome, temporal.NewCanceledError(outcome)
	}
}
