package manifest

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/sheet"
)

// load finds the table in a file.
func load(content []byte, enc encoding.Encoding) (*Sheet, error) {
	// Without these a date would be shown month first.
	book, err := sheet.Open(content, excelize.Options{ShortDatePattern: "yyyy-mm-dd", LongDatePattern: "yyyy-mm-dd"})
	switch {
	case errors.Is(err, sheet.ErrOldWorkbook):
		return nil, fault("old_workbook", nil)
	case err != nil:
		return nil, fault("damaged", locale.Args{"cause": err})
	case book != nil:
		return loadWorkbook(book)
	}
	text, err := sheet.Decode(content, enc)
	if err != nil || strings.ContainsRune(text, utf8.RuneError) {
		return nil, fault("encoding", nil)
	}
	// Excel takes the separator from the computer's settings.
	for _, separator := range ",\t;" {
		s := &Sheet{}
		err := sheet.EachRow(text, separator, func(number int, texts []string) error {
			s.rows = append(s.rows, make([][]cell, number-1-len(s.rows))...)
			s.rows = append(s.rows, cellsOf(texts, nil))
			return nil
		})
		if found := s.findHeader(); found && err != nil {
			return nil, fault("damaged", locale.Args{"cause": err})
		} else if found {
			return s, nil
		}
	}
	return nil, fault("no_header", nil)
}

// loadWorkbook prefers the sheet that was open, which is the one that saving as CSV would give.
func loadWorkbook(book *excelize.File) (*Sheet, error) {
	properties, err := book.GetWorkbookProps()
	date1904 := err == nil && properties.Date1904 != nil && *properties.Date1904
	for _, name := range append([]string{book.GetSheetName(book.GetActiveSheetIndex())}, book.GetSheetList()...) {
		shown, shownErr := book.GetRows(name)
		raw, rawErr := book.GetRows(name, excelize.Options{RawCellValue: true})
		if err := errors.Join(shownErr, rawErr); err != nil {
			return nil, fault("damaged", locale.Args{"cause": err})
		}
		s := &Sheet{book: book, name: name, date1904: date1904}
		for i := range max(len(shown), len(raw)) {
			s.rows = append(s.rows, cellsOf(at(shown, i), at(raw, i)))
		}
		if s.findHeader() {
			return s, nil
		}
	}
	return nil, fault("no_header", nil)
}

func at[T any](items []T, i int) (item T) {
	if i < len(items) {
		item = items[i]
	}
	return item
}

func cellsOf(shown, raw []string) []cell {
	cells := make([]cell, max(len(shown), len(raw)))
	for i := range cells {
		cells[i] = cell{shown: at(shown, i), raw: at(raw, i)}
	}
	return cells
}

func (s *Sheet) findHeader() bool {
	s.header = slices.IndexFunc(s.rows, func(row []cell) bool {
		return slices.ContainsFunc(row, func(c cell) bool { return columnOf(c.text()).field == fileField })
	})
	return s.header >= 0
}

// isUncalculated reports whether a cell has a formula that no spreadsheet has worked out, as in a file that a program
// wrote. One that rightly comes to nothing is saved as empty text.
func (s *Sheet) isUncalculated(row, column int) bool {
	if s.book == nil || s.cell(row, column) != (cell{}) {
		return false
	}
	place, _ := excelize.CoordinatesToCellName(column+1, row+1) // The calls below refuse an empty one.
	if formula, _ := s.book.GetCellFormula(s.name, place); formula == "" {
		return false
	}
	value, err := s.book.CalcCellValue(s.name, place)
	kind, _ := s.book.GetCellType(s.name, place)
	return err == nil && value != "" || kind != excelize.CellTypeFormula
}
