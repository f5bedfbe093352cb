package report

import (
	"slices"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Changes lays out a comparison of two copies.
func Changes(changes compare.Changes, language locale.Language) Section {
	o := &outline{language: language}
	o.changes(changes)
	return o.sections[0]
}

func (o *outline) changes(changes compare.Changes) {
	o.section("changes")
	o.graded(changes.Level, changes.Summary)
	o.under(o.moment(changes.OlderViewedAt) + " → " + o.moment(changes.NewerViewedAt))
	if changes.Swapped {
		o.under(o.say("changes.swapped"))
	}
	for _, doubt := range changes.Doubts {
		o.add(Line{Mark: "?", Text: doubt.Message})
	}
	for _, change := range changes.Items {
		o.graded(change.Level, change.Title, change.Evidence...)
		holders := slices.Compact([]string{change.PreviousHolder, change.Holder})
		o.under(strings.Join(slices.DeleteFunc(holders, func(name string) bool { return name == "" }), " → "))
		o.under(change.Detail)
	}
	for _, promise := range changes.Promises {
		if promise.Outcome == compare.Kept {
			o.add(Line{Badge: o.say("changes.kept"), Tone: Good, Text: promise.Title})
		}
	}
}

func (o *outline) moment(at time.Time) string {
	if at.IsZero() {
		return o.say("figure.unknown")
	}
	// An issued copy prints only its day.
	return strings.TrimSuffix(at.In(locale.Seoul).Format("2006-01-02 15:04"), " 00:00")
}
