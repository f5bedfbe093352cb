package explain_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestTheBuiltInWordingIsCompleteAndLabelled(t *testing.T) {
	eachCase(t, func(t *testing.T, c explain.Case) {
		report := model.Compose(c, nil, "")
		e := report.Explanation
		assert.Equal(t, c.Report, report.Report)
		assert.Equal(t, explain.FromRules, e.Source)
		assert.Empty(t, e.Model)
		assert.Empty(t, e.Notice)
		assert.NotEmpty(t, e.Label)
		assert.NotRegexp(t, `\{[\w.]+\}|null|"text":""`, toJSON(t, e))
		for i, finding := range c.Report.Findings {
			assert.Equal(t, finding.ID, e.Findings[i].ID)
			if finding.Level != assess.Info {
				assert.NotEqual(t, finding.Why, e.Findings[i].Text, "%s has no meaning of its own", finding.ID)
			}
		}
		var told int
		for _, step := range e.Story {
			told += len(step.Evidence)
		}
		assert.Len(t, c.Report.Timeline, told)
	})
}

func TestTheSummaryNeverSoundsSurerThanTheReport(t *testing.T) {
	pending := specimen.CleanApartment()
	pending.PendingFiling = true
	missingPage := specimen.File{Registries: []specimen.Registry{specimen.CleanApartment()}, DropPages: []int{2}}
	for want, pdf := range map[string][]byte{
		"no debt":       specimen.CleanApartment().PDF(),
		"as owner":      pending.PDF(),
		"not summed up": missingPage.PDF(),
	} {
		c := caseOf(read(t, pdf), locale.English, func(*terms.Options) {})
		summary := model.Compose(c, nil, "").Explanation.Summary
		assert.Contains(t, summary, want)
		assert.Equal(t, want == "no debt", strings.Contains(summary, "no debt"), summary)
	}
}

func TestTheExplanationFitsTheStage(t *testing.T) {
	for _, stage := range []terms.Stage{terms.Living, terms.Overdue} {
		c := caseOf(read(t, specimen.RiskyVilla().PDF()), locale.Korean, func(options *terms.Options) {
			options.Stage, options.MoveInDate = stage, options.AsOf.AddYears(-1)
		})
		e := model.Compose(c, nil, "").Explanation
		assert.NotEmpty(t, e.Questions)
		assert.NotRegexp(t, "다른 집을|보내지 마|계약하|잔금", toJSON(t, e))
	}
}

func TestALongHistoryIsToldInAFewSteps(t *testing.T) {
	story := model.Compose(caseFrom(t, longRegistry(), locale.Korean), nil, "").Explanation.Story
	assert.Len(t, story, 7)
	assert.Contains(t, story[2].Text, "근저당권 249건이 등기되었다가 모두 말소되었습니다")
}

func BenchmarkBuiltInWording(b *testing.B) {
	c := caseFrom(b, specimen.RiskyVilla(), locale.Korean)
	for b.Loop() {
		model.Compose(c, nil, "")
	}
}

func BenchmarkGrounding(b *testing.B) {
	c := caseFrom(b, specimen.RiskyVilla(), locale.Korean)
	llm, _ := start(b, "openai")
	answer, err := llm.Ask(b.Context(), c)
	assert.NoError(b, err)
	for b.Loop() {
		model.Compose(c, &answer, "")
	}
}
