package workflows

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	temporallog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// tenancy is one lease on a virtual clock, with the real activity, a real database and a browser to push to.
// It was signed on 2027-01-14, starts on 2027-03-10 and ends on 2029-03-09.
type tenancy struct {
	t    *testing.T
	work *activities.Activities
	push *harness.PushService
	id   string
	now  time.Time
	// heard has a line for each message: when it came, and the IDs of its steps.
	heard []string
	ended bool
}

const minute = "2006-01-02 15:04"

func seoul(text string) time.Time {
	at, err := time.ParseInLocation(minute, text, locale.Seoul)
	if err != nil {
		panic(err)
	}
	return at
}

func newTenancy(t *testing.T) *tenancy {
	t.Parallel()
	y := &tenancy{t: t, work: newActivities(t), push: harness.StartPushService(t), now: seoul("2027-01-14 15:00")}
	db, who := y.work.Store, account.NewVisitor(uuid.NewString(), y.now)
	db.Now = func() time.Time { return y.now }
	pusher, err := notify.NewPusher([]string{y.push.URL}, "https://deedcheck.example", "secret")
	require.NoError(t, err)
	y.work.Senders, y.work.ReminderHours = notify.Senders{Push: pusher}, lease.Hours{From: 9, To: 21}
	y.work.Retention = store.Retention{Leases: 365 * 24 * time.Hour}

	j, err := casefile.Intake{Store: db}.Upload(t.Context(), who, &job.Job{}, uploadOf(deed))
	require.NoError(t, err)
	readErr := casefile.Read(t.Context(), db, j, document.Read)
	j, _, err = casefile.Finish(t.Context(), db, j.ID, job.Outcome{Phase: job.Completed})
	require.NoError(t, errors.Join(readErr, err))
	l := &lease.Lease{ID: uuid.NewString(), OwnerID: who.Owner.ID}
	_, err = casefile.ChangeHome(t.Context(), db, j.HomeID, func(f *casefile.File) error {
		_, err := f.StartLease(l, terms.Patch{
			"contractDate": "2027-01-14", "balanceDate": "2027-03-10", "endDate": "2029-03-09",
		})
		return err
	})
	require.NoError(t, errors.Join(err, db.AddChannel(t.Context(), who, account.Channel{
		ID: "phone", OwnerID: who.Owner.ID, Kind: account.Push, Address: y.push.URL, Keys: y.push.Keys,
	})))
	y.id = l.ID
	return y
}

// until runs the workflow, run after run, and returns what was heard. At that time a signal ends the wait, as the
// one does that follows a change.
func (y *tenancy) until(text string) []string {
	y.heard = nil
	for stop := seoul(text); y.now.Before(stop) && !y.ended; {
		var suite testsuite.WorkflowTestSuite
		suite.SetLogger(temporallog.NewStructuredLogger(quiet))
		env := suite.NewTestWorkflowEnvironment()
		env.SetTestTimeout(time.Minute).SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute})
		env.RegisterActivityWithOptions(y.work.Remind, activity.RegisterOptions{Name: activities.RemindName})
		env.SetStartTime(y.now)
		env.RegisterDelayedCallback(func() { env.SignalWorkflow(runs.ChangedSignal, nil) }, stop.Sub(y.now))
		env.ExecuteWorkflow(LeaseWatch, runs.LeaseInput{LeaseID: y.id})

		if y.ended = env.GetWorkflowError() == nil; !y.ended {
			require.True(y.t, workflow.IsContinueAsNewError(env.GetWorkflowError()), env.GetWorkflowError())
		}
		require.LessOrEqual(y.t, env.Now().Sub(y.now), 30*24*time.Hour, "a run outlived a month of code")
		y.listen()
		y.now = env.Now()
	}
	return y.heard
}

func (y *tenancy) lease() *lease.Lease {
	l, err := y.work.Store.Lease(y.t.Context(), y.id)
	require.NoError(y.t, err)
	return l
}

func (y *tenancy) listen() {
	for len(y.push.Received) > 0 {
		line, l, lines := y.now.In(locale.Seoul).Format(minute), y.lease(), (<-y.push.Received).Body
		for _, s := range append(l.Steps(l.Language), l.Erasure(y.work.Retention.Leases)) {
			if strings.Contains(lines, locale.Date(l.Language, s.Due)+": "+s.Title) {
				line += " " + s.ID
			}
		}
		y.heard = append(y.heard, line)
	}
}

func (y *tenancy) change(edit func(*lease.Lease) error) {
	_, err := casefile.ChangeHome(y.t.Context(), y.work.Store, y.lease().HomeID, func(f *casefile.File) error {
		_, err := f.ChangeLease(y.id, edit)
		return err
	})
	require.NoError(y.t, err)
}

func (y *tenancy) patch(name string, value terms.Typed) {
	y.change(func(l *lease.Lease) error { return l.Apply(terms.Patch{name: value}, y.now) })
}

