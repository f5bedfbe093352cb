package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/server"
)

func TestRemindersReachAConfirmedMailboxAndABrowserOnce(t *testing.T) {
	alsoOnPostgres(t)
	const site = "https://deedcheck.example"
	smtp, push := harness.StartMailpit(t), harness.StartPushService(t)
	mailer, err := notify.NewMailer("smtp+plain://"+smtp.Address, "noreply@deedcheck.example", site, "s")
	require.NoError(t, err)
	pusher, err := notify.NewPusher([]string{push.URL}, site, "s")
	require.NoError(t, err)
	g := newGateway(t, func(c *server.Config, a *activities.Activities) {
		asShipped(c, a)
		c.Senders = notify.Senders{PublicURL: site, Mail: mailer, Push: pusher}
		a.Senders = c.Senders
	})
	tenant := g.caller()
	id := reported(tenant, harness.Fields{"deposit": "3억"}, cleanDeed)
	l := tenant.StartLease(id, g.today()).Lease(t, 201)
	remind := func(later time.Duration) {
		run := harness.AwaitWatch(t, g.work.Temporal, l.LeaseID, "")
		g.ahead.Store(int64(later))
		require.NoError(t, runs.Client{Temporal: g.work.Temporal}.WakeLease(t.Context(), l.LeaseID))
		harness.AwaitWatch(t, g.work.Temporal, l.LeaseID, run)
	}

	ask := func(address string) harness.Answer {
		return tenant.Do("POST", accountPath+"/mail", fmt.Sprintf(`{"address":%q}`, address))
	}
	ask("kim@").Refused(t, 400, "INVALID_OPTION")
	smtp.Refuse(true)
	for range 4 {
		ask("kim@example.com").Refused(t, 503, "MAIL_NOT_SENT")
	}
	smtp.Refuse(false)
	for range 3 {
		ask("kim@example.com").Job(t, 201)
	}
	ask("KIM@example.com").Refused(t, 429, "TOO_MANY_MAILS")
	remind(0)
	require.Len(t, smtp.Mails(), 3, "an address that is not confirmed gets nothing else")
	confirm := func(n int) harness.Answer {
		return g.caller().Do("POST", "/api/deed/confirm/"+harness.Token(smtp.Await(n).Link("confirm")), "")
	}
	confirm(1).Refused(t, 404, "LINK_NOT_FOUND")
	confirm(3).Job(t, 200)
	confirm(3).Job(t, 200)
	confirm(2).Refused(t, 404, "LINK_NOT_FOUND")

	unlisted := strings.Replace(push.Subscription(), push.URL, g.url, 1)
	assert.Equal(t, "endpoint", tenant.Do("POST", accountPath+"/push", unlisted).Details["field"])
	tenant.Do("POST", accountPath+"/push", push.Subscription()).Job(t, 201)
	tenant.Do("POST", accountPath+"/push", push.Subscription()).Job(t, 200)
	g.sweep(0)
	mail, pushed := smtp.Await(4), harness.Await(t, push.Received, "the push")
	for _, text := range []string{mail.Text, pushed.Body + pushed.URL} {
		assert.Contains(t, text, "잔금 전에 등기부 다시 확인")
		assert.Contains(t, text, site+"/#/leases/"+l.LeaseID)
		assert.NotRegexp(t, strings.Fields(specimen.Apartment().Address)[2]+`|\d[억만]|김가상`, text)
	}
	assert.Contains(t, pushed.Header.Get("Authorization"), pusher.PublicKey())
	remind(time.Hour)
	assert.Len(t, smtp.Mails(), 4)
	assert.Empty(t, push.Received)

	smtp.Refuse(true)
	remind(day)
	harness.Await(t, push.Received, "a push while mail is refused")
	smtp.Refuse(false)
	remind(day + time.Hour)
	assert.Contains(t, smtp.Await(5).Subject, "잔금 다음 날")
	assert.Empty(t, push.Received)

	require.Equal(t, "List-Unsubscribe=One-Click", mail.Header.Get("List-Unsubscribe-Post"))
	unsubscribe := strings.TrimPrefix(strings.Trim(mail.Header.Get("List-Unsubscribe"), "<>"), site)
	scanned := g.caller().Open("GET", unsubscribe, "", nil)
	assert.Equal(t, mail.Link("unsubscribe"), site+"/#"+scanned.Request.URL.Fragment)
	g.caller().Do("POST", unsubscribe+"0", "").Refused(t, 404, "LINK_NOT_FOUND")
	g.caller().Do("DELETE", accountPath+"/channels/"+accountOf(t, tenant).Channels[0].ChannelID, "")
	require.Len(t, accountOf(t, tenant).Channels, 2)
	oneClick := g.caller().Open("POST", unsubscribe, "application/x-www-form-urlencoded",
		strings.NewReader("List-Unsubscribe=One-Click"))
	require.Equal(t, http.StatusOK, oneClick.StatusCode)
	tenant.Do("POST", accountPath+"/sign-out", "").Job(t, 200)
	remind(7 * day)
	assert.Len(t, smtp.Mails(), 5)
	assert.Empty(t, push.Received, "a browser that has signed out is told nothing")
}
