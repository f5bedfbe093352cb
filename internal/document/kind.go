package document

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// Kind is a sort of document.
type Kind string

// The kinds. One that has no reader is refused with its name in capitals as the code.
const (
	Registry          Kind = "registry"
	CorporateRegistry Kind = "corporate_registry"
	LeaseContract     Kind = "lease_contract"
	DisclosureForm    Kind = "disclosure_form"
	BuildingLedger    Kind = "building_ledger"
	LandLedger        Kind = "land_ledger"
	SummaryOnly       Kind = "summary_only"
	Illegible         Kind = "unreadable_pages"
	Unrecognised      Kind = "not_registry"
)

// Contents is what a document says. One file may hold both a registry and a building ledger.
type Contents struct {
	Registries []registry.Reading
	Ledgers    []ledger.Ledger
}

// Kind is Registry, unless there are only ledgers.
func (c Contents) Kind() Kind {
	if len(c.Registries) == 0 {
		return BuildingLedger
	}
	return Registry
}

// RequireRegistry refuses ledgers that come without one.
func (c Contents) RequireRegistry() error {
	if c.Kind() != Registry {
		return refuse(strings.ToUpper(string(c.Kind())))
	}
	return nil
}

// readPages decides what kind of document some pages are, and calls that kind's reader.
func readPages(pages []pdfpage.Page) (Contents, registry.Layout, error) {
	// Each reader sees the other's pages as blank, so that both count pages as the file does.
	others, ofLedgers := slices.Clone(pages), make([]pdfpage.Page, len(pages))
	hasLedger := false
	for i, page := range pages {
		if ledger.IsPage(page) {
			others[i], ofLedgers[i], hasLedger = pdfpage.Page{Width: page.Width, Height: page.Height}, page, true
		}
	}
	layout := registry.LayOut(others)
	switch kind := kindOf(layout); {
	case kind == BuildingLedger, hasLedger && kind == Unrecognised:
		return Contents{Ledgers: ledger.Read(pages)}, layout, nil
	case kind != Registry:
		return Contents{}, layout, refuse(strings.ToUpper(string(kind)))
	}
	contents := Contents{Registries: layout.Read()}
	// With no address nobody can tell which home was judged.
	unaddressed := func(r registry.Reading) bool { return r.OCR && r.Property.Address == "" }
	if slices.ContainsFunc(contents.Registries, unaddressed) {
		return Contents{}, layout, refuse(strings.ToUpper(string(Illegible)))
	}
	if hasLedger {
		contents.Ledgers = ledger.Read(ofLedgers)
	}
	return contents, layout, nil
}

// signs tell what people bring in place of a registry. All the words of one must occur.
var signs = []struct {
	kind  Kind
	words []string
}{
	// A broker's disclosure form names most of the others.
	{DisclosureForm, []string{"중개대상물", "설명서", "근거자료"}},
	{DisclosureForm, []string{"중개대상물", "설명서", "기본확인사항"}},
	{CorporateRegistry, []string{"등기번호", "등록번호", "본점"}},
	{CorporateRegistry, []string{"등기번호", "등록번호", "주사무소"}},
	{CorporateRegistry, []string{"등기사항", "임원에관한사항"}},
	{LeaseContract, []string{"계약서", "임대인", "임차인"}},
	{LeaseContract, []string{"임대차계약서"}},
	{LeaseContract, []string{"임대차표준계약서"}},
	{LeaseContract, []string{"전세계약서"}},
	{LeaseContract, []string{"월세계약서"}},
	{BuildingLedger, []string{"건축물대장"}},
	{LandLedger, []string{"토지대장"}},
	{LandLedger, []string{"임야대장"}},
	{SummaryOnly, []string{"주요등기사항요약"}},
	{SummaryOnly, []string{"부동산정보요약"}},
	{SummaryOnly, []string{"소유지분현황"}},
	{SummaryOnly, []string{"참고사항", "대상소유자", "출력일시"}},
	{Illegible, []string{"순위번호"}},
	{Illegible, []string{"표시번호"}},
	{Illegible, []string{"열람일시"}},
	{Illegible, []string{"등기원인", "기타사항"}},
	{Illegible, []string{"채권최고액", "근저당권자"}},
}

func kindOf(layout registry.Layout) Kind {
	if layout.HasRegistry() {
		return Registry
	}
	// A document names itself at its start; later pages may mention any other.
	const pagesToSearch = 3
	text := layout.Opening(pagesToSearch)
	// Exact wording goes first, because 토지대장 and 임야대장 are a character or two from other words.
	for _, has := range []func(string) bool{text.Has, text.NearlyHas} {
		for _, sign := range signs {
			if !slices.ContainsFunc(sign.words, func(word string) bool { return !has(word) }) {
				return sign.kind
			}
		}
	}
	if layout.Illegible() {
		return Illegible
	}
	return Unrecognised
}
