// Package registry reads a Korean property registry (등기사항전부증명서) from what its pages draw.
//
// A registry is a log. Its 갑구 (ownership) and 을구 (other rights) list every filing ever made, each
// under a rank. A filing is undone by a later 말소 entry and by a line struck through it; it is changed
// by a 부기 entry ranked beneath it (3-1). What is in force today is printed nowhere, and has to be
// worked out:
//
//	glyphs and strokes -> bands of cells (grid.go) -> pages of one registry (sheet.go, copies.go)
//	-> rows (tables.go) -> entries (entries.go, purpose.go) -> owners and rights (owners.go, rights.go)
//
// The page says most things twice, and the reader compares them: strikes with 말소 entries, the body
// with its summary, and page numbers and ranks with their sequence. Whatever disagrees or cannot be
// accounted for becomes a Doubt. Every distance is measured in the page's own type size, so a scaled
// or shifted copy reads the same.
package registry

import "slices"

// Version is stored with each reading, so that a fix reaches the documents that were read before it. Raise it
// past every reader's whenever a change here, in pdfpage or in ocr alters what any registry reads as. Readings from
// before there were versions count as 0.
const Version = 7

// reader builds the reading of one registry.
type reader struct {
	Reading
	// matcher is tolerant if any page was read by OCR.
	matcher
	doubted     map[Doubt]bool
	doubtCounts map[string]int
}

func readPrintout(p *printout) Reading {
	r := &reader{
		Reading: Reading{
			Entries: []Entry{}, Owners: []Owner{}, Rights: []Right{}, Doubts: []Doubt{},
		},
		doubted: map[Doubt]bool{}, doubtCounts: map[string]int{},
	}
	bodySheets, summarySheets := r.readPages(p)
	body := r.readTables(bodySheets)
	r.readTitle(body)
	r.readPlaces(p.first())
	r.readSales(body.rows[salesTable])
	r.readCollateralLists(body.rows[collateralTable])

	ownership := r.readSection(OwnershipSection, body, ownershipTable)
	entries := slices.Concat(ownership, r.readSection(RightsSection, body, rightsTable))
	r.priceTransfers(ownership)
	listed := &summary{}
	if len(summarySheets) > 0 {
		listed = readSummary(summarySheets)
	}
	owners := r.readOwners(ownership, listed)
	rights := r.readRights(entries, owners)
	r.Entries = slices.Grow(r.Entries, len(entries))
	for _, e := range entries {
		r.Entries = append(r.Entries, e.Entry)
	}

	r.checkSummary(listed, entries, owners, rights)
	r.Copy.HasSummary = listed.complete
	if r.tolerant {
		r.confirmOCR(listed, owners, rights)
	}
	return r.Reading
}
