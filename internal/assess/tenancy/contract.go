package tenancy

import (
	"cmp"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Agreed returns the answers that a home's contract gives beyond doubt, on a day.
func Agreed(home *property.Home, day civil.Date) (o terms.Options) {
	c := home.Contract
	if c == nil {
		return o
	}
	if c.Sure(contract.Deposit) {
		o.Deposit = c.Deposit
	}
	if c.Rent != nil {
		o.LeaseType = terms.MonthlyRent
	}
	if c.Sure(contract.Rent) {
		o.Rent = c.Rent
	}
	if home.ContractLandlordKnown() {
		o.LandlordName = c.Landlord()
	}
	if c.Sure(contract.Agent) {
		o.SignedBy = terms.Agent
	}
	if c.Sure(contract.ContractDate) && !c.ContractDate.After(day) {
		o.ContractDate = c.ContractDate
	}
	// Only the tenant knows whether a move that was planned for a day now past has happened.
	if c.Sure(contract.BalanceDate) && !c.BalanceDate.Before(day) {
		o.MoveInDate = c.BalanceDate
	}
	o.Conditions = home.ContractPromises()
	return o
}

// takeContract has the contract supply the options that were not given.
func (t *Tenancy) takeContract() {
	o, agreed := &t.Options, Agreed(t.Home, t.Options.AsOf)
	o.Deposit, o.SignedBy = cmp.Or(o.Deposit, agreed.Deposit), cmp.Or(o.SignedBy, agreed.SignedBy)
	o.Rent = cmp.Or(o.Rent, agreed.Rent)
	o.LeaseType = cmp.Or(agreed.LeaseType, o.Type())
	// A date on a draft does not show that it was signed.
	if o.Stage.Signed() {
		o.ContractDate = cmp.Or(o.ContractDate, agreed.ContractDate)
	}
	// That is the default, or as good as it.
	if o.MoveInDate == o.AsOf && !o.Stage.MovedIn() {
		o.MoveInDate = cmp.Or(agreed.MoveInDate, o.MoveInDate)
	}
	if o.Conditions == nil && !o.Stage.MovedIn() && !o.MoveInDate.Before(o.AsOf) {
		o.Conditions = agreed.Conditions
	}
	// Whoever signs is the landlord, but a typed name that is no owner's has to be heard of too.
	if agreed.LandlordName != "" && (o.LandlordName == "" || t.namesAny(t.Main.Owners)) {
		o.LandlordName = agreed.LandlordName
	}
}

// NamedByContract reports whether the landlord's name is the contract's.
func (t *Tenancy) NamedByContract() bool {
	return t.Contract != nil && t.Options.LandlordName != "" && t.Options.LandlordName == t.Contract.Landlord()
}
