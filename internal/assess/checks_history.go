package assess

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The checks of struck entries.

const (
	// distressYears is how long a trouble stays a warning, whoever's it was.
	distressYears = 5
	// briefMonths is the longest that a seizure can stand and still be taken for an overlooked bill.
	briefMonths = 12
	// This many troubles of the present owner's are a pattern, and this many a way of life.
	repeatedDistress, chronicDistress = 3, 10
	// A forged 말소 can go unnoticed for two monthly bills. One that is older is worth only a mention, for a while.
	suspectCancellationDays, recentCancellationDays = 60, 180
)

// struckEntry is an entry that has ended, in its record.
type struckEntry struct {
	*registry.Entry
	record property.Record
}

func (a *situation) struckEntries(keep func(struckEntry) bool) (struck []struckEntry) {
	own := a.OwnEntry()
	for _, r := range a.Records {
		for i := range r.Entries {
			e := struckEntry{Entry: &r.Entries[i], record: r}
			if e.Role == registry.RoleRight && e.Entry != own && r.Ended(e.Entry) && keep(e) {
				struck = append(struck, e)
			}
		}
	}
	return struck
}

// underOwner reports whether it was filed while a present owner held the home.
func (e struckEntry) underOwner() bool {
	return slices.ContainsFunc(e.record.Owners, func(o registry.Owner) bool { return !e.ReceivedOn.Before(o.Since) })
}

// endedOn is the day of assessment if no entry cancels it, and its own day if that entry has none.
func (a *situation) endedOn(e struckEntry) civil.Date {
	by := e.record.Cancellation(e.Entry)
	if by == nil || e.ReceivedOn.IsZero() {
		return a.Options.AsOf
	}
	return cmp.Or(by.ReceivedOn, e.ReceivedOn)
}

func (a *situation) isRecent(e struckEntry) bool { return a.Within(a.endedOn(e), distressYears*12) }

func citeStruck(entries []struckEntry) (evidence []property.Evidence) {
	for _, e := range entries {
		evidence = append(evidence, e.record.Cite(e.Entry))
	}
	return evidence
}

// debtKinds show a debt that went unpaid, and strainKinds may have an innocent reason.
var (
	debtKinds = []registry.RightKind{
		registry.Seizure, registry.ProvisionalSeizure, registry.Auction, registry.PublicSale,
	}
	strainKinds = []registry.RightKind{registry.Injunction, registry.ProvisionalRegistration, registry.Mortgage}
)

func isDistress(e struckEntry) bool {
	if e.Kind == registry.Mortgage {
		return property.LendsPrivately(property.Holders(e.Entry)) || e.record.TroubleOf(e.Entry).IsDefault()
	}
	return slices.Contains(debtKinds, e.Kind) || slices.Contains(strainKinds, e.Kind)
}

func (a *assessment) pastDistress() *hit {
	past := a.struckEntries(isDistress)
	if len(past) == 0 {
		return nil
	}
	owners := pick.Where(past, struckEntry.underOwner)
	h := &hit{evidence: citeStruck(past), args: locale.Args{
		"entries": a.tally(past), "years": distressYears, "count": len(owners),
	}}
	h.figures.Count = len(past)
	switch {
	case len(owners) >= chronicDistress && slices.ContainsFunc(owners, a.isRecent) && !a.Stage.MovedIn():
		h.level, h.variant = Stop, "repeated"
	case len(owners) >= repeatedDistress:
		h.variant = "repeated"
	case !slices.ContainsFunc(past, a.stillTelling):
		h.level, h.variant = Info, "old"
	}
	return h
}

func (a *situation) stillTelling(e struckEntry) bool {
	if slices.Contains(strainKinds, e.Kind) {
		return e.underOwner() && a.isRecent(e)
	}
	brief := (e.Kind == registry.Seizure || e.Kind == registry.ProvisionalSeizure) &&
		a.endedOn(e).Before(e.ReceivedOn.AddMonths(briefMonths))
	return a.isRecent(e) || e.underOwner() && !brief
}

