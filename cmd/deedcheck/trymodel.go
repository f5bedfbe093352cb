package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/deedcheck/deedcheck/internal/explain/trial"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

type tryModelCommand struct {
	Paths    []string    `arg:"" name:"path" help:"Registries, or folders of them."`
	Deposit  terms.Typed `default:"2억" help:"Deposit to assume for each."`
	Price    terms.Typed `default:"5억" help:"Price to assume for each."`
	Language terms.Typed `default:"ko" help:"ko or en."`
	Model    modelFlags  `embed:"" group:"Model"`
}

func (c tryModelCommand) Run(ctx context.Context) error {
	model, err := c.Model.model()
	if err != nil {
		return err
	}
	if model == nil {
		return errors.New("name the model to try with --llm-provider and --llm-model")
	}
	options, err := terms.Terms{}.Apply(terms.Patch{"deposit": c.Deposit, "price": c.Price, "language": c.Language})
	if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
		return errors.New("--" + wrong.Message().English)
	}
	return trial.Run(ctx, model, c.Paths, options.Resolve(job.Day(time.Now())), os.Stdout)
}
