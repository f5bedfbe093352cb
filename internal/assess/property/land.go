package property

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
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
	home := mainOf(records)
	for _, r := range records {
		if !r.goesWith(home) {
			return refusal.New(messages, "UNRELATED_PROPERTIES",
				locale.Args{"first": home.Heading(), "second": r.Heading()})
		}
	}
	return nil
}

func (r Record) goesWith(home Record) bool {
	return r.Index == home.Index || r.SameRegistry(home) || r.IsLand() && standsOn(home, r)
}

// HomesOf returns the heading of the home that each registry is about, by its place among the readings.
func HomesOf(readings readers.List) map[int]string {
	newest, homes := newestCopies(readings), map[int]string{}
	for i, content := range readers.All[*registry.Reading](readings) {
		r := Record{Reading: content, Index: i}
		// Buildings come first, so a lot goes to one if it can.
		n := slices.IndexFunc(newest, func(home Record) bool { return r.goesWith(home) || r.replacedBy(home) })
		if n >= 0 {
			homes[i] = newest[n].Heading()
		}
	}
	return homes
}

// standsOn reports whether land may be one of home's lots. A heading gives only the first of several
// ("12-3외 2필지"), so any lot of the same 동 is then let in: a wrong one can only add debts.
func standsOn(home, land Record) bool {
	site, lot := address.Parse(home.Property.Address), address.Parse(land.Property.Address)
	return site.InTownOf(lot) && (home.IsLand() || site.More > 0 || slices.Contains(site.Lots, lot.Lots[0]))
}

// LotsOfOtherOwners returns the lots that are surely not the building's owners' alone.
func (h *Home) LotsOfOtherOwners() []Record {
	return slices.DeleteFunc(h.lotsOfOtherNames(), h.mayHaveTheSameOwners)
}

// LotsOfUnclearOwners returns those whose owners may differ only by a slip of OCR.
func (h *Home) LotsOfUnclearOwners() []Record {
	return pick.Where(h.lotsOfOtherNames(), h.mayHaveTheSameOwners)
}

// mayHaveTheSameOwners reports whether a lot's owners differ from the home's only as OCR may make them.
func (h *Home) mayHaveTheSameOwners(lot Record) bool {
	return (h.Main.OCR || lot.OCR) && len(lot.Owners) == len(h.Main.Owners) &&
		names.NearlyMatch(OwnerNames(lot.Owners), h.Main.Owners)
}

// lotsOfOtherNames returns the lots whose owners are not exactly the building's. A unit with a 대지권
// owns its share of the land through its own record, whoever the land's record last named.
func (h *Home) lotsOfOtherNames() []Record {
	if h.Main.Title.LandRight != nil || len(h.Main.Owners) == 0 || h.Main.Unread(registry.OwnershipSection) {
		return nil
	}
	return slices.DeleteFunc(h.Lots(), func(lot Record) bool {
		return len(lot.Owners) == 0 || lot.Unread(registry.OwnershipSection) ||
			names.InCommon(lot.Owners, h.Main.Owners) == len(lot.Owners) &&
				names.InCommon(h.Main.Owners, lot.Owners) == len(h.Main.Owners)
	})
}

var borrowedLand = regexp.MustCompile(`임차|지상권|전세`)

// OnBorrowedLand reports whether a unit's 대지권 is a right to use someone else's land.
func (h *Home) OnBorrowedLand() bool {
	return h.Main.Title.LandRight != nil && borrowedLand.MatchString(h.Main.Title.LandRight.Kind)
}

// Lots returns the land records that came with a building or unit.
func (h *Home) Lots() []Record {
	return pick.Where(h.Records, func(r Record) bool { return r.IsLand() && !h.Main.IsLand() })
}

// LacksLand reports whether the land may have debts of its own that no given registry shows.
func (h *Home) LacksLand() bool { return (h.MultiTenant() || h.LandMayOwe()) && h.LandUnseen() }

var rightsOfDebt = regexp.MustCompile(`저당|압류|가처분|가등기|경매|전세권|임차권|신탁|등기등|외\d*건`)

// LandMayOwe reports whether a unit has a 별도등기 for anything but a 구분지상권, such as a subway's.
func (h *Home) LandMayOwe() bool {
	return slices.ContainsFunc(h.Main.Title.SeparateLandEntries, func(note registry.Citation) bool {
		quote := registry.Compact(note.Quote)
		return !strings.Contains(quote, "구분지상권") || rightsOfDebt.MatchString(quote)
	})
}

// LacksLandRight reports whether a unit surely has no 대지권.
func (h *Home) LacksLandRight() bool {
	return h.Main.IsUnit() && h.Main.Title.LandRight == nil &&
		!h.Main.Unread(registry.TitleSection)
}

// LandUnseen reports whether the registry of any lot in the home's address is missing.
func (h *Home) LandUnseen() bool { return len(h.Lots()) < h.lotCount() }

func (h *Home) lotCount() int { return max(1, len(h.Address.Lots)+h.Address.More) }
