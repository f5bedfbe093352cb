package assess

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The checks of who owns the home, and of how it has changed hands.

const (
	recentOwnerMonths   = 6
	frequentSalesMonths = 36
	adultAge            = 19
)

var saleCauses = regexp.MustCompile(`매매|매각|공매|경락|낙찰`)

// within reports whether day is known and less than the given months before the day of assessment.
func (a *assessment) within(day civil.Date, months int) bool {
	return !day.IsZero() && day.AddMonths(months).After(a.options.AsOf)
}

// ownerMismatch fires when the landlord does not own the home, or its owner does not own the land.
func (a *assessment) ownerMismatch() *hit {
	// An agent or a buyer is not expected to be the owner, and has a finding of their own.
	claimsToOwn := cmp.Or(a.options.SignedBy, terms.Owner) == terms.Owner
	lots, stranger := a.lotsOfOtherOwners(), claimsToOwn && a.namesAStranger()
	if !stranger && len(lots) == 0 {
		return nil
	}
	h := &hit{evidence: a.home.citeOwners(a.home.Owners)}
	for _, lot := range lots {
		h.evidence = append(h.evidence, lot.citeOwners(lot.Owners)...)
	}
	switch {
	case stranger && len(lots) > 0:
		h.note = a.say("owner_mismatch.land.why", nil)
	case !stranger:
		h.variant = "land"
		if !slices.ContainsFunc(lots, func(lot record) bool { return names.InCommon(lot.Owners, a.home.Owners) == 0 }) {
			h.level = Warn
		}
	}
	return h
}

// ownerNameUnclear stands in for ownerMismatch where the difference may be OCR's.
func (a *assessment) ownerNameUnclear() *hit {
	lots := a.lotsOfUnclearOwners()
	if !a.nearlyNamesOwners() && len(lots) == 0 {
		return nil
	}
	h := &hit{evidence: a.home.citeOwners(a.home.Owners)}
	for _, lot := range lots {
		h.evidence = append(h.evidence, lot.citeOwners(lot.Owners)...)
	}
	return h
}

func (a *assessment) heldJointly() bool {
	return slices.ContainsFunc(a.home.Owners, func(owner registry.Owner) bool { return owner.Joint })
}

// landlordsFallShort reports whether the named landlords are owners, but too few to let the home.
func (a *assessment) landlordsFallShort() bool {
	named, ok := names.Match(a.options.LandlordName, a.home.Owners)
	return ok && len(named) < len(a.home.Owners) &&
		(a.heldJointly() || names.TotalShare(named).Cmp(big.NewRat(1, 2)) <= 0)
}

func (a *assessment) coOwned() *hit {
	owners, joint := a.home.Owners, a.heldJointly()
	if len(owners) < 2 && !joint {
		return nil
	}
	h := &hit{evidence: a.home.citeOwners(owners), args: locale.Args{"count": len(owners)}}
	h.figures.Count = len(owners)
	if joint {
		h.variant = "joint"
	}
	named, ok := names.Match(a.options.LandlordName, owners)
	share := locale.Args{"share": names.TotalShare(named).RatString()}
	switch {
	case !ok:
	case len(named) == len(owners):
		h.level, h.variant, h.note = Info, "all", a.say("note.all_owners", nil)
	case joint:
		h.note = a.say("note.some_owners", nil)
	case a.landlordsFallShort():
		h.variant, h.note = "minority", a.say("note.minority", share)
	default:
		h.note = a.say("note.majority", share)
	}
	return h
}

func (a *assessment) ownersWhere(keep func(registry.Owner) bool) []registry.Owner {
	return where(a.home.Owners, keep)
}

func (a *assessment) corporateOwner() *hit {
	bodies := a.ownersWhere(func(owner registry.Owner) bool { return owner.Corporate })
	h := cited(a.home.citeOwners(bodies))
	if h != nil && len(bodies) < len(a.home.Owners) {
		h.variant = "some"
	}
	return h
}

func (a *assessment) recentTransfer() *hit {
	recent := a.ownersWhere(func(owner registry.Owner) bool { return a.within(owner.Since, recentOwnerMonths) })
	if len(recent) == 0 {
		return nil
	}
	newest := slices.MaxFunc(recent, func(x, y registry.Owner) int { return x.Since.Compare(y.Since) })
	return &hit{
		evidence: a.home.citeOwners(recent),
		args:     locale.Args{"date": a.date(newest.Since), "months": recentOwnerMonths},
		figures:  Figures{Date: newest.Since},
	}
}

// frequentTransfers counts the shares that were sold on one day as one sale.
func (a *assessment) frequentTransfers() *hit {
	var evidence []Evidence
	type deal struct {
		day  civil.Date
		rank string
	}
	sales := map[deal]bool{}
	for _, e := range a.home.transfers() {
		if saleCauses.MatchString(registry.Compact(e.Cause)) && a.within(e.ReceivedOn, frequentSalesMonths) {
			evidence = append(evidence, a.home.cite(e))
			key := deal{day: e.ReceivedOn}
			if isWholeTransfer(e) {
				key.rank = e.Rank
			}
			sales[key] = true
		}
	}
	if len(sales) < 2 {
		return nil
	}
	return &hit{
		evidence: evidence, args: locale.Args{"count": len(sales), "years": frequentSalesMonths / 12},
		figures: Figures{Count: len(sales)},
	}
}
