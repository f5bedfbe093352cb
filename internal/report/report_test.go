package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestAModelsWordsAreMarkedAndFollowTheRules(t *testing.T) {
	s := subjectOf(t, specimen.RiskyVilla().PDF(), locale.English)
	e := &s.Report.Explanation
	e.Summary, e.SummarySource, e.Overview = "A stored summary.", explain.FromModel, "An overview."
	e.Findings[0].Text, e.Findings[0].Source = "A meaning.", explain.FromModel
	e.Questions = append(e.Questions,
		explain.Question{To: explain.Broker, Text: "A question?", Source: explain.FromModel})
	var lines []string
	for _, section := range Sections(s, locale.English) {
		for _, line := range section.Lines {
			lines = append(lines, line.Text)
		}
	}
	text := strings.Join(lines, "\n")
	require.Contains(t, text, "[AI's words] A stored summary.")
	assert.Contains(t, text, s.Report.Findings[0].Why+"\n[AI's words] A meaning.")
	assert.Contains(t, text, s.Report.Actions[len(s.Report.Actions)-1].Text+"\n[AI's words] An overview.")
	assert.Contains(t, text, "[AI's words] A question?")
}
