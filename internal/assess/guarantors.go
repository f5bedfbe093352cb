package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// HF's and SGI's guarantees. Less is known of their terms than of HUG's, so they raise no finding.

func (a *outlook) otherGuarantors() []Guarantor {
	return []Guarantor{a.guarantor("hf", a.hfCriteria()), a.guarantor("sgi", a.sgiCriteria())}
}

func (a *outlook) guarantor(id string, criteria []Criterion) Guarantor {
	g := Guarantor{ID: id, Name: a.Say("guarantor."+id, nil), Outcome: Unchecked, Criteria: criteria}
	summary := "guarantor." + id + ".unchecked"
	if slices.ContainsFunc(criteria, func(c Criterion) bool { return c.Outcome == NotMet }) {
		g.Outcome, summary = NotMet, "guarantor.not_met"
	}
	g.Summary = a.Say(summary, locale.Args{"month": a.Month(a.Law.Guarantee.Others.AsOf)})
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
	limit := a.capCriterion(a.Law.Guarantee.Others.SGICap)
	switch {
	case a.Use.Kind == use.Apartment:
		limit = a.criterion("uncapped", Met)
		limit.ID = depositCap
	case limit.Outcome == NotMet && (a.Use.Kind == use.Other || a.Use.Kind == use.BareLand):
		limit.Outcome, limit.Detail = Unchecked, a.Say("criterion.uncapped.unchecked", nil)
	}
	return []Criterion{limit, a.criterion("brokered", Unchecked), a.criterion("sgi_review", Unchecked)}
}
