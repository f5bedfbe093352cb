package lease

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

const maxRenewals = 50

// Renewal is a further term.
type Renewal struct {
	StartDate    civil.Date `json:"startDate"`
	ContractDate civil.Date `json:"contractDate"`
	// PriceChanged says that the deposit or the rent is not what it was.
	PriceChanged bool `json:"priceChanged"`
	// Deposit and Rent are the new ones in all, and FixedDate the 확정일자 of any raise.
	Deposit   *int64          `json:"deposit,omitempty"`
	Rent      *int64          `json:"rent,omitempty"`
	FixedDate terms.DayOrNone `json:"fixedDate,omitzero"`
	// Before has the sums and the raises that it replaced, so that it can be corrected or taken back.
	Before *terms.Options `json:"before,omitempty"`
}

// Renew adds a term, and puts its sums into Options. A renewal to the same end as the latest corrects that one.
func (l *Lease) Renew(patch terms.Patch, now time.Time) error {
	l.ChangedOn = locale.Day(now)
	end, err := terms.ParseDate("endDate", patch["endDate"])
	if err != nil {
		return err
	}
	r := Renewal{StartDate: l.EndDate.AddDays(1), ContractDate: locale.Later(l.ChangedOn, l.termStart())}
	if end == l.EndDate && len(l.Renewals) > 0 {
		r = l.takeBackRenewal()
	}
	switch err := r.apply(patch); {
	case err != nil:
		return err
	case end.IsZero():
		return invalid("endDate", "required", nil)
	case end.Before(r.StartDate):
		return invalid("endDate", "not_later", nil)
	case r.ContractDate.Before(l.ContractDate):
		return invalid("contractDate", "before_contract", nil)
	case len(l.Renewals) == maxRenewals:
		return invalid("endDate", "too_many", locale.Args{"limit": maxRenewals})
	}
	l.Options = r.reprice(l.Options)
	if l.Options.Stage == terms.Overdue {
		l.Options.Stage = terms.Living
	}
	l.EndDate, l.Renewals, l.Returned, l.Unpaid = end, append(l.Renewals, r), false, false
	return l.check()
}

func (r *Renewal) apply(patch terms.Patch) error {
	patch, err := patch.WithRentApart()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(patch)) {
		switch typed := patch[name]; name {
		case "endDate":
		case "contractDate":
			r.ContractDate, err = terms.ParseDate(name, typed)
		case "priceChanged":
			r.PriceChanged, err = terms.ParseBool(name, typed)
		case "deposit", "rent", "fixedDate":
			sums := terms.Options{Deposit: r.Deposit, Rent: r.Rent, FixedDate: r.FixedDate}
			sums, err = sums.Apply(terms.Patch{name: typed})
			r.Deposit, r.Rent, r.FixedDate = sums.Deposit, sums.Rent, sums.FixedDate
		default:
			err = invalid(name, "unknown_field", locale.Args{
				"names": "endDate, contractDate, deposit, rent, fixedDate, priceChanged",
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reprice returns the options of the new term. The old sums must not stand in for new ones that nobody gave.
func (r *Renewal) reprice(o terms.Options) terms.Options {
	if r.Before = nil; r.Deposit == nil && r.Rent == nil && !r.PriceChanged {
		return o
	}
	before := terms.Options{}.With(o, repriced...)
	r.Before = &before
	switch {
	case r.Deposit != nil && o.Deposit != nil:
		o = o.WithDeposit(*r.Deposit, cmp.Or(r.FixedDate, terms.DayOrNone{None: true}))
	case r.Deposit != nil || r.Rent == nil:
		o.Deposit, o.Raises = r.Deposit, nil
	}
	depositChanged := before.Deposit != nil && o.Deposit != nil && *o.Deposit != *before.Deposit
	if r.Rent != nil {
		o.Rent = r.Rent
	} else if r.PriceChanged && !depositChanged && won.OrZero(o.Rent) > 0 {
		o.Rent, o.LeaseType = nil, terms.MonthlyRent
	}
	rentChanged := r.Rent != nil && (before.RentUnknown() || *r.Rent != won.OrZero(before.Rent))
	r.PriceChanged = r.PriceChanged || depositChanged || rentChanged
	return o
}

// repriced are the options that a renewal can change.
var repriced = []string{"deposit", "raises", "rent", "leaseType"}

// takeBackRenewal removes the latest, with its sums, and returns it.
func (l *Lease) takeBackRenewal() Renewal {
	r := l.Renewals[len(l.Renewals)-1]
	l.Renewals = l.Renewals[:len(l.Renewals)-1]
	if r.Before != nil {
		// One from before there was a rent has no lease type either.
		kept := cmp.Or(r.Before.LeaseType, l.Options.LeaseType)
		l.Options = l.Options.With(*r.Before, repriced...)
		l.Options.LeaseType = kept
	}
	return r
}

// LastRaised returns the day of the last renewal that changed the sums, or zero.
func (l *Lease) LastRaised() (day civil.Date) {
	for _, r := range l.Renewals {
		if r.PriceChanged {
			day = r.ContractDate
		}
	}
	return day
}
