package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/server"
)

func (o organisation) webhook() (to *harness.Receiver, secret string) {
	to = harness.StartReceiver(o.g.t)
	secret, err := o.g.work.Store.SetWebhook(o.g.t.Context(), o.id, to.URL)
	require.NoError(o.g.t, err)
	return to, secret
}

type delivery struct {
	DeliveryID, State, LastError string
	Attempts                     int
	Event                        outbox.Event
}

func deliveries(t *testing.T, c *harness.Caller, query string) []delivery {
	return everyPage[delivery](t, c, "deliveries", query)
}

func (g *gateway) awaitDelivery(id string) error {
	return g.work.Temporal.GetWorkflow(g.t.Context(), runs.DeliveryID(id), "").Get(g.t.Context(), nil)
}

func TestEachOrganisationHearsOfItsOwnJobsAndTheOperatorOfAll(t *testing.T) {
	alsoOnPostgres(t)
	operator := harness.StartReceiver(t)
	g := newGateway(t, func(c *server.Config, work *activities.Activities) {
		c.Webhooks, work.OperatorWebhook = true, account.Webhook{URL: operator.URL, Secret: "open"}
	})
	bank, other := g.organisation(0), g.organisation(0)
	banks, secret := bank.webhook()
	others, otherSecret := other.webhook()

	anonymous := reported(g.caller(), nil, cleanDeed)
	heard := operator.Next()
	assert.Equal(t, anonymous, heard.JobID)
	assert.True(t, heard.SignedBy("b3Blbg=="), "the flag's own bytes are the key")
	harness.CheckSchema(t, "Webhook", heard.Body)

	id := reported(bank.Caller, harness.Fields{"reference": "L-1"}, seizedDeed)
	heard = banks.Next()
	assert.Equal(t, []string{"job.completed", id, "L-1", bank.id, "DANGER"},
		[]string{heard.Type, heard.JobID, heard.Reference, heard.Caller, heard.SafetyLevel})
	assert.Equal(t, "do_not_pay", heard.Outcome)
	assert.True(t, heard.SignedBy(secret))
	assert.False(t, heard.SignedBy(otherSecret))
	assert.NotEmpty(t, heard.Header.Get("Deedcheck-Signature"))
	assert.Equal(t, id, operator.Next().JobID)

	reported(other.Caller, nil, harness.PDF(nil))
	assert.Equal(t, "job.failed", others.Next().Type)
	assert.Len(t, deliveries(t, bank.Caller, ""), 1)

	newSecret, err := g.work.Store.RotateWebhook(t.Context(), bank.id, g.work.Store.Now().Add(time.Hour))
	require.NoError(t, err)
	for _, overlapping := range []bool{true, false} {
		waiting, _ := bank.Reviewing(cleanDeed)
		bank.Do("DELETE", jobs+waiting, "").Job(t, 200)
		heard = banks.Next()
		assert.Equal(t, "job.cancelled", heard.Type)
		assert.True(t, heard.SignedBy(newSecret))
		assert.Equal(t, overlapping, heard.SignedBy(secret))
		g.ahead.Store(int64(2 * time.Hour))
	}
}

func TestADeliveryIsListedRetriedFoundAgainAndRedelivered(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, asShipped)
	bank := g.organisation(0)
	to, _ := bank.webhook()
	to.Down.Store(true)
	jobID := reported(bank.Caller, harness.Fields{"reference": "L-1"}, cleanDeed)
	id := to.Next().ID
	require.Equal(t, id, to.Next().ID)
	pending := deliveries(t, bank.Caller, "state=pending")
	require.Len(t, pending, 1)
	assert.Contains(t, pending[0].LastError, "502")

	workflowID := runs.DeliveryID(id)
	require.NoError(t, g.work.Temporal.TerminateWorkflow(t.Context(), workflowID, "", "lost"))
	g.sweep(activities.LongestDeliveryWait + time.Hour)
	// An operator's cancel ends it as its last attempt would.
	require.NoError(t, g.work.Temporal.CancelWorkflow(t.Context(), workflowID, ""), "Sweep has started it again")
	require.ErrorContains(t, g.awaitDelivery(id), "canceled")
	require.Len(t, deliveries(t, bank.Caller, "state=failed"), 1)

	to.Down.Store(false)
	redeliver := func() delivery {
		harness.Decode[delivery](t, bank.Do("POST", "/api/deed/deliveries/"+id+"/redeliver", ""), 202)
		require.NoError(t, g.awaitDelivery(id))
		return deliveries(t, bank.Caller, "state=delivered")[0]
	}
	first := redeliver()
	assert.Equal(t, []string{id, "L-1", ""}, []string{first.DeliveryID, first.Event.Reference, first.LastError})
	bank.Do("DELETE", jobs+jobID, "").Job(t, 200)
	second := redeliver()
	assert.Equal(t, first.Attempts+1, second.Attempts)
	assert.Empty(t, second.Event.Reference, "it went with its job")
	bank.Do("POST", "/api/deed/deliveries/%00/redeliver", "").Refused(t, 404, "DELIVERY_NOT_FOUND")

	g.sweep(366 * day)
	assert.Empty(t, deliveries(t, bank.Caller, ""))
}

func TestALeasesEventsAreEachPostedOnce(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, asShipped)
	bank, today := g.organisation(0), g.today()
	home, _ := mortgagedHome()
	first := reported(bank.Caller, harness.Fields{"conditions": "을구 1"}, copyAt(home, today.AddDays(-7), 9))
	morning := reported(bank.Caller, harness.Fields{"reference": "L-1"}, copyAt(home, today, 9))
	to, _ := bank.webhook()
	until := func(kind string) (heard harness.Post) {
		for heard.Type != kind {
			heard = to.Next()
		}
		return heard
	}

	l := bank.StartLease(first, today).Lease(t, 201)
	run := harness.AwaitWatch(t, g.work.Temporal, l.LeaseID, "")
	assert.Equal(t, first, until("lease.created").JobID)
	addCopy(bank.Caller, l.LeaseID, morning).Lease(t, 201)
	added := until("lease.copy_added")
	assert.Equal(t, []string{l.LeaseID, morning, "L-1", "stop"},
		[]string{added.LeaseID, added.JobID, added.Reference, added.ChangesLevel})
	run = harness.AwaitWatch(t, g.work.Temporal, l.LeaseID, run)
	bank.Do("PATCH", leases+l.LeaseID, `{"steps":[{"id":"tax_check","done":true}]}`).Lease(t, 200)
	until("lease.updated")
	harness.AwaitWatch(t, g.work.Temporal, l.LeaseID, run)
	bank.Do("DELETE", leases+l.LeaseID, "").Job(t, 200)
	until("lease.deleted")

	var events []string
	for _, d := range deliveries(t, bank.Caller, "") {
		events = append(events, d.Event.Type+" "+d.Event.Step)
	}
	assert.Subset(t, events, []string{
		"lease.created ", "lease.copy_added ", "lease.updated ", "lease.deleted ", "lease.step_due balance_day_copy",
	})
	assert.ElementsMatch(t, slices.Compact(slices.Sorted(slices.Values(events))), events)
}
