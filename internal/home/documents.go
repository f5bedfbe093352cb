// Package home says where a tenant stands in a home, from its documents, their answers and any lease. It is pure.
//
// A job is one run on some files. A home gathers its jobs, and has one standing, which every surface shows.
package home

import (
	"cmp"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Document is what one job brought to a home.
type Document struct {
	JobID string
	Facts property.Facts
	// Day is the one that it was judged on, and Pinned says that the tenant chose it.
	Day    civil.Date
	Pinned bool
	SentAt time.Time
	// Waiting marks one that was read, but whose job has no report.
	Waiting bool
	// Concern is the model's that raised its verdict, or nil.
	Concern *explain.Concern
}

// Main returns the registry of the building or the unit, or else of the land.
func (d Document) Main() *registry.Reading { return property.MainRegistry(d.Facts.Readings) }

// mark is the stamp of the main registry, with what the tenant saw filed on its land by that day.
func (d Document) mark() property.Stamp {
	mark := property.StampOf(d.Main())
	for _, r := range readers.All[*registry.Reading](d.Facts.Readings) {
		last := property.StampOf(r).LastFiling
		if last.Compare(mark.LastFiling) > 0 && (mark.ViewedAt.IsZero() || !last.Day.After(mark.Day())) {
			mark.LastFiling = last
		}
	}
	return mark
}

// Documents are a home's, in the order in which they joined it.
type Documents []Document

// Judged leaves out those that are waiting.
func (all Documents) Judged() Documents {
	return slices.DeleteFunc(slices.Clone(all), func(d Document) bool { return d.Waiting })
}

// Copies returns the latest document on each copy of a registry, oldest copy first.
func (all Documents) Copies() (copies Documents) {
	order := func(a, b Document) int {
		x, y := property.StampOf(a.Main()), property.StampOf(b.Main())
		switch {
		case x.Predates(y):
			return -1
		case y.Predates(x):
			return 1
		}
		return cmp.Compare(x.UniqueNumber, y.UniqueNumber)
	}
	for _, d := range all {
		if n, found := slices.BinarySearchFunc(copies, d, order); found {
			copies[n] = d
		} else {
			copies = slices.Insert(copies, n, d)
		}
	}
	return copies
}

// Days returns those on which a copy of the building or the unit was issued.
func (all Documents) Days() (days []civil.Date) {
	for _, d := range all {
		if main := d.Main(); !main.ViewedAt.IsZero() && main.Property.Kind != registry.Land {
			days = append(days, locale.Day(main.ViewedAt))
		}
	}
	return days
}

// held is the newest copy of one registry, and where it came from.
type held struct {
	*registry.Reading
	stamp property.Stamp
	from  *Document
	// place is the reading's in its document.
	place int
}

// newest is the newest copy of each registry. They may have come apart, as when only the land's was fetched again.
type newest []held

func (all Documents) newest() (kept newest) {
	for i := range all {
		for place, r := range readers.All[*registry.Reading](all[i].Facts.Readings) {
			next := held{r, property.StampOf(r), &all[i], place}
			n := slices.IndexFunc(kept, func(h held) bool { return identity(h.Reading) == identity(r) })
			if n < 0 {
				kept = append(kept, next)
			} else if next.replaces(kept[n]) {
				kept[n] = next
			}
		}
	}
	return kept
}

func identity(r *registry.Reading) string {
	return cmp.Or(r.Property.UniqueNumber, string(r.Property.Kind)+r.Property.Address)
}

// replaces lets a later job on the same copy stand for it, unless it read less of it or has no report.
func (h held) replaces(earlier held) bool {
	return earlier.stamp.Predates(h.stamp) ||
		!h.stamp.Predates(earlier.stamp) && len(h.Doubts) <= len(earlier.Doubts) && !h.from.Waiting
}

// main needs at least one registry.
func (kept newest) main() held {
	return kept[max(slices.IndexFunc(kept, func(h held) bool { return h.Property.Kind != registry.Land }), 0)]
}

// last returns the latest of the documents that they came from.
func (kept newest) last() *Document {
	return slices.MaxFunc(kept, func(a, b held) int { return a.from.SentAt.Compare(b.from.SentAt) }).from
}

// Facts returns the newest copy of each registry, the latest documents of any other kind, and what was looked up for
// the main registry.
func (all Documents) Facts() (facts property.Facts) {
	kept := all.newest()
	for _, h := range kept {
		facts.Readings = append(facts.Readings, h.from.Facts.Readings[h.place])
		facts.Market = kept.main().from.Facts.Market
	}
	for i, d := range slices.Backward(all) {
		have := facts.Readings
		for _, r := range d.Facts.Readings {
			// A later upload without a paper that could not be read has dealt with it.
			if r.Kind == readers.Unread && i < len(all)-1 {
				continue
			}
			if !slices.ContainsFunc(have, func(other readers.Reading) bool { return other.Kind == r.Kind }) {
				facts.Readings = append(facts.Readings, r)
			}
		}
	}
	facts.Readings = readers.Join(facts.Readings)
	return facts
}

// Admits reports whether some readings are of this home: they have one of its registries, or are its land or the
// building on it. A home with no documents knows only its number.
func (all Documents) Admits(readings readers.List, uniqueNumber string) bool {
	if number := property.MainRegistry(readings).Property.UniqueNumber; number != "" && number == uniqueNumber {
		return true
	}
	return len(all) > 0 && property.CheckOneProperty(readers.Join(all.Facts().Readings, readings)) == nil
}
