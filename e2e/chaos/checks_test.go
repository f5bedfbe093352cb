//go:build unix

package chaos

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

// check holds every row against its user's plan, and against every other record of it.
func (c *trial) check() {
	t := c.t
	db, err := store.OpenPostgres(t.Context(), c.postgres.url(appDatabase), slog.Default())
	require.NoError(t, err)
	defer db.Close()
	calm := harness.Serve(t)

	var outcomes, wordings []string
	var retries, repeatedWebhooks int
	for _, p := range c.players {
		// A caller of its own, so that it cannot be taken for a repeat of another plan.
		caller := harness.NewCaller(t, calm.URL)
		undisturbed := caller.Ended(caller.Start(p.finalOptions(), p.file))
		require.Equal(t, p.badFile, undisturbed.Phase == job.Failed, "%s: %s", p.file.Name, undisturbed.Description)

		row, err := db.Job(t.Context(), p.jobID)
		require.NoError(t, err)
		checkOutcome(t, p, row, undisturbed)
		assert.Equal(t, [2][]job.Event{row.Events, row.Events}, p.seen,
			"each subscriber of %s saw each event once", row.ID)
		if row.Phase == job.Completed {
			wordings = append(wordings, c.checkReport(p, undisturbed))
		}
		outcomes, retries = append(outcomes, string(row.Phase)+" "+row.Latest().Code), retries+p.retries
	}
	rows := c.finalRows(db)
	for _, row := range rows {
		c.checkEndedOnce(db, row)
		c.checkWorkflow(row)
		repeatedWebhooks += c.checkWebhooks(row) - 1
	}
	c.checkQuota(db, rows)
	assert.Contains(t, wordings, "model")
	assert.Contains(t, wordings, "rules after a failure")

	t.Logf("outcomes: %v", tally(outcomes))
	t.Logf("reports worded by: %v, in %d model calls", tally(wordings), len(c.model.Requests()))
	t.Logf("%d requests repeated, %d jobs whose answer was lost, %d webhooks repeated", retries,
		len(rows)-len(c.players), repeatedWebhooks)
}

// finalRows returns every job in the database. One that no user knows of is allowed only if the
// answer to its upload was lost and it had failed, giving up its identity, before the upload was repeated.
func (c *trial) finalRows(db *store.Store) (rows []*job.Job) {
	for _, id := range query(c.postgres, pgx.RowTo[string], `SELECT id FROM jobs`) {
		row, err := db.Job(c.t.Context(), id)
		require.NoError(c.t, err)
		p := c.players[slices.IndexFunc(c.players, func(p *player) bool { return p.file.Name == row.FileName })]
		if p.jobID != id {
			assert.True(c.t, p.uploadRepeated && row.Phase == job.Failed &&
				(p.badFile || row.Latest().Code == job.CodeDailyLimit),
				"%s made a second job, %s, which is %s", p.file.Name, id, row.Phase)
		}
		rows = append(rows, row)
	}
	return rows
}

// checkOutcome allows only the ends that the user's own actions can explain.
func checkOutcome(t *testing.T, p *player, row *job.Job, undisturbed harness.Job) {
	last := row.Latest()
	var explained bool
	switch row.Phase {
	case job.Completed:
		explained = !p.badFile && p.review == p.approved
	case job.Cancelled:
		explained = p.cancelled
	case job.Failed:
		explained = p.badFile && last.Message == undisturbed.Description ||
			p.tightQuota && !p.review && last.Code == job.CodeDailyLimit
	}
	assert.True(t, explained, "%s, job %s, ended by %v with %q", p.file.Name, row.ID, phases(row.Events), last.Code)
	if p.approved {
		assert.Equal(t, 1+len(p.changes)+p.unsavedChanges, row.OptionsVersion,
			"each change to %s was applied once", row.ID)
	}
}

// checkReport returns who worded the report.
func (c *trial) checkReport(p *player, undisturbed harness.Job) string {
	got := harness.NewCaller(c.t, c.gateways[0].url()).With("Authorization", "Bearer "+p.key).Job(p.jobID)
	assert.Equal(c.t, undisturbed.Options, got.Options, "options of %s", p.jobID)
	assert.Equal(c.t, undisturbed.Readings, got.Readings, "readings of %s", p.jobID)
	assert.Equal(c.t, undisturbed.Result.Report, got.Result.Report, "findings and figures of %s", p.jobID)
	if got.Result.Explanation.FailureCause != "" {
		return "rules after a failure"
	}
	return string(got.Result.Explanation.Source)
}

