package trial

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
)

// The file comes last, since Hangul names have no fixed width.
const row = "%8v %7v %8v %9v %10v %8v  %s\n"

// tally prints a line for each file as it is done, and adds them up.
type tally struct {
	out      io.Writer
	writeErr error

	files, skipped            int
	kept, dropped             int
	inputTokens, outputTokens int
	latencies                 []time.Duration
	faults, failures          counts
}

type counts map[string]int

// String lists the commonest first.
func (c counts) String() string {
	names := slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %d", name, c[name])
	}
	return strings.Join(names, ", ")
}

func (t *tally) printf(format string, args ...any) {
	if _, err := fmt.Fprintf(t.out, format, args...); err != nil {
		t.writeErr = err
	}
}

func (t *tally) printHeading(model string) {
	t.printf("Model: %s\n\n", model)
	t.printf(row, "grounded", "kept", "dropped", "tokens in", "tokens out", "latency", "file")
}

func (t *tally) addAnswer(file string, e explain.Explanation) {
	latency := time.Duration(e.Usage.LatencyMs) * time.Millisecond
	t.files++
	t.kept, t.dropped = t.kept+e.Kept, t.dropped+e.Dropped
	t.inputTokens, t.outputTokens = t.inputTokens+e.Usage.InputTokens, t.outputTokens+e.Usage.OutputTokens
	t.latencies = append(t.latencies, latency)
	for fault, count := range e.DropReasons {
		t.faults[fault] += count
	}
	t.printf(row, rate(e.Kept, e.Dropped), e.Kept, e.Dropped, e.Usage.InputTokens, e.Usage.OutputTokens,
		seconds(latency), file)
}

// printPassages quotes each one, since a dropped passage may hold anything that a terminal would obey.
func (t *tally) printPassages(passages []model.Passage) {
	for _, passage := range passages {
		t.printf("%12s%s, %s: %q\n", "", cmp.Or(passage.Fault, "kept"), passage.Topic, passage.Text)
	}
}

func (t *tally) addFailure(file string, failure *model.Failure) {
	t.files++
	t.inputTokens, t.outputTokens = t.inputTokens+failure.InputTokens, t.outputTokens+failure.OutputTokens
	t.failures[failure.Cause]++
	t.printf(row, "failed", "-", "-", failure.InputTokens, failure.OutputTokens, "-", file+": "+failure.Error())
}

func (t *tally) addSkipped(file, why string) {
	t.skipped++
	t.printf(row, "skipped", "-", "-", "-", "-", "-", file+": "+why)
}

// printTotals returns the error of any write that failed.
func (t *tally) printTotals() error {
	t.printf(row, rate(t.kept, t.dropped), t.kept, t.dropped, t.inputTokens, t.outputTokens, "", "total")
	t.printf("\nAnswered: %d of %d", len(t.latencies), t.files)
	if t.skipped > 0 {
		t.printf(" (%d more could not be read)", t.skipped)
	}
	t.printf("\n")
	if slices.Sort(t.latencies); len(t.latencies) > 0 {
		t.printf("Latency: median %s, slowest %s\n", seconds(t.latencies[len(t.latencies)/2]),
			seconds(slices.Max(t.latencies)))
	}
	if len(t.faults) > 0 {
		t.printf("Dropped for: %s\n", t.faults)
	}
	if len(t.failures) > 0 {
		t.printf("Failed for: %s\n", t.failures)
	}
	return t.writeErr
}

// rate rounds down, so that 100% means that nothing was dropped.
func rate(kept, dropped int) string {
	if kept+dropped == 0 {
		return "-"
	}
	return fmt.Sprintf("%d%%", 100*kept/(kept+dropped))
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2fs", d.Seconds()) }
