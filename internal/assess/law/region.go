package law

import (
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
)

// Place is the part of an address that the tables depend on.
type Place struct {
	// Province is the 시·도 without its suffix, such as 서울 or 경기; empty if it is not recognised.
	Province string
	// District is the 시, 군 or 구 below it, and Town the 동, 읍 or 면 below that.
	District, Town string
}

// Spaces are dropped first, because a wrapped line or OCR may add or lose any of them.
var placePattern = regexp.MustCompile(`^(?:(전남광주)통합특별시|(서울|부산|대구|인천|광주|대전|울산|세종)(?:특별자치|특별|광역|직할)시|` +
	`(경기|강원|충청[남북]|전라[남북]|전북|경상[남북]|제주)(?:특별자치)?도)(\pL+?[시군구])?(\pL+?[동읍면])?`)

// PlaceOf reads the place from an address as a registry prints it.
func PlaceOf(address string) Place {
	match := placePattern.FindStringSubmatch(strings.Join(strings.Fields(address), ""))
	if match == nil {
		return Place{}
	}
	return Place{Province: match[1] + match[2] + match[3], District: match[4], Town: match[5]}
}

// isOneOf reports whether a decree's list of cities names the place. Apart from 세종 they are all in
// 경기, whose 광주시 is not 광주광역시.
func (p Place) isOneOf(cities []string) bool {
	if p.Province == "세종" {
		return slices.Contains(cities, "세종특별자치시")
	}
	return p.Province == "경기" && slices.Contains(cities, p.District)
}

// Regions says which places belong to which tier.
type Regions struct {
	Source       string `json:"source"`
	Metropolitan []Area `json:"metropolitan"`
	// CountiesExcludedFrom is when the decree began to leave a 광역시's 군 out.
	CountiesExcludedFrom civil.Date `json:"countiesExcludedFrom"`
	// Overcrowded is searched in order, and the first area that holds the place decides.
	Overcrowded []Area `json:"overcrowded"`
}

// Area is a province, or only the listed parts of it.
type Area struct {
	Province  string   `json:"province"`
	Districts []string `json:"districts"`
	Towns     []string `json:"towns"`
	// Is says whether the area is inside the 과밀억제권역, outside it, or unsure.
	Is membership `json:"is"`
	// From is when the area became metropolitan, and UnsureFrom when it may have ceased to be.
	From       civil.Date `json:"from"`
	UnsureFrom civil.Date `json:"unsureFrom"`
}

type membership string

const (
	inside    membership = "inside"
	outside   membership = "outside"
	uncertain membership = "unsure"
)

func (a Area) holds(p Place) bool {
	return a.Province == p.Province &&
		(a.Districts == nil || slices.Contains(a.Districts, p.District)) &&
		(a.Towns == nil || slices.Contains(a.Towns, p.Town))
}

func (r Regions) overcrowding(p Place) membership {
	for _, area := range r.Overcrowded {
		if area.Province == p.Province &&
			(p.District == "" || area.Towns != nil && p.Town == "" && slices.Contains(area.Districts, p.District)) {
			return uncertain // the address stops short of what would settle it
		}
		if area.holds(p) {
			return area.Is
		}
	}
	return outside
}

func (r Regions) metropolitan(p Place, day civil.Date) membership {
	i := slices.IndexFunc(r.Metropolitan, func(a Area) bool { return a.holds(p) })
	if i < 0 || day.Before(r.Metropolitan[i].From) {
		return outside
	}
	county, unsureFrom := strings.HasSuffix(p.District, "군"), r.Metropolitan[i].UnsureFrom
	switch {
	case county && !day.Before(r.CountiesExcludedFrom):
		return outside
	case county, p.District == "", !unsureFrom.IsZero() && !day.Before(unsureFrom):
		return uncertain
	}
	return inside
}
