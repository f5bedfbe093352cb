// Package readers has the one table of the kinds of document that can be read, and the one list that their readings
// go into. A new kind needs its own package, a row here, and the checks that use it.
package readers

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/contract"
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
	{
		kind: LeaseContract, version: contract.Version, name: "contract", listName: "contracts",
		isPage: contract.IsPage,
		read:   func(pages []pdfpage.Page) []Content { return contentsOf(contract.Read(pages)) },
		decode: decodeAll[contract.Contract],
	},
	// Any reader that changes may be able to read one of these.
	{kind: Unread, version: max(registry.Version, ledger.Version, contract.Version), listName: "unread",
		decode: decodeAll[Paper]},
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
	only := func(keep func(i int) bool) []pdfpage.Page {
		own := make([]pdfpage.Page, len(pages))
		for i, page := range pages {
			if own[i] = (pdfpage.Page{Width: page.Width, Height: page.Height}); keep(i) {
				own[i] = page
			}
		}
		return own
	}
	rows := make([]int, len(pages))
	for i, page := range pages {
		rows[i] = max(0, slices.IndexFunc(table, func(r reader) bool { return r.claims(page) }))
	}
	layout := registry.LayOut(only(func(i int) bool { return rows[i] == 0 }))
	kind := kindOf(layout)
	// With no registry, a page that no reader knows goes on from the one before it.
	for i := range rows {
		if rows[i] == 0 && kind != Registry {
			rows[i] = cmp.Or(rows[max(i-1, 0)], slices.Max(rows), max(0, rowOf(kind)))
		}
	}
	var others List
	for row, r := range table {
		if row > 0 && slices.Contains(rows, row) {
			others = append(others, r.list(r.read(only(func(i int) bool { return rows[i] == row })), r.version)...)
		}
	}
	if kind != Registry && len(others) > 0 {
		return others, others[0].Kind, layout
	} else if kind != Registry {
		return nil, kind, layout
	}
	registries := layout.Read()
	// With no address nobody can tell which home was judged.
	if slices.ContainsFunc(registries, func(r registry.Reading) bool { return r.OCR && r.Property.Address == "" }) {
		return nil, Illegible, layout
	}
	return append(Of(Registry, registries...), others...), kind, layout
}
