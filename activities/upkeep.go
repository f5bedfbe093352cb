package activities

import (
	"context"
	"errors"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const (
	// startGrace leaves a new job to its gateway, which is about to start the workflow.
	startGrace = 5 * time.Second
	// sweepBatch bounds what one sweep hands to its workflow. The next sweep takes the rest.
	sweepBatch = 200
)

// Unstarted is a job that was stored but has no workflow.
type Unstarted struct {
	JobID   string      `json:"jobId"`
	Review  bool        `json:"review,omitempty"`
	Options terms.Terms `json:"options"`
}

// Reconciliation is what Reconcile did, and what it leaves for its workflow to start.
type Reconciliation struct {
	Failed      int         `json:"failed"`
	Unstarted   []Unstarted `json:"unstarted,omitempty"`
	WebhooksDue []string    `json:"webhooksDue,omitempty"`
	LeasesWoken int         `json:"leasesWoken,omitempty"`
}

// Reconcile compares the running jobs with Temporal. A job whose workflow has closed without ending
// it, as a terminated one does, is failed and its hold released. A lease whose workflow is late
// or missing is woken, and a delivery that is due is started.
func (a *Activities) Reconcile(ctx context.Context) (Reconciliation, error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	var result Reconciliation
	before := a.Store.Now().Add(-startGrace)
	for after := ""; len(result.Unstarted) < sweepBatch; {
		jobs, err := a.Store.RunningJobs(ctx, before, after, sweepBatch)
		if err != nil {
			return result, err
		}
		if len(jobs) == 0 {
			break
		}
		for _, j := range jobs {
			if err := a.reconcile(ctx, j, &result); err != nil {
				return result, err
			}
			after = j.ID
		}
	}
	var err error
	if result.WebhooksDue, err = a.Store.WebhooksDue(ctx, sweepBatch); err == nil {
		result.LeasesWoken, err = a.reconcileLeases(ctx)
	}
	return result, errors.Join(err, a.startDeliveries(ctx, wakesPerSweep))
}

func (a *Activities) reconcile(ctx context.Context, j *job.Job, result *Reconciliation) error {
	run, err := a.Temporal.DescribeWorkflowExecution(ctx, WorkflowID(j.ID), "")
	if _, missing := errors.AsType[*serviceerror.NotFound](err); err != nil && !missing {
		return err
	}
	if err != nil && j.Revision == 0 {
		result.Unstarted = append(result.Unstarted, Unstarted{JobID: j.ID, Review: j.Review, Options: j.Options})
		return nil
	}
	if err == nil && !closed(run.GetWorkflowExecutionInfo().GetStatus()) {
		return nil
	}
	// If the workflow closed properly since the job was listed, the row is final and this does nothing.
	result.Failed++
	_, err = a.Finish(ctx, FinishInput{JobID: j.ID, Outcome: terminated})
	return err
}

func closed(status enumspb.WorkflowExecutionStatus) bool {
	return status != enumspb.WORKFLOW_EXECUTION_STATUS_RUNNING && status != enumspb.WORKFLOW_EXECUTION_STATUS_PAUSED
}

// Purge deletes what is past retention, and returns how many rows that was.
func (a *Activities) Purge(ctx context.Context) (int64, error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	return a.Store.Purge(ctx, a.Retention)
}
