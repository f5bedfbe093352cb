package assess

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/registry"
)

// IsMultiTenant reports whether one registry covers the whole building (단독, 다가구), so that other
// tenants may rank first without appearing in it.
func IsMultiTenant(readings []registry.Reading) bool {
	return slices.ContainsFunc(readings, func(r registry.Reading) bool { return r.Property.Kind == registry.Building })
}

// use is what the 표제부 says the home is for.
type use struct {
	kind HomeKind
	// commercial is set when the home is not registered as housing. partlyCommercial says that some of
	// a house, or of a unit's floor, is not.
	commercial, partlyCommercial bool
	// unstated is set when nothing says that a unit is housing, nor that it is not.
	unstated bool
	// source is the row that says so.
	source *registry.Citation
}

var (
	housingWords    = regexp.MustCompile(`주택|아파트|오피스텔|다세대|다가구|연립|주거`)
	shopWords       = regexp.MustCompile(`근린생활|근린시설|근생|숙박시설|고시원`)
	otherTradeWords = regexp.MustCompile(`공장|지식산업|판매시설|사무소|사무실|점포|상가|창고`)
	// floorHeading matches 3층 and 지층, and lists and ranges such as 2층,3층 and 2~4층.
	floorHeading = regexp.MustCompile(`(?:지하?|옥탑)?(?:\d+층?(?:[,~-]|내지))*\d*층`)
	floorRange   = regexp.MustCompile(`(\d+)(?:층?(?:[~-]|내지)(\d+))?`)
	spacedDigits = regexp.MustCompile(`(\d)\s+(\d)`)
	// misleadingUses contain the name of a use that they are not.
	misleadingUses = strings.NewReplacer("아파트형공장", "공장", "관리사무소", "", "관리사무실", "")
)

// useText drops white space, but keeps numbers apart: "외1 1층" is not an eleventh floor.
func useText(printed string) string {
	return misleadingUses.Replace(compact(spacedDigits.ReplaceAllString(printed, "$1|$2")))
}

// apartmentStoreys is the height from which a plain 공동주택 must be an 아파트. The law's line is five
// storeys of homes, but a 빌라 may add two of parking and shops.
const apartmentStoreys = 7

func useOf(r *registry.Reading) use {
	building := useText(r.Title.BuildingUse)
	switch r.Property.Kind {
	case registry.Land:
		return use{kind: BareLand}
	case registry.Building:
		return use{
			kind: House, commercial: isCommercial(building), partlyCommercial: shopWords.MatchString(building),
			source: r.Title.Building,
		}
	}
	// The nearest text that names a use decides: the unit's own, its floor's, then the whole building's.
	// Shops somewhere in the building say nothing about this unit.
	for _, row := range []struct {
		text   string
		source *registry.Citation
		near   bool
	}{
		{useText(r.Title.UnitUse), r.Title.Unit, true},
		{floorUse(building, r.Title.Floor), r.Title.Building, true},
		{building, r.Title.Building, false},
	} {
		if isCommercial(row.text) {
			return use{kind: OtherHome, commercial: true, source: row.source}
		}
		if kind := housingKind(row.text); kind != "" || housingWords.MatchString(row.text) {
			return use{
				kind:             cmp.Or(kind, housingKind(building), kindByHeight(building)),
				partlyCommercial: row.near && shopWords.MatchString(row.text), source: row.source,
			}
		}
	}
	if kind := housingKind(useText(r.Property.Address)); kind != "" && !strings.Contains(building, "시설") {
		return use{kind: kind, source: r.Title.Building}
	}
	return use{kind: OtherHome, unstated: true, source: r.Title.Building}
}

// isCommercial does not go by 업무시설 alone, which is also the class of every 오피스텔.
func isCommercial(text string) bool {
	if housingWords.MatchString(text) {
		return false
	}
	if strings.Contains(text, "업무시설") {
		return strings.Contains(text, "사무소")
	}
	return shopWords.MatchString(text) || otherTradeWords.MatchString(text)
}

// housingKind returns the kind that text names, or nothing. Of several it takes one that sells for less.
func housingKind(text string) HomeKind {
	switch {
	case strings.Contains(text, "오피스텔"):
		return Officetel
	case strings.Contains(text, "다세대"), strings.Contains(text, "연립"), strings.Contains(text, "도시형"):
		return Villa
	case strings.Contains(text, "아파트"):
		return Apartment
	case strings.Contains(text, "업무시설"):
		return Officetel
	}
	return ""
}

func kindByHeight(building string) HomeKind {
	for _, heading := range floorHeading.FindAllString(building, -1) {
		if slices.ContainsFunc(floorsOf(heading), func(f floors) bool { return f.highest >= apartmentStoreys }) {
			return Apartment
		}
	}
	if strings.Contains(building, "공동주택") {
		return Villa
	}
	return OtherHome
}

// floorUse returns what a building's list of floors says after the given floor's number. The opening
// "5층 다세대주택" gives the height and not a floor, and is told apart by having no area.
func floorUse(building string, floor int) string {
	building, _, _ = strings.Cut(building, "부속건물")
	var text string
	headings := floorHeading.FindAllStringSubmatchIndex(building, -1)
	for n, at := range headings {
		end := len(building)
		if n+1 < len(headings) {
			end = headings[n+1][0]
		}
		listed := slices.ContainsFunc(floorsOf(building[at[0]:at[1]]), func(f floors) bool {
			return f.lowest <= floor && floor <= f.highest
		})
		if line := building[at[1]:end]; listed && strings.Contains(line, "㎡") {
			text += line
		}
	}
	return text
}

// floors is a run of floors, which are negative below ground.
type floors struct {
	lowest, highest int
}

// floorsOf reads a floorHeading. A roof structure (옥탑) is no floor.
func floorsOf(heading string) []floors {
	if heading == "지층" || heading == "지하층" {
		return []floors{{-1, -1}}
	}
	var runs []floors
	for _, match := range floorRange.FindAllStringSubmatch(heading, -1) {
		from, _ := strconv.Atoi(match[1])
		to, _ := strconv.Atoi(cmp.Or(match[2], match[1]))
		switch {
		case strings.HasPrefix(heading, "지"):
			runs = append(runs, floors{-max(from, to), -min(from, to)})
		case !strings.HasPrefix(heading, "옥탑"):
			runs = append(runs, floors{from, to})
		}
	}
	return runs
}

func (a *assessment) multiTenant() bool { return a.use.kind == House }

var borrowedLand = regexp.MustCompile(`임차|지상권|전세`)

// onBorrowedLand reports whether a unit's 대지권 is a right to use someone else's land.
func (a *assessment) onBorrowedLand() bool {
	return a.home.Title.LandRight != nil && borrowedLand.MatchString(a.home.Title.LandRight.Kind)
}

func (a *assessment) describeHome() Home {
	return Home{
		Kind: a.use.kind, Label: a.say("home."+string(a.use.kind), nil), MultiTenant: a.multiTenant(),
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

// landUnseen reports whether the registry of any lot in the home's address is missing.
func (a *assessment) landUnseen() bool {
	site := siteOf(a.home.Property.Address)
	return len(a.lots()) < max(1, len(site.lots)+site.more)
}
