package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain/brief"
	"github.com/deedcheck/deedcheck/internal/explain/ground"
	"github.com/deedcheck/deedcheck/internal/explain/mask"
	"github.com/deedcheck/deedcheck/internal/explain/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// What a draft holds beyond these is ignored.
const (
	maxConcerns = 3
	maxEpisodes = 40
)

// draftCheck goes through a draft passage by passage, and counts what it keeps and drops.
//
// A false claim in unusual words can pass the checks. So wherever one would do most harm, the rules'
// own words go with the model's: a bad verdict opens the summary, and each episode of the story ends
// with the standing of its entries.
type draftCheck struct {
	wording
	maskedCase
	facts *ground.Facts
	// cautious holds the facts as they are once a concern has been raised.
	cautious *ground.Facts
	kept     int
	faults   map[string]int
}

func newDraftCheck(c Case, masked maskedCase) *draftCheck {
	r := &draftCheck{wording: wording{c}, maskedCase: masked, faults: map[string]int{}}
	r.facts = ground.NewFacts(masked.brief, masked.masker.IsName)
	r.cautious = r.facts
	if c.Report.SafetyLevel == assess.Safe {
		r.cautious = r.facts.WithVerdict(assess.Caution)
	}
	return r
}

func (r *draftCheck) report(answer *Answer) Report {
	draft := answer.Draft
	// Concerns come first, since everything else has to agree with the verdict that they leave.
	concerns := r.concerns(draft.Concerns)
	raised := len(concerns) > 0 && r.Report.SafetyLevel == assess.Safe
	if raised {
		r.facts = r.cautious
		r.raiseVerdict(concerns[0])
	}
	e := r.explanation()
	e.Concerns, e.RaisedVerdict = concerns, raised
	if r.keeps(r.facts.CheckSummary(draft.Summary)) {
		e.Summary, e.SummarySource = r.restore(draft.Summary), FromModel
		if level := r.Report.SafetyLevel; level != assess.Safe {
			e.Summary = sentences(r.say("summary."+string(level), nil), e.Summary)
		}
	}
	e.Story = r.mergeStory(draft.Story, e.Story)
	r.mergeMeanings(draft.Findings, e.Findings)
	e.Questions = r.mergeQuestions(draft.Questions, e.Questions)
	r.account(&e, answer)
	return Report{Report: r.Report, Explanation: e}
}

func (w *wording) raiseVerdict(concern Concern) {
	w.Report.SafetyLevel, w.Report.SafetyLabel = assess.Caution, w.say("concern.label", nil)
	w.Report.Headline = w.say("concern.headline", locale.Args{"entry": w.entryName(concern.Evidence)})
}

// account says who wrote the explanation, what was dropped and what it cost.
func (r *draftCheck) account(e *Explanation, answer *Answer) {
	e.Model, e.Kept = answer.Model, r.kept
	e.Usage = &Usage{
		InputTokens: answer.InputTokens, OutputTokens: answer.OutputTokens, LatencyMs: answer.Latency.Milliseconds(),
	}
	for _, count := range r.faults {
		e.Dropped += count
	}
	if e.Dropped > 0 {
		e.DropReasons, e.Notice = r.faults, r.say("notice.dropped", locale.Args{"count": e.Dropped})
	}
	if e.Kept == 0 {
		e.Notice = r.failureNotice(provider.InvalidAnswer)
		return
	}
	e.Source, e.Label = FromModel, r.say("source.model", locale.Args{"model": answer.Model})
	if answer.Omitted > 0 {
		e.Notice = sentences(e.Notice, r.say("notice.omitted", locale.Args{"count": answer.Omitted}))
	}
}

func (r *draftCheck) keeps(fault ground.Fault) bool {
	if fault != "" {
		r.faults[string(fault)]++
		return false
	}
	r.kept++
	return true
}

func (r *draftCheck) restore(text string) string {
	return r.masker.Restore(strings.Join(strings.Fields(text), " "))
}

func (r *draftCheck) concerns(drafts []brief.Concern) []Concern {
	concerns := []Concern{}
	for _, draft := range drafts[:min(len(drafts), maxConcerns)] {
		quote, fault := r.quotation(draft), ground.UnknownReference
		if quote != "" {
			fault = r.cautious.Check(draft.Text, draft.Entry)
		}
		if r.keeps(fault) {
			evidence := r.rows[draft.Entry]
			evidence.Quote = r.masker.Restore(quote)
			concerns = append(concerns, Concern{Text: r.restore(draft.Text), Source: FromModel, Evidence: evidence})
		}
	}
	return concerns
}

