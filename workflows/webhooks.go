package workflows

import (
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
)

// webhookAttempts are spread over about four hours.
const webhookAttempts = 16

// Webhook announces a job's end to the operator. It is a workflow of its own so that its retries cannot delay the job.
func Webhook(ctx workflow.Context, jobID string) error {
	return deliver(ctx, activities.DeliverName, activities.CloseWebhookName, jobID)
}

// Delivery posts one event to an organisation's webhook.
func Delivery(ctx workflow.Context, deliveryID string) error {
	return deliver(ctx, activities.PostDeliveryName, activities.CloseDeliveryName, deliveryID)
}

func deliver(ctx workflow.Context, postName, closeName, id string) error {
	delivering := workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue:           WebhookQueue,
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

func startWebhook(ctx workflow.Context, jobID string) {
	startDetached(ctx, workflow.ChildWorkflowOptions{
		WorkflowID:            "webhook-" + jobID,
		TaskQueue:             WebhookQueue,
		StaticSummary:         "Announce the end of a job",
		WorkflowIDReusePolicy: enumspb.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
	}, Webhook, jobID)
}
