package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/cli/client"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
)

func (c *Command) pdfIsOneFile() bool { return strings.EqualFold(filepath.Ext(c.PDF), ".pdf") }

// checkPDF makes sure that the PDFs have a place to go.
func (c *Command) checkPDF(homes int) error {
	folder := c.PDF
	switch {
	case c.PDF == "" && (c.Mask || c.Office != ""):
		return c.exit(exitUsage, "usage.mask", nil)
	case c.PDF == "":
		return nil
	case !c.pdfIsOneFile():
	case !mayOverwrite(c.PDF):
		// In `analyze --pdf *.pdf` the first registry would be taken for the report, and lost.
		return c.exit(exitUsage, "usage.pdf_name", locale.Args{"path": c.PDF})
	case homes > 1:
		return c.exit(exitUsage, "usage.pdf_folder", nil)
	default:
		folder = filepath.Dir(c.PDF)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return c.exit(exitUsage, "usage.output", locale.Args{"cause": err})
	}
	return nil
}

// mayOverwrite allows only an earlier report to be replaced.
func mayOverwrite(path string) bool {
	content, err := document.Load(path)
	return err != nil || bytes.Contains(content, []byte("/Creator ("+report.Creator+")"))
}

// unprintable characters can come from a cell, which may have several lines.
var unprintable = regexp.MustCompile(`\pC`)

// savePDF numbers the files of a folder, since two homes may have the same name.
func (c *Command) savePDF(r result) error {
	if refused, ok := errors.AsType[*client.Error](r.pdfErr); ok {
		return errors.New(refused.Message)
	} else if r.pdf == nil || r.pdfErr != nil {
		return r.pdfErr
	}
	path := c.PDF
	if !c.pdfIsOneFile() {
		first := filepath.Base(r.home.paths[0])
		first = strings.TrimSuffix(first, filepath.Ext(first))
		name := []rune(norm.NFC.String(cmp.Or(r.home.fields["reference"], first)))
		short := document.SafeName(unprintable.ReplaceAllString(string(name[:min(len(name), 60)]), "_"))
		path = filepath.Join(c.PDF, fmt.Sprintf("%02d-%s.pdf", r.home.number, short))
	}
	if !mayOverwrite(path) {
		return errors.New(messages.Say(c.Language, "usage.pdf_name", locale.Args{"path": path}))
	}
	file, err := replace(path)
	if err != nil {
		return err
	}
	_, err = file.Write(r.pdf)
	return errors.Join(err, file.finish(err == nil))
}
