package account

import (
	"crypto/rand"
	"encoding/base64"
)

// Webhook is where events are posted.
type Webhook struct {
	URL, Secret string
	// OldSecret, if set, signs too, so that the receiver can change over.
	OldSecret string
}

// WebhookSecretPrefix begins a secret in the form of Standard Webhooks.
const WebhookSecretPrefix = "whsec_"

// NewWebhookSecret returns one of that form.
func NewWebhookSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // It never fails.
	return WebhookSecretPrefix + base64.StdEncoding.EncodeToString(key)
}
