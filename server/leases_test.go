package server_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/server"
)

const (
	leases = harness.Leases
	day    = 24 * time.Hour
)

// asShipped sets the retention and the hours that the flags default to.
func asShipped(c *server.Config, a *activities.Activities) {
	a.Retention = store.Retention{Files: 7 * day, Reports: 90 * day, Audit: 365 * day, Leases: 365 * day}
	a.ReminderHours = lease.Hours{From: 9, To: 21}
	c.Retention, c.ReminderHours = a.Retention, a.ReminderHours
}

func (g *gateway) today() civil.Date { return locale.Day(g.work.Store.Now()) }

func reported(c *harness.Caller, fields harness.Fields, file job.File) string {
	return c.Ended(c.Start(fields, file)).JobID
}

// copyAt returns the registry as it would be issued at an hour of a day.
func copyAt(home *specimen.History, issued civil.Date, hour time.Duration) job.File {
	home.Base.ViewedAt = issued.In(locale.Seoul).Add(hour * time.Hour)
	return harness.PDF(home.Registry().PDF())
}

func mortgagedHome() (*specimen.History, *specimen.Burden) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	return home, home.Mortgage("주식회사가상은행", 100_000_000)
}

func addCopy(c *harness.Caller, leaseID, jobID string) harness.Answer {
	return c.Do("POST", leases+leaseID+"/copies", `{"jobId":"`+jobID+`"}`)
}

func TestALeaseChecksEachCopyAndOutlivesOrdinaryRetention(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, asShipped)
	tenant, today := g.caller(), g.today()
	home, loan := mortgagedHome()
	first := reported(tenant, harness.Fields{"conditions": "을구 1"}, copyAt(home, today.AddDays(-7), 9))
	l := tenant.StartLease(first, today).Lease(t, 201)
	assert.Equal(t, l, tenant.StartLease(first, today).Lease(t, 200), "a second tap")
	assert.Equal(t, "before_balance", l.Stage)

	morning := reported(tenant, nil, copyAt(home, today, 9))
	l = addCopy(tenant, l.LeaseID, morning).Lease(t, 201)
	require.Len(t, l.Copies, 2)
	assert.Nil(t, l.Copies[0].Changes)
	assert.Equal(t, compare.Broken, l.Copies[1].Changes.Promises[0].Outcome)
	assert.Equal(t, []string{"CAUTION", "DANGER"}, []string{l.Copies[1].SafetyLevel, l.Copies[1].OverallLevel})
	assert.Equal(t, l.Copies[1].Changes, tenant.Job(morning).Changes, "reopened, it is still red")
	assert.Contains(t, string(tenant.Do("GET", "/api/deed/jobs", "").Data), `"overallLevel":"DANGER"`)
	for _, step := range l.Steps {
		assert.Equal(t, step.ID == "balance_day_copy", step.Done, step.ID)
	}

	addCopy(tenant, l.LeaseID, morning).Lease(t, 200)
	older := reported(tenant, nil, copyAt(home, today.AddDays(-1), 9))
	addCopy(tenant, l.LeaseID, older).Refused(t, 409, "COPY_IS_OLDER")
	other := reported(tenant, nil, harness.PDF(specimen.RiskyVilla().PDF()))
	addCopy(tenant, l.LeaseID, other).Refused(t, 422, "DIFFERENT_REGISTRY")
	addCopy(tenant, l.LeaseID, reported(tenant, nil, harness.PDF([]byte("no PDF")))).Refused(t, 409, "NO_REPORT")
	addCopy(tenant, l.LeaseID, reported(g.caller(), nil, cleanDeed)).Refused(t, 404, "JOB_NOT_FOUND")
	again := tenant.Ended(tenant.Do("POST", jobs+morning+"/reanalyze", `{"deposit":"1억"}`).Job(t, 202).JobID).JobID
	require.Len(t, addCopy(tenant, l.LeaseID, again).Lease(t, 201).Copies, 3, "the same files take their own place")

	g.sweep(200 * day)
	for id, status := range map[string]int{first: 200, again: 200, morning: 404, other: 404} {
		assert.Equal(t, status, tenant.Do("GET", jobs+id, "").Status)
	}
	assert.False(t, tenant.Job(first).FilesKept)
	home.On(today.String()).Cancel(loan)
	home.On(today.AddDays(100).String()).Mortgage("주식회사나중은행", 100_000_000)
	later := reported(tenant, nil, copyAt(home, g.today(), 9))
	changes := addCopy(tenant, l.LeaseID, later).Lease(t, 201).Copies[3].Changes
	assert.Equal(t, compare.Kept, changes.Promises[0].Outcome)
	assert.Equal(t, assess.Warn, changes.Level, "the lease knows that the tenant was there first")
	tenant.Do("DELETE", jobs+again, "").Job(t, 200)
	english := tenant.Do("GET", leases+l.LeaseID+"?language=en", "").Lease(t, 200)
	assert.Contains(t, english.Copies[2].Changes.Summary, "Every promised", "it is now with the copy before")

	lastDay := time.Duration(l.ErasedOn.DaysSince(today)-1) * day
	assert.Equal(t, 366, l.ErasedOn.DaysSince(l.EndDate))
	g.sweep(lastDay)
	assert.Equal(t, "overdue", tenant.Do("GET", leases+l.LeaseID, "").Lease(t, 200).Stage)
	g.sweep(lastDay + day)
	tenant.Do("GET", leases+l.LeaseID, "").Refused(t, 404, "LEASE_NOT_FOUND")
	tenant.Do("GET", jobs+first, "").Refused(t, 404, "JOB_NOT_FOUND")
}

