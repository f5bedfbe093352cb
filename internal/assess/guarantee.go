package assess

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

const depositCap = "deposit_cap"

// barringKinds are the entries with which HUG refuses a home.
var barringKinds = []registry.RightKind{
	registry.Auction, registry.PublicSale, registry.Seizure, registry.ProvisionalSeizure, registry.Injunction,
	registry.ProvisionalRegistration,
}

// checkGuarantee goes through HUG's published terms. It runs without a deposit or a price too,
// since an entry alone can rule a home out.
func (a *assessment) checkGuarantee() Guarantee {
	criteria := append(a.sumCriteria(a.hugsPrice()), a.registryCriteria()...)
	g := Guarantee{Outcome: Unchecked, Criteria: criteria, Others: a.otherGuarantors()}
	args := locale.Args{"month": a.month(a.law.Guarantee.AsOf)}
	g.Summary = a.say("guarantee.unchecked", args)
	if len(g.failed()) > 0 {
		g.Outcome, g.Summary = NotMet, a.say("guarantee.not_met", args)
	}
	return g
}

func (g Guarantee) failed() []Criterion {
	return slices.DeleteFunc(slices.Clone(g.Criteria), func(c Criterion) bool { return c.Outcome != NotMet })
}

func (a *assessment) capCriterion(limit int64) Criterion {
	return a.sumCriterion(depositCap, 0, sumTest{
		sum: orZero(a.options.Deposit), limit: limit, given: a.options.Deposit != nil, complete: true, priceTaken: true,
	})
}

func (a *assessment) sumCriteria(price guarantorsPrice) []Criterion {
	limits := a.law.Guarantee
	value := fraction(price.value, limits.ValueOfPrice)
	deposit, hasDeposit := orZero(a.options.Deposit), a.options.Deposit != nil
	senior := a.sale.seniorClaims(deposit)
	ofValue := func(id string, share float64, test sumTest) Criterion {
		test.limit, test.given = fraction(value, share), test.given && price.value > 0
		test.guarantor, test.priceTaken = price.guarantor, price.taken
		c := a.sumCriterion(id, limits.ValueOfPrice*share, test)
		if test.given {
			c.Detail = sentences(c.Detail, a.say(price.basis, locale.Args{"price": a.won(won.Down(price.value))}))
		}
		return c
	}
	lendersKnown, allKnown := !a.anyHides(aDebt, aTax), !a.anyHides(aDebt, aTax, aDeposit)

	// In a 다가구 the other tenants have a limit of their own.
	lenders := senior
	for n, who := range a.sale.claimants {
		isTenants := who.kind == seniorDepositsLine || who.kind == otherTenantLine
		if claim := a.sale.Claims[n]; a.multiTenant() && isTenants && a.outranks(claim.At) {
			lenders -= claim.Amount
		}
	}
	criteria := []Criterion{
		a.capCriterion(a.law.GuaranteeCap(a.address.Place)),
		ofValue("total_debt", 1, sumTest{sum: deposit + senior, given: hasDeposit, complete: allKnown}),
		ofValue("senior_claims", limits.SeniorOfValue, sumTest{sum: lenders, given: true, complete: lendersKnown}),
	}
	if a.multiTenant() {
		test := sumTest{sum: senior, given: true, complete: allKnown}
		criteria = append(criteria, ofValue("senior_with_tenants", limits.SeniorWithTenantsOfValue, test))
	}
	return criteria
}

// sumTest compares a sum with its limit. One that is not complete, or whose limit rests on a price that
// the guarantor may not take, can fail but cannot pass.
type sumTest struct {
	guarantor                   string
	sum, limit                  int64
	given, complete, priceTaken bool
}

func (a *assessment) sumCriterion(id string, ofPrice float64, test sumTest) Criterion {
	outcome, detail := Met, "criterion.within"
	switch {
	case !test.given:
		outcome, detail = Unchecked, "criterion.not_given"
	case test.sum > test.limit:
		outcome, detail = NotMet, "criterion.over"
	case !test.complete:
		outcome, detail = Unchecked, "criterion.incomplete"
	case !test.priceTaken:
		outcome, detail = Unchecked, "criterion.price_unsure"
	}
	args := locale.Args{
		"sum": a.won(test.sum), "limit": a.won(won.Down(test.limit)), "ratio": locale.Percent(ofPrice),
		"guarantor": test.guarantor,
	}
	c := Criterion{ID: id, Outcome: outcome, Label: a.say("criterion."+id, args), Detail: a.say(detail, args)}
	if test.given {
		c.Sum, c.Limit = &test.sum, test.limit
	}
	return c
}

func (a *assessment) registryCriteria() []Criterion {
	criteria := []Criterion{
		a.absenceCriterion("no_barring_entry", a.burdensOf(barringKinds...)),
		a.absenceCriterion("no_jeonse_right", a.burdensOf(registry.JeonseRight)),
		a.criterion("same_owner", a.sameOwnerOutcome()),
		a.criterion("housing", a.housingOutcome()),
		a.lawfulCriterion(),
	}
	if a.ownsA(registry.JeonseRight) {
		criteria = append(criteria, a.criterion("own_jeonse_right", Unchecked))
	}
	if !a.multiTenant() {
		outcome := Unchecked
		if orZero(a.declaredDeposits()) > 0 {
			outcome = NotMet
		}
		criteria = append(criteria, a.criterion("no_other_household", outcome))
	}
	if a.has(registry.Trust) {
		criteria = append(criteria, a.criterion("trust", Unchecked))
	}
	return criteria
}

func (a *assessment) criterion(id string, outcome Outcome) Criterion {
	key := "criterion." + id
	return Criterion{ID: id, Outcome: outcome, Label: a.say(key, nil), Detail: a.say(key+"."+string(outcome), nil)}
}

func (a *assessment) absenceCriterion(id string, found []burden) Criterion {
	c := Criterion{ID: id, Outcome: Met, Label: a.say("criterion."+id, nil), Detail: a.say("criterion.absent", nil)}
	switch {
	case len(found) > 0:
		c.Outcome, c.Detail = NotMet, a.say("note.entries", locale.Args{"entries": a.burdenNames(found)})
	case a.incomplete() || a.home.isLand():
		c.Outcome, c.Detail = Unchecked, a.say("criterion.unread", nil)
	}
	return c
}

func (a *assessment) sameOwnerOutcome() Outcome {
	right := a.home.Title.LandRight
	switch {
	case len(a.lotsOfOtherOwners()) > 0, a.onBorrowedLand():
		return NotMet
	case len(a.lotsOfUnclearOwners()) > 0:
	case right != nil && strings.Contains(registry.Compact(right.Kind), "소유권"),
		right == nil && !a.landUnseen() && !a.incomplete():
		return Met
	}
	return Unchecked
}

func (a *assessment) housingOutcome() Outcome {
	switch {
	case a.use.Flaw == use.Commercial:
		return NotMet
	case a.use.Flaw != use.Housing:
		return Unchecked
	case a.use.Kind == use.Apartment, a.use.Kind == use.Villa, a.use.Kind == use.House:
		return Met
	}
	return Unchecked
}
