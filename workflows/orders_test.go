package workflows

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The things that can happen to a waiting job.
const (
	approve1    = "approve"
	approve2    = "approve again"
	setDeposit  = "set_options"
	cancel      = "cancel"
	deadline    = "deadline"
	reserveEnds = "Reserve ends"
)

// expectation is the state machine as the design states it, with none of the workflow's code.
type expectation struct {
	reserveWorks, reserveOpen, late bool
	reserving                       string
	outcome                         job.Phase
	answers                         map[string]string
}

func (e *expectation) after(event string) {
	if e.outcome != "" && e.reserving == "" {
		return // The workflow has closed.
	}
	switch event {
	case cancel:
		e.outcome = job.Cancelled
	case deadline:
		e.late = true
	case reserveEnds:
		e.reserveOpen = false
	default:
		e.answer(event)
	}
	if e.reserving != "" && !e.reserveOpen {
		switch {
		case e.outcome != "":
			e.answers[e.reserving] = job.CodeFinished
		case e.reserveWorks:
			e.answers[e.reserving], e.outcome = accepted, job.Completed
		default:
			e.answers[e.reserving] = job.CodeReserveFailed
		}
		e.reserving = ""
	}
	if e.late && e.outcome == "" && e.reserving == "" {
		e.outcome = job.Expired
	}
}

func (e *expectation) answer(update string) {
	switch {
	case e.outcome != "":
		e.answers[update] = job.CodeFinished
	case e.reserving != "" && update == setDeposit:
		e.answers[update] = job.CodeOptionsFrozen
	case e.reserving != "":
		e.answers[update] = job.CodeBusy
	case update == setDeposit:
		e.answers[update] = accepted
	default:
		e.reserving = update
	}
}

func permutations(items []string) (all [][]string) {
	if len(items) == 0 {
		return [][]string{nil}
	}
	for i, first := range items {
		for _, rest := range permutations(slices.Concat(items[:i], items[i+1:])) {
			all = append(all, append([]string{first}, rest...))
		}
	}
	return all
}

func TestEveryOrderOfMessagesAroundAnOpenReservation(t *testing.T) {
	// The two approvals are alike, so half of the orders say it all.
	orders := slices.DeleteFunc(permutations([]string{approve1, approve2, setDeposit, cancel, deadline, reserveEnds}),
		func(order []string) bool { return slices.Index(order, approve2) < slices.Index(order, approve1) })
	for _, c := range []struct{ reserveWorks, nativeCancel bool }{{true, false}, {true, true},
		{false, false}, {false, true}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			t.Parallel()
			work := newActivities(t)
			for i, order := range orders {
				if !testing.Short() || i%13 == 0 {
					t.Run(fmt.Sprint(order), func(t *testing.T) {
						checkOrder(t, work, order, c.reserveWorks, c.nativeCancel)
					})
				}
			}
		})
	}
}

// In checkOrder a Reserve that does not work commits all the same, and then times out.
func checkOrder(t *testing.T, work *activities.Activities, order []string, reserveWorks, nativeCancel bool) {
	r := newTrial(t, work, true, deed)
	at := func(event string) time.Duration { return time.Duration(1+slices.Index(order, event)) * time.Second }
	r.update(at(approve1), approve1, runs.ApproveUpdate, runs.Approval{})
	r.update(at(approve2), approve2, runs.ApproveUpdate, runs.Approval{})
	r.update(at(setDeposit), setDeposit, runs.SetOptionsUpdate, terms.Patch{"deposit": "1억"})
	if nativeCancel {
		r.RegisterDelayedCallback(r.CancelWorkflow, at(cancel))
	} else {
		r.RegisterDelayedCallback(func() { r.SignalWorkflow(runs.CancelSignal, nil) }, at(cancel))
	}
	started := r.Now()
	r.OnActivity(activities.ReserveName, mock.Anything, mock.Anything).
		AfterFn(func() time.Duration { return max(time.Millisecond, started.Add(at(reserveEnds)).Sub(r.Now())) }).
		Return(func(ctx context.Context, in activities.ReserveInput) error {
			if err := work.Reserve(ctx, in); err != nil || reserveWorks {
				return err
			}
			return temporal.NewTimeoutError(enumspb.TIMEOUT_TYPE_SCHEDULE_TO_CLOSE, nil)
		}).Maybe()

	want := expectation{reserveWorks: reserveWorks, reserveOpen: true, answers: map[string]string{}}
	for _, event := range order {
		want.after(event)
	}
	row := r.run(at(deadline))
	require.Equal(t, want.answers, r.answers)
	require.Equal(t, want.outcome, row.Phase)
	require.Equal(t, want.answers[setDeposit] == accepted, row.Options.Deposit != nil)
	analysed := slices.ContainsFunc(row.Events, func(e job.Event) bool { return e.Phase == job.Analyzing })
	require.Equal(t, want.outcome == job.Completed, analysed)
}
