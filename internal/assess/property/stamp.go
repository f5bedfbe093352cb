package property

import (
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Stamp tells a copy from the others of its registry. It names nobody, so it may outlast the copy.
type Stamp struct {
	UniqueNumber string    `json:"uniqueNumber"`
	ViewedAt     time.Time `json:"viewedAt,omitzero"`
	// DayOnly marks a 발급용 copy, which prints no time.
	DayOnly bool `json:"dayOnly,omitempty"`
	// LastFiling is the moment of the latest entry, and Pending says that a later one was being processed.
	LastFiling auction.Moment `json:"lastFiling,omitzero"`
	Pending    bool           `json:"pending,omitempty"`
}

// StampOf returns a copy's.
func StampOf(r *registry.Reading) Stamp {
	s := Stamp{
		UniqueNumber: r.Property.UniqueNumber, ViewedAt: r.ViewedAt, DayOnly: r.Copy.Issued,
		Pending: r.Copy.PendingFiling,
	}
	for i := range r.Entries {
		if at := ReceiptOf(&r.Entries[i]); at.Compare(s.LastFiling) > 0 {
			s.LastFiling = at
		}
	}
	return s
}

// Day is the one in Seoul on which the copy was issued; zero if that was not read.
func (s Stamp) Day() civil.Date {
	if s.ViewedAt.IsZero() {
		return civil.Date{}
	}
	return civil.DateOf(s.ViewedAt.In(locale.Seoul))
}

// Predates reports whether s is the earlier copy. A 발급용 copy prints only its day, and a damaged one
// no date at all, so where the times do not tell, the last filing does: a registry only grows.
func (s Stamp) Predates(other Stamp) bool {
	dated := !s.ViewedAt.IsZero() && !other.ViewedAt.IsZero()
	timed := dated && !s.DayOnly && !other.DayOnly && !s.ViewedAt.Equal(other.ViewedAt)
	if timed || dated && s.Day() != other.Day() {
		return s.ViewedAt.Before(other.ViewedAt)
	}
	if order := s.LastFiling.Compare(other.LastFiling); order != 0 {
		return order < 0
	}
	return other.Pending && !s.Pending
}

// Covers returns the moment up to which the copy shows all that was filed.
func (s Stamp) Covers() auction.Moment {
	morning := auction.Moment{Day: s.Day(), Order: auction.StartOfDay}
	if s.Pending || s.LastFiling.Compare(morning) > 0 {
		return s.LastFiling
	}
	return morning
}
