package address

import (
	"regexp"
	"strings"
)

// Unit is a 동 and a 호, each in one spelling: 제비01호, B01 and 지하1호 are all B1.
type Unit struct {
	Building, Number string
}

var (
	buildingPattern = regexp.MustCompile(`(?:^|\PL)제?(에이|에프|[비씨디이가나다라마바사]|[A-Z])동|([A-Z]?\d+)동`)
	numberPattern   = regexp.MustCompile(`(지하층|지층|지하|지|에이|[비씨디A-Z])?[ -]?제?(\d+(?:-\d+)?)호?$`)
	letters         = strings.NewReplacer("에이", "A", "비", "B", "씨", "C", "디", "D", "이", "E", "에프", "F",
		"지하층", "B", "지층", "B", "지하", "B", "지", "B")
)

// BuildingOf finds the 동 in a building's name, such as "보기아파트 제101동". It is empty if there is none.
func BuildingOf(name string) string {
	found := buildingPattern.FindAllStringSubmatch(strings.ToUpper(tidy(name)), -1)
	if found == nil {
		return ""
	}
	last := found[len(found)-1]
	return letters.Replace(last[1]) + strings.TrimLeft(last[2], "0")
}

// A building's own name can have its 동 joined on, as in 보기빌라가동. 빌라동 and 상가동 name none.
var (
	joinedBuilding = regexp.MustCompile(`(에이|에프|[비씨디가나다라마바사]|[A-Z])동\)?$`)
	kindOfBuilding = regexp.MustCompile(`(?:빌라|상가|주거|관리)동\)?$`)
)

// BuildingNamed is BuildingOf for text that holds no town, whose name may end in the same way.
func BuildingNamed(name string) string {
	match := joinedBuilding.FindStringSubmatch(strings.ToUpper(tidy(name)))
	if building := BuildingOf(name); building != "" || match == nil || kindOfBuilding.MatchString(name) {
		return building
	}
	return letters.Replace(match[1])
}

// UnitOf reads a unit's name, such as "301", "3층301호" or "제101동 제3층 제301호".
func UnitOf(name string) Unit {
	unit := Unit{Building: BuildingOf(name)}
	if match := numberPattern.FindStringSubmatch(strings.ToUpper(tidy(name))); match != nil {
		unit.Number = letters.Replace(match[1]) + strings.TrimLeft(match[2], "0")
	}
	return unit
}

// InBuilding reports whether the unit may be in a 동. Many papers leave out a 동 that stands alone.
func (u Unit) InBuilding(building string) bool {
	return u.Building == building || u.Building == "" || building == ""
}

// Is reports whether another name is of this unit.
func (u Unit) Is(other Unit) bool {
	// Some ledgers name a unit 101-301.
	sameDoor := u.Number == other.Number || u.Building+"-"+u.Number == other.Number
	return u.Number != "" && sameDoor && u.InBuilding(other.Building)
}
