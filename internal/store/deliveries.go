package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
)

// DeliveryState is how far a delivery has come.
type DeliveryState string

// The states. One has Failed when its attempts are used up.
const (
	Pending   DeliveryState = "pending"
	Delivered DeliveryState = "delivered"
	Failed    DeliveryState = "failed"
)

// Operator is the owner of the deliveries to the operator's webhook. Their IDs begin with it too, since an
// organisation may be sent the same event.
const Operator = "operator"

// Delivery is one event on its way to a webhook.
type Delivery struct {
	ID, OwnerID string
	Event       outbox.Event
	State       DeliveryState
	Attempts    int
	// LastError is that of the latest attempt, and AttemptedAt is zero before the first.
	LastError              string
	AttemptedAt, CreatedAt time.Time
}

const selectDelivery = `SELECT body, id, coalesce((SELECT reference FROM jobs WHERE jobs.id = job_id), ''),
	owner_id, state, attempts, last_error, attempted_at, created_at FROM deliveries `

func scanDelivery(row scanner) (d Delivery, err error) {
	err = row.Scan(asJSON{&d.Event}, &d.ID, &d.Event.Reference,
		&d.OwnerID, &d.State, &d.Attempts, &d.LastError, millisOrNull{&d.AttemptedAt}, millis{&d.CreatedAt})
	d.Event.ID = strings.TrimPrefix(d.ID, Operator+"-")
	return d, err
}

// announce puts an event in the outbox, once, if its owner has a webhook. It belongs in the transaction of what
// happened.
func (s *Store) announce(ctx context.Context, tx *sql.Tx, event outbox.Event) error {
	if !account.IsOrganisation(event.Caller) {
		return nil
	}
	if event.LeaseID != "" {
		err := tx.QueryRowContext(ctx, `SELECT homes.id, job_id, level, outcome FROM leases
			JOIN homes ON homes.id = home_id WHERE leases.id = $1`,
			event.LeaseID).Scan(&event.HomeID, &event.JobID, &event.OverallLevel, &event.Outcome)
		if err != nil {
			return err
		}
	}
	return s.insertDelivery(ctx, tx, event.ID, event.Caller, event)
}

// announceToOperator is announce for the end of a job that was accepted while the operator had a webhook.
func (s *Store) announceToOperator(ctx context.Context, tx *sql.Tx, j *job.Job) error {
	if !j.WebhookDue {
		return nil
	}
	j.WebhookDue = false
	event := outbox.JobEnded(j)
	return s.insertDelivery(ctx, tx, Operator+"-"+event.ID, Operator, event)
}

// AnnounceEarlierEnds does that for up to limit jobs that ended under format version 1 or 2.
func (s *Store) AnnounceEarlierEnds(ctx context.Context, limit int) error {
	ids, err := collect(ctx, s.reader, scanText,
		`SELECT id FROM jobs WHERE webhook_due AND NOT (`+isRunning+`) ORDER BY id LIMIT $1`, limit)
	for i := 0; i < len(ids) && err == nil; i++ {
		_, err = s.change(ctx, ids[i], func(tx *sql.Tx, j *job.Job) error { return s.announceToOperator(ctx, tx, j) })
	}
	return wrap(err, "announce", "earlier jobs' ends")
}

func (s *Store) insertDelivery(ctx context.Context, tx *sql.Tx, id, ownerID string, event outbox.Event) error {
	event.Reference = ""
	_, err := tx.ExecContext(ctx, `INSERT INTO deliveries
		(id, owner_id, job_id, body, state, attempts, last_error, due_at, created_at)
		SELECT $1, owner_id, $3, $4, $5, 0, '', 0, $6 FROM webhooks WHERE owner_id = $2 ON CONFLICT DO NOTHING`,
		id, ownerID, event.JobID, asJSON{event}, Pending, s.Now().UnixMilli())
	return err
}

// AnnounceSteps puts those of a lease's reminders in the outbox that have not been there.
func (s *Store) AnnounceSteps(ctx context.Context, l *lease.Lease, due []lease.Reminder) error {
	if !account.IsOrganisation(l.OwnerID) {
		return nil
	}
	return wrap(s.transact(ctx, func(tx *sql.Tx) (err error) {
		for i := 0; i < len(due) && err == nil; i++ {
			err = s.announce(ctx, tx, outbox.StepDue(l, due[i], s.Now()))
		}
		return err
	}), "announce the steps of lease", l.ID)
}

// TakeDueDeliveries returns up to limit whose workflow is to be started, with only their owner and ID. They are due
// again at next.
func (s *Store) TakeDueDeliveries(ctx context.Context, limit int, next time.Time) ([]Delivery, error) {
	due, err := collect(ctx, s.writer, func(row scanner) (d Delivery, err error) {
		err = row.Scan(&d.ID, &d.OwnerID)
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
	page := pageOf(rows, w, func(d Delivery) Cursor { return Cursor{d.CreatedAt.UnixMilli(), d.ID} })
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

// CloseDelivery fails one that is still pending. The operator's are erased, since no list shows them and they would
// keep a tenant's verdict after its job is deleted.
func (s *Store) CloseDelivery(ctx context.Context, id string) error {
	statement := `UPDATE deliveries SET state = 'failed', due_at = NULL WHERE id = $1 AND state = 'pending'`
	if strings.HasPrefix(id, Operator+"-") {
		statement = `DELETE FROM deliveries WHERE id = $1`
	}
	_, err := s.writer.ExecContext(ctx, statement, id)
	return wrap(err, "close delivery", id)
}

// Redeliver makes a delivery pending and due, whatever it was.
func (s *Store) Redeliver(ctx context.Context, d Delivery, actor string) error {
	return wrap(s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE deliveries SET state = $2, due_at = 0 WHERE id = $1`, d.ID, Pending)
		if err != nil {
			return err
		}
		return s.record(ctx, tx, AuditRecord{
			ownerID: d.OwnerID, JobID: d.Event.JobID, Actor: actor, Action: "redelivered",
		})
	}), "redeliver", d.ID)
}
