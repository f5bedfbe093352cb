package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/server"
	"github.com/deedcheck/deedcheck/workflows"
)

func oneADay(c *server.Config, _ *activities.Activities) { c.DailyQuota = 1 }

func TestReviewThenChangeOptionsThenApprove(t *testing.T) {
	g := newGateway(t, nil)
	tenant, parsing, analyzing := g.caller(), g.holds.next(activities.ParseName), g.holds.next(activities.AssessName)
	id := tenant.Start(harness.Fields{"review": "true"}, cleanDeed)
	options, approve, events := jobs+id+"/options", jobs+id+"/approve", tenant.Stream(id)

	harness.Await(t, parsing.reached, "the reading")
	tenant.Do("POST", approve, "").Refused(t, 409, "NOT_READY")
	require.Equal(t, 2, tenant.Do("PATCH", options, `{"price":"10억"}`).Job(t, 200).OptionsVersion)
	close(parsing.release)
	events.Until(job.AwaitingApproval)
	require.NotEmpty(t, tenant.Job(id).Readings[0].Owners)
	require.Zero(t, g.quotaUsed(id))

	once := tenant.With("Idempotency-Key", "attempt 1")
	for range 2 {
		require.Equal(t, 3, once.Do("PATCH", options, `{"deposit":200000000}`).Job(t, 200).OptionsVersion)
	}
	require.Equal(t, "deposit",
		tenant.Do("PATCH", options, `{"deposit":[1]}`).Refused(t, 400, "INVALID_OPTION").Details["field"])
	tenant.Do("PATCH", options, `[`).Refused(t, 400, "INVALID_JSON")
	tenant.Do("POST", approve, `{"deposit":"3억"}`).Refused(t, 400, "INVALID_OPTION")
	tenant.Do("POST", approve, `{"optionsVersion":2}`).Refused(t, 409, "STALE_OPTIONS")
	tenant.Do("POST", approve, `{"optionsVersion":2,"landlordName":"아무개"}`).Refused(t, 409, "STALE_OPTIONS")

	const approval = `{"optionsVersion":3,"landlordName":"남의이름"}`
	once.Do("POST", approve, approval).Job(t, 200)
	harness.Await(t, analyzing.reached, "the analysis")
	once.Do("POST", approve, approval).Job(t, 200)
	tenant.Do("POST", approve, `{"landlordName":"아무개"}`).Refused(t, 409, "ALREADY_APPROVED")
	tenant.Do("PATCH", options, `{"deposit":"1억"}`).Refused(t, 409, "OPTIONS_FROZEN")
	close(analyzing.release)

	j := tenant.Ended(id)
	require.Equal(t, 3, j.OptionsVersion)
	require.Equal(t, int64(2e8), *j.Options.Deposit)
	require.Equal(t, int64(1e9), *j.Options.Price)
	require.Equal(t, assess.Danger, j.Result.SafetyLevel)
	require.Equal(t, "owner_mismatch", j.Result.Findings[0].ID)
	g.requireClosedAs(id, "Completed")
	tenant.Do("PATCH", options, `{"deposit":"1억"}`).Refused(t, 409, "JOB_FINISHED")
	tenant.Do("POST", approve, "").Refused(t, 409, "JOB_FINISHED")
	once.Do("POST", approve, approval).Job(t, 200)
	once.Do("POST", approve, `{"landlordName":"아무개"}`).Refused(t, 409, "JOB_FINISHED")
	tenant.Do("POST", jobs+id+"/cancel", "").Job(t, 202)
	require.Equal(t, job.Completed, tenant.Job(id).Phase)
	require.Equal(t, 1, g.quotaUsed(id))
}

func TestTwoJobsRaceForTheLastUnitAndTheLoserCanTryAgain(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, oneADay)
	tenant, held := g.caller(), g.holds.next(activities.AssessName)
	first, _ := tenant.Reviewing(cleanDeed)
	second, _ := tenant.Reviewing(seizedDeed)

	ids := []string{first, second}
	answers := atOnce(2, func(i int) harness.Answer { return tenant.Do("POST", jobs+ids[i]+"/approve", "") })
	won := 0
	if answers[0].Status != http.StatusOK {
		won = 1
	}
	winner, loser := answers[won].Job(t, 200).JobID, ids[1-won]
	answers[1-won].Refused(t, 429, "DAILY_LIMIT_EXCEEDED")
	require.Equal(t, job.AwaitingApproval, tenant.Job(loser).Phase)

	harness.Await(t, held.reached, "the analysis")
	tenant.Do("POST", jobs+winner+"/cancel", "").Job(t, 202)
	require.Equal(t, job.Cancelled, tenant.Ended(winner).Phase)
	tenant.Do("POST", jobs+loser+"/approve", "").Job(t, 200)
	require.Equal(t, job.Completed, tenant.Ended(loser).Phase)

	last := tenant.Analyze(nil, cleanDeed).Last()
	require.Equal(t, job.StatusFailed, last.Status)
	require.Equal(t, "DAILY_LIMIT_EXCEEDED", last.Code)
	g.requireClosedAs(last.JobID, "Failed")
}

