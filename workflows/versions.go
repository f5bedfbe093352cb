package workflows

import (
	"strconv"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// What the workflows do differently in order to replay the histories of earlier releases.

// hasAssessActivity is false for a run that was past its approval under version 1.
func hasAssessActivity(ctx workflow.Context) bool { return assessVersion(ctx) >= 1 }

// assessesLocally is false for a run that passed its approval while Assess was always an ordinary activity.
func assessesLocally(ctx workflow.Context) bool { return assessVersion(ctx) >= 2 }

func assessVersion(ctx workflow.Context) workflow.Version {
	return workflow.GetVersion(ctx, "assess-activity", workflow.DefaultVersion, 2)
}

// hasLookUp is false for a run that had been read before there were look-ups.
func hasLookUp(ctx workflow.Context) bool {
	return workflow.GetVersion(ctx, "look-up", workflow.DefaultVersion, 1) == 1
}

// askNoModelAsV1 runs the empty activity that version 1 had in the model's place.
func (a *analysis) askNoModelAsV1(ctx workflow.Context) {
	ctx = longActivity(ctx, MainQueue, "No model: built-in wording", heartbeatTimeout)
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
func startAsV1(ctx workflow.Context, jobs []activities.Unstarted, in SweepInput) (started int) {
	for _, stored := range jobs {
		input := Input{
			JobID: stored.JobID, Review: stored.Review, Options: stored.Options, ApprovalTimeout: in.ApprovalTimeout,
		}
		if startDetached(ctx, workflow.ChildWorkflowOptions{
			WorkflowID:            activities.WorkflowID(input.JobID),
			TaskQueue:             MainQueue,
			StaticSummary:         input.summary(),
			TypedSearchAttributes: firstAttributes(),
			WorkflowIDReusePolicy: enumspb.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		}, DeedAnalysis, input) {
			started++
		}
	}
	return started
}
