package assess_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// renewing returns the check, and all its Korean words.
func renewing(t *testing.T, given terms.Options, demand Demand, home *deed) (check RenewalCheck, words string) {
	t.Helper()
	if demand.Day.IsZero() {
		demand.Day = today
	}
	for _, given.Language = range []locale.Language{locale.English, locale.Korean} {
		var err error
		check, err = CheckRenewal(factsOf(home), given, demand)
		require.NoError(t, err)
		words = requireWellWorded(t, check)
	}
	return check, words
}

func TestADemandIsHeldToTheCapOnBothSums(t *testing.T) {
	demand := Demand{Deposit: sum(8000 * man), Rent: sum(70 * man), Day: day("2026-12-26")}
	check, words := renewing(t, modest(since2023, typed("deposit", "1억/50")), demand, apartment())
	assert.False(t, check.WithinCap)
	assert.Equal(t, []int64{634_375, 6500 * man}, []int64{check.MaxRent, check.MaxDeposit})
	assert.InDelta(t, 0.0525, check.ConversionRate, 0)
	assert.Regexp(t, "2026년 9월 14일.*12% 오릅니다.*8만 7,500원까지", words)

	check, _ = renewing(t, lease(3*eok, 10*eok, since2023), Demand{Deposit: sum(31500 * man)}, apartment())
	assert.True(t, check.WithinCap)
	assert.Equal(t, Safe, check.Level)
}

func TestWhenTheCapBinds(t *testing.T) {
	more := Demand{Deposit: sum(23000 * man)}
	for want, c := range map[string]struct {
		given terms.Options
		home  *deed
	}{
		"합의해서 갱신할 때도":                    {modest(since2023), apartment().notice("민간임대주택등기")},
		"2026년 9월 2일부터 2026년 12월 31일 사이": {modest(since2023, typed("endDate", "2027-03-01")), apartment()},
		"같은 조건으로 갱신":                     {modest(since2023, typed("endDate", "2026-10-01")), apartment()},
		"2027년 3월 2일 전에는":                {modest(movedIn("2026-03-02")), apartment()},
		"법인 임차인에게는":                      {modest(since2023, typed("tenantKind", "company")), apartment()},
	} {
		_, words := renewing(t, c.given, more, c.home)
		assert.Contains(t, words, want)
	}
}

func TestARaiseRanksBehindWhatWasFiledSince(t *testing.T) {
	home, given := apartment().mortgage("2025-01-06", 5*eok), lease(3*eok, 10*eok, since2023)
	check, words := renewing(t, given, Demand{Deposit: sum(33000 * man)}, home)
	assert.Equal(t, []int64{3000 * man, 5 * eok}, []int64{check.Raise, check.AheadOfRaise})
	assert.NotEqual(t, Safe, check.Level)
	assert.Equal(t, assessed(t, given, home).Decision.SafeDeposit, check.SafeDeposit)
	assert.EqualValues(t, 3*eok, *check.SafeDeposit)
	assert.Contains(t, words, "월세로 내는 편이")

	_, words = renewing(t, lease(16000*man, 10*eok, since2023), Demand{Deposit: sum(16800 * man)}, apartment())
	assert.Contains(t, words, "최우선변제를 잃습니다")
}

func TestAFallInPricesSaysHowMuchToAskBack(t *testing.T) {
	fallen := lease(6*eok, 7*eok, since2023)
	check, _ := renewing(t, fallen, Demand{}, apartment())
	assert.Equal(t, []int64{49000 * man, 11000 * man}, []int64{*check.SafeDeposit, check.AskBack})

	check, words := renewing(t, fallen, Demand{}, apartment().viewed(30))
	assert.Nil(t, check.SafeDeposit)
	assert.EqualValues(t, 11000*man, check.AskBack, "the sums alone still say so")
	assert.Contains(t, words, "새 등기부")

	check, words = renewing(t, modest(since2023), Demand{Unsettled: true}, apartment())
	assert.Nil(t, check.SafeDeposit)
	assert.Equal(t, Caution, check.Level)
	assert.NotContains(t, words, "안전한 범위")
}

func TestARenewalCheckNeedsTodaysSums(t *testing.T) {
	for _, given := range []terms.Options{lease(0, eok), modest(monthly)} {
		_, err := CheckRenewal(factsOf(apartment()), given, Demand{Day: today})
		assert.ErrorIs(t, err, ErrSumsUnknown)
	}
}
