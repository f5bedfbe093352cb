package law

import (
	"cmp"

	"cloud.google.com/go/civil"
)

// Scale is a fee in bands, lowest first.
type Scale []struct {
	From int64   `json:"from"`
	Rate float64 `json:"rate"`
	Plus int64   `json:"plus"`
	// Most is 0 in a band with no limit.
	Most int64 `json:"most"`
}

// On returns the fee on a sum.
func (s Scale) On(sum int64) (fee int64) {
	for _, band := range s {
		if sum >= band.From {
			fee = rateOf(band.Rate).Of(sum) + band.Plus
			fee = min(fee, cmp.Or(band.Most, fee))
		}
	}
	return fee
}

// Brokerage holds the most that a broker may charge each party to a lease, before VAT.
type Brokerage struct {
	AsOf   civil.Date `json:"asOf"`
	Source string     `json:"source"`
	// The fee is on the deposit and RentMonths of rent, or SmallRentMonths if that would be under SmallBase.
	RentMonths      int64 `json:"rentMonths"`
	SmallBase       int64 `json:"smallBase"`
	SmallRentMonths int64 `json:"smallRentMonths"`
	Housing         Scale `json:"housing"`
	// Officetel is the rate for one of up to OfficetelArea ㎡, and Other for whatever else is no housing.
	Officetel     float64 `json:"officetel"`
	OfficetelArea float64 `json:"officetelArea"`
	Other         float64 `json:"other"`
}

// Base returns the sum that the fee is on.
func (b Brokerage) Base(s Sums) int64 {
	if base := s.Deposit + b.RentMonths*s.Rent; base >= b.SmallBase {
		return base
	}
	return s.Deposit + b.SmallRentMonths*s.Rent
}

// Court holds what filings cost on paper, and the interest on a late deposit.
type Court struct {
	AsOf   civil.Date `json:"asOf"`
	Source string     `json:"source"`
	// Service is one round of 송달료 for one party.
	Service           int64 `json:"service"`
	RegistrationOrder struct {
		Stamp    int64 `json:"stamp"`
		Rounds   int64 `json:"rounds"`
		Tax      int64 `json:"tax"`
		Registry int64 `json:"registry"`
	} `json:"registrationOrder"`
	PaymentOrder struct {
		ShareOfSuit float64 `json:"shareOfSuit"`
		LeastStamp  int64   `json:"leastStamp"`
		Rounds      int64   `json:"rounds"`
	} `json:"paymentOrder"`
	SuitStamp            Scale   `json:"suitStamp"`
	Interest             float64 `json:"interest"`
	InterestAfterService float64 `json:"interestAfterService"`
}

// Fees are those of one filing. Tax is the 등록면허세 with its 교육세, and Registry the 등기신청수수료.
type Fees struct {
	Stamp    int64 `json:"stamp"`
	Service  int64 `json:"service"`
	Tax      int64 `json:"tax,omitempty"`
	Registry int64 `json:"registry,omitempty"`
	Total    int64 `json:"total"`
}

func (f Fees) totalled() Fees {
	f.Total = f.Stamp + f.Service + f.Tax + f.Registry
	return f
}

// ForRegistrationOrder counts the tenant among the parties.
func (c Court) ForRegistrationOrder(parties int) Fees {
	order := c.RegistrationOrder
	return Fees{
		Stamp: order.Stamp, Service: c.Service * order.Rounds * int64(parties), Tax: order.Tax,
		Registry: order.Registry,
	}.totalled()
}

// ForPaymentOrder does too.
func (c Court) ForPaymentOrder(claim int64, parties int) Fees {
	const unit = 100
	order := c.PaymentOrder
	stamp := rateOf(order.ShareOfSuit).Of(c.SuitStamp.On(claim)) / unit * unit
	return Fees{Stamp: max(stamp, order.LeastStamp), Service: c.Service * order.Rounds * int64(parties)}.totalled()
}
