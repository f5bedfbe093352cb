package workflows

import (
	"errors"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/runs"
)

// SweepResult counts what a Sweep did.
type SweepResult struct {
	Started     int   `json:"started"`
	Failed      int   `json:"failed"`
	Purged      int64 `json:"purged"`
	LeasesWoken int   `json:"leasesWoken,omitempty"`
}

// Sweep repairs what a crash or a terminate left behind, and deletes what is past retention.
func Sweep(ctx workflow.Context, in runs.SweepInput) (SweepResult, error) {
	upkeep := func(summary string) workflow.Context {
		// The next sweep is the real retry.
		return workflow.WithRetryPolicy(longActivity(ctx, runs.UpkeepQueue, summary, 10*time.Minute), *retries(2))
	}
	var found activities.Reconciliation
	reconcileErr := workflow.ExecuteActivity(upkeep("Compare running jobs with Temporal"),
		activities.ReconcileName).Get(ctx, &found)

	result := SweepResult{Failed: found.Failed, LeasesWoken: found.LeasesWoken}
	result.Started = startAsV1(ctx, found.Unstarted, in)
	var startErr error
	if len(found.ToStart) > 0 {
		startErr = workflow.ExecuteActivity(upkeep("Start the jobs that have no workflow"), activities.StartJobsName,
			found.ToStart, in).Get(ctx, &result.Started)
	}
	startWebhooksAsV2(ctx, found.WebhooksDue...)

	purgeErr := workflow.ExecuteActivity(upkeep("Delete what is past retention"), activities.PurgeName).
		Get(ctx, &result.Purged)
	return result, errors.Join(reconcileErr, startErr, purgeErr)
}
