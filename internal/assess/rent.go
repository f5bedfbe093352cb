package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// What a monthly rent changes.

// Offer is the safe deposit, with the rent that would make up the rest of the one that was asked.
type Offer struct {
	Deposit int64 `json:"deposit"`
	// MoreRent is what to add each month, at ConversionRate. Rent is the whole, and is absent if today's is not known.
	MoreRent       int64   `json:"moreRent"`
	Rent           int64   `json:"rent,omitempty"`
	ConversionRate float64 `json:"conversionRate"`
}

// rentStep is what an offered rent is rounded down to, which keeps it within the cap.
const rentStep = 1000

// sums are the deposit and the rent, if both are known.
func (a *situation) sums() (sums law.Sums, known bool) {
	o := a.Options
	return law.Sums{Deposit: won.OrZero(o.Deposit), Rent: won.OrZero(o.Rent)}, o.Deposit != nil && !o.RentUnknown()
}

func (a *situation) saySums() string {
	if a.Options.Deposit == nil {
		return ""
	}
	sums, _ := a.sums()
	return a.Sums(sums.Deposit, sums.Rent)
}

// offer is nil unless the deposit is over a limit that the decision shows.
func (v adviser) offer() *Offer {
	limit, rate := v.limitToAsk(), v.Law.Conversion.On(v.Options.AsOf)
	if limit == nil {
		return nil
	}
	more := rate.RentFor(won.OrZero(v.Options.Deposit)-*limit) / rentStep * rentStep
	if more <= 0 {
		return nil
	}
	o := &Offer{Deposit: *limit, MoreRent: more, ConversionRate: rate.Fraction()}
	if sums, known := v.sums(); known {
		o.Rent = sums.Rent + more
	}
	return o
}

// brokerFee is the most that a broker may charge the tenant, or 0 if that is past or cannot be said.
func (a *situation) brokerFee() int64 {
	sums, known := a.sums()
	fees, area := a.Law.Brokerage, a.Main.Title.FloorArea
	switch base := fees.Base(sums); {
	case !known, a.Stage.MovedIn(), a.Use.Kind == use.Officetel && area == 0:
		return 0
	case a.Use.Kind == use.Officetel && area <= fees.OfficetelArea:
		return fraction(base, fees.Officetel)
	case a.Use.Kind == use.Officetel, a.Use.Flaw == use.Commercial:
		return fraction(base, fees.Other)
	case a.Use.Flaw == use.Housing && a.Use.Kind != use.BareLand, a.Use.Flaw == use.PartlyShops:
		return fees.Housing.On(base)
	}
	return 0
}

// smallRent reports whether the lease is a 월세 whose deposit is within what 최우선변제 can pay.
func (a *situation) smallRent() bool {
	deposit := a.Options.Deposit
	return a.Options.LeaseType == terms.MonthlyRent && deposit != nil && *deposit <= a.LimitOn(a.Options.AsOf).Protected
}

// beyondAsking reports whether a burden is a loan that such a deposit could not repay, and nobody has promised to.
func (a *situation) beyondAsking(b property.Burden) bool {
	_, promised := a.PromisedCut(b)
	return a.smallRent() && b.Kind == registry.Mortgage && b.Sum() > *a.Options.Deposit && !promised
}

// nearlyAll is the share of such a deposit that must come back when the lowest supported price meets a small tenant in
// every other home.
const nearlyAll = 0.9

// short reports whether such a deposit rests on 최우선변제 alone, so that most of what a 전세 needs is beside the point.
// A price that is missing or has no evidence is still asked for.
func (a *assessment) short() bool {
	if !a.smallRent() || a.anyHides(^aDeposit) || a.SmallDepositBar() != "" {
		return false
	}
	deposit := *a.Options.Deposit
	if a.deposit == nil {
		tooOld := func(b property.Burden) bool { return deposit > a.LimitOn(b.At.Day).Protected }
		return deposit <= a.LimitOn(a.Options.AsOf).Protected/2 && !slices.ContainsFunc(a.SecurityRights(), tooOld)
	}
	low := a.lowDeposit()
	return a.coveredAsSmall() && (low == nil || a.price.support == byNothing ||
		!a.atLow.courtMayRefuse() && a.worst.paidAsSmall(low.SalePrice, deposit) >= fraction(deposit, nearlyAll))
}
