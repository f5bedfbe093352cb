package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/runs"
)

// webhookAttempts are spread over about three days.
const webhookAttempts = 27

// Delivery posts one event to a webhook. It is a workflow of its own so that its retries cannot delay a job.
func Delivery(ctx workflow.Context, deliveryID string) error {
	return deliver(ctx, activities.PostDeliveryName, activities.CloseDeliveryName, deliveryID)
}

func deliver(ctx workflow.Context, postName, closeName, id string) error {
	delivering := workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue:           runs.WebhookQueue,
		Summary:             "Post the event",
		StartToCloseTimeout: 15 * time.Second,
		RetryPolicy: &temporal.RetryPolicy{
			InitialInterval: time.Second, MaximumInterval: activities.LongestDeliveryWait,
			MaximumAttempts: webhookAttempts,
		},
	})
	deliveryErr := workflow.ExecuteActivity(delivering, postName, id).Get(ctx, nil)
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	if err := write(ctx, closeName, "Close the webhook", outageTimeout, id, nil); err != nil {
		return err
	}
	return deliveryErr
}
