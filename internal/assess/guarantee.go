package assess

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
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
	criteria := append(a.sumCriteria(), a.registryCriteria()...)
	g := Guarantee{Outcome: Unchecked, Criteria: criteria}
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

func (a *assessment) sumCriteria() []Criterion {
	limits := a.law.Guarantee
	value := fraction(a.price, limits.ValueOfPrice)
	deposit, senior := orZero(a.terms.Deposit), a.sale.seniorClaims()
	hasDeposit, hasPrice := a.terms.Deposit != nil, a.price > 0
	seniorKnown := !a.sumsUnread() && !a.taxesUnknown() && !a.incomplete() && !a.has(registry.Trust) && !a.home.isLand()
	allKnown := seniorKnown && !a.tenantsUnknown()

	// In a 다가구 the other tenants have a limit of their own.
	lenders := senior
	if a.multiTenant() {
		lenders -= orZero(a.terms.SeniorDeposits)
	}
	criteria := []Criterion{
		a.sumCriterion(depositCap, 0, sumTest{deposit, a.law.GuaranteeCap(a.place), hasDeposit, true}),
		a.sumCriterion("total_debt", limits.ValueOfPrice,
			sumTest{deposit + senior, value, hasDeposit && hasPrice, allKnown}),
		a.sumCriterion("senior_claims", limits.ValueOfPrice*limits.SeniorOfValue,
			sumTest{lenders, fraction(value, limits.SeniorOfValue), hasPrice, seniorKnown}),
	}
	if a.multiTenant() {
		test := sumTest{senior, fraction(value, limits.SeniorWithTenantsOfValue), hasPrice, allKnown}
		criteria = append(criteria,
			a.sumCriterion("senior_with_tenants", limits.ValueOfPrice*limits.SeniorWithTenantsOfValue, test))
	}
	return criteria
}

// sumTest compares a sum with its limit. A sum that is not complete can fail, but cannot pass.
type sumTest struct {
	sum, limit      int64
	given, complete bool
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
	}
	args := locale.Args{"sum": a.won(test.sum), "limit": a.won(test.limit), "ratio": percent(ofPrice)}
	return Criterion{ID: id, Outcome: outcome, Label: a.say("criterion."+id, args), Detail: a.say(detail, args)}
}

func (a *assessment) registryCriteria() []Criterion {
	criteria := []Criterion{
		a.absenceCriterion("no_barring_entry", a.burdensOf(barringKinds...)),
		a.absenceCriterion("no_jeonse_right", a.burdensOf(registry.JeonseRight)),
		a.criterion("same_owner", a.sameOwnerOutcome()),
		a.criterion("housing", a.housingOutcome()),
		a.criterion("lawful_building", Unchecked),
	}
	if !a.multiTenant() {
		criteria = append(criteria, a.criterion("no_other_household", Unchecked))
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
	case right != nil && strings.Contains(compact(right.Kind), "소유권"),
		right == nil && !a.landUnseen() && !a.incomplete():
		return Met
	}
	return Unchecked
}

func (a *assessment) housingOutcome() Outcome {
	switch {
	case a.use.commercial:
		return NotMet
	case a.use.partlyCommercial:
		return Unchecked
	case a.use.kind == Apartment, a.use.kind == Villa,
		a.use.kind == House && housingWords.MatchString(compact(a.home.Title.BuildingUse)):
		return Met
	}
	return Unchecked
}
