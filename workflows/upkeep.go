package workflows

import (
	"context"
	"errors"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
)

// SweepInput has the settings for the jobs that Sweep starts.
type SweepInput struct {
	ApprovalTimeout time.Duration `json:"approvalTimeout,omitempty"`
}

// SweepResult counts what a Sweep did.
type SweepResult struct {
	Started     int   `json:"started"`
	Failed      int   `json:"failed"`
	Purged      int64 `json:"purged"`
	LeasesWoken int   `json:"leasesWoken,omitempty"`
}

// Sweep repairs what a crash or a terminate left behind, and deletes what is past retention.
func Sweep(ctx workflow.Context, in SweepInput) (SweepResult, error) {
	upkeep := func(summary string) workflow.Context {
		// The next sweep is the real retry.
		return workflow.WithRetryPolicy(longActivity(ctx, UpkeepQueue, summary, 10*time.Minute), *retries(2))
	}
	var found activities.Reconciliation
	reconcileErr := workflow.ExecuteActivity(upkeep("Compare running jobs with Temporal"),
		activities.ReconcileName).Get(ctx, &found)

	result := SweepResult{Failed: found.Failed, LeasesWoken: found.LeasesWoken}
	result.Started = startAsV1(ctx, found.Unstarted, in)
	var startErr error
	if len(found.ToStart) > 0 {
		startErr = workflow.ExecuteActivity(upkeep("Start the jobs that have no workflow"), startName,
			found.ToStart, in).Get(ctx, &result.Started)
	}
	for _, jobID := range found.WebhooksDue {
		startWebhook(ctx, jobID)
	}

	purgeErr := workflow.ExecuteActivity(upkeep("Delete what is past retention"), activities.PurgeName).
		Get(ctx, &result.Purged)
	return result, errors.Join(reconcileErr, startErr, purgeErr)
}

const startName = "StartJobs"

// starter has the one activity that needs to know DeedAnalysis.
type starter struct{ work *activities.Activities }

func (s starter) start(ctx context.Context, jobIDs []string, in SweepInput) (started int, err error) {
	jobs := Client{Temporal: s.work.Temporal, ApprovalTimeout: in.ApprovalTimeout}
	for _, id := range jobIDs {
		activity.RecordHeartbeat(ctx)
		j, err := s.work.Store.Job(ctx, id)
		if err == nil && !j.Phase.Final() {
			err = jobs.Start(ctx, j)
			started++
		}
		if err != nil {
			return started, err
		}
	}
	return started, nil
}

// startDetached starts a workflow that outlives this one, and reports whether it did. It fails when
// somebody else started it first, and Sweep makes up for any other failure.
func startDetached(ctx workflow.Context, options workflow.ChildWorkflowOptions, child, input any) bool {
	options.ParentClosePolicy = enumspb.PARENT_CLOSE_POLICY_ABANDON
	// Cancelling the parent would otherwise cancel the child.
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	started := workflow.ExecuteChildWorkflow(workflow.WithChildOptions(ctx, options), child, input).
		GetChildWorkflowExecution()
	return started.Get(ctx, nil) == nil
}
