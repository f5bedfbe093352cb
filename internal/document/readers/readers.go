// Package readers has the one table of the kinds of document that can be read, and the one list that their readings
// go into. A new kind needs its own package, a row here, and the checks that use it.
package readers

import (
	"encoding/json"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

type reader struct {
	kind Kind
	// version is the Version in which this reader last changed.
	version int
	// name is the JSON key of one of its readings, and listName that of a stored list of them.
	name, listName string
	// isPage tells its pages from a registry's, with which they may share a file.
	isPage func(pdfpage.Page) bool
	read   func([]pdfpage.Page) []Content
	decode func(*json.Decoder) ([]Content, error)
}

// table is in the order in which evidence numbers a home's readings, so a new row goes last. The registry's reader
// is given whatever pages no other claims.
var table = []reader{
	{kind: Registry, version: registry.Version, listName: "registries", decode: decodeAll[registry.Reading]},
	{
		kind: BuildingLedger, version: ledger.Version, name: "ledger", listName: "ledgers", isPage: ledger.IsPage,
		read:   func(pages []pdfpage.Page) []Content { return contentsOf(ledger.Read(pages)) },
		decode: decodeAll[ledger.Ledger],
	},
	// Any reader that changes may be able to read one of these.
	{kind: Unread, version: max(registry.Version, ledger.Version), listName: "unread", decode: decodeAll[Paper]},
}

// Version is stored with each document's readings. A reader that changes takes the next number as its own version, so
// only the documents of its kind are read again.
func Version() int {
	return slices.MaxFunc(table, func(a, b reader) int { return a.version - b.version }).version
}

func rowOf(kind Kind) int {
	return slices.IndexFunc(table, func(r reader) bool { return r.kind == kind })
}

func (r reader) claims(page pdfpage.Page) bool { return r.isPage != nil && r.isPage(page) }

// Claims reports whether a page is that of a document other than a registry.
func Claims(page pdfpage.Page) bool {
	return slices.ContainsFunc(table, func(r reader) bool { return r.claims(page) })
}

// Read decides what kind of document some pages are, and calls that kind's reader. The list is empty for a kind that
// has none.
func Read(pages []pdfpage.Page) (List, Kind, registry.Layout) {
	pages = slices.Clone(pages)
	for i, page := range pages {
		pages[i] = page.MarkUnread()
	}
	// Each reader sees the others' pages as blank, so that all count pages as the file does.
	rest := slices.Clone(pages)
	var others List
	for _, r := range table {
		own, claimed := make([]pdfpage.Page, len(pages)), false
		for i, page := range rest {
			if r.claims(page) {
				rest[i], own[i], claimed = pdfpage.Page{Width: page.Width, Height: page.Height}, page, true
			}
		}
		if claimed {
			others = append(others, r.list(r.read(own), r.version)...)
		}
	}
	layout := registry.LayOut(rest)
	kind := kindOf(layout)
	if kind == Unrecognised && len(others) > 0 {
		kind = others[0].Kind
	}
	switch row := rowOf(kind); {
	case row < 0:
		return nil, kind, layout
	case kind != Registry:
		return table[row].list(table[row].read(pages), table[row].version), kind, layout
	}
	registries := layout.Read()
	// With no address nobody can tell which home was judged.
	if slices.ContainsFunc(registries, func(r registry.Reading) bool { return r.OCR && r.Property.Address == "" }) {
		return nil, Illegible, layout
	}
	return append(Of(Registry, registries...), others...), kind, layout
}
