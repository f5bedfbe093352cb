package cli

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/cli/client"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// local analyses homes in this process, by the steps of a job. It stores nothing of them and asks no model.
type local struct {
	finder  lookup.Finder
	extras  extras
	printer *report.Printer
}

func (l local) analyze(ctx context.Context, h home) (result, error) {
	facts, options, err := readHome(ctx, h)
	if err != nil {
		return result{}, err
	}
	found, err := casefile.LookUp(ctx, l.finder, facts, options.AsOf, lookup.Services)
	if err != nil {
		return result{}, err
	}
	facts.Market = &found
	if wrong, ok := errors.AsType[*terms.FieldError](assess.CheckEntries(facts, options)); ok {
		return result{home: h, failure: &failure{job.CodeEntryNotFound, wrong.Message().In(options.Language)}}, nil
	}
	report := explain.Compose(explain.Case{Facts: facts, Options: options, Report: assess.Assess(facts, options)}, nil, "")
	r := result{home: h, job: client.Job{Status: job.StatusCompleted, Readings: facts.Registries, Result: &report}}
	fields, err := json.Marshal(map[string]any{
		"status": r.job.Status, "safetyLevel": report.SafetyLevel, "options": options, "readings": facts.Registries,
		"ledgers": append([]ledger.Ledger{}, facts.Ledgers...), "market": report.Market, "result": report,
	})
	if err == nil {
		err = json.Unmarshal(fields, &r.job.Fields)
	}
	if l.extras.statement {
		r.statement = new(assess.DraftStatement(facts, options))
	}
	if l.extras.pdf {
		subject := r.subject()
		subject.Masked = l.extras.masked
		r.pdf, r.pdfErr = l.printer.PDF(ctx, subject)
	}
	return r, err
}

// readHome returns what a home's files say, and its terms as of today unless they name a day.
func readHome(ctx context.Context, h home) (assess.Facts, terms.Options, error) {
	options, err := terms.FromFields(h.fields)
	if err != nil {
		return assess.Facts{}, options, err
	}
	files := make([]document.File, len(h.paths))
	for i, path := range h.paths {
		files[i].Name = norm.NFC.String(filepath.Base(path))
		if files[i].Content, err = document.Load(path); err != nil {
			return assess.Facts{}, options, err
		}
	}
	facts, err := casefile.ReadFiles(ctx, files, h.fields["password"])
	return facts, options.Resolve(job.Day(time.Now())), err
}
