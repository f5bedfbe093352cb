package assess

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

func (a *outlook) describeSmallDeposit(d *Deposit) SmallDeposit {
	days, basis := []civil.Date{a.Options.AsOf}, "small.basis.today"
	if rights := a.SecurityRights(); len(rights) > 0 {
		days, basis = nil, "small.basis.right"
		for _, b := range rights {
			days = append(days, b.At.Day)
		}
	}
	limit := a.LimitOn(days[0])
	small := SmallDeposit{
		Ceiling: limit.Ceiling, Protected: limit.Protected, ReferenceDate: days[0], Tier: string(limit.Tier),
	}
	for _, line := range d.Payout {
		if line.Tenant && line.Kind == smallDepositLine {
			small.Paid += line.Paid
		}
	}
	bar := a.SmallDepositBar()
	small.Eligible = small.Paid > 0 || bar == "" && slices.ContainsFunc(days, func(day civil.Date) bool {
		return d.Amount <= a.LimitOn(day).Ceiling
	})
	small.TierUnsure = slices.ContainsFunc(append(days, a.Options.AsOf), func(day civil.Date) bool {
		return a.LimitOn(day).Unsure
	})

	shown, _ := won.Split(d.Amount, small.Paid)
	args := locale.Args{
		"date": a.Date(days[0]), "ceiling": a.Won(limit.Ceiling), "protected": a.Won(limit.Protected),
		"paid": a.Won(shown),
	}
	switch {
	case bar != "":
		small.Note = a.Say(bar, nil)
	case small.Eligible && small.Paid == 0 && slices.ContainsFunc(a.Burdens, a.AgainstFormerOwner):
		small.Note = a.Say("small.former_owner", nil)
	case limit.Ceiling == 0:
		small.Note = a.Say("small.no_row", nil)
	case d.Amount <= limit.Ceiling:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.within", args))
	case small.Eligible:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.later_layer", args))
	default:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.over", args))
	}
	return small
}
