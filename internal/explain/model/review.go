package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model/brief"
	"github.com/deedcheck/deedcheck/internal/explain/model/ground"
	"github.com/deedcheck/deedcheck/internal/explain/model/mask"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Concerns beyond this many are ignored.
const maxConcerns = 3

// Passage is one piece of a model's answer, and what became of it.
type Passage struct {
	// Topic is "overview", "concern", a finding's ID or whom a question is for.
	Topic string
	// Text is as it is shown, or as it was written if there is a Fault.
	Text  string
	Fault ground.Fault
}

// review goes through a draft passage by passage, and adds what may be shown to the built-in explanation.
type review struct {
	*briefing
	guard    ground.Guard
	passages []Passage
}

func newReview(b *briefing) *review {
	var carried []string
	for _, right := range b.Report.Rights {
		carried = append(carried, b.Say("kind."+string(right.Kind), nil))
	}
	request, _ := b.brief.Request(MinInputBudget)
	return &review{briefing: b, guard: ground.Guard{
		Language: b.brief.Language, Stage: b.brief.Stage, Masker: b.masker,
		Carried: strings.Join(carried, " "), Prompt: request.Text(),
	}}
}

func (r *review) report(answer *Answer) explain.Report {
	draft := answer.Draft
	// Concerns come first, since the rules' sentences have to agree with the verdict that they leave.
	concerns := r.concerns(draft.Concerns)
	raised := len(concerns) > 0 && r.Report.SafetyLevel == assess.Safe
	if raised {
		r.RaiseVerdict(concerns[0])
	}
	e := r.BuiltIn()
	e.Concerns, e.RaisedVerdict = concerns, raised
	e.Overview = r.keep("overview", draft.Overview, ground.Overview, "", true)
	for _, id := range slices.Sorted(maps.Keys(draft.Meanings)) {
		i := slices.IndexFunc(r.brief.Findings, func(f brief.Finding) bool { return f.ID == id && f.Why != "" })
		var subject string
		if i >= 0 {
			subject = r.brief.Findings[i].Title + " " + r.brief.Findings[i].Why
		}
		if text := r.keep(id, draft.Meanings[id], ground.Statement, subject, i >= 0); text != "" {
			e.Findings[i].Text, e.Findings[i].Source = text, explain.FromModel
		}
	}
	for _, to := range []string{explain.Landlord, explain.Broker} {
		if text := r.keep(to, draft.Questions[to], ground.Question, "", true); text != "" {
			e.Questions = append(e.Questions, explain.Question{To: to, Text: text, Source: explain.FromModel})
		}
	}
	r.account(&e, answer)
	return explain.Report{Report: r.Report, Explanation: e}
}

// keep returns a passage as it is to be shown, or "". It is founded if what it is about is in the brief.
func (r *review) keep(topic, text string, form ground.Form, subject string, founded bool) string {
	passage := Passage{Topic: topic, Text: strings.Join(strings.Fields(text), " "), Fault: ground.UnknownReference}
	if passage.Text == "" {
		return ""
	}
	if founded {
		passage.Fault = r.guard.Check(passage.Text, form, subject)
	}
	var shown string
	if passage.Fault == "" {
		shown = r.masker.Restore(passage.Text)
		passage.Text = shown
	}
	r.passages = append(r.passages, passage)
	return shown
}

func (r *review) concerns(drafts []brief.Concern) []explain.Concern {
	concerns := []explain.Concern{}
	for _, draft := range drafts[:min(len(drafts), maxConcerns)] {
		var quote string
		if i := slices.IndexFunc(r.brief.Clauses, func(c brief.Clause) bool { return c.ID == draft.Clause }); i >= 0 {
			quote = mask.Find(r.brief.Clauses[i].Text, strings.Trim(draft.Quote, ` "'“”‘’.…`))
		}
		// A warning is not lost because it was put in words that may not be shown.
		fault := r.guard.Check(draft.Text, ground.Concern, "")
		if fault == ground.OwnFigure || fault == ground.OwnVerdict || fault == ground.CalledLive {
			draft.Text = r.Say("concern.unworded", nil)
		}
		if text := r.keep("concern", draft.Text, ground.Concern, "", !brief.Routine(quote)); text != "" {
			evidence := r.clauses[draft.Clause]
			evidence.Quote = r.masker.Restore(quote)
			concerns = append(concerns, explain.Concern{Text: text, Source: explain.FromModel, Evidence: evidence})
		}
	}
	return concerns
}

// account says who wrote the explanation, what was dropped and what it cost.
func (r *review) account(e *explain.Explanation, answer *Answer) {
	e.Model, e.DropReasons = answer.Model, map[string]int{}
	e.Usage = &explain.Usage{
		InputTokens: answer.InputTokens, OutputTokens: answer.OutputTokens, LatencyMs: answer.Latency.Milliseconds(),
	}
	for _, passage := range r.passages {
		if passage.Fault != "" {
			e.DropReasons[string(passage.Fault)]++
			e.Dropped++
		}
	}
	if e.Kept = len(r.passages) - e.Dropped; e.Kept == 0 {
		e.Notice = failureNotice(r.Case, provider.InvalidAnswer)
		return
	}
	e.Source, e.Label = explain.FromModel, r.Say("source.model", locale.Args{"model": answer.Model})
	if e.Dropped > 0 {
		e.Notice = r.Say("notice.dropped", locale.Args{"count": e.Dropped})
	}
	if answer.Omitted > 0 {
		e.Notice = locale.Sentences(e.Notice, r.Say("notice.omitted", locale.Args{"count": answer.Omitted}))
	}
}
