package activities

import (
	"cmp"
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/store"
)

// LongestDeliveryWait is the most that lies between two attempts at a webhook.
const LongestDeliveryWait = 6 * time.Hour

// startDeliveries starts those that are new, and those whose workflow has been lost.
func (a *Activities) startDeliveries(ctx context.Context, limit int) error {
	due, err := a.Store.TakeDueDeliveries(ctx, limit, a.Store.Now().Add(watchGrace))
	for i := 0; i < len(due) && err == nil; i++ {
		err = a.runs(ctx).Deliver(ctx, due[i].ID, due[i].OwnerID, false)
	}
	return err
}

// startDeliveriesNow only saves time, since Sweep starts them too.
func (a *Activities) startDeliveriesNow(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := a.startDeliveries(ctx, 10); err != nil {
		a.Log.Warn("deliveries not started; Sweep will start them", "error", err)
	}
}

// PostDelivery makes one attempt at a delivery. Any answer but 2xx and 410 is retried.
func (a *Activities) PostDelivery(ctx context.Context, deliveryID string) error {
	d, err := a.Store.Delivery(ctx, deliveryID)
	if errors.Is(err, store.ErrNotFound) || err == nil && d.State == store.Delivered {
		return nil
	} else if err != nil {
		return err
	}
	to := a.OperatorWebhook
	if d.OwnerID != store.Operator {
		to, err = a.Store.Webhook(ctx, d.OwnerID)
	} else if to.URL == "" {
		err = errors.New("this worker has no --webhook-url")
	}
	if err != nil {
		return err
	}
	failure, result := notify.Post(ctx, to, a.Store.Now(), d.Event), "delivered"
	if failure != nil {
		result = "failed"
	}
	a.Metrics.WebhookResults.WithLabelValues(result).Inc()
	lost := a.Store.Now().Add(LongestDeliveryWait + watchGrace)
	err = a.Store.NoteAttempt(ctx, deliveryID, failure, lost)
	busy, isBusy := errors.AsType[notify.BusyError](failure)
	switch {
	case err != nil:
	case errors.Is(failure, notify.ErrGone):
		if d.OwnerID != store.Operator {
			err = a.Store.MarkWebhookGone(ctx, d.OwnerID)
		}
		return cmp.Or(err, temporal.NewNonRetryableApplicationError(failure.Error(), "WEBHOOK_GONE", nil))
	case isBusy:
		// A short Retry-After must not use up the attempts sooner than they would go anyway.
		usual := time.Second << min(activity.GetInfo(ctx).Attempt-1, 20)
		return temporal.NewApplicationErrorWithOptions(failure.Error(), "WEBHOOK_BUSY",
			temporal.ApplicationErrorOptions{NextRetryDelay: min(max(busy.Wait, usual), LongestDeliveryWait)})
	}
	return errors.Join(failure, err)
}
