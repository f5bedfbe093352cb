package workflows

import (
	"cmp"

	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
)

const reserveSummary = "Hold one unit of the daily quota"

// awaitApproval returns once the job holds a unit of quota. A job without review is approved at once.
func (a *analysis) awaitApproval(ctx workflow.Context) error {
	if a.cancelled() {
		return workflow.ErrCanceled
	}
	if !a.in.Review {
		a.state.Phase = job.Reserving
		return a.reserveUnasked(ctx)
	}

	waiting, stopTimer := workflow.WithCancel(ctx)
	defer stopTimer()
	a.deadline = workflow.NewTimerWithOptions(waiting, cmp.Or(a.in.ApprovalTimeout, runs.DefaultApprovalTimeout),
		workflow.TimerOptions{Summary: "Approval deadline"})
	if err := a.enter(ctx, job.AwaitingApproval); err != nil {
		return err
	}
	// An approval accepted in time may reserve past the deadline; the job expires only if that fails.
	if err := workflow.Await(ctx, func() bool { return a.state.Phase == job.Analyzing || a.expired() }); err != nil {
		return err
	}
	if a.expired() {
		return errExpired
	}
	return nil
}

func (a *analysis) expired() bool {
	return a.state.Phase == job.AwaitingApproval && a.deadline.IsReady()
}

// reserveUnasked cannot be cancelled: whether the hold exists must be settled before the job ends.
func (a *analysis) reserveUnasked(ctx workflow.Context) error {
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	in := activities.ReserveInput{JobID: a.in.JobID}
	return write(ctx, activities.ReserveName, reserveSummary, outageTimeout, in, nil)
}

func (a *analysis) validateApproval(approval runs.Approval) error {
	if code := a.admitting().RefusesApproval(); code != "" {
		return refuse(code)
	}
	if seen := approval.OptionsVersion; seen != nil && *seen != a.state.OptionsVersion {
		return refuse(job.CodeStaleOptions)
	}
	if a.approvals >= maxApprovals {
		return refuse(job.CodeTooManyChanges)
	}
	return nil
}

func (a *analysis) approve(ctx workflow.Context, approval runs.Approval) (runs.State, error) {
	u, ctx := a.beginUpdate(ctx)
	defer u.end()
	a.state.Phase = job.Reserving
	a.approvals++

	err := u.saveForSender(ctx)
	if err == nil && !a.cancelled() {
		in := activities.ReserveInput{
			JobID: a.in.JobID, ApprovedBy: u.by, ApprovalID: approval.ID, Revision: a.state.Revision,
		}
		err = writeWithRetries(ctx, activities.ReserveName, reserveSummary, runs.HandlerTimeout, in, nil)
	}
	switch {
	case a.admitting() == job.Finishing:
		// finish is waiting for this handler, and releases the hold if there is one.
		return runs.State{}, refuse(job.CodeFinished)
	case err == nil:
		a.state.Phase = job.Analyzing
		return a.current(), nil
	}

	a.state.Phase = job.AwaitingApproval
	// The sender needs to hear why the approval failed, whether or not this save does too.
	_ = u.saveForSender(ctx)
	return runs.State{}, refuse(codeOf(err, job.CodeReserveFailed))
}
