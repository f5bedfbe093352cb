package activities

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/activity"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
)

const (
	// A workflow is stuck once its task has failed stuckAttempts times and its history has not moved for stuckFor.
	// That leaves time to roll a bad deploy back.
	stuckAttempts, stuckFor = 3, time.Hour
	// lateStart is how long after a job's deletion a start of its workflow could still arrive.
	lateStart = time.Minute
)

// reconcileJobs lists the open runs in one go, and asks about single ones only if they are not listed, or are among a
// few old ones picked by chance.
func (a *Activities) reconcileJobs(ctx context.Context, result *Reconciliation) error {
	now := a.Store.Now()
	running, err := a.Store.RunningJobs(ctx, now.Add(-startGrace))
	if err != nil || len(running) == 0 {
		return err
	}
	open, err := a.openRuns(ctx)
	if err != nil {
		return err
	}
	var unlisted, oldWorking, oldWaiting []store.RunningJob
	for _, j := range running {
		switch {
		case !open[runs.JobID(j.ID)]:
			unlisted = append(unlisted, j)
		case now.Sub(j.CreatedAt) < stuckFor:
		case j.Phase == job.AwaitingApproval:
			oldWaiting = append(oldWaiting, j)
		default:
			oldWorking = append(oldWorking, j)
		}
	}
	for _, j := range slices.Concat(unlisted, someOf(oldWorking), someOf(oldWaiting)) {
		if err := a.reconcile(ctx, j, result); err != nil || len(result.ToStart) == sweepBatch {
			return err
		}
	}
	return nil
}

func someOf(jobs []store.RunningJob) []store.RunningJob {
	rand.Shuffle(len(jobs), func(i, j int) { jobs[i], jobs[j] = jobs[j], jobs[i] })
	return jobs[:min(len(jobs), spotChecks)]
}

func (a *Activities) openRuns(ctx context.Context) (map[string]bool, error) {
	open := map[string]bool{}
	request := &workflowservice.ListWorkflowExecutionsRequest{
		Query: `WorkflowType = "` + runs.DeedAnalysis + `" AND ExecutionStatus = "Running"`, PageSize: 1000,
	}
	for {
		page, err := a.Temporal.ListWorkflow(ctx, request)
		for _, run := range page.GetExecutions() {
			open[run.GetExecution().GetWorkflowId()] = true
		}
		if request.NextPageToken = page.GetNextPageToken(); len(request.NextPageToken) == 0 {
			return open, err
		}
	}
}

func (a *Activities) reconcile(ctx context.Context, j store.RunningJob, result *Reconciliation) error {
	run, err := a.Temporal.DescribeWorkflowExecution(ctx, runs.JobID(j.ID), "")
	outcome := terminated
	switch status := run.GetWorkflowExecutionInfo().GetStatus(); {
	case runs.IsMissing(err) && j.Revision == 0:
		result.ToStart = append(result.ToStart, j.ID)
		return nil
	case runs.IsMissing(err):
	case err != nil:
		return err
	case status == enumspb.WORKFLOW_EXECUTION_STATUS_TERMINATED:
		outcome.By = job.ByOperator
	case !closed(status):
		return a.endIfStuck(ctx, j.ID, run, result)
	}
	// If the workflow closed properly since the job was listed, the row is final and this does nothing.
	result.Failed++
	_, err = a.Finish(ctx, FinishInput{JobID: j.ID, Outcome: outcome})
	return err
}

// endIfStuck is for a workflow that panics or cannot be replayed, which Temporal would try again for ever.
func (a *Activities) endIfStuck(
	ctx context.Context, jobID string, run *workflowservice.DescribeWorkflowExecutionResponse, result *Reconciliation,
) error {
	if run.GetPendingWorkflowTask().GetAttempt() <= stuckAttempts {
		return nil
	}
	latest, err := a.Temporal.WorkflowService().GetWorkflowExecutionHistoryReverse(ctx,
		&workflowservice.GetWorkflowExecutionHistoryReverseRequest{
			Namespace: activity.GetInfo(ctx).Namespace, Execution: run.GetWorkflowExecutionInfo().GetExecution(),
			MaximumPageSize: 1,
		})
	events := latest.GetHistory().GetEvents()
	if len(events) == 0 || a.Store.Now().Sub(events[0].GetEventTime().AsTime()) < stuckFor {
		return err
	}
	a.Log.Error("a stuck workflow is ended; its history has the cause", "job", jobID)
	result.Failed++
	if _, err := a.Finish(ctx, FinishInput{JobID: jobID, Outcome: terminated}); err != nil {
		return err
	}
	return a.Temporal.TerminateWorkflow(ctx, runs.JobID(jobID), "", "Its workflow task kept failing")
}

func closed(status enumspb.WorkflowExecutionStatus) bool {
	return status != enumspb.WORKFLOW_EXECUTION_STATUS_RUNNING && status != enumspb.WORKFLOW_EXECUTION_STATUS_PAUSED
}

// deleteHistories makes sure of what the gateway began.
func (a *Activities) deleteHistories(ctx context.Context) error {
	ids, err := a.Store.ErasedRuns(ctx, a.Store.Now().Add(-lateStart), wakesPerSweep)
	for i := 0; i < len(ids) && err == nil; i++ {
		var gone bool
		if gone, err = a.runs(ctx).DeleteHistory(ctx, ids[i]); gone {
			err = a.Store.CloseErasedRun(ctx, ids[i])
		}
	}
	return err
}
