package market

import (
	"cmp"
	"math"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
)

// Home is what is to be priced.
type Home struct {
	Address address.Address
	Housing Housing
	// The areas are as in a Deal. Each figure is 0 if it is not known.
	Area, LandArea   float64
	Floor, BuiltYear int
}

// MaxArea is beyond any home, in ㎡.
const MaxArea = 100_000

// Estimate is what a home would sell for, in won. Nine sales in ten exceed Low, and nine in ten fall short of High.
type Estimate struct {
	Price int64 `json:"price"`
	Low   int64 `json:"low"`
	High  int64 `json:"high"`
	// Basis is the nearest kind of sale that, with those nearer still, carries most of the weight.
	Basis Match `json:"basis"`
	// Comparables are all the sales that it rests on, heaviest first.
	Comparables []Comparable `json:"comparables,omitempty"`
}

// Contract is what is shown of any deal, beside its sums.
type Contract struct {
	Date      civil.Date  `json:"date"`
	Town      string      `json:"town"`
	Lot       address.Lot `json:"lot"`
	Building  string      `json:"building"`
	Area      float64     `json:"area"`
	LandArea  float64     `json:"landArea,omitempty"`
	Floor     int         `json:"floor,omitempty"`
	BuiltYear int         `json:"builtYear,omitempty"`
	Match     Match       `json:"match"`
}

func contractOf(d *Deal, match Match) Contract {
	return Contract{d.Date, d.Town, d.Lot, d.Building, d.Area, d.LandArea, d.Floor, d.BuiltYear, match}
}

// Comparable is a sale behind an estimate. The estimate is the geometric mean of Adjusted, by Weight.
type Comparable struct {
	Contract
	Price int64 `json:"price"`
	// Adjusted is Price times each of Adjustments.
	Adjusted    int64       `json:"adjusted"`
	Adjustments Adjustments `json:"adjustments"`
	Weight      float64     `json:"weight"`
	Direct      bool        `json:"direct,omitempty"`
	FirstSale   bool        `json:"firstSale,omitempty"`
}

// Adjustments are the factors that turn a sale's price into this home's. A house's Area is for its land too.
type Adjustments struct {
	Time  float64 `json:"time"`
	Area  float64 `json:"area"`
	Floor float64 `json:"floor"`
	Age   float64 `json:"age"`
	Place float64 `json:"place"`
}

// Reason is why there is no estimate.
type Reason string

// The reasons.
const (
	NotAHome   Reason = "not_a_home"
	NoLot      Reason = "no_lot"
	NoArea     Reason = "no_area"
	NoLandArea Reason = "no_land_area"
	// NoData is for a city of which no sale is at hand, which says nothing of whether there were any.
	NoData    Reason = "no_data"
	TooFew    Reason = "too_few"
	TooOld    Reason = "too_old"
	TooUnlike Reason = "too_unlike"
	// NotFetched takes the place of those four if the sales could not be looked up.
	NotFetched Reason = "not_fetched"
)

// The evidence is too thin beyond these.
const (
	fewestSales  = 3
	oldestMonths = 12
	// mostAreaGap is the logarithm of about twice the size, on average.
	mostAreaGap = 0.65
	// widestMargin puts Low at about a third of the price.
	widestMargin = 1
)

// Unpriceable says why no sales could price a home, or nothing if some might.
func (h Home) Unpriceable() Reason {
	_, known := models[h.Housing]
	switch {
	case !known:
		return NotAHome
	case h.Address.Lot == "":
		return NoLot
	case h.Area < 1 || h.Area >= MaxArea:
		return NoArea
	case h.Housing == House && (h.LandArea < 1 || h.LandArea >= MaxArea):
		return NoLandArea
	}
	return ""
}

