package cli

import (
	"context"
	"errors"
	"slices"
	"syscall"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/cli/client"
	"github.com/deedcheck/deedcheck/internal/locale"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitServer      = 3
	exitVerdict     = 4
	exitInterrupted = 130
)

// failingVerdicts are the verdicts that each --fail-on fails. No verdict at all is never the better news.
var failingVerdicts = map[string][]assess.SafetyLevel{
	"danger":  {assess.Danger, assess.Unknown},
	"caution": {assess.Danger, assess.Unknown, assess.Caution},
}

func failsOn(setting string, verdict assess.SafetyLevel) bool {
	return slices.Contains(failingVerdicts[setting], verdict)
}

type exitError struct {
	code    int
	message string
}

func (e *exitError) Error() string { return e.message }

// ExitCode is the process's exit status.
func (e *exitError) ExitCode() int { return e.code }

func (c *Command) exit(code int, key string, args locale.Args) error {
	return &exitError{code: code, message: plain(messages.Say(c.Language, key, args))}
}

// serverExit explains an error that ends the whole run.
func (c *Command) serverExit(ctx context.Context, server *client.Client, err error) error {
	args := locale.Args{"server": server.Server(), "cause": err}
	refused, wasRefused := errors.AsType[*client.Error](err)
	switch {
	case ctx.Err() != nil:
		return c.exit(exitInterrupted, "interrupted", nil)
	case wasRefused:
		args["cause"] = refused.Message
		return c.exit(exitServer, "server.refused", args)
	case errors.Is(err, client.ErrNotAPI):
		return c.exit(exitServer, "server.other", args)
	case isRefused(err):
		return c.exit(exitServer, "server.absent", args)
	default:
		return c.exit(exitServer, "server.unreachable", args)
	}
}

// isRefused reports whether nothing listens at the server's address.
func isRefused(err error) bool {
	// Windows has its own number for it, and Go's ECONNREFUSED there is one that the system never gives.
	const onWindows = syscall.Errno(10061)
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, onWindows)
}

// localExit is serverExit with no server.
func (c *Command) localExit(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return c.exit(exitInterrupted, "interrupted", nil)
	}
	return &exitError{code: exitFailed, message: plain(err.Error())}
}

// resultExit gives the exit status of a run in which every job ended.
func (c *Command) resultExit(results []result) error {
	if slices.ContainsFunc(results, func(r result) bool { return r.failure != nil }) {
		return &exitError{code: exitFailed}
	}
	if slices.ContainsFunc(results, func(r result) bool { return failsOn(c.FailOn, r.level()) }) {
		return &exitError{code: exitVerdict}
	}
	return nil
}
