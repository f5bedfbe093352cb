package casefile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/store"
)

// Report returns a completed job's report in a language. In the job's own, or if it cannot be put into the other, it
// is as it was stored.
func Report(ctx context.Context, db *store.Store, j *job.Job, lang locale.Language) (json.RawMessage, error) {
	var stored json.RawMessage
	options := j.ResolvedOptions()
	if err := db.Load(ctx, j.ID, store.Report, &stored); err != nil || lang == options.Language {
		return stored, err
	}
	var original explain.Report
	if err := json.Unmarshal(stored, &original); err != nil {
		return nil, fmt.Errorf("decode the report of %s: %w", j.ID, err)
	}
	facts, err := LookedUp(ctx, db, j)
	if err != nil {
		return nil, err
	}
	options.Language = lang
	if translated, ok := analysis.Translate(original, facts, options); ok {
		return json.Marshal(translated)
	}
	return stored, nil
}

// Printable returns a completed job's report with all that its PDF shows.
func Printable(ctx context.Context, db *store.Store, j *job.Job, lang locale.Language) (report.Subject, error) {
	subject := report.Subject{Reference: j.Reference}
	report, reportErr := Report(ctx, db, j, lang)
	facts, factsErr := LookedUp(ctx, db, j)
	comparison, comparisonErr := db.Comparison(ctx, j)
	if err := errors.Join(reportErr, factsErr, comparisonErr); err != nil {
		return subject, err
	}
	err := json.Unmarshal(report, &subject.Report)
	if changes := comparison.In(subject.Report.Language); changes != nil && err == nil {
		err = json.Unmarshal(changes, &subject.Changes)
	}
	// A report of version 1 has no hashes.
	subject.Readings, subject.Report.Files = facts.Readings.Registries(), facts.Files
	return subject, err
}
