package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The checks of the deposit.

// depositHit cites the claims that come before the deposit.
func (a *assessment) depositHit() *hit {
	d := a.deposit
	_, shortfall := won.Split(d.Amount, d.ExpectedRecovery)
	return &hit{evidence: evidenceOf(a.seniorBurdens(moneyKinds...)), figures: d.figures(), args: locale.Args{
		"ratio": locale.Percent(d.DebtRatio), "fair": locale.Percent(fairDebtRatio),
		"danger": locale.Percent(dangerDebtRatio),
		"senior": a.won(d.SeniorClaims), "deposit": a.won(d.Amount), "price": a.won(won.Down(d.Price)),
		"shortfall": a.won(shortfall), "summary": d.Summary, "breakEven": a.won(won.Up(d.BreakEvenPrice)),
	}}
}

// depositAdvice is the advice of a finding that a lower deposit might cure. It names one that would be SAFE.
func (a *assessment) depositAdvice() string {
	key, safe := "advice.lower_deposit", a.deposit.LargestSafe()
	switch {
	case a.deposit.NoSafeAmount:
		key = "advice.lowering_is_not_enough"
	case safe == 0:
		key = "advice.no_safe_deposit"
	}
	return a.say(key, locale.Args{"safe": a.won(won.Down(safe))})
}

func (a *assessment) highDebtRatio() *hit {
	d := a.deposit
	if d == nil || a.void || d.SeniorClaims+d.Amount <= fraction(d.Price, fairDebtRatio) {
		return nil
	}
	h := a.depositHit()
	if d.SeniorClaimsLowerBound {
		h.variant = "lower_bound"
	}
	if a.coveredAsSmall() {
		h.variant, h.note = "covered", a.say("note.covered", nil)
	} else if d.SeniorClaims+d.Amount > fraction(d.Price, dangerDebtRatio) {
		h.level = Stop
	}
	return h
}

func (a *assessment) payoutShortfall() *hit {
	if a.deposit == nil || a.void || a.deposit.Shortfall == 0 {
		return nil
	}
	h := a.depositHit()
	if a.deposit.UpperBound && a.deposit.ExpectedRecovery > 0 {
		h.variant = "upper_bound"
	}
	if a.deposit.Protection.SurvivesAuction {
		h.note = a.say("note.buyer_owes", nil)
	}
	return h
}

func (a *assessment) smallDepositLost() *hit {
	deposit, today := a.options.Deposit, a.limitOn(a.options.AsOf)
	if deposit == nil || *deposit > today.Ceiling || a.void || a.protection == auction.Never {
		return nil
	}
	older := slices.DeleteFunc(a.securityRights(), func(b burden) bool {
		return !a.outranks(b.at) || b.at.Day.IsZero() || *deposit <= a.limitOn(b.at.Day).Ceiling
	})
	if len(older) == 0 {
		return nil
	}
	then := a.limitOn(older[0].at.Day)
	h := &hit{evidence: evidenceOf(older), args: locale.Args{
		"today": a.won(today.Ceiling), "date": a.date(older[0].at.Day), "ceiling": a.won(then.Ceiling),
		"protected": a.won(then.Protected),
	}}
	h.figures = Figures{Deposit: deposit, Date: older[0].at.Day, Limit: then.Ceiling, Protected: then.Protected}
	switch {
	case a.wholeAfterAFall():
		h.level, h.variant = Info, "ample"
	case a.smallDepositBar() != "":
		h.variant = "barred"
	case then.Ceiling == 0:
		h.variant = "no_row"
	}
	return h
}

func (a *assessment) guaranteeIneligible() *hit {
	failed := a.guarantee.failed()
	// It is too late for one once the lease has ended.
	if len(failed) == 0 || a.stage == terms.Overdue || a.void {
		return nil
	}
	h := &hit{}
	var labels []string
	for _, c := range failed {
		labels = append(labels, c.Label)
		for _, evidence := range a.criterionEvidence(c.ID) {
			if !slices.Contains(h.evidence, evidence) {
				h.evidence = append(h.evidence, evidence)
			}
		}
	}
	h.args = locale.Args{"criteria": a.list(labels), "cap": a.won(a.law.GuaranteeCap(a.address.Place))}
	switch failed[0].ID {
	case depositCap:
		h.figures = Figures{Deposit: a.options.Deposit, Limit: failed[0].Limit}
	case "total_debt":
		h.note = failed[0].Detail
		h.figures = Figures{Amount: failed[0].Sum, Limit: failed[0].Limit, Price: a.hugsPrice().value}
	}
	if len(failed) == 1 && failed[0].ID == depositCap {
		h.level, h.variant = Info, "cap"
	}
	return h
}

func (a *assessment) criterionEvidence(id string) []Evidence {
	switch id {
	case depositCap:
		return nil
	case "no_barring_entry":
		return evidenceOf(a.burdensOf(barringKinds...))
	case "no_jeonse_right":
		return evidenceOf(a.burdensOf(registry.JeonseRight))
	case "same_owner":
		if a.onBorrowedLand() {
			return a.noLandRight().evidence
		}
		return a.ownerMismatch().evidence
	case "lawful_building":
		return a.illegalBuilding().evidence
	case "housing":
		return a.nonResidential().evidence
	case "no_other_household":
		return []Evidence{a.home.citeTitle(a.use.Source)}
	}
	return evidenceOf(a.seniorBurdens(moneyKinds...))
}
