package cli

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/assess/broker"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// local analyses homes in this process. It stores nothing of them and asks no model.
type local struct {
	find    analysis.Finder
	extras  extras
	printer *report.Printer
}

func (l local) analyze(ctx context.Context, h home) (result, error) {
	options, err := h.options()
	if err != nil {
		return result{}, err
	}
	assessed, err := analysis.Run(ctx, h.paths, h.fields["password"], options, l.find)
	if err != nil {
		return result{}, err
	}
	r, written := result{home: h}, model.Compose(assessed, nil, "")
	r.job.Head = job.Head{
		Status: job.StatusCompleted, Options: options, SafetyLevel: string(written.SafetyLevel),
		Outcome: string(written.Decision.Outcome),
	}
	raw := map[readers.Kind][]json.RawMessage{}
	stored, err := assessed.Facts.Readings.Encode()
	if err := errors.Join(err, readers.AddRaw(raw, stored)); err != nil {
		return result{}, err
	}
	r.job.Readings, r.job.Papers = assessed.Facts.Readings.Registries(), analysis.Papers(raw)
	r.job.Market, r.job.Result = written.Market, &written
	// There is no job, so only these two parts of one are shown.
	for _, part := range []any{r.job.Head, r.job.Contents} {
		encoded, err := json.Marshal(part)
		if err := errors.Join(err, json.Unmarshal(encoded, &r.job.Fields)); err != nil {
			return result{}, err
		}
	}
	if l.extras.statement {
		r.statement = new(broker.Draft(assessed.Facts, options))
	}
	if l.extras.pdf {
		subject := r.subject()
		subject.Masked, subject.Office = l.extras.masked, l.extras.office
		r.pdf, r.pdfErr = l.printer.PDF(ctx, subject)
	}
	return r, nil
}

// options are as of today unless they name a day.
func (h home) options() (terms.Options, error) {
	options, err := terms.FromFields(h.fields)
	return options.Resolve(locale.Day(time.Now())), err
}
