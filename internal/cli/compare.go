package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"os"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
)

// CompareCommand is the flags of `deedcheck compare`, for kong.
type CompareCommand struct {
	Old string `arg:"" help:"The earlier copy: a file, or a folder with its pages or with building and land."`
	New string `arg:"" help:"The later copy."`

	Options  OptionFlags `embed:"" group:"Lease"`
	Password string      `help:"Opens protected PDFs."`

	Language locale.Language `enum:"ko,en" default:"ko" help:"Language of the result: ko or en."`
	JSON     bool            `name:"json" help:"Print the changes as the API has them, instead of text."`
	FailOn   string          `enum:"never,danger,caution" default:"never" help:"Exit 4 on changes this bad or worse: never, danger (includes any doubt) or caution."`
}

// Run compares the copies. Its errors and exit codes are those of Command.
func (f *CompareCommand) Run(ctx context.Context) error {
	c := &Command{Options: f.Options, Password: f.Password, Language: f.Language, Together: true}
	fields, err := c.formFields()
	if err != nil {
		return err
	}
	var copies [2]property.Facts
	for i, path := range []string{f.Old, f.New} {
		c.Paths = []string{path}
		homes, err := c.findHomes(fields)
		if err != nil {
			return err
		}
		if copies[i], err = analysis.ReadFiles(ctx, homes[0].paths, f.Password); err != nil {
			return f.refuse(ctx, result{home: homes[0]}, err)
		}
	}
	options, _ := home{fields: fields}.options() // formFields has checked them.
	changes, err := compare.Copies(copies[0], copies[1], options)
	if err != nil {
		return f.refuse(ctx, result{home: home{paths: []string{f.Old, f.New}}}, err)
	}
	p := &page{language: f.Language, width: terminalWidth(os.Stdout)}
	if f.JSON {
		encoded, _ := json.Marshal(changes) // It holds only strings, numbers and times.
		p.Write(safeJSON(encoded))
	} else {
		p.section(report.Changes(changes, f.Language))
	}
	if _, err := os.Stdout.Write(p.Bytes()); err != nil {
		return c.exit(exitUsage, "usage.output", locale.Args{"cause": err})
	}
	if failsOn(f.FailOn, changesVerdict(changes)) {
		return &exitError{code: exitVerdict}
	}
	return nil
}

func changesVerdict(changes compare.Changes) assess.SafetyLevel {
	if len(changes.Doubts) > 0 {
		return assess.Unknown
	}
	return assess.Safe.With(changes.Level)
}

func (f *CompareCommand) refuse(ctx context.Context, r result, err error) error {
	if r.failure = failureOf(err, f.Language); r.failure == nil {
		return (&Command{Language: f.Language}).localExit(ctx, err)
	}
	text := textReport(r, f.Language, terminalWidth(os.Stdout), false)
	if f.JSON {
		text = jsonLine(r)
	}
	_, err = os.Stdout.Write(text)
	return cmp.Or[error](err, &exitError{code: exitFailed})
}
