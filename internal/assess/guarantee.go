package assess

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

const depositCap = "deposit_cap"

// checkGuarantee goes through HUG's published terms. It runs without a deposit or a price too,
// since an entry alone can rule a home out.
func (a *outlook) checkGuarantee() Guarantee {
	g := Guarantee{Outcome: Unchecked, Criteria: append(a.sumCriteria(a.hugsPrice()), a.registryCriteria()...)}
	if len(g.failed()) > 0 {
		g.Outcome = NotMet
	}
	return g
}

func (a *assessment) describeGuarantee() Guarantee {
	g := a.guarantee
	g.Summary, g.Others = a.guarantorsSummary("guarantee", g.Outcome, a.Law.Guarantee.AsOf), a.otherGuarantors()
	return g
}

// guarantorsSummary does not say that nothing stands in the way while something is unknown.
func (a *outlook) guarantorsSummary(key string, outcome Fit, asOf civil.Date) string {
	switch {
	case outcome == NotMet:
		key = "guarantor.not_met"
	case len(a.unknowns) > 0 || a.Left:
		key = "guarantor.unknown"
	default:
		key += ".unchecked"
	}
	return a.Say(key, locale.Args{"month": a.Month(asOf)})
}

// refused reports whether something known would make every guarantor refuse. SGI takes a deposit that is only over
// HUG's cap.
func (a *assessment) refused() bool {
	return a.guarantee.Outcome == NotMet && (!a.overCapOnly() || a.sgiCriteria()[0].Outcome != Met)
}

// insurable reports whether nothing, known or unknown, stands in a guarantor's way.
func (a *assessment) insurable() bool {
	return !a.refused() && len(a.unknowns) == 0 && !a.Has(registry.Trust) && a.Stage != terms.Overdue &&
		a.Priority != auction.Never && a.Protection != auction.Never
}

// insurableAtAnyLikelyPrice is what a thin margin needs, since the guarantor will put its own price on the home.
func (a *assessment) insurableAtAnyLikelyPrice() bool {
	return a.insurable() && a.price.supported > 0 && cmp.Or(a.atLow, a).insurable()
}

func (a *assessment) overCapOnly() bool {
	failed := a.guarantee.failed()
	return len(failed) == 1 && failed[0].ID == depositCap
}

func (g Guarantee) failed() []Criterion {
	return pick.Where(g.Criteria, func(c Criterion) bool { return c.Outcome == NotMet })
}

// capCriterion counts the rent for HUG, which alone is known to.
func (a *outlook) capCriterion(guarantor string, limit int64) Criterion {
	sums, known := a.sums()
	test := sumTest{sum: sums.Deposit, limit: limit, given: a.Options.Deposit != nil, complete: true, priceTaken: true}
	if guarantor == "HUG" {
		test.sum, test.complete = a.Law.Guarantee.UnderCap(sums, a.Options.AsOf), known
	}
	c := a.sumCriterion(depositCap, 0, test)
	if test.given && test.sum > sums.Deposit {
		rate := locale.Percent(a.Law.Guarantee.RentInCap.Rate)
		c.Detail = locale.Sentences(c.Detail, a.Say("criterion.with_rent", locale.Args{"rate": rate}))
	}
	return c
}

