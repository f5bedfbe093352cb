package server_test

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// organisation calls with its first key.
type organisation struct {
	*harness.Caller
	g  *gateway
	id string
}

func (g *gateway) organisation(dailyQuota int) organisation {
	key, secret, err := g.work.Store.CreateKey(g.t.Context(), "lender", dailyQuota, account.Limits{})
	require.NoError(g.t, err)
	return organisation{g.caller().With("Authorization", "Bearer "+secret), g, key.Owner.ID}
}

func (o organisation) key(limits account.Limits) (caller *harness.Caller, keyID string) {
	key, secret, err := o.g.work.Store.AddKey(o.g.t.Context(), o.id, limits)
	require.NoError(o.g.t, err)
	return o.g.caller().With("Authorization", "Bearer "+secret), key.ID
}

type list[T any] struct {
	Items      []T
	NextCursor string
	Pagination struct{ TotalItems int }
}

// everyPage follows a list's cursor, two items at a time.
func everyPage[T any](t *testing.T, c *harness.Caller, path, query string) (items []T) {
	for cursor := ""; ; {
		page := harness.Decode[list[T]](t, c.Do("GET", "/api/deed/"+path+"?size=2&cursor="+cursor+"&"+query, ""), 200)
		if items, cursor = append(items, page.Items...), page.NextCursor; cursor == "" {
			return items
		}
		require.Len(t, page.Items, 2)
	}
}

func TestAReferenceTiesAJobToItsLoan(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, nil)
	bank := g.organisation(0)
	first := reported(bank.Caller, harness.Fields{"reference": "대출 2026/001"}, cleanDeed)
	second := reported(bank.Caller, harness.Fields{"reference": "대출 2026/002"}, cleanDeed)
	assert.NotEqual(t, first, second)
	assert.Equal(t, first, bank.Upload(harness.Fields{"reference": " 대출 2026/001\n"}, cleanDeed).Job(t, 200).JobID)
	again := bank.Do("POST", jobs+first+"/reanalyze", `{"deposit":"1억"}`).Job(t, 202).JobID
	assert.Equal(t, "대출 2026/001", bank.Ended(again).Reference)
	for _, wrong := range []string{"a\x00b", "\xb4\xeb", strings.Repeat("1", 201)} {
		refused := bank.Upload(harness.Fields{"reference": wrong}, cleanDeed).Refused(t, 400, "INVALID_OPTION")
		assert.Equal(t, "reference", refused.Details["field"])
	}
}

func TestAnIdempotencyKeyGetsOneJobWhateverBecameOfIt(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, asShipped)
	bank := g.organisation(0)
	keyed, broken := bank.With("Idempotency-Key", "one"), harness.PDF([]byte("no PDF"))
	answers := make([]harness.Answer, 10)
	var sending sync.WaitGroup
	for i := range answers {
		sending.Go(func() { answers[i] = keyed.Upload(nil, broken) })
	}
	sending.Wait()
	slices.SortFunc(answers, func(a, b harness.Answer) int { return b.Status - a.Status })
	id := answers[0].Job(t, 202).JobID
	for _, answer := range answers[1:] {
		assert.Equal(t, id, answer.Job(t, 200).JobID)
	}
	require.Equal(t, job.Failed, bank.Ended(id).Phase)

	g.ahead.Store(int64(2 * day))
	sibling, _ := bank.key(account.Limits{})
	assert.Equal(t, id, sibling.With("Idempotency-Key", "one").Upload(nil, broken).Job(t, 200).JobID)
	keyed.Upload(nil, cleanDeed).Refused(t, 422, "IDEMPOTENCY_KEY_REUSED")
	keyed.Upload(harness.Fields{"reference": "2"}, broken).Refused(t, 422, "IDEMPOTENCY_KEY_REUSED")
	assert.NotEqual(t, id, g.organisation(0).With("Idempotency-Key", "one").Start(nil, broken))

	plain, _ := bank.Reviewing(cleanDeed)
	repeat := func() string {
		return bank.With("Idempotency-Key", "two").Upload(harness.Fields{"review": "true"}, cleanDeed).Job(t, 200).JobID
	}
	assert.Equal(t, plain, repeat())
	bank.Do("PATCH", jobs+plain+"/options", `{"deposit":"1억"}`).Job(t, 200)
	assert.Equal(t, plain, repeat(), "the key stays with the job that it was answered with")

	bank.Do("DELETE", jobs+id, "").Job(t, 200)
	assert.NotEqual(t, id, keyed.Start(nil, cleanDeed))
}

