package activities

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

// maxRetryAfter is the longest wait that a provider can ask for. A tenant is better served by the
// built-in wording now than by the model's in an hour.
const maxRetryAfter = time.Minute

// AnalyzeInput asks for the model's explanation of a job.
type AnalyzeInput struct {
	JobID     string `json:"jobId"`
	UsesModel bool   `json:"usesModel,omitempty"`
}

// Usage is what a model's answer cost.
type Usage struct {
	InputTokens  int   `json:"inputTokens,omitempty"`
	OutputTokens int   `json:"outputTokens,omitempty"`
	LatencyMs    int64 `json:"latencyMs,omitempty"`
}

// Analyze asks the model and stores its answer, still masked. With no model there is nothing to ask.
func (a *Activities) Analyze(ctx context.Context, in AnalyzeInput) (Usage, error) {
	if !in.UsesModel {
		return Usage{}, nil
	}
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	var answer model.Answer
	err := a.Store.Load(ctx, in.JobID, store.Answer, &answer)
	if errors.Is(err, store.ErrNotFound) {
		answer, err = a.ask(ctx, in.JobID)
	}
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		return Usage{}, temporal.NewApplicationErrorWithOptions(failure.Error(), failure.Cause,
			temporal.ApplicationErrorOptions{
				NonRetryable: !failure.Retryable, NextRetryDelay: min(failure.RetryAfter, maxRetryAfter),
			})
	}
	return Usage{answer.InputTokens, answer.OutputTokens, answer.Latency.Milliseconds()}, classify(err)
}

func (a *Activities) ask(ctx context.Context, jobID string) (model.Answer, error) {
	j, subject, err := a.loadAssessed(ctx, jobID)
	if err != nil {
		return model.Answer{}, err
	}
	if j.Hold != job.Held {
		// The job ended while this attempt waited its turn: nobody would pay for the call.
		return model.Answer{}, store.ErrFinal
	}
	if err := a.Store.LeaveQueue(ctx, j); err != nil {
		return model.Answer{}, err
	}

	if a.Model == nil {
		// The job was read before a restart without the model's settings.
		return model.Answer{}, temporal.NewNonRetryableApplicationError("this worker has no model", model.NoModel, nil)
	}
	answer, err := a.askUnlessDead(func() (model.Answer, error) { return a.call(ctx, jobID, subject) })
	if err != nil {
		return answer, err
	}
	return answer, a.Store.Save(ctx, jobID, store.Answer, answer, nil)
}

// call makes one call, and measures it.
func (a *Activities) call(ctx context.Context, jobID string, subject explain.Case) (model.Answer, error) {
	started := time.Now()
	answer, err := a.Model.Ask(ctx, subject)
	outcome, input, output := "answered", answer.InputTokens, answer.OutputTokens
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		outcome, input, output = failure.Cause, failure.InputTokens, failure.OutputTokens
		a.Log.Warn("the model did not answer", "job", jobID, "cause", failure.Cause, "status", failure.Status)
	} else if err != nil {
		outcome = "aborted"
	}
	a.Metrics.ModelCalls.WithLabelValues(outcome).Observe(time.Since(started).Seconds())
	a.Metrics.ModelTokens.WithLabelValues("input").Add(float64(input))
	a.Metrics.ModelTokens.WithLabelValues("output").Add(float64(output))
	return answer, err
}
