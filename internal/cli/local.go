package cli

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/casefile"
	"github.com/deedcheck/deedcheck/internal/client"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/form"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/ledger"
	"github.com/deedcheck/deedcheck/internal/lookup"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// local analyses homes in this process, by the steps of a job. It stores nothing of them and asks no model.
type local struct {
	finder  lookup.Finder
	extras  extras
	printer *form.Printer
}

func (l local) analyze(ctx context.Context, h home) (result, error) {
	facts, said, err := readHome(ctx, h)
	if err != nil {
		return result{}, err
	}
	found, err := casefile.LookUp(ctx, l.finder, facts, said.AsOf, lookup.Services)
	if err != nil {
		return result{}, err
	}
	facts.Market = &found
	if wrong, ok := errors.AsType[*terms.FieldError](assess.CheckEntries(facts, said)); ok {
		return result{home: h, failure: &failure{job.CodeEntryNotFound, wrong.Message().In(said.Language)}}, nil
	}
	report := explain.Compose(explain.Case{Facts: facts, Terms: said, Report: assess.Assess(facts, said)}, nil, "")
	r := result{home: h, job: client.Job{Status: job.StatusCompleted, Readings: facts.Registries, Result: &report}}
	fields, err := json.Marshal(map[string]any{
		"status": r.job.Status, "safetyLevel": report.SafetyLevel, "options": said, "readings": facts.Registries,
		"ledgers": append([]ledger.Ledger{}, facts.Ledgers...), "market": report.Market, "result": report,
	})
	if err == nil {
		err = json.Unmarshal(fields, &r.job.Fields)
	}
	if l.extras.statement {
		r.statement = new(assess.DraftStatement(facts, said))
	}
	if l.extras.pdf {
		subject := r.subject()
		subject.Masked = l.extras.masked
		r.pdf, r.pdfErr = l.printer.PDF(ctx, subject)
	}
	return r, err
}

// readHome returns what a home's files say, and its terms as of today unless they name a day.
func readHome(ctx context.Context, h home) (assess.Facts, terms.Terms, error) {
	said, err := terms.FromFields(h.fields)
	if err != nil {
		return assess.Facts{}, said, err
	}
	files := make([]document.File, len(h.paths))
	for i, path := range h.paths {
		files[i].Name = norm.NFC.String(filepath.Base(path))
		if files[i].Content, err = document.Load(path); err != nil {
			return assess.Facts{}, said, err
		}
	}
	facts, err := casefile.ReadFiles(ctx, files, h.fields["password"])
	return facts, said.Resolve(job.Day(time.Now())), err
}
