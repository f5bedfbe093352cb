package assess

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// CancelledEntry is a struck entry and what struck it.
type CancelledEntry struct {
	Label  string             `json:"label"`
	Kind   registry.RightKind `json:"kind,omitempty"`
	Amount *int64             `json:"amount,omitempty"`
	Date   civil.Date         `json:"date,omitzero"`
	// Note says in words which entry cancelled it, and when.
	Note        string            `json:"note"`
	CancelledOn civil.Date        `json:"cancelledOn,omitzero"`
	Evidence    property.Evidence `json:"evidence"`
	// CancelledBy is null if no entry names it.
	CancelledBy *property.Evidence `json:"cancelledBy"`
}

// Event is an owner's or a right's time on the registry.
type Event struct {
	// Kind is OwnershipEvent or a registry.RightKind.
	Kind   string `json:"kind"`
	Label  string `json:"label"`
	Holder string `json:"holder,omitempty"`
	// Amount is a right's sum, or a sale's 거래가액, on Date. If a live right's has changed since,
	// CurrentAmount has it and Note says when.
	Amount        *int64     `json:"amount,omitempty"`
	CurrentAmount *int64     `json:"currentAmount,omitempty"`
	Note          string     `json:"note,omitempty"`
	Date          civil.Date `json:"date,omitzero"`
	// EndedOn is absent while it is Live, and where the registry does not say.
	EndedOn  civil.Date        `json:"endedOn,omitzero"`
	Live     bool              `json:"live"`
	Evidence property.Evidence `json:"evidence"`
}

// OwnershipEvent is the Event.Kind of a first registration or a transfer.
const OwnershipEvent = "ownership"
