package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/runs"
)

// LeaseWatch sends a lease's reminders as they fall due, until the lease is deleted.
//
// It has to outlive years of deploys, so it keeps no state: each run sends what is due, waits once and continues
// as new. If it fails, is terminated or is lost with Temporal's data, Sweep starts it again from the lease's row.
func LeaseWatch(ctx workflow.Context, in runs.LeaseInput) error {
	changed := workflow.GetSignalChannel(ctx, runs.ChangedSignal)
	// Remind is about to read whatever these told of.
	discard(changed)
	var done activities.Reminded
	reminding := longActivity(ctx, runs.LeaseQueue, "Send what is due", 10*time.Minute)
	if err := workflow.ExecuteActivity(reminding, activities.RemindName, in).Get(ctx, &done); err != nil || done.Gone {
		return err
	}
	_, err := workflow.AwaitWithOptions(ctx, workflow.AwaitOptions{
		Timeout: done.Wait, TimerOptions: workflow.TimerOptions{Summary: "Until the next reminder"},
	}, func() bool { return changed.Len() > 0 })
	if err != nil {
		return err
	}
	// The next run begins by reading the lease, which is all that a signal asks for.
	discard(changed)
	return workflow.NewContinueAsNewError(ctx, LeaseWatch, in)
}

func discard(signals workflow.ReceiveChannel) {
	for signals.Len() > 0 {
		signals.ReceiveAsync(nil)
	}
}