func TestALeaseIsItsOwnersToChangeAndItsCalendarFollows(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, asShipped)
	tenant := g.caller()
	id := reported(tenant, harness.Fields{"deposit": "3억", "price": "9억"}, cleanDeed)
	wrong := tenant.Do("POST", "/api/deed/leases", `{"jobId":"`+id+`","contractDate":"2047.1.14"}`)
	assert.Equal(t, "balanceDate", wrong.Refused(t, 400, "INVALID_OPTION").Details["field"])
	l := tenant.StartLease(id, civil.Date{Year: 2047, Month: 3, Day: 10}).Lease(t, 201)
	path := leases + l.LeaseID

	var taps sync.WaitGroup
	for _, step := range l.Steps[:5] {
		taps.Go(func() { tenant.Do("PATCH", path, fmt.Sprintf(`{"steps":[{"id":%q,"done":true}]}`, step.ID)) })
	}
	taps.Wait()
	assert.Equal(t, l.Steps[5].ID, tenant.Do("GET", path, "").Lease(t, 200).NextStep, "no tick is lost")

	feed := strings.TrimPrefix(tenant.Do("POST", path+"/feed", "").URL(t), g.url)
	t.Run("read by another parser", func(t *testing.T) {
		file := tenant.Do("GET", path+"/calendar.ics", "").Body
		assert.NotRegexp(t, `[^\r]\n|(?m)^[^\r\n]{76}`, string(file))
		events := harness.ParseCalendar(t, file)
		isAdvance := func(e harness.CalendarEvent) bool { return strings.HasPrefix(e.Summary, "미리 알림") }
		assert.True(t, slices.ContainsFunc(events, func(e harness.CalendarEvent) bool {
			return isAdvance(e) && e.UID == "notice_deadline-30-"+l.LeaseID+"@deedcheck" && e.Day == "2048-12-09"
		}), "for a calendar that ignores alarms")
		events = slices.DeleteFunc(events, isAdvance)
		require.Len(t, events, len(l.Steps)+1, "the last warns of the erasure")
		for i, step := range l.Steps {
			assert.Equal(t, step.Due.String(), events[i].Day)
			assert.Contains(t, events[i].Description, step.Why)
			assert.Equal(t, i < 5, len(events[i].Alarms) == 0, "only an open step rings")
		}
		assert.NotRegexp(t, strings.Fields(specimen.Apartment().Address)[2]+`|3억|300,?000,?000`, fmt.Sprint(events))

		tenant.Do("POST", path+"/renewals", `{"endDate":"2051-03-09"}`).Lease(t, 200)
		events = harness.ParseCalendar(t, g.caller().Do("GET", feed, "").Body)
		i := slices.IndexFunc(events, func(e harness.CalendarEvent) bool {
			return e.UID == "notice_deadline-"+l.LeaseID+"@deedcheck"
		})
		assert.Equal(t, "2051-01-08", events[i].Day)
		assert.Equal(t, []string{
			"2050-12-09T09:00:00", "2050-12-25T09:00:00", "2051-01-01T09:00:00", "2051-01-07T09:00:00",
		}, events[i].Alarms)
	})
	replaced := strings.TrimPrefix(tenant.Do("POST", path+"/feed", "").URL(t), g.url)
	g.caller().Do("GET", feed, "").Refused(t, 404, "LINK_NOT_FOUND")
	tenant.Do("DELETE", path+"/feed", "").Job(t, 200)
	g.caller().Do("GET", replaced, "").Refused(t, 404, "LINK_NOT_FOUND")

	watch := runs.LeaseID(l.LeaseID)
	require.NoError(t, g.work.Temporal.TerminateWorkflow(t.Context(), watch, "", "a slip"))
	assert.Equal(t, 1, g.sweep(time.Second).LeasesWoken)
	tenant.Do("DELETE", jobs+id+"?scope=home", "").Job(t, 200)
	tenant.Do("GET", path, "").Refused(t, 404, "LEASE_NOT_FOUND")
	require.NoError(t, g.work.Temporal.GetWorkflow(t.Context(), watch, "").Get(t.Context(), nil), "it ends by itself")
}
