// Package manifest reads a broker's sheet of listings, a row a home, and writes it again with results beside its own
// columns.
package manifest

import (
	"embed"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// Sheet is a table with a header that names a column of files.
type Sheet struct {
	// Homes are the rows that name files, in order.
	Homes []Home

	// rows begin with the sheet's first, and header is an index into them.
	rows    [][]cell
	header  int
	columns []column
	// book is nil if the sheet was text. name is the sheet's in it.
	book *excelize.File
	name string
	// date1904 is set if the book counts its days from 1904, as old ones from a Mac do.
	date1904 bool
}

// Home is one row.
type Home struct {
	// Row is the number that Excel shows.
	Row   int
	Paths []string
	// Fields are those of its upload.
	Fields map[string]string
}

// Faults are all that is wrong with a sheet.
type Faults []locale.Text

// Error leaves out the faults, which quote the sheet.
func (Faults) Error() string { return "the manifest has faults" }

func fault(key string, args locale.Args) Faults { return Faults{messages.Both(key, args)} }

// Read reads and checks a whole sheet. Its files are looked for beside it, and defaults stand in for its empty cells.
// The error is Faults unless the file cannot be opened.
func Read(path string, enc encoding.Encoding, defaults map[string]string) (*Sheet, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := load(content, enc)
	if err != nil {
		return nil, err
	}
	faults := s.readHeader()
	for i := s.header + 1; i < len(s.rows); i++ {
		faults = append(faults, s.readRow(i, filepath.Dir(path), defaults)...)
	}
	switch {
	case len(faults) > 0:
		return nil, faults
	case len(s.Homes) == 0:
		return nil, fault("no_rows", locale.Args{"row": s.header + 1})
	}
	return s, nil
}

func (s *Sheet) cell(row, column int) cell { return at(s.rows[row], column) }

func (s *Sheet) faultAt(row, column int, cause locale.Text) locale.Text {
	letters, _ := excelize.ColumnNumberToName(column + 1) // Past Excel's last column there are none.
	return messages.Both("cell", locale.Args{
		"row": row + 1, "column": letters, "heading": s.cell(s.header, column).text(), "cause": cause,
	})
}

// readRow passes over a row that has neither a file nor a term, as a remark below the table has not.
func (s *Sheet) readRow(row int, folder string, defaults map[string]string) (faults Faults) {
	home, given := Home{Row: row + 1, Fields: map[string]string{}}, false
	for i, c := range s.columns {
		value, cause := c.value(s.cell(row, i), s.date1904)
		if c.loose && (s.hasOwn(row, c.field) || c.isRemark(value)) {
			continue
		}
		if c.field != "" && s.isUncalculated(row, i) {
			cause = new(messages.Both("uncalculated", nil))
		}
		if value == "" && cause == nil {
			continue
		}
		if given = true; cause == nil {
			cause = home.set(c.field, value, folder)
		}
		if cause != nil {
			faults = append(faults, s.faultAt(row, i, *cause))
		}
	}
	switch {
	case len(s.rows[row]) > len(s.columns) && s.book == nil && !blank(s.rows[row][len(s.columns):]):
		// An unquoted 300,000,000 moves every cell after it.
		return fault("too_wide", locale.Args{"row": row + 1})
	case len(faults) > 0 || !given:
		return faults
	case len(home.Paths) == 0:
		return Faults{s.faultAt(row, s.columnFor(fileField), messages.Both("no_file", nil))}
	}
	home.fillFrom(defaults)
	// Terms that are each right can still contradict one another.
	if wrong := check(home.Fields); wrong != nil {
		return Faults{s.faultAt(row, max(s.columnFor(wrong.Field), 0), wrong.Message())}
	}
	s.Homes = append(s.Homes, home)
	return nil
}

// hasOwn reports whether a row gives a field under the option's own heading.
func (s *Sheet) hasOwn(row int, field string) bool {
	own := slices.IndexFunc(s.columns, func(c column) bool { return c.field == field && !c.loose })
	return own >= 0 && !slices.Contains(nothing, s.cell(row, own).text())
}

// fillFrom adds the defaults of the fields that the row leaves out. One typed with its rent gives both sums.
func (h *Home) fillFrom(defaults map[string]string) {
	own := terms.Patch{"deposit": terms.Typed(h.Fields["deposit"]), "rent": terms.Typed(h.Fields["rent"])}
	own, _ = own.WithRentApart() // The caller checks the fields.
	for field, value := range defaults {
		if h.Fields[field] == "" && own[field] == "" {
			h.Fields[field] = value
		}
	}
}

// set returns the cause for which it cannot.
func (h *Home) set(field, value, folder string) *locale.Text {
	if field == fileField {
		paths, cause := findFiles(folder, value, separators)
		h.Paths = append(h.Paths, paths...)
		return cause
	}
	h.Fields[field] = value
	if wrong := check(map[string]string{field: value}); wrong != nil {
		return &wrong.Cause
	}
	return nil
}

func check(fields map[string]string) *terms.FieldError {
	_, err := terms.FromFields(fields)
	wrong, _ := errors.AsType[*terms.FieldError](err)
	return wrong
}

// columnFor returns the first column of a field, or -1.
func (s *Sheet) columnFor(field string) int {
	return slices.IndexFunc(s.columns, func(c column) bool { return c.field == field })
}

func blank(cells []cell) bool {
	return !slices.ContainsFunc(cells, func(c cell) bool { return c.text() != "" })
}

// Headings returns those of the columns that were read, and those of the rest.
func (s *Sheet) Headings() (read, unread string) {
	var lists [2][]string
	for i, c := range s.columns {
		if heading := s.cell(s.header, i).text(); c.field != "" {
			lists[0] = append(lists[0], heading)
		} else if heading != "" && !c.stale {
			lists[1] = append(lists[1], heading)
		}
	}
	return strings.Join(lists[0], ", "), strings.Join(lists[1], ", ")
}
