package publicdata

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/sheet"
)

// row is a row of a spreadsheet. Its number is the one that Excel shows.
type row struct {
	number int
	cells  []string
	// padded is set where the format drops a row's empty last cells, so that a short row was not cut off.
	padded bool
}

// eachRow reads the rows of a workbook's sheets, or of a text in an encoding that a byte order mark overrides.
func eachRow(content []byte, enc encoding.Encoding, read func(row) error) error {
	book, err := sheet.Open(content, excelize.Options{})
	if err != nil {
		return err
	} else if book != nil {
		defer book.Close()
		return readWorkbook(book, read)
	}
	text, err := sheet.Decode(content, enc)
	separator := afterKeyColumn.FindStringSubmatch(text)
	if err != nil || separator == nil {
		return err
	}
	return sheet.EachRow(text, rune(separator[1][0]), func(number int, cells []string) error {
		return read(row{number: number, cells: cells})
	})
}

// afterKeyColumn finds the separator, which Excel takes from the computer's settings, in the header.
var afterKeyColumn = regexp.MustCompile(`(?:시군구|법정동코드|계약년월)[" ]*([,;\t|])`)

func readWorkbook(book *excelize.File, read func(row) error) error {
	for _, name := range book.GetSheetList() {
		// Raw values are the same whatever format a column was given.
		rows, err := book.GetRows(name, excelize.Options{RawCellValue: true})
		if err != nil {
			return fmt.Errorf("%w: %w", sheet.ErrNoWorkbook, err)
		}
		for n, cells := range rows {
			if err := read(row{number: n + 1, cells: cells, padded: true}); err != nil {
				return err
			}
		}
	}
	return nil
}

// columns are a header's places by name.
type columns map[string]int

var unitOfArea = strings.NewReplacer(" ", "", "(m2)", "")

func columnsOf(header []string) columns {
	found := columns{}
	for i, name := range header {
		if name = unitOfArea.Replace(norm.NFKC.String(strings.TrimSpace(name))); name != "" {
			found[name] = i
		}
	}
	return found
}

func (c columns) has(name string) bool {
	_, found := c[name]
	return found
}

// record is a row under a header.
type record struct {
	row
	columns
}

// text returns the value in the first of some columns that the header has. The ministry writes "-" for none.
func (r record) text(names ...string) string {
	for _, name := range names {
		if i, found := r.columns[name]; found && i < len(r.cells) {
			if value := strings.TrimSpace(r.cells[i]); value != "-" {
				return value
			}
		}
	}
	return ""
}

// whole gives an error for a row that stops short of its header.
func (r record) whole() error {
	if !r.padded && len(r.cells) < len(r.columns) {
		return fmt.Errorf("row %d has %d cells of %d: the file is cut off", r.number, len(r.cells), len(r.columns))
	}
	return nil
}
