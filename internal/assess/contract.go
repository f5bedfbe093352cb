package assess

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Contract is what a lease contract says, and what to change in it. A value that may have been misread is left out.
type Contract struct {
	Address   string   `json:"address"`
	Unit      string   `json:"unit"`
	Area      float64  `json:"area"`
	Landlords []string `json:"landlords"`
	Deposit   *int64   `json:"deposit"`
	Rent      *int64   `json:"rent"`
	LeaseDates
	Clauses []ContractClause `json:"clauses"`
	// Changes are what to have changed, gravest first. They are empty once the tenant has moved in.
	Changes []Change `json:"changes"`
}

// LeaseDates are those of a contract's three that were read beyond doubt.
type LeaseDates struct {
	ContractDate civil.Date `json:"contractDate,omitzero"`
	BalanceDate  civil.Date `json:"balanceDate,omitzero"`
	EndDate      civil.Date `json:"endDate,omitzero"`
}

// ContractClause is one of a contract's 특약.
type ContractClause struct {
	Text     string            `json:"text"`
	Kind     clause.Kind       `json:"kind"`
	Effect   clause.Effect     `json:"effect"`
	Evidence property.Evidence `json:"evidence"`
}

// Change is one thing to have changed in a contract.
type Change struct {
	// ID is that of the finding that calls for it, or of the clause to add.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Evidence is the contract's words, and is empty for a clause that it lacks.
	Evidence []property.Evidence `json:"evidence"`
}

// DatesOf returns a home's contract's dates, which are zero if it has none.
func DatesOf(facts property.Facts) LeaseDates {
	c := property.ContractIn(facts.Readings)
	if c == nil {
		return LeaseDates{}
	}
	return LeaseDates{
		sure(c, contract.ContractDate, c.ContractDate), sure(c, contract.BalanceDate, c.BalanceDate),
		sure(c, contract.EndDate, c.EndDate),
	}
}

func sure[T any](c *property.Contract, f contract.Field, value T) (kept T) {
	if c.Sure(f) {
		kept = value
	}
	return kept
}

// describeContract is nil without one. lacking are the report's clauses.
func (j judgement) describeContract(lacking []Clause) *Contract {
	c := j.Contract
	if c == nil {
		return nil
	}
	described := &Contract{
		Address: c.Address, Unit: c.Unit, Area: sure(c, contract.Area, c.Area), Landlords: []string{},
		Deposit: sure(c, contract.Deposit, c.Deposit), Rent: sure(c, contract.Rent, c.Rent),
		LeaseDates: DatesOf(j.Facts),
		Clauses:    []ContractClause{}, Changes: []Change{},
	}
	if j.ContractLandlordKnown() {
		described.Landlords = c.Landlords
	}
	for _, one := range c.Clauses {
		described.Clauses = append(described.Clauses, ContractClause{one.Text, one.Kind, one.Effect, c.Cite(one.Cited)})
	}
	if !j.Stage.MovedIn() {
		described.Changes = j.contractChanges(lacking)
	}
	return described
}

func (j judgement) contractChanges(lacking []Clause) []Change {
	changes := []Change{}
	for _, h := range j.hits {
		own := pick.Where(h.evidence, func(e property.Evidence) bool { return e.Section == contract.Section })
		if wording.Has(h.key("change")) && len(own) > 0 {
			changes = append(changes, Change{h.check.id, j.Say(h.key("change"), h.args), own})
		}
	}
	for _, rule := range lacking {
		changes = append(changes,
			Change{rule.ID, j.Say("contract.add", locale.Args{"title": rule.Title}), []property.Evidence{}})
	}
	return changes
}
