package workflows

import (
	"errors"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// validateOptions may parse freely, since a validator is skipped on replay.
func (a *analysis) validateOptions(patch terms.Patch) error {
	if code := a.admitting().RefusesOptions(); code != "" {
		return refuse(code)
	}
	if a.state.OptionsVersion > maxOptionChanges {
		return refuse(job.CodeTooManyChanges)
	}
	_, err := a.state.Options.Apply(patch)
	if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
		return temporal.NewNonRetryableApplicationError(wrong.Message().English, job.CodeInvalidOption, nil)
	}
	return err
}

func (a *analysis) setOptions(ctx workflow.Context, patch terms.Patch) (runs.State, error) {
	u, ctx := a.beginUpdate(ctx)
	defer u.end()
	if u.v1 {
		a.applyAsV1(patch)
	} else if err := a.apply(ctx, patch); err != nil {
		return runs.State{}, err
	}
	a.state.OptionsBy = u.by
	a.state.OptionsVersion++

	// Other handlers run during the save, so the answer is taken first.
	changed := a.current()
	if err := u.saveForSender(ctx); err != nil {
		return runs.State{}, refuse(codeOf(err, job.CodeOptionsNotSaved))
	}
	return changed, nil
}

// apply puts the parsed options in history, so that a replay does not depend on the parser of its day.
func (a *analysis) apply(ctx workflow.Context, patch terms.Patch) error {
	recorded := workflow.SideEffect(ctx, func(workflow.Context) any {
		options, _ := a.state.Options.Apply(patch) // The validator has just done the same.
		return options
	})
	var options terms.Options
	if err := recorded.Get(&options); err != nil {
		return err
	}
	a.state.Options = options
	a.markReparsed(patch, false)
	return nil
}
