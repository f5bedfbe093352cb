// Package outbox has the events that webhooks are told of. The store keeps them, and package notify posts them.
package outbox

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The types of a lease's events. A job's is "job." and its final status.
const (
	LeaseCreated   = "lease.created"
	LeaseUpdated   = "lease.updated"
	LeaseCopyAdded = "lease.copy_added"
	LeaseStepDue   = "lease.step_due"
	LeaseDeleted   = "lease.deleted"
)

// Event is what is posted. It has nothing from a document: the receiver fetches that with its own key.
type Event struct {
	// ID is the same in every attempt. It is sent as a header.
	ID        string    `json:"-"`
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	// JobID is a lease's latest copy, if it has one. Reference is that job's.
	JobID     string `json:"jobId,omitempty"`
	Reference string `json:"reference,omitempty"`
	Caller    string `json:"caller"`

	// OverallLevel and Outcome are the standing of the home, as of the event.
	HomeID       string `json:"homeId,omitempty"`
	OverallLevel string `json:"overallLevel,omitempty"`
	Outcome      string `json:"outcome,omitempty"`

	Status      job.Status `json:"status,omitempty"`
	Phase       job.Phase  `json:"phase,omitempty"`
	Code        string     `json:"code,omitempty"`
	SafetyLevel string     `json:"safetyLevel,omitempty"`
	EndedAt     time.Time  `json:"endedAt,omitzero"`

	LeaseID string `json:"leaseId,omitempty"`
	// ChangesLevel is that of an added copy's comparison with the one before.
	ChangesLevel string     `json:"changesLevel,omitempty"`
	Step         string     `json:"step,omitempty"`
	Due          civil.Date `json:"due,omitzero"`
}

func eventID(names ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, names...))
	return fmt.Sprintf("msg_%x", sum[:16])
}

// JobEnded is the event of a final job.
func JobEnded(j *job.Job) Event {
	last := j.Latest()
	event := Event{
		ID: eventID(j.ID), Type: "job." + strings.ToLower(string(last.Status)), Timestamp: last.Timestamp,
		JobID: j.ID, Reference: j.Reference, Caller: j.OwnerID,
		Status: last.Status, Phase: last.Phase, Code: last.Code, SafetyLevel: j.Verdict, EndedAt: last.Timestamp,
	}
	// A job that an earlier release ended has no outcome, and its event must stay what that would have sent.
	if overall := cmp.Or(j.Overall, job.Overall{Level: j.Verdict, Outcome: j.Decision}); overall.Outcome != "" {
		event.HomeID, event.OverallLevel, event.Outcome = j.ShownHome(), overall.Level, overall.Outcome
	}
	return event
}

// LeaseEvent is something that happens once to each version of a lease.
func LeaseEvent(kind string, l *lease.Lease, now time.Time) Event {
	return Event{
		ID: eventID(kind, l.ID, l.Version), Type: kind, Timestamp: now.In(locale.Seoul), Caller: l.OwnerID,
		LeaseID: l.ID,
	}
}

// StepDue is the event of one reminder.
func StepDue(l *lease.Lease, reminder lease.Reminder, now time.Time) Event {
	event := LeaseEvent(LeaseStepDue, l, now)
	event.ID, event.Step, event.Due = eventID(l.ID, reminder.Key()), reminder.Step.ID, reminder.Step.Due
	return event
}
