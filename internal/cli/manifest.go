package cli

import (
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/deedcheck/deedcheck/internal/cli/manifest"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// shownFaults keeps the first ones on the screen.
const shownFaults = 30

// readManifest checks every row before any job starts, and says which columns count.
func (c *Command) readManifest(stderr io.Writer, defaults map[string]string) ([]home, *manifest.Sheet, error) {
	enc, err := htmlindex.Get(c.Encoding)
	if err != nil {
		return nil, nil, c.exit(exitUsage, "usage.encoding", nil)
	}
	sheet, err := manifest.Read(c.Manifest, enc, defaults)
	if faults, ok := errors.AsType[manifest.Faults](err); ok {
		for _, fault := range faults[:min(len(faults), shownFaults)] {
			fmt.Fprintln(stderr, plain(fault.In(c.Language)))
		}
		return nil, nil, c.exit(exitUsage, "manifest.faults", locale.Args{"path": c.Manifest, "count": len(faults)})
	} else if err != nil {
		return nil, nil, c.pathExit(c.Manifest, err)
	}
	read, unread := sheet.Headings()
	fmt.Fprintln(stderr, plain(messages.Say(c.Language, "manifest.read", locale.Args{"headings": read})))
	if unread != "" {
		fmt.Fprintln(stderr, plain(messages.Say(c.Language, "manifest.unread", locale.Args{"headings": unread})))
	}
	homes := make([]home, len(sheet.Homes))
	for i, row := range sheet.Homes {
		homes[i] = home{paths: row.Paths, fields: row.Fields, number: row.Row, inManifest: true}
	}
	return homes, sheet, nil
}

// listOf is the sheet of homes that came from no manifest.
func listOf(homes []home, language locale.Language) *manifest.Sheet {
	names := make([]string, len(homes))
	for i, h := range homes {
		names[i] = h.name()
	}
	return manifest.List(messages.Say(language, "label.file", nil), names)
}

func sheetResults(results []result, language locale.Language) manifest.Results {
	// The sheet names the files itself.
	sheet := manifest.Results{Language: language, Headings: headings(language)[1:], Rows: map[int][]any{}}
	for _, r := range results {
		row := r.home.number
		if !r.home.inManifest {
			row++
		}
		sheet.Rows[row] = resultCells(r, language)[1:]
	}
	return sheet
}
