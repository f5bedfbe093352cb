// Package law holds the figures that legislation and public bodies set, as dated data with sources.
//
// The data is in the JSON files beside this one; docs/method.md says how to update it.
package law

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
)

// Book is one edition of all the figures.
type Book struct {
	// AsOf is the day up to which legislation was checked.
	AsOf civil.Date `json:"asOf"`
	// Digest changes whenever any figure does.
	Digest string `json:"-"`
	// Protection and SmallDeposit are oldest first. Each item holds until the next begins.
	Protection   []ProtectionRule  `json:"protection"`
	SmallDeposit []SmallDepositRow `json:"smallDeposit"`
	Regions      Regions           `json:"regions"`
	Auction      Auction           `json:"auction"`
	LeastPrice   LeastPrice        `json:"leastPrice"`
	Guarantee    Guarantee         `json:"guarantee"`
	VictimsAct   VictimsAct        `json:"victimsAct"`
	RaiseCap     RaiseCap          `json:"raiseCap"`
	Conversion   Conversion        `json:"conversion"`
	LeaseReport  LeaseReport       `json:"leaseReport"`
	Brokerage    Brokerage         `json:"brokerage"`
	Court        Court             `json:"court"`
	Helplines    []Helpline        `json:"helplines"`
}

// VictimsAct holds the limits of the 전세사기피해자법.
type VictimsAct struct {
	Source string `json:"source"`
	// SignedBy is the last day on which a first contract counts, and Expires the last on which to apply.
	SignedBy civil.Date `json:"signedBy"`
	Expires  civil.Date `json:"expires"`
	// Cap is the largest deposit, which the committee may raise to RaisedCap.
	Cap       int64 `json:"cap"`
	RaisedCap int64 `json:"raisedCap"`
}

// Helpline is a body that a tenant can call.
type Helpline struct {
	ID    string `json:"id"`
	Phone string `json:"phone"`
	// AfterMoveIn marks one that is of no use before the deposit has been paid.
	AfterMoveIn bool `json:"afterMoveIn"`
}

// ProtectionRule says when 대항력 begins for a tenant who moves in on or after From.
type ProtectionRule struct {
	From civil.Date `json:"from"`
	// DaysAfterMoveIn is 1 for the start of the next day, and 0 for the moment of moving in.
	DaysAfterMoveIn int    `json:"daysAfterMoveIn"`
	Source          string `json:"source"`
}

// Auction holds what court auctions cost and fetch, as fractions.
type Auction struct {
	AsOf   civil.Date `json:"asOf"`
	Source string     `json:"source"`
	Costs  float64    `json:"costs"`
	// Rates is sale price over appraisal, by housing type and then by province or Nationwide.
	Rates map[string]map[string]float64 `json:"rates"`
}

// LeastPrice holds what the cheapest homes sell for, by province or Nationwide.
type LeastPrice struct {
	Source         string           `json:"source"`
	PerSquareMetre map[string]int64 `json:"perSquareMetre"`
}

// Of returns the lowest plausible price of a home of some ㎡.
func (l LeastPrice) Of(place address.Place, area float64) int64 {
	return int64(area * float64(cmp.Or(l.PerSquareMetre[place.Province], l.PerSquareMetre[Nationwide])))
}

// Nationwide is the region of a rate for a province that has none of its own.
const Nationwide = "전국"

//go:embed *.json
var files embed.FS

// Current is the edition built into the program. It is shared, so never change it.
var Current = mustLoad("rules.json", "small_deposit.json", "regions.json", "rent.json", "fees.json")

func mustLoad(names ...string) *Book {
	var book Book
	digest := sha256.New()
	for _, name := range names {
		data, err := files.ReadFile(name)
		if err != nil {
			panic(err)
		}
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields() // a misspelt key would otherwise be a silent zero
		if err := decoder.Decode(&book); err != nil {
			panic(fmt.Errorf("parse %s: %w", name, err))
		}
		digest.Write(data)
	}
	book.Digest = hex.EncodeToString(digest.Sum(nil)[:4])
	return &book
}

// ProtectionDelay returns how many days after moving in 대항력 begins, by the rule of the move-in day.
func (b *Book) ProtectionDelay(moveIn civil.Date) int {
	rule := b.Protection[0]
	for _, later := range b.Protection[1:] {
		if !later.From.After(moveIn) {
			rule = later
		}
	}
	return rule.DaysAfterMoveIn
}

// AuctionRate returns the usual rate for a housing type at place, and the region that the figure is
// for. An unknown type gets the region's lowest rate.
func (b *Book) AuctionRate(housing string, place address.Place) (rate float64, region string) {
	regional := func(byRegion map[string]float64) (float64, string) {
		if rate, ok := byRegion[place.Province]; ok {
			return rate, place.Province
		}
		return byRegion[Nationwide], Nationwide
	}
	if byRegion, ok := b.Auction.Rates[housing]; ok {
		return regional(byRegion)
	}
	rate, region = 1, Nationwide
	for _, byRegion := range b.Auction.Rates {
		if other, from := regional(byRegion); other < rate {
			rate, region = other, from
		}
	}
	return rate, region
}
