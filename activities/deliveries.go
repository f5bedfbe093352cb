package activities

import (
	"context"
	"errors"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/store"
)

// The names of a delivery's workflow. They are here because activities start it.
const (
	DeliveryName = "Delivery"
	WebhookQueue = "deedcheck-webhook"
)

// LongestDeliveryWait is the most that lies between two attempts at a webhook.
const LongestDeliveryWait = time.Hour

// DeliveryWorkflowID returns the ID of a delivery's workflow.
func DeliveryWorkflowID(deliveryID string) string {
	return "delivery-" + deliveryID
}

// StartDelivery starts a delivery's workflow. One that is running is left to go on, unless restart is set.
func StartDelivery(ctx context.Context, temporal client.Client, d store.Delivery, restart bool) error {
	options := client.StartWorkflowOptions{
		ID: DeliveryWorkflowID(d.Event.ID), TaskQueue: WebhookQueue, StaticSummary: "Post an event to an organisation",
		Priority:                 TurnOf(account.FairKey(d.OwnerID)),
		WorkflowIDConflictPolicy: enumspb.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}
	if restart {
		options.WorkflowIDConflictPolicy = enumspb.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING
	}
	_, err := temporal.ExecuteWorkflow(ctx, options, DeliveryName, d.Event.ID)
	return err
}

// startDeliveries starts those that are new, and those whose workflow has been lost.
func (a *Activities) startDeliveries(ctx context.Context, limit int) error {
	due, err := a.Store.TakeDueDeliveries(ctx, limit, a.Store.Now().Add(watchGrace))
	for i := 0; i < len(due) && err == nil; i++ {
		err = StartDelivery(ctx, a.Temporal, due[i], false)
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

// PostDelivery makes one attempt at a delivery. Any answer but 2xx is retried.
func (a *Activities) PostDelivery(ctx context.Context, deliveryID string) error {
	d, err := a.Store.Delivery(ctx, deliveryID)
	if errors.Is(err, store.ErrNotFound) || err == nil && d.State == store.Delivered {
		return nil
	} else if err != nil {
		return err
	}
	to, err := a.Store.Webhook(ctx, d.OwnerID)
	if err != nil {
		return err
	}
	failure := a.post(ctx, to, d.Event)
	lost := a.Store.Now().Add(LongestDeliveryWait + watchGrace)
	return errors.Join(failure, a.Store.NoteAttempt(ctx, deliveryID, failure, lost))
}

// CloseDelivery fails a delivery that its workflow did not make.
func (a *Activities) CloseDelivery(ctx context.Context, deliveryID string) error {
	return a.Store.GiveUpDelivery(ctx, deliveryID)
}
