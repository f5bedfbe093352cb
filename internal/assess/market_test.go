package assess_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// withLedger adds a clean 전유부 of the fixtures' unit, as edited.
func unread(code string) *deed {
	return apartment().with(func(d *deed) { d.unread = []readers.Paper{{Cause: refusal.Error{Code: code}}} })
}

func (d *deed) withLedger(edits ...func(*ledger.Ledger)) *deed {
	at := &registry.Citation{Section: ledger.Section, Page: 1, Quote: "printed"}
	l := ledger.Ledger{
		Form: ledger.UnitForm, Address: lot, Name: "가상아파트 1동", Unit: "301", Use: "다세대주택", Area: 42.6, IssuedOn: today,
		Rows:  []ledger.Row{{Floor: 3, Use: "다세대주택", Cited: at}},
		Cited: ledger.Cited{Address: at, Unit: at, Use: at, Violation: at},
	}
	for _, edit := range edits {
		edit(&l)
	}
	d.ledgers = append(d.ledgers, l)
	return d
}

func approvedFor(text string) func(*ledger.Ledger) {
	return func(l *ledger.Ledger) { l.Use, l.Rows[0].Use = text, text }
}

func form(f ledger.Form) func(*ledger.Ledger) { return func(l *ledger.Ledger) { l.Form = f } }
func door(unit string) func(*ledger.Ledger)   { return func(l *ledger.Ledger) { l.Unit = unit } }
func marked(l *ledger.Ledger)                 { l.Violation = true }

func listedAt(on string, price int64) func(*ledger.Ledger) {
	return func(l *ledger.Ledger) {
		l.Prices = append(l.Prices, ledger.Price{Date: day(on), Price: price, Cited: l.Cited.Use})
	}
}

// worth adds an estimate whose range runs that share either way.
func (d *deed) worth(price int64, share float64, notices ...market.Notice) *deed {
	d.market = &market.Market{Notices: notices, Deposits: []market.Deposit{}, Estimate: &market.Estimate{
		Price: price, Low: Fraction(price, 1-share), High: Fraction(price, 1+share), Basis: market.SameSize,
	}}
	return d
}

func (d *deed) fetched(building market.Building) *deed {
	d.market = &market.Market{Reason: market.NoData, Deposits: []market.Deposit{}, Building: &building}
	return d
}

var outage = market.Notice{Fact: market.Sales, Cause: market.Unavailable}

func unpriced(t *terms.Options) { t.Price = nil }