func TestNativeCancelDuringReserveReleasesTheHoldAndAnswersTheApprover(t *testing.T) {
	g := newGateway(t, oneADay)
	tenant := g.caller()
	id, events := tenant.Reviewing(cleanDeed)
	held, answered := g.holds.next(activities.ReserveName), make(chan harness.Answer, 1)
	go func() { answered <- tenant.Do("POST", jobs+id+"/approve", "") }()
	harness.Await(t, held.reached, "the reservation")
	require.Equal(t, job.Reserving, tenant.Job(id).Phase)
	require.Equal(t, 1, g.quotaUsed(id))
	tenant.Do("POST", jobs+id+"/approve", "").Refused(t, 409, "APPROVAL_IN_PROGRESS")

	require.NoError(t, g.work.Temporal.CancelWorkflow(t.Context(), runs.JobID(id), ""))
	tenant.Do("PATCH", jobs+id+"/options", "{}").Refused(t, 409, "JOB_FINISHED")
	close(held.release)
	harness.Await(t, answered, "the approval's answer").Refused(t, 409, "JOB_FINISHED")
	require.Equal(t, []job.Phase{job.Queued, job.Parsing, job.AwaitingApproval, job.Cancelled}, events.Phases())
	require.Zero(t, g.quotaUsed(id))
	g.requireClosedAs(id, "Canceled")
}

func TestCancelEndsEachStepAndTheJobCanBeTriedAgain(t *testing.T) {
	g, _ := withModel(t, "openai", oneADay)
	tenant := g.caller()
	for name, step := range map[string]job.Step{
		activities.ParseName: job.StepParsing, activities.AssessName: job.StepAnalysis,
		activities.AnalyzeName: job.StepAnalysis, activities.PostProcessName: job.StepPostProcessing,
	} {
		held := g.holds.next(name)
		id := tenant.Start(nil, cleanDeed)
		harness.Await(t, held.reached, name)
		tenant.Do("POST", jobs+id+"/cancel", "").Job(t, 202)
		last := tenant.Stream(id).Last()
		require.Equal(t, job.StatusCancelled, last.Status)
		require.Equal(t, step, *last.Step)
		require.Nil(t, tenant.Job(id).Result)
		g.requireClosedAs(id, "Canceled")
		close(held.release)
	}
	require.Equal(t, job.Completed, tenant.Analyze(nil, cleanDeed).Last().Phase)
}

func TestSweepFailsATerminatedJobAndReleasesItsHold(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	tenant, held := g.caller(), g.holds.next(activities.AssessName)
	waiting, _ := tenant.Reviewing(seizedDeed)
	id := tenant.Start(nil, cleanDeed)
	events := tenant.Stream(id)
	harness.Await(t, held.reached, "the analysis")
	require.NoError(t, g.work.Temporal.TerminateWorkflow(t.Context(), runs.JobID(id), "", "test"))
	require.Equal(t, 1, g.quotaUsed(id))

	g.awaitSweep(workflows.SweepResult{Failed: 1})
	require.Equal(t, job.CodeTerminated, events.Last().Code)
	require.Zero(t, g.quotaUsed(id))
	require.Equal(t, job.AwaitingApproval, tenant.Job(waiting).Phase)
}

func TestJobsAcceptedWhileTemporalIsDownAreNotLost(t *testing.T) {
	g := newGatewayOn(t, ownTemporal, nil)
	tenant := g.caller()
	tenant.Analyze(nil, harness.PDF(nil)).Last()
	g.host.Kill()
	require.Contains(t, string(tenant.Do("GET", "/readyz", "").Body), `"dependency":"temporal"`)
	answers := atOnce(3, func(i int) harness.Answer {
		return tenant.Upload(harness.Fields{"deposit": fmt.Sprint(i+1, "억")}, cleanDeed)
	})
	swept, repeated, cancelled := answers[0].Job(t, 202).JobID, answers[1].Job(t, 202).JobID,
		answers[2].Job(t, 202).JobID

	g.host.Restart(t)
	needs.Until(t, 50*time.Millisecond, func() bool { return tenant.Do("GET", "/readyz", "").Status == 200 })
	require.Equal(t, repeated, tenant.Upload(harness.Fields{"deposit": "2억"}, cleanDeed).Job(t, 200).JobID)
	tenant.Do("POST", jobs+cancelled+"/cancel", "").Job(t, 202)
	require.Positive(t, g.sweep(time.Minute).Started)
	for id, want := range map[string]job.Phase{swept: job.Completed, repeated: job.Completed,
		cancelled: job.Cancelled} {
		require.Equal(t, want, tenant.Ended(id).Phase)
	}
}
