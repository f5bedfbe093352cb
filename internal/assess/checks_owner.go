package assess

import (
	"regexp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The checks of who owns the home, how it has changed hands, and who signs.

const (
	recentOwnerMonths   = 6
	frequentSalesMonths = 36
	adultAge            = 19
)

var saleCauses = regexp.MustCompile(`매매|매각|공매|경락|낙찰`)

// onOwners is a hit on the owners of the home and of some lots, or nil if it does not apply.
func (a *assessment) onOwners(applies bool, lots ...property.Record) *hit {
	if !applies {
		return nil
	}
	h := &hit{evidence: a.Main.CiteOwners(a.Main.Owners)}
	for _, lot := range lots {
		h.evidence = append(h.evidence, lot.CiteOwners(lot.Owners)...)
	}
	return h
}

// ownerMismatch fires when the landlord does not own the home, or its owner does not own the land.
func (a *assessment) ownerMismatch() *hit {
	lots, stranger := a.LotsOfOtherOwners(), a.ClaimsToOwnFalsely()
	h := a.onOwners(stranger || len(lots) > 0, lots...)
	if stranger && a.NamedByContract() {
		h.evidence = append(h.evidence, a.Contract.CiteFields(contract.Landlords)...)
	}
	switch {
	case h == nil:
	case stranger && len(lots) > 0:
		h.note = a.Say("owner_mismatch.land.why", nil)
	case !stranger:
		h.variant = "land"
		if !slices.ContainsFunc(lots,
			func(lot property.Record) bool { return names.InCommon(lot.Owners, a.Main.Owners) == 0 }) {
			h.level = Warn
		}
	}
	return h
}

// ownerNameUnclear stands in for ownerMismatch where the difference may be OCR's.
func (a *assessment) ownerNameUnclear() *hit {
	lots := a.LotsOfUnclearOwners()
	return a.onOwners(a.NearlyNamesOwners() || len(lots) > 0, lots...)
}

func (a *assessment) coOwned() *hit {
	owners, joint := a.Main.Owners, a.HeldJointly()
	if len(owners) < 2 && !joint {
		return nil
	}
	h := &hit{evidence: a.Main.CiteOwners(owners), args: locale.Args{"count": len(owners)}}
	h.figures.Count = len(owners)
	if joint {
		h.variant = "joint"
	}
	named, ok := names.Match(a.Options.LandlordName, owners)
	share := locale.Args{"share": names.TotalShare(named).RatString()}
	switch {
	case a.Stage.MovedIn() && !slices.ContainsFunc(owners, a.ownedAtMoveIn):
		h.level, h.variant = Info, "since"
	case !ok:
	case len(named) == len(owners):
		h.level, h.variant, h.note = Info, "all", a.Say("note.all_owners", nil)
	case joint:
		h.note = a.Say("note.some_owners", nil)
	case a.LandlordsFallShort():
		h.variant, h.note = "minority", a.Say("note.minority", share)
	default:
		h.note = a.Say("note.majority", share)
	}
	return h
}

func (a *situation) ownedAtMoveIn(owner registry.Owner) bool {
	return !owner.Since.After(a.Options.MoveInDate)
}

func (a *assessment) corporateOwner() *hit {
	bodies := pick.Where(a.Main.Owners, func(owner registry.Owner) bool {
		return owner.Corporate && !property.IsPublicBody(owner)
	})
	h := cited(a.Main.CiteOwners(bodies))
	if h != nil && len(bodies) < len(a.Main.Owners) {
		h.variant = "some"
	}
	return h
}

func (a *assessment) recentTransfer() *hit {
	recent := pick.Where(a.Main.Owners,
		func(owner registry.Owner) bool {
			return a.Within(owner.Since, recentOwnerMonths) && !property.IsPublicBody(owner)
		})
	if len(recent) == 0 {
		return nil
	}
	newest := slices.MaxFunc(recent, func(x, y registry.Owner) int { return x.Since.Compare(y.Since) })
	h := &hit{
		evidence: a.Main.CiteOwners(recent),
		args:     locale.Args{"date": a.Date(newest.Since), "months": recentOwnerMonths},
		figures:  Figures{Date: newest.Since},
	}
	if len(pick.Where(recent, a.Main.Inherited)) == len(recent) {
		h.level, h.variant = Info, "inherited"
	}
	return h
}

// frequentTransfers counts the shares that were sold on one day as one sale.
func (a *assessment) frequentTransfers() *hit {
	var evidence []property.Evidence
	type deal struct {
		day  civil.Date
		rank string
	}
	sales := map[deal]bool{}
	for _, e := range a.Main.Transfers() {
		if saleCauses.MatchString(registry.Compact(e.Cause)) && a.Within(e.ReceivedOn, frequentSalesMonths) {
			evidence = append(evidence, a.Main.Cite(e))
			key := deal{day: e.ReceivedOn}
			if property.IsWholeTransfer(e) {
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

func (a *assessment) unregisteredBuyer() *hit { return a.onOwners(a.BuyerIsUnregistered()) }

func (a *assessment) signedByAgent() *hit {
	h := a.onOwners(a.Options.SignedBy == terms.Agent)
	if h != nil && a.NamesAStranger() {
		h.note = a.Say("note.agents_name", nil)
	}
	return h
}

func (a *assessment) ownerChanged() *hit {
	if !a.LandlordHasSold() || a.Void {
		return nil
	}
	h := cited(a.Main.CiteOwners(a.Main.Owners))
	if h != nil && a.SaleSinceMovingIn() == nil && slices.ContainsFunc(a.Main.Owners, a.Main.Inherited) {
		h.variant = "inherited"
	}
	return h
}

// minorOwner judges ages on the day of moving in, which is the nearest that is known to that of signing.
func (a *assessment) minorOwner() *hit {
	day := a.Options.AsOf
	if a.Stage.MovedIn() {
		day = a.Options.MoveInDate
	}
	minors := pick.Where(a.Main.Owners, func(owner registry.Owner) bool {
		born := a.Main.Birthday(owner)
		return !born.IsZero() && born.AddYears(adultAge).After(day)
	})
	return cited(a.Main.CiteOwners(minors))
}
