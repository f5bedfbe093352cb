package tenancy

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// LaterOwnersFrom returns when the owner who owes a tax came by the home, if that was after the tenant's deposit had
// its rank. However old, such a national tax ranks only from then (국세기본법 제35조 제1항 제3호의2). No such rule is
// known for local taxes, so a 압류 by anyone but the state leaves every tax its date.
func (t *Tenancy) LaterOwnersFrom(tax terms.Tax) (acquired auction.Moment, later bool) {
	sales := t.Main.SalesAfter(t.Parts[0].At.Day)
	if len(sales) == 0 || tax.Owner == terms.OwnerAtMoveIn {
		return acquired, false
	}
	acquired = property.ReceiptOf(sales[0])
	seizures := t.BurdensOf(registry.Seizure)
	local := slices.ContainsFunc(seizures, func(b property.Burden) bool { return !property.IsTheState(b.Holder) })
	againstLaterOwner := len(seizures) > 0 && seizures[0].At.Compare(acquired) > 0
	return acquired, !local && (tax.Owner == terms.CurrentOwner || againstLaterOwner)
}
