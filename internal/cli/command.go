// Package cli is the `deedcheck analyze` command: a client that sends registries to a running
// server, shows their progress, and writes the results as text, JSON or CSV.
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
	"regexp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/client"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// Command is the command's flags, for kong.
type Command struct {
	Paths []string `arg:"" name:"file" help:"Registry PDFs, pictures (JPEG, PNG, WebP, HEIC), or folders of them."`

	Deposit        string `group:"Lease" placeholder:"WON" help:"The deposit, such as 3억, '2억 5천만' or 300,000,000."`
	Price          string `group:"Lease" placeholder:"WON" help:"What the home would sell for."`
	OfficialPrice  string `group:"Lease" placeholder:"WON" help:"공시가격, which checks the price, or stands in for it."`
	SeniorDeposits string `group:"Lease" placeholder:"WON" help:"Earlier tenants' deposits in total (단독, 다가구); 0 if there are none."`
	TaxArrears     string `group:"Lease" placeholder:"WON" help:"The landlord's unpaid taxes; 0 if there are none."`
	LandlordName   string `group:"Lease" placeholder:"NAME" help:"Who signs as landlord, to compare with the owner. Part several with commas."`
	LeaseType      string `group:"Lease" placeholder:"TYPE" help:"전세 (the default) or 월세."`
	MoveInDate     string `group:"Lease" placeholder:"DATE" help:"The day of moving in (default: --as-of)."`
	AsOf           string `group:"Lease" placeholder:"DATE" help:"The day to judge on (default: today in Korea)."`
	AuctionRate    string `group:"Lease" placeholder:"RATE" help:"Auction price over market price, such as 0.8 or 80% (default: by region and kind of home)."`

	Stage        string `group:"Situation" placeholder:"STAGE" help:"before_contract, before_balance, living or overdue (default: living once --move-in-date has passed)."`
	FixedDate    string `group:"Situation" placeholder:"DATE" help:"The day of the 확정일자, or none (default: --move-in-date)."`
	Raises       string `group:"Situation" placeholder:"JSON" help:"Parts of the deposit that were added later: [{amount, fixedDate}]."`
	OwnEntry     string `group:"Situation" placeholder:"ENTRY" help:"Your own 임차권등기 or 전세권, such as '을구 5'."`
	Conditions   string `group:"Situation" placeholder:"ENTRIES" help:"Entries promised to be struck by balance day, such as '을구 1, 을구 2'; or JSON: [{entry, reduceTo}]."`
	OtherTenants string `group:"Situation" placeholder:"JSON" help:"In place of --senior-deposits: [{deposit, moveInDate, fixedDate}]."`
	Taxes        string `group:"Situation" placeholder:"JSON" help:"In place of --tax-arrears: [{amount, dueDate, onThisHome}]."`
	TenantKind   string `group:"Situation" placeholder:"KIND" help:"citizen (the default), foreigner or company."`
	SignedBy     string `group:"Situation" placeholder:"WHO" help:"owner (the default), agent, or buyer (not yet registered)."`

	Together bool   `group:"Input" help:"Treat the named files as one home (building and land, or scanned pages), and each named folder as another."`
	Password string `group:"Input" help:"Opens protected PDFs."`

	Language locale.Language `group:"Output" enum:"ko,en" default:"ko" help:"Language of the results: ko or en."`
	JSON     bool            `group:"Output" name:"json" help:"Print one line of JSON a job instead of text."`
	CSV      string          `group:"Output" name:"csv" placeholder:"FILE" help:"Also write one row a job, for Excel; - writes it instead of text."`
	Full     bool            `group:"Output" help:"Print whole reports for a folder too."`
	FailOn   string          `group:"Output" enum:"never,danger,caution" default:"never" help:"Exit 4 on a verdict this bad or worse: never, danger (includes UNKNOWN) or caution."`

	Server   string `group:"Server" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server's address (default: http://127.0.0.1:8080)."`
	APIKey   string `group:"Server" name:"api-key" placeholder:"KEY" help:"An API key, if the server asks for one."`
	Parallel int    `group:"Server" default:"4" placeholder:"N" help:"How many jobs to run at once (default: 4)."`
}

