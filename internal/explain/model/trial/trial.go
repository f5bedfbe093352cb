// Package trial runs cases through a model and prints how much of what it wrote was kept and what
// it cost, so that a user can choose one.
package trial

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// Run asks the model about each case, and with show prints its passages too. It makes one call at a
// time and retries none, so that the latencies and failures are the model's own.
//
// A file that cannot be read, or a call that fails, gets its line and the run goes on. The error is
// nil if the model answered at least once.
func Run(ctx context.Context, llm *model.Client, cases []Case, show bool, out io.Writer) error {
	t := tally{out: out, faults: counts{}, failures: counts{}}
	t.printHeading(llm.Name())
	for _, c := range cases {
		// Nothing is looked up, so all that is known of the market is in a case's ledgers.
		subject, err := analysis.Run(ctx, c.Files, "", c.Options.Resolve(locale.Day(time.Now())), analysis.FindNothing)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			t.addSkipped(c.Name, whyUnread(err))
			continue
		}
		answer, err := llm.Ask(ctx, subject)
		failure, failed := errors.AsType[*model.Failure](err)
		switch {
		case err == nil:
			report, passages := model.Review(subject, &answer)
			t.addAnswer(c.Name, report.Explanation)
			if show {
				t.printPassages(passages)
			}
		case !failed:
			return err
		case failure.Cause == provider.BadKey, failure.Cause == provider.NoCredit, failure.Cause == provider.NotFound:
			t.addFailure(c.Name, failure)
			return errors.Join(t.printTotals(), failure) // every later call would fail alike
		default:
			t.addFailure(c.Name, failure)
		}
	}
	if err := t.printTotals(); err != nil {
		return err
	}
	if len(t.latencies) == 0 {
		return errors.New("the model gave no answer to measure")
	}
	return nil
}

func whyUnread(err error) string {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused.Message.English
	}
	return err.Error()
}
