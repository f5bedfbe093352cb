// Package publicdata reads what the government publishes about homes: the files that a person downloads
// (download.go) and the services that answer to a key (services.go).
//
// The services fail in ways that look like an empty answer, so a reply counts only if it says that it succeeded
// and brings as many rows as it says there are. docs/prices.md lists what is asked and what can go wrong.
package publicdata

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/market"
)

// Download is what a file holds.
type Download struct {
	// Listings has one for each table of deals.
	Listings []market.Listing
	// Masked counts the leases in houses, which are left out: none can be matched to a house.
	Masked int
	Codes  []address.Code
}

// ReadDownload reads a file of 실거래가 or of 법정동코드, as it was downloaded or as Excel saves it. Any fault refuses
// the whole file. It tells progress of each row.
func ReadDownload(content []byte, enc encoding.Encoding, progress func(rows int)) (Download, error) {
	var (
		reader = downloadReader{regions: map[string]address.Region{}}
		count  int
	)
	err := eachRow(content, enc, func(r row) error {
		if err := reader.read(r); err != nil {
			return err
		}
		count++
		progress(count)
		return nil
	})
	switch {
	case err != nil:
		return Download{}, err
	case len(content) == 0:
		return Download{}, errors.New("it is empty")
	case reader.header == nil:
		return Download{}, errors.New("no header with 시군구 and 계약년월, or with 법정동코드, was found: " +
			"it is not a download of 실거래가 or of place codes, or its text needs another --encoding, such as utf-8")
	}
	return reader.Download, nil
}

type downloadReader struct {
	Download
	// title is what the lines above the header say the deals are.
	title   string
	header  columns
	regions map[string]address.Region
}

func (d *downloadReader) read(r row) error {
	filled := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
	holds := func(name string) bool {
		return slices.ContainsFunc(filled, func(cell string) bool { return strings.TrimSpace(cell) == name })
	}
	switch {
	case len(filled) == 0:
		return nil
	case holds("법정동코드") && !holds("계약년월"):
		d.header = columnsOf(r.cells)
		return nil
	case holds("시군구"):
		d.header = columnsOf(r.cells)
		return d.beginListing()
	case strings.HasPrefix(filled[0], "실거래구분"):
		d.title = strings.Join(filled, " ")
		return nil
	case d.header == nil, len(filled) == 1 && remark.MatchString(filled[0]):
		return nil
	}
	rec := record{r, d.header}
	if err := rec.whole(); err != nil {
		return err
	}
	read := d.readDeal
	if !d.header.has("시군구") {
		read = d.readCode
	}
	if err := read(rec); err != nil {
		return fmt.Errorf("row %d: %w", r.number, err)
	}
	return nil
}

// remark matches the lines above a second table, and the one that says that a search found nothing.
var remark = regexp.MustCompile(`^[□*※]| : |없습니다`)

func (d *downloadReader) beginListing() error {
	listing := market.Listing{Kind: market.Sale, Housing: d.housing(), Cities: map[string][]market.Deal{}}
	needed := []string{"계약년월", "계약일", "번지", "전용면적", "층", "거래금액(만원)", "해제사유발생일"}
	if d.header.has("전월세구분") || d.header.has("보증금(만원)") {
		listing.Kind, needed = market.Lease, append(needed[:5], "보증금(만원)", d.rentColumn())
	}
	if listing.Housing == market.House {
		needed[3], needed[4] = "연면적", "대지면적"
	}
	switch {
	case listing.Housing == "" && d.title != "":
		return fmt.Errorf("it says %q: only sales and leases of homes are read", d.title)
	case listing.Housing == "":
		return errors.New("it does not say what kind of housing it lists: keep the 실거래구분 line above the header")
	case listing.Useful():
		if missing := slices.DeleteFunc(needed, d.header.has); len(missing) > 0 {
			return fmt.Errorf("its header lacks %s", strings.Join(missing, ", "))
		}
	}
	d.Listings, d.title = append(d.Listings, listing), ""
	return nil
}

