package terms

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// options are the terms that a caller can set, under their names in the API.
var options = fields[Terms]{
	newField("leaseType", parseLeaseType, func(t *Terms) *string { return &t.LeaseType }),
	newField("deposit", parseAmount, func(t *Terms) **int64 { return &t.Deposit }),
	newField("price", parsePrice, func(t *Terms) **int64 { return &t.Price }),
	newField("officialPrice", parsePrice, func(t *Terms) **int64 { return &t.OfficialPrice }),
	newField("seniorDeposits", parseAmount, func(t *Terms) **int64 { return &t.SeniorDeposits }),
	newField("taxArrears", parseAmount, func(t *Terms) **int64 { return &t.TaxArrears }),
	newField("auctionRate", parseRate, func(t *Terms) **float64 { return &t.AuctionRate }),
	newField("asOf", parseDate, func(t *Terms) *civil.Date { return &t.AsOf }),
	newField("moveInDate", parseDate, func(t *Terms) *civil.Date { return &t.MoveInDate }),
	newField("language", parseLanguage, func(t *Terms) *locale.Language { return &t.Language }),
	newField("stage", oneOf(BeforeContract, BeforeBalance, Living, Overdue), func(t *Terms) *Stage { return &t.Stage }),
	newField("fixedDate", parseFixedDate, func(t *Terms) *FixedDate { return &t.FixedDate }),
	newField("raises", parseRaises, func(t *Terms) **List[Raise] { return &t.Raises }),
	newField("ownEntry", parseOwnEntry, func(t *Terms) *Entry { return &t.OwnEntry }),
	newField("conditions", parseConditions, func(t *Terms) **List[Condition] { return &t.Conditions }),
	newField("otherTenants", parseOtherTenants, func(t *Terms) **List[OtherTenant] { return &t.OtherTenants }),
	newField("taxes", parseTaxes, func(t *Terms) **List[Tax] { return &t.Taxes }),
	newField("tenantKind", oneOf(Citizen, Foreigner, Company), func(t *Terms) *TenantKind { return &t.TenantKind }),
	newField("signedBy", oneOf(Owner, Agent, Buyer), func(t *Terms) *Signer { return &t.SignedBy }),
}

// Names lists the options.
func Names() []string { return options.names() }

// Apply returns the terms as changed by patch, or a *FieldError for its first wrong field.
func (t Terms) Apply(patch Patch) (Terms, error) {
	if err := options.apply(&t, patch); err != nil {
		return Terms{}, err
	}
	if len(t.Raises.Items()) > 0 && t.Deposit != nil && t.Raised() >= *t.Deposit {
		return Terms{}, InField("raises", invalid("raises"))
	}
	return t, nil
}

// FromFields reads the text fields of an upload as the gateway would, or gives a *FieldError for the first wrong one.
func FromFields(fields map[string]string) (Terms, error) {
	patch := Patch{}
	for name, value := range fields {
		patch[name] = Typed(value)
	}
	landlord, landlordErr := ParseLandlordName(patch["landlordName"])
	_, referenceErr := ParseReference(patch["reference"])
	for _, name := range []string{"landlordName", "reference", "password"} {
		delete(patch, name)
	}
	t, err := Terms{LandlordName: landlord}.Apply(patch)
	return t, cmp.Or(err, landlordErr, referenceErr)
}

// Raised returns how much of the deposit was added later.
func (t Terms) Raised() (total int64) {
	for _, raise := range t.Raises.Items() {
		total += raise.Amount
	}
	return total
}

// WithPromisesOf returns the terms with the conditions of earlier ones added, but for those on an entry that they
// name themselves.
func (t Terms) WithPromisesOf(earlier Terms) Terms {
	promises := List[Condition](slices.Clone(t.Conditions.Items()))
	for _, promise := range earlier.Conditions.Items() {
		if !slices.ContainsFunc(promises, func(c Condition) bool { return c.Entry == promise.Entry }) {
			promises = append(promises, promise)
		}
	}
	t.Conditions = &promises
	return t
}

// WithOption returns the terms with the named option as it is in other.
func (t Terms) WithOption(name string, other Terms) Terms {
	if i := slices.Index(Names(), name); i >= 0 {
		options[i].copy(&t, other)
	}
	return t
}
