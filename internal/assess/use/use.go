// Package use reads from a registry's 표제부 what kind of home it is, and whether it is housing at all.
package use

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// Kind is the type of housing, which sets the default auction rate.
type Kind string

// The kinds of home.
const (
	Apartment Kind = "apartment" // 아파트
	Villa     Kind = "villa"     // 연립, 다세대
	Officetel Kind = "officetel" // 오피스텔
	House     Kind = "house"     // 단독, 다가구: one registry for the whole building
	Other     Kind = "other"     // not a home, or the registry does not say
	BareLand  Kind = "land"      // only land registries were given
)

// Flaw is why a home may not count as housing.
type Flaw string

// The flaws. Housing has none.
const (
	Housing      Flaw = ""
	Commercial   Flaw = "commercial" // it is registered as something else
	PartlyShops  Flaw = "partly"     // some of a house is
	MixedFloor   Flaw = "floor"      // some of a unit's floor is
	MixedUnknown Flaw = "mixed"      // some of a unit's building is, and its floor states no use
	Unstated     Flaw = "unstated"   // nothing says that it is housing, or it has a use that is not known here
)

// Use is what the 표제부 says a home is for.
type Use struct {
	Kind Kind
	Flaw Flaw
	// Homes is how many households a House has room for, and HomesPrinted whether the registry says so.
	Homes        int
	HomesPrinted bool
	// Source is the row that says so; nil if it was not read.
	Source *registry.Citation
}

var (
	housingWords = regexp.MustCompile(`주택|아파트|오피스텔|다세대|다가구|연립|주거`)
	shopWords    = regexp.MustCompile(`근린생활|근린시설|근생|학원|의원|소매점|음식점|독서실`)
	lodgingWords = regexp.MustCompile(`숙박|고시원|기숙사`)
	tradeWords   = regexp.MustCompile(`공장|지식산업|사무소|사무실|점포|상가|창고|(?:판매|교육연구|노유자|위락|종교|의료|운동|집회)시설`)
	// noUse matches what a floor or a unit may say that is no use: its build, its area and the parts that any has.
	noUse = regexp.MustCompile(`^\D*조|연면적|제외|포함|계단실?|승강기|(?:필로티|피로티)?주차장|기계실|전기실|옥탑|물탱크실?|다락방?|` +
		`발코니|지하실?|대피소|복층|세대|가구|[각층호및]|\P{Hangul}`)
	homesPrinted = regexp.MustCompile(`(\d{1,3})(?:가구|세대|호|실)|다가구(?:주택)?\(?(\d{1,2})\)`)
	spacedDigits = regexp.MustCompile(`(\d)\s+(\d)`)
	// misleadingUses contain the name of a use that they are not.
	misleadingUses = strings.NewReplacer("아파트형공장", "공장", "관리사무소", "", "관리사무실", "")
)

const (
	// apartmentStoreys is the height from which a plain 공동주택 must be an 아파트. The law's line is five
	// storeys of homes, but a 빌라 may add two of parking and shops.
	apartmentStoreys = 7
	// shopStoreys is as high as the shops under a block of flats are taken to go.
	shopStoreys = 5
	// mostHomes is as many as a 다가구 may have.
	mostHomes = 19
)

// plain drops white space, but keeps numbers apart: "외1 1층" is not an eleventh floor.
func plain(printed string) string {
	return misleadingUses.Replace(registry.Compact(spacedDigits.ReplaceAllString(printed, "$1|$2")))
}

// Of returns a record's use.
func Of(r *registry.Reading) Use {
	switch r.Property.Kind {
	case registry.Land:
		return Use{Kind: BareLand}
	case registry.Building:
		return ofHouse(plain(r.Title.BuildingUse), r.Title.Building)
	}
	return ofUnit(r)
}

func ofHouse(building string, source *registry.Citation) Use {
	u := Use{Kind: House, Source: source}
	switch {
	case isCommercial(building):
		u.Flaw = Commercial
	case !housingWords.MatchString(building):
		u.Flaw = Unstated
	case shopWords.MatchString(building), lodgingWords.MatchString(building):
		u.Flaw = PartlyShops
	}
	// The homes may be counted for the building, floor by floor, or both.
	opening, _ := splitFloors(building, 0)
	u.Homes = max(countHomes(opening), countHomes(building[len(opening):]))
	switch u.HomesPrinted = u.Homes > 0; {
	case u.HomesPrinted:
	case strings.Contains(building, "단독") && !strings.Contains(building, "다가구") && !strings.Contains(building, "다중"):
		u.Homes = 1
	default:
		u.Homes = mostHomes
	}
	return u
}

