package service_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/internal/testkit/standin"
)

func TestNoKeyAndNothingLookedUpLeavesTheDatabase(t *testing.T) {
	t.Parallel()
	services := standin.New(t)
	services.KnowVilla(24_000)
	// A dropped connection's error quotes the URL, and some replies repeat the key.
	services.Answer("getRTMSDataSvcRHRent", standin.HangUp)
	services.Answer("getBrTitleInfo", standin.Reply(403, "Forbidden: "+standin.Key))
	fake, flags := fakeModel(t, modeltest.Well())
	s := harness.Serve(t, slices.Concat(flags, verbose, []string{
		"--public-data-key", standin.Key, "--public-data-url", services.URL, "--public-data-rate", "500",
		"--vworld-key", standin.VWorldKey, "--vworld-url", services.URL,
	})...)
	w := &witness{t: t, temporal: s.Temporal(t), secrets: []string{"s3cret", "S3CRET", "보기빌라", "1150099900"}}
	tenant := harness.NewCaller(t, s.URL)

	id := tenant.Start(harness.Fields{"review": "true", "deposit": "1억", "price": "4억"},
		harness.PDF(specimen.RiskyVilla().PDF()), harness.PDF(specimen.VillaLedger().PDF()))
	tenant.Stream(id).Until(job.AwaitingApproval)
	tenant.Do("PATCH", jobs+id+"/options", `{"asOf":"2026-09-14"}`).Job(t, 200)
	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	w.ended("looked-up", tenant, id, job.Completed)
	found := tenant.Job(id).Result.Market
	require.NotNil(t, found.Estimate)
	require.Len(t, found.Notices, 2)
	require.NotContains(t, string(tenant.Do("GET", jobs+id, "").Body), "s3cret")

	prompts, err := json.Marshal(fake.Requests())
	require.NoError(t, err)
	w.seen.Write(prompts)
	w.requireNoSecrets(s)
}
