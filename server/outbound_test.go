package server_test

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/testsuite"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/server"
	"github.com/deedcheck/deedcheck/workflows"
)

func withModel(
	t *testing.T, provider string, edits ...func(*server.Config, *activities.Activities),
) (*gateway, *modeltest.Server) {
	fake := modeltest.Start(modeltest.Well())
	t.Cleanup(fake.Close)
	return newGateway(t, func(c *server.Config, work *activities.Activities) {
		for _, edit := range edits {
			edit(c, work)
		}
		var err error
		work.Model, err = model.New(fake.Config(provider))
		require.NoError(t, err)
	}), fake
}

func TestWhateverTheModelDoesTheJobCompletesWithTheSameFacts(t *testing.T) {
	for _, provider := range []string{"openai", "anthropic"} {
		t.Run(provider, func(t *testing.T) {
			g, fake := withModel(t, provider)
			var facts *assess.Report
			for _, c := range []struct {
				script []modeltest.Reply
				calls  int
				cause  string
			}{
				{[]modeltest.Reply{modeltest.Well()}, 1, ""},
				{[]modeltest.Reply{modeltest.Fail(503), modeltest.Well()}, 2, ""},
				{[]modeltest.Reply{modeltest.RateLimit(time.Second)}, 4, "rate_limited"},
				{[]modeltest.Reply{modeltest.RejectKey()}, 1, "bad_key"},
				{[]modeltest.Reply{modeltest.NoCredit()}, 1, "no_credit"},
				{[]modeltest.Reply{modeltest.Refuse()}, 1, "refused"},
				{[]modeltest.Reply{modeltest.Truncate()}, 1, "truncated"},
			} {
				fake.Script(c.script...)
				before, tenant := len(fake.Requests()), g.caller()
				events := tenant.Analyze(modestLease, seizedDeed)
				require.Equal(t, "AI가 등본을 분석중이에요", events.Until(job.Analyzing).Message)
				report := tenant.Job(events.Last().JobID).Result

				require.Len(t, fake.Requests(), before+c.calls, c.cause)
				require.Equal(t, c.cause, report.Explanation.FailureCause)
				require.Equal(t, c.cause == "", report.Explanation.Source == explain.FromModel)
				if c.cause != "" {
					require.NotEmpty(t, report.Explanation.Notice)
					require.Contains(t, g.scrape(), `deedcheck_model_call_seconds_count{outcome="`+c.cause+`"}`)
				}
				facts = cmp.Or(facts, &report.Report)
				require.Equal(t, *facts, report.Report)
			}
		})
	}
}

// withTimeout is withModel with a limit on a call.
func withTimeout(t *testing.T, limit time.Duration) (*gateway, *modeltest.Server) {
	fake := modeltest.Start()
	t.Cleanup(fake.Close)
	config := fake.Config("openai")
	config.Timeout = limit
	llm, err := model.New(config)
	require.NoError(t, err)
	return newGateway(t, func(_ *server.Config, work *activities.Activities) { work.Model = llm }), fake
}

func TestJobsStopWaitingOnAHungModelUntilAProbeFindsItWell(t *testing.T) {
	g, fake := withTimeout(t, 2*time.Second)
	fake.Script(modeltest.NewStall().Reply)
	explanation := func() explain.Explanation {
		tenant := g.caller()
		return tenant.Ended(tenant.Start(nil, cleanDeed)).Result.Explanation
	}
	for range 6 {
		require.Equal(t, "timeout", explanation().FailureCause)
	}
	require.Contains(t, g.scrape(), `deedcheck_model_call_seconds_count{outcome="timeout"} 3`)
	require.Contains(t, g.scrape(), `deedcheck_model_call_seconds_count{outcome="skipped"} 3`)

	// A probe that fails changes nothing, and no job is made to be one.
	probe := modeltest.NewStall()
	fake.Script(probe.Reply)
	harness.Await(t, probe.Aborted, "a probe to time out")
	require.Equal(t, "timeout", explanation().FailureCause)
	require.Contains(t, g.scrape(), "deedcheck_model_paused 1")
	for _, request := range fake.Requests()[3:] {
		require.JSONEq(t, `{"say":"ok"}`, request.Prompt)
	}

	probe.Release()
	needs.Until(t, 100*time.Millisecond,
		func() bool { return strings.Contains(g.scrape(), "deedcheck_model_paused 0") })
	require.Equal(t, explain.FromModel, explanation().Source)
}

