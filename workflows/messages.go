package workflows

import (
	"cmp"
	"errors"

	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
)

// Temporal allows a run 2,000 updates. These caps keep either kind from using up the other's.
const (
	maxOptionChanges = 100
	maxApprovals     = 500
)

// handleMessages must run before anything blocks: an update with no handler by then is rejected.
// Registering a handler can run it at once, so the state is complete before this is called.
func (a *analysis) handleMessages(ctx workflow.Context, stopWork workflow.CancelFunc) error {
	workflow.Go(ctx, func(ctx workflow.Context) {
		// Repeats are read too, so that none is left unhandled. A raw value takes any payload, or none.
		for {
			var payload converter.RawValue
			a.cancelSignal.Receive(ctx, &payload)
			a.cancelledBy = cmp.Or(a.cancelledBy, runs.ActorOfSignal(payload))
			stopWork()
		}
	})
	return errors.Join(
		workflow.SetQueryHandlerWithOptions(ctx, runs.ProgressQuery,
			func() ([]job.Event, error) { return a.events, nil },
			workflow.QueryHandlerOptions{Description: "The job's events so far, in order."}),
		workflow.SetQueryHandlerWithOptions(ctx, runs.StateQuery,
			func() (runs.State, error) { return a.current(), nil },
			workflow.QueryHandlerOptions{Description: "The phase, the options and their version."}),
		workflow.SetUpdateHandlerWithOptions(ctx, runs.SetOptionsUpdate, a.setOptions, workflow.UpdateHandlerOptions{
			Validator: a.validateOptions, Description: `Change options before approval, as in {"deposit":"3억"}.`,
		}),
		workflow.SetUpdateHandlerWithOptions(ctx, runs.ApproveUpdate, a.approve, workflow.UpdateHandlerOptions{
			Validator: a.validateApproval, Description: "Hold one unit of quota and let a waiting job go on.",
		}),
	)
}

func (a *analysis) current() runs.State {
	return runs.State{Phase: a.state.Phase, Options: a.state.Options, OptionsVersion: a.state.OptionsVersion}
}

// cancelled reports whether either kind of cancel has arrived. It looks into the channel because
// an update can run before the signal's goroutine does.
func (a *analysis) cancelled() bool {
	return a.cancelledBy != "" || a.cancelSignal.Len() > 0 || a.root.Err() != nil
}

// admitting is the phase that a new update meets. A job that is about to finish counts as finishing.
func (a *analysis) admitting() job.Phase {
	if a.cancelled() || a.expired() {
		return job.Finishing
	}
	return a.state.Phase
}

// update is one run of an update's handler.
type update struct {
	*analysis
	by job.Actor
	// v1 is set for one that is replayed from a history of version 1.
	v1 bool
}

// beginUpdate returns an update, and a context that no cancel reaches: whatever it starts must be settled
// before the job ends. The handler defers end.
func (a *analysis) beginUpdate(ctx workflow.Context) (update, workflow.Context) {
	u := update{analysis: a, by: runs.ActorOfUpdate(workflow.GetCurrentUpdateInfo(ctx).ID), v1: a.replaysV1Update(ctx)}
	if !u.v1 {
		a.updating++
	}
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	return u, ctx
}

func (u update) end() {
	if !u.v1 {
		u.updating--
	}
}

// saveForSender stores the state for as long as the update's sender can wait. If that fails, it goes on in the
// background, so that the row is right as soon as the database is back.
func (u update) saveForSender(ctx workflow.Context) error {
	if u.v1 {
		return u.saveBy(ctx, write, runs.HandlerTimeout)
	}
	err := u.saveBy(ctx, writeWithRetries, runs.HandlerTimeout)
	if err != nil && codeOf(err, "") == "" {
		// Only the end of the job can make this one fail.
		workflow.Go(ctx, func(ctx workflow.Context) { _ = u.saveBy(ctx, writeWithRetries, noTimeout) })
	}
	return err
}
