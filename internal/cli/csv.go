package cli

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// byteOrderMark tells Korean Excel that the file is UTF-8 and not CP949.
const byteOrderMark = "\ufeff"

var csvColumns = []string{
	"file", "verdict", "reason", "address", "owners", "copy_date", "landlord", "rights", "deposit",
	"price", "senior_claims",
	"debt_ratio", "recovery", "shortfall", "max_safe", "upper_bound", "stops", "warnings", "doubts", "code", "job",
}

func csvHeader(language locale.Language) []byte {
	titles := map[string]string{}
	for _, column := range csvColumns {
		titles[column] = messages.Say(language, "label."+column, nil)
	}
	return append([]byte(byteOrderMark), csvLine(titles)...)
}

func csvRow(r result, language locale.Language) []byte {
	say := func(key string) string { return messages.Say(language, key, nil) }
	row := map[string]string{"file": r.home.name(), "job": r.job.ID}
	if r.failure != nil {
		row["verdict"], row["reason"], row["code"] = say("verdict.failed"), r.failure.Message, r.failure.Code
		return csvLine(row)
	}
	report := r.job.Result.Report
	row["verdict"], row["reason"], row["code"] = report.SafetyLabel, report.Headline, string(report.SafetyLevel)
	row["address"], row["owners"] = report.Home.Address, owners(r.job.Readings)
	row["landlord"] = say("landlord." + strconv.FormatBool(report.LandlordChecked))
	row["rights"] = joinEach(report.Rights, func(right assess.LiveRight) string {
		return describeRight(right, language)
	})
	row["stops"], row["warnings"] = findingTitles(report, assess.Stop), findingTitles(report, assess.Warn)
	row["doubts"] = strings.Join(doubtsOf(report), "; ")
	if report.CopyDate.IsValid() {
		row["copy_date"] = report.CopyDate.String()
	}
	if deposit := report.Deposit; deposit != nil {
		number := func(amount int64) string { return strconv.FormatInt(amount, 10) }
		row["deposit"], row["price"], row["senior_claims"] = number(deposit.Amount), number(deposit.Price),
			number(deposit.SeniorClaims)
		row["recovery"], row["shortfall"] = number(deposit.ExpectedRecovery), number(deposit.Shortfall)
		row["debt_ratio"] = locale.Percent(deposit.DebtRatio)
		row["upper_bound"] = strings.Join(deposit.UpperBoundReasons, "; ")
		if !deposit.NoSafeAmount {
			row["max_safe"] = number(deposit.LargestSafe())
		}
	}
	return csvLine(row)
}

func csvLine(row map[string]string) []byte {
	cells := make([]string, len(csvColumns))
	for i, column := range csvColumns {
		cells[i] = cell(row[column])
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
	text = plain(text)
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
