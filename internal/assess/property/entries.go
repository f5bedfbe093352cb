package property

import (
	"embed"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// CheckEntries gives a *terms.FieldError if the options name an entry that the registry lacks, or that cannot be
// what they say.
func CheckEntries(facts Facts, options terms.Options) error {
	records := newestCopies(facts.Readings)
	check := func(field string, name terms.Entry, fits func(*registry.Entry) bool, unfit string) error {
		_, e := FindEntry(records, name)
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
		if won.OrZero(condition.ReduceTo) > 0 {
			fits, unfit = statesASum, "named.no_sum"
		}
		if err := check("conditions", condition.Entry, fits, unfit); err != nil {
			return err
		}
		if r, e := FindEntry(records, condition.Entry); r.isNoCut(e, won.OrZero(condition.ReduceTo)) {
			return &terms.FieldError{Field: "conditions", Cause: messages.Both("named.no_cut",
				locale.Args{"entry": condition.Entry, "sum": won.Text(*e.Amount)})}
		}
	}
	return nil
}

// isNoCut reports whether an entry has never been for more than a sum. One that was amended may show the cut already.
func (r Record) isNoCut(e *registry.Entry, to int64) bool {
	amended := slices.ContainsFunc(r.rights[place{e.Section, e.Rank}], func(right *registry.Right) bool {
		return len(right.AmendedBy) > 0
	})
	return to > 0 && e.Amount != nil && to >= *e.Amount && !amended && len(r.Addenda(e)) == 0 &&
		!r.Unread(e.Section) && !r.Copy.CurrentOnly
}

func isTenants(e *registry.Entry) bool { return isLeaseKind(e.Kind) }

func statesASum(e *registry.Entry) bool { return slices.Contains(MoneyKinds, e.Kind) }

func canBeStruck(e *registry.Entry) bool {
	return e.Role == registry.RoleRight || e.Role == registry.RoleNotice || BeginsTrust(e)
}

// FindEntry looks in the home's own record before the land's, unless the name says which. It may find nil.
func FindEntry(records []Record, name terms.Entry) (Record, *registry.Entry) {
	kind, section, rank := name.Parts()
	for _, land := range []bool{false, true} {
		for _, r := range records {
			e := r.Entry(registry.Section(section), rank)
			if e != nil && r.IsLand() == land && (kind == "" || land == (kind == string(registry.Land))) {
				return r, e
			}
		}
	}
	return Record{}, nil
}

// IsNamed reports whether any filing of a burden is the named entry.
func (h *Home) IsNamed(b Burden, name terms.Entry) bool {
	r, e := FindEntry(h.Records, name)
	return e != nil && slices.ContainsFunc(b.Filings, func(f Filing) bool {
		return f.Record.Index == r.Index && f.Section == e.Section && f.Rank == e.Rank
	})
}

// SameFiling reports whether one application filed both entries, as in a building and its land.
func SameFiling(a, b *registry.Entry) bool {
	return a.ReceiptNumber > 0 && a.Kind == b.Kind && ReceiptOf(a) == ReceiptOf(b)
}

// SameRegistryAsNamedIn keeps the land's entry of the same rank from standing in for the building's.
func (r Record) SameRegistryAsNamedIn(older []Record, name terms.Entry) bool {
	first, e := FindEntry(older, name)
	return e == nil || first.SameRegistry(r)
}
