package law

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
)

// isOneOf reports whether a decree's list of cities names the place. Apart from 세종 they are all in
// 경기, whose 광주시 is not 광주광역시.
func isOneOf(p address.Place, cities []string) bool {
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

func (a Area) holds(p address.Place) bool {
	return a.Province == p.Province &&
		(a.Districts == nil || slices.Contains(a.Districts, p.District)) &&
		(a.Towns == nil || slices.Contains(a.Towns, p.Town))
}

func (r Regions) overcrowding(p address.Place) membership {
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

func (r Regions) metropolitan(p address.Place, day civil.Date) membership {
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
