package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The sections that only a PDF has, since it must stand without the registry beside it.

func (o *outline) history(report assess.Report) {
	listed(o, "timeline", report.Timeline, func(_ int, event assess.Event) {
		date := o.say("figure.unknown")
		if !event.Date.IsZero() {
			date = event.Date.String()
		}
		o.add(Line{Label: date, Text: o.event(event)})
	})
}

func (o *outline) event(event assess.Event) string {
	parts := []string{event.Label, event.Holder, "", event.Note, o.say("timeline.live")}
	if event.Amount != nil {
		parts[2] = o.won(*event.Amount)
	}
	if !event.EndedOn.IsZero() {
		parts[4] = o.fill("timeline.ended_on", locale.Args{"date": event.EndedOn})
	} else if !event.Live {
		parts[4] = o.say("timeline.ended")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// citedRows quotes each row once, in the order of the documents. A masked report has no quotes, and says what the
// timeline does of the row.
func (o *outline) citedRows(report assess.Report) {
	rows := slices.Clone(o.cited)
	slices.SortStableFunc(rows, func(a, b property.Evidence) int {
		return cmp.Or(a.Reading-b.Reading, a.Page-b.Page, cmp.Compare(a.Box.Y, b.Box.Y),
			cmp.Compare(a.Section, b.Section), cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.Quote, b.Quote))
	})
	listed(o, "cited", slices.Compact(rows), func(_ int, row property.Evidence) {
		text := row.Quote
		if text == "" {
			text = o.say("cited.masked")
			if i := slices.IndexFunc(report.Timeline, func(e assess.Event) bool { return e.Evidence == row }); i >= 0 {
				text = o.event(report.Timeline[i])
			}
		}
		if slices.ContainsFunc(report.Cancelled, func(e assess.CancelledEntry) bool { return e.Evidence == row }) {
			text = o.say("cited.struck") + " " + text
		}
		o.add(Line{Label: o.citation(row), Text: text})
	})
}

func (o *outline) provenance(s Subject) {
	report := s.Report
	o.section("provenance")
	o.row("reference", s.Reference)
	for _, r := range s.Readings {
		o.row("copy", fmt.Sprintf("[%s] %s, %s", r.Property.Kind, r.Property.UniqueNumber, o.moment(r.ViewedAt)))
	}
	for _, file := range report.Files {
		o.add(Line{Label: o.fill("label.hash", locale.Args{"number": file.Index + 1}), Text: file.SHA256})
	}
	o.row("rule_version", cmp.Or(report.RuleVersion, report.RulesAsOf))
	if report.ReaderVersion > 0 {
		o.row("reader_version", fmt.Sprint(report.ReaderVersion))
	}
	o.text(Dates(report.Report, o.language))
}
