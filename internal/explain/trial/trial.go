// Package trial runs registries through a model and prints how well it kept to the facts and what
// it cost, so that a user can choose one.
package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Run asks the model about each PDF in paths, which are files or folders. It makes one call at a
// time and retries none, so that the latencies and failures are the model's own. A zero lease.AsOf
// means the day on which each copy was issued.
//
// A file that cannot be read, or a call that fails, gets its line and the run goes on. The error is
// nil if the model answered at least once.
func Run(ctx context.Context, model *explain.Model, paths []string, lease terms.Terms, out io.Writer) error {
	files, err := findPDFs(paths)
	if err != nil {
		return err
	}
	t := tally{out: out}
	t.printHeading(model.Name())
	for _, file := range files {
		c, err := readCase(ctx, file, lease)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			t.addSkipped(file, whyUnread(err))
			continue
		}
		answer, err := model.Ask(ctx, c)
		failure, failed := errors.AsType[*explain.Failure](err)
		switch {
		case err == nil:
			t.addAnswer(file, explain.Compose(c, &answer, "").Explanation)
		case !failed:
			return err
		case failure.Cause == provider.BadKey, failure.Cause == provider.NoCredit, failure.Cause == provider.NotFound:
			t.addFailure(file, failure)
			return errors.Join(t.printTotals(), failure) // every later call would fail alike
		default:
			t.addFailure(file, failure)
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

// findPDFs takes a named file whatever it is called, and from a folder the PDFs that are not hidden.
func findPDFs(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, path)
			continue
		}
		err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(name), ".pdf") &&
				!strings.HasPrefix(entry.Name(), ".") {
				files = append(files, filepath.Join(path, name))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("list %s: %w", path, err)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no PDF in %s", cmp.Or(strings.Join(paths, ", "), "an empty list of files"))
	}
	return files, nil
}

func readCase(ctx context.Context, file string, lease terms.Terms) (explain.Case, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return explain.Case{}, err
	}
	contents, err := document.ReadWithOCR(ctx, data, nil)
	if err != nil {
		return explain.Case{}, err
	}
	if err := cmp.Or(contents.RequireRegistry(), assess.CheckOneProperty(contents.Registries)); err != nil {
		return explain.Case{}, err
	}
	if lease.AsOf.IsZero() {
		lease.AsOf = civil.DateOf(contents.Registries[0].ViewedAt.In(locale.Seoul))
	}
	facts := assess.Facts{Registries: contents.Registries, Ledgers: contents.Ledgers}
	return explain.Case{Facts: facts, Terms: lease, Report: assess.Assess(facts, lease)}, nil
}

func whyUnread(err error) string {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused.Message.English
	}
	return err.Error()
}
