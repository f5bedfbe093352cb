// Package contract reads a lease contract (임대차계약서): the home, the parties, the sums, the dates and the special terms.
//
// Forms differ in every position, so the pages become one text (text.go), in which each value is found by its label
// (read.go, sums.go, parties.go, terms.go). What is blank, handwritten or not found is left open, never guessed.
package contract

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// Version is this reader's, and is raised as registry.Version is.
const Version = 9

// Section is that of every citation of a contract.
const Section registry.Section = "계약서"

// Contract is everything read from one. Its JSON is stored and is part of the API. It has no resident, telephone or
// account number.
type Contract struct {
	registry.Source

	// Address is the 소재지, and Unit and Area those of the part that is let.
	Address string  `json:"address"`
	Unit    string  `json:"unit"`
	Area    float64 `json:"area"`

	Landlords []string `json:"landlords"`
	Tenants   []string `json:"tenants"`
	// Agent signs for a landlord.
	Agent string `json:"agent,omitempty"`

	// Deposit is nil if it was not read, or if the Sums do not agree on it. Rent is nil if there is none.
	Deposit *int64 `json:"deposit"`
	Rent    *int64 `json:"rent"`
	Sums    []Sum  `json:"sums"`

	ContractDate civil.Date `json:"contractDate,omitzero"`
	BalanceDate  civil.Date `json:"balanceDate,omitzero"`
	EndDate      civil.Date `json:"endDate,omitzero"`

	Accounts []Account `json:"accounts"`
	Clauses  []Clause  `json:"clauses"`

	// Cited points at where each of those is printed.
	Cited map[Field]*registry.Citation `json:"cited"`
	// Open are the fields that were not read, and Unsure those that may have been misread.
	Open   []Field `json:"open"`
	Unsure []Field `json:"unsure"`
	OCR    bool    `json:"ocr"`
}

// Field names a value of a contract.
type Field string

// The fields. Those from DownPayment to Balance are the parts of the Deposit.
const (
	Address      Field = "address"
	Unit         Field = "unit"
	Area         Field = "area"
	Landlords    Field = "landlords"
	Tenants      Field = "tenants"
	Agent        Field = "agent"
	Deposit      Field = "deposit"
	DownPayment  Field = "downPayment"
	Interim      Field = "interim"
	Balance      Field = "balance"
	Rent         Field = "rent"
	OldDeposit   Field = "oldDeposit"
	ContractDate Field = "contractDate"
	BalanceDate  Field = "balanceDate"
	EndDate      Field = "endDate"
	Clauses      Field = "clauses"
)

// Sure reports whether a field was read beyond doubt.
func (c *Contract) Sure(f Field) bool {
	return c.Cited[f] != nil && !slices.Contains(c.Unsure, f) && !slices.Contains(c.Open, f)
}

// Sum is an amount as it is written out and in figures. One of the two may be nil.
type Sum struct {
	Of      Field  `json:"of"`
	Words   *int64 `json:"words"`
	Figures *int64 `json:"figures"`
}

// Account is one that money is to be paid into.
type Account struct {
	Holder string `json:"holder"`
	// ForRent is set unless the deposit may go there too.
	ForRent bool               `json:"forRent"`
	Unsure  bool               `json:"unsure,omitempty"`
	Cited   *registry.Citation `json:"cited"`
}

// Clause is a 특약.
type Clause struct {
	Text string `json:"text"`
	// Kind is what the tenant most needs to know of it, and Also whatever else it does.
	Kind   clause.Kind        `json:"kind"`
	Effect clause.Effect      `json:"effect"`
	Also   []clause.Kind      `json:"also,omitempty"`
	Unsure bool               `json:"unsure,omitempty"`
	Cited  *registry.Citation `json:"cited"`
}

// Is reports whether the clause is of a kind, first or not.
func (c Clause) Is(kind clause.Kind) bool { return c.Kind == kind || slices.Contains(c.Also, kind) }
