package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The others who live in a building, or are bound by the same loan.

// otherTenant is about a unit, which can be let only once, and about a tenant who is to make way.
func (a *assessment) otherTenant() *hit {
	total, variant := won.OrZero(a.DeclaredDeposits()), ""
	if total == 0 || !a.Main.IsUnit() {
		total, variant = a.OutgoingDeposits(), "leaving"
	}
	h := a.onTheHome(total > 0, locale.Args{"tenants": a.Won(total)}).with(Figures{Amount: &total})
	if h != nil && variant != "" {
		// Whoever has handed the home over has lost their rank in it.
		if h.variant, h.level = variant, Warn; a.Stage.MovedIn() {
			h.level = Info
		}
	}
	return h
}

// printedHomes is 0 unless the registry counts a house's.
func (a *situation) printedHomes() int {
	if !a.Use.HomesPrinted {
		return 0
	}
	return a.Use.Homes
}

// accountedHomes counts the tenant's own and those that the options list. It is 0 unless they list a house's.
func (a *situation) accountedHomes() int {
	if !a.MultiTenant() || a.Options.OtherTenants == nil {
		return 0
	}
	return 1 + len(a.StayingTenants())
}

// someUnaccounted reports whether a list leaves out homes. An empty one says that there is nobody in any.
func (a *situation) someUnaccounted() bool {
	return len(a.Options.OtherTenants) > 0 && a.accountedHomes() < a.printedHomes()
}

// sayAccounted says how many of a house's homes those are, if the registry counts them.
func (a *situation) sayAccounted() string {
	accounted, key := a.accountedHomes(), "note.accounted"
	switch {
	case accounted == 0, len(a.Options.OtherTenants) == 0:
		return ""
	case !a.Use.HomesPrinted:
		key += ".uncounted"
	case a.someUnaccounted():
		key += ".some"
	case accounted > a.Use.Homes:
		key += ".too_many"
	}
	return a.Say(key, locale.Args{"accounted": accounted, "homes": a.Use.Homes})
}

// onLandlordsWord reports whether a house's other deposits were given only as a total. One who has seen the papers can
// list them.
func (a *situation) onLandlordsWord() bool {
	total := a.Options.SeniorDeposits
	return a.MultiTenant() && total != nil && (*total > 0 || a.Use.Homes > 1)
}

// recoveryOnWord reports whether what comes back depends on that total.
func (a *assessment) recoveryOnWord() bool { return a.onLandlordsWord() && !a.coveredAsSmall() }

// SoldTogether is the outcome if all the units under a joint mortgage are paid out at once (동시배당), and each bears an
// equal share of it.
type SoldTogether struct {
	// Homes is how many they are, or the fewest if there are several such mortgages.
	Homes            int   `json:"homes"`
	ExpectedRecovery int64 `json:"expectedRecovery"`
	Shortfall        int64 `json:"shortfall"`
}

// soldTogether is nil unless there is a deposit, and a mortgage that a unit is known to share with others.
func (a *assessment) soldTogether() *SoldTogether {
	d := a.deposit
	if d == nil || !a.Main.IsUnit() || a.anyHides(theStanding) {
		return nil
	}
	shared, fewest := a.sale.with(), 0
	for n, who := range a.sale.claimants {
		if who.burden == nil {
			continue
		}
		if homes := property.HomesUnder(*who.burden); homes > 1 {
			shared.Claims[n].Amount -= shared.Claims[n].Amount * int64(homes-1) / int64(homes)
			if fewest == 0 || homes < fewest {
				fewest = homes
			}
		}
	}
	if fewest == 0 {
		return nil
	}
	paid := shared.recovery(d.SalePrice, d.Amount)
	return &SoldTogether{Homes: fewest, ExpectedRecovery: paid, Shortfall: d.Amount - paid}
}

// jointCollateral counts in full, so it is no worse than any mortgage of its size.
func (a *assessment) jointCollateral() *hit {
	h := anyMortgage(property.IsJoint)(a)
	if h == nil {
		return nil
	}
	if a.mortgagesAreHarmless() || a.short() {
		h.level = Info
	}
	both := ""
	uncounted := func(b property.Burden) bool { return property.IsJoint(b) && property.HomesUnder(b) == 0 }
	if together, d := a.soldTogether(), a.deposit; together != nil {
		alone, _ := a.Split(d.Amount, d.ExpectedRecovery, d.UpperBound)
		shared, _ := a.Split(d.Amount, together.ExpectedRecovery, d.UpperBound)
		both = a.Say("note.sold_together", locale.Args{"alone": alone, "together": shared, "homes": together.Homes})
	} else if a.Main.IsUnit() && slices.ContainsFunc(a.Burdens, uncounted) {
		both = a.Say("note.sold_together.uncounted", nil)
	}
	h.note = locale.Sentences(both, h.note)
	return h
}
