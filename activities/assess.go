package activities

import (
	"context"
	"errors"
	"time"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

// AssessInput asks for a job's assessment.
type AssessInput struct {
	JobID string `json:"jobId"`
}

// AssessResult is the rules' verdict, which the model's concerns may still tighten.
type AssessResult struct {
	Verdict     string `json:"verdict"`
	RuleVersion string `json:"ruleVersion"`
	// ModelTimeout is the limit on a call to the model, if the job is to ask one.
	ModelTimeout time.Duration `json:"modelTimeout,omitempty"`
}

// Assess judges a job's facts on its options, which are frozen and saved by now, and stores the assessment.
func (a *Activities) Assess(ctx context.Context, in AssessInput) (AssessResult, error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	j, facts, err := a.loadLookedUp(ctx, in.JobID)
	if err != nil {
		return AssessResult{}, classify(err)
	}
	if err := analysis.CheckEntries(facts, j.NewEntries(j.Options)); err != nil {
		return AssessResult{}, a.refuse(ctx, in.JobID, err)
	}
	assessed := analysis.Assess(facts, j.ResolvedOptions())
	result := AssessResult{Verdict: string(assessed.Report.SafetyLevel), RuleVersion: assess.RuleVersion}
	err = a.Store.Save(ctx, in.JobID, store.Assessment, assessed.Report, func(j *job.Job) {
		if a.usesModel(j) {
			j.Waiting = job.Waiting{Queue: job.ModelQueue, QueuedAt: a.Store.Now()}
			result.ModelTimeout = a.Model.Timeout()
		}
	})
	return result, classify(err)
}

func (a *Activities) loadLookedUp(ctx context.Context, jobID string) (*job.Job, property.Facts, error) {
	j, err := a.Store.Job(ctx, jobID)
	if err != nil {
		return nil, property.Facts{}, err
	}
	facts, err := casefile.LookedUp(ctx, a.Store, j)
	return j, facts, err
}

// loadAssessed returns a job with all that there is to explain.
func (a *Activities) loadAssessed(ctx context.Context, jobID string) (*job.Job, explain.Case, error) {
	j, facts, err := a.loadLookedUp(ctx, jobID)
	if err != nil {
		return nil, explain.Case{}, err
	}
	subject := explain.Case{Facts: facts, Options: j.ResolvedOptions()}
	err = a.Store.Load(ctx, jobID, store.Assessment, &subject.Report)
	if errors.Is(err, store.ErrNotFound) || err == nil && subject.Report.RuleVersion != assess.RuleVersion {
		// The run passed Assess under an earlier release, or under version 1, which had none.
		subject = analysis.Assess(facts, subject.Options)
		err = analysis.CheckEntries(facts, j.NewEntries(j.Options))
	}
	return j, subject, err
}
