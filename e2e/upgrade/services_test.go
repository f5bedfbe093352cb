package upgrade_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// What version 1 did not have: each thing as it is recorded, and then as it is checked.

func importSales(t *testing.T, in installation) (estimate string) {
	path := filepath.Join(t.TempDir(), "sales.csv")
	require.NoError(t, os.WriteFile(path, specimen.Download(slices.Values(specimen.VillaSales(24_000, 12))), 0o600))
	in.run(t, "prices", "import", path)
	estimate = in.run(t, "prices", "estimate", "--comparables")
	require.Contains(t, estimate, `"price":240000000`)
	return estimate
}

func checkOrganisation(t *testing.T, in installation, m manifest, s *harness.Server) {
	require.JSONEq(t, m.Estimate, in.run(t, "prices", "estimate", "--comparables"))
	reader, id := (&user{Header: m.ReadOnlyKey}).at(t, s), m.Users["key"].Jobs[priced]
	require.Equal(t, "loan-1", reader.Job(id).Reference)
	reader.Do("DELETE", jobs+id, "").Refused(t, http.StatusForbidden, "READ_ONLY_KEY")

	zipped := reader.Do("GET", harness.Account+"/export", "").Body
	export, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	require.NoError(t, err)
	villa, err := fs.ReadFile(export, "jobs/"+id+"/1-deed.pdf")
	require.NoError(t, err)
	ledger, err := fs.ReadFile(export, "jobs/"+id+"/2-대장.pdf")
	require.NoError(t, err)
	repeat := pricedUpload(m.Users["key"].at(t, s), harness.PDF(villa), harness.PDF(ledger))
	require.Equal(t, id, repeat.Job(t, http.StatusOK).JobID, "its Idempotency-Key still holds")
}

// copyWithMortgages is a home's registry a number of days after the first copy, with one more mortgage for each day.
func copyWithMortgages(days int) []byte {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	home.Mortgage("주식회사가상은행", 100_000_000)
	for day := range days {
		home.On(locale.Day(specimen.ViewedAt).AddDays(day+1).String()).Mortgage("주식회사보기은행", 50_000_000)
	}
	home.Base.ViewedAt = specimen.ViewedAt.AddDate(0, 0, days)
	return home.Registry().PDF()
}

// addLease leaves one with two copies, a promise, a tick, a renewal, a feed and a share.
func addLease(t *testing.T, s *harness.Server, u *user) {
	caller := u.at(t, s)
	first := caller.Ended(caller.Start(harness.Fields{
		"deposit": "2억", "price": "10억", "asOf": copyDay, "conditions": "을구 1", "tenantKind": "foreigner",
	}, harness.PDF(copyWithMortgages(0)))).JobID
	newer := caller.Ended(caller.Start(modestLease, harness.PDF(copyWithMortgages(1)))).JobID
	u.Jobs[firstCopy], u.Jobs[newerCopy] = first, newer

	u.Lease = caller.StartLease(first, locale.Day(specimen.ViewedAt).AddDays(7)).Lease(t, http.StatusCreated).LeaseID
	path := harness.Leases + u.Lease
	caller.Do("POST", path+"/copies", `{"jobId":"`+newer+`"}`).Lease(t, http.StatusCreated)
	caller.Do("PATCH", path, `{"steps":[{"id":"tax_check","done":true}]}`).Lease(t, http.StatusOK)
	renewal := caller.Do("POST", path+"/renewals", `{"contractDate":"2028-07-01","endDate":"2030-09-20"}`)
	require.Less(t, renewal.Status, 300, "%s", renewal.Body)
	u.Feed = harness.Token(caller.Do("POST", path+"/feed", "").URL(t))
	u.Share = harness.Token(caller.Do("POST", jobs+newer+"/shares", "").URL(t))
	harness.AwaitWatch(t, s.Temporal(t), u.Lease, "")
}

