package cli

import (
	"fmt"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
)

// shownDeals keeps the report short. The JSON has them all.
const shownDeals = 6

func (p *page) market(m *market.Market) {
	if m == nil {
		return
	}
	p.section("section.market")
	p.line("  ", m.Summary)
	if m.OfficialPrice != nil {
		p.line("  ", messages.Say(p.language, "market.official",
			locale.Args{"price": p.won(m.OfficialPrice.Price), "date": m.OfficialPrice.Date}))
	}
	if m.Estimate != nil {
		for _, sale := range m.Estimate.Comparables[:min(len(m.Estimate.Comparables), shownDeals)] {
			p.line("  - ", p.contract(sale.Contract)+" "+messages.Say(p.language, "market.sale",
				locale.Args{"price": p.won(sale.Price), "adjusted": p.won(sale.Adjusted)}))
		}
	}
	for _, source := range m.Sources {
		p.line("  ", source.Label)
	}
	listed(p, "section.deposits", m.Deposits[:min(len(m.Deposits), shownDeals)], func(_ int, lease market.Deposit) {
		sums := p.won(lease.Deposit)
		if lease.Rent > 0 {
			sums += " " + messages.Say(p.language, "market.rent", locale.Args{"rent": p.won(lease.Rent)})
		}
		p.line("  - ", p.contract(lease.Contract)+" "+sums)
	})
}

func (p *page) contract(c market.Contract) string {
	return fmt.Sprintf("%s %s %s %s %g㎡:", c.Date, c.Town, c.Lot, c.Building, c.Area)
}
