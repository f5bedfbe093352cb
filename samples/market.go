package samples

import (
	"context"
	"math"
	"math/rand/v2"
	"strconv"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/market"
)

// neighbourhood is what a sample's made-up deals are made from.
type neighbourhood struct {
	building string
	// price is that of the sample's own size, in won.
	price float64
	// ownShare is how many of the sales are in its own building, and scatter how far prices stray.
	ownShare, scatter float64
}

var neighbourhoods = map[string]neighbourhood{
	"safe-apartment.pdf": {building: "보기아파트", price: 900e6, ownShare: 0.6, scatter: 0.03},
	"risky-villa.pdf":    {building: "보기빌라", price: 255e6, ownShare: 0.12, scatter: 0.09},
}

// Finder prices the home of the named sample from made-up deals, which are marked as such. The deals lead up to the day
// that is asked about, so that they never go stale.
func Finder(name string) func(context.Context, market.Home, civil.Date) (market.Market, error) {
	return func(_ context.Context, home market.Home, asOf civil.Date) (market.Market, error) {
		sales, leases := neighbourhoods[name].deals(home, asOf)
		found := market.Market{AsOf: asOf, Deposits: home.Deposits(leases, asOf), Sources: []market.Source{
			{Fact: market.Sales, Origin: market.MadeUp}, {Fact: market.Leases, Origin: market.MadeUp},
		}}
		found.Estimate, found.Reason = home.Estimate(sales, asOf)
		return found, nil
	}
}

func (n neighbourhood) deals(home market.Home, asOf civil.Date) (sales, leases []market.Deal) {
	const count, leaseShare, unit = 36, 0.58, 1_000_000
	random := rand.New(rand.NewPCG(1, 1))
	lot, _, _ := home.Address.Lot.Numbers()
	priced := func(d market.Deal, share float64) market.Deal {
		price := share * n.price * math.Pow(d.Area/home.Area, 0.8) * (1 + n.scatter*random.NormFloat64())
		d.Amount = int64(price/unit) * unit
		return d
	}
	for i := range count {
		d := market.Deal{
			Town: home.Address.Town, Lot: home.Address.Lot, Building: n.building, Area: home.Area,
			Floor: 2 + random.IntN(home.Floor), BuiltYear: home.BuiltYear,
			Date: asOf.AddDays(-30 - 14*i - random.IntN(9)),
		}
		if i%5 == 0 && i < count*2/3 {
			leases = append(leases, priced(d, leaseShare))
		}
		if random.Float64() > n.ownShare {
			d.Lot = address.Lot(strconv.Itoa(lot + 1 + random.IntN(12)))
			d.Building, d.BuiltYear = "예시주택 "+string(d.Lot), d.BuiltYear-4+random.IntN(9)
			d.Area = math.Round(home.Area*(85+30*random.Float64())) / 100
		}
		sales = append(sales, priced(d, 1))
	}
	return sales, leases
}
