// Package compare says what happened to a home between two copies of its registry, and what that means for a tenant.
// It is pure.
package compare

import (
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// recordPair is two copies of one registry.
type recordPair struct {
	before, after property.Record
}

func pairRecords(before, after []property.Record) (pairs []recordPair, unpaired []property.Record) {
	for _, r := range after {
		if n := slices.IndexFunc(before, r.SameRegistry); n >= 0 {
			pairs = append(pairs, recordPair{before: before[n], after: r})
		} else {
			unpaired = append(unpaired, r)
		}
	}
	for _, r := range before {
		if !slices.ContainsFunc(after, r.SameRegistry) {
			unpaired = append(unpaired, r)
		}
	}
	return pairs, unpaired
}

// dropUnfiled keeps a difference in the reading from passing for one in the registry. Where the copies had
// different readers, or a row went unread, a difference counts only if something was filed since the older copy
// to account for it. Any other becomes a doubt.
func (c *comparer) dropUnfiled(pair recordPair, differences []Change) (filed []Change, doubts []property.Doubt) {
	readAlike := pair.before.ReaderVersion == pair.after.ReaderVersion
	for _, change := range differences {
		code, key := "reader_changed", "change.reader"
		if change.unread {
			code, key = "not_confirmed", "change.unconfirmed"
		}
		if readAlike && !change.unread || pair.filedBetween(change.receipt) {
			filed = append(filed, change)
			continue
		}
		message := c.Say(key, locale.Args{"title": change.Title})
		doubts = append(doubts, property.Doubt{Reading: pair.after.Index, Code: code, Message: message})
	}
	return filed, doubts
}

// filedBetween reports whether the older copy was too early to print an entry with this receipt.
func (p recordPair) filedBetween(receipt auction.Moment) bool {
	return p.before.Predates(p.after) && receipt.Compare(property.StampOf(p.before.Reading).Covers()) > 0
}

func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// mergeChanges adds one record's changes to the others'. A filing made on both building and land is one change.
func mergeChanges(known, more []Change) []Change {
	taken := make([]bool, len(known))
	for _, change := range more {
		merged := false
		for n, other := range known[:len(taken)] {
			if !taken[n] && change.receipt.Order > 0 && change.receipt == other.receipt && change.Type == other.Type &&
				change.Kind == other.Kind && change.Holder == other.Holder &&
				won.OrZero(change.Amount) == won.OrZero(other.Amount) {
				known[n].Evidence = append(other.Evidence, change.Evidence...)
				taken[n], merged = true, true
				break
			}
		}
		if !merged {
			known = append(known, change)
		}
	}
	return known
}

func (c *comparer) concludeChanges(changes *Changes) {
	key, tense := "changes.none", ""
	if c.Stage.MovedIn() {
		tense = ".living"
	}
	filed := pick.Where(changes.Items, func(item Change) bool { return item.Type != UnmetPromise })
	switch {
	case len(filed) > 0 && filed[0].Level == assess.Info:
		key = "changes.info"
	case len(filed) > 0:
		key = "changes." + string(filed[0].Level) + tense
	case len(changes.Doubts) > 0:
		key = "changes.none_seen"
	}
	if len(changes.Items) > 0 {
		changes.Level = changes.Items[0].Level
	}
	some := func(outcome PromiseOutcome) bool {
		return slices.ContainsFunc(changes.Promises, func(p Promise) bool { return p.Outcome == outcome })
	}
	allKept := len(filed) == len(changes.Items)
	issued := civil.DateOf(changes.NewerViewedAt.In(locale.Seoul))
	age := 0
	if !changes.NewerViewedAt.IsZero() {
		age = c.Options.AsOf.DaysSince(issued)
	}
	if changes.Level == assess.Info && (len(changes.Doubts) > 0 || age > property.FreshDays) {
		changes.Level = assess.Warn
	}
	changes.Summary = locale.Sentences(c.Applicable([]wording.Conditional{
		{some(Broken), "changes.promise.broken" + tense},
		{some(Pending), "changes.promise.pending"},
		{some(Unconfirmed), "changes.promise.unconfirmed"},
		// Beside a promise that is not kept, "nothing against you" would be false.
		{allKept || len(filed) > 0 && filed[0].Level != assess.Info, key},
		{allKept && some(Kept), "changes.promise.kept"},
		{len(changes.Doubts) > 0, "changes.doubts"},
		{changes.Swapped, "changes.swapped"},
		{len(filed) == 0 && changes.OlderViewedAt.Equal(changes.NewerViewedAt), "changes.same_copy"},
		{age > 0, "changes.stale"},
	}, locale.Args{"count": len(filed), "date": c.Date(issued)})...)
}

// comparer is a tenant's place in one of the copies.
type comparer struct {
	*tenancy.Tenancy
	wording.Wording
	// unmet is the outcome of a promise whose entry stands.
	unmet PromiseOutcome
}

func newComparer(facts property.Facts, options terms.Options) *comparer {
	tenant := tenancy.Of(property.Of(facts, law.Current), options)
	o := tenant.Options
	// With no day given, today may be the one on which the landlord's time is up.
	if tenant.Stage.MovedIn() || !o.AsOf.Before(o.MoveInDate) && o.Stage != terms.BeforeContract {
		return &comparer{tenant, wording.For(o), Broken}
	}
	return &comparer{tenant, wording.For(o), Pending}
}

// Copies reports what changed between two copies of one home's registries, whichever way round they
// are given. The options say what outranks the tenant, and what was expected. Copies of different registries are
// refused with a *refusal.Error of code DIFFERENT_REGISTRY.
func Copies(older, newer property.Facts, options terms.Options) (Changes, error) {
	before, after := newComparer(older, options), newComparer(newer, options)
	pairs, unpaired := pairRecords(before.Records, after.Records)
	if len(pairs) == 0 || !before.Main.IsLand() && !after.Main.IsLand() && !before.Main.SameRegistry(after.Main) {
		return Changes{}, wording.Refuse("DIFFERENT_REGISTRY",
			locale.Args{"first": before.Main.Heading(), "second": after.Main.Heading()})
	}
	changes := Changes{Level: assess.Info, Items: []Change{}, RulesAsOf: assess.RulesAsOf}
	var compared []property.Record
	var unsure []property.Doubt
	for _, pair := range pairs {
		if pair.after.Predates(pair.before) {
			pair.before, pair.after = pair.after, pair.before
			changes.Swapped = true
		}
		changes.OlderViewedAt = earliest(changes.OlderViewedAt, pair.before.ViewedAt)
		changes.NewerViewedAt = earliest(changes.NewerViewedAt, pair.after.ViewedAt)
		differences, doubts := after.dropUnfiled(pair, after.differences(pair))
		changes.Items = mergeChanges(changes.Items, append(differences, after.copyWarnings(pair.after)...))
		unsure = append(unsure, doubts...)
		compared = append(compared, pair.before, pair.after)
	}
	changes.Doubts = append(after.Doubts(compared), unsure...)
	for _, r := range unpaired {
		message := after.Say("change.unpaired", locale.Args{"record": after.RecordName(r)})
		changes.Doubts = append(changes.Doubts,
			property.Doubt{Reading: r.Index, Code: "not_compared", Message: message})
	}
	newest, oldest := after, before
	if changes.Swapped {
		newest, oldest = before, after
	}
	promises, unmet := newest.checkPromises(oldest.Records)
	changes.Promises, changes.Items = promises, append(changes.Items, unmet...)
	slices.SortStableFunc(changes.Items, func(x, y Change) int { return assess.GravestFirst(x.Level, y.Level) })
	changes.OwnerChanged = slices.ContainsFunc(changes.Items, func(item Change) bool { return item.Type == NewOwner })
	after.concludeChanges(&changes)
	return changes, nil
}
