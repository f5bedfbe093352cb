package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Owners names the current owners, once each though they own both building and land.
func Owners(readings []registry.Reading) string {
	var names []string
	for _, reading := range property.Newest(readings) {
		for _, owner := range reading.Owners {
			name := owner.Name
			if len(reading.Owners) > 1 && !owner.Joint {
				name += " (" + owner.Share + ")"
			}
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, ", ")
}

// DescribeRight names a right with its sum and its holder.
func DescribeRight(right assess.LiveRight, language locale.Language) string {
	text := right.Label
	if right.Amount != nil {
		text += " " + won.Format(language, *right.Amount)
	}
	if right.Holder != "" {
		text += " (" + right.Holder + ")"
	}
	return text
}

// JoinEach describes each item, with semicolons between.
func JoinEach[T any](items []T, describe func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = describe(item)
	}
	return strings.Join(texts, "; ")
}

// Doubts lists what could not be read or looked up.
func Doubts(report assess.Report) (doubts []string) {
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

var wholeWord = regexp.MustCompile(`(?:\S*\d[조억만] \b)*\S+`)

// Words splits text where a line may break. A sum such as 1억 5,000만원 is one word: on two lines it would read as two.
func Words(text string) []string { return wholeWord.FindAllString(text, -1) }