// quotation returns the words of the entry's free text that a concern quotes, or "" if it has no such words.
func (r *draftCheck) quotation(draft brief.Concern) string {
	i := slices.IndexFunc(r.brief.Entries, func(entry brief.Entry) bool { return entry.ID == draft.Entry })
	if i < 0 {
		return ""
	}
	quote := mask.Find(r.brief.Entries[i].Text, strings.Trim(draft.Quote, ` "'“”‘’.…`))
	if brief.Routine(quote) {
		return ""
	}
	return quote
}

// mergeStory keeps each built-in episode that the model's episodes do not wholly cover, so that neither
// a dropped episode nor the model's silence can take an entry out of the story.
func (r *draftCheck) mergeStory(drafts []brief.Episode, builtIn []Episode) []Episode {
	episodes, told := []Episode{}, map[place]bool{}
	for _, draft := range drafts[:min(len(drafts), maxEpisodes)] {
		fault := ground.UnknownReference
		if len(draft.Entries) > 0 {
			fault = r.facts.Check(draft.Text, draft.Entries...)
		}
		if !r.keeps(fault) {
			continue
		}
		episode := Episode{Text: r.restore(draft.Text), Source: FromModel}
		for _, id := range draft.Entries {
			row := r.rows[id]
			if slices.Contains(episode.Evidence, row) {
				continue
			}
			episode.Evidence, told[placeOf(row)] = append(episode.Evidence, row), true
			day := r.wording.entry(row).ReceivedOn
			if episode.Date.IsZero() || !day.IsZero() && day.Before(episode.Date) {
				episode.Date = day
			}
		}
		episode.Text = sentences(episode.Text, r.standing(episode.Evidence))
		episodes = append(episodes, episode)
	}
	if len(episodes) == 0 {
		return builtIn
	}
	for _, episode := range builtIn {
		if slices.ContainsFunc(episode.Evidence, func(at assess.Evidence) bool { return !told[placeOf(at)] }) {
			episodes = append(episodes, episode)
		}
	}
	slices.SortStableFunc(episodes, func(a, b Episode) int {
		// On one day, a purchase (갑구) comes before the loan that paid for it (을구).
		return cmp.Or(a.Date.Compare(b.Date), cmp.Compare(a.Evidence[0].Section, b.Evidence[0].Section))
	})
	return episodes
}

// standing says in the rules' words which of an episode's entries are in force and which are cancelled.
func (r *draftCheck) standing(rows []assess.Evidence) string {
	var live, cancelled, parts []string
	for _, row := range rows {
		if entry := r.wording.entry(row); entry.Cancelled {
			cancelled = append(cancelled, r.entryName(row))
		} else if slices.ContainsFunc(r.Facts.Registries[row.Reading].Rights,
			func(right registry.Right) bool { return right.Section == row.Section && right.Rank == row.Rank }) {
			live = append(live, r.entryName(row))
		}
	}
	if len(live) > 0 {
		parts = append(parts, r.say("standing.live", locale.Args{"entries": r.list(live)}))
	}
	if len(cancelled) > 0 {
		parts = append(parts, r.say("standing.cancelled", locale.Args{"entries": r.list(cancelled)}))
	}
	if len(parts) == 0 {
		return ""
	}
	return r.say("standing", locale.Args{"parts": strings.Join(parts, "; ")})
}

func (r *draftCheck) mergeMeanings(drafts []brief.Meaning, meanings []Meaning) {
	for _, draft := range drafts[:min(len(drafts), len(meanings)+maxEpisodes)] {
		i := slices.IndexFunc(meanings, func(m Meaning) bool { return m.ID == draft.ID && m.Source == FromRules })
		fault := ground.UnknownReference
		if i >= 0 {
			fault = r.facts.Check(draft.Text)
		}
		if r.keeps(fault) {
			meanings[i].Text, meanings[i].Source = r.restore(draft.Text), FromModel
		}
	}
}

// mergeQuestions puts a built-in question in the place of each dropped one, and uses the built-in
// ones for anyone whom the model asks nothing. Those that can be shown in Korean always stay.
func (r *draftCheck) mergeQuestions(drafts []brief.Question, builtIn []Question) []Question {
	drafts = drafts[:min(len(drafts), maxQuestions)]
	var questions []Question
	asked := map[string]bool{}
	for _, draft := range drafts {
		fault := ground.UnknownReference
		if draft.To == Landlord || draft.To == Broker {
			fault = r.facts.Check(draft.Text)
		}
		if r.keeps(fault) {
			questions, asked[draft.To] = append(questions,
				Question{To: draft.To, Text: r.restore(draft.Text), Source: FromModel}), true
		}
	}
	owed := len(drafts) - len(questions)
	for _, question := range builtIn {
		if owed > 0 || !asked[question.To] || question.Korean != "" {
			questions, owed = append(questions, question), owed-1
		}
	}
	return questions
}
