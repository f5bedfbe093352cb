package market_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
)

const eok = 100_000_000

var (
	today = civil.Date{Year: 2026, Month: 9, Day: 14}
	villa = market.Home{
		Address: address.Parse("서울특별시 강서구 가상동 27-4"), Housing: market.Villa, Area: 40, Floor: 3, BuiltYear: 2011,
	}
)

// sold returns sales of homes just like the villa, a fortnight apart.
func sold(count int, lot address.Lot, price float64, edits ...func(*market.Deal)) (sales []market.Deal) {
	for i := range count {
		d := market.Deal{
			Town: "가상동", Lot: lot, Area: 40, Floor: 3, BuiltYear: 2011, Date: today.AddDays(-20 - 14*i),
			Amount: int64(price * eok),
		}
		for _, edit := range edits {
			edit(&d)
		}
		sales = append(sales, d)
	}
	return sales
}

func neighbours(price float64, edits ...func(*market.Deal)) (sales []market.Deal) {
	for lot := 28; lot < 34; lot++ {
		sales = append(sales, sold(2, address.Lot(strconv.Itoa(lot)), price, edits...)...)
	}
	return sales
}

func estimate(t *testing.T, home market.Home, sales ...[]market.Deal) *market.Estimate {
	t.Helper()
	e, reason := home.Estimate(slices.Concat(sales...), today)
	require.NotNil(t, e, reason)
	return e
}

func TestTheSameBuildingComesFirst(t *testing.T) {
	e := estimate(t, villa, neighbours(3), sold(3, "27-4", 2))
	assert.InEpsilon(t, 2*eok, e.Price, 0.05)
	assert.Equal(t, market.SameSize, e.Basis)
	assert.Equal(t, market.SameTown, estimate(t, villa, neighbours(3)).Basis)
	assert.Less(t, e.Low, estimate(t, villa, neighbours(2), sold(3, "27-4", 2)).Low, "disagreement widens it")
}

func TestCancelledLaterAndOldSalesDoNotCount(t *testing.T) {
	want := estimate(t, villa, neighbours(2))
	for _, edit := range []func(*market.Deal){
		func(d *market.Deal) { d.Cancelled = true },
		func(d *market.Deal) { d.Date = today },
		func(d *market.Deal) { d.Date = today.AddDays(-731) },
	} {
		assert.Equal(t, want, estimate(t, villa, neighbours(2), sold(5, "27-4", 9, edit)))
	}
}

func TestDirectAndFirstSalesCountForLittleHoweverManyThereAre(t *testing.T) {
	direct := sold(30, "27-4", 4, func(d *market.Deal) { d.Direct = true })
	assert.InEpsilon(t, 2*eok, estimate(t, villa, neighbours(2), direct).Price, 0.12)

	fresh := villa
	fresh.BuiltYear = 2025
	first := sold(30, "27-4", 4, func(d *market.Deal) { d.BuiltYear = 2025 })
	e := estimate(t, fresh, neighbours(2, func(d *market.Deal) { d.BuiltYear = 2023 }), first)
	assert.Less(t, e.Price, int64(2.6*eok))
	assert.Less(t, e.Low, int64(2*eok))
}

func TestEachDifferenceIsAdjustedFor(t *testing.T) {
	like := estimate(t, villa, neighbours(2)).Price
	require.EqualValues(t, 2*eok, like)
	for name, edit := range map[string]func(*market.Home){
		"smaller": func(h *market.Home) { h.Area = 30 }, "older": func(h *market.Home) { h.BuiltYear = 1990 },
		"below ground": func(h *market.Home) { h.Floor = -1 },
	} {
		home := villa
		edit(&home)
		assert.InEpsilon(t, 1.55*eok, estimate(t, home, neighbours(2)).Price, 0.1, name)
	}

	// Prices fall by 1% a month, and this building's only sale was a year ago.
	falling := sold(40, "900", 2, func(d *market.Deal) {
		d.Area, d.Amount = 60, int64(float64(d.Amount)*math.Pow(1.01, float64(today.DaysSince(d.Date))/30))
	})
	stale := sold(1, "27-4", 2, func(d *market.Deal) { d.Date = today.AddDays(-365) })
	comparables := estimate(t, villa, slices.Repeat(falling, 10), stale).Comparables
	own := slices.IndexFunc(comparables, func(c market.Comparable) bool { return c.Match == market.SameSize })
	assert.InDelta(t, 0.89, comparables[own].Adjustments.Time, 0.02)
}