func ledgerCases() []checkCase {
	backed := modest(official(7 * eok))
	mixed := func() *deed { return usedAs("철근콘크리트구조 4층 다세대주택 및 근린생활시설") }
	headed := func(heading, name string) *deed {
		d := apartment().withLedger(func(l *ledger.Ledger) { l.Name = name }, approvedFor("아파트"))
		d.Property.Address = lot + heading + " 제3층 제301호"
		return d
	}
	basement := apartment().with(func(d *deed) { d.Property.Address, d.Title.Floor = lot+" 제지하층 제비01호", -1 })
	return []checkCase{
		{"illegal_building", "marked", Warn, modest(), on(apartment().withLedger(marked))},
		{"illegal_building", "on the 표제부", Warn, modest(),
			on(apartment().withLedger().withLedger(form(ledger.BuildingForm), marked))},
		{"illegal_building", "another unit's", silent, modest(), on(apartment().withLedger(marked, door("302")))},
		{"illegal_building", "cured since", silent, modest(), on(apartment().withLedger().withLedger(marked,
			func(l *ledger.Ledger) { l.IssuedOn = today.AddDays(-9) }))},
		{"guarantee_ineligible", "a violation", Warn, backed, on(villa().withLedger(marked))},
		{"guarantee_ineligible", "a violation in an apartment", silent, modest(),
			on(apartment().withLedger(marked, approvedFor("아파트")))},
		{"guarantee_ineligible", "an office", Warn, modest(), on(apartment().withLedger(approvedFor("사무소")))},

		{"ledger_mismatch", "its own", silent, modest(), on(sized(apartment(), 42.62).withLedger(door("3층301호")))},
		{"ledger_mismatch", "a basement without its B", silent, modest(), on(basement.withLedger(door("01호"),
			func(l *ledger.Ledger) { l.Rows[0].Floor = -1 }))},
		{"ledger_mismatch", "another door", Warn, modest(), on(apartment().withLedger(door("302")))},
		{"ledger_mismatch", "another floor", Warn, modest(),
			on(apartment().withLedger(func(l *ledger.Ledger) { l.Rows[0].Floor = 2 }))},
		{"ledger_mismatch", "another 동", Warn, modest(),
			on(apartment().withLedger(func(l *ledger.Ledger) { l.Name = "가상 2동" }))},
		{"ledger_mismatch", "another 동, joined to the name", Warn, modest(), on(headed(" 가상빌라 제나동", "가상빌라가동"))},
		{"ledger_mismatch", "joined in both", Warn, modest(), on(headed(" 가상빌라나동", "가상빌라가동"))},
		{"ledger_mismatch", "its own 동, joined", silent, modest(), on(headed(" 가상빌라 제비동", "가상빌라B동"))},
		{"ledger_mismatch", "a name that only ends like one", silent, modest(), on(headed(" 가상 제나동", "가상빌라동"))},
		{"ledger_mismatch", "the first of two lots", silent, modest(), on(headed("외 1필지 가상빌라", "가상빌라"))},
		{"ledger_mismatch", "a lot that 외 1필지 does not name", Warn, modest(),
			on(headed("외 1필지 가상빌라", "가상빌라").with(func(d *deed) { d.ledgers[0].Address += "1" }))},
		{"ledger_mismatch", "another lot", Warn, modest(),
			on(apartment().withLedger(func(l *ledger.Ledger) { l.Address += "1" }))},
		{"ledger_mismatch", "another town", Warn, modest(), on(apartment().withLedger(
			func(l *ledger.Ledger) { l.Address = "서울특별시 마포구 다른동 12-3" }))},
		{"ledger_mismatch", "an undivided building's", Warn, modest(),
			on(apartment().withLedger(form(ledger.HouseForm)))},
		{"ledger_mismatch", "a unit's, for a house", Warn, modest(), on(house().withLedger())},
		{"ledger_mismatch", "another area", Warn, modest(), on(sized(apartment(), 59).withLedger())},
		{"ledger_mismatch", "another area in 건축HUB", Warn, modest(),
			on(sized(apartment(), 59).fetched(market.Building{Use: "아파트", Area: 40}))},
		{"ledger_unclear", "a doubt", Warn, modest(), on(apartment().withLedger(func(l *ledger.Ledger) {
			l.Doubts = []registry.Doubt{{Message: "빠진 쪽.", MessageEn: "A page is missing."}}
		}))},

		{"unread_paper", "a blurred photo", Warn, modest(), on(unread("PICTURE_BLURRED"))},
		{"unread_paper", "a land ledger", Info, modest(), on(unread("LAND_LEDGER"))},

		{"non_residential", "a use that OCR garbled", silent, backed, on(villa().withLedger(approvedFor("아트"),
			func(l *ledger.Ledger) { l.Doubts = []registry.Doubt{{Code: "LEDGER_PICTURE"}} }))},
		{"non_residential", "settled by the 전유부", silent, backed, on(mixed().withLedger())},
		{"non_residential", "settled by its floor", silent, backed, on(mixed().withLedger(form(ledger.BuildingForm)))},
		{"non_residential", "settled by 건축HUB", silent, backed, on(mixed().fetched(market.Building{Use: "다세대주택"}))},
		{"non_residential", "not by another unit's", Warn, backed, on(mixed().withLedger(door("302")))},
		{"non_residential", "a shop in the ledger", Warn, backed, on(villa().withLedger(approvedFor("제2종근린생활시설")))},
		{"non_residential", "a use not known here", Warn, backed, on(villa().withLedger(approvedFor("주차장")))},
		{"non_residential", "a shop in 건축HUB alone", Warn, backed,
			on(villa().withLedger().fetched(market.Building{Use: "사무소"}))},
		{"non_residential", "a shop in the registry alone", Warn, backed, on(usedAs("근린생활시설").withLedger())},
		{"non_residential", "shops in a house", Warn, modest(), on(house().withLedger(form(ledger.HouseForm),
			func(l *ledger.Ledger) { l.Rows[0].Use = "소매점" }))},

		{"price_unsupported", "the ledger's price", silent, modest(),
			on(villa().withLedger(listedAt("2025-01-01", 7*eok)))},
		{"price_unsupported", "too old", Warn, modest(), on(villa().withLedger(listedAt("2024-01-01", 7*eok)))},
		{"price_unsupported", "another unit's", Warn, modest(),
			on(villa().withLedger(listedAt("2026-01-01", 7*eok), door("1")))},
		{"price_inflated", "over the ledger's, whatever is typed", Warn, lease(4*eok, 11*eok, official(7*eok)),
			on(villa().withLedger(listedAt("2026-01-01", 4*eok), listedAt("2025-01-01", 7*eok)))},
	}
}

