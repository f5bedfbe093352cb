package activities

import (
	"cmp"
	"context"
	"errors"

	"go.temporal.io/sdk/activity"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

// SaveStateInput is a workflow's snapshot of its job.
type SaveStateInput struct {
	JobID string       `json:"jobId"`
	State job.Snapshot `json:"state"`
	// Published is how many events the workflow has already.
	Published int `json:"published"`
}

// SaveState saves a snapshot, and returns the stored events that the workflow has yet to publish.
func (a *Activities) SaveState(ctx context.Context, in SaveStateInput) ([]job.Event, error) {
	j, err := a.Store.Advance(ctx, in.JobID, in.State)
	// A local activity may come from a workflow task that Temporal has dropped. A live one is retried as an
	// ordinary activity.
	if errors.Is(err, store.ErrContradicted) && !activity.GetInfo(ctx).IsLocalActivity {
		// The report would judge a deposit that the caller has since changed.
		_, err = a.Finish(ctx, FinishInput{JobID: in.JobID, Outcome: terminated})
		err = cmp.Or(err, store.ErrFinal)
	}
	if err != nil {
		return nil, classify(err)
	}
	return unpublished(j, in.Published), nil
}

func unpublished(j *job.Job, published int) []job.Event {
	// A database restored from a backup can have fewer events than the workflow.
	return j.PublicEvents()[min(published, len(j.Events)):]
}

// ReserveInput asks for a hold.
type ReserveInput struct {
	JobID string `json:"jobId"`
	// ApprovedBy is empty for a job without review.
	ApprovedBy job.Actor `json:"approvedBy,omitempty"`
	// ApprovalID names the stored part of the approval, if it has one.
	ApprovalID string `json:"approvalId,omitempty"`
	// Revision is that of the snapshot that the approval saved.
	Revision int `json:"revision,omitempty"`
}

// Reserve holds one unit of the owner's daily quota, and applies the approval that it is for.
func (a *Activities) Reserve(ctx context.Context, in ReserveInput) error {
	approval := store.Approval{By: in.ApprovedBy, ID: in.ApprovalID, Revision: in.Revision}
	return classify(a.Store.Reserve(ctx, in.JobID, approval))
}

// terminated is the outcome of a job that its workflow can no longer end.
var terminated = job.Outcome{Phase: job.Failed, Code: job.CodeTerminated}

// FinishInput is the outcome that a workflow has fixed.
type FinishInput struct {
	JobID     string      `json:"jobId"`
	Outcome   job.Outcome `json:"outcome"`
	Published int         `json:"published"`
}

// FinishResult is how the job ended in the database, which differs from the workflow's outcome if
// the job was deleted first.
type FinishResult struct {
	Outcome job.Outcome `json:"outcome"`
	Events  []job.Event `json:"events"`
	// WebhookDue is only in the histories of earlier releases.
	WebhookDue bool `json:"webhookDue,omitempty"`
}

// Finish writes the outcome and settles the hold.
func (a *Activities) Finish(ctx context.Context, in FinishInput) (FinishResult, error) {
	j, ended, err := casefile.Finish(ctx, a.Store, in.JobID, in.Outcome)
	if errors.Is(err, store.ErrNotFound) {
		// Retried without end, this would keep the workflow of a purged job open for good.
		return FinishResult{Outcome: in.Outcome}, nil
	}
	if err != nil {
		return FinishResult{}, err
	}
	if ended {
		a.Metrics.Jobs.WithLabelValues(string(j.Phase), j.Verdict).Inc()
		a.Metrics.JobSeconds.Observe(j.Latest().Timestamp.Sub(j.CreatedAt).Seconds())
		a.Log.Info("job ended", "job", j.ID, "phase", j.Phase, "code", j.Latest().Code, "verdict", j.Verdict)
	}
	if account.IsOrganisation(j.OwnerID) || a.OperatorWebhook.URL != "" {
		a.startDeliveriesNow(ctx)
	}
	return FinishResult{Outcome: j.Outcome(), Events: unpublished(j, in.Published)}, nil
}
