package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
)

// enter moves to a phase, saves it, and then publishes it.
func (a *analysis) enter(ctx workflow.Context, phase job.Phase) error {
	if a.cancelled() {
		return workflow.ErrCanceled
	}
	a.state.Phase = phase
	if err := a.save(ctx); err != nil {
		return err
	}
	if a.cancelled() {
		return workflow.ErrCanceled
	}
	if !a.in.Review && !a.state.UsesModel {
		// Such a job passes its later phases in milliseconds, so listing them would only cost CPU.
		return nil
	}
	return a.setSearchAttributes(ctx, phase, "")
}

// save stores the state for the main flow.
func (a *analysis) save(ctx workflow.Context) error {
	if a.updating > 0 {
		// The state may hold an update's change.
		return a.saveBy(ctx, writeWithRetries, outageTimeout)
	}
	return a.saveBy(ctx, write, outageTimeout)
}

// saveBy stores the state with write or writeWithRetries.
//
// What an update changed must go by writeWithRetries. Temporal starts that ordinary activity only once it has
// recorded the update, whereas write's local one runs before. Temporal may still drop the update then, and the
// row would be left with a change that its workflow has never heard of.
func (a *analysis) saveBy(ctx workflow.Context, by writer, timeout time.Duration) error {
	a.state.Revision++
	in := activities.SaveStateInput{JobID: a.in.JobID, State: a.state, Published: len(a.events)}
	var saved []job.Event
	err := by(ctx, activities.SaveStateName, "Save "+string(in.State.Phase), timeout, in, &saved)
	a.publish(saved)
	return err
}

// publish skips what an overlapping save has published already.
func (a *analysis) publish(saved []job.Event) {
	for _, event := range saved {
		if event.ID > len(a.events) {
			a.events = append(a.events, event)
		}
	}
}

// setSearchAttributes sets what operators list jobs by.
func (a *analysis) setSearchAttributes(ctx workflow.Context, phase job.Phase, verdict string) error {
	if phase == a.indexedPhase {
		return nil
	}
	a.indexedPhase = phase
	updates := []temporal.SearchAttributeUpdate{runs.PhaseAttribute.ValueSet(string(phase))}
	if verdict != "" {
		updates = append(updates, runs.VerdictAttribute.ValueSet(verdict))
	}
	return workflow.UpsertTypedSearchAttributes(ctx, updates...)
}