// Estimate prices the home from the sales of its kind in its city, or says why not. Only sales before asOf count.
func (h Home) Estimate(sales []Deal, asOf civil.Date) (*Estimate, Reason) {
	if reason := h.Unpriceable(); reason != "" {
		return nil, reason
	}
	c := newCity(models[h.Housing], sales, asOf)
	if c == nil {
		return nil, NoData
	}
	home := c.place(h)
	if home.town < 0 || len(c.sales) < fewestSales {
		return nil, TooFew
	}
	if SaleMonths-len(c.trend) > oldestMonths {
		return nil, TooOld
	}
	nearest := c.nearest(home)
	centre, weights := c.centre(nearest)
	doubt, areaGap := doubtOf(home, nearest, centre)
	below := c.below.times(doubt)
	if below > widestMargin || areaGap > mostAreaGap {
		return nil, TooUnlike
	}
	e := &Estimate{
		Price: wonOf(centre), Low: wonOf(centre - below), High: wonOf(centre + c.above.times(doubt)),
		Basis: basisOf(nearest),
	}
	for i, one := range nearest {
		e.Comparables = append(e.Comparables, one.shown(weights[i]))
	}
	slices.SortStableFunc(e.Comparables, func(a, b Comparable) int { return cmp.Compare(b.Weight, a.Weight) })
	return e, ""
}

// centre returns a weighted mean in which a sale counts less the further it lies from the rest, and those weights.
func (c *city) centre(all []comparison) (centre float64, weights []float64) {
	const rounds = 6
	weights = make([]float64, len(all))
	for round := range rounds {
		sum, total := 0.0, 0.0
		for i, one := range all {
			weights[i] = one.weight
			if off := (one.implied() - centre) / c.outlier; round > 0 {
				weights[i] /= 1 + off*off
			}
			sum, total = sum+weights[i]*one.implied(), total+weights[i]
		}
		for i := range weights {
			weights[i] /= total
		}
		centre = sum / total
	}
	return centre, weights
}

// doubtOf measures each cause of doubt, and how far the sales are from the home's size.
func doubtOf(home subject, all []comparison, centre float64) (doubt margin, areaGap float64) {
	const mostSpread = 0.5
	size := ofArea
	if home.Housing == House {
		size = ofLand
	}
	doubt.least = 1
	for _, one := range all {
		doubt.spread += one.weight * min(math.Abs(one.implied()-centre), mostSpread)
		doubt.fewness += one.weight * one.weight
		doubt.years += one.weight * one.months / 12
		doubt.adjustment += one.weight * math.Abs(one.implied()-one.logPrice)
		if !one.match.inBuilding() || one.weak() {
			doubt.unlikeness += one.weight
		}
		areaGap += one.weight * math.Abs(home.traits[size]-one.traits[size])
	}
	return doubt, areaGap
}

func (m margin) times(doubt margin) float64 {
	return m.least*doubt.least + m.spread*doubt.spread + m.fewness*doubt.fewness + m.unlikeness*doubt.unlikeness +
		m.years*doubt.years + m.adjustment*doubt.adjustment
}

func basisOf(all []comparison) Match {
	shares := map[Match]float64{}
	for _, one := range all {
		shares[one.match] += one.weight
	}
	nearer := 0.0
	for _, match := range []Match{SameSize, SameBuilding, SameTown} {
		if nearer += shares[match]; nearer >= 0.5 {
			return match
		}
	}
	return SameCity
}

func (c comparison) shown(weight float64) Comparable {
	rounded := func(value float64) float64 { return math.Round(value*1e4) / 1e4 }
	factor := func(logarithm float64) float64 { return rounded(math.Exp(logarithm)) }
	return Comparable{
		Contract: contractOf(c.Deal, c.match), Price: c.Amount, Adjusted: wonOf(c.implied()), Weight: rounded(weight),
		Adjustments: Adjustments{factor(c.time), factor(c.area), factor(c.floor), factor(c.age), factor(c.place)},
		Direct:      c.Direct, FirstSale: c.firstSale,
	}
}

// wonOf rounds to 10만원: an estimate is no finer.
func wonOf(logPrice float64) int64 {
	const unit = 100_000
	return max(1, int64(math.Round(math.Exp(logPrice)/unit))) * unit
}
