package assess

import (
	"regexp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// IsMultiTenant reports whether one registry covers the whole building (단독, 다가구), so that other
// tenants may rank first without appearing in it.
func IsMultiTenant(readings []registry.Reading) bool {
	return slices.ContainsFunc(readings, func(r registry.Reading) bool { return r.Property.Kind == registry.Building })
}

// HomeRegistry returns the newest copy of the registry that is being leased: the building's or the unit's if there is
// one.
func HomeRegistry(readings []registry.Reading) *registry.Reading {
	return homeOf(newestCopies(readings)).Reading
}

func (a *assessment) multiTenant() bool { return a.use.Kind == use.House }

var borrowedLand = regexp.MustCompile(`임차|지상권|전세`)

// onBorrowedLand reports whether a unit's 대지권 is a right to use someone else's land.
func (a *assessment) onBorrowedLand() bool {
	return a.home.Title.LandRight != nil && borrowedLand.MatchString(a.home.Title.LandRight.Kind)
}

func (a *assessment) describeHome() Home {
	return Home{
		Kind: a.use.Kind, Label: a.say("home."+string(a.use.Kind), nil), MultiTenant: a.multiTenant(),
		Address: a.home.Property.Address, FloorArea: a.home.Title.FloorArea,
	}
}

// lots returns the land records that came with a building or unit.
func (a *assessment) lots() []record {
	var lots []record
	for _, r := range a.records {
		if r.isLand() && !a.home.isLand() {
			lots = append(lots, r)
		}
	}
	return lots
}

// lacksLand reports whether the land may have debts of its own that no given registry shows.
func (a *assessment) lacksLand() bool {
	return (a.multiTenant() || len(a.home.Title.SeparateLandEntries) > 0) && a.landUnseen()
}

// landUnseen reports whether the registry of any lot in the home's address is missing.
func (a *assessment) landUnseen() bool {
	return len(a.lots()) < max(1, len(a.address.Lots)+a.address.More)
}
