package assess

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/property"
)

// Deposit is what would become of the deposit at an auction.
type Deposit struct {
	// Amount is the deposit itself.
	Amount int64 `json:"amount"`
	// Price is the home's value as used here; PriceSource is "price", "estimate" or "officialPrice".
	Price       int64  `json:"price"`
	PriceSource string `json:"priceSource"`
	// SeniorClaims is the known total that ranks with or ahead of the tenant.
	SeniorClaims int64 `json:"seniorClaims"`
	// DebtRatio is (SeniorClaims + Amount) / Price, as a fraction.
	DebtRatio float64 `json:"debtRatio"`
	// DebtPercent is DebtRatio as every text gives it.
	DebtPercent float64 `json:"debtPercent"`
	// SeniorClaimsLowerBound is set when a claim of unknown size belongs in SeniorClaims, and so in DebtRatio.
	SeniorClaimsLowerBound bool `json:"seniorClaimsLowerBound"`
	// SalePrice is Price x AuctionRate.
	AuctionRate float64 `json:"auctionRate"`
	SalePrice   int64   `json:"salePrice"`
	// Payout says who is paid what, in order. Its Paid values add up to SalePrice.
	Payout           []PayoutLine `json:"payout"`
	ExpectedRecovery int64        `json:"expectedRecovery"`
	Shortfall        int64        `json:"shortfall"`
	// UpperBound is set when the tenant could get less for a cause that has no figure. ExpectedRecovery is
	// then the best case, and UpperBoundReasons says why.
	UpperBound        bool     `json:"upperBound"`
	UpperBoundReasons []string `json:"upperBoundReasons"`
	// OnLandlordsWord is set when SeniorClaims has a house's other deposits only as a total, which no paper was said to
	// bear out. Each shown figure that depends on it says so.
	OnLandlordsWord bool `json:"onLandlordsWord,omitempty"`
	// MayGetNothing is set when the lease may have no hold on the home, so that no payout should be shown.
	MayGetNothing bool `json:"mayGetNothing"`
	// Summary states the recovery in a sentence.
	Summary string `json:"summary"`
	// MaxSafeDeposit is the largest deposit that would be SAFE, and MaxSafeNote says so.
	MaxSafeDeposit int64  `json:"maxSafeDeposit"`
	MaxSafeNote    string `json:"maxSafeNote"`
	// NoSafeAmount is set when something that a smaller deposit would not cure stands in the way, such as a trust or
	// a price that nothing backs. MaxSafeDeposit is then only the largest that the known sums repay, and would mislead.
	NoSafeAmount bool `json:"noSafeAmount"`
	// BreakEvenPrice is the lowest auction sale price that repays the whole deposit; 0 if none would.
	// BreakEvenLowerBound is UpperBound at that price.
	BreakEvenPrice      int64 `json:"breakEvenPrice"`
	BreakEvenLowerBound bool  `json:"breakEvenLowerBound"`

	Protection   Protection   `json:"protection"`
	SmallDeposit SmallDeposit `json:"smallDeposit"`
	Guarantee    Guarantee    `json:"guarantee"`
	// Scenarios are the outcomes if the price falls by 10, 20 and 30%.
	Scenarios []Scenario `json:"scenarios"`
	// SoldTogether is absent unless the copy shows how many units share a mortgage with this one.
	SoldTogether *SoldTogether `json:"soldTogether,omitempty"`
	// AtLow is the outcome at the low end of the estimate; absent if there is none below Price.
	AtLow       *AtLow   `json:"atLow,omitempty"`
	Assumptions []string `json:"assumptions"`
	// Shown has the figures as they are to be shown.
	Shown Shown `json:"shown"`
}

