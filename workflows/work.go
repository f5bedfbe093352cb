package workflows

import (
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/runs"
)

func (a *analysis) read(ctx workflow.Context) error {
	if err := a.enter(ctx, job.Parsing); err != nil {
		return err
	}
	var result activities.ParseResult
	in := activities.ParseInput{JobID: a.in.JobID}
	reading := longActivity(ctx, runs.MainQueue, "Read the registry", 5*activities.TextTimeLimit)
	err := workflow.ExecuteActivity(reading, activities.ParseName, in).Get(ctx, &result)
	if err == nil && result.NeedsOCR {
		in.OCR = true
		queue := runs.OCRQueue
		if result.LongScan {
			queue = runs.LongOCRQueue
		}
		reading = longActivity(ctx, queue, "Read the registry by OCR", activities.OCRTimeLimit+time.Minute)
		err = a.followOCR(ctx, workflow.ExecuteActivity(reading, activities.ParseName, in), &result)
	}
	a.state.UsesModel, a.asksServices = result.UsesModel, result.AsksServices
	a.putsOffServices = result.AsksServices && result.OverQuota
	if err != nil || len(result.Strays) == 0 {
		return err
	}
	a.state.Options, a.state.OptionsBy = a.state.Options.Without(result.Strays...), job.BySystem
	a.state.OptionsVersion++
	return a.saveBy(ctx, writeWithRetries, outageTimeout)
}

// followOCR publishes each page that the activity reports, until it ends.
func (a *analysis) followOCR(ctx workflow.Context, reading workflow.Future, result *activities.ParseResult) error {
	pages := workflow.GetSignalChannel(ctx, runs.OCRProgressSignal)
	for {
		if err := workflow.Await(ctx, func() bool { return pages.Len() > 0 || reading.IsReady() }); err != nil {
			return err
		}
		var progress activities.OCRProgress
		if pages.ReceiveAsync(&progress) {
			a.state.Page, a.state.Pages = progress.Page, progress.Pages
			if err := a.save(ctx); err != nil {
				return err
			}
		} else if reading.IsReady() {
			return reading.Get(ctx, result)
		}
	}
}

// lookUp fails only if the database does. With no key there is nothing to wait for, and it needs no queue.
func (a *analysis) lookUp(ctx workflow.Context) error {
	if a.cancelled() || !hasLookUp(ctx) {
		return nil
	}
	in := activities.LookUpInput{JobID: a.in.JobID, AsOf: a.state.Options.AsOf}
	a.lookedUp = &in
	if a.asksServices && !a.putsOffServices {
		in.Reach = lookup.Services
		limit := activities.LookUpTimeLimit + time.Minute/2
		asking := longActivity(ctx, runs.LookUpQueue, "Ask the government's services", limit)
		asking = workflow.WithScheduleToCloseTimeout(asking, lookUpTimeout)
		err := workflow.ExecuteActivity(asking, activities.LookUpName, in).Get(ctx, nil)
		if err == nil || a.cancelled() {
			return err
		}
		in.Reach = lookup.Unanswered
	}
	return write(ctx, activities.LookUpName, "Look in the stored sales", outageTimeout, in, nil)
}

func (a *analysis) assess(ctx workflow.Context) error {
	if err := a.enter(ctx, job.Analyzing); err != nil || !hasAssessActivity(ctx) {
		return err
	}
	// Only sales before the day count, and it may have been changed since.
	if a.lookedUp != nil && a.lookedUp.AsOf != a.state.Options.AsOf || a.putsOffServices {
		a.putsOffServices = false
		if err := a.lookUp(ctx); err != nil {
			return err
		}
	}
	const summary = "Assess the deposit"
	in := activities.AssessInput{JobID: a.in.JobID}
	if settled, err := tryLocally(ctx, activities.AssessName, summary, in, &a.assessed); settled {
		return err
	}
	ctx = longActivity(ctx, runs.MainQueue, summary, time.Minute)
	return workflow.ExecuteActivity(ctx, activities.AssessName, in).Get(ctx, &a.assessed)
}

func (a *analysis) explain(ctx workflow.Context) (verdict string, err error) {
	in := activities.PostProcessInput{JobID: a.in.JobID, UsesModel: a.state.UsesModel}
	if in.UsesModel {
		// A model that cannot answer costs the tenant only its wording.
		in.ModelFailure = a.askModel(ctx)
	} else if !hasAssessActivity(ctx) {
		a.askNoModelAsV1(ctx)
	}
	if err := a.enter(ctx, job.PostProcessing); err != nil {
		return "", err
	}
	return a.writeReport(ctx, in)
}

func (a *analysis) writeReport(ctx workflow.Context, in activities.PostProcessInput) (verdict string, err error) {
	var result activities.PostProcessResult
	if !in.UsesModel && hasAssessActivity(ctx) {
		// The built-in wording takes less time than scheduling an ordinary activity does.
		if settled, err := tryLocally(ctx, activities.PostProcessName, "Write the report", in, &result); settled {
			return result.Verdict, err
		}
	}
	ctx = longActivity(ctx, runs.MainQueue, "Check the answer and write the report", time.Minute)
	err = workflow.ExecuteActivity(ctx, activities.PostProcessName, in).Get(ctx, &result)
	return result.Verdict, err
}

// askModel returns the cause if the model could not answer.
func (a *analysis) askModel(ctx workflow.Context) (failure string) {
	attempt := max(modelAttemptTimeout, a.assessed.ModelTimeout+time.Minute)
	ctx = workflow.WithRetryPolicy(longActivity(ctx, runs.ModelQueue, "Ask the model", attempt),
		*retries(modelAttempts))
	ctx = workflow.WithScheduleToCloseTimeout(ctx, attempt+modelQueueTimeout)
	in := activities.AnalyzeInput{JobID: a.in.JobID, UsesModel: true}
	err := workflow.ExecuteActivity(ctx, activities.AnalyzeName, in).Get(ctx, nil)
	if err == nil {
		return ""
	}
	if failed, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return failed.Type()
	}
	return "unavailable"
}
