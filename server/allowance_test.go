package server_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/server"
)

func TestTheQuotaIsToldBeforehandAndSamplesAndLanguagesUseNone(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, func(config *server.Config, work *activities.Activities) {
		config.DailyQuota, config.Retention = 1, work.Retention
	})
	tenant := g.caller()
	requireLeft := func(who *harness.Caller, left string) {
		t.Helper()
		require.JSONEq(t, `{"dailyQuota":1,"left":`+left+`,"fileRetentionSeconds":3600,"reportRetentionSeconds":7200,
			"makesPdf":false}`,
			string(who.Do("GET", "/api/deed/allowance", "").Data))
	}
	requireLeft(tenant, "1")
	own := tenant.Ended(tenant.Start(modestLease, seizedDeed))
	requireLeft(tenant, "0")
	requireLeft(g.caller(), "0")

	sample := tenant.Ended(tenant.Do("POST", "/api/deed/samples/risky-villa.pdf", "").Job(t, 202).JobID)
	require.Equal(t, job.Completed, sample.Phase)
	again := tenant.Do("POST", jobs+sample.JobID+"/reanalyze", `{"deposit":"1억"}`).Job(t, 202)
	require.Equal(t, job.Completed, tenant.Ended(again.JobID).Phase)
	swapped := tenant.ChangeFiles(sample.JobID, harness.Fields{"remove": "0"}, cleanDeed).Job(t, 202)
	require.Equal(t, job.CodeDailyLimit, tenant.Ended(swapped.JobID).Error.Code, "a file of one's own is no sample")
	tenant.Do("POST", "/api/deed/samples/samples.json", "").Refused(t, 404, "NOT_FOUND")

	english := tenant.Job(own.JobID + "?language=en").Result
	require.Equal(t, "Danger", english.SafetyLabel)
	require.Equal(t, own.Result.Deposit.ExpectedRecovery, english.Deposit.ExpectedRecovery)
	require.Contains(t, tenant.Job(swapped.JobID+"?language=en").Error.Message, "midnight")
	tenant.Do("GET", jobs+own.JobID+"?language=fr", "").Refused(t, 400, "INVALID_OPTION")
}

func TestASampleIsNotSentToTheModel(t *testing.T) {
	g, fake := withModel(t, "openai")
	tenant := g.caller()
	sample := tenant.Ended(tenant.Do("POST", "/api/deed/samples/risky-villa.pdf", "").Job(t, 202).JobID)
	require.Equal(t, explain.FromRules, sample.Result.Explanation.Source)
	require.Empty(t, sample.Result.Explanation.FailureCause)
	require.Empty(t, fake.Requests())
}

func TestAJobIsJudgedOnTheDayOfItsApproval(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	id, _ := tenant.Reviewing(cleanDeed)
	nextDay := tenant.Job(id).Options.AsOf.AddDays(1)
	g.ahead.Store(int64(13 * time.Hour))
	require.Equal(t, nextDay, tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200).Options.AsOf)
	ended := tenant.Ended(id)
	require.Equal(t, nextDay, ended.Result.AsOf)
	require.Equal(t, nextDay, ended.Options.MoveInDate)
}

func TestAnAmountIsEchoedByItsOptionsRulesOrWithItsMeanings(t *testing.T) {
	tenant := newSequentialGateway(t, nil).caller()
	require.Equal(t, 200, tenant.Do("GET", "/api/deed/amount?text=0&option=deposit", "").Status)
	zero := tenant.Do("GET", "/api/deed/amount?text=0&option=price", "").Refused(t, 400, "INVALID_OPTION")
	require.Regexp(t, "^집값은 0원일 수 없습니다", zero.Message)
	unclear := tenant.Do("GET", "/api/deed/amount?text=25,000", "").Refused(t, 400, "AMOUNT_AMBIGUOUS")
	require.Equal(t, "250000000,25000", unclear.Details["meanings"])
}
