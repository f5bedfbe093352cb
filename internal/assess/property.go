package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// CheckOneProperty refuses readings that are not of one home, with a *refusal.Error of code
// UNRELATED_PROPERTIES that names two of them. One building or unit may come with the lots that it
// stands on. A registry may be given twice: Assess then uses the newer copy.
func CheckOneProperty(readings readers.List) error {
	records := newestCopies(readings)
	home := homeOf(records)
	for _, r := range records {
		if r.index != home.index && !r.sameRegistry(home) && (!r.isLand() || !standsOn(home, r)) {
			return refusal.New(messages, "UNRELATED_PROPERTIES",
				locale.Args{"first": home.title(), "second": r.title()})
		}
	}
	return nil
}

// title is how a record heads its pages, with its number.
func (r record) title() string {
	return sentences("["+string(r.Property.Kind)+"]", r.Property.Address, "("+r.Property.UniqueNumber+")")
}

// standsOn reports whether land may be one of home's lots. A heading gives only the first of several
// ("12-3외 2필지"), so any lot of the same 동 is then let in: a wrong one can only add debts.
func standsOn(home, land record) bool {
	site, lot := address.Parse(home.Property.Address), address.Parse(land.Property.Address)
	return site.InTownOf(lot) && (home.isLand() || site.More > 0 || slices.Contains(site.Lots, lot.Lots[0]))
}

func (a *assessment) lotsOfOtherOwners() []record {
	return slices.DeleteFunc(a.lotsOfOtherNames(), a.mayHaveTheSameOwners)
}

func (a *assessment) lotsOfUnclearOwners() []record {
	return where(a.lotsOfOtherNames(), a.mayHaveTheSameOwners)
}

// mayHaveTheSameOwners reports whether a lot's owners differ from the home's only as OCR may make them.
func (a *assessment) mayHaveTheSameOwners(lot record) bool {
	return (a.home.OCR || lot.OCR) && len(lot.Owners) == len(a.home.Owners) &&
		names.NearlyMatch(ownerNames(lot.Owners), a.home.Owners)
}

// lotsOfOtherNames returns the lots whose owners are not exactly the building's. A unit with a 대지권
// owns its share of the land through its own record, whoever the land's record last named.
func (a *assessment) lotsOfOtherNames() []record {
	if a.home.Title.LandRight != nil || len(a.home.Owners) == 0 || a.home.unread(registry.OwnershipSection) {
		return nil
	}
	return slices.DeleteFunc(a.lots(), func(lot record) bool {
		return len(lot.Owners) == 0 || lot.unread(registry.OwnershipSection) ||
			names.InCommon(lot.Owners, a.home.Owners) == len(lot.Owners) &&
				names.InCommon(a.home.Owners, lot.Owners) == len(a.home.Owners)
	})
}
