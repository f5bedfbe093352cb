package trial

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Case is one home to ask about.
type Case struct {
	Name    string
	Files   []string
	Options terms.Options
}

// FindPDFs makes a case of each named file, whatever it is called, and of each PDF in a named folder.
func FindPDFs(paths []string, options terms.Options) (cases []Case, err error) {
	for _, path := range paths {
		files := []string{path}
		if info, err := os.Stat(path); err != nil {
			return nil, err
		} else if info.IsDir() {
			if files, err = document.FilesUnder(path); err != nil {
				return nil, err
			}
		}
		for _, file := range files {
			if file == path || strings.EqualFold(filepath.Ext(file), ".pdf") {
				cases = append(cases, Case{Name: file, Files: []string{file}, Options: options})
			}
		}
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("no PDF in %s", strings.Join(paths, ", "))
	}
	return cases, nil
}

// ReadCasebook reads JSON lines, whose files are in folder. A case that gives no language or stage takes the lease's.
func ReadCasebook(path, folder string, options terms.Options) (cases []Case, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF")))); lines.More(); {
		var line struct {
			Name, File string
			With       []string
			Options    terms.Patch
		}
		fields := map[string]string{"language": string(options.Language), "stage": string(options.Stage)}
		undecoded := lines.Decode(&line)
		for name, value := range line.Options {
			fields[name] = string(value)
		}
		c := Case{Name: cmp.Or(line.Name, line.File)}
		c.Options, err = terms.FromFields(fields)
		if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
			err = errors.New(wrong.Message().English)
		}
		if undecoded != nil || err != nil {
			return nil, fmt.Errorf("%s, case %d: %w", path, len(cases)+1, cmp.Or(undecoded, err))
		}
		for _, file := range append([]string{line.File}, line.With...) {
			c.Files = append(c.Files, filepath.Join(folder, file))
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// assessed looks nothing up, so all that it knows of the market is in a case's ledgers.
func (c Case) assessed(ctx context.Context) (_ explain.Case, err error) {
	files := make([]document.File, len(c.Files))
	for i, path := range c.Files {
		if files[i].Content, err = document.Load(path); err != nil {
			return explain.Case{}, err
		}
	}
	facts, err := casefile.ReadFiles(ctx, files, "")
	if err != nil {
		return explain.Case{}, err
	}
	options := c.Options.Resolve(job.Day(time.Now()))
	facts.Market = &market.Market{AsOf: options.AsOf}
	assess.AddLedgers(facts, facts.Market)
	if err := assess.CheckEntries(facts, options); err != nil {
		return explain.Case{}, err
	}
	return explain.Case{Facts: facts, Options: options, Report: assess.Assess(facts, options)}, nil
}
