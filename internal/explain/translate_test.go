package explain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestATranslationIsTheReportThatTheOtherLanguageWouldHaveHad(t *testing.T) {
	english := caseFrom(t, specimen.RiskyVilla(), locale.English)
	original := model.Compose(caseFrom(t, specimen.RiskyVilla(), locale.Korean), nil, "")
	translated, ok := analysis.Translate(original, english.Facts, english.Options)
	require.True(t, ok)
	assert.Equal(t, model.Compose(english, nil, ""), translated)
	for i, question := range translated.Explanation.Questions {
		assert.Equal(t, original.Explanation.Questions[i].Text, question.Korean)
	}
}

func TestATranslationKeepsTheVerdictThatAConcernRaised(t *testing.T) {
	original, _ := explained(t, safeWithCovenant(t, covenant, locale.Korean), worried(wholeText))
	english := safeWithCovenant(t, covenant, locale.English)
	translated, ok := analysis.Translate(original, english.Facts, english.Options)
	require.True(t, ok)
	assert.Equal(t, assess.Caution, translated.SafetyLevel)
	assert.Equal(t, original.Explanation.Concerns, translated.Explanation.Concerns)
	assert.Contains(t, translated.Explanation.Notice, "only in Korean")
}

func TestAReportThatTodaysRulesWouldNotGiveIsNotTranslated(t *testing.T) {
	for name, earlier := range map[string]func(*explain.Report){
		"verdict": func(r *explain.Report) { r.SafetyLevel = assess.Safe },
		"finding": func(r *explain.Report) { r.Findings = r.Findings[1:] },
		"payout":  func(r *explain.Report) { r.Deposit.ExpectedRecovery++ },
	} {
		c := caseFrom(t, specimen.RiskyVilla(), locale.English)
		original := model.Compose(c, nil, "")
		earlier(&original)
		_, ok := analysis.Translate(original, c.Facts, c.Options)
		assert.False(t, ok, name)
	}
}
