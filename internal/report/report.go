package report

import (
	"fmt"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/locale"
)

var verdictTones = map[assess.SafetyLevel]Tone{
	assess.Safe: Good, assess.Caution: Warn, assess.Danger: Stop, assess.Unknown: Info,
}

// Sections returns all that stands behind a report's verdict.
func Sections(s Subject, language locale.Language) []Section {
	o := &outline{language: language, readings: s.Readings}
	o.report(s)
	return o.sections
}

// Dates says which day and which law a report judges by.
func Dates(report assess.Report, language locale.Language) string {
	return messages.Say(language, "report.dates", locale.Args{"asOf": report.AsOf, "rulesAsOf": report.RulesAsOf})
}

func (o *outline) report(s Subject) {
	report := s.Report
	if s.overtaken() {
		o.section("alone")
		o.text(report.Headline)
	}
	o.section("home")
	o.row("address", report.Home.Address)
	o.row("kind", report.Home.Label)
	o.row("owners", Owners(s.Readings))
	o.findings(report)
	o.contract(report)
	o.explanation(report.Explanation)
	o.rights(report.Rights)
	listed(o, "unanswered", report.Unanswered, func(_ int, open assess.Unanswered) {
		o.item(open.Title)
		o.under(open.Text)
	})
	o.otherVerdict(report.Report)
	if !report.Short {
		o.market(report.Market)
	}
	o.deposit(report.Report)
	o.nextSteps(report)
}

// contract says what to change, with the wording of each clause to add, and which terms were not checked.
func (o *outline) contract(report explain.Report) {
	c := report.Contract
	if c == nil || report.Stage.MovedIn() {
		return
	}
	o.section("contract")
	if len(c.Changes) == 0 {
		o.text(o.say("contract.no_changes"))
	}
	for n, change := range c.Changes {
		o.add(Line{Mark: fmt.Sprint(n+1, "."), Text: change.Text})
		for _, words := range change.Evidence {
			o.under(words.Quote)
		}
		if n := slices.IndexFunc(report.Clauses, func(add assess.Clause) bool { return add.ID == change.ID }); n >= 0 {
			o.under(report.Clauses[n].Text)
			o.under(report.Clauses[n].Translation)
		}
	}
	for _, one := range c.Clauses {
		if one.Effect == clause.Unknown {
			o.add(Line{Badge: o.say("contract.unchecked"), Tone: Info, Text: one.Text})
		}
	}
}

func (o *outline) rights(rights []assess.LiveRight) {
	listed(o, "rights", rights, func(_ int, right assess.LiveRight) {
		o.item(DescribeRight(right, o.language))
		if right.Fate != assess.Ends {
			o.under(right.FateNote)
		}
		o.cited = append(o.cited, right.Evidence...)
	})
}

func (o *outline) findings(report explain.Report) {
	said := map[string]bool{}
	for _, item := range slices.Concat(report.Decision.Conditions, report.Decision.NextSteps) {
		said[item.Text] = true
	}
	listed(o, "findings", report.Deciding().Findings, func(_ int, finding assess.Finding) {
		o.graded(finding.Level, finding.Title, finding.Evidence...)
		o.under(finding.Why)
		if !said[finding.Action] {
			said[finding.Action] = true
			o.add(Line{Under: true, Mark: "→", Text: finding.Action})
		}
		for _, meaning := range report.Explanation.Findings {
			if meaning.ID == finding.ID && meaning.Source == explain.FromModel {
				o.under(o.attributed(meaning.Text, meaning.Source))
			}
		}
	})
}

// attributed marks a model's words where they stand among the rules'.
func (o *outline) attributed(text string, source explain.Source) string {
	if source == explain.FromModel {
		return "[" + o.say("level.model") + "] " + text
	}
	return text
}

func (o *outline) cite(evidence ...property.Evidence) string {
	o.cited = append(o.cited, evidence...)
	return JoinEach(evidence, o.citation)
}

func (o *outline) citation(e property.Evidence) string {
	key := "evidence.row"
	if e.Section == ledger.Section {
		key = "evidence.ledger"
	} else if e.Section == contract.Section {
		key = "evidence.contract"
	} else if e.Section == readers.PaperSection {
		return "" // the finding says which file
	} else if e.Rank == "" {
		key = "evidence.page"
	}
	place := o.fill(key, locale.Args{"section": e.Section, "rank": e.Rank, "page": e.Page})
	if len(o.readings) > 1 && e.Reading < len(o.readings) {
		return string(o.readings[e.Reading].Property.Kind) + " " + place
	}
	return place
}

// explanation leaves out the built-in summary, which would only repeat the owners and the rights.
func (o *outline) explanation(explanation explain.Explanation) {
	byModel := explanation.Source == explain.FromModel || explanation.SummarySource == explain.FromModel
	if !byModel && explanation.Notice == "" && len(explanation.Concerns) == 0 {
		return
	}
	o.section("explanation")
	if explanation.SummarySource == explain.FromModel {
		o.text(o.attributed(explanation.Summary, explain.FromModel))
	}
	for _, concern := range explanation.Concerns {
		o.add(Line{Badge: o.say("level.concern"), Tone: Warn, Text: concern.Text, Cites: o.cite(concern.Evidence)})
	}
	o.text(explanation.Label + " " + explanation.Notice)
}

// otherVerdict gives, of the registry as it stands and as promised, the one that the decision does not rest on.
func (o *outline) otherVerdict(report assess.Report) {
	id, other := "if_met", report.IfConditionsMet
	if report.Decision.AsPromised {
		id, other = "if_broken", &report.Verdict
	}
	if other == nil {
		return
	}
	o.section(id)
	text := other.Headline
	if other.Deposit != nil {
		text = other.Deposit.Summary
	}
	o.add(Line{Badge: other.SafetyLabel, Tone: verdictTones[other.SafetyLevel], Text: text})
}

func (o *outline) nextSteps(report explain.Report) {
	listed(o, "actions", report.Actions, func(n int, action assess.Action) {
		if !action.Due.IsZero() {
			action.Title += " " + o.fill("report.due", locale.Args{"date": action.Due})
		}
		o.add(Line{Mark: fmt.Sprint(n, "."), Text: action.Title})
		o.under(action.Text)
	})
	if overview := report.Explanation.Overview; overview != "" {
		o.section("overview")
		o.text(o.attributed(overview, explain.FromModel))
	}
	listed(o, "questions", report.Explanation.Questions, func(_ int, question explain.Question) {
		o.add(Line{Badge: o.say("to." + question.To), Tone: Info, Text: o.attributed(question.Text, question.Source)})
		o.under(question.Korean)
	})
	if report.Contract != nil {
		report.Clauses = nil // they are among its changes
	}
	listed(o, "clauses", report.Clauses, func(n int, clause assess.Clause) {
		o.add(Line{Mark: fmt.Sprint(n, "."), Text: clause.Text})
		o.under(clause.Translation)
	})
	listed(o, "hidden", report.NotInDeed, func(_ int, risk assess.HiddenRisk) {
		o.item(risk.Document + ": " + risk.Risk)
		o.under(risk.How)
	})
	listed(o, "contacts", report.Contacts, func(_ int, contact assess.Contact) {
		o.item(contact.Name + " " + contact.Phone)
	})
}
