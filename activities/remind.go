package activities

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/sethvargo/go-retry"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
)

const (
	// longestWait keeps every run of LeaseWatch younger than a month of code.
	longestWait = 30 * 24 * time.Hour
	// claimTime leaves a send to a worker that Temporal has lost sight of, but that may still be at it.
	claimTime = notify.SendTimeout + 5*time.Second
	// A failed send is tried again after firstRetry, then twice as long each time, for as long as it is of use.
	firstRetry, longestRetry = 30 * time.Second, time.Hour
)

// Reminded is what Remind did, and when to run it again.
type Reminded struct {
	// Gone says that the lease has been deleted.
	Gone   bool          `json:"gone,omitempty"`
	Sent   int           `json:"sent,omitempty"`
	Failed int           `json:"failed,omitempty"`
	Wait   time.Duration `json:"wait,omitempty"`
}

// round is one run of Remind.
type round struct {
	*Activities
	lease    *lease.Lease
	standing assess.Decision
	result   Reminded
	wake     time.Time
}

// Remind sends those of a lease's reminders that are due and have not been sent.
func (a *Activities) Remind(ctx context.Context, in runs.LeaseInput) (Reminded, error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	l, err := a.Store.Lease(ctx, in.LeaseID)
	var h *casefile.Home
	if err == nil {
		h, l, err = casefile.OpenLease(ctx, a.Store, l)
	}
	if err != nil {
		if errors.Is(err, store.ErrNotFound) {
			a.startDeliveriesNow(ctx)
			return Reminded{Gone: true}, nil
		}
		return Reminded{}, err
	}
	now := a.Store.Now()
	r := round{Activities: a, lease: l, wake: now.Add(longestWait)}
	if err := json.Unmarshal(h.Standings[cmp.Or(l.Language, locale.Korean)], &r.standing); err != nil {
		return Reminded{}, err
	}
	due, next := lease.Reminders(l.Open(a.Retention.Leases), locale.Day(now))
	if !next.IsZero() {
		r.wakeBy(a.ReminderHours.Start(next))
	}
	if morning := a.ReminderHours.Next(now); len(due) > 0 && morning.After(now) {
		r.wakeBy(morning)
	} else if err := r.send(ctx, due); err != nil {
		return Reminded{}, err
	}
	if account.IsOrganisation(l.OwnerID) {
		a.startDeliveriesNow(ctx)
	}
	r.result.Wait = max(r.wake.Sub(a.Store.Now()), time.Second)
	return r.result, a.Store.ExpectWatch(ctx, l, r.wake.Add(watchGrace))
}

func (r *round) wakeBy(at time.Time) {
	if !at.IsZero() && at.Before(r.wake) {
		r.wake = at
	}
}

func (r *round) send(ctx context.Context, due []lease.Reminder) error {
	if len(due) == 0 {
		return nil
	}
	if err := r.Store.AnnounceSteps(ctx, r.lease, due); err != nil {
		return err
	}
	channels, err := r.Store.Channels(ctx, r.lease.OwnerID)
	for i := 0; i < len(channels) && err == nil; i++ {
		if channels[i].Confirmed() {
			err = r.sendTo(ctx, channels[i], due)
		}
	}
	return err
}

// sendTo sends what the channel has not had, as one message.
func (r *round) sendTo(ctx context.Context, to account.Channel, due []lease.Reminder) error {
	var keys []string
	for _, reminder := range due {
		keys = append(keys, reminder.Key())
	}
	claim, err := r.Store.ClaimNotices(ctx, r.lease.ID, to.ID, keys, r.Store.Now().Add(claimTime))
	if r.wakeBy(claim.RetryAt); err != nil || len(claim.Reminders) == 0 {
		return err
	}
	claimed := slices.DeleteFunc(slices.Clone(due), func(reminder lease.Reminder) bool {
		return !slices.Contains(claim.Reminders, reminder.Key())
	})
	// A send that a shutdown cut short might have arrived, and would be repeated.
	switch err := r.Senders.Send(context.WithoutCancel(ctx), to, r.lease, r.standing, claimed, r.Store.Now()); {
	case err == nil:
		r.result.Sent++
		r.Metrics.Reminders.WithLabelValues(string(to.Kind), "sent").Inc()
		return r.markSent(ctx, claim)
	case errors.Is(err, notify.ErrUnsubscribed):
		r.Metrics.Reminders.WithLabelValues(string(to.Kind), "unsubscribed").Inc()
		return r.Store.DeleteChannel(ctx, to.ID)
	default:
		r.result.Failed++
		r.Metrics.Reminders.WithLabelValues(string(to.Kind), "failed").Inc()
		r.Log.Warn("reminder not sent; it will be tried again", "lease", r.lease.ID, "channel", to.Kind, "error", err)
		retryAt := r.Store.Now().Add(min(firstRetry<<min(claim.Attempt-1, 10), longestRetry))
		r.wakeBy(retryAt)
		return r.Store.Settle(ctx, claim, retryAt)
	}
}

// markSent waits for the database here, since a new attempt of the activity would not know that the message went.
func (r *round) markSent(ctx context.Context, claim store.Claim) error {
	settle := func() error { return r.Store.Settle(context.WithoutCancel(ctx), claim, time.Time{}) }
	// The first try is made even during a shutdown.
	if settle() == nil {
		return nil
	}
	return retry.Constant(ctx, time.Second, func(context.Context) error { return retry.RetryableError(settle()) })
}
