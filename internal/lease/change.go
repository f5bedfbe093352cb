package lease

import (
	"maps"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// maxTermYears catches a mistyped year.
const maxTermYears = 10

func invalid(field, cause string, args locale.Args) error {
	return &terms.FieldError{Field: field, Cause: messages.Both("invalid."+cause, args)}
}

// Apply changes the lease by fields as they were typed, or gives a *terms.FieldError and leaves it in no useful state.
func (l *Lease) Apply(patch terms.Patch, now time.Time) (err error) {
	l.ChangedOn = locale.Day(now)
	for _, name := range slices.Sorted(maps.Keys(patch)) {
		switch typed := patch[name]; name {
		case "contractDate":
			l.ContractDate, err = terms.ParseDate(name, typed)
		case "balanceDate":
			l.BalanceDate, err = terms.ParseDate(name, typed)
		case "endDate":
			l.EndDate, err = terms.ParseDate(name, typed)
		case "depositReturned":
			l.Returned, err = terms.ParseBool(name, typed)
			l.ReturnedAt, l.Unpaid = now, !l.Returned && l.ChangedOn.After(l.EndDate)
		case "conditions":
			l.Options, err = l.Options.Apply(terms.Patch{name: typed})
		case "language":
			var options terms.Options
			options, err = options.Apply(terms.Patch{name: typed})
			l.Language = options.Resolve(civil.Date{}).Language
		case "steps":
		default:
			err = invalid(name, "unknown_field", locale.Args{
				"names": "contractDate, balanceDate, endDate, steps, depositReturned, conditions, language",
			})
		}
		if err != nil {
			return err
		}
	}
	// An end before a renewal begins takes that renewal back.
	for len(l.Renewals) > 0 && l.EndDate.Before(l.termStart()) {
		l.takeBackRenewal()
	}
	l.Unpaid = l.Unpaid && l.ChangedOn.After(l.EndDate)
	if err := l.check(); err != nil {
		return err
	}
	return l.tick(patch["steps"])
}

func (l *Lease) check() error {
	switch {
	case l.ContractDate.IsZero():
		return invalid("contractDate", "required", nil)
	case l.BalanceDate.IsZero():
		return invalid("balanceDate", "required", nil)
	case l.EndDate.IsZero():
		return invalid("endDate", "required", nil)
	case l.BalanceDate.Before(l.ContractDate):
		return invalid("balanceDate", "before_contract", nil)
	case !l.EndDate.After(l.BalanceDate):
		return invalid("endDate", "before_balance", nil)
	case len(l.Renewals) > 0 && !l.BalanceDate.Before(l.Renewals[0].StartDate):
		return invalid("balanceDate", "after_renewal", nil)
	case l.EndDate.After(l.termStart().AddYears(maxTermYears)):
		return invalid("endDate", "too_long", locale.Args{"years": maxTermYears})
	}
	return nil
}