func (a *outlook) sumCriteria(price guarantorsPrice) []Criterion {
	limits := a.Law.Guarantee
	value := fraction(price.value, limits.ValueOfPrice)
	deposit, hasDeposit := won.OrZero(a.Options.Deposit), a.Options.Deposit != nil
	senior := a.sale.seniorClaims(deposit)
	ofValue := func(id string, share float64, test sumTest) Criterion {
		test.limit, test.given = fraction(value, share), test.given && price.value > 0
		test.guarantor, test.priceTaken = price.guarantor, price.taken
		c := a.sumCriterion(id, limits.ValueOfPrice*share, test)
		if test.given && id == "total_debt" {
			c.Detail = locale.Sentences(c.Detail,
				a.Say(price.basis, locale.Args{"price": a.Won(won.Down(price.value))}))
		}
		return c
	}
	lendersKnown, allKnown := !a.anyHides(aDebt|aTax), !a.anyHides(aDebt|aTax|aDeposit)

	// In a 다가구 the other tenants have a limit of their own.
	lenders := senior
	for n, who := range a.sale.claimants {
		isTenants := who.kind == seniorDepositsLine || who.kind == otherTenantLine
		if claim := a.sale.Claims[n]; a.MultiTenant() && isTenants && a.Outranks(claim.At) {
			lenders -= claim.Amount
		}
	}
	criteria := []Criterion{
		a.capCriterion(price.guarantor, a.Law.GuaranteeCap(a.Address.Place)),
		ofValue("total_debt", 1,
			sumTest{sum: deposit + senior, given: hasDeposit, complete: allKnown, withTenants: true}),
		ofValue("senior_claims", limits.SeniorOfValue, sumTest{
			sum: lenders, given: true, complete: lendersKnown,
			looser: fraction(price.value, limits.SeniorOfPriceAtMost),
		}),
	}
	if a.MultiTenant() {
		test := sumTest{sum: senior, given: true, complete: allKnown, withTenants: true}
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
	// withTenants marks a sum that has the other tenants' deposits in it.
	withTenants bool
	// looser, if set, is the limit by other sources. A sum between the two neither passes nor fails.
	looser int64
}

func (a *outlook) sumCriterion(id string, ofPrice float64, test sumTest) Criterion {
	outcome, detail := Met, "criterion.within"
	switch {
	case !test.given:
		outcome, detail = Unchecked, "criterion.not_given"
	case test.sum > test.limit && test.sum <= test.looser:
		outcome, detail = Unchecked, "criterion.disputed"
	case test.sum > test.limit:
		outcome, detail = NotMet, "criterion.over"
	case !test.complete:
		outcome, detail = Unchecked, "criterion.incomplete"
	case !test.priceTaken:
		outcome, detail = Unchecked, "criterion.price_unsure"
	}
	args := locale.Args{
		"sum": a.Won(test.sum), "limit": a.Won(won.Down(test.limit)), "ratio": locale.Percent(ofPrice),
		"guarantor": test.guarantor, "looser": a.Won(won.Down(test.looser)),
	}
	c := Criterion{ID: id, Outcome: outcome, Label: a.Say("criterion."+id, args), Detail: a.Say(detail, args)}
	if test.given && test.withTenants && a.onLandlordsWord() {
		c.Detail = locale.Sentences(c.Detail, a.Say("note.on_word", nil))
	}
	if test.given {
		c.Sum, c.Limit = &test.sum, test.limit
	}
	return c
}

func (a *outlook) registryCriteria() []Criterion {
	criteria := []Criterion{
		a.absenceCriterion("no_barring_entry", a.BurdensOf(property.BarringKinds...)),
		a.absenceCriterion("no_jeonse_right", a.BurdensOf(registry.JeonseRight)),
		a.criterion("same_owner", a.sameOwnerOutcome()),
		a.criterion("housing", a.housingOutcome()),
		a.lawfulCriterion(),
	}
	if a.OwnsA(registry.JeonseRight) {
		criteria = append(criteria, a.criterion("own_jeonse_right", Unchecked))
	}
	if !a.MultiTenant() {
		outcome := Unchecked
		if won.OrZero(a.DeclaredDeposits()) > 0 {
			outcome = NotMet
		}
		criteria = append(criteria, a.criterion("no_other_household", outcome))
	}
	if a.Has(registry.Trust) {
		criteria = append(criteria, a.criterion("trust", Unchecked))
	}
	return criteria
}

func (a *outlook) criterion(id string, outcome Fit) Criterion {
	key := "criterion." + id
	return Criterion{ID: id, Outcome: outcome, Label: a.Say(key, nil), Detail: a.Say(key+"."+string(outcome), nil)}
}

func (a *outlook) absenceCriterion(id string, found []property.Burden) Criterion {
	c := Criterion{ID: id, Outcome: Met, Label: a.Say("criterion."+id, nil), Detail: a.Say("criterion.absent", nil)}
	switch {
	case len(found) > 0:
		c.Outcome, c.Detail = NotMet, a.Say("note.entries", locale.Args{"entries": a.BurdenNames(found)})
	case a.Incomplete() || a.Main.IsLand():
		c.Outcome, c.Detail = Unchecked, a.Say("criterion.unread", nil)
	}
	return c
}

func (a *outlook) sameOwnerOutcome() Fit {
	right := a.Main.Title.LandRight
	switch {
	case len(a.LotsOfOtherOwners()) > 0, a.OnBorrowedLand():
		return NotMet
	case len(a.LotsOfUnclearOwners()) > 0:
	case right != nil && strings.Contains(registry.Compact(right.Kind), "소유권"),
		right == nil && !a.LandUnseen() && !a.Incomplete():
		return Met
	}
	return Unchecked
}

func (a *outlook) housingOutcome() Fit {
	switch {
	case a.Use.Flaw == use.Commercial:
		return NotMet
	case a.Use.Flaw != use.Housing:
		return Unchecked
	case a.Use.Kind == use.Apartment, a.Use.Kind == use.Villa, a.Use.Kind == use.House:
		return Met
	}
	return Unchecked
}

func (a *outlook) lawfulCriterion() Criterion {
	shown := a.Lawfulness(a.Options.AsOf)
	c := a.criterion("lawful_building", Fit(shown))
	if shown == property.HalfShown {
		c.Outcome = Unchecked
	}
	if shown == property.Unlawful && a.Use.Kind == use.Apartment {
		c.Outcome, c.Detail = Unchecked, a.Say("criterion.lawful_building.apartment", nil)
	}
	return c
}

// HF's and SGI's guarantees. Less is known of their terms than of HUG's, so they raise no finding.

func (a *outlook) otherGuarantors() []Guarantor {
	return []Guarantor{a.guarantor("hf", a.hfCriteria()), a.guarantor("sgi", a.sgiCriteria())}
}

func (a *outlook) guarantor(id string, criteria []Criterion) Guarantor {
	g := Guarantor{ID: id, Name: a.Say("guarantor."+id, nil), Outcome: Unchecked, Criteria: criteria}
	if slices.ContainsFunc(criteria, func(c Criterion) bool { return c.Outcome == NotMet }) {
		g.Outcome = NotMet
	}
	g.Summary = a.guarantorsSummary("guarantor."+id, g.Outcome, a.Law.Guarantee.Others.AsOf)
	return g
}

// hfCriteria has HUG's limits. How HF prices a home is not known, so a test on the price fails only at every price
// that there is, and never passes.
func (a *outlook) hfCriteria() []Criterion {
	candidates := []int64{a.price.value, a.price.byOfficial, a.supportingSale()}
	prices := pick.Where(candidates, func(p int64) bool { return p != 0 })
	var lowest, highest int64
	if len(prices) > 0 {
		lowest, highest = slices.Min(prices), slices.Max(prices)
	}
	return append(a.sumCriteria(guarantorsPrice{guarantor: "HF", value: highest, basis: "basis.highest"}),
		a.sumCriterion("price_cap", 0, sumTest{
			guarantor: "HF", sum: lowest, limit: a.Law.Guarantee.Others.HFPriceCap, given: lowest > 0, complete: true,
		}),
		a.absenceCriterion("no_barring_entry", a.BurdensOf(property.BarringKinds...)),
		a.lawfulCriterion(),
		a.criterion("hf_loan", Unchecked),
	)
}

func (a *outlook) sgiCriteria() []Criterion {
	limit := a.capCriterion("SGI", a.Law.Guarantee.Others.SGICap)
	switch {
	case a.Use.Kind == use.Apartment:
		limit = a.criterion("uncapped", Met)
		limit.ID = depositCap
	case limit.Outcome == NotMet && (a.Use.Kind == use.Other || a.Use.Kind == use.BareLand):
		limit.Outcome, limit.Detail = Unchecked, a.Say("criterion.uncapped.unchecked", nil)
	}
	return []Criterion{limit, a.criterion("brokered", Unchecked), a.criterion("sgi_review", Unchecked)}
}
