package activities

import (
	"context"
	"errors"

	"github.com/deedcheck/deedcheck/internal/notify"
)

// Webhook is where events are posted.
type Webhook = notify.Webhook

// WebhookBody is what is posted.
type WebhookBody = notify.WebhookBody

// DeliverWebhook posts a final job's outcome to the operator's webhook. Any answer but 2xx is retried.
func (a *Activities) DeliverWebhook(ctx context.Context, jobID string) error {
	if a.Webhook.URL == "" {
		return errors.New("this worker has no --webhook-url")
	}
	j, err := a.Store.Job(ctx, jobID)
	if err != nil {
		return classify(err)
	}
	return a.post(ctx, a.Webhook, notify.JobEnded(j))
}

func (a *Activities) post(ctx context.Context, to Webhook, event WebhookBody) error {
	err := to.Post(ctx, a.Store.Now(), event)
	result := "delivered"
	if err != nil {
		result = "failed"
	}
	a.Metrics.WebhookResults.WithLabelValues(result).Inc()
	return err
}

// CloseWebhook stops Sweep from sending a job's webhook again.
func (a *Activities) CloseWebhook(ctx context.Context, jobID string) error {
	return a.Store.CloseWebhook(ctx, jobID)
}