func checkLease(t *testing.T, s *harness.Server, u *user) {
	caller, temporal := u.at(t, s), s.Temporal(t)
	require.Contains(t, string(harness.NewCaller(t, s.URL).Do("GET", "/api/deed/feeds/"+u.Feed, "").Body), u.Lease)
	require.Equal(t, http.StatusOK, caller.Do("GET", jobs+u.Jobs[priced]+"/readings/1/pages/1?width=200", "").Status)

	run := harness.AwaitWatch(t, temporal, u.Lease, "")
	before := caller.Do("GET", harness.Leases+u.Lease, "").Lease(t, http.StatusOK)
	require.Equal(t, assess.Danger, before.Standing.Level, "the promise of the first copy is broken")
	require.Equal(t, before.HomeID, caller.Job(u.Jobs[firstCopy]).HomeID)
	third := caller.Ended(caller.Start(modestLease, harness.PDF(copyWithMortgages(2)))).JobID
	l := caller.Do("POST", harness.Leases+u.Lease+"/copies", `{"jobId":"`+third+`"}`).Lease(t, http.StatusCreated)
	require.Len(t, l.Copies, len(before.Copies)+1)
	changes := l.Copies[len(before.Copies)].Changes
	require.Len(t, changes.Promises, 1, "the first copy's promise stands")
	require.EqualValues(t, "new", changes.Items[0].Type)
	harness.AwaitWatch(t, temporal, u.Lease, run)
}

func mailFlags(smtp *harness.Mailpit) []string {
	return []string{"--smtp-url", "smtp+plain://" + smtp.Address, "--mail-from", "noreply@deedcheck.example"}
}

func addChannels(t *testing.T, u *user, caller *harness.Caller, smtp *harness.Mailpit, push *harness.PushService) {
	caller.Do("POST", harness.Account+"/push", push.Subscription()).Job(t, http.StatusCreated)
	caller.Do("POST", harness.Account+"/mail", `{"address":"`+mailbox+`"}`).Job(t, http.StatusCreated)
	caller.Do("POST", "/api/deed/confirm/"+harness.Token(smtp.Await(1).Link("confirm")), "").Job(t, http.StatusOK)
	u.RecoveryLink = harness.Token(caller.Do("POST", harness.Account+"/recovery-link", "").URL(t))
}

// checkChannels turns Web Push off, since the recorded subscription's service is gone.
func checkChannels(t *testing.T, in installation, u *user) {
	smtp := harness.StartMailpit(t)
	s := in.serve(t, append(mailFlags(smtp), "--push-services", "none")...)
	browser := harness.NewCaller(t, s.URL)
	browser.Do("POST", harness.Account+"/recover", `{"token":"`+u.RecoveryLink+`"}`).Job(t, http.StatusOK)
	browser.StartLease(u.Jobs[twoFiles], locale.Day(time.Now())).Lease(t, http.StatusCreated)
	require.Equal(t, mailbox, smtp.Await(1).To[0].Address)
}

func operatorFlags(receiver *harness.Receiver) []string {
	return []string{"--webhook-url", receiver.URL, "--webhook-secret", operatorSecret}
}

// noteDeliveries waits until all have been made, and returns the path that lists those and no later one.
func noteDeliveries(t *testing.T, caller *harness.Caller) (path string) {
	needs.Until(t, 100*time.Millisecond, func() bool {
		pending := caller.Do("GET", "/api/deed/deliveries?state=pending", "")
		return len(harness.Decode[struct{ Items []any }](t, pending, http.StatusOK).Items) == 0
	})
	return "/api/deed/deliveries?size=100&to=" + url.QueryEscape(time.Now().Format(time.RFC3339Nano))
}

func leaveUndelivered(caller *harness.Caller, receivers ...*harness.Receiver) (jobID string) {
	for _, r := range receivers {
		r.Down.Store(true)
	}
	jobID = caller.Start(harness.Fields{"reference": "undelivered"}, harness.PDF(specimen.CleanApartment().PDF()))
	for _, r := range receivers {
		r.EndsOf(jobID)
	}
	return jobID
}

// checkWebhooks requires the end of a job that had ended, and of one that was still waiting.
func checkWebhooks(t *testing.T, m manifest, hook, operatorsHook *harness.Receiver) {
	ids := []string{m.Undelivered, m.Users["key"].Jobs[waiting]}
	ends, operatorsEnds := hook.EndsOf(ids...), operatorsHook.EndsOf(ids...)
	for _, id := range ids {
		require.True(t, ends[id].SignedBy(m.WebhookSecrets[0]) && ends[id].SignedBy(m.WebhookSecrets[1]))
		require.True(t, operatorsEnds[id].SignedBy(operatorSecret))
		require.Equal(t, "job.completed", ends[id].Type)
		require.Equal(t, ends[id].Event, operatorsEnds[id].Event)
	}
	require.Equal(t, "undelivered", ends[m.Undelivered].Reference)
}
