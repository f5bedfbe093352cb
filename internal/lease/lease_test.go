package lease

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func day(text string) civil.Date {
	date, err := civil.ParseDate(text)
	if err != nil {
		panic(err)
	}
	return date
}

var today = noon("2027-01-20")

func noon(text string) time.Time { return day(text).In(locale.Seoul).Add(12 * time.Hour) }

func signed(t *testing.T, contract, balance, end terms.Typed) *Lease {
	l := &Lease{Address: "서울특별시 마포구 가상동 12-3"}
	patch := terms.Patch{"contractDate": contract, "balanceDate": balance, "endDate": end}
	require.NoError(t, l.Apply(patch, today))
	return l
}

func example(t *testing.T) *Lease { return signed(t, "2027-01-14", "2027-03-10", "2029-03-09") }

func dues(l *Lease) map[string]string {
	all := map[string]string{}
	for _, s := range l.Steps(locale.Korean) {
		all[s.ID] = s.Due.String()
	}
	return all
}

func ticked(l *Lease) (ids []string) {
	for _, s := range l.Steps(locale.Korean) {
		if s.Done {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

func TestTheCalendarOfATwoYearLease(t *testing.T) {
	assert.Equal(t, map[string]string{
		"lease_report": "2027-02-15", "tax_check": "2027-03-10", "balance_day_copy": "2027-03-10",
		"move_in_report": "2027-03-10", "day_after_copy": "2027-03-11", "guarantee_deadline": "2028-03-08",
		"periodic_copy_1": "2027-09-10", "periodic_copy_2": "2028-03-10", "periodic_copy_3": "2028-09-10",
		"notice_opens": "2028-09-10", "notice_deadline": "2029-01-08", "lease_end": "2029-03-09",
		"registration_order": "2029-03-10", "registration_shown": "2029-03-23",
		"guarantee_claim_opens": "2029-04-10", "guarantee_claim_deadline": "2029-06-08",
	}, dues(example(t)))
}

func TestAReportThatFallsDueOnADayOffIsDueTheNextWorkingDay(t *testing.T) {
	for contract, want := range map[terms.Typed]string{
		"2027-01-12": "2027-02-11", // a Thursday
		"2027-01-07": "2027-02-10", // 설날 and its substitute
		"2028-09-01": "2028-10-06", // a Sunday, 추석 and 개천절
		"2026-04-01": "2026-05-04", // 노동절, then the weekend
		"2034-12-02": "2035-01-01", // past the table a holiday is not counted on
		"2034-12-07": "2035-01-08", // but a weekend is
	} {
		assert.Equal(t, want, dues(signed(t, contract, contract, "2036-03-09"))["lease_report"], contract)
	}
}

func TestTheNoticeWindowAtTheEndsOfMonths(t *testing.T) {
	for end, want := range map[terms.Typed][3]string{
		"2029-04-30": {"2028-11-01", "2029-02-27", "2029-06-01"},
		"2029-02-28": {"2028-09-01", "2028-12-27", "2029-04-01"},
		"2029-08-31": {"2029-03-01", "2029-06-29", "2029-10-01"},
		"2029-01-30": {"2028-07-31", "2028-11-29", "2029-03-01"},
		"2029-03-02": {"2028-09-03", "2029-01-01", "2029-04-03"}, // a holiday does not move it
	} {
		got := dues(signed(t, "2027-01-14", "2027-03-10", end))
		assert.Equal(t, want, [3]string{got["notice_opens"], got["notice_deadline"], got["guarantee_claim_opens"]}, end)
	}
}

func TestOnlyACertainExemptionDropsTheReport(t *testing.T) {
	for _, c := range []struct {
		address, kind string
		deposit       int64
		listed        bool
	}{
		{"서울특별시 마포구 가상동 1", terms.Jeonse, 60_000_001, true},
		{"서울특별시 마포구 가상동 1", terms.Jeonse, 60_000_000, false},
		{"서울특별시 마포구 가상동 1", terms.MonthlyRent, 10_000_000, true},
		{"충청북도 음성군 가상읍 1", terms.Jeonse, 100_000_000, false},
		{"경기도 양평군 가상읍 1", terms.Jeonse, 100_000_000, true},
		{"강원특별자치도 홍천군 가상읍 1", terms.Jeonse, 100_000_000, true},
	} {
		l := example(t)
		l.Address = c.address
		l.Options = terms.Options{LeaseType: c.kind, Deposit: &c.deposit}
		assert.Equal(t, c.listed, dues(l)["lease_report"] != "", c)
	}
}

func TestDatesMayBeTypedAsPeopleDo(t *testing.T) {
	assert.Equal(t, example(t), signed(t, " 2027. 1. 14. ", "２０２７년 3월 10일", "20290309"))
}

func TestAWrongChangeNamesItsField(t *testing.T) {
	for _, c := range []struct {
		field string
		value terms.Typed
	}{
		{"balanceDate", "2027-01-13"}, {"balanceDate", ""}, {"endDate", "2027-03-10"}, {"endDate", "2092-03-09"},
		{"endDate", "2029-02-30"}, {"contractDate", "01/14/27"}, {"steps", `[{"id":"nap","done":true}]`},
		{"steps", `[{"id":"tax_check"}]`}, {"steps", "tax_check"}, {"language", "fr"}, {"deposit", "3억"},
		{"depositReturned", "perhaps"}, {"conditions", "the mortgage"},
	} {
		var wrong *terms.FieldError
		require.ErrorAs(t, example(t).Apply(terms.Patch{c.field: c.value}, today), &wrong, c)
		assert.Equal(t, c.field, wrong.Field)
		assert.NotContains(t, wrong.Cause.English, "{")
	}
}

func TestAStepThatWasDoneStaysDoneWhenItsDayMoves(t *testing.T) {
	l := example(t)
	require.NoError(t, l.Apply(terms.Patch{
		"steps": `[{"id":"lease_report","done":true},{"id":"move_in_report","done":true}]`,
	}, today))
	l.TickCopies([]civil.Date{day("2027-03-10")})
	require.NoError(t, l.Apply(terms.Patch{"contractDate": "2027-01-15", "balanceDate": "2027-03-11"}, today))
	l.TickCopies([]civil.Date{day("2027-03-10")})
	assert.Equal(t, []string{"lease_report", "balance_day_copy", "move_in_report"}, ticked(l))

	require.NoError(t, l.Apply(terms.Patch{
		"balanceDate": "2027-03-17", "steps": `[{"id":"lease_report","done":false}]`,
	}, today))
	l.TickCopies([]civil.Date{day("2027-03-10")})
	assert.Equal(t, []string{"move_in_report"}, ticked(l), "a copy says nothing of a balance day a week later")
}

func TestACopyTicksOnlyTheStepThatItWasIssuedFor(t *testing.T) {
	for issued, want := range map[string][]string{
		"2027-03-09": nil, "2027-03-10": {"balance_day_copy"}, "2027-03-12": {"day_after_copy"},
		"2027-07-01": nil, "2027-09-01": {"periodic_copy_1"},
	} {
		l := example(t)
		l.TickCopies([]civil.Date{day(issued)})
		assert.Equal(t, want, ticked(l), issued)
		l.TickCopies(nil)
		assert.Empty(t, ticked(l), "the tick goes with its copy")
	}
}

func TestARenewalAddsATermAndCanBeTakenBack(t *testing.T) {
	l, agreed := example(t), noon("2029-01-05")
	require.NoError(t, l.Apply(terms.Patch{"steps": `[{"id":"notice_deadline","done":true}]`}, today))
	require.Equal(t, day("2031-03-09"), l.RenewsUntil())
	for range 2 {
		require.NoError(t, l.Renew(terms.Patch{"endDate": "2031-03-09", "priceChanged": "true"}, agreed))
	}
	require.Len(t, l.Renewals, 1)
	assert.Equal(t, []string{"notice_deadline_term_1"}, ticked(l))
	assert.Subset(t, dues(l), map[string]string{
		"renewal_copy": "2029-01-05", "renewal_report": "2029-02-05", "guarantee_renewal": "2029-03-09",
		"guarantee_deadline": "2030-03-09", "notice_deadline": "2031-01-08", "periodic_copy_7": "2030-09-10",
		"guarantee_deadline_term_1": "2028-03-08",
	})
	assert.NotContains(t, dues(l), "lease_end_term_1", "the renewal has settled it")

	require.NoError(t, l.Renew(terms.Patch{"endDate": "2033-03-09"}, noon("2029-01-20")))
	assert.Equal(t, "2029-02-05", dues(l)["renewal_report_term_2"], "an open step outlives the next renewal")
	require.NoError(t, l.Apply(terms.Patch{"endDate": "2029-03-09"}, agreed))
	assert.Equal(t, dues(example(t)), dues(l))
	assert.Equal(t, []string{"notice_deadline"}, ticked(l))
	require.Error(t, l.Renew(terms.Patch{"endDate": "2028-03-09"}, agreed))
}

func TestARenewalsSumsAreTheTenantsAndCanBeCorrected(t *testing.T) {
	l := example(t)
	l.Options.Deposit = new(int64(200_000_000))
	renew := func(patch terms.Patch) {
		patch["endDate"] = "2031-03-09"
		require.NoError(t, l.Renew(patch, noon("2029-01-05")))
	}
	renew(terms.Patch{"deposit": "2억 5천만"})
	assert.Equal(t, []terms.Raise{{Amount: 50_000_000, FixedDate: terms.DayOrNone{None: true}}}, l.Options.Raises)
	assert.True(t, l.Renewals[0].PriceChanged)

	renew(terms.Patch{"deposit": "2억 1천만", "fixedDate": "2029-01-06"})
	assert.EqualValues(t, 210_000_000, *l.Options.Deposit)
	assert.Equal(t, []terms.Raise{{Amount: 10_000_000, FixedDate: terms.DayOrNone{Day: day("2029-01-06")}}},
		l.Options.Raises)

	renew(terms.Patch{"deposit": ""})
	assert.Nil(t, l.Options.Deposit, "the old sum does not stand in for one that changed")
	require.NoError(t, l.Apply(terms.Patch{"endDate": "2029-03-09"}, today))
	assert.Equal(t, terms.Options{Deposit: new(int64(200_000_000))}, l.Options)
}

func TestAnUnpaidTenantAlwaysHasANextStep(t *testing.T) {
	l, now := example(t), noon("2029-06-20")
	require.NoError(t, l.Apply(terms.Patch{"depositReturned": "false"}, now))
	require.True(t, l.Unpaid)
	for _, want := range []string{"registration_order", "registration_shown", "guarantee_claim_opens", "sue"} {
		require.Equal(t, want, l.NextStep(l.Steps(locale.Korean), locale.Day(now)))
		require.NoError(t, l.Apply(terms.Patch{"steps": terms.Typed(`[{"id":"` + want + `","done":true}]`)}, now))
	}
}

func TestAShortLeaseIsToldOfTheTwoYearsThatItMayClaim(t *testing.T) {
	l := signed(t, "2027-01-14", "2027-03-10", "2028-03-09")
	assert.Equal(t, day("2029-03-09"), l.MayStayUntil())
	for _, s := range l.Steps(locale.Korean) {
		assert.Equal(t, slices.Contains(endingKinds, s.ID), strings.Contains(s.Why, "2029년 3월 9일"), s.ID)
	}
	l.Options.TenantKind = terms.Company
	assert.Zero(t, l.MayStayUntil())
	assert.Zero(t, example(t).MayStayUntil())
}

func TestWhereTheTenantStandsAndWhatIsNext(t *testing.T) {
	l := example(t)
	for today, want := range map[string]string{
		"2027-01-13": "before_contract lease_report", "2027-03-10": "before_balance lease_report",
		"2027-03-18": "living move_in_report", "2027-06-01": "living guarantee_deadline",
		"2027-09-10": "living periodic_copy_1",
		"2028-12-01": "living notice_deadline", "2029-03-09": "living lease_end",
		"2029-03-10": "overdue registration_order", "2029-03-12": "overdue registration_order",
		"2029-07-01": "overdue registration_order",
	} {
		assert.Equal(t, want, fmt.Sprint(l.Stage(day(today)), " ", l.NextStep(l.Steps(locale.Korean), day(today))))
	}
	l.Returned = true
	assert.Empty(t, l.NextStep(l.Steps(locale.Korean), day("2029-03-01")))
	assert.Empty(t, l.Open(time.Hour))
}

func TestAPlannedDayGivesWayToTheLeasesAndOneThatHappenedDoesNot(t *testing.T) {
	planned := terms.Options{Stage: terms.BeforeContract, MoveInDate: day("2027-03-20")}
	got := example(t).Over(planned, day("2027-03-10"))
	assert.Equal(t, terms.BeforeBalance, got.Stage)
	assert.Equal(t, day("2027-03-10"), got.MoveInDate)
	planned.Stage = terms.Living
	assert.Equal(t, day("2027-03-20"), example(t).Over(planned, day("2027-04-01")).MoveInDate)
}

func TestAnyLeaseHasAnOrderlyCalendarInWordsWithNoSums(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 1))
	for range 300 {
		l := &Lease{ContractDate: day("2025-01-01").AddDays(random.IntN(3000))}
		l.BalanceDate = l.ContractDate.AddDays(random.IntN(90))
		l.EndDate = l.BalanceDate.AddDays(1 + random.IntN(1200))
		l.Options.TenantKind = []terms.TenantKind{"", terms.Foreigner, terms.Company}[random.IntN(3)]
		if random.IntN(2) == 0 {
			patch := terms.Patch{"endDate": terms.Typed(l.RenewsUntil().String()), "priceChanged": "true"}
			require.NoError(t, l.Renew(patch, l.EndDate.In(locale.Seoul)))
		}
		l.Language = []locale.Language{locale.Korean, locale.English}[random.IntN(2)]
		seen := map[string]bool{}
		for _, s := range l.Open(365 * 24 * time.Hour) {
			require.False(t, seen[s.ID] || s.Due.Before(l.ContractDate) || s.Until.Before(s.Due), "%+v", s)
			require.NotRegexp(t, `\{|\d\s*[억만]|₩`, s.Title+s.Why)
			require.IsIncreasing(t, strings.Fields(strings.Trim(fmt.Sprint(s.RemindOn), "[]")))
			seen[s.ID] = true
		}
	}
}

func TestHours(t *testing.T) {
	var hours Hours
	for _, wrong := range []string{"", "9", "21-9", "9-25", "9-21h", "nine-five"} {
		require.Error(t, hours.UnmarshalText([]byte(wrong)), wrong)
	}
	require.NoError(t, hours.UnmarshalText([]byte("09-21")))
	at := func(day, hour, minute int) time.Time {
		return time.Date(2027, 1, day, hour, minute, 0, 0, locale.Seoul)
	}
	for from, want := range map[time.Time]time.Time{
		at(4, 8, 59): at(4, 9, 0), at(4, 9, 0): at(4, 9, 0), at(4, 20, 59): at(4, 20, 59), at(4, 21, 0): at(5, 9, 0),
	} {
		assert.True(t, want.Equal(hours.Next(from.UTC())), from)
	}
}

func TestARenewalChangesTheRentAndTheRentDecidesTheReport(t *testing.T) {
	l := example(t)
	l.Options = terms.Options{Deposit: new(int64(10_000_000)), Rent: new(int64(300_000))}
	before := l.Options
	assert.NotContains(t, dues(l), "lease_report")

	require.NoError(t, l.Renew(terms.Patch{"endDate": "2031-03-09", "rent": "31"}, noon("2029-01-05")))
	assert.Equal(t, []int64{10_000_000, 310_000}, []int64{*l.Options.Deposit, *l.Options.Rent})
	assert.Contains(t, dues(l), "renewal_report")
	assert.Equal(t, day("2029-01-05"), l.LastRaised())

	require.NoError(t, l.Apply(terms.Patch{"endDate": "2029-03-09"}, today))
	assert.Equal(t, before, l.Options)
}
