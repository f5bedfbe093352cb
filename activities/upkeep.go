package activities

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const (
	// startGrace leaves a new job to its gateway, which is about to start the workflow.
	startGrace = 5 * time.Second
	// sweepBatch bounds what one sweep hands to its workflow. The next sweep takes the rest.
	sweepBatch = 200
)

// Unstarted is a job that was stored but has no workflow, as version 1 listed it.
type Unstarted struct {
	JobID   string        `json:"jobId"`
	Review  bool          `json:"review,omitempty"`
	Options terms.Options `json:"options"`
}

// Reconciliation is what Reconcile did, and what it leaves for its workflow to start.
type Reconciliation struct {
	Failed int `json:"failed"`
	// ToStart has only IDs, since Sweep's history outlives a job that is deleted.
	ToStart     []string `json:"toStart,omitempty"`
	LeasesWoken int      `json:"leasesWoken,omitempty"`
	// These are only in the histories of earlier releases.
	Unstarted   []Unstarted `json:"unstarted,omitempty"`
	WebhooksDue []string    `json:"webhooksDue,omitempty"`
}

// Reconcile compares the database with Temporal. A job whose workflow has closed without ending it, as a terminated
// one does, or is stuck, is failed and its hold released. A lease whose workflow is late or missing is woken, a
// delivery that is due is started, a deleted job's history is deleted, and a home whose day has come is judged again.
func (a *Activities) Reconcile(ctx context.Context) (result Reconciliation, err error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	jobsErr := a.reconcileJobs(ctx, &result)
	if err = a.Store.AnnounceEarlierEnds(ctx, sweepBatch); err == nil {
		result.LeasesWoken, err = a.reconcileLeases(ctx)
	}
	if err := a.deleteHistories(ctx); err != nil {
		// A Temporal that does not allow this must not stop the repairs.
		a.Log.Error("deleted jobs' histories stay in Temporal for now", "error", err)
	}
	return result, errors.Join(jobsErr, err, a.startDeliveries(ctx, wakesPerSweep), a.judgeDueHomes(ctx))
}

// judgeDueHomes leaves to the next sweep those that it has no time for.
func (a *Activities) judgeDueHomes(ctx context.Context) error {
	const timeLimit = 20 * time.Second
	for began := time.Now(); ; {
		judged, err := casefile.CatchUp(ctx, a.Store, "", sweepBatch)
		if err != nil || judged < sweepBatch || time.Since(began) > timeLimit {
			return err
		}
	}
}

// Maintain does what cannot wait for Sweep, until ctx ends. It tells waiting jobs their places, and purges while the
// disk is full, when Temporal may be unable to run anything.
func (a *Activities) Maintain(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(2 * time.Second):
		}
		// Either one's failure shows elsewhere, and the next round is the retry.
		if a.Store.CheckDisk(0) != nil {
			_, _ = a.purge(ctx)
		}
		_ = a.Store.UpdateQueuePositions(ctx)
	}
}

// Purge deletes what is past retention, and returns how many rows that was.
func (a *Activities) Purge(ctx context.Context) (int64, error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	return a.purge(ctx)
}

// purge goes by the stored retention, which may have changed since this worker started.
func (a *Activities) purge(ctx context.Context) (int64, error) {
	keep, err := a.Store.Retention(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return a.Store.Purge(ctx, keep)
}

// StartJobs starts the workflows of stored jobs that have none.
func (a *Activities) StartJobs(ctx context.Context, jobIDs []string, in runs.SweepInput) (started int, err error) {
	jobs := a.runs(ctx)
	jobs.ApprovalTimeout = in.ApprovalTimeout
	for _, id := range jobIDs {
		activity.RecordHeartbeat(ctx)
		j, err := a.Store.Job(ctx, id)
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

const (
	// watchGrace is how late a lease's workflow may be before Sweep wakes it.
	watchGrace = 2 * time.Minute
	// spotChecks is how many waiting leases, or old jobs of a kind, one sweep looks up in Temporal.
	spotChecks = 10
	// wakesPerSweep leaves the rest to the next sweep.
	wakesPerSweep = 1000
)

// reconcileLeases wakes the workflows that are late, which keeps every reminder. It also checks a few that are not
// due yet, and goes on for as long as it finds them missing, as it does after Temporal has lost its data.
func (a *Activities) reconcileLeases(ctx context.Context) (woken int, err error) {
	now := a.Store.Now()
	ids, err := a.Store.TakeLateWatches(ctx, wakesPerSweep, now.Add(watchGrace))
	for checked := false; err == nil && (len(ids) > 0 || !checked); checked = true {
		for _, id := range ids {
			if err := a.runs(ctx).WakeLease(ctx, id); err != nil {
				return woken, err
			}
		}
		if woken += len(ids); woken >= wakesPerSweep {
			break
		}
		ids, err = a.missingWatches(ctx, now)
	}
	return woken, err
}

func (a *Activities) missingWatches(ctx context.Context, sweepStart time.Time) (missing []string, err error) {
	ids, err := a.Store.TakeUnchecked(ctx, spotChecks, sweepStart)
	for _, id := range ids {
		run, err := a.Temporal.DescribeWorkflowExecution(ctx, runs.LeaseID(id), "")
		if err != nil && !runs.IsMissing(err) {
			return nil, err
		}
		if err != nil || closed(run.GetWorkflowExecutionInfo().GetStatus()) {
			missing = append(missing, id)
		}
	}
	return missing, err
}
