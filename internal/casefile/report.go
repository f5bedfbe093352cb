package casefile

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
)

// Report returns a completed job's report in a language. In the job's own, or if it cannot be put into the other, it
// is as it was stored.
func Report(ctx context.Context, db *store.Store, j *job.Job, lang locale.Language) (json.RawMessage, error) {
	var stored json.RawMessage
	lease := j.Terms()
	if err := db.Load(ctx, j.ID, store.Report, &stored); err != nil || lang == lease.Language {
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
	lease.Language = lang
	if translated, ok := explain.Translate(original, facts, lease); ok {
		return json.Marshal(translated)
	}
	return stored, nil
}
