package assess_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func TestEachPromiseIsCheckedByName(t *testing.T) {
	base := func() *deed { return apartment().mortgage("2020-01-06", 2*eok) }
	withoutStruck := apartment().with(func(d *deed) { d.Copy.CurrentOnly = true })
	const strike, cut, lately = "을구 1", `[{"entry":"을구 1","reduceTo":"1억"}]`, "2026-09-13"
	for name, c := range map[string]struct {
		conditions, moveIn string
		newer              *deed
		want               compare.PromiseOutcome
		level              Level
	}{
		"still there on balance day":   {strike, "2026-09-14", base(), compare.Broken, Stop},
		"still there after moving in":  {strike, "2026-09-01", base(), compare.Broken, Stop},
		"still there, no day given":    {strike, "", base(), compare.Broken, Stop},
		"still there, with time left":  {strike, "2026-09-15", base(), compare.Pending, Warn},
		"only cut":                     {strike, "", base().amend("1-1", lately, man), compare.Broken, Stop},
		"struck":                       {strike, "", base().cancel(lately), compare.Kept, Info},
		"left out of current entries":  {strike, "", withoutStruck, compare.Kept, Info},
		"missing from a full copy":     {strike, "", apartment(), compare.Unconfirmed, Warn},
		"struck in a doubtful copy":    {strike, "", base().cancel(lately).doubted(), compare.Unconfirmed, Warn},
		"an entry that neither has":    {"을구 9", "", base(), compare.Unconfirmed, Warn},
		"cut as promised":              {cut, "", base().amend("1-1", lately, eok), compare.Kept, Info},
		"cut by too little":            {cut, "", base().amend("1-1", lately, eok+1), compare.Broken, Stop},
		"struck where a cut would do":  {cut, "", base().cancel(lately), compare.Kept, Info},
		"struck, and borrowed on anew": {strike, "", base().cancel(lately).mortgage(lately, eok), compare.Kept, Stop},
	} {
		given := modest(typed("conditions", c.conditions, "moveInDate", c.moveIn))
		older, newer := readings(base().viewed(30)), readings(c.newer)
		for _, changes := range []compare.Changes{compared(t, given, older, newer), compared(t, given, newer, older)} {
			require.Len(t, changes.Promises, 1, name)
			assert.Equal(t, c.want, changes.Promises[0].Outcome, name)
			assert.Equal(t, c.level, changes.Level, name)
			assert.Contains(t, changes.Promises[0].Title, "을구", name)
			assert.NotContains(t, changes.Summary, "변동이 없습니다", name)
		}
	}
}

func TestAMortgageStruckFromTheBuildingAloneBreaksThePromise(t *testing.T) {
	both := func() (building, plot *deed) {
		building, plot = house().mortgage("2020-01-06", eok), land().mortgage("2020-01-06", eok)
		plot.last().ReceiptNumber = building.last().ReceiptNumber
		return building, plot
	}
	oldBuilding, oldPlot := both()
	building, plot := both()
	older := readings(oldBuilding.viewed(30), oldPlot.viewed(30))
	given := modest(typed("conditions", "을구 1"))
	changes := compared(t, given, older, readings(building.cancel("2026-09-13"), plot))
	assert.Equal(t, compare.Broken, changes.Promises[0].Outcome)
	assert.Contains(t, changes.Summary, "잔금을 보내지 마세요")
	assert.Equal(t, compare.Kept,
		compared(t, given, older, readings(building, plot.cancel("2026-09-13"))).Promises[0].Outcome)
}

func TestNothingIsBrokenBeforeThereIsAContract(t *testing.T) {
	home := func() *deed { return apartment().right(registry.Seizure, "2025-01-06", 0) }
	given := modest(typed("conditions", "갑구 "+home().last().Rank), at(terms.BeforeContract))
	assert.Equal(t, compare.Pending,
		compared(t, given, readings(home().viewed(3)), readings(home())).Promises[0].Outcome)
}

func TestTheWorseOfReportAndComparisonLeads(t *testing.T) {
	for _, c := range []struct {
		report  SafetyLevel
		changes Level
		want    SafetyLevel
	}{
		{Safe, "", Safe}, {Safe, Info, Safe}, {Safe, Warn, Caution}, {Caution, Stop, Danger},
		{Unknown, Warn, Unknown}, {Unknown, Stop, Danger}, {Danger, Warn, Danger},
	} {
		assert.Equal(t, c.want, c.report.With(c.changes))
	}
}
