// Package brief is the conversation with a model: the Brief that it is sent, the instructions that
// go with it, and the Draft that it answers with. Nothing reaches a provider except through these
// types, and the same Brief is what the answer is later checked against.
package brief

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Brief is a case with nothing in it that names a person or a home. Sums are in won.
type Brief struct {
	Language locale.Language    `json:"language"`
	Verdict  assess.SafetyLevel `json:"verdict"`
	Today    civil.Date         `json:"today,omitzero"`
	CopyDate civil.Date         `json:"copyDate,omitzero"`
	Home     use.Kind           `json:"home"`
	// Region goes no lower than 시·군·구.
	Region string   `json:"region,omitempty"`
	Owners []Owner  `json:"owners"`
	Lease  Lease    `json:"lease"`
	Payout *Payout  `json:"payout,omitempty"`
	Totals []Total  `json:"liveRights"`
	Doubts []string `json:"doubts,omitempty"`

	Findings []Finding `json:"findings"`
	Entries  []Entry   `json:"entries"`
	// Omitted counts the entries that were left out to fit the budget.
	Omitted int `json:"omittedEntries,omitempty"`
}

// Owner is a current owner's placeholder and share.
type Owner struct {
	Name  string `json:"name"`
	Share string `json:"share,omitempty"`
}

// Lease is what the tenant entered.
type Lease struct {
	Stage          terms.Stage `json:"stage,omitempty"`
	Type           string      `json:"type,omitempty"`
	Landlord       []string    `json:"landlord,omitempty"`
	MoveIn         civil.Date  `json:"moveIn,omitzero"`
	Deposit        *int64      `json:"deposit,omitempty"`
	Price          *int64      `json:"price,omitempty"`
	OfficialPrice  *int64      `json:"officialPrice,omitempty"`
	SeniorDeposits *int64      `json:"seniorDeposits,omitempty"`
	TaxArrears     *int64      `json:"taxArrears,omitempty"`
}

// Payout is the outcome of an auction.
type Payout struct {
	SeniorClaims       int64      `json:"seniorClaims"`
	DebtPercent        float64    `json:"debtPercent"`
	AuctionPercent     float64    `json:"auctionPercent"`
	SalePrice          int64      `json:"salePrice"`
	Recovery           int64      `json:"recovery"`
	Shortfall          int64      `json:"shortfall"`
	RecoveryIsBestCase bool       `json:"recoveryIsBestCase"`
	SmallDepositPaid   int64      `json:"smallDepositPaid"`
	MaxSafeDeposit     int64      `json:"maxSafeDeposit"`
	BreakEvenPrice     int64      `json:"breakEvenSalePrice"`
	ProtectedFrom      civil.Date `json:"protectedFrom,omitzero"`
	Scenarios          []Scenario `json:"ifPriceFalls"`
}

// Scenario is the outcome after a fall in the price.
type Scenario struct {
	Percent   float64 `json:"percent"`
	Recovery  int64   `json:"recovery"`
	Shortfall int64   `json:"shortfall"`
}

// Total counts the live rights of one kind, so that the model need not. Amount is 0 if one has no known sum.
type Total struct {
	Kind   registry.RightKind `json:"kind"`
	Count  int                `json:"count"`
	Amount int64              `json:"amount,omitempty"`
}

// Finding is a check that fired, in the rules' words.
type Finding struct {
	ID      string       `json:"id"`
	Level   assess.Level `json:"level"`
	Title   string       `json:"title,omitempty"`
	Why     string       `json:"why,omitempty"`
	Action  string       `json:"action,omitempty"`
	Entries []string     `json:"entries,omitempty"`
}

// Entry is a 갑구 or 을구 row.
type Entry struct {
	// ID is unique across the registries of a case.
	ID string `json:"id"`
	// Land marks the land's entries where a building's are there too.
	Land    bool               `json:"land,omitempty"`
	Section registry.Section   `json:"section"`
	Rank    string             `json:"rank"`
	Purpose string             `json:"purpose,omitempty"`
	Role    registry.Role      `json:"role"`
	Kind    registry.RightKind `json:"kind,omitempty"`
	// Cancelled is always written, so that no model has to infer it.
	Cancelled   bool       `json:"cancelled"`
	CancelledOn civil.Date `json:"cancelledOn,omitzero"`
	// TrustEndedOn is for a transfer that began a trust. The transfer itself is never cancelled.
	TrustEndedOn civil.Date `json:"trustEndedOn,omitzero"`
	Date         civil.Date `json:"date,omitzero"`
	Cause        string     `json:"cause,omitempty"`
	// Amount is a live right's sum as amended, and FirstAmount the one it began with, if that differs.
	Amount      *int64 `json:"amount,omitempty"`
	FirstAmount *int64 `json:"firstAmount,omitempty"`
	Price       *int64 `json:"price,omitempty"`
	// MovedIn and FixedDate (확정일자) belong to a lease registration.
	MovedIn   civil.Date `json:"movedIn,omitzero"`
	FixedDate civil.Date `json:"fixedDate,omitzero"`
	// Parties are each a label and a placeholder. Holder is who holds a live right now.
	Parties []string `json:"parties,omitempty"`
	Holder  string   `json:"holder,omitempty"`
	// Text is the wording of a live entry that says more than the fields above. Only it can ground a concern.
	Text string `json:"text,omitempty"`
}
