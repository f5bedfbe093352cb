package cli

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain"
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
		p.deposit(report.Report)
		p.nextSteps(report.Report)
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
	for _, doubt := range report.Doubts {
		p.line("  ? ", doubt.Message)
	}
	p.line("  ", strings.Join([]string{report.CopyNotice, report.LandlordNotice, report.OCRNotice}, " "))
}

func (p *page) rights(rights []assess.LiveRight) {
	if len(rights) > 0 {
		p.section("label.rights")
	}
	for _, right := range rights {
		p.line("  - ", describeRight(right, p.language))
		if right.Fate != assess.Ends {
			p.line("    ", right.FateNote)
		}
	}
}

func (p *page) findings(findings []assess.Finding) {
	if len(findings) > 0 {
		p.section("section.findings")
	}
	for _, finding := range findings {
		p.line("  ["+p.say("level."+string(finding.Level))+"] ", finding.Title+p.citations(finding.Evidence))
		p.line("    ", finding.Why)
		p.line("    → ", finding.Action)
	}
}

func (p *page) citations(evidence []assess.Evidence) string {
	if len(evidence) == 0 {
		return ""
	}
	return " (" + joinEach(evidence, func(e assess.Evidence) string {
		key := "evidence.row"
		if e.Rank == "" {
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

func (p *page) deposit(report assess.Report) {
	p.section("section.auction")
	deposit := report.Deposit
	if deposit == nil {
		p.line("  ", report.DepositNotice)
		p.line("  ", p.say("report.terms_hint"))
		return
	}
	p.line("  ", deposit.Summary)
	for _, reason := range deposit.UpperBoundReasons {
		p.line("  ! ", reason)
	}
	sum := func(label string, amount int64) [2]string { return [2]string{p.say("label." + label), p.won(amount)} }
	sums := [][2]string{
		sum("deposit", deposit.Amount), sum("price", deposit.Price), sum("senior_claims", deposit.SeniorClaims),
		{p.say("label.debt_ratio"), percent(deposit.DebtRatio)}, sum("sale_price", deposit.SalePrice),
		sum("recovery", deposit.ExpectedRecovery), sum("shortfall", deposit.Shortfall),
		sum("break_even", deposit.BreakEvenPrice),
	}
	if !deposit.NoSafeAmount {
		sums = append(sums, sum("max_safe", deposit.MaxSafeDeposit), [2]string{"", deposit.MaxSafeNote})
	}
	p.table(sums)
	p.payout(deposit.Payout)
	p.scenarios(deposit.Scenarios)
	p.guarantee(deposit.Guarantee)
	p.section("section.assumptions")
	for _, assumption := range deposit.Assumptions {
		p.line("  - ", assumption)
	}
}

func (p *page) payout(lines []assess.PayoutLine) {
	p.section("section.payout")
	widest := 0
	for _, line := range lines {
		widest = max(widest, uniseg.StringWidth(p.won(line.Paid)))
	}
	for i, line := range lines {
		text := line.Label + " " + line.Holder
		if line.Paid < line.Claim {
			text += " " + messages.Say(p.language, "report.claimed", locale.Args{"claim": p.won(line.Claim)})
		}
		p.line(fmt.Sprintf(" %2d. %s  ", i+1, padLeft(p.won(line.Paid), widest)), text)
	}
}

func (p *page) scenarios(scenarios []assess.Scenario) {
	p.section("section.scenarios")
	for _, s := range scenarios {
		p.line("  -"+percent(s.PriceDrop)+"  ", messages.Say(p.language, "report.scenario",
			locale.Args{
				"price": p.won(s.Price), "recovery": p.won(s.ExpectedRecovery), "shortfall": p.won(s.Shortfall),
			}))
	}
}

func (p *page) guarantee(guarantee assess.Guarantee) {
	p.section("section.guarantee")
	p.line("  ", guarantee.Summary)
	for _, criterion := range guarantee.Criteria {
		p.line("  ["+p.say("guarantee."+string(criterion.Outcome))+"] ", criterion.Label+": "+criterion.Detail)
	}
}

func (p *page) nextSteps(report assess.Report) {
	p.section("section.clauses")
	for i, clause := range report.Clauses {
		p.line(fmt.Sprintf("  %d. ", i+1), clause.Text)
		p.line("     ", clause.Translation)
	}
	p.section("section.hidden")
	for _, risk := range report.NotInDeed {
		p.line("  - ", risk.Document+": "+risk.Risk)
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
