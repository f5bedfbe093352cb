package law

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
)

// Tier is a class of regions in the small-deposit table.
type Tier string

// The tiers, best protected first.
const (
	Seoul        Tier = "seoul"
	Overcrowded  Tier = "overcrowded" // 과밀억제권역
	Metropolitan Tier = "metropolitan"
	Elsewhere    Tier = "other"
)

// SmallDepositRow is one edition of the 최우선변제 table.
type SmallDepositRow struct {
	From   civil.Date `json:"from"`
	Source string     `json:"source"`
	// NotMetropolitan lists the 광역시 that this edition leaves out of that tier.
	NotMetropolitan []string      `json:"notMetropolitan"`
	Tiers           map[Tier]Cell `json:"tiers"`
}

// Cell is one tier's figures in won, and the cities that the decree adds to it by name.
type Cell struct {
	Ceiling   int64    `json:"ceiling"`
	Protected int64    `json:"protected"`
	Cities    []string `json:"cities"`
}

// Limit says that a deposit of at most Ceiling is paid first, up to Protected.
type Limit struct {
	Ceiling, Protected int64
	Tier               Tier
	// Unsure is set when the address does not settle the tier. The lower one is given.
	Unsure bool
}

// SmallDepositLimit returns the limit that holds at place against a security right of the given
// day. Before the first row, and so for an unknown day, it is zero.
func (b *Book) SmallDepositLimit(place address.Place, day civil.Date) Limit {
	for _, row := range slices.Backward(b.SmallDeposit) {
		if !row.From.After(day) {
			tier, unsure := b.tier(row, place, day)
			return Limit{
				Ceiling: row.Tiers[tier].Ceiling, Protected: row.Tiers[tier].Protected, Tier: tier, Unsure: unsure,
			}
		}
	}
	return Limit{Tier: Elsewhere}
}

func (b *Book) tier(row SmallDepositRow, place address.Place, day civil.Date) (tier Tier, unsure bool) {
	switch place.Province {
	case "":
		return Elsewhere, true
	case "서울":
		return Seoul, false
	}
	if cell, ok := row.Tiers[Overcrowded]; ok {
		zone := b.Regions.overcrowding(place)
		if zone == inside || isOneOf(place, cell.Cities) {
			return Overcrowded, false
		}
		unsure = zone == uncertain
	}
	if isOneOf(place, row.Tiers[Metropolitan].Cities) {
		return Metropolitan, unsure
	}
	zone := b.Regions.metropolitan(place, day)
	if zone == inside && !slices.Contains(row.NotMetropolitan, place.Province) {
		return Metropolitan, unsure
	}
	return Elsewhere, unsure || zone == uncertain
}
