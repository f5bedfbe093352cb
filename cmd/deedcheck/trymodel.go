package main

import (
	"context"
	"errors"
	"os"

	"github.com/deedcheck/deedcheck/internal/explain/model/trial"
	"github.com/deedcheck/deedcheck/internal/terms"
)

type tryModelCommand struct {
	Paths    []string    `arg:"" name:"path" help:"Registries, or folders of them."`
	Deposit  terms.Typed `default:"2억" help:"Deposit to assume for each."`
	Price    terms.Typed `default:"5억" help:"Price to assume for each."`
	Language terms.Typed `default:"ko" help:"ko or en."`
	Stage    terms.Typed `placeholder:"STAGE" help:"before_contract, before_balance, living or overdue."`
	Cases    string      `placeholder:"FILE" help:"JSON lines of name, file, with and options, to ask about instead. Their files are in the one folder given."`
	Show     bool        `help:"Print each passage, kept or dropped."`
	Model    modelFlags  `embed:"" group:"Model"`
}

func (c tryModelCommand) Run(ctx context.Context) error {
	llm, err := c.Model.model()
	if err != nil {
		return err
	}
	if llm == nil {
		return errors.New("name the model to try with --llm-provider and --llm-model")
	}
	options, err := terms.Options{}.Apply(terms.Patch{
		"deposit": c.Deposit, "price": c.Price, "language": c.Language, "stage": c.Stage,
	})
	if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
		return errors.New("--" + wrong.Message().English)
	}
	cases, err := c.find(options)
	if err != nil {
		return err
	}
	return trial.Run(ctx, llm, cases, c.Show, os.Stdout)
}

func (c tryModelCommand) find(options terms.Options) ([]trial.Case, error) {
	switch {
	case c.Cases == "":
		return trial.FindPDFs(c.Paths, options)
	case len(c.Paths) > 1:
		return nil, errors.New("with --cases, give one folder: the one that holds their files")
	}
	return trial.ReadCasebook(c.Cases, c.Paths[0], options)
}
