package home

import (
	"cmp"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// CheckRenewal answers what a landlord asks. Of the asked options it takes the deposit, the rent, the day and the
// prices. It judges the home as its standing does, so that the two give one safe deposit. Some document must
// have been judged.
func CheckRenewal(
	documents Documents, a Answers, l *lease.Lease, asked terms.Options, today civil.Date,
) (assess.RenewalCheck, error) {
	judged := documents.Judged()
	kept, s := judged.newest(), StandingOf(documents, a, l, today)
	day, _ := judgingDay(kept, a, l, today)
	options := kept.options(a.On(l, day), day)
	options.Price = cmp.Or(asked.Price, options.Price)
	options.OfficialPrice = cmp.Or(asked.OfficialPrice, options.OfficialPrice)
	demand := assess.Demand{
		Deposit: asked.Deposit, Rent: asked.Rent, Day: cmp.Or(asked.AsOf, today),
		Unsettled: len(s.Alarms) > 0 || s.Waiting != nil || kept.main().from.Concern != nil,
	}
	if l != nil {
		demand.LastRaised = l.LastRaised()
	}
	return assess.CheckRenewal(judged.Facts(), options, demand)
}