func (a *situation) tally(entries []struckEntry) string {
	var counts []string
	for _, kind := range slices.Concat(debtKinds, strainKinds) {
		what := a.KindName(kind)
		if kind == registry.Mortgage {
			what = a.Say("kind.private_loan", nil)
		}
		if count := len(pick.Where(entries, func(e struckEntry) bool { return e.Kind == kind })); count > 0 {
			counts = append(counts, a.Say("entry.count", locale.Args{"what": what, "count": count}))
		}
	}
	return a.List(counts)
}

func (a *assessment) pastUnpaidDeposit() *hit {
	past := a.struckEntries(func(e struckEntry) bool { return e.Kind == registry.LeaseRegistration })
	if len(past) == 0 {
		return nil
	}
	owners := pick.Where(past, struckEntry.underOwner)
	h := &hit{evidence: citeStruck(past), args: locale.Args{"count": len(past), "years": distressYears}}
	h.figures.Count = len(past)
	switch {
	case len(pick.Where(owners, a.isRecent)) > 1:
		h.variant, h.args["count"] = "repeated", len(owners)
		if !a.Stage.MovedIn() {
			h.level = Stop
		}
	case len(owners) == 0 && !slices.ContainsFunc(past, a.isRecent):
		h.level, h.variant = Info, "old"
	}
	return h
}

// struckWithin returns the rights that private papers struck in the last so many days, and that would come back
// ahead of the tenant if those were forged. One that a court struck is expected.
func (a *situation) struckWithin(days int) []struckEntry {
	forgeable := []registry.RightKind{registry.Mortgage, registry.JeonseRight, registry.ProvisionalRegistration}
	struck := a.struckEntries(func(e struckEntry) bool { return slices.Contains(forgeable, e.Kind) })
	return pick.Where(struck, func(e struckEntry) bool {
		by := e.record.Cancellation(e.Entry)
		return by != nil && !by.ReceivedOn.IsZero() && a.Options.AsOf.DaysSince(by.ReceivedOn) <= days &&
			a.Outranks(property.ReceiptOf(e.Entry)) && !e.record.SoldByForceOn(by.ReceivedOn)
	})
}

// recentCancellation leaves out a right that the tenant asked to have struck.
func (a *assessment) recentCancellation() *hit {
	var evidence []property.Evidence
	var latest civil.Date
	struck := slices.DeleteFunc(a.struckWithin(recentCancellationDays),
		func(e struckEntry) bool { return a.PromisesToStrike(e.Entry) })
	for _, e := range struck {
		by := e.record.Cancellation(e.Entry)
		evidence = append(evidence, e.record.Cite(e.Entry), e.record.Cite(by))
		if by.ReceivedOn.After(latest) {
			latest = by.ReceivedOn
		}
	}
	if evidence == nil {
		return nil
	}
	h := &hit{evidence: evidence, args: locale.Args{"date": a.Date(latest)}, figures: Figures{Date: latest}}
	if a.Options.AsOf.DaysSince(latest) > suspectCancellationDays {
		h.level = Info
	} else if a.harmlessRefinancing(struck) {
		h.level, h.variant = Info, "refinanced"
	}
	return h
}

// refinancingDays is how far apart a new loan and the cancellation of the one that it repays may be filed.
const refinancingDays = 14

// harmlessRefinancing reports whether each was a bank's loan that another bank's replaced, and the deposit would
// be whole even if they all came back.
func (a *assessment) harmlessRefinancing(struck []struckEntry) bool {
	var revived []auction.Claim
	for _, e := range struck {
		replaces := func(b property.Burden) bool {
			days := a.endedOn(e).DaysSince(b.ReceivedOn)
			return b.Holder != "" && !property.HeldPrivately(b) && max(days, -days) <= refinancingDays
		}
		if e.Kind != registry.Mortgage || e.Amount == nil || isDistress(e) ||
			!slices.ContainsFunc(a.BurdensOf(registry.Mortgage), replaces) {
			return false
		}
		revived = append(revived, auction.Claim{Amount: min(*e.Amount, won.Max), At: property.ReceiptOf(e.Entry)})
	}
	d := cmp.Or(a.lowDeposit(), a.deposit)
	return d != nil && a.worst.with(revived...).repays(d.SalePrice, d.Amount)
}
