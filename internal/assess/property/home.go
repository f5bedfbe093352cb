// Package property says what a home's documents show, whoever rents it: the newest copy of each registry, the live
// rights as one list of burdens, the owners and the ledgers. It is pure, and nothing changes a Home once it is made.
package property

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/market"
)

// Facts are what the documents and the look-ups say of one home.
type Facts struct {
	// Readings should have passed CheckOneProperty, which lets in another home's ledger.
	Readings readers.List
	// Market is nil if nothing was looked up.
	Market *market.Market
	// Files are those that they were read from.
	Files []File
}

// Home is what follows from the Facts alone.
type Home struct {
	Facts Facts
	Law   *law.Book
	// Records holds the newest copy of each registry, and Main the one being leased: the building or unit if there is
	// one. With no readings, Main is an empty record.
	Records []Record
	Main    Record
	Address address.Address
	// Ledgers are the home's own, and StrayLedgers those of another.
	Ledgers, StrayLedgers []Ledger
	// Contract is nil if none was given.
	Contract *Contract
	Use      use.Use
	// AgainstUse is set if a ledger says that the home is not, or not only, housing.
	AgainstUse []Evidence
	// Registered are all the live burdens, in order of priority.
	Registered []Burden
}

// Of gathers the facts.
func Of(facts Facts, book *law.Book) *Home {
	h := &Home{Facts: facts, Law: book, Records: newestCopies(facts.Readings)}
	h.Main = mainOf(h.Records)
	h.Address, h.Use = address.Parse(h.Main.Property.Address), use.Of(h.Main.Reading)
	h.Contract = ContractIn(facts.Readings)
	h.sortLedgers()
	h.approveUse()
	h.Registered = h.mergeBurdens()
	return h
}

// File identifies an uploaded file.
type File struct {
	// Index counts the job's files from 0.
	Index int `json:"index"`
	// SHA256 is that of the bytes that were sent.
	SHA256 string `json:"sha256"`
}

// Evidence points at printed words. For what a copy's heading says, Section and Rank are empty. Box is zero
// if the place is not known.
type Evidence struct {
	// Reading is an index into the registries that were assessed, and past those into the other papers.
	Reading int              `json:"reading"`
	Section registry.Section `json:"section"`
	Rank    string           `json:"rank"`
	// Page counts from the registry's own first page.
	Page  int          `json:"page"`
	Box   registry.Box `json:"box"`
	Quote string       `json:"quote"`
}

// Doubt is a reading's doubt in the report's language.
type Doubt struct {
	Reading int              `json:"reading"`
	Code    string           `json:"code"`
	Message string           `json:"message"`
	Section registry.Section `json:"section,omitempty"`
	Rank    string           `json:"rank,omitempty"`
	Page    int              `json:"page,omitempty"`
}

// MainRegistry returns the newest copy of the registry that is being leased: the building's or the unit's if there is
// one.
func MainRegistry(readings readers.List) *registry.Reading {
	return mainOf(newestCopies(readings)).Reading
}

// Records returns the newest copy of each registry, with the main one first.
func Records(readings readers.List) []Record { return newestCopies(readings) }

// Newest returns the copies that count, of some registries that may include superseded ones.
func Newest(registries []registry.Reading) (newest []registry.Reading) {
	for _, r := range newestCopies(readers.Of(readers.Registry, registries...)) {
		newest = append(newest, *r.Reading)
	}
	return newest
}

// MultiTenant reports whether one registry covers a whole 단독 or 다가구, whose other tenants it does not show.
func (h *Home) MultiTenant() bool { return h.Use.Kind == use.House }

// Incomplete does not rest on the reader's doubts alone: a record with no owner or no date was not
// read whole. The land under a unit is the exception, since 대지권 takes the place of its owners.
func (h *Home) Incomplete() bool {
	return len(h.Main.Owners) == 0 || slices.ContainsFunc(h.Records, func(r Record) bool {
		return len(r.Doubts) > 0 || r.ViewedAt.IsZero() || len(r.Owners) == 0 && h.Main.Title.LandRight == nil
	})
}

// CopyDate returns the day of the oldest copy, which is zero if any copy is undated.
func (h *Home) CopyDate() civil.Date {
	oldest := h.Main.ViewedOn()
	for _, r := range h.Records {
		if day := r.ViewedOn(); day.Before(oldest) {
			oldest = day
		}
	}
	return oldest
}

// ReaderVersion returns the oldest that any record was read by.
func (h *Home) ReaderVersion() int {
	version := registry.Version
	for _, r := range h.Records {
		version = min(version, r.ReaderVersion)
	}
	return version
}

// FreshDays is how old a copy may be before its age is a warning.
const FreshDays = 7
