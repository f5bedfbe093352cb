package cli

import (
	"bytes"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
)

// page lays text out for a terminal. All of it goes through line, which makes it plain.
type page struct {
	bytes.Buffer
	language locale.Language
	width    int
}

// textReport writes the decision, and if full is set, everything behind it.
func textReport(r result, language locale.Language, width int, full bool) []byte {
	p := &page{language: language, width: width}
	p.WriteString("\n")
	if r.failure != nil {
		p.failure(r.home.title(language), r.failure)
		return p.Bytes()
	}
	found, subject := r.job.Result, r.subject()
	shown := subject.Shown()
	p.line("["+shown.Label+"] ", r.home.title(language))
	p.line("  ", subject.Heading(language))
	p.line("  ", shown.Title+".")
	p.line("  ", locale.Sentences(shown.Reason, shown.Passed))
	for _, section := range report.Page(shown, language) {
		p.section(section)
	}
	p.WriteString("\n")
	for _, doubt := range report.Doubts(found.Report) {
		p.line("? ", doubt)
	}
	p.line("", subject.Notices(language))
	if full {
		for _, section := range report.Sections(subject, language) {
			p.section(section)
			if section.ID == report.AuctionSection && found.Deposit == nil {
				p.line("  ", p.say("report.terms_hint"))
			}
		}
		p.WriteString("\n")
		p.line("", found.Disclaimer)
		p.line("", report.Dates(found.Report, language))
	}
	if r.statement != nil {
		// It is not wrapped, since it is to be pasted.
		for line := range strings.SplitSeq("\n"+strings.TrimSpace(r.statement.Text), "\n") {
			p.WriteString(plain(line) + "\n")
		}
	}
	return p.Bytes()
}

func (p *page) failure(name string, why *job.Fault) {
	p.line("["+p.say("verdict.failed")+"] ", name)
	p.line("  ", why.Message)
	if why.Code == "PASSWORD_REQUIRED" {
		p.line("  ", p.say("file.password"))
	}
}

func (p *page) section(section report.Section) {
	p.WriteString("\n")
	p.line("== ", section.Title)
	var labels, sums int
	for _, line := range section.Lines {
		labels, sums = max(labels, uniseg.StringWidth(line.Label)), max(sums, uniseg.StringWidth(line.Sum))
	}
	var under string
	for _, line := range section.Lines {
		prefix := "  "
		switch {
		case line.Under:
			prefix = strings.TrimSuffix(under+line.Mark, " ") + " "
		case line.Badge != "":
			prefix, under = "  ["+line.Badge+"] ", "    "
		case line.Sum != "":
			prefix = padLeft(line.Mark, 4) + " " + padLeft(line.Sum, sums) + "  "
		case line.Label != "":
			prefix += padRight(line.Label, labels+2)
			under = padRight("", labels+4)
		case line.Mark != "":
			prefix += line.Mark + " "
			under = padRight("", len(line.Mark)+3)
		}
		if line.Cites != "" {
			line.Text += " (" + line.Cites + ")"
		}
		p.line(prefix, line.Text)
	}
}

// line writes nothing for empty text.
func (p *page) line(prefix, text string) {
	if strings.TrimSpace(text) != "" {
		p.WriteString(hang(plain(prefix), text, p.width))
	}
}

func (p *page) say(key string) string { return messages.Say(p.language, key, nil) }
