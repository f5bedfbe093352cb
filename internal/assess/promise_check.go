package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// checkPromises says of each condition whether this copy shows it met. Every one that it does not is a change
// too, since a mortgage that should have gone and has not is the news.
func (a *assessment) checkPromises(older []record) (promises []Promise, unmet []Change) {
	promises = []Promise{}
	for _, condition := range a.options.Conditions {
		promise := a.checkPromise(condition, older)
		promises = append(promises, promise)
		if promise.Outcome == Kept {
			continue
		}
		change := Change{
			Type: UnmetPromise, Level: Warn, Title: promise.Title, Detail: promise.Detail, Evidence: promise.Evidence,
		}
		if promise.Outcome == Broken {
			change.Level = Stop
		}
		unmet = append(unmet, change)
	}
	return promises, unmet
}

func (a *assessment) checkPromise(condition terms.Condition, older []record) Promise {
	promise := Promise{Entry: condition.Entry, ReduceTo: condition.ReduceTo, Evidence: []Evidence{}}
	args := locale.Args{"entry": condition.Entry, "sum": a.won(orZero(condition.ReduceTo))}
	r, named := findEntry(a.records, condition.Entry)
	if named == nil || !r.sameRegistryAsNamedIn(older, condition.Entry) {
		// A copy of current entries only leaves out what was struck.
		r, named = findEntry(older, condition.Entry)
	}
	promise.Outcome = Unconfirmed
	if named != nil {
		args["entry"] = a.entryLabel(r, named)
		promise.Outcome, promise.Evidence = a.outcomeOf(r, named, orZero(condition.ReduceTo))
	}
	title := "promise." + string(promise.Outcome)
	detail := title + ".detail"
	if orZero(condition.ReduceTo) > 0 {
		title += ".cut"
	}
	if promise.Outcome == Broken && a.stage.MovedIn() {
		detail += ".living"
	}
	promise.Title, promise.Detail = a.say(title, args), a.say(detail, nil)
	return promise
}

// sameRegistryAsNamedIn keeps the land's entry of the same rank from standing in for the building's.
func (r record) sameRegistryAsNamedIn(older []record, name terms.Entry) bool {
	first, e := findEntry(older, name)
	return e == nil || first.sameRegistry(r)
}

// outcomeOf judges the named entry of a record, with the same filing in any other: a mortgage struck from the
// building may be left on the land.
func (a *assessment) outcomeOf(in record, named *registry.Entry, cutTo int64) (PromiseOutcome, []Evidence) {
	evidence, seen, stands := []Evidence{}, false, false
	for _, r := range a.records {
		isNamed := func(e *registry.Entry) bool {
			return e != nil && (r.sameRegistry(in) && e.Section == named.Section && e.Rank == named.Rank ||
				sameFiling(e, named))
		}
		for i := range r.Rights {
			if right := &r.Rights[i]; isNamed(r.entryOf(right)) {
				evidence = append(evidence, r.citeRight(right)...)
				stands = stands || cutTo == 0 || right.Amount == nil || *right.Amount > cutTo
			}
		}
		for i := range r.Entries {
			if e := &r.Entries[i]; isNamed(e) && (r.ended(e) || isNotice(e) && e.Role != registry.RoleRight) {
				evidence, stands = append(evidence, r.cite(e)), stands || isNotice(e)
			}
		}
		seen = seen || r.sameRegistry(in) && (r.Copy.CurrentOnly || r.entry(named.Section, named.Rank) != nil)
	}
	switch {
	case stands && a.beforeBalanceDay():
		return Pending, evidence
	case stands:
		return Broken, evidence
	case !seen || slices.ContainsFunc(a.records, func(r record) bool { return len(r.Doubts) > 0 }):
		return Unconfirmed, evidence
	}
	return Kept, evidence
}

// beforeBalanceDay reports whether the landlord still has time. With no day given, today may be the day.
func (a *assessment) beforeBalanceDay() bool {
	return !a.stage.MovedIn() &&
		(a.options.AsOf.Before(a.options.MoveInDate) || a.options.Stage == terms.BeforeContract)
}
