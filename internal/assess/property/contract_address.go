package property

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// Fit is how a contract's address compares with the registry's.
type Fit string

// The fits. Each but the first also names its wording.
const (
	SameHome Fit = ""
	// OtherPlace is another lot or road number, and OtherUnit another 동 or 호.
	OtherPlace Fit = "place"
	OtherUnit  Fit = "unit"
	// MaybeOtherPlace agrees in part, as when one address is out of date or the site has lots that are not named.
	MaybeOtherPlace Fit = "maybe"
	// NoUnit leaves out the 동 or the 호 of a divided building.
	NoUnit Fit = "no_unit"
	// Unplaced is not there, or gives only a road where the registry has none.
	Unplaced Fit = "unplaced"
)

var (
	lotAddress  = regexp.MustCompile(`([가-힣]+\d?(?:동|리|\d가))\s*(산?\s*\d+(?:\s*(?:-|의|번지)\s*\d+호?)?)(?:$|[^\d층호동길])`)
	roadAddress = regexp.MustCompile(`([가-힣A-Za-z\d.·]+[로길](?:\s*\d+[가-힣]?번?길)?)\s*` +
		`((?:지하\s*)?\d+(?:\s*-\s*\d+)?)(?:$|[^\d가층호동])`)
	district = regexp.MustCompile(`[가-힣]+[구군](?:\s|$)`)
	door     = regexp.MustCompile(`(?:(?:지하층?|지층?|에이|[비씨디A-Za-z])\s*-?\s*제?\s*)?\d+(?:-\d+)?\s*호`)
	// ward is a 행정동 such as 화곡1동, which is no building.
	ward = regexp.MustCompile(`[가-힣]{2}제?\d동`)
)

// ContractFit compares by lot or by road, and for a unit by 동 and 호 too. For a whole house the lot is enough.
func (h *Home) ContractFit() Fit {
	printed := h.Contract.Address
	var agrees, differs, maybe bool
	if lot := lotAddress.FindStringSubmatchIndex(printed); lot != nil && h.Address.Lot != "" {
		town := printed[lot[2]:lot[3]]
		number := strings.NewReplacer("번지", "-", "호", "", " ", "").Replace(printed[lot[4]:lot[5]])
		home := lotAddress.FindStringSubmatch(h.Main.Property.Address)
		inTown := home == nil || sameTown(town, home[1])
		agrees = inTown && slices.Contains(h.namedLots(), address.LotOf(number))
		differs, maybe = !agrees, inTown && !agrees && h.Address.More > 0
		printed = printed[:lot[2]] + " " + printed[lot[5]:]
	}
	road, own := roadAddress.FindStringSubmatch(printed), roadAddress.FindStringSubmatch(h.Main.Title.RoadAddress)
	if road != nil &&
		own != nil {
		// A lost space may join the district to the road's name.
		same := strings.HasSuffix(registry.Compact(road[1]), registry.Compact(own[1])) &&
			registry.Compact(road[2]) == registry.Compact(own[2])
		agrees, differs = agrees || same, differs || !same
	}
	theirs := district.FindString(h.Contract.Address)
	ours := registry.Compact(h.Main.Property.Address + h.Main.Title.RoadAddress)
	otherDistrict := theirs != "" && district.MatchString(h.Main.Property.Address) &&
		!strings.Contains(ours, string(lastRunes(strings.TrimSpace(theirs), 3)))
	unit := h.unitFit(printed + " " + h.Contract.Unit)
	switch {
	case differs && !agrees && !maybe:
		return OtherPlace
	case unit == OtherUnit:
		return unit
	case differs, otherDistrict:
		return MaybeOtherPlace
	case !agrees:
		return Unplaced
	}
	return unit
}

func lastRunes(s string, count int) []rune {
	runes := []rune(s)
	return runes[max(0, len(runes)-count):]
}

// sameTown allows for a 행정동's number, and for a lost space before the name.
func sameTown(printed, registered string) bool {
	return strings.HasSuffix(printed, registered) ||
		strings.HasSuffix(wardNumber.ReplaceAllString(printed, "동"), registered)
}

var wardNumber = regexp.MustCompile(`제?\d동$`)

func (h *Home) unitFit(printed string) Fit {
	home := h.Address.Unit
	if !h.Main.IsUnit() || home.Number == "" {
		return SameHome
	}
	home.Building = cmp.Or(home.Building, address.BuildingNamed(h.buildingName()))
	building, doors := address.BuildingOf(ward.ReplaceAllString(printed, " ")), door.FindAllString(printed, -1)
	for _, number := range doors {
		one := address.UnitOf(registry.Compact(number))
		// Some papers mark a basement's doors with a B, and some do not.
		if h.Main.Title.Floor < 0 && strings.Contains(printed, "지") {
			one.Number, home.Number = strings.TrimPrefix(one.Number, "B"), strings.TrimPrefix(home.Number, "B")
		}
		if !home.Is(one) {
			return OtherUnit
		}
		if strings.Contains(one.Number, "-") {
			building = cmp.Or(building, home.Building)
		}
	}
	switch {
	case !home.InBuilding(building):
		return OtherUnit
	case doors == nil, building == "" && home.Building != "" && h.Use.Kind == use.Apartment:
		return NoUnit
	}
	return SameHome
}
