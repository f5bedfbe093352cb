package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// output writes each result as soon as it is in, so an interrupted run keeps what it had.
type output struct {
	sinks   []sink
	csvFile *os.File
	// err is the first failure to write.
	err error
}

type sink struct {
	to     io.Writer
	format func(result) []byte
}

func (c *Command) openOutput(stdout io.Writer, homes []home) (*output, error) {
	out := &output{}
	switch {
	case c.CSV == "-" && c.JSON:
		return nil, c.exit(exitUsage, "usage.two_formats", nil)
	case c.CSV == "-":
		out.addCSV(stdout, c.Language)
		return out, nil
	case hasRegistryExtension(c.CSV):
		// In `analyze --csv *.pdf` the first registry would be taken for the CSV file, and lost.
		return nil, c.exit(exitUsage, "usage.csv_name", locale.Args{"path": c.CSV})
	case c.CSV != "":
		var err error
		if out.csvFile, err = os.Create(c.CSV); err != nil {
			return nil, c.exit(exitUsage, "usage.csv_file", locale.Args{"cause": err})
		}
		out.addCSV(out.csvFile, c.Language)
	}
	if c.JSON {
		out.sinks = append(out.sinks, sink{stdout, jsonLine})
		return out, nil
	}
	width := terminalWidth(stdout)
	out.sinks = append(out.sinks, sink{stdout, func(r result) []byte {
		return textReport(r, c.Language, width, c.Full || !r.home.fromFolder || len(homes) == 1)
	}})
	return out, nil
}

func (o *output) addCSV(to io.Writer, language locale.Language) {
	o.put(to, csvHeader(language))
	o.sinks = append(o.sinks, sink{to, func(r result) []byte { return csvRow(r, language) }})
}

func (o *output) write(r result) {
	for _, s := range o.sinks {
		o.put(s.to, s.format(r))
	}
}

func (o *output) put(to io.Writer, data []byte) {
	_, err := to.Write(data)
	o.err = cmp.Or(o.err, err)
}

func (o *output) close() error {
	if o.csvFile == nil {
		return o.err
	}
	return cmp.Or(o.err, o.csvFile.Close())
}

// jsonLine is the job as the API shows it, with the file's path and any error added.
func jsonLine(r result) []byte {
	line := map[string]any{"file": r.home.name()}
	for name, value := range r.job.Fields {
		line[name] = value
	}
	if r.failure != nil {
		line["error"] = r.failure
	}
	encoded, _ := json.Marshal(line) // It holds only strings, and JSON that has been parsed.
	// JSON escapes only the C0 controls. The others can stand nowhere but in its strings.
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
