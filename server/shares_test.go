package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

type share struct {
	ShareID, URL string
	ExpiresAt    time.Time
}

func TestAShareShowsTheHeadlineAndNothingThatLeadsOn(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, asShipped)
	tenant, parent, today := g.caller(), g.caller(), g.today()
	home, _ := mortgagedHome()
	older := reported(tenant, nil, copyAt(home, today.AddDays(-7), 9))
	home.On(today.AddDays(-1).String()).Sell(900_000_000, "박새주인")
	id := reported(tenant, harness.Fields{"deposit": "1억", "price": "9억", "landlordName": "박새주인"},
		copyAt(home, today, 9))
	tenant.Do("PUT", jobs+older+"/changes?since="+id, "").Refused(t, 409, "COPY_IS_OLDER")
	require.Equal(t, 200, tenant.Do("PUT", jobs+id+"/changes?since="+older, "").Status)
	kept := tenant.Job(id)
	require.Equal(t, []string{"CAUTION", "DANGER", older},
		[]string{kept.SafetyLevel, kept.OverallLevel, kept.SinceJobID})

	create := func(body string) (share, string) {
		s := harness.Decode[share](t, tenant.Do("POST", jobs+id+"/shares", body), 201)
		return s, "/api/deed/shared/" + harness.Token(s.URL)
	}
	week, weekPath := create("")
	assert.WithinDuration(t, g.work.Store.Now().Add(7*day), week.ExpiresAt, time.Minute)
	page, seen := parent.Do("GET", strings.TrimPrefix(week.URL, g.url), ""), parent.Do("GET", weekPath, "")
	for _, answer := range []harness.Answer{page, seen} {
		assert.Equal(t, 200, answer.Status)
		assert.Equal(t, "no-referrer", answer.Header.Get("Referrer-Policy"))
		assert.Contains(t, answer.Header.Get("X-Robots-Tag"), "noindex")
		assert.Equal(t, "no-store", answer.Header.Get("Cache-Control"))
		assert.Empty(t, answer.Header.Get("Set-Cookie"))
		assert.NotRegexp(t, "김가상|박새주인|가상은행|deed.pdf|"+id+"|"+older, string(answer.Body))
	}
	assert.Equal(t, "DANGER", seen.Job(t, 200).OverallLevel)
	assert.Equal(t, kept.Changes.Summary, seen.Job(t, 200).Changes.Summary)
	parent.With("Authorization", "Bearer "+harness.Token(week.URL)).Do("GET", jobs+id, "").Refused(t,
		401, "INVALID_API_KEY")
	tenant.Do("POST", jobs+id+"/shares", `{"days":31}`).Refused(t, 400, "INVALID_OPTION")

	revoked, revokedPath := create(`{"days":30}`)
	_, monthPath := create(`{"days":30}`)
	elsewhere := reported(tenant, nil, harness.PDF(specimen.RiskyVilla().PDF()))
	tenant.Do("DELETE", jobs+elsewhere+"/shares/"+revoked.ShareID, "").Refused(t, 404, "LINK_NOT_FOUND")
	tenant.Do("DELETE", jobs+id+"/shares/"+revoked.ShareID, "").Job(t, 200)
	g.ahead.Store(int64(7*day + time.Second))
	for path, status := range map[string]int{weekPath: 404, revokedPath: 404, monthPath: 200, "/share/x": 404} {
		assert.Equal(t, status, parent.Do("GET", path, "").Status, path)
	}
	listed := harness.Decode[[]share](t, tenant.Do("GET", jobs+id+"/shares", ""), 200)
	require.Len(t, listed, 1)
	assert.Empty(t, listed[0].URL)

	g.ahead.Store(int64(89 * day))
	last, lastPath := create("")
	assert.WithinDuration(t, g.work.Store.Now().Add(day), last.ExpiresAt, time.Hour, "it ends with its report")
	tenant.Do("DELETE", jobs+id, "").Job(t, 200)
	parent.Do("GET", lastPath, "").Refused(t, 404, "LINK_NOT_FOUND")
}
