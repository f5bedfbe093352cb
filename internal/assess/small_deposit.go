package assess

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// smallDepositBar returns the message key of what denies this tenant 최우선변제 whatever the deposit,
// or nothing.
func (a *assessment) smallDepositBar() string {
	filedByMoveIn := func(b burden) bool { return !b.ReceivedOn.After(a.options.MoveInDate) }
	switch {
	case a.void || a.protection == auction.Never:
		return "small.barred.unprotected"
	case a.saleEnteredBy(a.options.MoveInDate):
		return "small.barred.auction"
	case slices.ContainsFunc(a.burdensOf(registry.LeaseRegistration), filedByMoveIn):
		return "small.barred.lease_registration"
	case a.mortgagedAsBareLand():
		return "small.barred.bare_land"
	}
	return ""
}

// saleEnteredBy reports whether an auction or a public sale was in the registry on a day.
func (a *assessment) saleEnteredBy(day civil.Date) bool {
	return slices.ContainsFunc(a.burdensOf(registry.Auction, registry.PublicSale), func(b burden) bool {
		return !b.ReceivedOn.After(day)
	})
}

// mortgagedAsBareLand reports whether a lot was mortgaged before the building was first registered.
// The land's price then gives no priority, and nothing says how the price divides.
func (a *assessment) mortgagedAsBareLand() bool {
	first := slices.IndexFunc(a.home.Entries, func(e registry.Entry) bool {
		return strings.Contains(e.Purpose, "소유권보존")
	})
	return first >= 0 && !a.home.isLand() && slices.ContainsFunc(a.burdensOf(registry.Mortgage), func(b burden) bool {
		return b.record.isLand() && b.ReceivedOn.Before(a.home.Entries[first].ReceivedOn)
	})
}

func (a *assessment) securityRights() []burden {
	return a.burdensWhere(func(b burden) bool {
		return b.Kind == registry.Mortgage || b.Kind == registry.JeonseRight || b.securesLoan()
	})
}

func (a *assessment) limitOn(day civil.Date) law.Limit {
	return a.law.SmallDepositLimit(a.address.Place, day)
}

func (a *assessment) describeSmallDeposit(d *Deposit) SmallDeposit {
	days, basis := []civil.Date{a.options.AsOf}, "small.basis.today"
	if rights := a.securityRights(); len(rights) > 0 {
		days, basis = nil, "small.basis.right"
		for _, b := range rights {
			days = append(days, b.at.Day)
		}
	}
	limit := a.limitOn(days[0])
	small := SmallDeposit{
		Ceiling: limit.Ceiling, Protected: limit.Protected, ReferenceDate: days[0], Tier: string(limit.Tier),
	}
	for _, line := range d.Payout {
		if line.Tenant && line.Kind == smallDepositLine {
			small.Paid += line.Paid
		}
	}
	bar := a.smallDepositBar()
	small.Eligible = small.Paid > 0 || bar == "" && slices.ContainsFunc(days, func(day civil.Date) bool {
		return d.Amount <= a.limitOn(day).Ceiling
	})
	small.TierUnsure = slices.ContainsFunc(append(days, a.options.AsOf), func(day civil.Date) bool {
		return a.limitOn(day).Unsure
	})

	shown, _ := won.Split(d.Amount, small.Paid)
	args := locale.Args{
		"date": a.date(days[0]), "ceiling": a.won(limit.Ceiling), "protected": a.won(limit.Protected),
		"paid": a.won(shown),
	}
	switch {
	case bar != "":
		small.Note = a.say(bar, nil)
	case small.Eligible && small.Paid == 0 && slices.ContainsFunc(a.burdens, a.againstFormerOwner):
		small.Note = a.say("small.former_owner", nil)
	case limit.Ceiling == 0:
		small.Note = a.say("small.no_row", nil)
	case d.Amount <= limit.Ceiling:
		small.Note = sentences(a.say(basis, args), a.say("small.within", args))
	case small.Eligible:
		small.Note = sentences(a.say(basis, args), a.say("small.later_layer", args))
	default:
		small.Note = sentences(a.say(basis, args), a.say("small.over", args))
	}
	return small
}
