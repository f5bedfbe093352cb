package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"
)

const (
	// A workbook may unpack to smallWorkbook bytes, or to mostPacking times its size. Real ones reach about 12 times.
	smallWorkbook, mostPacking = 16 << 20, 30
	// mostSkipped bounds the rows and cells that a workbook leaves out, since each is filled in when it is read. One
	// stray cell in Excel's last row skips a million.
	mostSkipped = 1_500_000
)

// checkSize refuses a workbook that would take much more memory than its size suggests.
func checkSize(content []byte, limit int64) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoWorkbook, err)
	}
	for _, part := range archive.File {
		// The reader fails on a part that is longer than it says.
		if limit -= int64(min(part.UncompressedSize64, 1<<40)); limit < 0 {
			return ErrTooLarge
		}
	}
	skipped := 0
	for _, part := range archive.File {
		// A part that cannot be opened is the library's to refuse.
		if text, err := part.Open(); err == nil {
			skipped += skippedIn(text)
			_ = text.Close()
		}
		if skipped > mostSkipped {
			return ErrTooLarge
		}
	}
	return nil
}

func skippedIn(part io.Reader) (skipped int) {
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for row, column := 0, 0; ; {
		token, err := decoder.RawToken()
		if err != nil {
			return skipped
		}
		element, _ := token.(xml.StartElement)
		if element.Name.Local == "row" {
			column = 0
		}
		for _, attribute := range element.Attr {
			switch {
			case attribute.Name.Local != "r":
			case element.Name.Local == "row":
				next, _ := strconv.Atoi(attribute.Value)
				skipped, row = skipped+min(max(next-row-1, 0), mostSkipped+1), next
			case element.Name.Local == "c":
				next, _, _ := excelize.CellNameToCoordinates(attribute.Value)
				skipped, column = skipped+max(next-column-1, 0), next
			}
		}
	}
}
