package compare

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// checkPromises says of each condition whether this copy shows it met. Every one that it does not is a change
// too, since a mortgage that should have gone and has not is the news.
func (c *comparer) checkPromises(older []property.Record) (promises []Promise, unmet []Change) {
	promises = []Promise{}
	for _, condition := range c.Options.Conditions {
		promise := c.checkPromise(condition, older)
		promises = append(promises, promise)
		if promise.Outcome == Kept {
			continue
		}
		change := Change{
			Type: UnmetPromise, Level: assess.Warn, Title: promise.Title, Detail: promise.Detail,
			Evidence: promise.Evidence,
		}
		if promise.Outcome == Broken {
			change.Level = assess.Stop
		}
		unmet = append(unmet, change)
	}
	return promises, unmet
}

func (c *comparer) checkPromise(condition terms.Condition, older []property.Record) Promise {
	promise := Promise{Entry: condition.Entry, ReduceTo: condition.ReduceTo, Evidence: []property.Evidence{}}
	args := locale.Args{"entry": condition.Entry, "sum": c.Won(won.OrZero(condition.ReduceTo))}
	r, named := property.FindEntry(c.Records, condition.Entry)
	if named == nil || !r.SameRegistryAsNamedIn(older, condition.Entry) {
		// A copy of current entries only leaves out what was struck.
		r, named = property.FindEntry(older, condition.Entry)
	}
	switch {
	case named != nil:
		args["entry"] = c.EntryLabel(r, named)
		promise.Outcome, promise.Evidence = c.outcomeOf(r, named, won.OrZero(condition.ReduceTo))
	case older == nil && c.leftOutAsStruck(condition.Entry):
		promise.Outcome = Kept
	default:
		promise.Outcome = Unconfirmed
	}
	title := "promise." + string(promise.Outcome)
	detail := title + ".detail"
	if won.OrZero(condition.ReduceTo) > 0 {
		title += ".cut"
	}
	if promise.Outcome == Broken && c.Stage.MovedIn() {
		detail += ".living"
	} else if promise.Outcome == Unconfirmed && c.unmet == Unconfirmed {
		detail += ".early"
	}
	promise.Title, promise.Detail = c.Say(title, args), c.Say(detail, nil)
	return promise
}

// leftOutAsStruck reports whether an entry is absent because its copy prints only current ones. With a live right in
// another record it cannot tell, since that may be the same filing.
func (c *comparer) leftOutAsStruck(name terms.Entry) bool {
	kind, _, _ := name.Parts()
	isNamed := func(r property.Record) bool { return r.IsLand() == (kind == string(registry.Land)) }
	return slices.ContainsFunc(c.Records, isNamed) && !slices.ContainsFunc(c.Records, func(r property.Record) bool {
		return len(r.Doubts) > 0 || isNamed(r) && !r.Copy.CurrentOnly || !isNamed(r) && len(r.Rights) > 0
	})
}

// outcomeOf judges the named entry of a record, with the same filing in any other: a mortgage struck from the
// building may be left on the land.
func (c *comparer) outcomeOf(
	in property.Record, named *registry.Entry, cutTo int64,
) (PromiseOutcome, []property.Evidence) {
	evidence, seen, stands := []property.Evidence{}, false, false
	for _, r := range c.Records {
		isNamed := func(e *registry.Entry) bool {
			return e != nil && (r.SameRegistry(in) && e.Section == named.Section && e.Rank == named.Rank ||
				property.SameFiling(e, named))
		}
		for i := range r.Rights {
			if right := &r.Rights[i]; isNamed(r.EntryOf(right)) {
				evidence = append(evidence, r.CiteRight(right)...)
				stands = stands || cutTo == 0 || right.Amount == nil || *right.Amount > cutTo
			}
		}
		for i := range r.Entries {
			if e := &r.Entries[i]; isNamed(e) && (r.Ended(e) || property.IsNotice(e) && e.Role != registry.RoleRight) {
				evidence, stands = append(evidence, r.Cite(e)), stands || property.IsNotice(e)
			}
		}
		seen = seen || r.SameRegistry(in) && (r.Copy.CurrentOnly || r.Entry(named.Section, named.Rank) != nil)
	}
	switch {
	case stands:
		return c.unmet, evidence
	case !seen || slices.ContainsFunc(c.Records, func(r property.Record) bool { return len(r.Doubts) > 0 }):
		return Unconfirmed, evidence
	}
	return Kept, evidence
}
