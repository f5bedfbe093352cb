package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/deedcheck/deedcheck/internal/cli/manifest"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// output writes each result as soon as it is in, so an interrupted run keeps what it had. A sheet can only be written
// whole, and waits for close.
type output struct {
	sinks  []func(result) error
	sheets []func([]result) error
	files  []*replacement
	// analysed says that some home has its result.
	analysed bool
	// err is the first failure to write.
	err error
}

// openOutput takes the manifest's sheet, or nil.
func (c *Command) openOutput(stdout io.Writer, homes []home, sheet *manifest.Sheet) (*output, error) {
	if c.CSV == "-" && (c.JSON || c.BrokerStatement) {
		return nil, c.exit(exitUsage, "usage.two_formats", nil)
	}
	if err := cmp.Or(c.checkSheetName(c.CSV), c.checkSheetName(c.XLSX), c.checkPDF(len(homes))); err != nil {
		return nil, err
	}
	out := &output{sinks: []func(result) error{c.savePDF}}
	if err := c.openSheets(out, stdout, homes, sheet); err != nil {
		out.sheets = nil
		_ = out.close(nil) // The first failure is the one to tell.
		return nil, c.exit(exitUsage, "usage.csv_file", locale.Args{"cause": err})
	}
	switch width := terminalWidth(stdout); {
	case c.JSON:
		out.add(stdout, jsonLine)
	case c.CSV != "-":
		out.add(stdout, func(r result) []byte { return textReport(r, c.Language, width, c.Full) })
	}
	return out, nil
}

// checkSheetName keeps results from being written over what they came from.
func (c *Command) checkSheetName(path string) error {
	target, targetErr := os.Stat(path)
	source, sourceErr := os.Stat(c.Manifest)
	switch {
	case document.HasExtension(path):
		// In `analyze --csv *.pdf` the first registry would be taken for the CSV file, and lost.
		return c.exit(exitUsage, "usage.csv_name", locale.Args{"path": path})
	case targetErr == nil && sourceErr == nil && os.SameFile(target, source):
		return c.exit(exitUsage, "usage.manifest_name", locale.Args{"path": path})
	}
	return nil
}

func (c *Command) openSheets(out *output, stdout io.Writer, homes []home, sheet *manifest.Sheet) (err error) {
	if c.CSV != "" {
		to := stdout
		if c.CSV != "-" {
			if to, err = out.create(c.CSV); err != nil {
				return err
			}
		}
		if sheet == nil {
			_, out.err = to.Write(csvTable(headings(c.Language)))
			out.add(to, func(r result) []byte { return csvRow(r, c.Language) })
		} else {
			out.sheets = append(out.sheets, func(results []result) error {
				_, err := to.Write(csvTable(sheet.Table(sheetResults(results, c.Language))...))
				return err
			})
		}
	}
	if c.XLSX == "" {
		return nil
	}
	to, err := out.create(c.XLSX)
	out.sheets = append(out.sheets, func(results []result) error {
		return cmp.Or(sheet, listOf(homes, c.Language)).WriteWorkbook(to, sheetResults(results, c.Language))
	})
	return err
}

func (o *output) create(path string) (io.Writer, error) {
	file, err := replace(path)
	if err == nil {
		o.files = append(o.files, file)
	}
	return file, err
}

func (o *output) add(to io.Writer, format func(result) []byte) {
	o.sinks = append(o.sinks, func(r result) error {
		_, err := to.Write(format(r))
		return err
	})
}

func (o *output) write(r result) {
	o.analysed = true
	for _, sink := range o.sinks {
		o.err = cmp.Or(o.err, sink(r))
	}
}

func (o *output) close(results []result) error {
	for _, write := range o.sheets {
		o.err = cmp.Or(o.err, write(results))
	}
	// A run that analysed nothing has nothing to put in the place of yesterday's results.
	keep := o.err == nil && o.analysed
	for _, file := range o.files {
		o.err = cmp.Or(o.err, file.finish(keep))
	}
	return o.err
}

// jsonLine is the job as the API shows it, with the file's path and any error added.
func jsonLine(r result) []byte {
	line := map[string]any{"file": r.home.name()}
	for name, value := range r.job.Fields {
		line[name] = value
	}
	if r.home.inManifest {
		line["row"] = r.home.number
	}
	if reference := r.home.fields["reference"]; reference != "" {
		line["reference"] = reference
	}
	if r.statement != nil {
		line["brokerStatement"] = r.statement
	}
	if r.failure != nil {
		line["error"] = r.failure
	}
	encoded, _ := json.Marshal(line) // It holds only strings, numbers, and JSON that has been parsed.
	return safeJSON(encoded)
}

// safeJSON makes a line of it. JSON escapes only the C0 controls; the others can stand nowhere but in its strings.
func safeJSON(encoded []byte) []byte {
	var safe bytes.Buffer
	for _, char := range string(encoded) {
		if steersTerminal(char) {
			fmt.Fprintf(&safe, `\u%04x`, char)
		} else {
			safe.WriteRune(char)
		}
	}
	return append(safe.Bytes(), '\n')
}
