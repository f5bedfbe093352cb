package report

import (
	"fmt"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
)

// shownDeals keeps the report short. The JSON has them all.
const shownDeals = 6

func (o *outline) market(m *market.Market) {
	if m == nil {
		return
	}
	o.section("market")
	o.text(m.Summary)
	if official := m.OfficialPrice; official != nil {
		o.text(o.fill("market.official", locale.Args{"price": o.won(official.Price), "date": official.Date}))
	}
	if m.Estimate != nil {
		for _, sale := range m.Estimate.Comparables[:min(len(m.Estimate.Comparables), shownDeals)] {
			o.item(o.describeDeal(sale.Contract) + " " +
				o.fill("market.sale", locale.Args{"price": o.won(sale.Price), "adjusted": o.won(sale.Adjusted)}))
		}
	}
	for _, source := range m.Sources {
		o.text(source.Label)
	}
	listed(o, "deposits", m.Deposits[:min(len(m.Deposits), shownDeals)], func(_ int, lease market.Deposit) {
		sums := o.won(lease.Deposit)
		if lease.Rent > 0 {
			sums += " " + o.fill("market.rent", locale.Args{"rent": o.won(lease.Rent)})
		}
		o.item(o.describeDeal(lease.Contract) + " " + sums)
	})
}

func (o *outline) describeDeal(c market.Contract) string {
	size := fmt.Sprintf("%g㎡", c.Area)
	if c.LandArea > 0 {
		size = o.fill("market.with_land", locale.Args{"size": size, "land": c.LandArea})
	}
	return fmt.Sprintf("%s %s %s %s %s:", c.Date, c.Town, c.Lot, c.Building, size)
}
