package assess

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The checks of who signs, and whether they may.

// landlordChecked is false if the name is not an owner's but the owners may not all have been read, or
// read rightly.
func (a *assessment) landlordChecked() bool {
	return a.namesAny(a.home.Owners) ||
		a.options.LandlordName != "" && len(a.home.Owners) > 0 && !a.home.unread(registry.OwnershipSection) &&
			!a.nearlyNamesOwners()
}

// nearlyNamesOwners reports whether only a slip of OCR may keep the landlord's name from being the owners'.
func (a *assessment) nearlyNamesOwners() bool {
	return a.home.OCR && !a.namesAny(a.home.Owners) && !a.landlordHasSold() &&
		names.NearlyMatch(a.options.LandlordName, a.home.Owners)
}

func (a *assessment) namesAStranger() bool {
	return a.landlordChecked() && !a.namesAny(a.home.Owners) && !a.landlordHasSold()
}

func (a *assessment) buyerIsUnregistered() bool {
	return a.options.SignedBy == terms.Buyer && !a.namesAny(a.home.Owners) && a.saleToSigningBuyer() == nil
}

func (a *assessment) signerIsNoOwner() bool { return a.namesAStranger() || a.buyerIsUnregistered() }

func (a *assessment) unregisteredBuyer() *hit {
	if !a.buyerIsUnregistered() {
		return nil
	}
	return &hit{evidence: a.home.citeOwners(a.home.Owners)}
}

func (a *assessment) signedByAgent() *hit {
	if a.options.SignedBy != terms.Agent {
		return nil
	}
	h := &hit{evidence: a.home.citeOwners(a.home.Owners)}
	if a.namesAStranger() {
		h.note = a.say("note.agents_name", nil)
	}
	return h
}

func (a *assessment) ownerChanged() *hit {
	if !a.landlordHasSold() || a.void {
		return nil
	}
	return cited(a.home.citeOwners(a.home.Owners))
}

// minorOwner judges ages on the day of moving in, which is the nearest that is known to that of signing.
func (a *assessment) minorOwner() *hit {
	day := a.options.AsOf
	if a.stage.MovedIn() {
		day = a.options.MoveInDate
	}
	minors := a.ownersWhere(func(owner registry.Owner) bool {
		born := a.home.birthday(owner)
		return !born.IsZero() && born.AddYears(adultAge).After(day)
	})
	return cited(a.home.citeOwners(minors))
}

var residentNumber = regexp.MustCompile(`^(\d{6})-?([\d*]|$)`)

// birthday is zero if the registry does not show it. The digit that gives the century is usually masked, so the
// later one is taken unless the owner held the home before that day.
func (r record) birthday(owner registry.Owner) civil.Date {
	for _, e := range r.transfers() {
		for _, party := range e.Parties {
			match := residentNumber.FindStringSubmatch(party.Number)
			if party.Name != owner.Name || party.Corporate || party.Struck || match == nil || e.Rank != owner.Rank {
				continue
			}
			parsed, err := time.Parse("20060102", "20"+match[1])
			if err != nil {
				return civil.Date{}
			}
			born := civil.DateOf(parsed)
			if born.After(cmp.Or(owner.Since, r.viewedOn())) || strings.ContainsAny(match[2], "1256") {
				born.Year -= 100
			}
			return born
		}
	}
	return civil.Date{}
}
