package cli

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
)

// byteOrderMark tells Korean Excel that the file is UTF-8 and not CP949.
const byteOrderMark = "\ufeff"

var csvColumns = []string{
	"file", "verdict", "reason", "address", "owners", "copy_date", "landlord", "rights", "deposit",
	"price", "senior_claims",
	"debt_ratio", "recovery", "shortfall", "max_safe", "upper_bound", "stops", "warnings", "doubts", "code", "job",
	"decision", "conditions", "outcome",
}

func headings(language locale.Language) []string {
	titles := make([]string, len(csvColumns))
	for i, column := range csvColumns {
		titles[i] = messages.Say(language, "label."+column, nil)
	}
	return titles
}

// resultCells has a value for each of csvColumns: text, a sum, or nil.
func resultCells(r result, language locale.Language) []any {
	row := map[string]any{"file": r.home.name(), "job": r.job.JobID}
	if r.failure != nil {
		row["verdict"] = messages.Say(language, "verdict.failed", nil)
		row["reason"], row["code"] = r.failure.Message, r.failure.Code
	} else {
		addReport(row, r, language)
	}
	cells := make([]any, len(csvColumns))
	for i, column := range csvColumns {
		cells[i] = row[column]
		if text, isText := cells[i].(string); isText {
			cells[i] = plain(text)
		}
	}
	return cells
}

func addReport(row map[string]any, r result, language locale.Language) {
	found := r.job.Result.Report
	row["verdict"], row["reason"], row["code"] = found.SafetyLabel, found.Headline, string(found.SafetyLevel)
	shown := r.subject().Shown()
	row["decision"], row["outcome"] = shown.Title, string(shown.Outcome)
	if len(shown.Alarms) > 0 {
		row["reason"], row["code"] = shown.Headline, string(r.level())
		if r.level() != found.SafetyLevel {
			row["verdict"] = shown.Label
		}
	}
	row["conditions"] = report.JoinEach(shown.Conditions, func(c assess.Item) string { return c.Text })
	row["address"], row["owners"] = found.Home.Address, report.Owners(r.job.Readings)
	row["landlord"] = messages.Say(language, "landlord."+strconv.FormatBool(found.LandlordChecked), nil)
	row["rights"] = report.JoinEach(found.Rights, func(right assess.LiveRight) string {
		return report.DescribeRight(right, language)
	})
	row["stops"], row["warnings"] = findingTitles(found, assess.Stop), findingTitles(found, assess.Warn)
	row["doubts"] = strings.Join(report.Doubts(found), "; ")
	if found.CopyDate.IsValid() {
		row["copy_date"] = found.CopyDate.String()
	}
	if deposit := found.Deposit; deposit != nil {
		row["deposit"], row["price"], row["senior_claims"] = deposit.Amount, deposit.Price, deposit.SeniorClaims
		row["recovery"], row["shortfall"] = deposit.ExpectedRecovery, deposit.Shortfall
		row["debt_ratio"] = locale.Percent(deposit.DebtRatio)
		row["upper_bound"] = strings.Join(deposit.UpperBoundReasons, "; ")
		if deposit.OnLandlordsWord {
			row["debt_ratio"] = deposit.Shown.DebtRatio
		}
		if !deposit.NoSafeAmount {
			row["max_safe"] = deposit.MaxSafeDeposit
		}
	}
}

func csvRow(r result, language locale.Language) []byte { return csvLine(resultCells(r, language)) }

// csvTable begins a file.
func csvTable[T any](rows ...[]T) []byte {
	table := []byte(byteOrderMark)
	for _, row := range rows {
		table = append(table, csvLine(row)...)
	}
	return table
}

func csvLine[T any](values []T) []byte {
	cells := make([]string, len(values))
	for i, value := range values {
		if any(value) != nil {
			cells[i] = cell(fmt.Sprint(value))
		}
	}
	var line bytes.Buffer
	writer := csv.NewWriter(&line)
	writer.UseCRLF = true
	_ = writer.WriteAll([][]string{cells}) // A buffer cannot fail.
	return line.Bytes()
}

// cell keeps text from being read as a formula, by putting an apostrophe before any that begins
// like one. Excel skips leading blanks, and in East Asia takes the full-width signs too.
func cell(text string) string {
	// A manifest's own cells keep their line breaks.
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = plain(line)
	}
	text = strings.Join(lines, "\n")
	start := strings.TrimLeftFunc(norm.NFKC.String(text), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)
	})
	if strings.IndexAny(start, "=+-@") == 0 {
		return "'" + text
	}
	return text
}

func findingTitles(report assess.Report, level assess.Level) string {
	var titles []string
	for _, finding := range report.Findings {
		if finding.Level == level {
			titles = append(titles, finding.Title)
		}
	}
	return strings.Join(titles, "; ")
}
