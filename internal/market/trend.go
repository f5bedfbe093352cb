package market

import "math"

// trend is the level of a city's prices in each month, as a logarithm. The last month is that of its last sale.
type trend []float64

const (
	// mostDeviation bounds what one sale can say of its month.
	mostDeviation = 0.25
	// Sales are reported late. The pace of the last paceMonths is taken to go on, at carried of its rate.
	paceMonths = 6
	carried    = 0.6
	// A rise is not carried on for longer than sales take to be reported. A fall is.
	longestRise = 3
)

// fitTrend compares sales of one size in one building across months, so that a change in what is being sold does
// not pass for a change in prices. Houses are compared with their neighbours, less what their traits are worth.
func (c *city) fitTrend(months int) trend {
	level := func(s *sale) float64 {
		if c.masked {
			return s.logPrice - c.worth(s.traits)
		}
		return s.logPrice
	}
	type size struct{ building, area int }
	groups := map[size]int{}
	var members [][]*sale
	for i := range c.sales {
		if s := &c.sales[i]; !s.weak() && s.Floor >= 0 {
			key := size{building: s.building}
			if !c.masked {
				key.area = int(math.Round(s.Area))
			}
			if _, seen := groups[key]; !seen {
				groups[key], members = len(members), append(members, nil)
			}
			members[groups[key]] = append(members[groups[key]], s)
		}
	}

	fit := newEquations(months)
	counts := make([]float64, months)
	for _, group := range members {
		if len(group) < 2 {
			continue
		}
		clear(counts)
		mean, count := 0.0, float64(len(group))
		for _, s := range group {
			mean += level(s) / count
			counts[s.month]++
		}
		for _, s := range group {
			fit.right[s.month] += max(-mostDeviation, min(level(s)-mean, mostDeviation))
		}
		for month, here := range counts {
			for other := 0; other < months && here > 0; other++ {
				fit.left[month][other] -= here * counts[other] / count
			}
			fit.left[month][month] += here
		}
	}
	for month := 1; month < months; month++ {
		fit.left[month][month] += c.smoothing
		fit.left[month-1][month-1] += c.smoothing
		fit.left[month][month-1] -= c.smoothing
		fit.left[month-1][month] -= c.smoothing
	}
	// Only differences are known, so one month has to be pinned.
	fit.left[0][0]++
	return fit.solve()
}

// since returns how far prices have moved from a month to the last.
func (t trend) since(month int) float64 { return t[len(t)-1] - t[month] }

// onward returns how far they are taken to move in some months after the middle of the last.
func (t trend) onward(months float64) float64 {
	pace := carried * t.since(max(len(t)-1-paceMonths, 0)) / paceMonths
	if pace > 0 {
		months = min(months, longestRise)
	}
	return pace * max(months, 0)
}

// equations are those of a least-squares fit, whose left side is symmetric and positive definite.
type equations struct {
	left  [][]float64
	right []float64
}

func newEquations(unknowns int) equations {
	e := equations{left: make([][]float64, unknowns), right: make([]float64, unknowns)}
	for i := range e.left {
		e.left[i] = make([]float64, unknowns)
	}
	return e
}

// solve eliminates in order, which needs no pivoting for such a left side.
func (e equations) solve() []float64 {
	for i, pivot := range e.left {
		for j, row := range e.left {
			if factor := row[i] / pivot[i]; j != i {
				for k := range row {
					row[k] -= factor * pivot[k]
				}
				e.right[j] -= factor * e.right[i]
			}
		}
	}
	for i := range e.right {
		e.right[i] /= e.left[i][i]
	}
	return e.right
}
