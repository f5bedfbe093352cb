package casefile

import (
	"context"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/samples"
)

// LookUp returns what is known of a home's price and building on a day, from outside and from its ledgers.
func LookUp(
	ctx context.Context, finder lookup.Finder, facts assess.Facts, asOf civil.Date, reach lookup.Reach,
) (market.Market, error) {
	found, err := find(ctx, finder, facts, asOf, reach)
	assess.AddLedgers(facts, &found)
	return found, err
}

func find(
	ctx context.Context, finder lookup.Finder, facts assess.Facts, asOf civil.Date, reach lookup.Reach,
) (market.Market, error) {
	home := assess.MarketHome(facts)
	for _, file := range facts.Files {
		if found, isSample := samples.Market(file.SHA256, home, asOf); isSample {
			return found, nil
		}
	}
	found, err := finder.Find(ctx, home, asOf, reach)
	if err != nil || found.Building == nil {
		return found, err
	}
	// 건축HUB may know the home as another kind, whose sales are then the ones to go by.
	facts.Market = &found
	if approved := assess.MarketHome(facts); approved.Housing != home.Housing && approved.Housing != "" {
		return finder.Find(ctx, approved, asOf, reach)
	}
	return found, nil
}