func TestTheListFiltersAndRefusesWhatWouldFilterNothing(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, nil)
	bank, villa := g.organisation(0), harness.PDF(specimen.RiskyVilla().PDF())
	reported(g.organisation(0).Caller, harness.Fields{"reference": "A&1"}, villa)
	mild := reported(bank.Caller, harness.Fields{"reference": "A&1"}, cleanDeed)
	seized := reported(bank.Caller, harness.Fields{"reference": "A&1"}, seizedDeed)
	firstDay := g.today().String()
	g.ahead.Store(int64(day))
	risky := reported(bank.Caller, harness.Fields{"reference": "B"}, villa)
	failed := reported(bank.Caller, nil, harness.PDF(nil))
	waiting, _ := bank.Reviewing(cleanDeed)
	bank.Do("DELETE", jobs+reported(bank.Caller, nil, villa), "").Job(t, 200)
	number := bank.Job(risky).UniqueNumber

	for query, want := range map[string][]string{
		"safetyLevel=&status=&reference=&uniqueNumber=&from=&to=&_=1": {waiting, failed, risky, seized, mild},

		"safetyLevel=DANGER":                                  {risky, seized},
		"safetyLevel=danger&status=COMPLETED":                 {risky, seized},
		"safetyLevel=DANGER&status=FAILED":                    nil,
		"safetyLevel=SAFE":                                    nil,
		"status=FAILED":                                       {failed},
		"status=in_progress":                                  {waiting},
		"reference=A%261":                                     {seized, mild},
		"reference=A%261&safetyLevel=CAUTION":                 {mild},
		"reference=%25":                                       nil,
		"uniqueNumber=" + number:                              {risky},
		"uniqueNumber=" + strings.ReplaceAll(number, "-", ""): {risky},
		"to=" + firstDay:                                      {seized, mild},
		"from=" + g.today().String() + "&status=COMPLETED":    {risky},
		"from=" + firstDay + "T00:00:00+09:00&to=" + url.QueryEscape(firstDay+"T23:00:00+09:00"): {seized, mild},
	} {
		var got []string
		for _, j := range everyPage[harness.Job](t, bank.Caller, "jobs", query) {
			got = append(got, j.JobID)
		}
		assert.Equal(t, want, got, query)
		page := harness.Decode[list[harness.Job]](t, bank.Do("GET", "/api/deed/jobs?size=1&"+query, ""), 200)
		assert.Equal(t, len(want), page.Pagination.TotalItems, query)
	}
	for query, field := range map[string]string{
		"safetyLevel=RED": "safetyLevel", "safety_level=DANGER": "safety_level",
		"status=FAILED&status=PENDING&status=FAILED": "status",
		"status=FAILED,PENDING":                      "status",
		"uniqueNumber=12":                            "uniqueNumber", "from=01/02/26": "from",
		"from=2026-03-05&to=2026-03-01": "to", "cursor=MSAA": "cursor", "cursor=MSBh&page=1": "page",
	} {
		refused := bank.Do("GET", "/api/deed/jobs?"+query, "").Refused(t, 400, "INVALID_OPTION")
		assert.Equal(t, field, refused.Details["field"])
	}
}

func TestADecisionCanBeTracedAfterItsJobIsGone(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, asShipped)
	bank := g.organisation(0)
	officer, officerKey := bank.key(account.Limits{})
	auditor, auditorKey := bank.key(account.Limits{ReadOnly: true})
	id, events := bank.Reviewing(seizedDeed)
	officer.Do("PATCH", jobs+id+"/options", `{"deposit":"1억"}`).Job(t, 200)
	officer.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	events.Last()
	for range 3 {
		auditor.Job(id)
	}
	g.ahead.Store(int64(2 * time.Minute))
	auditor.Job(id)
	g.caller().Do("GET", "/api/deed/shared/"+harness.Token(officer.Do("POST", jobs+id+"/shares", "").URL(t)), "")
	officer.Do("DELETE", jobs+id, "").Job(t, 200)

	trail := everyPage[store.AuditRecord](t, auditor, "audit", "jobId="+id)
	slices.Reverse(trail)
	var lines []string
	for _, record := range trail {
		actor, _, _ := strings.Cut(strings.NewReplacer(bank.id, "first", officerKey, "officer", auditorKey, "auditor").
			Replace(record.Actor), ":")
		route := strings.TrimPrefix(record.Route, "/api/deed")
		lines = append(lines, strings.TrimSpace(actor+" "+record.Action+" "+route))
	}
	require.Equal(t, []string{
		"first uploaded", "first read /jobs/:id/stream", "officer options_changed", "officer approved",
		"system completed", "auditor read /jobs/:id", "auditor read /jobs/:id", "officer shared",
		"share read /shared/:token", "officer deleted",
	}, lines)
	assert.Equal(t, store.AuditDetail{
		Key: bank.id, SafetyLevel: "DANGER", RuleVersion: assess.RuleVersion, ReaderVersion: registry.Version,
		Files: []string{fmt.Sprintf("%x", sha256.Sum256(seizedDeed.Content))},
	}, trail[4].AuditDetail)

	cancelled, events := bank.Reviewing(cleanDeed)
	officer.Do("POST", jobs+cancelled+"/cancel", "").Job(t, 202)
	events.Last()
	assert.Equal(t, officerKey, everyPage[store.AuditRecord](t, auditor, "audit", "jobId="+cancelled)[0].Actor)
	other := g.organisation(0)
	assert.Empty(t, everyPage[store.AuditRecord](t, other.Caller, "audit", "jobId="+id))
	assert.NotContains(t, fmt.Sprint(everyPage[store.AuditRecord](t, other.Caller, "audit", "")), bank.id)
}

func TestATenantsTrailKeepsNoVerdictOfADeletedJob(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, asShipped)
	tenant := g.caller()
	deleted, aged := reported(tenant, nil, seizedDeed), reported(tenant, nil, cleanDeed)
	trail := func(id string) string {
		records, err := g.work.Store.AuditTrail(t.Context(), id, time.Time{})
		require.NoError(t, err)
		return fmt.Sprint(records)
	}
	require.Contains(t, trail(deleted), "DANGER")
	tenant.Do("DELETE", jobs+deleted, "").Job(t, 200)
	assert.NotRegexp(t, "DANGER|[0-9a-f]{64}", trail(deleted))
	g.sweep(91 * day)
	assert.Regexp(t, "completed", trail(aged))
	assert.NotRegexp(t, "CAUTION|[0-9a-f]{64}", trail(aged))
}
