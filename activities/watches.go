package activities

import (
	"context"
	"time"

	"go.temporal.io/sdk/client"
)

// The names of a lease's workflow. They are here because Reconcile starts it too.
const (
	LeaseWatchName = "LeaseWatch"
	LeaseQueue     = "deedcheck-lease"
	// ChangedSignal has the workflow read its lease again. It has no payload.
	ChangedSignal = "changed"
)

const (
	// watchGrace is how late a lease's workflow may be before Sweep wakes it.
	watchGrace = 2 * time.Minute
	// spotChecks is how many waiting leases, or old jobs of a kind, one sweep looks up in Temporal.
	spotChecks = 10
	// wakesPerSweep leaves the rest to the next sweep.
	wakesPerSweep = 1000
)

// LeaseWorkflowID returns the ID of a lease's LeaseWatch workflow.
func LeaseWorkflowID(leaseID string) string {
	return "lease-" + leaseID
}

// WakeLease has a lease's workflow read it again, and starts one if there is none.
func WakeLease(ctx context.Context, temporal client.Client, leaseID string) error {
	_, err := temporal.SignalWithStartWorkflow(ctx, LeaseWorkflowID(leaseID), ChangedSignal, nil,
		client.StartWorkflowOptions{TaskQueue: LeaseQueue, StaticSummary: "Remind a tenant of a lease's steps"},
		LeaseWatchName, LeaseInput{LeaseID: leaseID})
	return err
}

// reconcileLeases wakes the workflows that are late, which keeps every reminder. It also checks a few that are not
// due yet, and goes on for as long as it finds them missing, as it does after Temporal has lost its data.
func (a *Activities) reconcileLeases(ctx context.Context) (woken int, err error) {
	now := a.Store.Now()
	ids, err := a.Store.TakeLateWatches(ctx, wakesPerSweep, now.Add(watchGrace))
	for checked := false; err == nil && (len(ids) > 0 || !checked); checked = true {
		for _, id := range ids {
			if err := WakeLease(ctx, a.Temporal, id); err != nil {
				return woken, err
			}
		}
		if woken += len(ids); woken >= wakesPerSweep {
			break
		}
		ids, err = a.missingWatches(ctx, now)
	}
	return woken, err
}

func (a *Activities) missingWatches(ctx context.Context, sweepStart time.Time) (missing []string, err error) {
	ids, err := a.Store.TakeUnchecked(ctx, spotChecks, sweepStart)
	for _, id := range ids {
		run, err := a.Temporal.DescribeWorkflowExecution(ctx, LeaseWorkflowID(id), "")
		if err != nil && !isMissing(err) {
			return nil, err
		}
		if err != nil || closed(run.GetWorkflowExecutionInfo().GetStatus()) {
			missing = append(missing, id)
		}
	}
	return missing, err
}