// Help is shown by --help, above the flags.
func (*Command) Help() string {
	return `Each file is a job of its own unless --together is given. Ctrl-C cancels the running jobs.

Examples:

  deedcheck analyze 등기부.pdf --deposit 3억 --price 10억 --landlord-name 홍길동
  deedcheck analyze --together 건물.pdf 토지.pdf --deposit 8천만 --price 12억
  deedcheck analyze 등기부.pdf --deposit 3억 --price 5억 --conditions '을구 1'
  deedcheck analyze 매물/ --csv 결과.csv
  deedcheck analyze 등기부.pdf --json | jq -r .result.safetyLevel

Exit codes:

  0    every job completed, whatever its verdict
  1    a file was refused, or a job failed or was cancelled
  2    a flag or a path is wrong, or the output cannot be written
  3    the server cannot be reached, or refused the API key
  4    a verdict reached --fail-on
  130  interrupted`
}

// Run analyses the files. Ending ctx cancels the jobs. Any error has an ExitCode method, and an
// empty text if its cause has been printed already.
func (c *Command) Run(ctx context.Context) error {
	return c.run(ctx, os.Stdout, os.Stderr)
}

func (c *Command) run(ctx context.Context, stdout, stderr io.Writer) error {
	fields, err := c.formFields()
	if err != nil {
		return err
	}
	homes, err := c.findHomes()
	if err != nil {
		return err
	}
	server, err := client.New(c.Server, strings.TrimSpace(c.APIKey), c.Language)
	if err != nil {
		return c.exit(exitUsage, "usage.server", nil)
	}
	// Asking first keeps an earlier CSV file whole when there is no server to refill it.
	if err := server.Ping(ctx); err != nil {
		return c.serverExit(ctx, server, err)
	}
	out, err := c.openOutput(stdout, homes)
	if err != nil {
		return err
	}
	progress := newProgress(stderr, c.Language, len(homes))
	b := batch{server: server, fields: fields, language: c.Language, parallel: c.Parallel, progress: progress}
	results, err := b.run(ctx, homes, out.write)
	progress.summarize(results)
	if failure := out.close(); failure != nil {
		return c.exit(exitUsage, "usage.output", locale.Args{"cause": failure})
	}
	if err != nil {
		return c.serverExit(ctx, server, err)
	}
	return c.resultExit(results)
}

var capital = regexp.MustCompile(`[A-Z]`)

// formFields returns the upload's fields. They are checked here by the server's own parsers, so
// that a slip stops a folder before its first job, and names a flag rather than a field.
func (c *Command) formFields() (map[string]string, error) {
	if c.Parallel < 1 {
		return nil, c.exit(exitUsage, "usage.parallel", nil)
	}
	fields := map[string]string{
		"deposit": c.Deposit, "price": c.Price, "officialPrice": c.OfficialPrice, "seniorDeposits": c.SeniorDeposits,
		"taxArrears": c.TaxArrears, "leaseType": c.LeaseType, "moveInDate": c.MoveInDate, "asOf": c.AsOf,
		"auctionRate": c.AuctionRate, "language": string(c.Language), "stage": c.Stage, "fixedDate": c.FixedDate,
		"raises": c.Raises, "ownEntry": c.OwnEntry, "conditions": c.Conditions, "otherTenants": c.OtherTenants,
		"taxes": c.Taxes, "tenantKind": c.TenantKind, "signedBy": c.SignedBy,
	}
	patch := terms.Patch{}
	for name, value := range fields {
		patch[name] = terms.Typed(value)
	}
	_, badOption := terms.Terms{}.Apply(patch)
	_, badName := terms.ParseLandlordName(terms.Typed(c.LandlordName))
	if wrong, ok := errors.AsType[*terms.FieldError](errors.Join(badOption, badName)); ok {
		flag := "--" + strings.ToLower(capital.ReplaceAllString(wrong.Field, "-$0"))
		return nil, c.exit(exitUsage, "usage.flag", locale.Args{"flag": flag, "cause": wrong.Cause})
	}
	fields["landlordName"], fields["password"] = c.LandlordName, c.Password
	maps.DeleteFunc(fields, func(_, value string) bool { return value == "" })
	return fields, nil
}
