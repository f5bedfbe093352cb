// Package cli is `deedcheck analyze` and `deedcheck compare`. The first has homes analysed, by a running server or in
// this process, shows their progress, and writes the results as text, JSON, a sheet or PDFs.
//
// Results go to standard output in the order of the arguments, and progress to standard error.
// File names and registry text are not trusted: see plain for terminals and cell for spreadsheets.
package cli

import (
	"context"
	"embed"
	"errors"
	"io"
	"maps"
	"os"
	"strings"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/cli/client"
	"github.com/deedcheck/deedcheck/internal/cli/manifest"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/terms"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// Command is the command's flags, for kong.
type Command struct {
	Paths []string `arg:"" optional:"" name:"file" help:"Registry PDFs, pictures (JPEG, PNG, WebP, HEIC), or folders of them."`

	Options      OptionFlags `embed:"" group:"Lease"`
	LandlordName string      `group:"Lease" placeholder:"NAME" help:"Who signs as landlord, to compare with the owner. Separate several names with commas."`

	Manifest  string `group:"Input" placeholder:"FILE" help:"A sheet (xlsx or CSV) with a row a home, in place of files. The lease flags fill its empty cells."`
	Encoding  string `group:"Input" default:"euc-kr" placeholder:"NAME" help:"Of a CSV manifest with no byte order mark, such as utf-8. The default is Korean Excel's, CP949."`
	Reference string `group:"Input" placeholder:"ID" help:"Your own name for the job, such as a loan's number."`
	Together  bool   `group:"Input" help:"Treat the named files as one home (building and land, or scanned pages), and each named folder as another."`
	Password  string `group:"Input" help:"Opens protected PDFs."`

	Language        locale.Language `group:"Output" enum:"ko,en" default:"ko" help:"Language of the results: ko or en."`
	JSON            bool            `group:"Output" name:"json" help:"Print one line of JSON a job instead of text."`
	CSV             string          `group:"Output" name:"csv" placeholder:"FILE" help:"Also write one row a job, for Excel; - writes it instead of text."`
	XLSX            string          `group:"Output" name:"xlsx" placeholder:"FILE" help:"Also write one row a job as a workbook."`
	PDF             string          `group:"Output" name:"pdf" placeholder:"PATH" help:"Also write each report as a PDF, into this folder or, for one home, this .pdf file."`
	Mask            bool            `group:"Output" help:"Hide third parties' names in the PDFs."`
	Office          string          `group:"Output" placeholder:"NAME" help:"Put a broker's office on the PDFs, with a line for the client to sign."`
	BrokerStatement bool            `group:"Output" help:"Print a draft of the 중개대상물 확인·설명서 for each home."`
	Full            bool            `group:"Output" help:"Print the supporting detail after each decision."`
	FailOn          string          `group:"Output" enum:"never,danger,caution" default:"never" help:"Exit 4 on a verdict this bad or worse: never, danger (includes UNKNOWN) or caution."`

	Server   string `group:"Server" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server's address (default: http://127.0.0.1:8080)."`
	APIKey   string `group:"Server" name:"api-key" placeholder:"KEY" help:"An API key, if the server asks for one."`
	Parallel int    `group:"Server" default:"4" placeholder:"N" help:"How many jobs to run at once (default: 4)."`

	Local   bool   `group:"Without a server" help:"Analyse on this machine, in built-in wording, and keep no job."`
	PDFFont string `group:"Without a server" name:"pdf-font" placeholder:"TTF" help:"TrueType font with Hangul for --pdf. Default: one that the system has."`
}

// Help is shown by --help, above the flags.
func (*Command) Help() string {
	return `Each file is a job of its own unless --together is given. Ctrl-C cancels the running jobs.

Examples:

  deedcheck analyze 등기부.pdf --deposit 3억 --price 10억 --landlord-name 홍길동
  deedcheck analyze --together 건물.pdf 토지.pdf --deposit 8천만 --price 12억
  deedcheck analyze 등기부.pdf --deposit 3억 --price 5억 --conditions '을구 1'
  deedcheck analyze 매물/ --csv 결과.csv
  deedcheck analyze --local --manifest 매물.xlsx --xlsx 결과.xlsx --pdf 보고서/
  deedcheck analyze 등기부.pdf --json | jq -r .result.safetyLevel

Exit codes:

  0    every job completed, whatever its verdict
  1    a file was refused, or a job failed or was cancelled
  2    a flag, a path or the manifest is wrong, or the output cannot be written
  3    the server cannot be reached, or refused the API key
  4    a verdict reached --fail-on
  130  interrupted`
}

// Run analyses the files. Ending ctx cancels the jobs. Any error has an ExitCode method, and an
// empty text if its cause has been printed already. The Finder is used only with --local.
func (c *Command) Run(ctx context.Context, find analysis.Finder) error {
	return c.run(ctx, find, os.Stdout, os.Stderr)
}

func (c *Command) run(ctx context.Context, find analysis.Finder, stdout, stderr io.Writer) error {
	homes, sheet, err := c.listHomes(stderr)
	if err != nil {
		return err
	}
	office, err := terms.ParseOffice(terms.Typed(c.Office))
	if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
		return c.exit(exitUsage, "usage.flag", locale.Args{"flag": "--office", "cause": wrong.Cause})
	}
	b := batch{language: c.Language, parallel: c.Parallel}
	wanted := extras{statement: c.BrokerStatement, pdf: c.PDF != "", masked: c.Mask, office: office}
	explainExit := c.localExit
	if c.Local {
		here := local{find: find, extras: wanted}
		if wanted.pdf {
			if here.printer, err = report.NewPrinter(c.PDFFont); err != nil {
				return c.exit(exitUsage, "usage.font", locale.Args{"cause": err})
			}
		}
		b.analyze = here.analyze
	} else {
		server, err := c.connect(ctx)
		if err != nil {
			return err
		}
		explainExit = func(ctx context.Context, err error) error { return c.serverExit(ctx, server, err) }
		b.analyze = func(ctx context.Context, h home) (result, error) {
			keyless := strings.TrimSpace(c.APIKey) == ""
			return remote{server: server, extras: wanted, progress: b.progress, keyless: keyless}.analyze(ctx, h)
		}
	}
	// Opening last keeps an earlier file whole when there is nothing to refill it.
	out, err := c.openOutput(stdout, homes, sheet)
	if err != nil {
		return err
	}
	b.progress = newProgress(stderr, c.Language, len(homes))
	results, err := b.run(ctx, homes, out.write)
	b.progress.summarize(results)
	if failure := out.close(results); failure != nil {
		return c.exit(exitUsage, "usage.output", locale.Args{"cause": failure})
	}
	if err != nil {
		return explainExit(ctx, err)
	}
	return c.resultExit(results)
}

