package law

import (
	"math"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
)

// Sums are a deposit and a month's rent.
type Sums struct{ Deposit, Rent int64 }

// RaiseCap is the most that a landlord may demand in one raise.
type RaiseCap struct {
	Source string  `json:"source"`
	Share  float64 `json:"share"`
}

// Conversion holds the cap on turning a deposit into rent.
type Conversion struct {
	Source       string  `json:"source"`
	Ceiling      float64 `json:"ceiling"`
	OverBaseRate float64 `json:"overBaseRate"`
	// BaseRates are oldest first, from the day on which this rule began.
	BaseRates []struct {
		From civil.Date `json:"from"`
		Rate float64    `json:"rate"`
	} `json:"baseRates"`
}

// Rate is a yearly rate in basis points, so that a limit comes out to the won.
type Rate int64

const whole Rate = 10_000

func rateOf(fraction float64) Rate { return Rate(math.Round(fraction * float64(whole))) }

// Fraction returns it as the API gives rates.
func (r Rate) Fraction() float64 { return float64(r) / float64(whole) }

// Of returns that share of a sum, rounded down.
func (r Rate) Of(sum int64) int64 { return sum * int64(r) / int64(whole) }

// RentFor returns the monthly rent that stands for some deposit, rounded down.
func (r Rate) RentFor(deposit int64) int64 { return r.Of(deposit) / 12 }

// AsDeposit returns the deposit that both sums stand for.
func (r Rate) AsDeposit(s Sums) int64 { return r.yearly(s) / int64(r) }

// yearly is what both cost a year, in ten-thousandths of a won.
func (r Rate) yearly(s Sums) int64 { return s.Deposit*int64(r) + 12*s.Rent*int64(whole) }

// On returns the cap of a day, or 0 before the rule began.
func (c Conversion) On(day civil.Date) Rate {
	for _, base := range slices.Backward(c.BaseRates) {
		if !base.From.After(day) {
			return rateOf(min(c.Ceiling, base.Rate+c.OverBaseRate))
		}
	}
	return 0
}

// MostAfterRaise returns the largest deposit that the cap allows beside the asked rent, and the largest rent beside
// the asked deposit. Either is negative if the other alone is over it. The Act has no formula for when both change, so
// this is that of the ministry's 렌트홈.
func (c RaiseCap) MostAfterRaise(now, asked Sums, conversion Rate) (most Sums, within bool) {
	limit := conversion.yearly(now)
	limit += limit / int64(whole/rateOf(c.Share))
	return Sums{
		Deposit: (limit - conversion.yearly(Sums{Rent: asked.Rent})) / int64(conversion),
		Rent:    (limit - conversion.yearly(Sums{Deposit: asked.Deposit})) / (12 * int64(whole)),
	}, conversion.yearly(asked) <= limit
}

// LeaseReport says which leases must be reported (임대차 신고).
type LeaseReport struct {
	AsOf        civil.Date `json:"asOf"`
	Source      string     `json:"source"`
	DepositOver int64      `json:"depositOver"`
	RentOver    int64      `json:"rentOver"`
	// ExemptCountiesOf leaves out the merged provinces, on whose counties the decree has no word yet.
	ExemptCountiesOf []string `json:"exemptCountiesOf"`
}

// Duty is whether a lease must be reported.
type Duty string

// The duties.
const (
	MayBeDue Duty = ""
	Due      Duty = "due"
	Exempt   Duty = "exempt"
)

// Duty takes nil for a sum that is not known.
func (r LeaseReport) Duty(place address.Place, deposit, rent *int64) Duty {
	// 군위군 has passed from 경북 to 대구.
	county := strings.HasSuffix(place.District, "군")
	switch {
	case county && place.District != "군위군" && slices.Contains(r.ExemptCountiesOf, place.Province),
		deposit != nil && *deposit <= r.DepositOver && rent != nil && *rent <= r.RentOver:
		return Exempt
	case !county && (deposit != nil && *deposit > r.DepositOver || rent != nil && *rent > r.RentOver):
		return Due
	}
	return MayBeDue
}
