package tenancy

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// findPromises resolves the conditions once. Of two promises about one entry, the lesser is believed.
func (t *Tenancy) findPromises() {
	t.promises = map[*registry.Entry]int64{}
	for _, condition := range t.Options.Conditions {
		if _, e := property.FindEntry(t.Records, condition.Entry); e != nil {
			t.promises[e] = max(t.promises[e], won.OrZero(condition.ReduceTo))
		}
	}
}

// PromisedCut returns the sum that a burden is promised to be cut to, which is 0 if it is to be struck.
func (t *Tenancy) PromisedCut(b property.Burden) (to int64, promised bool) {
	for _, f := range b.Filings {
		if cut, named := t.promises[f.Record.Entry(f.Section, f.Rank)]; named {
			to, promised = max(to, cut), true
		}
	}
	return to, promised
}

// PromisesToStrike reports whether the options name an entry, or the same filing in another record, as to be struck.
func (t *Tenancy) PromisesToStrike(e *registry.Entry) bool {
	return slices.ContainsFunc(t.Options.Conditions, func(condition terms.Condition) bool {
		_, named := property.FindEntry(t.Records, condition.Entry)
		return named != nil && won.OrZero(condition.ReduceTo) == 0 && (named == e || property.SameFiling(e, named))
	})
}

// WithConditionsMet returns the home as a copy would show it once every promise has been kept.
func (t *Tenancy) WithConditionsMet() *property.Home {
	cuts := map[*registry.Right]int64{}
	for _, b := range t.Registered {
		if to, promised := t.PromisedCut(b); promised {
			for _, f := range b.Filings {
				cuts[f.Right] = to
			}
		}
	}
	facts := t.Facts
	facts.Readings = slices.Clone(facts.Readings)
	for _, r := range t.Records {
		facts.Readings[r.Index].Content = new(t.amendedCopy(r, cuts))
	}
	return property.Of(facts, t.Law)
}

func (t *Tenancy) amendedCopy(r property.Record, cuts map[*registry.Right]int64) registry.Reading {
	amended, struck := *r.Reading, map[*registry.Entry]bool{}
	amended.Rights = nil
	for i, right := range r.Rights {
		to, promised := cuts[&r.Rights[i]]
		if promised && to == 0 {
			struck[r.EntryOf(&r.Rights[i])] = true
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
		if struck[e] && e.Role != registry.RoleOwnership || property.IsNotice(e) && t.PromisesToStrike(e) {
			amended.Entries[i].Cancelled = true
		}
	}
	return amended
}