func marketCases() []checkCase {
	mortgaged := func() *deed { return apartment().mortgage("2020-01-06", 55*eok/10) }
	return []checkCase{
		{"price_unsupported", "an estimate", silent, modest(), on(villa().worth(10*eok, 0.2))},
		{"price_unsupported", "half an estimate", Warn, modest(), on(villa().worth(10*eok, 0.2, outage))},
		{"price_unsupported", "half an estimate alone", Warn, modest(unpriced),
			on(unsold().worth(10*eok, 0.1, outage))},
		{"price_inflated", "a little over a tight range", silent, modest(), on(apartment().worth(9*eok, 0.05))},
		{"price_inflated", "within a wide range", silent, modest(), on(villa().worth(8*eok, 0.3))},
		{"price_inflated", "over the range", Warn, lease(6*eok, 10*eok), on(apartment().worth(8*eok, 0.1))},
		{"price_inflated", "far over, however wide", Warn, lease(4*eok, 10*eok), on(villa().worth(7*eok, 0.5))},
		{"price_inflated", "over half an estimate", Warn, modest(), on(unsold().worth(8*eok, 0.1, outage))},
		{"unsafe_at_low", "safe there too", silent, lease(6*eok, 10*eok), on(apartment().worth(10*eok, 0.1))},
		{"unsafe_at_low", "the ratio", Warn, lease(65*eok/10, 10*eok), on(apartment().worth(10*eok, 0.1))},
		{"unsafe_at_low", "a shortfall", Warn, lease(6*eok, 10*eok, unpriced), on(villa().worth(10*eok, 0.4))},
		{"unsafe_at_low", "first in rank at 60%, and 80% of a wide range's end", silent, lease(6*eok, 10*eok),
			on(villa().worth(10*eok, 0.25))},
		{"unsafe_at_low", "a won more", Warn, lease(6*eok+1, 10*eok), on(villa().worth(10*eok, 0.25))},
		{"unsafe_at_low", "the guarantee", Warn, lease(eok, 10*eok), on(mortgaged().worth(10*eok, 0.1))},
		{"unsafe_at_low", "unsafe anyway", silent, lease(9*eok, 10*eok), on(apartment().worth(10*eok, 0.1))},
	}
}

func TestThePriceIsTheLowerFigureAndItsSourceIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		given  terms.Options
		price  int64
		source string
		says   string
	}{
		"typed":                {lease(eok, 7*eok), 7 * eok, "price", "크게 높지는"},
		"not typed":            {lease(eok, 0, unpriced), 8 * eok, "estimate", "입력하지 않아 실거래가"},
		"inflated":             {lease(eok, 12*eok), 8 * eok, "estimate", "실거래가에 비해"},
		"over both":            {lease(eok, 20*eok, official(7*eok)), 8 * eok, "estimate", "실거래가에 비해"},
		"over the lower":       {lease(eok, 12*eok, official(5*eok)), 7 * eok, "officialPrice", "입력한 시세가 공시가격"},
		"the second opinion":   {lease(eok, 0, unpriced, official(4*eok)), 56 * eok / 10, "officialPrice", "추정한 시세가"},
		"the two in agreement": {lease(eok, 0, unpriced, official(5*eok)), 8 * eok, "estimate", "입력하지 않아 실거래가"},
	} {
		d := assessed(t, c.given, villa().worth(8*eok, 0.2)).Deposit
		assert.Equal(t, c.price, d.Price, name)
		assert.Equal(t, c.source, d.PriceSource, name)
		assert.Contains(t, d.Assumptions[0], c.says, name)
	}
	partial := assessed(t, lease(eok, 0, unpriced, official(5*eok)), villa().worth(8*eok, 0.2, outage)).Deposit
	assert.EqualValues(t, 7*eok, partial.Price)
	assert.Contains(t, partial.Assumptions[0], "입력하지 않아 공시가격")
	assert.Contains(t, assessed(t, modest(unpriced), apartment().worth(8*eok, 0.1)).Headline, "추정한 집값 8억원")
}