func TestATenantWhoNeverAnswersIsRemindedOfEverythingOnItsDay(t *testing.T) {
	y := newTenancy(t)
	assert.Equal(t, []string{
		"2027-01-25 09:00 lease_report",
		"2027-02-12 09:00 lease_report",
		"2027-02-24 09:00 tax_check",
		"2027-03-07 09:00 tax_check",
		"2027-03-09 09:00 balance_day_copy move_in_report",
		"2027-03-10 09:00 balance_day_copy move_in_report",
		"2027-03-11 09:00 day_after_copy",
		"2027-03-17 09:00 guarantee_deadline",
		"2027-09-10 09:00 periodic_copy_1",
		"2028-02-07 09:00 guarantee_deadline",
		"2028-03-01 09:00 guarantee_deadline",
		"2028-03-10 09:00 periodic_copy_2",
		"2028-09-10 09:00 periodic_copy_3 notice_opens",
		"2028-12-09 09:00 notice_deadline",
		"2028-12-25 09:00 notice_deadline",
		"2029-01-01 09:00 notice_deadline",
		"2029-01-07 09:00 notice_deadline",
		"2029-02-23 09:00 lease_end",
		"2029-03-09 09:00 lease_end",
		"2029-03-10 09:00 registration_order",
		"2029-03-23 09:00 registration_shown",
		"2029-04-10 09:00 guarantee_claim_opens",
		"2029-05-25 09:00 guarantee_claim_deadline",
		"2029-06-05 09:00 guarantee_claim_deadline",
		"2030-02-08 09:00 erasure",
		"2030-03-03 09:00 erasure",
	}, y.until("2030-03-09 23:59"))

	for _, at := range []string{"2030-03-10 00:00", "2030-03-11 00:00"} {
		_, err := y.work.Store.Purge(t.Context(), y.work.Retention)
		require.NoError(t, err)
		y.until(at)
		assert.Equal(t, at == "2030-03-11 00:00", y.ended, "it goes as the stated day begins")
	}
}

func TestRemindersFollowTicksDatesAndARenewalUntilTheLeaseIsDeleted(t *testing.T) {
	y := newTenancy(t)
	y.patch("steps", `[{"id":"lease_report","done":true}]`)
	assert.Equal(t, []string{"2027-02-24 09:00 tax_check"}, y.until("2027-03-01 12:00"))

	y.patch("balanceDate", "2027-03-20")
	assert.Equal(t, []string{
		"2027-03-06 09:00 tax_check",
		"2027-03-17 09:00 tax_check",
		"2027-03-19 09:00 balance_day_copy move_in_report",
		"2027-03-20 09:00 balance_day_copy move_in_report",
		"2027-03-21 09:00 day_after_copy",
		"2027-03-27 09:00 guarantee_deadline",
	}, y.until("2027-04-01 12:00"))

	y.patch("steps", `[{"id":"guarantee_deadline","done":true}]`)
	assert.Equal(t, []string{
		"2027-09-20 09:00 periodic_copy_1",
		"2028-03-20 09:00 periodic_copy_2",
		"2028-09-10 09:00 notice_opens",
		"2028-09-20 09:00 periodic_copy_3",
		"2028-12-09 09:00 notice_deadline",
	}, y.until("2028-12-12 22:30"))

	y.change(func(l *lease.Lease) error { return l.Renew(terms.Patch{"endDate": "2031-03-09"}, y.now) })
	assert.Equal(t, []string{
		"2028-12-13 09:00 renewal_copy",
		"2029-02-07 09:00 guarantee_renewal",
		"2029-03-02 09:00 guarantee_renewal",
		"2029-03-17 09:00 guarantee_deadline",
		"2029-03-20 09:00 periodic_copy_4",
		"2029-09-20 09:00 periodic_copy_5",
		"2030-02-07 09:00 guarantee_deadline",
		"2030-03-02 09:00 guarantee_deadline",
		"2030-03-20 09:00 periodic_copy_6",
		"2030-09-10 09:00 notice_opens",
		"2030-09-20 09:00 periodic_copy_7",
		"2030-12-09 09:00 notice_deadline",
	}, y.until("2030-12-10 12:00"))

	require.NoError(t, y.work.Store.DeleteLease(t.Context(), y.lease()))
	assert.Empty(t, y.until("2032-01-01 00:00"))
	assert.True(t, y.ended)
}

func TestAReturnedDepositEndsTheReminders(t *testing.T) {
	y := newTenancy(t)
	y.now = seoul("2029-03-09 08:00")
	assert.Equal(t, []string{"2029-03-09 09:00 lease_end"}, y.until("2029-03-09 14:00"))
	y.patch("depositReturned", "true")
	assert.Empty(t, y.until("2030-03-09 00:00"))
}

func TestAfterAnOutageWhatIsStillUsefulIsSentOnceAndByDay(t *testing.T) {
	y := newTenancy(t)
	y.until("2027-02-20 12:00")
	y.now = seoul("2027-03-12 02:00")
	assert.Equal(t, []string{"2027-03-12 09:00 move_in_report day_after_copy"}, y.until("2027-03-16 12:00"))
	y.now = seoul("2029-01-05 20:59")
	assert.Equal(t, []string{"2029-01-05 20:59 notice_deadline"}, y.until("2029-01-06 12:00"))
}

func TestAFailedSendIsTriedAgainUntilItGoesButNotAtNight(t *testing.T) {
	for _, status := range []int32{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusTemporaryRedirect} {
		t.Run(http.StatusText(int(status)), func(t *testing.T) {
			y := newTenancy(t)
			y.push.Status.Store(status)
			assert.Empty(t, y.until("2027-01-25 23:00"))
			y.push.Status.Store(0)
			assert.Equal(t, []string{"2027-01-26 09:00 lease_report"}, y.until("2027-02-10 12:00"))
		})
	}
}

func TestASubscriptionThatHasEndedIsErased(t *testing.T) {
	y := newTenancy(t)
	y.push.Status.Store(http.StatusGone)
	y.until("2027-01-25 10:00")
	channels, err := y.work.Store.Channels(t.Context(), y.lease().OwnerID)
	require.NoError(t, err)
	assert.Empty(t, channels)
}
