package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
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
	rights := make([]LiveRight, 0, len(a.burdens))
	for _, b := range a.burdens {
		fate, note := a.fateOf(b)
		rights = append(rights, LiveRight{
			Kind: b.Kind, Label: a.filingName(b.filing), Holder: b.Holder, Amount: b.amount, Date: b.ReceivedOn,
			Baseline: slices.ContainsFunc(b.filings, func(f filing) bool {
				return f.record.baseline() == f.Right
			}),
			OutranksTenant: a.outranks(b.at), Fate: fate, FateNote: a.say(note, nil), Evidence: b.evidence,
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

func (a *assessment) describeProtection(upperBound bool) Protection {
	start, standing := "protection.next_day", "protection.first"
	if a.protection.Order == auction.SomeTime {
		start = "protection.same_day"
	}
	switch {
	// A senior 전세권 that claims its payout becomes the baseline.
	case slices.ContainsFunc(a.burdens, func(b burden) bool { return b.canBeBaseline() && a.outranks(b.at) }),
		len(a.seniorBurdens(registry.JeonseRight)) > 0:
		standing = "protection.junior"
	case upperBound, len(a.seniorBurdens(registry.LeaseRegistration)) > 0:
		standing = "protection.doubtful"
	}
	return Protection{
		From: a.protection.Day, SurvivesAuction: standing == "protection.first",
		Note: sentences(a.say(start, locale.Args{"date": a.date(a.protection.Day)}), a.say(standing, nil)),
	}
}
