package registry

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// Layout is a file's pages, divided into cells and sorted into the registries that they print.
type Layout struct {
	sheets    []*sheet
	printouts []*printout
}

// LayOut finds the cells and the registries in a file's pages. It does not change pages.
func LayOut(pages []pdfpage.Page) Layout {
	var grid gridder
	sheets := make([]*sheet, len(pages))
	for i, page := range pages {
		sheets[i] = newSheet(&grid, page, i)
	}
	printouts := splitPrintouts(sheets)
	for _, p := range printouts {
		repairFolios(p.body)
		repairFolios(p.summary)
	}
	return Layout{sheets: sheets, printouts: printouts}
}

// HasRegistry reports whether Read would return anything.
func (l Layout) HasRegistry() bool {
	return len(l.printouts) > 0
}

// Illegible reports whether a page is still a picture, or has a registry's title without its tables.
func (l Layout) Illegible() bool {
	return slices.ContainsFunc(l.sheets, func(s *sheet) bool { return s.page.NeedsOCR != "" || s.title != "" })
}

// Read returns one reading for each registry.
func (l Layout) Read() []Reading {
	readings := make([]Reading, len(l.printouts))
	for i, p := range l.printouts {
		readings[i] = readPrintout(p)
	}
	return readings
}

// Text is the words of some pages, without white space.
type Text struct {
	words string
	matcher
}

// Opening returns the text of the first few pages.
func (l Layout) Opening(pages int) Text {
	var text Text
	for _, s := range l.sheets[:min(len(l.sheets), pages)] {
		text.tolerant = text.tolerant || s.tolerant
		text.words += s.words()
	}
	return text
}

// Has reports whether word occurs exactly.
func (t Text) Has(word string) bool {
	return strings.Contains(t.words, word)
}

// NearlyHas is Has, but allows for a few wrong characters if a page was read by OCR.
func (t Text) NearlyHas(word string) bool {
	return t.has(t.words, word)
}
