package casefile

import (
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/draft"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// These need a home with a judged document.

// CheckRenewal answers what the landlord asks.
func (f *File) CheckRenewal(asked terms.Options) (assess.RenewalCheck, error) {
	return home.CheckRenewal(f.Documents, f.Answers, f.liveLease(), asked, locale.Day(f.Now))
}

// DraftCase returns what a draft is filled in from. A copy that is still waiting counts, since it may show a new owner.
func (f *File) DraftCase() draft.Case {
	today, l := locale.Day(f.Now), f.liveLease()
	said := f.Answers.On(l, today)
	c := draft.Case{Facts: f.Documents.Facts(), Options: said.Resolve(today)}
	c.Options.LandlordName = said.Landlord
	if own := f.Answers; (own.Stage == "" || own.Stage.MovedIn()) && own.MoveInDate.Before(today) {
		c.MovedIn = own.MoveInDate
	}
	if l != nil {
		c.Start = l.BalanceDate
	}
	return c
}
