package assess

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
)

// Figures are the numbers that a finding rests on, for programs. They are exact, where its text may round them.
// Those that it has no use for are absent.
type Figures struct {
	// Amount is the total of what the finding is about: entries, other tenants' deposits, taxes, or all that a
	// guarantor counts. It is absent if any entry has no sum.
	Amount *int64 `json:"amount,omitempty"`
	// Count is of entries, owners or sales.
	Count int `json:"count,omitempty"`
	// Date is that of the first entry, or of the event or the copy that the finding names.
	Date       civil.Date `json:"date,omitzero"`
	MoveInDate civil.Date `json:"moveInDate,omitzero"`
	// Days is the copy's age.
	Days int `json:"days,omitempty"`

	// These are as in Deposit, at Price.
	Deposit          *int64  `json:"deposit,omitempty"`
	Price            int64   `json:"price,omitempty"`
	SeniorClaims     *int64  `json:"seniorClaims,omitempty"`
	DebtRatio        float64 `json:"debtRatio,omitempty"`
	ExpectedRecovery *int64  `json:"expectedRecovery,omitempty"`
	Shortfall        *int64  `json:"shortfall,omitempty"`
	BreakEvenPrice   int64   `json:"breakEvenPrice,omitempty"`
	UpperBound       bool    `json:"upperBound,omitempty"`

	// PurchasePrice is a 거래가액, TypedPrice one that was not believed, and BackedPrice as much as evidence bears out.
	PurchasePrice int64 `json:"purchasePrice,omitempty"`
	TypedPrice    int64 `json:"typedPrice,omitempty"`
	OfficialPrice int64 `json:"officialPrice,omitempty"`
	BackedPrice   int64 `json:"backedPrice,omitempty"`
	// Limit is the most that the rule in question allows, and Protected the 최우선변제 under it.
	Limit     int64 `json:"limit,omitempty"`
	Protected int64 `json:"protected,omitempty"`
	// The areas are in ㎡.
	LedgerArea   float64 `json:"ledgerArea,omitempty"`
	RegistryArea float64 `json:"registryArea,omitempty"`
}

// with sets a hit's figures. Nil stays nil.
func (h *hit) with(figures Figures) *hit {
	if h != nil {
		h.figures = figures
	}
	return h
}

func figuresOf(burdens []property.Burden) Figures {
	figures := Figures{Count: len(burdens), Date: burdens[0].ReceivedOn}
	if !slices.ContainsFunc(burdens, property.Burden.SumUnread) {
		figures.Amount = new(pick.Sum(burdens, property.Burden.Sum))
	}
	return figures
}

func (d *Deposit) figures() Figures {
	return Figures{
		Deposit: new(d.Amount), Price: d.Price, SeniorClaims: new(d.SeniorClaims), DebtRatio: d.DebtRatio,
		ExpectedRecovery: new(d.ExpectedRecovery), Shortfall: new(d.Shortfall), UpperBound: d.UpperBound,
	}
}
