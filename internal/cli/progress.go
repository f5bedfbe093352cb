package cli

import (
	"fmt"
	"io"
	"sync"

	"github.com/schollz/progressbar/v3"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// progress shows one job's steps as they happen, or how many of several jobs have ended: as a bar
// on a terminal, and a line a job in a log.
type progress struct {
	mu          sync.Mutex
	out         io.Writer
	language    locale.Language
	done, total int
	bar         *progressbar.ProgressBar
}

func newProgress(out io.Writer, language locale.Language, total int) *progress {
	p := &progress{out: out, language: language, total: total}
	if total > 1 && terminalWidth(out) > 0 {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(24), progressbar.OptionShowCount(),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish(),
			progressbar.OptionSetDescription(messages.Say(language, "progress.bar", nil)))
	}
	return p
}

// event shows a step. A failure is left to the result, which says it once.
func (p *progress) event(event job.Event) {
	if p.total == 1 && event.Status != job.StatusFailed && event.Status != job.StatusCancelled {
		p.line("· " + event.Message)
	}
}

func (p *progress) ended(r result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	if p.bar != nil {
		_ = p.bar.Set(p.done) // Progress that cannot be shown must not stop the work.
	} else if p.total > 1 {
		fmt.Fprintf(p.out, "[%d/%d] %s\n", p.done, p.total, plain(r.home.name()))
	}
}

// aside takes the bar off the screen while write runs.
func (p *progress) aside(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil && !p.bar.IsFinished() {
		_ = p.bar.Clear()
		defer p.bar.Describe(messages.Say(p.language, "progress.bar", nil)) // This draws it again.
	}
	write()
}

func (p *progress) line(text string) {
	p.aside(func() { fmt.Fprintln(p.out, plain(text)) })
}

func (p *progress) say(key string, args locale.Args) {
	p.line(messages.Say(p.language, key, args))
}

// summarize removes the bar and sums up a run of several jobs.
func (p *progress) summarize(results []result) {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
	if p.total == 1 {
		return
	}
	verdicts := map[assess.SafetyLevel]int{}
	failed, landAlone := 0, false
	for _, r := range results {
		if r.failure != nil {
			failed++
			continue
		}
		verdicts[r.level()]++
		landAlone = landAlone || r.job.Result.Home.Kind == use.BareLand
	}
	p.say("progress.totals", locale.Args{
		"ended": len(results), "total": p.total, "failed": failed, "danger": verdicts[assess.Danger],
		"unknown": verdicts[assess.Unknown], "caution": verdicts[assess.Caution], "safe": verdicts[assess.Safe],
	})
	if landAlone {
		p.say("progress.together", nil)
	}
}
