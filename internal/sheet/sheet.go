// Package sheet reads the rows of a spreadsheet, saved as a workbook or as text.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// The ways in which a file cannot be read.
var (
	ErrOldWorkbook = errors.New("it is an .xls or a locked workbook: save it as .xlsx or CSV, with no password")
	ErrNoWorkbook  = errors.New("it is damaged, or is an archive and not an .xlsx workbook")
	ErrTooLarge    = errors.New("it unpacks to far more than a workbook of its size does: save it as CSV")
	ErrCutOff      = errors.New("it is cut off or damaged")
)

// Open returns the workbook that a file is, or nil if it is text.
func Open(content []byte, options excelize.Options) (*excelize.File, error) {
	switch {
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return nil, ErrOldWorkbook
	case !bytes.HasPrefix(content, []byte("PK")):
		return nil, nil
	}
	// With the two limits alike, no part is ever copied to the temp folder.
	options.UnzipSizeLimit = max(smallWorkbook, mostPacking*int64(len(content)))
	options.UnzipXMLSizeLimit = options.UnzipSizeLimit
	if err := checkSize(content, options.UnzipSizeLimit); err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(content), options)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoWorkbook, err)
	}
	return book, nil
}

// Excel for the Mac can end lines with a carriage return alone.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns text in an encoding that a byte order mark overrides.
func Decode(content []byte, enc encoding.Encoding) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), content)
	return lineEnds.Replace(norm.NFC.String(string(text))), err
}

// EachRow reads text whose cells a separator parts. A row's number is the one that Excel shows.
func EachRow(text string, separator rune, read func(number int, cells []string) error) error {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for linesInCells := 0; ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%w: %w", ErrCutOff, err)
		}
		line, _ := reader.FieldPos(0)
		if err := read(line-linesInCells, cells); err != nil {
			return err
		}
		for _, cell := range cells {
			linesInCells += strings.Count(cell, "\n")
		}
	}
}
