package workflows

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	temporallog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

var (
	quiet = slog.New(slog.DiscardHandler)
	deed  = specimen.CleanApartment().PDF()
)

// The answers that are not refusal codes.
const (
	accepted   = "accepted"
	unanswered = "unanswered"
)

func newActivities(t *testing.T) *activities.Activities {
	db, err := store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "d.db"), store.ToServe, quiet)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return &activities.Activities{Store: db, Metrics: metrics.New(), Log: quiet}
}

// trial is one run on a virtual clock, with the real activities and a real database.
type trial struct {
	*testsuite.TestWorkflowEnvironment
	t    *testing.T
	work *activities.Activities
	job  *job.Job
	// answers has what each update that reached the workflow was told.
	answers map[string]string
}

func uploadOf(content []byte) document.Upload {
	upload, _ := document.Receive(context.Background(), []job.File{{Content: content}}, "")
	return upload
}

func newTrial(t *testing.T, work *activities.Activities, review bool, content []byte) *trial {
	who := account.NewVisitor(uuid.NewString(), time.Now())
	who.Owner.DailyQuota = 1
	j, err := casefile.Intake{Store: work.Store}.Upload(t.Context(), who, &job.Job{Review: review}, uploadOf(content))
	require.NoError(t, err)

	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(temporallog.NewStructuredLogger(quiet))
	env := suite.NewTestWorkflowEnvironment()
	env.SetTestTimeout(time.Minute).SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute})
	for name, step := range work.ByName() {
		env.RegisterActivityWithOptions(step, activity.RegisterOptions{Name: name})
	}
	return &trial{TestWorkflowEnvironment: env, t: t, work: work, job: j, answers: map[string]string{}}
}

func (r *trial) update(at time.Duration, id, name string, argument any) {
	r.RegisterDelayedCallback(func() {
		r.answers[id] = unanswered
		r.UpdateWorkflow(name, id, &testsuite.TestUpdateCallback{
			OnAccept: func() {},
			OnReject: func(err error) { r.answers[id] = codeOf(err, err.Error()) },
			OnComplete: func(_ any, err error) {
				if r.answers[id] = accepted; err != nil {
					r.answers[id] = codeOf(err, err.Error())
				}
			},
		}, argument)
	}, at)
}

// run runs the workflow to its end, checks what must hold of every job, and returns the job's row.
func (r *trial) run(approvalTimeout time.Duration) *job.Job {
	t := r.t
	t.Helper()
	r.ExecuteWorkflow(DeedAnalysis, runs.Input{JobID: r.job.ID, Review: r.job.Review, ApprovalTimeout: approvalTimeout})
	row, err := r.work.Store.Job(t.Context(), r.job.ID)
	require.NoError(t, err)
	require.True(t, row.Phase.Final(), "row is %s: %v", row.Phase, r.GetWorkflowError())

	for id, answer := range r.answers {
		require.NotEqual(t, unanswered, answer, "the workflow closed on update %s", id)
	}
	closedAs := job.StatusCompleted
	if err := r.GetWorkflowError(); temporal.IsCanceledError(err) {
		closedAs = job.StatusCancelled
	} else if err != nil {
		closedAs = job.StatusFailed
	}
	require.Equal(t, row.Phase.Status(), closedAs)

	used, err := r.work.Store.QuotaUsed(t.Context(), row.OwnerID)
	require.NoError(t, err)
	if row.Phase == job.Completed {
		require.Equal(t, job.Charged, row.Hold)
		require.Equal(t, 1, used)
	} else {
		require.Equal(t, job.NoHold, row.Hold)
		require.Equal(t, 0, used)
	}

	answer, err := r.QueryWorkflow(runs.ProgressQuery)
	require.NoError(t, err)
	var published []job.Event
	require.NoError(t, answer.Get(&published))
	require.Equal(t, row.PublicEvents(), published)
	return row
}

