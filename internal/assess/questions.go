package assess

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Questions are what a home's documents raise, whatever the tenant's situation.
type Questions struct {
	// Debts are the live mortgages, 전세권 and 임차권등기, in order of priority. Each could be promised to be struck,
	// and one that is no mortgage could be the tenant's own.
	Debts []Debt `json:"debts"`
	// Struck are rights that were struck so lately that it is a warning, unless the tenant asked for it.
	Struck []Debt `json:"struck"`
	// SeniorDeposits and TaxArrears are set where that option would fill a gap in the registry.
	SeniorDeposits bool `json:"seniorDeposits"`
	TaxArrears     bool `json:"taxArrears"`
	// Homes is as in Home.
	Homes int `json:"homes,omitempty"`
	// Land and Ledger are set where that document is wanted and was not given.
	Land   bool `json:"land"`
	Ledger bool `json:"ledger"`
	// Agreed are the answers that the contract gives, for the tenant to confirm; absent without one.
	Agreed *Agreed `json:"agreed,omitempty"`
	// SetAside are the readings that do not count.
	SetAside []property.SetAside `json:"setAside"`
	// OfficialPriceOver is the deposit above which the verdict would wait on the 공시가격; null if the price has evidence.
	OfficialPriceOver *int64 `json:"officialPriceOver"`
	// WasOwnerBefore is set if a tenant who moved in before that day could be a seller who has lost rank by staying.
	WasOwnerBefore civil.Date `json:"wasOwnerBefore,omitzero"`
}

// Agreed are options, with the landlord's name.
type Agreed struct {
	terms.Options
	Landlord string `json:"landlordName,omitempty"`
}

// Debt is a burden as the options name it. One that binds both building and land is listed once.
type Debt struct {
	Entry  terms.Entry        `json:"entry"`
	Kind   registry.RightKind `json:"kind"`
	Holder string             `json:"holder,omitempty"`
	Amount *int64             `json:"amount"`
	// Evidence is empty only if its row was not read.
	Evidence []property.Evidence `json:"evidence"`
}

// Ask returns the questions that a home's documents raise on a day.
func Ask(facts property.Facts, asOf civil.Date) Questions {
	home := property.Of(facts, law.Current)
	a := assess(home, terms.Options{AsOf: asOf, Conditions: []terms.Condition{}})
	q := Questions{
		Debts: []Debt{}, Struck: []Debt{}, SeniorDeposits: a.MultiTenant(), TaxArrears: a.seizedForTaxes(),
		Land: a.LacksLand(), Ledger: a.lacksLedger(), SetAside: a.SetAside(), Homes: a.printedHomes(),
	}
	if home.Contract != nil {
		agreed := tenancy.Agreed(home, asOf)
		q.Agreed = &Agreed{agreed, agreed.LandlordName}
	}
	if a.price.support == byNothing {
		q.OfficialPriceOver = new(a.largestRepaid())
	}
	if sales := a.Main.SalesAfter(civil.Date{}); len(sales) > 0 && len(a.Burdens) > 0 {
		if last := sales[len(sales)-1].ReceivedOn; !a.Burdens[0].At.Day.After(last) {
			q.WasOwnerBefore = last
		}
	}
	// Rights that were filed together can share a rank, and then one answer is about them all.
	add := func(to *[]Debt, debt Debt) {
		if !slices.ContainsFunc(*to, func(d Debt) bool { return d.Entry == debt.Entry }) {
			*to = append(*to, debt)
		}
	}
	for _, b := range a.debts() {
		add(&q.Debts, Debt{b.Name(), b.Kind, b.Holder, b.Amount, append([]property.Evidence{}, b.Evidence...)})
	}
	// Each is taken as promised once it is listed, so that its other half on the land is not.
	for _, e := range a.struckWithin(suspectCancellationDays) {
		if name := e.record.NameOf(e.Section, e.Rank); name.Valid() && !a.PromisesToStrike(e.Entry) {
			cited := []property.Evidence{e.record.Cite(e.Entry)}
			add(&q.Struck, Debt{Entry: name, Kind: e.Kind, Amount: e.Amount, Evidence: cited})
			a.Options.Conditions = append(a.Options.Conditions, terms.Condition{Entry: name})
		}
	}
	return q
}

// debts leaves out a burden that the options could not name, as when its rank was misread.
func (a *situation) debts() []property.Burden {
	return pick.Where(a.Burdens, func(b property.Burden) bool {
		return (b.Kind == registry.Mortgage || b.IsLease()) && b.Name().Valid() && a.IsNamed(b, b.Name())
	})
}

func (a *situation) lacksLedger() bool { return a.Use.Kind == use.Villa && len(a.Ledgers) == 0 }
