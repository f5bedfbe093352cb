// Package market says what a home is worth, from the sales that were reported to the government (실거래가).
//
// It is pure. A city's sales show what time, size and age are worth there (city.go, trend.go). Each sale is then
// adjusted to what it implies for this home today, and weighted by how alike the two are (compare.go). The estimate
// is the centre of the fifty that count most, and its range follows from how far they disagree (estimate.go).
// docs/prices.md has the method and its back-test.
package market

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
)

// Housing is a kind of home.
type Housing string

// The kinds of housing.
const (
	Apartment Housing = "apartment"
	Villa     Housing = "villa"
	Officetel Housing = "officetel"
	// House is 단독 and 다가구. Their lots are masked, as in 4**, so no deal can be matched to one.
	House Housing = "house"
)

// Kind is the sort of a deal.
type Kind string

// The kinds of deal.
const (
	Sale  Kind = "sale"
	Lease Kind = "lease"
)

// Deal is a reported sale or lease. It is stored by the names of its fields.
type Deal struct {
	Ward, Town string
	Lot        address.Lot
	// Building is the name of the building or complex.
	Building string
	// Area is the 전용면적 in ㎡, or a house's 연면적. Only a house has a LandArea.
	Area, LandArea float64
	// Floor is negative below ground. Floor and BuiltYear are 0 if not reported.
	Floor, BuiltYear int
	Date             civil.Date
	// Amount is the price or the deposit, and Rent a lease's monthly rent, in won.
	Amount, Rent int64
	// Direct marks a sale without a broker (직거래), and Renewal a lease that was renewed.
	Direct, Renewal bool
	Cancelled       bool
}

// Listing is a table of one kind of deal, by the address.Region.City of each.
type Listing struct {
	Housing Housing
	Kind    Kind
	Cities  map[string][]Deal
}

// Useful is false for the leases in houses, since only those of a home's own building are shown.
func (l Listing) Useful() bool { return l.Housing != House || l.Kind == Sale }

// Count returns how many deals it has.
func (l Listing) Count() (count int) {
	for _, deals := range l.Cities {
		count += len(deals)
	}
	return count
}

// ByMonth groups deals by the month of their contract.
func ByMonth(deals []Deal) map[Month][]Deal {
	months := map[Month][]Deal{}
	for _, d := range deals {
		months[MonthOf(d.Date)] = append(months[MonthOf(d.Date)], d)
	}
	return months
}

// Month is a calendar month, as a count from the year 0.
type Month int

// MonthOf returns a day's month.
func MonthOf(day civil.Date) Month { return Month(day.Year*12 + int(day.Month) - 1) }

// Number returns the month as the government writes it, such as 202605.
func (m Month) Number() int { return int(m)/12*100 + int(m)%12 + 1 }

// MonthNumbered is the inverse of Number.
func MonthNumbered(number int) Month { return Month(number/100*12 + number%100 - 1) }

// How many months before the day of an estimate its sales and leases are taken from, that day's own included.
const (
	SaleMonths  = 24
	LeaseMonths = 12
)

// Months returns the first and the last month whose deals count on a day.
func (k Kind) Months(asOf civil.Date) (first, last Month) {
	if k == Lease {
		return MonthOf(asOf) - LeaseMonths + 1, MonthOf(asOf)
	}
	return MonthOf(asOf) - SaleMonths + 1, MonthOf(asOf)
}

// identity is as near to an ID as a deal has. It leaves out what one source gives and another may not.
func (d Deal) identity() Deal {
	return Deal{
		Town: d.Town, Lot: d.Lot, Area: d.Area, LandArea: d.LandArea, Floor: d.Floor, Date: d.Date, Amount: d.Amount,
		Rent: d.Rent,
	}
}

// Merge returns the deals of two listings of one city, each once, in whichever order the listings were made. Like
// units are sold at one price on one day, so a deal that one listing has twice is two deals. A cancellation
// in either stands. The known deals keep their places.
func Merge(known, listed []Deal) []Deal {
	if len(known) == 0 {
		return listed
	}
	merged := slices.Clone(known)
	unmatched := make(map[Deal][]int, len(known))
	for i, d := range known {
		unmatched[d.identity()] = append(unmatched[d.identity()], i)
	}
	// A sale that was cancelled and filed again is listed in both states, so like is paired with like first.
	for _, exactly := range []bool{true, false} {
		listed = slices.DeleteFunc(slices.Clone(listed), func(d Deal) bool {
			twins := unmatched[d.identity()]
			n := slices.IndexFunc(twins, func(i int) bool { return !exactly || known[i].Cancelled == d.Cancelled })
			if n < 0 {
				return false
			}
			twin := &merged[twins[n]]
			twin.Cancelled, twin.Direct = twin.Cancelled || d.Cancelled, twin.Direct || d.Direct
			twin.Ward = cmp.Or(d.Ward, twin.Ward)
			unmatched[d.identity()] = slices.Delete(twins, n, n+1)
			return true
		})
	}
	return append(merged, listed...)
}
