package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/notify"
)

// DeliveryState is how far a delivery has come.
type DeliveryState string

// The states. One has Failed when its attempts are used up.
const (
	Pending   DeliveryState = "pending"
	Delivered DeliveryState = "delivered"
	Failed    DeliveryState = "failed"
)

// Delivery is one event on its way to an organisation's webhook.
type Delivery struct {
	OwnerID  string
	Event    notify.WebhookBody
	State    DeliveryState
	Attempts int
	// LastError is that of the latest attempt, and AttemptedAt is zero before the first.
	LastError              string
	AttemptedAt, CreatedAt time.Time
}

const selectDelivery = `SELECT body, id, coalesce((SELECT reference FROM jobs WHERE jobs.id = job_id), ''),
	owner_id, state, attempts, last_error, attempted_at, created_at FROM deliveries `

func scanDelivery(row scanner) (d Delivery, err error) {
	err = row.Scan(asJSON{&d.Event}, &d.Event.ID, &d.Event.Reference,
		&d.OwnerID, &d.State, &d.Attempts, &d.LastError, millisOrNull{&d.AttemptedAt}, millis{&d.CreatedAt})
	return d, err
}

// announce puts an event in the outbox, once, if its owner has a webhook. It belongs in the transaction of what
// happened.
func (s *Store) announce(ctx context.Context, tx *sql.Tx, event notify.WebhookBody) error {
	if !account.IsOrganisation(event.Caller) {
		return nil
	}
	if event.JobID == "" {
		latest, err := collect(ctx, tx, scanText,
			`SELECT job_id FROM lease_copies WHERE lease_id = $1 ORDER BY ordinal DESC LIMIT 1`, event.LeaseID)
		if err != nil {
			return err
		} else if len(latest) > 0 {
			event.JobID = latest[0]
		}
	}
	event.Reference = ""
	_, err := tx.ExecContext(ctx, `INSERT INTO deliveries
		(id, owner_id, job_id, body, state, attempts, last_error, due_at, created_at)
		SELECT $1, owner_id, $3, $4, $5, 0, '', 0, $6 FROM webhooks WHERE owner_id = $2 ON CONFLICT DO NOTHING`,
		event.ID, event.Caller, event.JobID, asJSON{event}, Pending, s.Now().UnixMilli())
	return err
}

// AnnounceSteps puts those of a lease's reminders in the outbox that have not been there.
func (s *Store) AnnounceSteps(ctx context.Context, l *lease.Lease, due []lease.Reminder) error {
	if !account.IsOrganisation(l.OwnerID) {
		return nil
	}
	return wrap(s.transact(ctx, func(tx *sql.Tx) (err error) {
		for i := 0; i < len(due) && err == nil; i++ {
			err = s.announce(ctx, tx, notify.StepDue(l, due[i], s.Now()))
		}
		return err
	}), "announce the steps of lease", l.ID)
}

// TakeDueDeliveries returns up to limit whose workflow is to be started, with only their owner and ID. They are due
// again at next.
func (s *Store) TakeDueDeliveries(ctx context.Context, limit int, next time.Time) ([]Delivery, error) {
	due, err := collect(ctx, s.writer, func(row scanner) (d Delivery, err error) {
		err = row.Scan(&d.Event.ID, &d.OwnerID)
		return d, err
	}, `UPDATE deliveries SET due_at = $3 WHERE due_at <= $1 AND id IN (
		SELECT id FROM deliveries WHERE due_at <= $1 ORDER BY due_at LIMIT $2) RETURNING id, owner_id`,
		s.Now().UnixMilli(), limit, next.UnixMilli())
	return due, wrap(err, "take", "due deliveries")
}

// Delivery returns one, whoever owns it.
func (s *Store) Delivery(ctx context.Context, id string) (Delivery, error) {
	d, err := scanDelivery(s.reader.QueryRowContext(ctx, selectDelivery+`WHERE id = $1`, id))
	return d, wrap(err, "load delivery", id)
}

// OwnDeliveries returns part of an organisation's: those in one state, or all if that is empty.
func (s *Store) OwnDeliveries(
	ctx context.Context, ownerID string, state DeliveryState, w Window,
) (Page[Delivery], error) {
	picked := selection{}.and("owner_id = ?", ownerID).within(w, "created_at", time.Time.UnixMilli)
	if state != "" {
		picked = picked.and("state = ?", state)
	}
	query := selectDelivery + picked.newestFirst(w, "created_at")
	rows, err := collect(ctx, s.reader, scanDelivery, query, picked.args...)
	page := pageOf(rows, w, func(d Delivery) Cursor { return Cursor{d.CreatedAt.UnixMilli(), d.Event.ID} })
	return page, wrap(err, "list the deliveries of", ownerID)
}

// NoteAttempt records an attempt. If it has a failure, the delivery is pending and is due again at next.
func (s *Store) NoteAttempt(ctx context.Context, id string, failure error, next time.Time) error {
	state, text, due := Delivered, "", time.Time{}
	if failure != nil {
		state, text, due = Pending, failure.Error(), next
	}
	_, err := s.writer.ExecContext(ctx, `UPDATE deliveries SET state = $2, last_error = $3, due_at = $4,
		attempts = attempts + 1, attempted_at = $5 WHERE id = $1 AND state <> $6`,
		id, state, text, millisOrNull{&due}, s.Now().UnixMilli(), Delivered)
	return wrap(err, "note an attempt at delivery", id)
}

// GiveUpDelivery fails one that is still pending.
func (s *Store) GiveUpDelivery(ctx context.Context, id string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE deliveries SET state = $2, due_at = NULL WHERE id = $1 AND state = $3`,
		id, Failed, Pending)
	return wrap(err, "give up delivery", id)
}

// Redeliver makes a delivery pending and due, whatever it was.
func (s *Store) Redeliver(ctx context.Context, d Delivery, actor string) error {
	return wrap(s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE deliveries SET state = $2, due_at = 0 WHERE id = $1`, d.Event.ID, Pending)
		if err != nil {
			return err
		}
		return s.record(ctx, tx, AuditRecord{
			ownerID: d.OwnerID, JobID: d.Event.JobID, Actor: actor, Action: "redelivered",
		})
	}), "redeliver", d.Event.ID)
}
