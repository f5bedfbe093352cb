package lease

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const maxRenewals = 50

// Renewal is a further term.
type Renewal struct {
	StartDate    civil.Date `json:"startDate"`
	ContractDate civil.Date `json:"contractDate"`
	// PriceChanged says that the deposit or the rent is not what it was.
	PriceChanged bool `json:"priceChanged"`
	// Deposit is the new one in all, and FixedDate the 확정일자 of any raise.
	Deposit   *int64          `json:"deposit,omitempty"`
	FixedDate terms.DayOrNone `json:"fixedDate,omitzero"`
	// Before has the deposit and the raises that it replaced, so that it can be corrected or taken back.
	Before *terms.Options `json:"before,omitempty"`
}

// Renew adds a term, and puts its sums into Options. A renewal to the same end as the latest corrects that one.
func (l *Lease) Renew(patch terms.Patch, now time.Time) error {
	l.ChangedOn = locale.Day(now)
	end, err := terms.ParseDate("endDate", patch["endDate"])
	if err != nil {
		return err
	}
	r := Renewal{StartDate: l.EndDate.AddDays(1), ContractDate: later(l.ChangedOn, l.termStart())}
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

func (r *Renewal) apply(patch terms.Patch) (err error) {
	for _, name := range slices.Sorted(maps.Keys(patch)) {
		switch typed := patch[name]; name {
		case "endDate":
		case "contractDate":
			r.ContractDate, err = terms.ParseDate(name, typed)
		case "priceChanged":
			r.PriceChanged, err = terms.ParseBool(name, typed)
		case "deposit", "fixedDate":
			sums := terms.Options{Deposit: r.Deposit, FixedDate: r.FixedDate}
			sums, err = sums.Apply(terms.Patch{name: typed})
			r.Deposit, r.FixedDate = sums.Deposit, sums.FixedDate
		default:
			err = invalid(name, "unknown_field", locale.Args{
				"names": "endDate, contractDate, deposit, fixedDate, priceChanged",
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reprice returns the options of the new term. A raise ranks from its own 확정일자, and a cut comes off the latest raise.
func (r *Renewal) reprice(o terms.Options) terms.Options {
	if r.Before = nil; r.Deposit == nil && !r.PriceChanged {
		return o
	}
	r.Before = &terms.Options{Deposit: o.Deposit, Raises: o.Raises}
	o.Deposit, o.Raises = r.Deposit, slices.Clone(o.Raises)
	if r.Deposit == nil || r.Before.Deposit == nil {
		// The old sums must not stand in for new ones that nobody gave.
		o.Raises = nil
		return o
	}
	change := *r.Deposit - *r.Before.Deposit
	r.PriceChanged = r.PriceChanged || change != 0
	if change > 0 {
		fixed := cmp.Or(r.FixedDate, terms.DayOrNone{None: true})
		o.Raises = append(o.Raises, terms.Raise{Amount: change, FixedDate: fixed})
	}
	for last := len(o.Raises) - 1; last >= 0 && change < 0; last-- {
		if change += o.Raises[last].Amount; change > 0 {
			o.Raises[last].Amount = change
		} else {
			o.Raises = o.Raises[:last]
		}
	}
	return o
}

// takeBackRenewal removes the latest, with its sums, and returns it.
func (l *Lease) takeBackRenewal() Renewal {
	r := l.Renewals[len(l.Renewals)-1]
	l.Renewals = l.Renewals[:len(l.Renewals)-1]
	if r.Before != nil {
		l.Options = l.Options.With(*r.Before, "deposit", "raises")
	}
	return r
}
