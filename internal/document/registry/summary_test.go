package registry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestSummaryChecksTheBodyAndAddsNothing(t *testing.T) {
	for _, c := range []struct {
		doubts string
		change func(*specimen.Summary)
	}{
		{"", func(*specimen.Summary) {}},
		{"SUMMARY_OWNERS", func(s *specimen.Summary) { s.Owners[0][0] = "이예시 (소유자)" }},
		{"SUMMARY_OWNERS", func(s *specimen.Summary) { s.Owners[0][2] = "2분의 1" }},
		{"SUMMARY_LACKS 을구 1", func(s *specimen.Summary) { s.Rights = nil }},
		{"SUMMARY_EXTRA 을구 2",
			func(s *specimen.Summary) { s.Rights = append(s.Rights, append(specimen.Row{"2"}, s.Rights[0][1:]...)) }},
		{"SUMMARY_DIFFERS 을구 1", func(s *specimen.Summary) { s.Rights[0][3] = "채권최고액  금840,000,000원" }},
		{"SUMMARY_DIFFERS 을구 1", func(s *specimen.Summary) { s.Rights[0][2] = "2011년1월1일\n제1호" }},
	} {
		printed := specimen.MortgagedApartment()
		c.change(printed.Summary)
		reading := readPrinted(t, printed)
		assert.Equal(t, c.doubts, doubtsIn(reading))
		assert.Equal(t, "을구 1 mortgage 240000000", rightsIn(reading))
		assert.Equal(t, "김가상 1/1", ownersIn(reading))
		assert.True(t, reading.Copy.HasSummary)
	}
}

func TestRanksMustRiseOneByOne(t *testing.T) {
	checkStories(t, map[string]story{
		"a gap": {
			gap: rows{firstTitle, seizure("3")}, rights: "갑구 3 seizure", doubts: "RANK_GAP 갑구 3",
		},
		"a gap in a current-only copy": {
			gap: rows{firstTitle, seizure("3")}, rights: "갑구 3 seizure", currentOnly: true,
		},
		"a repeat": {
			gap: rows{firstTitle, seizure("1")}, rights: "갑구 1 seizure", doubts: "RANK_ORDER 갑구 1",
		},
		"a 부기 with no parent": {
			gap: rows{firstTitle, row("2-1", "공매공고", "")}, rights: "갑구 2-1 public_sale", doubts: "RANK_GAP 갑구 2-1",
		},
		"an unreadable rank": {
			gap: rows{firstTitle, seizure("?")}, rights: "갑구  seizure", doubts: "ROW_UNREAD",
		},
		"no rank": {
			gap: rows{firstTitle, seizure("")}, rights: "갑구 1 seizure", doubts: "ROW_UNREAD",
		},
	})
}

func TestALotsSummaryAddsItsAreaToTheAddress(t *testing.T) {
	pages := asIfRecognised(t, specimen.RiskyVilla())
	summary := &pages[len(pages)-1]
	heading := retype(t, pages[len(pages)-1:], "[집합건물]", "[집합건물]")[0]
	write(summary, 400, heading.Baseline, "대 1984.25㎡ 외 12필지")
	assert.Empty(t, doubtsIn(readOne(t, pages)))
}
