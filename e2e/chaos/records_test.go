//go:build unix

package chaos

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/standin"
)

// record is all that anyone knows of one row of the jobs table.
type record struct {
	row job.Job
	// user is the one whose file it has, and who may know it or, if an answer was lost, another.
	user player
	// shown is what the API says of it, and calm what an undisturbed server says of the same request.
	shown, calm harness.Job
	actions     []job.Phase
	workflow    enumspb.WorkflowExecutionStatus
	webhooks    []outbox.Event

	// These are of its owner on the day of its hold: the counter, the completed jobs and the limit.
	counted, completed, quota int

	leases []string
	watch  enumspb.WorkflowExecutionStatus
	// reminded has the IDs of the reminders that came, and due those that should have.
	reminded, due []string
}

func (r record) isKnown() bool { return r.row.ID == r.user.jobID }

// gather returns a record for every job in the database, once all that follows a job's end has happened.
func (c *trial) gather() []record {
	t := c.t
	db, err := store.OpenPostgres(t.Context(), c.postgres.url(appDatabase), store.ToRead, slog.Default())
	require.NoError(t, err)
	defer db.Close()
	calm := harness.Serve(t, "--public-data-key", standin.Key, "--public-data-url", c.services.URL,
		"--public-data-rate", "1000", "--public-data-daily-quota", "10000000")
	users := map[string]*player{}
	for _, p := range c.players {
		users[p.file.Name] = p
	}

	ids := query(c.postgres, pgx.RowTo[string], `SELECT id FROM jobs ORDER BY id`)
	records := make([]record, len(ids))
	var group errgroup.Group
	group.SetLimit(4 * runtime.NumCPU())
	for i, id := range ids {
		group.Go(func() error {
			row, err := db.Job(t.Context(), id)
			if err != nil {
				return err
			}
			r := &records[i]
			r.row, r.user = *row, *users[row.FileName]
			// A caller of its own, so that it cannot be taken for a repeat of another plan.
			caller := harness.NewCaller(t, calm.URL)
			r.calm = caller.Ended(caller.Start(r.user.finalOptions(), r.user.file))
			r.shown = harness.NewCaller(t, c.gateways[0].url()).With("Authorization", "Bearer "+r.user.key).Job(id)
			r.workflow, r.webhooks = c.statusOf(runs.JobID(id), false), c.webhooks.await(id)
			trail, err := db.AuditTrail(t.Context(), id, row.CreatedAt)
			for _, entry := range trail {
				r.actions = append(r.actions, job.Phase(entry.Action))
			}
			return errors.Join(err, c.gatherLease(db, r))
		})
	}
	require.NoError(t, group.Wait())
	require.Equal(t, len(c.players), tally(mapped(records, record.isKnown))[true], "every accepted job has its row")
	c.gatherQuotas(records)
	return records
}

// statusOf waits for a workflow to be open, or not to be. It is unspecified if there is none.
func (c *trial) statusOf(workflowID string, open bool) (status enumspb.WorkflowExecutionStatus) {
	eventually(c.t, "the workflow "+workflowID, func(ctx context.Context) error {
		run, err := c.client.DescribeWorkflowExecution(ctx, workflowID, "")
		if _, missing := errors.AsType[*serviceerror.NotFound](err); err != nil && !missing {
			return err
		}
		if status = run.GetWorkflowExecutionInfo().GetStatus(); open != (status == runningStatus) {
			return errors.New("it is " + status.String())
		}
		return nil
	})
	return status
}

const runningStatus = enumspb.WORKFLOW_EXECUTION_STATUS_RUNNING

func (c *trial) gatherLease(db *store.Store, r *record) error {
	if r.user.leaseID == "" {
		return nil
	}
	r.leases = query(c.postgres, pgx.RowTo[string], `SELECT id FROM leases WHERE home_id = $1`, r.row.HomeID)
	r.watch = c.statusOf(runs.LeaseID(r.user.leaseID), true)
	l, err := db.Lease(c.t.Context(), r.user.leaseID)
	if err != nil {
		return err
	}
	// Those of the day on which it was made are sure to have been sent, even if midnight has passed since.
	due, _ := lease.Reminders(l.Open(365*24*time.Hour), locale.Day(l.CreatedAt))
	r.due = mapped(due, func(reminder lease.Reminder) string { return outbox.StepDue(l, reminder, time.Now()).ID })
	eventually(c.t, "the reminders of "+l.ID, func(context.Context) error {
		r.reminded = mapped(c.webhooks.await(l.ID), func(body outbox.Event) string { return body.ID })
		if len(tally(r.reminded)) < len(r.due) {
			return errors.New("some have not come")
		}
		return nil
	})
	return nil
}

func (c *trial) gatherQuotas(records []record) {
	type counter struct {
		Owner, Day  string
		Used, Quota int
	}
	counters := query(c.postgres, pgx.RowToStructByPos[counter],
		`SELECT id, day, used, daily_quota FROM quota_usage JOIN owners ON id = subject`)
	completed := map[[2]string]int{}
	for _, r := range records {
		if r.row.Phase == job.Completed {
			completed[[2]string{r.row.OwnerID, r.row.HoldDay}]++
		}
	}
	for i := range records {
		r := &records[i]
		r.completed = completed[[2]string{r.row.OwnerID, r.row.HoldDay}]
		for _, counter := range counters {
			if counter.Owner == r.row.OwnerID && counter.Day == r.row.HoldDay {
				r.counted, r.quota = counter.Used, counter.Quota
			}
		}
	}
}

func (c *trial) summarize(records []record) {
	counts, requests := map[string]int{}, 0
	for _, r := range records {
		counts[string(r.row.Phase)+" "+r.row.Latest().Code]++
		for name, is := range map[string]bool{
			"answer lost": !r.isKnown(), "webhook repeated": len(r.webhooks) > 1, "lease": r.user.leaseID != "",
			"scan": r.user.scan, "begun before the upgrade": r.user.beforeUpgrade, "report compared": r.isComparable(),
			"worded by the model":    r.hasReport() && r.shown.Result.Explanation.Source == "model",
			"worded after a failure": r.hasReport() && r.shown.Result.Explanation.FailureCause != "",
			"priced by a look-up":    r.shown.Market != nil && r.shown.Market.Estimate != nil,
			"look-up cut short":      r.hasReport() && !r.user.beforeUpgrade && !r.isComparable(),
		} {
			if is {
				counts[name]++
			}
		}
		requests += r.user.retries
	}
	c.t.Logf("jobs: %v; %d requests repeated; %d model calls", counts, requests, len(c.model.Requests()))
	for _, needed := range []string{"scan", "worded by the model", "worded after a failure", "priced by a look-up"} {
		require.Positive(c.t, counts[needed], "no job was: %s", needed)
	}
}

func mapped[From, To any](all []From, change func(From) To) (changed []To) {
	for _, one := range all {
		changed = append(changed, change(one))
	}
	return changed
}

func phases(events []job.Event) []job.Phase {
	return mapped(events, func(event job.Event) job.Phase { return event.Phase })
}

func tally[T comparable](values []T) map[T]int {
	counts := map[T]int{}
	for _, value := range values {
		counts[value]++
	}
	return counts
}
