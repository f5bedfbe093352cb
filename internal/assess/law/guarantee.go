package law

import (
	"sort"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
)

// Guarantee holds the limits of HUG's deposit-return guarantee. "Value" is the price times ValueOfPrice.
type Guarantee struct {
	AsOf                     civil.Date `json:"asOf"`
	Source                   string     `json:"source"`
	CapitalAreaCap           int64      `json:"capitalAreaCap"`
	ElsewhereCap             int64      `json:"elsewhereCap"`
	OfficialPriceFactor      float64    `json:"officialPriceFactor"`
	ValueOfPrice             float64    `json:"valueOfPrice"`
	SeniorOfValue            float64    `json:"seniorOfValue"`
	SeniorWithTenantsOfValue float64    `json:"seniorWithTenantsOfValue"`
	// SeniorOfPriceAtMost is the looser of the two limits on senior claims that sources give.
	SeniorOfPriceAtMost float64 `json:"seniorOfPriceAtMost"`
	// RentInCap says from when, and at what rate, a rent counts as deposit under the caps.
	RentInCap struct {
		From civil.Date `json:"from"`
		Rate float64    `json:"rate"`
	} `json:"rentInCap"`
	Premium Premium         `json:"premium"`
	Others  OtherGuarantors `json:"others"`
}

// OtherGuarantors holds what is known of HF's and SGI's limits. HF has HUG's too.
type OtherGuarantors struct {
	AsOf   civil.Date `json:"asOf"`
	Source string     `json:"source"`
	// HFPriceCap is the dearest home, and SGICap the largest deposit on a home that is no apartment.
	HFPriceCap int64 `json:"hfPriceCap"`
	SGICap     int64 `json:"sgiCap"`
}

// GuaranteeCap returns the largest deposit that the guarantee covers at place.
func (b *Book) GuaranteeCap(place address.Place) int64 {
	switch place.Province {
	case "서울", "경기", "인천":
		return b.Guarantee.CapitalAreaCap
	}
	return b.Guarantee.ElsewhereCap
}

// UnderCap returns the sum that HUG holds to that cap on a day.
func (g Guarantee) UnderCap(s Sums, day civil.Date) int64 {
	if day.Before(g.RentInCap.From) {
		return s.Deposit
	}
	return rateOf(g.RentInCap.Rate).AsDeposit(s)
}

// Premium holds HUG's yearly rates.
type Premium struct {
	AsOf   civil.Date `json:"asOf"`
	Source string     `json:"source"`
	// BandsOfValue are the ratios of all debts to value up to which a row's first and second rates hold.
	BandsOfValue               []float64 `json:"bandsOfValue"`
	Surcharge                  float64   `json:"surcharge"`
	SurchargeOverSeniorOfPrice float64   `json:"surchargeOverSeniorOfPrice"`
	// Rows are by deposit, smallest first.
	Rows []struct {
		Over      int64     `json:"over"`
		Apartment []float64 `json:"apartment"`
		Other     []float64 `json:"other"`
	} `json:"rows"`
}

// YearlyRate returns the share of a deposit that HUG charges a year, before any discount.
func (g Guarantee) YearlyRate(deposit, seniorClaims, price int64, apartment bool) float64 {
	row := g.Premium.Rows[0]
	for _, larger := range g.Premium.Rows {
		if deposit > larger.Over {
			row = larger
		}
	}
	rates := row.Other
	if apartment {
		rates = row.Apartment
	}
	ofValue := float64(deposit+seniorClaims) / (float64(price) * g.ValueOfPrice)
	rate := rates[sort.SearchFloat64s(g.Premium.BandsOfValue, ofValue)]
	if float64(seniorClaims) > float64(price)*g.Premium.SurchargeOverSeniorOfPrice {
		rate *= 1 + g.Premium.Surcharge
	}
	return rate
}
