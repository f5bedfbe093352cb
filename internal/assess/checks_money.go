package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The checks of the deposit.

// depositHit cites the claims that come before the deposit, or else the home.
func (a *assessment) depositHit() *hit {
	d := a.deposit
	_, shortfall := won.Split(d.Amount, d.ExpectedRecovery)
	evidence := property.EvidenceOf(a.SeniorBurdens(property.MoneyKinds...))
	if len(evidence) == 0 {
		evidence = append(evidence, a.Main.CiteTitle(nil))
	}
	return &hit{evidence: evidence, figures: d.figures(), onWord: a.onLandlordsWord(),
		args: locale.Args{
			"ratio": locale.Percent(d.DebtRatio), "fair": locale.Percent(fairDebtRatio),
			"danger": locale.Percent(dangerDebtRatio),
			"senior": a.Won(d.SeniorClaims), "deposit": a.Won(d.Amount), "price": a.Won(won.Down(d.Price)),
			"shortfall": a.Won(shortfall), "sale": a.Won(won.Down(d.SalePrice)),
		}}
}

func (a *assessment) highDebtRatio() *hit {
	d := a.deposit
	if d == nil || a.Void || d.fairRatio() {
		return nil
	}
	h := a.depositHit()
	if d.SeniorClaimsLowerBound {
		h.variant = "lower_bound"
	} else if d.SeniorClaims == 0 {
		h.variant = "alone"
	}
	if a.coveredAsSmall() {
		h.variant, h.note = "covered", a.Say("note.covered", nil)
	} else if d.SeniorClaims+d.Amount > fraction(d.Price, dangerDebtRatio) && !a.insurableAtAnyLikelyPrice() {
		h.level = Stop
	}
	return h
}

func (a *assessment) payoutShortfall() *hit {
	if a.deposit == nil || a.Void || a.deposit.Shortfall == 0 {
		return nil
	}
	h := a.depositHit()
	if a.deposit.UpperBound && a.deposit.ExpectedRecovery > 0 {
		h.variant = "upper_bound"
	}
	if a.ranksFirst() {
		h.note = a.Say("note.buyer_owes", nil)
		ratio := a.highDebtRatio()
		if a.deposit.SeniorClaims == 0 && a.insurable() && (ratio == nil || ratio.level != Stop) {
			h.level, h.variant = Warn, "first"
		}
	}
	return h
}

func (a *assessment) smallDepositLost() *hit {
	deposit, today := a.Options.Deposit, a.LimitOn(a.Options.AsOf)
	if deposit == nil || *deposit > today.Ceiling || a.Void || a.Protection == auction.Never {
		return nil
	}
	older := slices.DeleteFunc(a.SecurityRights(), func(b property.Burden) bool {
		return !a.Outranks(b.At) || b.At.Day.IsZero() || *deposit <= a.LimitOn(b.At.Day).Ceiling
	})
	if len(older) == 0 {
		return nil
	}
	then := a.LimitOn(older[0].At.Day)
	h := &hit{evidence: property.EvidenceOf(older), args: locale.Args{
		"today": a.Won(today.Ceiling), "date": a.Date(older[0].At.Day), "ceiling": a.Won(then.Ceiling),
		"protected": a.Won(then.Protected),
	}}
	h.figures = Figures{Deposit: deposit, Date: older[0].At.Day, Limit: then.Ceiling, Protected: then.Protected}
	switch {
	case a.wholeAfterAFall():
		h.level, h.variant = Info, "ample"
	case a.SmallDepositBar() != "":
		h.variant = "barred"
	case then.Ceiling == 0:
		h.variant = "no_row"
	}
	return h
}

func (a *assessment) guaranteeIneligible() *hit {
	failed := a.guarantee.failed()
	// It is too late for one once the lease has ended.
	if len(failed) == 0 || a.Stage == terms.Overdue || a.Void || a.short() {
		return nil
	}
	h := &hit{}
	var labels []string
	for _, c := range failed {
		labels = append(labels, c.Label)
		h.evidence = pick.Add(h.evidence, a.criterionEvidence(c.ID)...)
	}
	h.args = locale.Args{"criteria": a.List(labels), "cap": a.Won(a.Law.GuaranteeCap(a.Address.Place))}
	switch failed[0].ID {
	case depositCap:
		h.figures = Figures{Deposit: a.Options.Deposit, Limit: failed[0].Limit}
		if *failed[0].Sum > *a.Options.Deposit {
			h.note, h.figures.Amount = failed[0].Detail, failed[0].Sum
		}
	case "total_debt":
		h.note = failed[0].Detail
		h.figures = Figures{Amount: failed[0].Sum, Limit: failed[0].Limit, Price: a.hugsPrice().value}
	}
	if a.overCapOnly() {
		h.level, h.variant = Info, "cap"
	}
	return h
}

func (a *assessment) criterionEvidence(id string) []property.Evidence {
	switch id {
	case depositCap:
		return nil
	case "no_barring_entry":
		return property.EvidenceOf(a.BurdensOf(property.BarringKinds...))
	case "no_jeonse_right":
		return property.EvidenceOf(a.BurdensOf(registry.JeonseRight))
	case "same_owner":
		if a.OnBorrowedLand() {
			return a.noLandRight().evidence
		}
		return a.ownerMismatch().evidence
	case "lawful_building":
		return a.illegalBuilding().evidence
	case "housing":
		return a.nonResidential().evidence
	case "no_other_household":
		return []property.Evidence{a.Main.CiteTitle(a.Use.Source)}
	}
	return property.EvidenceOf(a.SeniorBurdens(property.MoneyKinds...))
}
