package use

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// floorHeading matches 3층 and 지층, and lists and ranges such as 2층,3층 and 2~4층.
	floorHeading = regexp.MustCompile(`(?:지하?|옥탑)?(?:\d+층?(?:[,~-]|내지))*\d*층`)
	floorRange   = regexp.MustCompile(`(\d+)(?:층?(?:[~-]|내지)(\d+))?`)
)

// splitFloors returns what a building's description says before its list of floors, and what the list says
// after the given floor's number. The opening "5층 다세대주택" gives the height and not a floor, and is told
// apart by having no area.
func splitFloors(building string, floor int) (opening, line string) {
	building, _, _ = strings.Cut(building, "부속건물")
	openingEnd := len(building)
	headings := floorHeading.FindAllStringIndex(building, -1)
	for n, at := range headings {
		end := len(building)
		if n+1 < len(headings) {
			end = headings[n+1][0]
		}
		text := building[at[1]:end]
		if !strings.Contains(text, "㎡") {
			continue
		}
		openingEnd = min(openingEnd, at[0])
		if slices.ContainsFunc(floorsOf(building[at[0]:at[1]]), func(f floors) bool { return f.include(floor) }) {
			line += text
		}
	}
	return building[:openingEnd], line
}

func topFloor(building string) (top int) {
	for _, heading := range floorHeading.FindAllString(building, -1) {
		for _, run := range floorsOf(heading) {
			top = max(top, run.highest)
		}
	}
	return top
}

// floors is a run of floors, which are negative below ground.
type floors struct {
	lowest, highest int
}

func (f floors) include(floor int) bool { return f.lowest <= floor && floor <= f.highest }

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
