package ground_test

import (
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/explain/model/ground"
	"github.com/deedcheck/deedcheck/internal/explain/model/mask"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// guardFor knows a home with a live mortgage, [E3], and a cancelled provisional seizure, [E2]. It takes the
// language from the text.
func guardFor(text string) ground.Guard {
	m := mask.New(nil, "")
	m.Name("김가상")
	m.Text("독고보기")
	m.Refer("E2", "갑구 2번 가압류, provisional seizure")
	m.Refer("E3", "을구 3번 근저당권, mortgage")
	m.Refer("DEPOSIT", "2억원")
	g := ground.Guard{
		Language: locale.English, Stage: terms.BeforeContract, Masker: m, Carried: "근저당권 mortgage",
		Prompt: `{"why":"A lender has a hold on the home."}`,
	}
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Hangul, r) }) {
		g.Language = locale.Korean
	}
	return g
}

var forms = map[string]ground.Form{
	"statement": ground.Statement, "overview": ground.Overview, "question": ground.Question, "concern": ground.Concern,
}

// Under each heading, "# FORM FAULT", are passages of that form which have that fault, or none.
func TestEachPassageHasTheFaultOfItsHeading(t *testing.T) {
	list, err := os.ReadFile("testdata/passages.txt")
	require.NoError(t, err)
	var form, fault string
	for line := range strings.Lines(string(list)) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "# "); ok {
			form, fault, _ = strings.Cut(heading, " ")
			require.Contains(t, forms, form)
		} else if line != "" {
			assert.EqualValues(t, fault, guardFor(line).Check(line, forms[form], ""), line)
		}
	}
}

// These were written once the guard was, and it has not been fitted to them. docs/model.md gives the counts.
func TestHowManyNewStatementsPass(t *testing.T) {
	for file, want := range map[string]int{"false.txt": 5, "true.txt": 19} {
		list, err := os.ReadFile("testdata/" + file)
		require.NoError(t, err)
		var passed []string
		for line := range strings.Lines(string(list)) {
			if line = strings.TrimSpace(line); guardFor(line).Check(line, ground.Statement, "") == "" {
				passed = append(passed, line)
			}
		}
		assert.Len(t, passed, want, file)
	}
}

func TestAPassageMustSuitTheStage(t *testing.T) {
	for text, lastStage := range map[string]terms.Stage{
		"Will you clear [E3] before I sign?": terms.BeforeContract,
		"계약 전에 [E3]을 말소해 주실 수 있나요?":          terms.BeforeContract,
		"Will the balance pay off [E3]?":     terms.BeforeBalance,
		"잔금 날 [E3]을 말소해 주시나요?":               terms.BeforeBalance,
		"How much is owed on [E3] today?":    terms.Overdue,
	} {
		var want ground.Fault
		for _, stage := range []terms.Stage{terms.BeforeContract, terms.BeforeBalance, terms.Living, terms.Overdue} {
			g := guardFor(text)
			g.Stage = stage
			assert.Equal(t, want, g.Check(text, ground.Question, ""), "%s: %s", stage, text)
			if stage == lastStage {
				want = ground.WrongStage
			}
		}
	}
}

func TestAFindingsOwnRightMayBeNamed(t *testing.T) {
	const text = "A trust hands the title to a company."
	assert.Equal(t, ground.CalledLive, guardFor(text).Check(text, ground.Statement, ""))
	assert.Empty(t, guardFor(text).Check(text, ground.Statement, "The home is held in trust"))
}

func TestAPassageMustBeInTheReportsLanguage(t *testing.T) {
	const korean, english = "집주인이 집을 담보로 돈을 빌렸습니다.", "The owner borrowed against the home."
	assert.Equal(t, ground.Unreadable, guardFor(english).Check(korean, ground.Statement, ""))
	assert.Equal(t, ground.Unreadable, guardFor(korean).Check(english, ground.Statement, ""))
}

func FuzzNoKeptPassageHasADigitOfItsOwn(f *testing.F) {
	f.Add("The owner borrowed through [E3].")
	f.Add("The owner borrowed [E3]0 or ３ or [7].")
	f.Fuzz(func(t *testing.T, text string) {
		for _, form := range forms {
			if guardFor(text).Check(text, form, "") == "" {
				assert.NotRegexp(t, `\pN`, strings.NewReplacer("[E2]", "", "[E3]", "", "[PERSON1]", "").Replace(text))
			}
		}
	})
}
