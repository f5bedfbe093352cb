package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// baselineKinds are the rights of which the earliest is the 말소기준권리.
var baselineKinds = []registry.RightKind{
	registry.Mortgage, registry.Seizure, registry.ProvisionalSeizure, registry.Auction, registry.PublicSale,
}

func (f filing) canBeBaseline() bool {
	return slices.Contains(baselineKinds, f.Kind) || f.securesLoan()
}

// baseline returns the record's 말소기준권리, or nil. Building and land each have their own.
func (r record) baseline() *registry.Right {
	var first *registry.Right
	for i := range r.Rights {
		f := filing{Right: &r.Rights[i], record: r}
		if f.canBeBaseline() && (first == nil || f.filedAt().Compare(filing{Right: first}.filedAt()) < 0) {
			first = f.Right
		}
	}
	return first
}

func (a *assessment) liveRights() []LiveRight {
	rights := make([]LiveRight, 0, len(a.registered))
	for _, b := range a.registered {
		own := a.own != nil && a.own.Right == b.Right
		label := a.filingName(b.filing)
		if own {
			label = a.say("entry.own", locale.Args{"entry": label})
		}
		fate, note := a.fateOf(b)
		rights = append(rights, LiveRight{
			Kind: b.Kind, Label: label, Own: own, Holder: b.Holder, Amount: b.amount, Date: b.ReceivedOn,
			Baseline: slices.ContainsFunc(b.filings, func(f filing) bool {
				return f.record.baseline() == f.Right
			}),
			OutranksTenant: !own && a.isSenior(b), Fate: fate, FateNote: a.say(note, nil), Evidence: b.evidence,
		})
	}
	return rights
}

// fateOf returns what an auction does to a burden, and the key of the reason.
func (a *assessment) fateOf(b burden) (Fate, string) {
	switch {
	case a.againstFormerOwner(b):
		return MaySurvive, "fate.former_owner"
	case b.canBeBaseline():
		return Ends, "fate.always_ends"
	case b.Kind == registry.Trust:
		return MaySurvive, "fate.trust"
	case b.Kind == registry.OtherRight:
		return MaySurvive, "fate.unknown"
	}
	senior := slices.ContainsFunc(b.filings, a.beforeBaseline)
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
func (a *assessment) beforeBaseline(f filing) bool {
	baseline := f.record.baseline()
	if baseline == nil || baseline.ReceivedOn.IsZero() {
		return true
	}
	at := f.filedAt()
	if f.Kind == registry.LeaseRegistration {
		at = auction.Moment{} // what counts is its tenant's 대항력, which is assumed early if it was not read
		if !f.MovedInOn.IsZero() {
			at = a.protectionOf(f.MovedInOn)
		}
	}
	return at.Compare(filing{Right: baseline}.filedAt()) < 0
}

func (a *assessment) describeProtection() Protection {
	start, standing := "protection.next_day", "protection.first"
	switch {
	case a.void:
		return Protection{Note: a.say("protection.void", nil)}
	case a.protection == auction.Never && a.own == nil:
		return Protection{Note: a.say("protection.company", nil)}
	case a.protection == auction.Never:
		start = "protection.by_jeonse_right"
	case a.titleFrom != nil:
		start = "protection.with_title"
	case a.protection.Order == auction.SomeTime:
		start = "protection.same_day"
	case a.stage.MovedIn():
		start = "protection.since"
	}
	ahead := a.burdensWhere(func(b burden) bool { return a.precedes(b.at) })
	switch {
	// A senior 전세권 that claims its payout becomes the baseline.
	case slices.ContainsFunc(ahead, func(b burden) bool { return b.canBeBaseline() || b.Kind == registry.JeonseRight }):
		standing = "protection.junior"
	case a.standingInDoubt(ahead):
		standing = "protection.doubtful"
	}
	protection := Protection{SurvivesAuction: standing == "protection.first"}
	if a.protection != auction.Never {
		protection.From = a.protection.Day
	}
	protection.Note = sentences(a.say(start, locale.Args{"date": a.date(protection.From)}), a.say(standing, nil))
	return protection
}

// standingInDoubt leaves out what bears only on the payout: a later tax or another tenant's deposit may be paid
// first, but cannot end the lease.
func (a *assessment) standingInDoubt(ahead []burden) bool {
	return slices.ContainsFunc(ahead, func(b burden) bool { return b.Kind == registry.LeaseRegistration }) ||
		a.anyHides(aDebt, theStanding)
}
