package market

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/address"
)

// Match is how near a deal is to a home.
type Match string

// The matches, nearest first.
const (
	SameSize     Match = "same_size" // in the same building
	SameBuilding Match = "same_building"
	SameTown     Match = "same_town"
	SameCity     Match = "same_city"
)

func (m Match) inBuilding() bool { return m == SameSize || m == SameBuilding }

func (h Home) match(d *Deal) Match {
	switch {
	case !h.Address.Is(address.Region{City: h.Address.City, Ward: d.Ward, Town: d.Town}):
		return SameCity
	case d.Lot != h.Address.Lot, h.Housing == House:
		return SameTown
	case math.Abs(d.Area/h.Area-1) < sizeTolerance:
		return SameSize
	case h.BuiltYear > 0 && d.BuiltYear > 0 && distance(h.BuiltYear, d.BuiltYear) > 2:
		// What stood on the lot before is another building.
		return SameTown
	}
	return SameBuilding
}

// comparison is a sale as evidence of one home's price.
type comparison struct {
	*sale
	match Match
	// The adjustments, as logarithms.
	time, area, floor, age, place float64
	months, weight                float64
}

// implied is the logarithm of the price that the sale implies for the home.
func (c comparison) implied() float64 {
	return c.logPrice + c.time + c.area + c.floor + c.age + c.place
}

// subject is a home as it is placed among a city's sales.
type subject struct {
	Home
	traits
	lot int
	// town is that of the home's own sales, or else of those in its 읍 or 면; -1 if there are none.
	town int
}

func (c *city) place(home Home) subject {
	s := subject{Home: home, lot: c.lotNumber(home.Address.Lot), town: -1}
	township, _, _ := strings.Cut(home.Address.Town, " ")
	township += " "
	inTown, sized := false, false
	for i := range c.sales {
		switch sale, match := &c.sales[i], home.match(c.sales[i].Deal); {
		case match != SameCity:
			s.town, inTown = sale.town, true
			// The building's own sales know its age better than a registry, which may have been opened late.
			if sale.BuiltYear > 0 && (match == SameSize || match == SameBuilding && !sized) {
				s.BuiltYear, sized = sale.BuiltYear, match == SameSize
			}
		case !inTown && strings.HasPrefix(sale.Town, township):
			if s.town < 0 || c.towns[sale.town].count > c.towns[s.town].count {
				s.town = sale.town
			}
		}
	}
	s.traits = c.traitsOf(s.Area, s.LandArea, s.BuiltYear)
	return s
}

// nearest returns the sales that count most, heaviest first, with weights that add up to 1.
func (c *city) nearest(home subject) []comparison {
	// Weak sales are picked apart, so that a tower's worth of them cannot crowd out the rest.
	var sound, weak []comparison
	for i := range c.sales {
		if one := c.compare(home, &c.sales[i]); one.weak() {
			weak = keepHeaviest(weak, one, maxComparables/2)
		} else {
			sound = keepHeaviest(sound, one, maxComparables)
		}
	}
	soundWeight, weakWeight := totalWeight(sound), totalWeight(weak)
	for _, one := range weak {
		if len(sound) > 0 && weakWeight > c.mostWeak*(soundWeight+weakWeight) {
			one.weight *= c.mostWeak / (1 - c.mostWeak) * soundWeight / weakWeight
		}
		sound = keepHeaviest(sound, one, maxComparables)
	}
	total := totalWeight(sound)
	for i := range sound {
		sound[i].weight /= total
	}
	return sound
}

func keepHeaviest(kept []comparison, one comparison, most int) []comparison {
	if len(kept) == most && one.weight <= kept[most-1].weight {
		return kept
	}
	at := sort.Search(len(kept), func(i int) bool { return kept[i].weight < one.weight })
	return slices.Insert(kept[:min(len(kept), most-1)], at, one)
}

func totalWeight(all []comparison) (total float64) {
	for _, one := range all {
		total += one.weight
	}
	return total
}

func (c *city) compare(home subject, s *sale) comparison {
	area, land := home.traits[ofArea]-s.traits[ofArea], home.traits[ofLand]-s.traits[ofLand]
	one := comparison{
		sale: s, match: home.match(s.Deal),
		time: c.trend.since(s.month) + c.onward, area: c.worth(traits{ofArea: area, ofLand: land}),
		months: float64(SaleMonths-1-s.month) + float64(c.asOf.Day-s.Date.Day)/daysAMonth,
	}
	likeness := -c.areaGap*math.Abs(area) - c.landGap*math.Abs(land) - c.monthGap*one.months -
		c.marketMove*math.Abs(c.trend.since(s.month))

	one.floor = c.floorWorth(home.Floor) - c.floorWorth(s.Floor)
	likeness -= floorUnlikeness * math.Abs(one.floor)
	if home.Floor != 0 {
		likeness -= c.floorGap * math.Log1p(distance(home.Floor, s.Floor))
	}
	if home.BuiltYear > 0 && !one.match.inBuilding() {
		if s.BuiltYear > 0 {
			one.age = c.slopes[ofAge] * (home.traits[ofAge] - s.traits[ofAge])
		}
		likeness -= c.ageGap * math.Log1p(distance(home.BuiltYear, s.BuiltYear))
	}
	if one.match == SameCity {
		one.place = c.dearer(home.town, s.town)
	}
	one.weight = math.Exp(likeness + c.nearness(home, one))
	if s.Direct {
		one.weight *= directWeight
	}
	if one.firstSale {
		one.weight *= firstSaleWeight
	}
	return one
}

// nearness takes lots with near numbers for neighbours, since the data has no map.
func (c *city) nearness(home subject, one comparison) float64 {
	const farLots = 400
	switch one.match {
	case SameSize:
		return c.sameTown + c.sameBuilding + c.sameSize
	case SameBuilding:
		return c.sameTown + c.sameBuilding
	case SameTown:
		apart := min(distance(home.lot, c.lotNumber(one.Lot)), farLots)
		return c.sameTown - c.lotGap*math.Log1p(apart) - c.crowding*math.Log(c.crowds[one.building])
	}
	return -c.lotGap*math.Log1p(farLots) - c.crowding*math.Log(c.crowds[one.building])
}

// lotNumber returns as much of a lot's 본번 as the sales give: all of it, or only its first digit and its length.
func (m model) lotNumber(lot address.Lot) int {
	number, _, _ := address.Lot(strings.ReplaceAll(string(lot), "*", "0")).Numbers()
	if !m.masked || number == 0 {
		return number
	}
	return number - number%int(math.Pow10(len(strconv.Itoa(number))-1))
}

// floorWorth takes an unknown floor for a low one above ground.
func (c *city) floorWorth(floor int) float64 {
	switch {
	case floor < 0:
		return basement
	case floor == 0:
		return c.perFloor * math.Log(3)
	case floor == 1:
		return c.groundFloor
	}
	return c.perFloor * math.Log(float64(floor))
}

func distance(a, b int) float64 { return math.Abs(float64(a - b)) }
