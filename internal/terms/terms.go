// Package terms holds what a tenant says of their lease, and reads it as people type it.
package terms

import (
	"cmp"
	"encoding/json"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Options are what the tenant knows that the registry does not. Sums are in won. A nil sum or list
// is one that was not given, and is never read as zero or empty.
//
// Each field but the last has a row in All. The JSON holds only numbers, dates and fixed words, so it may travel
// through workflow history.
type Options struct {
	// LeaseType is Jeonse or MonthlyRent.
	LeaseType string `json:"leaseType,omitempty"`
	Deposit   *int64 `json:"deposit,omitempty"`
	// Rent is a month's. More than 0 makes the lease MonthlyRent.
	Rent *int64 `json:"rent,omitempty"`
	// Price is the market price. OfficialPrice (공시가격) checks it, and stands in for it when it is nil.
	Price         *int64 `json:"price,omitempty"`
	OfficialPrice *int64 `json:"officialPrice,omitempty"`
	// SeniorDeposits is the total owed to earlier tenants whom the registry does not show.
	SeniorDeposits *int64 `json:"seniorDeposits,omitempty"`
	// TaxArrears is the landlord's unpaid taxes.
	TaxArrears *int64 `json:"taxArrears,omitempty"`
	// OtherTenants and Taxes take the place of those totals. An empty list says that there are none.
	OtherTenants []OtherTenant `json:"otherTenants,omitzero"`
	Taxes        []Tax         `json:"taxes,omitzero"`
	// AuctionRate is the fraction of the price that an auction fetches; nil takes it from the law tables.
	AuctionRate *float64 `json:"auctionRate,omitempty"`
	// AsOf is the day to judge on.
	AsOf       civil.Date      `json:"asOf,omitzero"`
	MoveInDate civil.Date      `json:"moveInDate,omitzero"`
	Language   locale.Language `json:"language,omitempty"`

	// Stage is empty if it is to follow from MoveInDate.
	Stage Stage `json:"stage,omitempty"`
	// ContractDate is the day of signing, and EndDate the lease's last.
	ContractDate civil.Date `json:"contractDate,omitzero"`
	EndDate      civil.Date `json:"endDate,omitzero"`
	// FixedDate is zero if it is MoveInDate.
	FixedDate DayOrNone `json:"fixedDate,omitzero"`
	// MovedOutDate is when the tenant gave up the home or moved their registration.
	MovedOutDate DayOrNone `json:"movedOutDate,omitzero"`
	// WasOwner marks a seller who stayed on as the tenant. It is nil if nothing was said.
	WasOwner *bool `json:"wasOwner,omitempty"`
	// Raises are the parts of Deposit that were added later.
	Raises []Raise `json:"raises,omitzero"`
	// OwnEntry is a 임차권등기 or 전세권 that is this tenant's own, or NoEntry.
	OwnEntry Entry `json:"ownEntry,omitzero"`
	// Conditions are what the landlord has promised to do by balance day.
	Conditions []Condition `json:"conditions,omitzero"`
	// TenantKind is empty for a Citizen, and SignedBy for the Owner.
	TenantKind TenantKind `json:"tenantKind,omitempty"`
	SignedBy   Signer     `json:"signedBy,omitempty"`

	// LandlordName is who signs as landlord; several may be listed. It is personal, so it is no option
	// and has no JSON.
	LandlordName string `json:"-"`
}

// The lease types.
const (
	Jeonse      = "전세"
	MonthlyRent = "월세"
)

// Resolve fills in the defaults that a job shows. They are not stored, so that analysing an old job again
// judges it on the new day. The others depend on the registry, and are left to the assessment.
func (o Options) Resolve(today civil.Date) Options {
	o.LeaseType = o.Type()
	o.AsOf = cmp.Or(o.AsOf, today)
	o.MoveInDate = cmp.Or(o.MoveInDate, o.AsOf)
	o.Language = cmp.Or(o.Language, locale.Korean)
	return o
}

// Type returns Jeonse or MonthlyRent.
func (o Options) Type() string {
	if won.OrZero(o.Rent) > 0 {
		return MonthlyRent
	}
	return cmp.Or(o.LeaseType, Jeonse)
}

// RentUnknown reports whether there is a rent that was not given.
func (o Options) RentUnknown() bool { return o.Rent == nil && o.LeaseType == MonthlyRent }

// Canonical returns the options as text that is equal when they are.
func (o Options) Canonical() string {
	encoded, _ := json.Marshal(o) // Only NaN could fail, and parseRate refuses it.
	return string(encoded)
}

// SignedOn reports whether ContractDate is given, and has come on a day.
func (o Options) SignedOn(day civil.Date) bool {
	return !o.ContractDate.IsZero() && !o.ContractDate.After(day)
}