// PayoutLine is one payment out of the sale price. The tenant may have several.
type PayoutLine struct {
	// Kind is costs, small_deposit, tax, senior_deposits, other_tenant, tenant, owner (what is left over),
	// unknown (a claim with no figure), or a registry.RightKind.
	Kind   string `json:"kind"`
	Label  string `json:"label"`
	Holder string `json:"holder,omitempty"`
	// Tenant marks the lines that pay this tenant.
	Tenant bool       `json:"tenant"`
	Date   civil.Date `json:"date,omitzero"`
	// Claim is what was still owed when its turn came, and Remaining what is left of the sale price after it.
	Claim     int64               `json:"claim"`
	Paid      int64               `json:"paid"`
	Remaining int64               `json:"remaining"`
	Evidence  []property.Evidence `json:"evidence"`
}

// Protection is the tenant's 대항력.
type Protection struct {
	// From is the day on which it begins; absent if the tenant has none.
	From civil.Date `json:"from,omitzero"`
	// SurvivesAuction is set when the lease ranks first, so that a buyer would owe any unpaid deposit.
	SurvivesAuction bool   `json:"survivesAuction"`
	Note            string `json:"note"`
}

// SmallDeposit is the tenant's 최우선변제.
type SmallDeposit struct {
	// Eligible is set when the deposit is within the ceiling that holds against at least one security
	// right, or today's ceiling if there is no such right.
	Eligible bool `json:"eligible"`
	// Paid is what the payout gives on this ground.
	Paid int64 `json:"paid"`
	// Ceiling and Protected are the table's figures for ReferenceDate, which is the date of the oldest
	// security right, or the day of assessment if there is none.
	Ceiling       int64      `json:"ceiling"`
	Protected     int64      `json:"protected"`
	ReferenceDate civil.Date `json:"referenceDate,omitzero"`
	// Tier is seoul, overcrowded, metropolitan or other. TierUnsure is set when the address did not
	// settle it and the lower one was taken.
	Tier       string `json:"tier"`
	TierUnsure bool   `json:"tierUnsure"`
	Note       string `json:"note"`
}

// Fit is the result of a guarantee criterion, or of all of them.
type Fit string

// Unchecked means that the registry and the options cannot settle it.
const (
	Met       Fit = "met"
	NotMet    Fit = "not_met"
	Unchecked Fit = "unchecked"
)

// Guarantee is a pre-check against HUG's published terms for its deposit-return guarantee. It is never an approval.
type Guarantee struct {
	// Outcome is NotMet if any criterion is, and otherwise Unchecked: some can only be settled by HUG.
	Outcome  Fit         `json:"outcome"`
	Summary  string      `json:"summary"`
	Criteria []Criterion `json:"criteria"`
	// Others are HF and SGI.
	Others []Guarantor `json:"others,omitempty"`
}

// Guarantor is the same check for another guarantor.
type Guarantor struct {
	ID       string      `json:"id"`
	Name     string      `json:"name"`
	Outcome  Fit         `json:"outcome"`
	Summary  string      `json:"summary"`
	Criteria []Criterion `json:"criteria"`
}

// Criterion is one of the guarantee's conditions.
type Criterion struct {
	ID      string `json:"id"`
	Outcome Fit    `json:"outcome"`
	Label   string `json:"label"`
	Detail  string `json:"detail"`
	// Sum and Limit are set where the two were compared.
	Sum   *int64 `json:"sum,omitempty"`
	Limit int64  `json:"limit,omitempty"`
}

// AtLow has some of Deposit's figures for a lower price.
type AtLow struct {
	Scenario
	DebtRatio      float64 `json:"debtRatio"`
	MaxSafeDeposit int64   `json:"maxSafeDeposit"`
}

// Scenario is the outcome after a fall in the price.
type Scenario struct {
	// PriceDrop is a fraction, such as 0.1.
	PriceDrop        float64 `json:"priceDrop"`
	Price            int64   `json:"price"`
	SalePrice        int64   `json:"salePrice"`
	ExpectedRecovery int64   `json:"expectedRecovery"`
	Shortfall        int64   `json:"shortfall"`
	// UpperBound is as in Deposit, at this price.
	UpperBound bool `json:"upperBound"`
}
