package market

import (
	"math"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
)

// city is the sales of one kind of housing that count on a day, and what they show of the market as a whole.
type city struct {
	model
	asOf  civil.Date
	sales []sale
	towns []town
	// crowds counts each building's sales.
	crowds []float64
	trend  trend
	// onward is the move in prices from the last month with sales to asOf.
	onward float64
}

// traits are the logarithms of what a price follows: the floor area, the land's area and the age.
type traits [3]float64

const (
	ofArea = iota
	ofLand
	ofAge
)

// sale is a deal with what is worked out from it more than once. Its town and its building are indexes.
type sale struct {
	*Deal
	traits
	town, building, month int
	logPrice              float64
	firstSale             bool
}

func (s *sale) weak() bool { return s.Direct || s.firstSale }

// town is the average of a town's ordinary sales above ground.
type town struct {
	traits
	count, logPrice float64
}

// newCity returns nil if no sale counts.
func newCity(m model, deals []Deal, asOf civil.Date) *city {
	type lot struct {
		town int
		lot  address.Lot
	}
	c := &city{model: m, asOf: asOf, sales: make([]sale, 0, len(deals))}
	towns, buildings := map[string]int{}, map[lot]int{}
	first, _ := Sale.Months(asOf)
	last := 0
	for i := range deals {
		d := &deals[i]
		if d.Cancelled || !d.Date.Before(asOf) || MonthOf(d.Date) < first || m.masked && min(d.Area, d.LandArea) == 0 {
			continue
		}
		s := sale{
			Deal: d, town: numbered(towns, d.Town), month: int(MonthOf(d.Date) - first),
			logPrice: math.Log(float64(d.Amount)), traits: c.traitsOf(d.Area, d.LandArea, d.BuiltYear),
			firstSale: m.listsFirstSales && d.BuiltYear > 0 && d.Date.Year <= d.BuiltYear+1,
		}
		if s.building = numbered(buildings, lot{s.town, d.Lot}); s.building == len(c.crowds) {
			c.crowds = append(c.crowds, 0)
		}
		c.crowds[s.building]++
		c.sales, last = append(c.sales, s), max(last, s.month)
	}
	if len(c.sales) == 0 {
		return nil
	}
	c.towns = make([]town, len(towns))
	c.fitSlopes()
	c.trend = c.fitTrend(last + 1)
	c.onward = c.trend.onward(float64(SaleMonths-1-last) + float64(asOf.Day)/daysAMonth - 0.5)
	return c
}

const daysAMonth = 30.44

// numbered gives each key the next number when it is first seen.
func numbered[K comparable](numbers map[K]int, key K) int {
	number, seen := numbers[key]
	if !seen {
		number = len(numbers)
		numbers[key] = number
	}
	return number
}

// traitsOf lets the age rise fastest while a building is new, as its price falls.
func (c *city) traitsOf(area, landArea float64, builtYear int) traits {
	return traits{
		ofArea: math.Log(area), ofLand: math.Log(max(landArea, 1)),
		ofAge: math.Log(float64(3 + max(0, c.asOf.Year-builtYear))),
	}
}

// worth returns what some traits add to the logarithm of a price.
func (c *city) worth(of traits) (sum float64) {
	for n, trait := range of {
		sum += c.slopes[n] * trait
	}
	return sum
}

// fitSlopes learns what each trait is worth here, from the differences within each town. An old villa is
// worth far less than a new one in most places, but not where it may be redeveloped.
func (c *city) fitSlopes() {
	usable := func(s *sale) bool { return s.Floor >= 0 && s.BuiltYear > 0 && !s.weak() }
	for i := range c.sales {
		if s := &c.sales[i]; usable(s) {
			t := &c.towns[s.town]
			t.count++
			t.logPrice += (s.logPrice - t.logPrice) / t.count
			for n, trait := range s.traits {
				t.traits[n] += (trait - t.traits[n]) / t.count
			}
		}
	}
	fit := newEquations(len(c.slopes))
	for n, slope := range c.slopes {
		fit.left[n][n], fit.right[n] = c.trustInSlopes, c.trustInSlopes*slope
	}
	for i := range c.sales {
		if s := &c.sales[i]; usable(s) {
			t := &c.towns[s.town]
			for n, row := range fit.left {
				gap := s.traits[n] - t.traits[n]
				for other := range row {
					row[other] += gap * (s.traits[other] - t.traits[other])
				}
				fit.right[n] += gap * (s.logPrice - t.logPrice)
			}
		}
	}
	c.slopes = traits(fit.solve())
}

// dearer returns how much more like homes cost in one town than in another. A few sales show little of that.
func (c *city) dearer(one, other int) float64 {
	const halfShown = 3
	a, b := &c.towns[one], &c.towns[other]
	fewest := min(a.count, b.count)
	return (a.logPrice - b.logPrice - c.worth(a.traits) + c.worth(b.traits)) * fewest / (fewest + halfShown)
}
