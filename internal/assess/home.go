package assess

import (
	"regexp"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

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

// MainRegistry returns the newest copy of the registry that is being leased: the building's or the unit's if there is
// one.
func MainRegistry(readings readers.List) *registry.Reading {
	return homeOf(newestCopies(readings)).Reading
}
