// Package report lays a report out for people: as sections of lines, which a terminal prints, and as a PDF.
package report

import (
	"embed"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// Subject is a report with what is shown beside it.
type Subject struct {
	Report   explain.Report
	Readings []registry.Reading
	// Standing is its home's, or nil.
	Standing *home.Standing
	// Changes is the comparison that is kept with it, or nil.
	Changes   *compare.Changes
	Reference string
	// Office is the broker's, for a PDF that a client signs.
	Office string
	// Masked hides third parties in a PDF.
	Masked bool
}

// Section is a titled part of a report. Its ID is the same in every language.
type Section struct {
	ID, Title string
	Lines     []Line
}

// Line is a paragraph. At most one of Label, Mark and Badge stands before it.
type Line struct {
	// Label makes it a row of a table, Mark an item of a list, and Badge an item with a Tone.
	Label, Mark, Badge string
	Tone               Tone
	// Sum stands between a Mark and the text, in a column.
	Sum  string
	Text string
	// Cites names the rows that it rests on.
	Cites string
	// Under sets it under the item before it.
	Under bool
}

// Tone is how grave a badge is.
type Tone string

// The tones. The first three are a finding's levels.
const (
	Stop      = Tone(assess.Stop)
	Warn      = Tone(assess.Warn)
	Info      = Tone(assess.Info)
	Good Tone = "good"
)

// outline gathers sections.
type outline struct {
	language locale.Language
	// readings name the records, where there are several.
	readings []registry.Reading
	sections []Section
	// cited is all the evidence that the sections name.
	cited []property.Evidence
}

func (o *outline) section(id string) {
	o.sections = append(o.sections, Section{ID: id, Title: o.say("section." + id)})
}

// add leaves out a line with no text.
func (o *outline) add(lines ...Line) {
	last := &o.sections[len(o.sections)-1]
	for _, line := range lines {
		if line.Text = strings.TrimSpace(line.Text); line.Text != "" {
			last.Lines = append(last.Lines, line)
		}
	}
}

func (o *outline) text(text string)     { o.add(Line{Text: text}) }
func (o *outline) item(text string)     { o.add(Line{Mark: "-", Text: text}) }
func (o *outline) under(text string)    { o.add(Line{Under: true, Text: text}) }
func (o *outline) row(key, text string) { o.add(Line{Label: o.say("label." + key), Text: text}) }

func (o *outline) graded(level assess.Level, text string, evidence ...property.Evidence) {
	o.add(Line{Badge: o.say("level." + string(level)), Tone: Tone(level), Text: text, Cites: o.cite(evidence...)})
}

// listed writes a section, unless it would be empty. Its items count from 1.
func listed[T any](o *outline, id string, items []T, write func(n int, item T)) {
	if len(items) > 0 {
		o.section(id)
	}
	for i, item := range items {
		write(i+1, item)
	}
}

func (o *outline) say(key string) string { return o.fill(key, nil) }

func (o *outline) fill(key string, args locale.Args) string {
	return messages.Say(o.language, key, args)
}

func (o *outline) won(amount int64) string { return won.Format(o.language, amount) }
