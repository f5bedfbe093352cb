package account

import (
	"errors"
	"time"
)

// Action is what a request does to its subject.
type Action int

// The actions.
const (
	// ReadMasked is reading a report without third parties' names, and nothing else of its job.
	ReadMasked Action = iota
	Read
	// Steer is starting or changing anything.
	Steer
	Delete
)

// Subject is what a request is about. JobID is empty for anything but a job.
type Subject struct{ OwnerID, JobID string }

// The refusals. Whoever gets ErrNotTheirs must not learn that the subject exists.
var (
	ErrNotTheirs = errors.New("it is another caller's")
	ErrReadOnly  = errors.New("the key is read-only")
)

// May is the one access check, for a browser, a key and a share link. It returns nil to allow.
func (c Caller) May(action Action, subject Subject) error {
	switch {
	case c.Share != nil && action == ReadMasked && subject.JobID == c.Share.JobID:
		return nil
	case c.Share != nil, subject.OwnerID != c.Owner.ID:
		return ErrNotTheirs
	case c.Credential.ReadOnly && action > Read:
		return ErrReadOnly
	}
	return nil
}

// Limits are what an API key may not do.
type Limits struct {
	ReadOnly bool
	// ExpiresAt is zero for never.
	ExpiresAt time.Time
}

// State says whether a credential works.
type State string

// The states.
const (
	Active  State = "active"
	Expired State = "expired"
	Revoked State = "revoked"
)

// State returns a credential's at a time.
func (c Credential) State(now time.Time) State {
	switch {
	case c.Revoked:
		return Revoked
	case !c.ExpiresAt.IsZero() && !now.Before(c.ExpiresAt):
		return Expired
	}
	return Active
}

// Share lets whoever has its token read one job's report, masked, for a time.
type Share struct {
	ID, JobID            string
	TokenHash            string
	CreatedAt, ExpiresAt time.Time
}

// Caller returns whoever has the token.
func (s Share) Caller() Caller {
	return Caller{Share: &s, Credential: Credential{ID: "share:" + s.ID}}
}
