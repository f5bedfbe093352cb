package workflows

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The messages that a DeedAnalysis takes.
const (
	// ProgressQuery returns the job's events so far.
	ProgressQuery = "progress"
	// StateQuery returns its State.
	StateQuery = "state"
	// CancelSignal needs no payload. It is a signal because it cannot be refused, and needs no worker to be accepted.
	CancelSignal = "cancel"
	// SetOptionsUpdate takes a terms.Patch and returns the State.
	SetOptionsUpdate = "set_options"
	// ApproveUpdate takes an Approval, or nothing, and returns the State once the quota is held.
	ApproveUpdate = "approve"
)

// Temporal allows a run 2,000 updates. These caps keep either kind from using up the other's.
const (
	maxOptionChanges = 100
	maxApprovals     = 500
)

// callerUpdatePrefix starts the ID of each update that the gateway sends. Any other is an operator's.
// If it is not from the key that made the job, it ends in updateByKey and its own.
const callerUpdatePrefix, updateByKey = "api-", "-by-"

var keyActor = regexp.MustCompile(`^key:[a-z0-9]{1,32}$`)

// State is where a job stands.
type State struct {
	Phase          job.Phase     `json:"phase"`
	Options        terms.Options `json:"options"`
	OptionsVersion int           `json:"optionsVersion"`
}

// Approval lets a waiting job go on.
type Approval struct {
	// OptionsVersion, if set, is the version that the sender saw.
	OptionsVersion *int `json:"optionsVersion,omitempty"`
	// ID names the landlord's name that the gateway stored for this approval, if it brought one.
	ID string `json:"approvalId,omitempty"`
}

// handleMessages must run before anything blocks: an update with no handler by then is rejected.
// Registering a handler can run it at once, so the state is complete before this is called.
func (a *analysis) handleMessages(ctx workflow.Context, stopWork workflow.CancelFunc) error {
	workflow.Go(ctx, func(ctx workflow.Context) {
		// Repeats are read too, so that none is left unhandled. A raw value takes any payload, or none.
		for {
			var payload converter.RawValue
			a.cancelSignal.Receive(ctx, &payload)
			a.cancelledBy = cmp.Or(a.cancelledBy, signaller(payload))
			stopWork()
		}
	})
	return errors.Join(
		workflow.SetQueryHandlerWithOptions(ctx, ProgressQuery, func() ([]job.Event, error) { return a.events, nil },
			workflow.QueryHandlerOptions{Description: "The job's events so far, in order."}),
		workflow.SetQueryHandlerWithOptions(ctx, StateQuery, func() (State, error) { return a.current(), nil },
			workflow.QueryHandlerOptions{Description: "The phase, the options and their version."}),
		workflow.SetUpdateHandlerWithOptions(ctx, SetOptionsUpdate, a.setOptions, workflow.UpdateHandlerOptions{
			Validator: a.validateOptions, Description: `Change options before approval, as in {"deposit":"3억"}.`,
		}),
		workflow.SetUpdateHandlerWithOptions(ctx, ApproveUpdate, a.approve, workflow.UpdateHandlerOptions{
			Validator: a.validateApproval, Description: "Hold one unit of quota and let a waiting job go on.",
		}),
	)
}

func signaller(payload converter.RawValue) job.Actor {
	text := strings.Trim(string(payload.Payload().GetData()), `"`)
	if job.Actor(text) == job.ByCaller || keyActor.MatchString(text) {
		return job.Actor(text)
	}
	return job.ByOperator
}

func updater(updateID string) job.Actor {
	switch _, key, _ := strings.Cut(updateID, updateByKey); {
	case !strings.HasPrefix(updateID, callerUpdatePrefix):
		return job.ByOperator
	case keyActor.MatchString(key):
		return job.Actor(key)
	}
	return job.ByCaller
}

func (a *analysis) current() State {
	return State{Phase: a.state.Phase, Options: a.state.Options, OptionsVersion: a.state.OptionsVersion}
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
	u := update{analysis: a, by: updater(workflow.GetCurrentUpdateInfo(ctx).ID), v1: a.replaysV1Update(ctx)}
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
		return u.saveBy(ctx, write, handlerTimeout)
	}
	err := u.saveBy(ctx, writeWithRetries, handlerTimeout)
	if err != nil && codeOf(err, "") == "" {
		// Only the end of the job can make this one fail.
		workflow.Go(ctx, func(ctx workflow.Context) { _ = u.saveBy(ctx, writeWithRetries, noTimeout) })
	}
	return err
}
