package server_test

import (
	"errors"
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/server"
	"github.com/deedcheck/deedcheck/workflows"
)

func (g *gateway) awaitNoHistory(id string) {
	g.t.Helper()
	needs.Until(g.t, 100*time.Millisecond, func() bool {
		_, err := g.work.Temporal.DescribeWorkflowExecution(g.t.Context(), runs.JobID(id), "")
		return errors.As(err, new(*serviceerror.NotFound))
	})
}

func TestADeletedJobLeavesNoVerdictAndNoHistory(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	completed, missed := tenant.Ended(tenant.Start(modestLease, seizedDeed)), tenant.Ended(tenant.Start(nil, cleanDeed))
	waiting, _ := tenant.Reviewing(cleanDeed)
	for _, id := range []string{completed.JobID, waiting} {
		tenant.Do("DELETE", jobs+id, "").Job(t, 200)
	}
	// This one's gateway died before it told Temporal.
	require.NoError(t, g.work.Store.Delete(t.Context(), missed.JobID, job.ByCaller))
	g.awaitNoHistory(completed.JobID)
	g.awaitNoHistory(waiting)
	g.sweep(2 * time.Minute)
	g.awaitNoHistory(missed.JobID)
	g.sweep(2 * time.Minute)
	left, err := g.work.Store.ErasedRuns(t.Context(), g.work.Store.Now(), 10)
	require.NoError(t, err)
	require.Empty(t, left)

	tombstone, err := g.work.Store.Job(t.Context(), completed.JobID)
	require.NoError(t, err)
	trail, err := g.work.Store.AuditTrail(t.Context(), completed.JobID, time.Time{})
	require.NoError(t, err)
	require.NotContains(t, fmt.Sprintf("%+v %+v", *tombstone, trail), completed.SafetyLevel)
}

func TestAWorkflowThatKeepsPanickingGivesBackItsQuotaAfterAnHour(t *testing.T) {
	g := newSequentialGateway(t, func(_ *server.Config, work *activities.Activities) {
		work.Retention.Reports = 24 * time.Hour
	})
	tenant, ctx := g.caller(), t.Context()
	id, events := tenant.Reviewing(cleanDeed)
	require.NoError(t, g.work.Store.Reserve(ctx, id, store.Approval{}))
	broken := worker.New(g.work.Temporal, "broken", worker.Options{})
	broken.RegisterWorkflowWithOptions(func(workflow.Context) error { panic("a bug") },
		workflow.RegisterOptions{Name: "DeedAnalysis"})
	require.NoError(t, broken.Start())
	defer broken.Stop()
	require.NoError(t, g.work.Temporal.TerminateWorkflow(ctx, runs.JobID(id), "", ""))
	_, err := g.work.Temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: runs.JobID(id), TaskQueue: "broken", WorkflowTaskTimeout: time.Second,
	}, "DeedAnalysis")
	require.NoError(t, err)
	needs.Until(t, 100*time.Millisecond, func() bool {
		run, _ := g.work.Temporal.DescribeWorkflowExecution(ctx, runs.JobID(id), "")
		return run.GetPendingWorkflowTask().GetAttempt() > 3
	})
	healthy, _ := tenant.Reviewing(seizedDeed)

	require.Zero(t, g.sweep(time.Minute).Failed)
	require.Equal(t, 1, g.sweep(14*time.Hour).Failed)
	require.Equal(t, job.CodeTerminated, events.Last().Code)
	g.requireClosedAs(id, "Terminated")
	g.ahead.Store(0)
	require.Zero(t, g.quotaUsed(id))
	require.Equal(t, job.AwaitingApproval, tenant.Job(healthy).Phase)
}

func TestWaitingJobsCostSweepNoCallAndIdleStreamsNoRowEach(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, func(c *server.Config, _ *activities.Activities) { c.Poll = 10 * time.Millisecond })
	var id string
	for range 3 {
		id, _ = g.caller().Reviewing(cleanDeed)
	}
	rowsRead := regexp.MustCompile(`progress_reads_total{source="database"} \d+`)
	// Temporal lists a run a moment after its start.
	needs.Until(t, time.Millisecond, func() bool {
		described, read := g.holds.describes.Load(), rowsRead.FindString(g.scrape())
		g.sweep(time.Minute)
		return g.holds.describes.Load() == described && rowsRead.FindString(g.scrape()) == read
	})

	require.NoError(t, g.work.Temporal.TerminateWorkflow(t.Context(), runs.JobID(id), "", ""))
	g.awaitSweep(workflows.SweepResult{Failed: 1})
	trail, err := g.work.Store.AuditTrail(t.Context(), id, time.Time{})
	require.NoError(t, err)
	require.Equal(t, "operator failed", trail[len(trail)-1].Actor+" "+trail[len(trail)-1].Action)
}