func TestThinEvidenceIsDeclinedWithItsReason(t *testing.T) {
	for reason, c := range map[market.Reason]struct {
		edit  func(*market.Home)
		sales []market.Deal
	}{
		market.NoLandArea: {func(h *market.Home) { h.Housing = market.House }, neighbours(2)},
		market.NotAHome:   {func(h *market.Home) { h.Housing = "" }, neighbours(2)},
		market.NoLot:      {func(h *market.Home) { h.Address = address.Parse("서울특별시 강서구 가상로3길 8") }, neighbours(2)},
		market.NoArea:     {func(h *market.Home) { h.Area = 0 }, neighbours(2)},
		market.NoData:     {func(*market.Home) {}, nil},
		market.TooFew:     {func(h *market.Home) { h.Address.Town = "다른동" }, neighbours(2)},
		market.TooUnlike:  {func(h *market.Home) { h.Area = 120 }, neighbours(2)},
		market.TooOld: {
			func(*market.Home) {}, neighbours(2, func(d *market.Deal) { d.Date = d.Date.AddDays(-400) }),
		},
	} {
		home := villa
		c.edit(&home)
		e, got := home.Estimate(c.sales, today)
		assert.Nil(t, e, reason)
		assert.Equal(t, reason, got)
		assert.NotContains(t, reason.In(locale.English), "{")
	}
	_, reason := villa.Estimate(sold(2, "27-4", 2), today)
	assert.Equal(t, market.TooFew, reason)
}

func randomSales(random *rand.Rand, count int) (sales []market.Deal) {
	for range count {
		sales = append(sales, market.Deal{
			Town: []string{"가상동", "다른동"}[random.IntN(2)], Lot: address.Lot("27-" + strconv.Itoa(random.IntN(6))),
			Area: float64(35 + 5*random.IntN(3)), Floor: random.IntN(6) - 1,
			BuiltYear: random.IntN(2) * (2000 + random.IntN(27)),
			Date:      today.AddDays(-random.IntN(300)), Amount: int64(15+random.IntN(8)) * eok / 10,
			Direct: random.IntN(5) == 0, Cancelled: random.IntN(9) == 0,
		})
	}
	return sales
}

func TestAnEstimateFollowsFromTheSalesThatItShows(t *testing.T) {
	for seed := range uint64(100) {
		home := villa
		home.Housing = []market.Housing{market.Apartment, market.Villa, market.Officetel}[seed%3]
		e := estimate(t, home, randomSales(rand.New(rand.NewPCG(seed, 0)), 30+int(seed)))
		require.True(t, 0 < e.Low && e.Low < e.Price && e.Price < e.High, "seed %d: %+v", seed, e)
		mean, total := 0.0, 0.0
		for _, c := range e.Comparables {
			by := c.Adjustments
			require.InEpsilon(t, c.Adjusted, float64(c.Price)*by.Time*by.Area*by.Floor*by.Age*by.Place, 0.002)
			mean, total = mean+c.Weight*math.Log(float64(c.Adjusted)), total+c.Weight
		}
		require.InDelta(t, 1, total, 0.003)
		require.InEpsilon(t, e.Price, math.Exp(mean/total), 0.002, "seed %d", seed)
	}
}

func TestMergingKeepsTwinsAddsNothingTwiceAndLetsACancellationWin(t *testing.T) {
	live := sold(1, "27-4", 2)[0]
	cancelled := live
	cancelled.Cancelled = true
	for _, c := range [][3][]market.Deal{
		{{live, live}, {live, live}, {live, live}},
		{{live}, {cancelled}, {cancelled}},
		{{live}, {cancelled, live}, {cancelled, live}},
		{{live, live}, {live, cancelled}, {cancelled, live}},
		{{cancelled, live}, {cancelled, cancelled}, {cancelled, cancelled}},
	} {
		assert.ElementsMatch(t, c[2], market.Merge(c[0], c[1]))
		assert.ElementsMatch(t, c[2], market.Merge(c[1], c[0]), "in the other order")
	}
}

func TestDepositsAreTheBuildingsLatestAndOfItsSizeIfThereAreMany(t *testing.T) {
	larger := sold(20, "27-4", 1.5, func(d *market.Deal) { d.Area, d.Date = 60, d.Date.AddDays(1) })
	deposits := villa.Deposits(slices.Concat(neighbours(1), larger, sold(10, "27-4", 1)), today)
	require.Len(t, deposits, 12)
	assert.Equal(t, today.AddDays(-19), deposits[0].Date)
	assert.Len(t, slices.DeleteFunc(deposits, func(d market.Deposit) bool { return d.Match != market.SameSize }), 10)
}

func TestAHouseIsPricedByItsLandAndItsBlock(t *testing.T) {
	house := market.Home{
		Address: address.Parse("서울특별시 강서구 가상동 427-4"), Housing: market.House, Area: 300, LandArea: 200, BuiltYear: 2011,
	}
	block := func(lot address.Lot, price float64) []market.Deal {
		return sold(8, lot, price, func(d *market.Deal) { d.Area, d.LandArea, d.Floor = 300, 200, 0 })
	}
	e := estimate(t, house, block("4**", 15))
	assert.EqualValues(t, 15*eok, e.Price)
	assert.Less(t, e.Low, int64(13*eok), "even sales that agree leave a house uncertain")
	assert.Equal(t, market.SameTown, e.Basis)
	assert.Less(t, estimate(t, house, block("4**", 15), block("9**", 20)).Price, int64(16*eok))

	sliver := sold(3, "4**", 0.1, func(d *market.Deal) { d.Area = 300 })
	assert.Equal(t, e, estimate(t, house, block("4**", 15), sliver), "a sale with no land's area does not count")

	house.LandArea = 140
	assert.InEpsilon(t, 12*eok, estimate(t, house, block("4**", 15)).Price, 0.02)
}
