package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
)

// Webhook returns an organisation's, or ErrNotFound.
func (s *Store) Webhook(ctx context.Context, ownerID string) (w account.Webhook, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT url, secret, CASE WHEN old_until > $2 THEN old_secret ELSE '' END,
		gone FROM webhooks WHERE owner_id = $1`, ownerID, s.Now().UnixMilli()).
		Scan(s.sealed(&w.URL), s.sealed(&w.Secret), s.sealed(&w.OldSecret), &w.Gone)
	return w, wrap(err, "load the webhook of", ownerID)
}

// SetWebhook sends an organisation's events to a URL, those that are pending too. It returns the secret, which is
// new only if there was no webhook.
func (s *Store) SetWebhook(ctx context.Context, ownerID, url string) (secret string, err error) {
	return s.changeWebhook(ctx, ownerID, "webhook_set", `INSERT INTO webhooks (owner_id, url, secret, old_secret)
		VALUES ($1, $2, $3, '') ON CONFLICT (owner_id) DO UPDATE SET url = excluded.url, gone = FALSE`,
		s.sealed(url), s.sealed(account.NewWebhookSecret()))
}

// RotateWebhook returns a new secret, or ErrNotFound. The old one signs too until a time.
func (s *Store) RotateWebhook(ctx context.Context, ownerID string, until time.Time) (secret string, err error) {
	return s.changeWebhook(ctx, ownerID, "webhook_rotated",
		`UPDATE webhooks SET old_secret = secret, secret = $2, old_until = $3 WHERE owner_id = $1`,
		s.sealed(account.NewWebhookSecret()), until.UnixMilli())
}

// MarkWebhookGone has nothing more posted to an organisation's webhook until it is set again.
func (s *Store) MarkWebhookGone(ctx context.Context, ownerID string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE webhooks SET gone = TRUE WHERE owner_id = $1`, ownerID)
	return wrap(err, "mark as gone the webhook of", ownerID)
}

// RemoveWebhook deletes an organisation's webhook with its deliveries, or gives ErrNotFound.
func (s *Store) RemoveWebhook(ctx context.Context, ownerID string) error {
	_, err := s.changeWebhook(ctx, ownerID, "webhook_removed", `DELETE FROM webhooks WHERE owner_id = $1`)
	return err
}

func (s *Store) changeWebhook(
	ctx context.Context, ownerID, action, statement string, args ...any,
) (secret string, err error) {
	args = append([]any{ownerID}, args...)
	err = s.transact(ctx, func(tx *sql.Tx) (err error) {
		err = tx.QueryRowContext(ctx, statement+` RETURNING secret`, args...).Scan(s.sealed(&secret))
		if err != nil {
			return err
		}
		return s.auditOperator(ctx, tx, ownerID, action, "")
	})
	return secret, wrap(err, "change the webhook of", ownerID)
}
