package assess_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func TestAPromiseGivesASecondVerdictAndLeavesTheFirst(t *testing.T) {
	home := apartment().mortgage("2020-01-06", 48000*man)
	given := func(edits ...func(*terms.Options)) terms.Options {
		return lease(6*eok, 10*eok, append(edits, rate(0.9))...)
	}
	plain := assessed(t, given(), home)
	assert.Nil(t, plain.IfConditionsMet)

	for conditions, want := range map[string]struct {
		level    SafetyLevel
		recovery int64
	}{
		"을구 1":                                {Safe, 6 * eok},
		`[{"entry":"을구 1","reduceTo":0}]`:     {Safe, 6 * eok},
		`[{"entry":"을구 1","reduceTo":"3억"}]`:  {Danger, 58200 * man},
		`[{"entry":"을구 1","reduceTo":"10억"}]`: {Danger, 40200 * man},
	} {
		report := assessed(t, given(typed("conditions", conditions)), home)
		assert.Equal(t, plain.Deposit, report.Deposit, conditions)
		assert.Equal(t, Danger, report.SafetyLevel, conditions)
		assert.Equal(t, want.level, report.IfConditionsMet.SafetyLevel, conditions)
		assert.Equal(t, want.recovery, report.IfConditionsMet.Deposit.ExpectedRecovery, conditions)
		assert.Equal(t, want.level == Safe, slices.Contains(actionIDs(report), "pay_the_lender"), conditions)
	}
	assert.Len(t, home.Rights, 1, "the facts are not changed")
}

func TestAPromiseCoversBothHalvesOfAJointMortgage(t *testing.T) {
	building, plot := house().mortgage("2020-01-06", 3*eok), land().mortgage("2020-01-06", 3*eok)
	for _, entry := range []string{"을구 1", "토지 을구 1"} {
		report := assessed(t, modest(typed("conditions", entry)), building, plot)
		assert.Zero(t, report.IfConditionsMet.Deposit.SeniorClaims, entry)
	}
}

func TestAPromisedCutGoesIntoTheClause(t *testing.T) {
	given := modest(typed("conditions", `[{"entry":"을구 1","reduceTo":"1억"}]`))
	clauses := assessed(t, given, apartment().mortgage("2020-01-06", 3*eok)).Clauses
	assert.Contains(t, clauses[2].Text, "1억원")
}

func TestAnEntryThatCannotBeWhatTheTermsSayIsNamed(t *testing.T) {
	facts := factsIn(readings(leaseRegistered().mortgage("2026-01-05", eok).right(registry.Seizure,
		"2026-02-05", 0)))
	for _, c := range []struct{ field, value, entry string }{
		{"ownEntry", "을구 9", "을구 9"},
		{"ownEntry", "을구 2", "을구 2"},
		{"ownEntry", "토지 을구 1", "토지 을구 1"},
		{"conditions", "을구 2, 갑구 7", "갑구 7"},
		{"conditions", "갑구 2", "갑구 2"},
		{"conditions", `[{"entry":"갑구 3","reduceTo":"1억"}]`, "갑구 3"},
		{"conditions", `[{"entry":"을구 2","reduceTo":"3억"}]`, "을구 2"},
		{"conditions", `[{"entry":"을구 2","reduceTo":"1억"}]`, "을구 2"},
	} {
		var wrong *terms.FieldError
		require.ErrorAs(t, property.CheckEntries(facts, modest(typed(c.field, c.value))), &wrong, c.value)
		assert.Equal(t, c.field, wrong.Field)
		assert.Contains(t, wrong.Message().Korean, c.entry)
		assert.Contains(t, wrong.Message().English, c.entry)
	}
	assert.NoError(t, property.CheckEntries(facts, modest(typed("ownEntry", "을구 1", "conditions", "을구 2, 갑구 3"))))
	cut := factsOf(apartment().mortgage("2020-01-06", 3*eok).amend("1-1", "2026-09-01", eok))
	assert.NoError(t, property.CheckEntries(cut, modest(typed("conditions", `[{"entry":"을구 1","reduceTo":"1억"}]`))))
}
