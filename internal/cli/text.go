package cli

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/ledger"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// page lays out a report. All text reaches it through line, which makes it plain.
type page struct {
	bytes.Buffer
	language locale.Language
	width    int
}

// textReport writes the verdict, and if full is set, everything behind it.
func textReport(r result, language locale.Language, width int, full bool) []byte {
	p := &page{language: language, width: width}
	p.WriteString("\n")
	if r.failure != nil {
		p.line("["+p.say("verdict.failed")+"] ", r.home.name())
		p.line("  ", r.failure.Message)
		if r.failure.Code == "PASSWORD_REQUIRED" {
			p.line("  ", p.say("file.password"))
		}
		return p.Bytes()
	}
	report := r.job.Result
	p.verdict(r.home.name(), report.Report)
	if full {
		p.section("section.home")
		p.table([][2]string{
			{p.say("label.address"), report.Home.Address}, {p.say("label.kind"), report.Home.Label},
			{p.say("label.owners"), owners(r.job.Readings)},
		})
		p.rights(report.Rights)
		p.findings(report.Findings)
		p.explanation(report.Explanation)
		p.market(report.Market)
		p.deposit(report.Report)
		p.ifConditionsMet(report.IfConditionsMet)
		p.nextSteps(*report)
		p.WriteString("\n")
		p.line("", report.Disclaimer)
		p.line("", messages.Say(language, "report.dates",
			locale.Args{"asOf": report.AsOf, "rulesAsOf": report.RulesAsOf}))
		// By now the verdict has scrolled off the screen.
		p.WriteString("\n")
		p.verdict(r.home.name(), report.Report)
	}
	return p.Bytes()
}

func (p *page) verdict(name string, report assess.Report) {
	p.line("["+report.SafetyLabel+"] ", name)
	p.line("  ", report.Headline)
	for _, doubt := range doubtsOf(report) {
		p.line("  ? ", doubt)
	}
	p.line("  ", strings.Join([]string{report.CopyNotice, report.LandlordNotice, report.OCRNotice}, " "))
}

// doubtsOf lists what could not be read or looked up.
func doubtsOf(report assess.Report) (doubts []string) {
	for _, doubt := range report.Doubts {
		doubts = append(doubts, doubt.Message)
	}
	if report.Market != nil {
		for _, notice := range report.Market.Notices {
			doubts = append(doubts, notice.Message)
		}
	}
	return doubts
}

func (p *page) rights(rights []assess.LiveRight) {
	listed(p, "label.rights", rights, func(_ int, right assess.LiveRight) {
		p.line("  - ", describeRight(right, p.language))
		if right.Fate != assess.Ends {
			p.line("    ", right.FateNote)
		}
	})
}

func (p *page) findings(findings []assess.Finding) {
	listed(p, "section.findings", findings, func(_ int, finding assess.Finding) {
		p.line("  ["+p.say("level."+string(finding.Level))+"] ", finding.Title+p.citations(finding.Evidence))
		p.line("    ", finding.Why)
		p.line("    → ", finding.Action)
	})
}

func (p *page) citations(evidence []assess.Evidence) string {
	if len(evidence) == 0 {
		return ""
	}
	return " (" + joinEach(evidence, func(e assess.Evidence) string {
		key := "evidence.row"
		if e.Section == ledger.Section {
			key = "evidence.ledger"
		} else if e.Rank == "" {
			key = "evidence.page"
		}
		return messages.Say(p.language, key, locale.Args{"section": e.Section, "rank": e.Rank, "page": e.Page})
	}) + ")"
}

func (p *page) explanation(explanation explain.Explanation) {
	p.section("section.explanation")
	p.line("  ", explanation.Summary)
	for _, concern := range explanation.Concerns {
		p.line("  ["+p.say("level.concern")+"] ", concern.Text+p.citations([]assess.Evidence{concern.Evidence}))
	}
	p.line("  ", explanation.Label+" "+explanation.Notice)
}

func (p *page) ifConditionsMet(met *assess.Verdict) {
	if met == nil {
		return
	}
	p.section("section.if_met")
	p.line("  ["+met.SafetyLabel+"] ", met.Headline)
	for _, finding := range met.Findings {
		p.line("  - ["+p.say("level."+string(finding.Level))+"] ", finding.Title)
	}
	if met.Deposit != nil {
		p.line("  ", met.Deposit.Summary)
		p.sums(met.Deposit)
	}
}

func (p *page) nextSteps(report explain.Report) {
	listed(p, "section.actions", report.Actions, func(n int, action assess.Action) {
		if !action.Due.IsZero() {
			action.Title += " " + messages.Say(p.language, "report.due", locale.Args{"date": action.Due})
		}
		p.line(fmt.Sprintf("  %d. ", n), action.Title)
		p.line("     ", action.Text)
	})
	listed(p, "section.questions", report.Explanation.Questions, func(_ int, question explain.Question) {
		p.line("  ["+p.say("to."+question.To)+"] ", question.Text)
	})
	listed(p, "section.clauses", report.Clauses, func(n int, clause assess.Clause) {
		p.line(fmt.Sprintf("  %d. ", n), clause.Text)
		p.line("     ", clause.Translation)
	})
	listed(p, "section.hidden", report.NotInDeed, func(_ int, risk assess.HiddenRisk) {
		p.line("  - ", risk.Document+": "+risk.Risk)
	})
	listed(p, "section.contacts", report.Contacts, func(_ int, contact assess.Contact) {
		p.line("  - ", contact.Name+" "+contact.Phone)
	})
}

// listed writes a section, unless it would be empty. Its items count from 1.
func listed[T any](p *page, key string, items []T, write func(n int, item T)) {
	if len(items) > 0 {
		p.section(key)
	}
	for i, item := range items {
		write(i+1, item)
	}
}

func (p *page) section(key string) {
	p.WriteString("\n")
	p.line("== ", p.say(key))
}

// table lines up values after their labels.
func (p *page) table(rows [][2]string) {
	widest := 0
	for _, row := range rows {
		widest = max(widest, uniseg.StringWidth(row[0]))
	}
	for _, row := range rows {
		p.line("  "+padRight(row[0], widest+2), row[1])
	}
}

// line writes nothing for empty text.
func (p *page) line(prefix, text string) {
	if strings.TrimSpace(text) != "" {
		p.WriteString(hang(plain(prefix), text, p.width))
	}
}

func (p *page) say(key string) string   { return messages.Say(p.language, key, nil) }
func (p *page) won(amount int64) string { return won.Format(p.language, amount) }
