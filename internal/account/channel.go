package account

import (
	"crypto/rand"
	"encoding/base64"
	"time"
)

// ChannelKind is a way of reaching an owner.
type ChannelKind string

// The ways.
const (
	Mail ChannelKind = "mail"
	Push ChannelKind = "push"
)

// ConfirmWithin is how long the link that confirms a mailbox works.
const ConfirmWithin = 24 * time.Hour

// Channel is where the reminders of all of an owner's leases go.
type Channel struct {
	ID      string
	OwnerID string
	// CredentialID is the browser or key that added it.
	CredentialID string
	Kind         ChannelKind
	// Address is a mailbox, or a browser's endpoint at its push service.
	Address string
	Keys    PushKeys
	// ConfirmHash is that of the token sent to a mailbox, and nil once that has come back.
	ConfirmHash *string
	CreatedAt   time.Time
}

// PushKeys are a browser's, in base64url. With them a message is encrypted past the push service.
type PushKeys struct {
	P256dh string `json:"p256dh"`
	Auth   string `json:"auth"`
}

// Confirmed reports whether reminders may be sent to it.
func (c Channel) Confirmed() bool { return c.ConfirmHash == nil }

// Webhook is where events are posted.
type Webhook struct {
	URL, Secret string
	// OldSecret, if set, signs too, so that the receiver can change over.
	OldSecret string
	// Gone says that its receiver has asked for no more.
	Gone bool
}

// WebhookSecretPrefix begins a secret in the form of Standard Webhooks.
const WebhookSecretPrefix = "whsec_"

// NewWebhookSecret returns one of that form.
func NewWebhookSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // It never fails.
	return WebhookSecretPrefix + base64.StdEncoding.EncodeToString(key)
}
