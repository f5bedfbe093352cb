package readers

import (
	"slices"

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
	Unread            Kind = "unread"
)

// signs tell what people bring in place of a registry. All the words of one must occur.
var signs = []struct {
	kind  Kind
	words []string
}{
	// A broker's disclosure form names most of the others.
	{DisclosureForm, []string{"중개대상물", "설명서", "근거자료"}},
	{DisclosureForm, []string{"중개대상물", "설명서", "기본확인사항"}},
	// These mention a building ledger or a registry, and are neither.
	{Unrecognised, []string{"전입세대"}},
	{Unrecognised, []string{"납세증명서"}},
	{Unrecognised, []string{"확정일자", "부여현황"}},
	{CorporateRegistry, []string{"등기번호", "등록번호", "본점"}},
	{CorporateRegistry, []string{"등기번호", "등록번호", "주사무소"}},
	{CorporateRegistry, []string{"등기사항", "임원에관한사항"}},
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
