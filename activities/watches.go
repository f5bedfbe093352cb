package activities

import (
	"context"
	"time"

	"github.com/deedcheck/deedcheck/internal/runs"
)

const (
	// watchGrace is how late a lease's workflow may be before Sweep wakes it.
	watchGrace = 2 * time.Minute
	// spotChecks is how many waiting leases, or old jobs of a kind, one sweep looks up in Temporal.
	spotChecks = 10
	// wakesPerSweep leaves the rest to the next sweep.
	wakesPerSweep = 1000
)

// reconcileLeases wakes the workflows that are late, which keeps every reminder. It also checks a few that are not
// due yet, and goes on for as long as it finds them missing, as it does after Temporal has lost its data.
func (a *Activities) reconcileLeases(ctx context.Context) (woken int, err error) {
	now := a.Store.Now()
	ids, err := a.Store.TakeLateWatches(ctx, wakesPerSweep, now.Add(watchGrace))
	for checked := false; err == nil && (len(ids) > 0 || !checked); checked = true {
		for _, id := range ids {
			if err := a.runs(ctx).WakeLease(ctx, id); err != nil {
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
		run, err := a.Temporal.DescribeWorkflowExecution(ctx, runs.LeaseID(id), "")
		if err != nil && !runs.IsMissing(err) {
			return nil, err
		}
		if err != nil || closed(run.GetWorkflowExecutionInfo().GetStatus()) {
			missing = append(missing, id)
		}
	}
	return missing, err
}
