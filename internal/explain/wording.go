package explain

import (
	"embed"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// maxQuestions is about as many as a tenant will really ask.
const maxQuestions = 8

// wording writes the built-in explanation of a case.
type wording struct{ Case }

func (w wording) explanation() Explanation {
	return Explanation{
		Source:        FromRules,
		Label:         w.say("source.rules", nil),
		Summary:       w.summary(),
		SummarySource: FromRules,
		Story:         w.story(),
		Findings:      w.meanings(),
		Questions:     w.questions(),
		Concerns:      []Concern{},
	}
}

// meanings has words of its own only for a warning to someone about to sign. A finding's reason is fitted to
// the other stages, and to the cases in which it is harmless.
func (w wording) meanings() []Meaning {
	meanings := make([]Meaning, len(w.Report.Findings))
	for i, finding := range w.Report.Findings {
		meanings[i] = Meaning{ID: finding.ID, Text: finding.Why, Source: FromRules}
		if key := "meaning." + finding.ID; messages.Has(key) && w.unsigned() && finding.Level != assess.Info {
			meanings[i].Text = w.say(key, nil)
		}
	}
	return meanings
}

// questions asks about the gravest findings first, and ends with what every tenant at this stage should ask.
func (w wording) questions() []Question {
	about := func(topic string) (questions []Question) {
		for _, to := range []string{Landlord, Broker} {
			if key := "ask." + to + "." + topic; messages.Has(key) {
				question := Question{To: to, Text: w.say(key, nil), Source: FromRules}
				if w.Options.Language == locale.English {
					question.Korean = messages.Say(locale.Korean, key, nil)
				}
				questions = append(questions, question)
			}
		}
		return questions
	}
	var questions []Question
	for _, finding := range w.Report.Findings {
		if !w.Report.Stage.MovedIn() {
			questions = append(questions, about(finding.ID)...)
		}
	}
	always := about(string(w.Report.Stage))
	return append(questions[:min(len(questions), maxQuestions-len(always))], always...)
}

func (w wording) say(key string, args locale.Args) string {
	return messages.Say(w.Options.Language, key, args)
}

func (w wording) won(amount int64) string { return won.Format(w.Options.Language, amount) }

func (w wording) date(day civil.Date) string { return locale.Date(w.Options.Language, day) }

func (w wording) list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + w.say("list.last", nil) + items[last]
}

// entryName says where an entry is, and marks the land's when there is a building too.
func (w wording) entryName(at assess.Evidence) string {
	name := w.say("entry."+string(at.Section), locale.Args{"rank": at.Rank})
	if w.registry(at).Property.Kind == registry.Land && len(w.Facts.Readings.Registries()) > 1 {
		return w.say("entry.land", locale.Args{"entry": name})
	}
	return name
}

// registry returns the one that an entry's evidence is in.
func (w wording) registry(at assess.Evidence) *registry.Reading {
	return w.Facts.Readings[at.Reading].Content.(*registry.Reading)
}

// tally counts rights by kind, in order of first appearance: "근저당권 2건, 압류 1건".
func (w wording) tally(kinds []registry.RightKind) string {
	counts := map[registry.RightKind]int{}
	for _, kind := range kinds {
		counts[kind]++
	}
	var items []string
	for i, kind := range kinds {
		if slices.Index(kinds, kind) < i {
			continue
		}
		key := "kinds."
		if counts[kind] == 1 {
			key = "kind."
		}
		items = append(items, w.say("summary.count",
			locale.Args{"kind": w.say(key+string(kind), nil), "count": counts[kind]}))
	}
	return w.list(items)
}
