// Package specimen prints made-up registries in the real layout, for tests and samples.
//
// There are three ways in. Take a ready-made one:
//
//	specimen.MortgagedApartment().PDF()
//
// Tell a History, which words the entries, strikes them, keeps the summary and knows the right reading:
//
//	h := specimen.NewHistory(specimen.Apartment())
//	h.On("2020-03-02").Preserve("김가상")
//	h.On("2021-05-10").Mortgage("주식회사가상은행", 120_000_000)
//	h.Registry().PDF()
//
// Or fill in a Registry cell by cell. In any cell "\n" starts a line, a line's leading spaces are its
// hanging indent, and ~~text~~ is struck. Lines wrap and rows break over pages as the court's do.
//
// The package knows nothing of the reader, so that the two cannot share a mistake.
package specimen

import (
	"slices"
	"time"
)

// Kind is the kind of record.
type Kind string

// The kinds of record.
const (
	Unit     Kind = "집합건물"
	Building Kind = "건물"
	Land     Kind = "토지"
)

// Registry is one 등기사항전부증명서.
type Registry struct {
	Kind         Kind
	UniqueNumber string
	Address      string
	ViewedAt     time.Time // printed in its own zone

	OldLayout     bool // as printed until about 2021
	Issued        bool // 발급용: no watermark, a pattern behind the page, and other footers
	CurrentOnly   bool // titled 현재 유효사항; a History also leaves out what is spent
	Closed        bool // 폐쇄
	PendingFiling bool // 신청사건 처리중

	Title Title
	// Ownership is the 갑구 and Rights the 을구. An empty one prints 기록사항 없음.
	Ownership, Rights []Entry
	Sales             []Sale
	CollateralLists   []CollateralList
	// Summary is the 주요 등기사항 요약; nil leaves it out.
	Summary *Summary
}

// Row is the cells of a table row from the left. Missing cells are empty.
type Row []string

// Struck returns the row with every cell struck.
func (r Row) Struck() Row {
	struck := make(Row, len(r))
	for i, cell := range r {
		struck[i] = Strike(cell)
	}
	return struck
}

// Title is the 표제부. A table with no rows is left out.
type Title struct {
	Building  []Row // 표시번호, 접수, 소재지번, 건물내역, 등기원인
	Land      []Row // of a 토지 record: 표시번호, 접수, 소재지번, 지목, 면적, 등기원인
	Site      []Row // 대지권의 목적인 토지: 표시번호, 소재지번, 지목, 면적, 등기원인
	Unit      []Row // 전유부분: 표시번호, 접수, 건물번호, 건물내역, 등기원인
	LandRight []Row // 표시번호, 대지권종류, 대지권비율, 등기원인
}

// Entry is a 갑구 or 을구 row.
type Entry struct {
	Rank, Purpose, Receipt, Cause, Details string
	// Struck strikes every cell, and every sub-row.
	Struck bool
	// SubRows follow under a shorter rule. They have no rank.
	SubRows []Entry
	// BreakAfter forces a page break after so many lines of the row; zero does not.
	BreakAfter int
}

// Sale is a 매매목록.
type Sale struct {
	Number, Price string
	Rows          []Row // 일련번호, 부동산의 표시, 순위번호, 등기원인, 경정원인
}

// CollateralList is a 공동담보목록.
type CollateralList struct {
	Number string
	Rows   []Row // 일련번호, 부동산에 관한 권리의 표시, 관할등기소명, 순위번호, 생성원인, 변경/소멸
}

// Summary is the 주요 등기사항 요약.
type Summary struct {
	Owners []Row // 등기명의인, 등록번호, 최종지분, 주소, 순위번호
	// Ownership and Rights have 순위번호, 등기목적, 접수정보, 주요등기사항, 대상소유자.
	Ownership, Rights []Row
}

// PDF returns the registry with a text layer and no embedded font: exact to read, not legible to see.
func (r Registry) PDF() []byte {
	return File{Registries: []Registry{r}}.PDF()
}

// File is one or more registries saved as one PDF.
type File struct {
	Registries []Registry
	// Ledgers and Contracts follow the registries.
	Ledgers   []Ledger
	Contracts []Contract
	// Font makes the pages legible; it may be nil.
	Font *Font
	// DropPages are left out. They count from 1 through the whole file.
	DropPages     []int
	BlackAndWhite bool
}

// PDF returns the file. The same File always gives the same bytes.
func (f File) PDF() []byte {
	var all, kept []*page
	for _, registry := range f.Registries {
		all = append(all, registry.pages()...)
	}
	for _, ledger := range f.Ledgers {
		all = append(all, ledger.pages()...)
	}
	for _, contract := range f.Contracts {
		all = append(all, contract.page())
	}
	for i, page := range all {
		if !slices.Contains(f.DropPages, i+1) {
			kept = append(kept, page)
		}
	}
	return f.write(kept)
}
