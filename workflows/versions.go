package workflows

import (
	"context"
	"strconv"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// What the workflows do differently in order to replay the histories of earlier releases.

// hasAssessActivity is false for a run that was past its approval under version 1.
func hasAssessActivity(ctx workflow.Context) bool {
	return workflow.GetVersion(ctx, "assess-activity", workflow.DefaultVersion, 2) == 2
}

// hasLookUp is false for a run that had been read before there were look-ups.
func hasLookUp(ctx workflow.Context) bool {
	return workflow.GetVersion(ctx, "look-up", workflow.DefaultVersion, 1) == 1
}

// askNoModelAsV1 runs the empty activity that version 1 had in the model's place.
func (a *analysis) askNoModelAsV1(ctx workflow.Context) {
	ctx = longActivity(ctx, runs.MainQueue, "No model: built-in wording", heartbeatTimeout)
	_ = workflow.ExecuteActivity(ctx, activities.AnalyzeName, activities.AnalyzeInput{JobID: a.in.JobID}).Get(ctx, nil)
}

// replaysV1Update reports whether the update that is beginning was handled by version 1. An ID's answer holds
// for the whole run, so each such update uses one up, and those that come after an upgrade get today's handling.
func (a *analysis) replaysV1Update(ctx workflow.Context) bool {
	id := "recorded-updates-" + strconv.Itoa(a.v1Updates)
	if workflow.GetVersion(ctx, id, workflow.DefaultVersion, 1) == 1 {
		return false
	}
	a.v1Updates++
	return true
}

// applyAsV1 replays a change of which history has only the typed text. Today's parser may read that otherwise,
// or refuse it, so its values serve only for queries and answers. The job keeps those that were saved.
func (a *analysis) applyAsV1(patch terms.Patch) {
	if options, err := a.state.Options.Apply(patch); err == nil {
		a.state.Options = options
	}
	a.markReparsed(patch, true)
}

// markReparsed notes whether the options in a change were parsed again on replay.
func (a *analysis) markReparsed(patch terms.Patch, reparsed bool) {
	// A save that is under way shares the old map.
	marks := map[string]int{}
	for _, option := range terms.All {
		version := a.state.Reparsed[option.Name]
		if _, changed := patch[option.Name]; changed && reparsed {
			marks[option.Name] = a.state.OptionsVersion + 1
		} else if !changed && version > 0 {
			marks[option.Name] = version
		}
	}
	a.state.Reparsed = marks
}

// startAsV1 replays a Sweep that started jobs as its children.
func startAsV1(ctx workflow.Context, jobs []activities.Unstarted, in runs.SweepInput) (started int) {
	for _, stored := range jobs {
		input := runs.Input{
			JobID: stored.JobID, Review: stored.Review, Options: stored.Options, ApprovalTimeout: in.ApprovalTimeout,
		}
		if startDetached(ctx, workflow.ChildWorkflowOptions{
			WorkflowID:            runs.JobID(input.JobID),
			TaskQueue:             runs.MainQueue,
			StaticSummary:         input.Summary(),
			TypedSearchAttributes: runs.FirstAttributes(),
			WorkflowIDReusePolicy: enumspb.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		}, DeedAnalysis, input) {
			started++
		}
	}
	return started
}

// The activities by which versions 1 and 2 told the operator of a job's end. They now do nothing, so the job stays
// marked as due and Sweep puts its event in the outbox.
const postWebhookAsV2, closeWebhookAsV2 = "DeliverWebhook", "CloseWebhook"

func doNothing(context.Context, string) error { return nil }

// Webhook ends a run that version 1 or 2 began.
func Webhook(ctx workflow.Context, jobID string) error {
	return deliver(ctx, postWebhookAsV2, closeWebhookAsV2, jobID)
}

// startWebhooksAsV2 replays the start of those runs.
func startWebhooksAsV2(ctx workflow.Context, jobIDs ...string) {
	for _, id := range jobIDs {
		startDetached(ctx, workflow.ChildWorkflowOptions{
			WorkflowID: "webhook-" + id, TaskQueue: runs.WebhookQueue,
			WorkflowIDReusePolicy: enumspb.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
		}, Webhook, id)
	}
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