// housing goes by the title, or else by the columns that only one kind has.
func (d *downloadReader) housing() market.Housing {
	titled := func(word string) bool { return strings.Contains(d.title, word) }
	has := func(name string) bool { return d.title == "" && d.header.has(name) }
	switch {
	case titled("입주권"), has("분양권/입주권"), has("분/입구분"):
	case titled("단독"), has("도로조건") && has("주택유형"), has("연면적"):
		return market.House
	case titled("연립"), has("건물명"):
		return market.Villa
	case titled("아파트"), has("단지명") && (has("동") || has("주택유형")):
		return market.Apartment
	case titled("오피스텔"), has("단지명") && (has("매수") || has("갱신요구권사용")):
		return market.Officetel
	}
	return ""
}

func (d *downloadReader) rentColumn() string {
	if d.header.has("월세(만원)") {
		return "월세(만원)"
	}
	return "월세금(만원)"
}

func (d *downloadReader) readDeal(rec record) error {
	listing := d.Listings[len(d.Listings)-1]
	if !listing.Useful() {
		d.Masked++
		return nil
	}
	v := values{text: rec.text}
	place := rec.text("시군구")
	region, known := d.regions[place]
	if !known {
		if region, _ = address.RegionOf(place); region.Town == "" {
			v.refuse("시군구", "an address from the province down to the 동")
		}
		d.regions[place] = region
	}
	deal := market.Deal{
		Ward: region.Ward, Town: region.Town, Building: rec.text("단지명", "건물명"),
		Date:   v.date(v.number("계약년월", 200001, 220012, "a month such as 202605"), "계약일"),
		Direct: rec.text("거래유형") == "직거래", Renewal: rec.text("계약구분") == "갱신",
		Cancelled: rec.text("해제사유발생일") != "",
	}
	if listing.Housing == market.House {
		v.house(&deal, "번지", "연면적", "대지면적", "건축년도")
	} else {
		deal.Lot, deal.Area = lotIn(&v), v.area("전용면적")
		deal.Floor, deal.BuiltYear = v.floor("층"), v.year("건축년도")
	}
	if listing.Kind == market.Sale {
		deal.Amount = v.won("거래금액(만원)", 1)
	} else {
		deal.Amount, deal.Rent = v.won("보증금(만원)", 0), v.won(d.rentColumn(), 0)
	}
	listing.Cities[region.City] = append(listing.Cities[region.City], deal)
	return v.err
}

// madeADate matches what Excel makes of a lot such as 3-6 or 1-70: 03월 06일, Jan-70, 2026-03-06 or a day's number.
var madeADate = regexp.MustCompile(
	`(?i)\d[월/.]|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|^\d{5}$|^\d{2,4}-\d\d-\d\d`)

// lotIn takes the lot from 본번 and 부번 where it can, since Excel leaves those as numbers.
func lotIn(v *values) address.Lot {
	printed := v.text("번지")
	spoilt := madeADate.MatchString(printed)
	main, sub := v.text("본번"), cmp.Or(v.text("부번"), "0")
	if numeric := printed != "" && printed[0] <= '9'; strings.Trim(main, "0") != "" && (spoilt || numeric) {
		return address.LotOf(main + "-" + sub)
	}
	if spoilt {
		v.refuse("번지", "a lot: Excel has made a date of it, so import the file as it was downloaded")
	}
	return address.LotOf(printed)
}

// readCode reads a row of code.go.kr's table or of the ministry's. Those above the 동 are of no use.
func (d *downloadReader) readCode(rec record) error {
	v := values{text: rec.text}
	code := rec.text("법정동코드")
	if !tenDigits.MatchString(code) {
		v.refuse("법정동코드", "ten digits")
	}
	if !rec.has("폐지여부") && !rec.has("삭제일자") {
		return errors.New("the header has no 폐지여부 or 삭제일자 to say which codes are in force")
	}
	name := cmp.Or(rec.text("법정동명"),
		strings.Join([]string{rec.text("시도명"), rec.text("시군구명"), rec.text("읍면동명"), rec.text("리명")}, " "))
	if region, rest := address.RegionOf(name); region.Town != "" && rest == "" {
		retired := rec.text("폐지여부") == "폐지" || rec.text("삭제일자") != ""
		d.Codes = append(d.Codes, address.Code{Region: region, Digits: code, Retired: retired})
	}
	return v.err
}

var tenDigits = regexp.MustCompile(`^\d{10}$`)
