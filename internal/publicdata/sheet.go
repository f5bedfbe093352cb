package publicdata

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// row is a row of a spreadsheet. Its number is the line or the row that an editor shows.
type row struct {
	number int
	cells  []string
	// padded is set where the format drops a row's empty last cells, so that a short row was not cut off.
	padded bool
}

// eachRow reads the rows of a workbook's sheets, or of a text in an encoding that a byte order mark overrides.
func eachRow(content []byte, enc encoding.Encoding, read func(row) error) error {
	switch {
	case bytes.HasPrefix(content, []byte("PK")):
		return readWorkbook(content, read)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return errors.New("it is an .xls or a locked workbook: save it as .xlsx or CSV, with no password")
	}
	return readText(content, enc, read)
}

// afterKeyColumn finds the separator, which Excel takes from the computer's settings, in the header.
var afterKeyColumn = regexp.MustCompile(`(?:시군구|법정동코드|계약년월)[" ]*([,;\t|])`)

// Excel for the Mac can end lines with a carriage return alone.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readText(content []byte, enc encoding.Encoding, read func(row) error) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), content)
	if err != nil {
		return err
	}
	text = []byte(lineEnds.Replace(norm.NFC.String(string(text))))
	separator := afterKeyColumn.FindSubmatch(text)
	if separator == nil {
		return nil
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = rune(separator[1][0]), -1
	reader.TrimLeadingSpace = reader.Comma != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("it is cut off or damaged: %w", err)
		}
		line, _ := reader.FieldPos(0)
		if err := read(row{number: line, cells: cells}); err != nil {
			return err
		}
	}
}

func readWorkbook(content []byte, read func(row) error) error {
	const damaged = "it is damaged, or is an archive and not an .xlsx workbook: %w"
	// Raw values are the same whatever format a column was given.
	raw := excelize.Options{RawCellValue: true}
	book, err := excelize.OpenReader(bytes.NewReader(content), raw)
	if err != nil {
		return fmt.Errorf(damaged, err)
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		rows, err := book.GetRows(sheet, raw)
		if err != nil {
			return fmt.Errorf(damaged, err)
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
