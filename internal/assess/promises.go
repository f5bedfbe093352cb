package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The entries that the terms name: the tenant's own, and those that the landlord has promised to clear.

// CheckEntries gives a *terms.FieldError if the terms name an entry that the registry lacks, or that cannot be
// what they say.
func CheckEntries(facts Facts, options terms.Options) error {
	records := newestCopies(facts.Readings)
	check := func(field string, name terms.Entry, fits func(*registry.Entry) bool, unfit string) error {
		_, e := findEntry(records, name)
		if e == nil {
			unfit = "named.missing"
		} else if fits(e) {
			return nil
		}
		return &terms.FieldError{Field: field, Cause: messages.Both(unfit, locale.Args{"entry": name})}
	}
	if options.OwnEntry != "" && options.OwnEntry != terms.NoEntry {
		if err := check("ownEntry", options.OwnEntry, isTenants, "named.not_a_tenants"); err != nil {
			return err
		}
	}
	for _, condition := range options.Conditions {
		fits, unfit := canBeStruck, "named.not_a_burden"
		if orZero(condition.ReduceTo) > 0 {
			fits, unfit = statesASum, "named.no_sum"
		}
		if err := check("conditions", condition.Entry, fits, unfit); err != nil {
			return err
		}
	}
	return nil
}

func isTenants(e *registry.Entry) bool { return isLeaseKind(e.Kind) }

func isLeaseKind(kind registry.RightKind) bool {
	return kind == registry.LeaseRegistration || kind == registry.JeonseRight
}

func statesASum(e *registry.Entry) bool { return slices.Contains(moneyKinds, e.Kind) }

func canBeStruck(e *registry.Entry) bool {
	return e.Role == registry.RoleRight || e.Role == registry.RoleNotice || beginsTrust(e)
}

// findEntry looks in the home's own record before the land's, unless the name says which. It may find nil.
func findEntry(records []record, name terms.Entry) (record, *registry.Entry) {
	kind, section, rank := name.Parts()
	for _, land := range []bool{false, true} {
		for _, r := range records {
			e := r.entry(registry.Section(section), rank)
			if e != nil && r.isLand() == land && (kind == "" || land == (kind == string(registry.Land))) {
				return r, e
			}
		}
	}
	return record{}, nil
}

// isNamed reports whether any filing of a burden is the named entry.
func (a *assessment) isNamed(b burden, name terms.Entry) bool {
	r, e := findEntry(a.records, name)
	return e != nil && slices.ContainsFunc(b.filings, func(f filing) bool {
		return f.record.index == r.index && f.Section == e.Section && f.Rank == e.Rank
	})
}

// promisedCut returns the sum that a burden is promised to be cut to, which is 0 if it is to be struck.
func (a *assessment) promisedCut(b burden) (to int64, promised bool) {
	for _, condition := range a.options.Conditions {
		if a.isNamed(b, condition.Entry) {
			// Of two promises about one entry, the lesser is believed.
			to, promised = max(to, orZero(condition.ReduceTo)), true
		}
	}
	return to, promised
}

// promisesToStrike reports whether the terms name an entry, or the same filing in another record, as to be struck.
func (a *assessment) promisesToStrike(e *registry.Entry) bool {
	return slices.ContainsFunc(a.options.Conditions, func(condition terms.Condition) bool {
		_, named := findEntry(a.records, condition.Entry)
		return named != nil && orZero(condition.ReduceTo) == 0 && (named == e || sameFiling(e, named))
	})
}

func sameFiling(a, b *registry.Entry) bool {
	return a.ReceiptNumber > 0 && a.Kind == b.Kind && receiptOf(a) == receiptOf(b)
}

// withConditionsMet returns the facts as a copy would show them once every promise has been kept.
func (a *assessment) withConditionsMet() Facts {
	cuts := map[*registry.Right]int64{}
	for _, b := range a.registered {
		if to, promised := a.promisedCut(b); promised {
			for _, f := range b.filings {
				cuts[f.Right] = to
			}
		}
	}
	facts := a.facts
	facts.Readings = slices.Clone(facts.Readings)
	for _, r := range a.records {
		facts.Readings[r.index].Content = new(a.amendedCopy(r, cuts))
	}
	return facts
}

func (a *assessment) amendedCopy(r record, cuts map[*registry.Right]int64) registry.Reading {
	amended, struck := *r.Reading, map[*registry.Entry]bool{}
	amended.Rights = nil
	for i, right := range r.Rights {
		to, promised := cuts[&r.Rights[i]]
		if promised && to == 0 {
			struck[r.entryOf(&r.Rights[i])] = true
			continue
		}
		if promised && (right.Amount == nil || to < *right.Amount) {
			right.Amount = &to
		}
		amended.Rights = append(amended.Rights, right)
	}
	amended.Entries = slices.Clone(r.Entries)
	for i := range r.Entries {
		// A trust shares its row with a transfer, which stands.
		e := &r.Entries[i]
		if struck[e] && e.Role != registry.RoleOwnership || isNotice(e) && a.promisesToStrike(e) {
			amended.Entries[i].Cancelled = true
		}
	}
	return amended
}