// listHomes returns a sheet only for a manifest.
func (c *Command) listHomes(stderr io.Writer) (homes []home, sheet *manifest.Sheet, err error) {
	fields, err := c.formFields()
	switch {
	case err != nil:
		return nil, nil, err
	case c.Parallel < 1:
		return nil, nil, c.exit(exitUsage, "usage.parallel", nil)
	case (c.Manifest == "") == (len(c.Paths) == 0):
		return nil, nil, c.exit(exitUsage, "usage.input", nil)
	case c.Manifest != "":
		return c.readManifest(stderr, fields)
	}
	homes, err = c.findHomes(fields)
	return homes, nil, err
}

func (c *Command) connect(ctx context.Context) (*client.Client, error) {
	server, err := client.New(c.Server, strings.TrimSpace(c.APIKey), c.Language)
	if err != nil {
		return nil, c.exit(exitUsage, "usage.server", nil)
	}
	if err := server.Ping(ctx); err != nil {
		return nil, c.serverExit(ctx, server, err)
	}
	return server, nil
}

// formFields returns the upload's fields. They are checked here by the server's own parsers, so
// that a slip stops a folder before its first job, and names a flag rather than a field.
func (c *Command) formFields() (map[string]string, error) {
	fields := c.Options.fields()
	fields["language"], fields["landlordName"] = string(c.Language), c.LandlordName
	fields["reference"], fields["password"] = c.Reference, c.Password
	_, err := terms.FromFields(fields)
	if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
		return nil,
			c.exit(exitUsage, "usage.flag", locale.Args{"flag": "--" + flagName(wrong.Field), "cause": wrong.Cause})
	}
	maps.DeleteFunc(fields, func(_, value string) bool { return value == "" })
	return fields, nil
}
