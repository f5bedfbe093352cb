package explain

import (
	"embed"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// maxQuestions is about as many as a tenant will really ask.
const maxQuestions = 8

// BuiltIn is the explanation that needs no model.
func (c Case) BuiltIn() Explanation {
	return Explanation{
		Source:        FromRules,
		Label:         c.Say("source.rules", nil),
		Summary:       c.summary(),
		SummarySource: FromRules,
		Story:         c.story(),
		Findings:      c.meanings(),
		Questions:     c.questions(),
		Concerns:      []Concern{},
	}
}

// meanings has words of its own only for a warning to someone about to sign. A finding's reason is fitted to
// the other stages, and to the cases in which it is harmless.
func (c Case) meanings() []Meaning {
	meanings := make([]Meaning, len(c.Report.Findings))
	for i, finding := range c.Report.Findings {
		meanings[i] = Meaning{ID: finding.ID, Text: finding.Why, Source: FromRules}
		if key := "meaning." + finding.ID; messages.Has(key) && c.unsigned() && finding.Level != assess.Info &&
			!c.Report.Short {
			meanings[i].Text = c.Say(key, nil)
		}
	}
	return meanings
}

// questions asks about the gravest findings first, and ends with what every tenant at this stage should ask.
func (c Case) questions() []Question {
	about := func(topic string) (questions []Question) {
		for _, to := range []string{Landlord, Broker} {
			if key := "ask." + to + "." + topic; messages.Has(key) {
				question := Question{To: to, Text: c.Say(key, nil), Source: FromRules}
				if c.Options.Language == locale.English {
					question.Korean = messages.Say(locale.Korean, key, nil)
				}
				questions = append(questions, question)
			}
		}
		return questions
	}
	questions := []Question{}
	stopped := c.Report.Decision.Outcome == assess.DoNotPay
	for _, finding := range c.Report.Deciding().Findings {
		// A small 월세 deposit cannot repay a loan, and comes before loans and tenants alike.
		ofOthers := slices.Contains([]string{"mortgage", "high_debt_ratio", "multi_tenant_building"}, finding.ID)
		if c.Report.Short && ofOthers {
			continue
		}
		if !c.Report.Stage.MovedIn() && (finding.Level == assess.Stop || finding.Level == assess.Warn && !stopped) {
			questions = append(questions, about(finding.ID)...)
		}
	}
	always := about(string(c.Report.Stage))
	// Those are about signing and paying.
	if stopped {
		always = nil
	}
	return append(questions[:min(len(questions), maxQuestions-len(always))], always...)
}

// Say words a message in the case's language.
func (c Case) Say(key string, args locale.Args) string {
	return messages.Say(c.Options.Language, key, args)
}

// Won writes a sum.
func (c Case) Won(amount int64) string { return won.Format(c.Options.Language, amount) }

// Date writes a day.
func (c Case) Date(day civil.Date) string { return locale.Date(c.Options.Language, day) }

func (c Case) list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + c.Say("list.last", nil) + items[last]
}

// EntryName says where an entry is, and marks the land's when there is a building too.
func (c Case) EntryName(at property.Evidence) string {
	if at.Section == contract.Section {
		return c.Say("entry.contract", nil)
	}
	name := c.Say("entry."+string(at.Section), locale.Args{"rank": at.Rank})
	if c.registry(at).Property.Kind == registry.Land && len(c.Facts.Readings.Registries()) > 1 {
		return c.Say("entry.land", locale.Args{"entry": name})
	}
	return name
}

// registry returns the one that an entry's evidence is in.
func (c Case) registry(at property.Evidence) *registry.Reading {
	return c.Facts.Readings[at.Reading].Content.(*registry.Reading)
}

// tally counts rights by kind, in order of first appearance: "근저당권 2건, 압류 1건".
func (c Case) tally(kinds []registry.RightKind) string {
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
		items = append(items, c.Say("summary.count",
			locale.Args{"kind": c.Say(key+string(kind), nil), "count": counts[kind]}))
	}
	return c.list(items)
}

// RaiseVerdict turns the verdict into the CAUTION that a concern calls for.
func (c *Case) RaiseVerdict(concern Concern) {
	c.Report.Doubt(c.Say("concern.headline", locale.Args{"entry": c.EntryName(concern.Evidence)}))
}
