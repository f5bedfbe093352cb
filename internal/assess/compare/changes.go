package compare

import (
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Changes is what happened to a home between two copies of its registry.
type Changes struct {
	// Level is that of the gravest change, and Info if there is none. It is at least Warn with any
	// doubt, or when even the newer copy is over a week old.
	Level   assess.Level `json:"level"`
	Summary string       `json:"summary"`
	// OlderViewedAt and NewerViewedAt are when the copies were issued.
	OlderViewedAt time.Time `json:"olderViewedAt,omitzero"`
	NewerViewedAt time.Time `json:"newerViewedAt,omitzero"`
	// Swapped is set when the copy given as older was issued later. They are compared in true order.
	Swapped bool `json:"swapped"`
	// OwnerChanged is set when Items holds a NewOwner.
	OwnerChanged bool `json:"ownerChanged"`
	// Items come gravest first.
	Items []Change `json:"changes"`
	// Promises has one for each of the lease's conditions. Those not kept are among Items too.
	Promises []Promise `json:"promises"`
	// Doubts are those of either copy: with any, a change may have been missed.
	Doubts    []property.Doubt `json:"doubts"`
	RulesAsOf string           `json:"rulesAsOf"`
}

// Promise is what the newer copy shows of one condition.
type Promise struct {
	Entry    terms.Entry         `json:"entry"`
	ReduceTo *int64              `json:"reduceTo,omitempty"`
	Outcome  PromiseOutcome      `json:"outcome"`
	Title    string              `json:"title"`
	Detail   string              `json:"detail"`
	Evidence []property.Evidence `json:"evidence"`
}

// PromiseOutcome says whether a promise was kept.
type PromiseOutcome string

// The outcomes. One that is not kept is Pending until balance day, and Broken from then on.
const (
	Kept        PromiseOutcome = "kept"
	Pending     PromiseOutcome = "pending"
	Broken      PromiseOutcome = "broken"
	Unconfirmed PromiseOutcome = "unconfirmed"
)

// ChangeType is a sort of change.
type ChangeType string

// The sorts of change.
const (
	NewRight       ChangeType = "new"
	CancelledRight ChangeType = "cancelled"
	AmendedRight   ChangeType = "amended"
	NewOwner       ChangeType = "new_owner"
	UnmetPromise   ChangeType = "unmet_promise"
	NewNotice      ChangeType = "notice" // a pending filing, a closed record, or an entry that is not a right
)

// Change is one difference between two copies.
type Change struct {
	Type   ChangeType         `json:"type"`
	Level  assess.Level       `json:"level"`
	Kind   registry.RightKind `json:"kind,omitempty"`
	Title  string             `json:"title"`
	Detail string             `json:"detail"`
	Date   civil.Date         `json:"date,omitzero"`
	// Amount and Holder are as in the newer copy, the Previous ones as in the older.
	Amount         *int64 `json:"amount,omitempty"`
	PreviousAmount *int64 `json:"previousAmount,omitempty"`
	Holder         string `json:"holder,omitempty"`
	PreviousHolder string `json:"previousHolder,omitempty"`
	// OutranksTenant says whether it was filed before the tenant's protection begins. For a
	// cancelled right, it says whether it used to outrank the tenant.
	OutranksTenant bool `json:"outranksTenant"`
	// Evidence is in the newer copy; empty if that no longer prints the entry.
	Evidence []property.Evidence `json:"evidence"`

	// receipt is that of the entry that made the change.
	receipt auction.Moment
	// unread is set if it could come from a row that was not read, in either copy.
	unread bool
}