func TestUpdatesThatArriveBeforeTheWorkflowHasBegun(t *testing.T) {
	r := newTrial(t, newActivities(t), true, deed)
	r.update(0, "early options", runs.SetOptionsUpdate, terms.Patch{"deposit": "1억"})
	r.update(0, "early approval", runs.ApproveUpdate, runs.Approval{})
	r.update(time.Second, "wrong", runs.SetOptionsUpdate, terms.Patch{"price": "25000"})
	r.update(2*time.Second, "stale", runs.ApproveUpdate, runs.Approval{OptionsVersion: new(1)})
	r.update(3*time.Second, "fresh", runs.ApproveUpdate, runs.Approval{OptionsVersion: new(2)})
	row := r.run(0)
	require.Equal(t, map[string]string{
		"early options": accepted, "early approval": job.CodeNotReady,
		"wrong": job.CodeInvalidOption, "stale": job.CodeStaleOptions, "fresh": accepted,
	}, r.answers)
	require.Equal(t, job.Completed, row.Phase)
	require.Equal(t, 2, row.OptionsVersion)
	require.Equal(t, int64(1e8), *row.Options.Deposit)
}

func TestMessagesDuringTheFinalWriteAreTooLate(t *testing.T) {
	r := newTrial(t, newActivities(t), false, deed)
	outage := r.Now().Add(time.Hour)
	r.OnActivity(activities.FinishName, mock.Anything, mock.Anything).
		Return(func(ctx context.Context, in activities.FinishInput) (activities.FinishResult, error) {
			if activity.GetInfo(ctx).IsLocalActivity || r.Now().Before(outage) {
				return activities.FinishResult{}, temporal.NewApplicationErrorWithOptions("database down", "",
					temporal.ApplicationErrorOptions{NextRetryDelay: time.Hour})
			}
			return r.work.Finish(ctx, in)
		})
	r.update(time.Second, "options", runs.SetOptionsUpdate, terms.Patch{})
	r.update(time.Second, "approval", runs.ApproveUpdate, runs.Approval{})
	r.RegisterDelayedCallback(func() { r.SignalWorkflow(runs.CancelSignal, nil) }, 2*time.Second)
	r.RegisterDelayedCallback(r.CancelWorkflow, 3*time.Second)
	require.Equal(t, job.Completed, r.run(0).Phase)
	require.Equal(t, map[string]string{"options": job.CodeFinished, "approval": job.CodeFinished}, r.answers)
}

func TestAFailingJobWaitsForAnOptionsSave(t *testing.T) {
	r := newTrial(t, newActivities(t), false, []byte("not a PDF"))
	r.OnActivity(activities.ParseName, mock.Anything, mock.Anything).After(2 * time.Second).Return(r.work.Parse).Once()
	changes := mock.MatchedBy(func(in activities.SaveStateInput) bool { return in.State.OptionsVersion == 2 })
	r.OnActivity(activities.SaveStateName, mock.Anything, changes).After(3 * time.Second).Return(r.work.SaveState)
	r.OnActivity(activities.SaveStateName, mock.Anything, mock.Anything).Return(r.work.SaveState)
	r.update(time.Second, "options", runs.SetOptionsUpdate, terms.Patch{"language": "en"})

	last := r.run(0).Latest()
	require.Equal(t, accepted, r.answers["options"])
	require.Equal(t, job.Failed, last.Phase)
	require.Equal(t, "NOT_PDF", last.Code)
	require.Equal(t, job.StepParsing, *last.Step)
	require.Contains(t, last.Message, "not a PDF")
}

func TestOptionChangesAreCappedSoThatApprovalStaysPossible(t *testing.T) {
	r := newTrial(t, newActivities(t), true, deed)
	for i := 1; i <= maxOptionChanges+1; i++ {
		r.update(time.Duration(i)*time.Second, fmt.Sprint(i), runs.SetOptionsUpdate, terms.Patch{"deposit": "1억"})
	}
	r.update(time.Hour, "approval", runs.ApproveUpdate, runs.Approval{})
	require.Equal(t, job.Completed, r.run(0).Phase)
	require.Equal(t, accepted, r.answers["100"])
	require.Equal(t, job.CodeTooManyChanges, r.answers["101"])
}

func TestAJobWaitsADayForApprovalByDefault(t *testing.T) {
	r := newTrial(t, newActivities(t), true, deed)
	started := r.Now()
	last := r.run(0).Latest()
	require.Equal(t, job.StatusCancelled, last.Status)
	require.Equal(t, job.CodeApprovalExpired, last.Code)
	require.Equal(t, 24*time.Hour, r.Now().Sub(started).Round(time.Minute))
}

