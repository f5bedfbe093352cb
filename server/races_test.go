package server_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// atOnce sends that many requests together, and returns their answers in order.
func atOnce(count int, send func(i int) harness.Answer) []harness.Answer {
	answers := make([]harness.Answer, count)
	var requests sync.WaitGroup
	for i := range answers {
		requests.Go(func() { answers[i] = send(i) })
	}
	requests.Wait()
	return answers
}

func TestThirtyChangesAtOnceAreAllAppliedAndTheJobCompletes(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	tenant := g.caller()
	id, _ := tenant.Reviewing(cleanDeed)
	tenant.Do("PATCH", jobs+id+"/options", `{"price":"100억"}`).Job(t, 200)
	g.holds.latency.Store(int64(100 * time.Millisecond))
	deposits := map[int]int64{}
	for i, answer := range atOnce(30, func(i int) harness.Answer {
		return tenant.Do("PATCH", jobs+id+"/options", fmt.Sprintf(`{"deposit":"%d억"}`, i+1))
	}) {
		changed := answer.Job(t, http.StatusOK)
		require.EqualValues(t, (i+1)*1e8, *changed.Options.Deposit)
		require.NotContains(t, deposits, changed.OptionsVersion)
		deposits[changed.OptionsVersion] = *changed.Options.Deposit
	}

	approved := tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	ended := tenant.Ended(id)
	require.Equal(t, job.Completed, ended.Phase)
	require.Equal(t, approved.OptionsVersion, ended.OptionsVersion)
	require.Equal(t, *approved.Options.Deposit, ended.Result.Deposit.Amount)
}

func TestAChangeThatTemporalNeverRecordedLeavesNoTrace(t *testing.T) {
	g := newGatewayOn(t, ownTemporal, nil)
	tenant, report := g.caller(), g.holds.next(updateReport)
	id, _ := tenant.Reviewing(cleanDeed)
	ctx, giveUp := context.WithCancel(t.Context())
	sent := make(chan error, 1)
	go func() {
		_, err := runs.Client{Temporal: g.work.Temporal}.SetOptions(ctx, id, "", terms.Patch{"deposit": "9억"})
		sent <- err
	}()

	// This is kill -9 of one process that holds the sender, the worker and Temporal.
	harness.Await(t, report.reached, "the worker to handle the update")
	giveUp()
	require.Error(t, harness.Await(t, sent, "the sender to give up"))
	g.host.Restart(t)
	close(report.release)

	require.Nil(t, tenant.Job(id).Options.Deposit)
	tenant.Do("POST", jobs+id+"/approve", `{"optionsVersion":1}`).Job(t, 200)
	require.Equal(t, job.Completed, tenant.Ended(id).Phase)
}

func TestOfTwoApprovalsAtOnceTheReportJudgesTheOneThatWasAccepted(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	for round := range 12 {
		tenant := g.caller()
		if round%2 == 1 {
			tenant = tenant.With("Idempotency-Key", "reused")
		}
		id, _ := tenant.Reviewing(cleanDeed)
		owner := tenant.Job(id).Readings[0].Owners[0].Name
		names := []string{owner, "남의이름"}
		answers := atOnce(2, func(i int) harness.Answer {
			return tenant.Do("POST", jobs+id+"/approve", `{"landlordName":"`+names[i]+`"}`)
		})
		won := slices.IndexFunc(answers, func(a harness.Answer) bool { return a.Status == http.StatusOK })
		require.NotEqual(t, -1, won)
		require.Equal(t, http.StatusConflict, answers[1-won].Status)

		ended := tenant.Ended(id)
		require.Equal(t, names[won], ended.LandlordName)
		require.Equal(t, names[won] != owner, ended.Result.Findings[0].ID == "owner_mismatch")
	}
}

func TestARefusedApprovalsNameIsNotUsedByALaterOne(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, oneADay)
	tenant, held := g.caller(), g.holds.next(activities.AssessName)
	id, _ := tenant.Reviewing(cleanDeed)
	other := tenant.Start(nil, seizedDeed)
	harness.Await(t, held.reached, "the other job to take the quota")
	tenant.Do("POST", jobs+id+"/approve", `{"landlordName":"남의이름"}`).Refused(t, 429, "DAILY_LIMIT_EXCEEDED")
	tenant.Do("DELETE", jobs+other, "").Job(t, 200)

	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	require.False(t, tenant.Ended(id).Result.LandlordChecked)
}

func TestAJobThatSaysItIsWaitingCanBeApprovedThoughTemporalNeverHeardSo(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant, report := g.caller(), g.holds.next(waitReport)
	id, events := tenant.Reviewing(cleanDeed)
	harness.Await(t, report.reached, "the worker's report")
	close(report.release)
	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	require.Equal(t, job.Completed, events.Last().Phase)
}
