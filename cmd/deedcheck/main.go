// Command deedcheck reads Korean property registries and says whether a lease deposit is safe.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/cli"
)

type commands struct {
	Serve      serveCommand       `cmd:"" help:"Run the gateway and a worker; by default also Temporal, its UI and SQLite."`
	Worker     workerCommand      `cmd:"" help:"Run a worker alone."`
	Analyze    analyzeCommand     `cmd:"" help:"Analyse registries on a running server, or with --local on this machine."`
	Compare    cli.CompareCommand `cmd:"" help:"Say what changed between two copies of a registry. Needs no server."`
	Read       readCommand        `cmd:"" help:"Print each registry as a line of JSON. Needs no server."`
	Prices     pricesCommand      `cmd:"" help:"Load reported sales, and estimate prices from them. Needs no server."`
	Keys       keysCommand        `cmd:"" help:"Manage organisations and their API keys."`
	Webhooks   webhooksCommand    `cmd:"" help:"Manage the organisations' webhooks."`
	Audit      auditCommand       `cmd:"" help:"Print who did what, as lines of JSON."`
	Encryption encryptionCommand  `cmd:"" help:"Make and rotate the keys that stored content is encrypted with."`
	Retention  retentionCommand   `cmd:"" help:"Show or change how long things are kept."`
	Backup     backupCommand      `cmd:"" help:"Copy the data folder's databases, which may be in use, and check the copies."`
	Migrate    migrateCommand     `cmd:"" help:"Upgrade the database. Stop the earlier release first."`
	TryModel   tryModelCommand    `cmd:"" help:"Measure a model's grounding rate, tokens and latency on some registries."`
	Version    versionCommand     `cmd:"" help:"Print the build."`
}

const exitUsage = 2

// exitCode ends the program with that code, for a command that has said all there is to say.
type exitCode int

func (c exitCode) Error() string { return "" }
func (c exitCode) ExitCode() int { return int(c) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop; a second one kills.
	context.AfterFunc(ctx, stop)
	var all commands
	all.Analyze.Options, all.Compare.Options = cli.NewOptionFlags(), cli.NewOptionFlags()
	parsed := kong.Parse(&all,
		kong.Name("deedcheck"),
		kong.Description("Reads a Korean property registry (등기부등본) and says whether a lease deposit is safe."),
		kong.DefaultEnvars("DEEDCHECK"),
		kong.BindTo(ctx, (*context.Context)(nil)),
		// Kong exits only for help and for a wrong command line, to which it gives an unusual code.
		kong.Exit(func(code int) { os.Exit(min(code, 1) * exitUsage) }),
	)
	err := parsed.Run()
	if err == nil {
		return
	}
	if message := err.Error(); message != "" {
		fmt.Fprintln(os.Stderr, "deedcheck:", message)
	}
	var coded kong.ExitCoder
	if errors.As(err, &coded) {
		os.Exit(coded.ExitCode())
	}
	os.Exit(1)
}

// version is set by make. A plain go build or go install leaves it to the toolchain's own stamp.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	if build, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, build.Main.Version)
	}
	_, err := fmt.Printf("deedcheck %s (%s, %s/%s, law tables of %s)\n", version, runtime.Version(), runtime.GOOS,
		runtime.GOARCH, assess.RulesAsOf)
	return err
}
