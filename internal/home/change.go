package home

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func invalid(field string) error {
	say := func(lang locale.Language) string { return wording.Wording{Lang: lang}.Say("invalid."+field, nil) }
	return &terms.FieldError{Field: field, Cause: locale.Text{Korean: say(locale.Korean), English: say(locale.English)}}
}

// Change changes the answers by fields as they were typed, or gives a *terms.FieldError. A date that is the lease's
// changes there.
func (a *Answers) Change(patch terms.Patch, documents Documents, l *lease.Lease, now time.Time) error {
	patch = maps.Clone(patch)
	var nameErr, acceptErr error
	if name, given := patch["landlordName"]; given {
		a.Landlord, nameErr = terms.ParseLandlordName(name)
	}
	if ids, given := patch["accepted"]; given {
		acceptErr = a.accept(ids, StandingOf(documents, *a, l, locale.Day(now)).Alarms)
	}
	delete(patch, "landlordName")
	delete(patch, "accepted")
	changed, err := a.Apply(patch)
	if err := errors.Join(nameErr, acceptErr, err); err != nil {
		return err
	}
	if !changed.AsOf.IsZero() {
		return invalid("asOf")
	}
	if facts := documents.Facts(); len(documents) > 0 {
		if err := property.CheckEntries(facts, changed.NewEntries(a.Options)); err != nil {
			return err
		}
		changed = qualified(changed, facts)
	}
	if a.Options = changed; l == nil {
		return nil
	}
	dates := terms.Patch{}
	for _, name := range []string{"contractDate", "endDate"} {
		if day := patch[name]; day != "" {
			dates[name] = day
		}
	}
	if day := patch["moveInDate"]; day != "" && !a.Stage.MovedIn() {
		dates["balanceDate"] = day
	}
	return l.Apply(dates, now)
}

// accept takes only alarms that stand or were accepted before, so that nothing is accepted unseen.
func (a *Answers) accept(typed terms.Typed, standing []Alarm) error {
	var ids []string
	if typed != "" && json.Unmarshal([]byte(typed), &ids) != nil {
		return invalid("accepted")
	}
	for _, id := range ids {
		stands := slices.ContainsFunc(standing, func(alarm Alarm) bool { return alarm.ID == id })
		if id == "" || !stands && !slices.Contains(a.Accepted, id) {
			return invalid("accepted")
		}
	}
	a.Accepted = slices.Compact(slices.Sorted(slices.Values(ids)))
	return nil
}