func TestTemporalAllowsACallAllOfALongTimeout(t *testing.T) {
	const limit = 3 * time.Hour
	g, _ := withTimeout(t, limit)
	scheduled := g.scheduledFor(g.caller().Start(nil, cleanDeed))
	i := slices.IndexFunc(scheduled, func(activity *scheduledActivity) bool {
		return activity.GetActivityType().GetName() == activities.AnalyzeName
	})
	require.Greater(t, scheduled[i].GetStartToCloseTimeout().AsDuration(), limit)
	require.Greater(t, scheduled[i].GetScheduleToCloseTimeout().AsDuration(), limit)
}

func TestRetryAfterIsHonoured(t *testing.T) {
	const asked = 3 * time.Second
	g, fake := withModel(t, "openai")
	fake.Script(modeltest.RateLimit(asked), modeltest.Well())
	events := g.caller().Analyze(nil, cleanDeed)
	began := events.Until(job.Analyzing).Timestamp
	require.GreaterOrEqual(t, events.Until(job.PostProcessing).Timestamp.Sub(began), asked)
}

func TestCancelAbortsTheModelCall(t *testing.T) {
	g, fake := withModel(t, "anthropic")
	stall, tenant := modeltest.NewStall(), g.caller()
	fake.Script(stall.Reply)
	id := tenant.Start(nil, cleanDeed)
	harness.Await(t, stall.Arrived, "the model call")
	tenant.Do("POST", jobs+id+"/cancel", "").Job(t, 202)
	harness.Await(t, stall.Aborted, "the call to be aborted")
	require.Equal(t, job.Cancelled, tenant.Ended(id).Phase)
	require.Equal(t, 0, g.quotaUsed(id))
}

func TestTheModelIsPaidOnceAndOnlyUnderAHold(t *testing.T) {
	g, fake := withModel(t, "openai")
	tenant := g.caller()
	id, _ := tenant.Reviewing(cleanDeed)
	in := activities.AnalyzeInput{JobID: id, UsesModel: true}
	attempt := func() error {
		env := (&testsuite.WorkflowTestSuite{}).NewTestActivityEnvironment()
		env.RegisterActivity(g.work.Analyze)
		_, err := env.ExecuteActivity(g.work.Analyze, in)
		return err
	}
	require.Error(t, attempt())
	require.Empty(t, fake.Requests())

	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	tenant.Ended(id)
	require.NoError(t, attempt())
	require.Len(t, fake.Requests(), 1)
}

func TestEachEndIsAnnouncedSignedAndAFailingReceiverDelaysNoJob(t *testing.T) {
	alsoOnPostgres(t)
	var up atomic.Bool
	refused, received := make(chan struct{}, 100), make(chan outbox.Event, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !up.Load() {
			w.WriteHeader(http.StatusBadGateway)
			refused <- struct{}{}
			return
		}
		body, _ := io.ReadAll(r.Body)
		mac := hmac.New(sha256.New, []byte("shared secret"))
		fmt.Fprintf(mac, "%s.%s", r.Header.Get("Deedcheck-Timestamp"), body)
		assert.Equal(t, fmt.Sprintf("sha256=%x", mac.Sum(nil)), r.Header.Get("Deedcheck-Signature"))
		announced := outbox.Event{ID: r.Header.Get("Webhook-Id")}
		assert.NoError(t, json.Unmarshal(body, &announced))
		received <- announced
	}))
	t.Cleanup(receiver.Close)
	g := newGateway(t, func(c *server.Config, work *activities.Activities) {
		c.Webhooks, work.OperatorWebhook = true, account.Webhook{URL: receiver.URL, Secret: "shared secret"}
	})
	tenant := g.caller()

	completed := tenant.Analyze(nil, seizedDeed).Last().JobID
	g.requireClosedAs(completed, "Completed")
	harness.Await(t, refused, "the first attempt")
	up.Store(true)
	failed := tenant.Analyze(nil, harness.PDF(nil)).Last().JobID
	terminated, _ := tenant.Reviewing(cleanDeed)
	require.NoError(t, g.work.Temporal.TerminateWorkflow(t.Context(), runs.JobID(terminated), "", "test"))
	g.awaitSweep(workflows.SweepResult{Failed: 1})

	heard, deliveryIDs := map[string]string{}, []string{}
	for len(heard) < 3 {
		announced := harness.Await(t, received, "a webhook")
		deliveryIDs = append(deliveryIDs, store.Operator+"-"+announced.ID)
		heard[announced.JobID] = string(announced.Status) + " " + announced.Code + announced.SafetyLevel
	}
	require.Equal(t, map[string]string{completed: "COMPLETED DANGER", failed: "FAILED EMPTY_FILE",
		terminated: "FAILED TERMINATED"}, heard)
	for _, id := range deliveryIDs {
		require.NoError(t, g.awaitDelivery(id))
		_, err := g.work.Store.Delivery(t.Context(), id)
		require.ErrorIs(t, err, store.ErrNotFound, "the operator's outbox keeps no tenant's verdict")
	}
}