func countHomes(text string) (homes int) {
	for _, match := range homesPrinted.FindAllStringSubmatch(text, -1) {
		count, _ := strconv.Atoi(match[1] + match[2])
		// A larger number is a door's, such as 101호.
		if count < 100 {
			homes += count
		}
	}
	return homes
}

// ofUnit goes by the nearest text that names a use: the unit's own, its floor's, then the whole building's.
func ofUnit(r *registry.Reading) Use {
	building := plain(r.Title.BuildingUse)
	opening, floor := splitFloors(building, r.Title.Floor)
	kindFor := func(text string) Kind {
		return cmp.Or(housingKind(text), housingKind(building), kindByHeight(building))
	}
	for _, near := range []struct {
		text   string
		source *registry.Citation
	}{{plain(r.Title.UnitUse), r.Title.Unit}, {floor, r.Title.Building}} {
		switch text := near.text; {
		case isCommercial(text):
			return Use{Kind: Other, Flaw: Commercial, Source: near.source}
		case isHousing(text) && (shopWords.MatchString(text) || lodgingWords.MatchString(text)):
			return Use{Kind: kindFor(text), Flaw: MixedFloor, Source: near.source}
		case isHousing(text):
			return Use{Kind: kindFor(text), Source: near.source}
		case strings.Contains(text, "업무시설") && housingKind(opening+r.Property.Address) == Officetel:
			return Use{Kind: Officetel, Source: near.source}
		case noUse.ReplaceAllString(text, "") != "":
			return Use{Kind: Other, Flaw: Unstated, Source: near.source}
		}
	}

	u := Use{Kind: kindFor(building), Source: r.Title.Building}
	named := housingKind(plain(r.Property.Address))
	switch {
	case isCommercial(building):
		u.Kind, u.Flaw = Other, Commercial
	case isHousing(building) && mayBeTrade(opening, u.Kind, r.Title.Floor):
		u.Flaw = MixedUnknown
	case isHousing(building):
	case named != "" && !strings.Contains(building, "시설"), named == Officetel && strings.Contains(building, "업무시설"):
		u.Kind = named
	default:
		u.Kind, u.Flaw = Other, Unstated
	}
	return u
}

// mayBeTrade reports whether a floor that states no use could be one of a building's other uses.
func mayBeTrade(opening string, kind Kind, floor int) bool {
	aboveTheShops := kind == Apartment && floor > shopStoreys
	return lodgingWords.MatchString(opening) ||
		!aboveTheShops && (shopWords.MatchString(opening) || tradeWords.MatchString(opening))
}

func isHousing(text string) bool { return housingKind(text) != "" || housingWords.MatchString(text) }

// isCommercial does not go by 업무시설 alone, which is also the class of every 오피스텔.
func isCommercial(text string) bool {
	if housingWords.MatchString(text) {
		return false
	}
	if strings.Contains(text, "업무시설") {
		return strings.Contains(text, "사무소")
	}
	return shopWords.MatchString(text) || lodgingWords.MatchString(text) || tradeWords.MatchString(text)
}

// housingKind returns the kind that text names, or nothing. Of several it takes one that sells for less.
func housingKind(text string) Kind {
	switch {
	case strings.Contains(text, "오피스텔"):
		return Officetel
	case strings.Contains(text, "다세대"), strings.Contains(text, "연립"), strings.Contains(text, "도시형"):
		return Villa
	case strings.Contains(text, "아파트"):
		return Apartment
	}
	return ""
}

func kindByHeight(building string) Kind {
	switch {
	case topFloor(building) >= apartmentStoreys:
		return Apartment
	case strings.Contains(building, "공동주택"):
		return Villa
	}
	return Other
}

// Known reports whether a ledger's words name a use that is known here.
func Known(printed string) bool {
	text := plain(printed)
	return isHousing(text) || isCommercial(text) || strings.Contains(text, "업무시설")
}

// Approved returns the use in the light of what the building ledger says, which is the authority. It settles what
// the registry leaves open. Where either of them says that this is no housing, that stands.
func (u Use) Approved(printed string) Use {
	text := plain(printed)
	switch housing := housingWords.MatchString(text); {
	case u.Flaw == Commercial, u.Kind == BareLand:
	case isCommercial(text) && u.Kind == House:
		u.Flaw = Commercial
	case isCommercial(text):
		u.Kind, u.Flaw = Other, Commercial
	case !housing:
		u.Flaw = Unstated
	case shopWords.MatchString(text), lodgingWords.MatchString(text):
		u.Flaw = PartlyShops
	case u.Kind == House && u.Flaw == PartlyShops:
	case u.Kind == House:
		u.Flaw = Housing
	case u.Flaw == Housing && housingKind(text) == Apartment:
		// Of two kinds, the one that sells for less is kept.
	default:
		u.Kind, u.Flaw = cmp.Or(housingKind(text), u.Kind), Housing
	}
	return u
}
