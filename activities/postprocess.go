package activities

import (
	"context"
	"errors"

	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

// PostProcessInput asks for a job's report.
type PostProcessInput struct {
	JobID     string `json:"jobId"`
	UsesModel bool   `json:"usesModel,omitempty"`
	// ModelFailure is the cause, if the model could not answer.
	ModelFailure string `json:"modelFailure,omitempty"`
}

// PostProcessResult is the verdict, and how many of the model's passages grounding kept and dropped.
type PostProcessResult struct {
	Verdict string `json:"verdict"`
	Kept    int    `json:"kept,omitempty"`
	Dropped int    `json:"dropped,omitempty"`
}

// PostProcess checks the model's answer against the facts, unmasks it and stores the report.
func (a *Activities) PostProcess(ctx context.Context, in PostProcessInput) (PostProcessResult, error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	_, subject, err := a.loadAssessed(ctx, in.JobID)
	if err != nil {
		return PostProcessResult{}, classify(err)
	}
	var answer *model.Answer
	if in.UsesModel {
		// Look even after a failure: an attempt that timed out may have stored its answer.
		if err := a.Store.Load(ctx, in.JobID, store.Answer, &answer); err == nil {
			in.ModelFailure = ""
		} else if !errors.Is(err, store.ErrNotFound) {
			return PostProcessResult{}, err
		}
	}

	report := model.Compose(subject, answer, in.ModelFailure)
	err = a.Store.Save(ctx, in.JobID, store.Report, report, func(j *job.Job) {
		j.Decision = string(report.Decision.Outcome)
		if !report.CopyDate.IsZero() {
			j.CopyDate = &report.CopyDate
		}
	})
	if err != nil {
		return PostProcessResult{}, classify(err)
	}
	result := PostProcessResult{
		Verdict: string(report.SafetyLevel), Kept: report.Explanation.Kept, Dropped: report.Explanation.Dropped,
	}
	a.Metrics.ModelPassages.WithLabelValues("kept").Add(float64(result.Kept))
	a.Metrics.ModelPassages.WithLabelValues("dropped").Add(float64(result.Dropped))
	return result, nil
}