func (c *trial) checkEndedOnce(db *store.Store, row *job.Job) {
	notFinal := func(phase job.Phase) bool { return !phase.Final() }
	assert.Equal(c.t, []job.Phase{row.Phase}, slices.DeleteFunc(phases(row.Events), notFinal),
		"final events of %s", row.ID)

	trail, err := db.AuditTrail(c.t.Context(), row.ID, row.CreatedAt)
	require.NoError(c.t, err)
	var actions []job.Phase
	for _, record := range trail {
		actions = append(actions, job.Phase(record.Action))
	}
	assert.LessOrEqual(c.t, tally(actions)["approved"], 1, "approvals of %s on record", row.ID)
	assert.Equal(c.t, []job.Phase{row.Phase}, slices.DeleteFunc(actions, notFinal), "ends of %s on record", row.ID)
}

func (c *trial) checkWorkflow(row *job.Job) {
	want := map[job.Phase]enumspb.WorkflowExecutionStatus{
		job.Completed: enumspb.WORKFLOW_EXECUTION_STATUS_COMPLETED,
		job.Failed:    enumspb.WORKFLOW_EXECUTION_STATUS_FAILED,
		job.Cancelled: enumspb.WORKFLOW_EXECUTION_STATUS_CANCELED,
	}[row.Phase]
	eventually(c.t, "the workflow of "+row.ID+" to close", func(ctx context.Context) error {
		run, err := c.client.DescribeWorkflowExecution(ctx, activities.WorkflowID(row.ID), "")
		if _, missing := errors.AsType[*serviceerror.NotFound](err); missing {
			assert.True(c.t, row.Phase == job.Cancelled &&
				row.Revision == 0, "only a job cancelled before its start has no workflow: %s", row.ID)
			return nil
		}
		if err != nil {
			return err
		}
		status := run.GetWorkflowExecutionInfo().GetStatus()
		if status == enumspb.WORKFLOW_EXECUTION_STATUS_RUNNING {
			return errors.New("it is running")
		}
		assert.Equal(c.t, want.String(), status.String(), "workflow of %s", row.ID)
		return nil
	})
}

// checkWebhooks returns how many came.
func (c *trial) checkWebhooks(row *job.Job) int {
	last, bodies := row.Latest(), c.webhooks.await(row.ID)
	for _, body := range bodies {
		assert.Equal(c.t, activities.WebhookBody{
			Type: "job." + strings.ToLower(string(last.Status)), Timestamp: last.Timestamp,
			JobID: row.ID, Caller: row.OwnerID, Status: last.Status, Phase: row.Phase, Code: last.Code,
			SafetyLevel: row.Verdict, EndedAt: last.Timestamp,
		}, body)
	}
	return len(bodies)
}

// checkQuota requires each counter to equal its caller's completed jobs, which catches both a hold
// that was never given back and a second charge.
func (c *trial) checkQuota(db *store.Store, rows []*job.Job) {
	type counter struct {
		Subject, Day string
		Used         int
	}
	keys, err := db.Keys(c.t.Context(), "")
	require.NoError(c.t, err)
	quotas := map[string]int{}
	for _, key := range keys {
		quotas[key.Owner.ID] = key.Owner.DailyQuota
	}
	var charges []counter
	for _, row := range rows {
		if row.Phase != job.Completed {
			assert.Equal(c.t, job.NoHold, row.Hold, "hold of %s job %s", row.Phase, row.ID)
			continue
		}
		assert.Equal(c.t, job.Charged, row.Hold, "hold of completed job %s", row.ID)
		charge := counter{Subject: row.OwnerID, Day: row.HoldDay}
		charges = append(charges, charge)
		assert.LessOrEqual(c.t, tally(charges)[charge], quotas[row.OwnerID], "completed jobs of %s", row.OwnerID)
	}
	var want []counter
	for charge, count := range tally(charges) {
		want = append(want, counter{charge.Subject, charge.Day, count})
	}
	assert.ElementsMatch(c.t, want,
		query(c.postgres, pgx.RowToStructByPos[counter], `SELECT subject, day, used FROM quota_usage WHERE used <> 0`))
}

func phases(events []job.Event) (all []job.Phase) {
	for _, event := range events {
		all = append(all, event.Phase)
	}
	return all
}

func tally[T comparable](values []T) map[T]int {
	counts := map[T]int{}
	for _, value := range values {
		counts[value]++
	}
	return counts
}
