package manifest

import (
	"errors"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Results are the columns to put beside a sheet's own.
type Results struct {
	Language locale.Language
	Headings []string
	// Rows are by Home.Row. A value is a string, or an int64 for a sum.
	Rows map[int][]any
}

// List returns a sheet of one column, for results that have no manifest. Its rows are numbered from 2.
func List(heading string, names []string) *Sheet {
	s := &Sheet{columns: []column{{field: fileField}}}
	for _, text := range append([]string{heading}, names...) {
		s.rows = append(s.rows, []cell{{shown: text}})
	}
	return s
}

// resultHeadings marks those that the sheet has too, and those that would be read as terms if it were run again.
func (s *Sheet) resultHeadings(results Results) (marked []any) {
	headings := s.cellsUpTo(s.header, len(s.columns))
	for _, heading := range results.Headings {
		taken := slices.ContainsFunc(headings, func(own string) bool {
			return plainHeading(own) == plainHeading(heading)
		})
		if taken || columnOf(heading).field != "" {
			heading = messages.Say(results.Language, "result", locale.Args{"heading": heading})
		}
		marked = append(marked, heading)
	}
	return marked
}

// width counts the columns up to the last that has anything in it, with or without a heading.
func (s *Sheet) width() (width int) {
	for _, row := range s.rows[s.header:] {
		for i, c := range row {
			if c.text() != "" {
				width = max(width, i+1)
			}
		}
	}
	return width
}

func (s *Sheet) cellsUpTo(row, width int) (texts []string) {
	for i := range width {
		if !at(s.columns, i).stale {
			texts = append(texts, s.cell(row, i).shown)
		}
	}
	return texts
}

// Table returns the header and the rows under it that are not empty, as Excel shows them, each with its results.
func (s *Sheet) Table(results Results) (table [][]any) {
	width := s.width()
	for i := s.header; i < len(s.rows); i++ {
		if blank(s.rows[i]) {
			continue
		}
		var row []any
		for _, text := range s.cellsUpTo(i, width) {
			row = append(row, text)
		}
		added := make([]any, len(results.Headings))
		if copy(added, results.Rows[i+1]); i == s.header {
			added = s.resultHeadings(results)
		}
		table = append(table, append(row, added...))
	}
	return table
}

// WriteWorkbook writes the workbook that the sheet came in, with its formats and its other sheets, or else a new one.
// Text is stored as text, so it cannot become a formula. It can be called once.
func (s *Sheet) WriteWorkbook(to io.Writer, results Results) error {
	width := s.width()
	book, name, err := s.ownWorkbook(width)
	first := len(s.cellsUpTo(s.header, width)) + 1
	place := func(column, row int) string {
		name, _ := excelize.CoordinatesToCellName(first+column, row) // The calls below refuse an empty one.
		return name
	}
	sums, sumsErr := book.NewStyle(&excelize.Style{NumFmt: 3})
	bold, boldErr := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	headings, last := s.resultHeadings(results), len(results.Headings)-1
	from, _ := excelize.ColumnNumberToName(first)
	until, _ := excelize.ColumnNumberToName(first + last)
	err = errors.Join(err, sumsErr, boldErr, book.SetColWidth(name, from, until, 16),
		book.SetSheetRow(name, place(0, s.header+1), &headings),
		book.SetCellStyle(name, place(0, s.header+1), place(last, s.header+1), bold))
	for row, values := range results.Rows {
		err = errors.Join(err, book.SetSheetRow(name, place(0, row), &values),
			book.SetCellStyle(name, place(0, row), place(last, row), sums))
	}
	if err != nil {
		return err
	}
	return book.Write(to)
}

func (s *Sheet) ownWorkbook(width int) (book *excelize.File, name string, err error) {
	if s.book != nil {
		for i, c := range slices.Backward(s.columns) {
			if letters, _ := excelize.ColumnNumberToName(i + 1); c.stale {
				err = errors.Join(err, s.book.RemoveCol(s.name, letters))
			}
		}
		return s.book, s.name, err
	}
	book = excelize.NewFile()
	name = book.GetSheetName(0)
	for i := range s.rows {
		start, _ := excelize.CoordinatesToCellName(1, i+1)
		err = errors.Join(err, book.SetSheetRow(name, start, new(s.cellsUpTo(i, width))))
	}
	return book, name, errors.Join(err, book.SetColWidth(name, "A", "A", 24))
}
