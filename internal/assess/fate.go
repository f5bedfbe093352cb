package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func (a *situation) liveRights() []LiveRight {
	rights := make([]LiveRight, 0, len(a.Registered))
	for _, b := range a.Registered {
		own := a.Own != nil && a.Own.Right == b.Right
		label := a.FilingName(b.Filing)
		if own {
			label = a.Say("entry.own", locale.Args{"entry": label})
		}
		fate, note := a.fateOf(b)
		rights = append(rights, LiveRight{
			Kind: b.Kind, Label: label, Own: own, Holder: b.Holder, Amount: b.Amount, Date: b.ReceivedOn,
			Baseline: slices.ContainsFunc(b.Filings, func(f property.Filing) bool {
				return f.Record.Baseline() == f.Right
			}),
			OutranksTenant: !own && a.IsSenior(b), Fate: fate, FateNote: a.Say(note, nil), Evidence: b.Evidence,
		})
	}
	return rights
}

// fateOf returns what an auction does to a burden, and the key of the reason.
func (a *situation) fateOf(b property.Burden) (Fate, string) {
	switch {
	case a.AgainstFormerOwner(b):
		return MaySurvive, "fate.former_owner"
	case b.CanBeBaseline():
		return Ends, "fate.always_ends"
	case b.Kind == registry.Trust:
		return MaySurvive, "fate.trust"
	case b.Kind == registry.OtherRight:
		return MaySurvive, "fate.unknown"
	}
	senior := slices.ContainsFunc(b.Filings, a.beforeBaseline)
	switch {
	case !senior && b.Kind == registry.Injunction:
		return Ends, "fate.junior_injunction"
	case !senior:
		return Ends, "fate.junior"
	case b.Kind == registry.JeonseRight:
		return MaySurvive, "fate.senior_jeonse"
	case b.Kind == registry.LeaseRegistration:
		return Survives, "fate.senior_lease"
	}
	return Survives, "fate.senior"
}

// beforeBaseline is also true where there is no baseline yet, since any auction would come later.
func (a *situation) beforeBaseline(f property.Filing) bool {
	baseline := f.Record.Baseline()
	if baseline == nil || baseline.ReceivedOn.IsZero() {
		return true
	}
	at := f.FiledAt()
	if f.Kind == registry.LeaseRegistration {
		at = auction.Moment{} // what counts is its tenant's 대항력, which is assumed early if it was not read
		if !f.MovedInOn.IsZero() {
			at = a.ProtectionOf(f.MovedInOn)
		}
	}
	return at.Compare(property.Filing{Right: baseline}.FiledAt()) < 0
}

func (a *outlook) describeProtection() Protection {
	start := "protection.next_day"
	switch {
	case a.Void:
		return Protection{Note: a.Say("protection.void", nil)}
	case a.Left && a.Protection == auction.Never:
		return Protection{Note: a.Say("protection.left", nil)}
	case a.Protection == auction.Never && a.Own == nil:
		return Protection{Note: a.Say("protection.company", nil)}
	case a.Protection == auction.Never:
		start = "protection.by_jeonse_right"
	case a.Left:
		start = "protection.by_entry"
	case a.OwnSale() != nil:
		start = "protection.as_seller"
	case a.TitleFrom != nil:
		start = "protection.with_title"
	case a.Protection.Order == auction.SomeTime:
		start = "protection.same_day"
	case a.Stage.MovedIn() && a.Protection.Day.After(a.Options.AsOf):
		start = "protection.not_yet"
	case a.mayHaveLeft():
		start = "protection.if_stayed"
	case a.Stage.MovedIn():
		start = "protection.since"
	}
	protection := Protection{SurvivesAuction: a.ranksFirst()}
	if a.Protection != auction.Never {
		protection.From = a.Protection.Day
	}
	protection.Note = locale.Sentences(a.Say(start, locale.Args{"date": a.Date(protection.From)}),
		a.Say(a.standing(), nil))
	if a.anyHides(theStanding) && a.AuctionSale == nil || a.LooksLikeTheSeller() {
		protection.Note = a.Say("protection.unsure", nil)
	}
	return protection
}

// mayHaveLeft reports whether it is a question. A tenant whose lease has ended often has.
func (a *situation) mayHaveLeft() bool {
	return a.Stage == terms.Overdue && a.Options.MovedOutDate == terms.DayOrNone{} && !a.Void &&
		a.Protection != auction.Never
}

// ranksFirst reports whether a buyer at auction would surely owe any part of the deposit that is left unpaid.
func (a *outlook) ranksFirst() bool {
	protected := a.Protection != auction.Never || a.Own != nil && !a.Left
	return protected && !a.Void && a.standing() == "protection.first"
}

// standing returns the key of the sentence that says what an auction would do to the lease.
func (a *outlook) standing() string {
	ahead := a.BurdensWhere(func(b property.Burden) bool { return a.Precedes(b.At) })
	switch {
	// A senior 전세권 that claims its payout becomes the baseline.
	case slices.ContainsFunc(ahead,
		func(b property.Burden) bool { return b.CanBeBaseline() || b.Kind == registry.JeonseRight }):
		return "protection.junior"
	case a.standingInDoubt(ahead):
		return "protection.doubtful"
	}
	return "protection.first"
}

// standingInDoubt leaves out what bears only on the payout: a later tax or another tenant's deposit may be paid
// first, but cannot end the lease.
func (a *outlook) standingInDoubt(ahead []property.Burden) bool {
	return slices.ContainsFunc(ahead, func(b property.Burden) bool { return b.Kind == registry.LeaseRegistration }) ||
		a.anyHides(aDebt|theStanding|theFuture)
}