func TestADeletedJobStopsAtItsNextWrite(t *testing.T) {
	r := newTrial(t, newActivities(t), true, deed)
	r.RegisterDelayedCallback(func() {
		require.NoError(t, r.work.Store.Delete(t.Context(), r.job.ID, job.ByCaller))
	}, time.Second)
	r.update(2*time.Second, "approval", runs.ApproveUpdate, runs.Approval{})
	require.Equal(t, job.Cancelled, r.run(0).Phase)
	require.Equal(t, job.CodeFinished, r.answers["approval"])
}

func TestTheAssessmentIsMadeOnceAndTheReportIsMadeFromIt(t *testing.T) {
	r := newTrial(t, newActivities(t), false, deed)
	r.OnActivity(activities.AssessName, mock.Anything, mock.Anything).Once().
		Return(func(ctx context.Context, in activities.AssessInput) (activities.AssessResult, error) {
			result, err := r.work.Assess(ctx, in)
			var stored assess.Report
			require.NoError(t, r.work.Store.Load(ctx, in.JobID, store.Assessment, &stored))
			stored.Headline = "as it was stored"
			require.NoError(t, r.work.Store.Save(ctx, in.JobID, store.Assessment, stored, nil))
			return result, err
		})
	require.Equal(t, job.Completed, r.run(0).Phase)
	var report assess.Report
	require.NoError(t, r.work.Store.Load(t.Context(), r.job.ID, store.Report, &report))
	require.Equal(t, "as it was stored", report.Headline)
	require.ErrorIs(t, r.work.Store.Load(t.Context(), r.job.ID, store.Assessment, &report), store.ErrNotFound)
}

func TestARunThatVersion1HadApprovedStillGetsItsReport(t *testing.T) {
	r := newTrial(t, newActivities(t), false, deed)
	r.OnGetVersion("assess-activity", workflow.DefaultVersion, 2).Return(workflow.DefaultVersion)
	r.OnActivity(activities.AssessName, mock.Anything, mock.Anything).Never()
	require.Equal(t, string(assess.Caution), r.run(0).Verdict)
}

func TestNoLocalActivitySavesAChangeThatTemporalMayYetDrop(t *testing.T) {
	r := newTrial(t, newActivities(t), true, deed)
	var local []job.Snapshot
	// The change is slow to save, so the reading ends and the job moves on while it is under way.
	r.OnActivity(activities.ParseName, mock.Anything, mock.Anything).After(2 * time.Second).Return(r.work.Parse)
	isChange := mock.MatchedBy(func(in activities.SaveStateInput) bool { return in.State.Revision == 2 })
	save := func(ctx context.Context, in activities.SaveStateInput) ([]job.Event, error) {
		if activity.GetInfo(ctx).IsLocalActivity {
			local = append(local, in.State)
		}
		return r.work.SaveState(ctx, in)
	}
	r.OnActivity(activities.SaveStateName, mock.Anything, isChange).After(3 * time.Second).Return(save)
	r.OnActivity(activities.SaveStateName, mock.Anything, mock.Anything).Return(save)
	r.update(time.Second, "options", runs.SetOptionsUpdate, terms.Patch{"deposit": "1억"})
	require.Equal(t, job.Expired, r.run(time.Minute).Phase)
	require.Equal(t, []job.Snapshot{{Revision: 1, Phase: job.Parsing, OptionsVersion: 1}}, local)
}

func TestAWorkflowThatForgotAChangeOfOptionsFailsItsJob(t *testing.T) {
	r := newTrial(t, newActivities(t), false, deed)
	forgotten := job.Snapshot{Phase: job.Queued, OptionsVersion: 2, Options: terms.Options{Deposit: new(int64(3e8))}}
	_, err := r.work.Store.Advance(t.Context(), r.job.ID, forgotten)
	require.NoError(t, err)
	r.ExecuteWorkflow(DeedAnalysis, runs.Input{JobID: r.job.ID})
	require.Equal(t, job.CodeTerminated, codeOf(r.GetWorkflowError(), ""))
}
