package assess_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func homes(count string) *deed {
	return house().with(func(d *deed) { d.Title.BuildingUse = "벽돌조 3층 다가구주택(" + count + "가구)" })
}

func TestWhatIsUnknownQualifiesEveryFigure(t *testing.T) {
	seized := apartment().right(registry.Seizure, "2024-01-05", 0)
	for name, c := range map[string]struct {
		given terms.Options
		deeds []*deed
		// debts says that the debts ahead may be more, and survives that the lease holds all the same.
		debts, survives bool
	}{
		"a seizure":                  {modest(), on(seized), true, false},
		"a seizure and no arrears":   {modest(arrears(0)), on(seized), true, false},
		"a seizure after move-in":    {modest(since2023), on(seized), true, true},
		"a 다가구's tenants":            {modest(), on(homes("2"), land()), true, true},
		"a 다가구's land":               {modest(seniors(0)), on(homes("2")), true, false},
		"a bankruptcy":               {modest(), on(apartment().notice("파산선고")), false, false},
		"a title suit":               {modest(), on(apartment().notice("2번소유권말소예고등기")), false, false},
		"a trust":                    {modest(), on(inTrust()), true, false},
		"a mortgage of unknown size": {modest(), on(apartment().mortgage("2024-01-05", 0)), true, false},
		"a stranger as landlord":     {modest(signedBy("임꺽정")), on(apartment()), false, false},
		"half of the shares": {
			modest(signedBy(landlord)), on(apartment().ownedBy(landlord, "1/2", "성춘향", "1/2")), false, false,
		},
		"a doubt": {modest(), on(apartment().doubted()), true, false},
	} {
		t.Run(name, func(t *testing.T) {
			report := assessed(t, c.given, c.deeds...)
			d := report.Deposit
			assert.NotEqual(t, Safe, report.SafetyLevel)
			assert.True(t, d.UpperBound)
			assert.Regexp(t, "알 수 없습니다|계산할 수 없습니다", d.Summary)
			assert.Empty(t, d.Shown.Scenarios)
			assert.True(t, d.NoSafeAmount)
			assert.True(t, d.BreakEvenLowerBound)
			for _, scenario := range d.Scenarios {
				assert.True(t, scenario.UpperBound)
			}
			assert.Equal(t, c.debts, d.SeniorClaimsLowerBound)
			assert.Equal(t, c.survives, d.Protection.SurvivesAuction)
		})
	}
}

func TestWhatIsKnownIsNotQualified(t *testing.T) {
	for name, report := range map[string]Report{
		"a later seizure and its arrears": assessed(t, modest(arrears(man), since2023),
			apartment().right(registry.Seizure, "2024-01-05", 0)),
		"a 다가구 with room to spare": assessed(t, modest(seniors(0)), homes("3"), land()),
		"a majority of the shares": assessed(t, modest(signedBy(landlord)),
			apartment().ownedBy(landlord, "2/3", "성춘향", "1/3")),
	} {
		assert.False(t, report.Deposit.UpperBound, name)
		assert.Empty(t, report.Deposit.UpperBoundReasons, name)
	}
}

func TestEachEmptyHomeCanHoldASmallTenant(t *testing.T) {
	// 9억 8,000만 is left after costs and 4억 goes to the bank. Each small tenant would take 5,500만.
	figures := func(count string) *Deposit {
		return assessed(t, lease(3*eok, 10*eok, rate(1), seniors(0)), homes(count).mortgage("2024-01-05", 4*eok),
			land()).Deposit
	}
	six, seven := figures("6"), figures("7")
	assert.False(t, six.UpperBound)
	assert.True(t, six.Scenarios[0].UpperBound, "the margin is gone once the price falls")
	assert.EqualValues(t, 3*eok, six.MaxSafeDeposit)

	require.True(t, seven.UpperBound)
	assert.Contains(t, seven.UpperBoundReasons[0], "6가구")
	assert.EqualValues(t, 25000*man, seven.MaxSafeDeposit)
}

func TestALowerDepositIsAdvisedOnlyWhereOneIsSafe(t *testing.T) {
	advice := func(given terms.Options, deeds ...*deed) string {
		return finding(assessed(t, given, deeds...), "payout_shortfall").Action
	}
	assert.Contains(t, advice(lease(9*eok, 6*eok), apartment()), "보증금을 낮추고")
	assert.Contains(t, advice(lease(9*eok, 6*eok), inTrust()), "낮추는 것만으로는")
	assert.Contains(t, advice(lease(9*eok, 6*eok), apartment().mortgage("2020-01-06", 6*eok)), "낮추는 것만으로는")
}

func TestANameThatMayBeOnAMissingPageIsNotConfirmed(t *testing.T) {
	report := assessed(t, modest(signedBy("임꺽정")), apartment().doubted())
	assert.Equal(t, Unknown, report.SafetyLevel)
	assert.False(t, report.LandlordChecked)
	assert.Equal(t, wording.Wording{}.Say("notice.landlord_unconfirmed", nil), report.LandlordNotice)
}

func TestAMissingPageIsNoChangeInAComparison(t *testing.T) {
	older := apartment().sold("2020-01-02", "성춘향", 0).viewed(9)
	newer := apartment().with(func(d *deed) { d.Title.LandRight = nil }).doubted()
	changes := compared(t, modest(), readings(older), readings(newer))
	assert.Empty(t, changes.Items)
	assert.Equal(t, Warn, changes.Level)
	assert.Len(t, pick.Where(changes.Doubts, func(d property.Doubt) bool { return d.Code == "not_confirmed" }), 2)
}
