package lease

import (
	"encoding/json"
	"maps"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const (
	// maxTermYears catches a mistyped year.
	maxTermYears = 10
	maxRenewals  = 50
	// maxTicks bounds those that changes of date leave behind. They are kept, in case a change is taken back.
	maxTicks = 500
)

func invalid(field, cause string, args locale.Args) error {
	return &terms.FieldError{Field: field, Cause: messages.Both("invalid."+cause, args)}
}

// Apply changes the lease by fields as they were typed, or gives a *terms.FieldError and leaves it in no useful state.
func (l *Lease) Apply(patch terms.Patch) (err error) {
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
	l.Renewals = slices.DeleteFunc(l.Renewals, func(r Renewal) bool { return l.EndDate.Before(r.StartDate) })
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

// tick takes a list of steps as the API shows them, of which it reads id and done.
func (l *Lease) tick(typed terms.Typed) error {
	var ticks []struct {
		ID   string `json:"id"`
		Done *bool  `json:"done"`
	}
	if typed != "" && json.Unmarshal([]byte(typed), &ticks) != nil {
		return invalid("steps", "steps", nil)
	}
	steps := l.Steps(l.Language)
	for _, tick := range ticks {
		i := slices.IndexFunc(steps, func(s Step) bool { return s.ID == tick.ID })
		if i < 0 || tick.Done == nil {
			return invalid("steps", "steps", nil)
		}
		l.Done = slices.DeleteFunc(l.Done, func(key string) bool { return key == steps[i].Key() })
		if *tick.Done {
			l.Done = append(l.Done, steps[i].Key())
		}
	}
	l.Done = l.Done[max(len(l.Done)-maxTicks, 0):]
	return nil
}

// Renew adds a term. The same renewal sent twice is one.
func (l *Lease) Renew(patch terms.Patch, today civil.Date) (err error) {
	renewal := Renewal{StartDate: l.EndDate.AddDays(1), ContractDate: later(today, l.termStart())}
	var end civil.Date
	for _, name := range slices.Sorted(maps.Keys(patch)) {
		switch typed := patch[name]; name {
		case "endDate":
			end, err = terms.ParseDate(name, typed)
		case "contractDate":
			renewal.ContractDate, err = terms.ParseDate(name, typed)
		case "priceChanged":
			renewal.PriceChanged, err = terms.ParseBool(name, typed)
		default:
			err = invalid(name, "unknown_field", locale.Args{"names": "endDate, contractDate, priceChanged"})
		}
		if err != nil {
			return err
		}
	}
	switch {
	case end.IsZero():
		return invalid("endDate", "required", nil)
	case end == l.EndDate && len(l.Renewals) > 0:
		return nil
	case !end.After(l.EndDate):
		return invalid("endDate", "not_later", nil)
	case renewal.ContractDate.Before(l.ContractDate):
		return invalid("contractDate", "before_contract", nil)
	case len(l.Renewals) == maxRenewals:
		return invalid("endDate", "too_many", locale.Args{"limit": maxRenewals})
	}
	l.EndDate, l.Renewals, l.Returned = end, append(l.Renewals, renewal), false
	return l.check()
}