func TestSafeHoldsAtLowAndAFailureIsNeverKinder(t *testing.T) {
	rank := map[SafetyLevel]int{Safe: 0, Caution: 1, Danger: 2}
	safe := 0
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		home := []func() *deed{apartment, villa}[random.IntN(2)]
		given := lease(int64(1+random.IntN(70))*eok/10, int64(6+random.IntN(6))*eok)
		if random.IntN(2) == 0 {
			given.OfficialPrice = sum(int64(4+random.IntN(5)) * eok)
		}
		if random.IntN(2) == 0 {
			given.Price = nil
		}
		if built := home; random.IntN(3) == 0 {
			home = func() *deed { return built().sold("2025-10-01", landlord, 9*eok) }
		}
		price, share := int64(6+random.IntN(6))*eok, 0.4*random.Float64()
		verdict := func(given terms.Options, d *deed) int { return rank[Assess(factsOf(d), given).SafetyLevel] }

		failed := verdict(given, home().worth(price, share, outage))
		require.GreaterOrEqual(t, failed, verdict(given, home()), "seed %d", seed)
		require.GreaterOrEqual(t, failed, verdict(given, home().worth(price, share)), "seed %d", seed)
		if estimated := home().worth(price, share); verdict(given, estimated) == 0 {
			safe++
			given.Price = sum(min(Assess(factsOf(estimated), given).Deposit.Price, estimated.market.Estimate.Low))
			// Only a deposit of at most 60% of the estimate may need a guarantee there.
			ample := *given.Deposit*10 <= price*6 && *given.Deposit*10 <= *given.Price*8
			require.True(t, verdict(given, estimated) == 0 || ample && verdict(given, estimated) == 1, "seed %d", seed)
		}
	}
	assert.Greater(t, safe, 50)
}

func TestOnlyBothFreshLedgersShowALawfulBuilding(t *testing.T) {
	whole := form(ledger.BuildingForm)
	old := func(l *ledger.Ledger) { l.IssuedOn = today.AddDays(-31) }
	for want, deeds := range map[Fit][]*deed{
		Met:       {apartment().withLedger().withLedger(whole), house().withLedger(form(ledger.HouseForm))},
		Unchecked: {apartment(), apartment().withLedger(), apartment().withLedger(old).withLedger(whole)},
		NotMet:    {villa().withLedger().withLedger(whole, marked)},
	} {
		for n, d := range deeds {
			for _, c := range assessed(t, modest(), d).Deposit.Guarantee.Criteria {
				if c.ID == "lawful_building" {
					assert.Equal(t, want, c.Outcome, n)
				}
			}
		}
	}
}

func TestTheHomeToLookUpIsWhatTheDocumentsSay(t *testing.T) {
	d := usedAs("철근콘크리트구조 4층").withLedger(approvedFor("오피스텔"), listedAt("2026-01-01", eok))
	home := property.Of(factsOf(d), law.Current).ForMarket()
	assert.Equal(t, []any{market.Officetel, 3, 2003, "301"},
		[]any{home.Housing, home.Floor, home.BuiltYear, home.Address.Unit.Number})
	assert.Equal(t, use.Officetel, assessed(t, modest(), d).Home.Kind)

	found := market.Market{AsOf: today, OfficialPrice: &market.OfficialPrice{Price: 2 * eok, Date: day("2025-01-01")}}
	property.Of(factsOf(d), law.Current).AddLedgers(&found)
	assert.EqualValues(t, eok, found.OfficialPrice.Price)
	assert.Contains(t, found.Sources, market.Source{Fact: market.Official, Origin: market.Ledger, Date: today})
}

func TestAHousesEstimateCatchesAnInflatedPriceAndSafeHoldsAtItsLow(t *testing.T) {
	judged := func(deposit, price int64) Report {
		detached := house().with(func(d *deed) { d.Title.BuildingUse = "벽돌조 2층 단독주택" })
		return assessed(t, lease(deposit, price, seniors(0)), detached.worth(15*eok, 0.4), land())
	}
	inflated := judged(12*eok, 40*eok)
	assert.EqualValues(t, 15*eok, inflated.Deposit.Price)
	assert.Equal(t, Warn, finding(inflated, "price_inflated").Level)
	assert.EqualValues(t, 20*eok, judged(3*eok, 20*eok).Deposit.Price, "a price within the range is believed")
	assert.Equal(t, Safe, judged(6*eok, 15*eok).SafetyLevel)
	assert.Equal(t, Warn, finding(judged(7*eok, 15*eok), "unsafe_at_low").Level)
}

func TestAHousesLandCountsOnlyIfItIsWholeAndItsOwners(t *testing.T) {
	plot := func() *deed { return land().with(func(d *deed) { d.Title.FloorArea = 200 }) }
	area := func(deeds ...*deed) float64 { return property.Of(factsOf(deeds...), law.Current).ForMarket().LandArea }
	assert.InDelta(t, 200, area(house(), plot()), 0)
	assert.Zero(t, area(house()))
	assert.Zero(t, area(house(), plot().ownedBy(landlord, "1/2", "성춘향", "1/2")))
	assert.Zero(t, area(house().with(func(d *deed) { d.Property.Address += "외 1필지" }), plot()))
}
