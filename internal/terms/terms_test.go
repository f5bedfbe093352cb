package terms

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
)

func TestEverySpellingOfAValueGivesTheSameOptions(t *testing.T) {
	for want, spellings := range map[string][]string{
		`{"deposit":250000000}`: {
			`250000000`, `250000000.0`, `"250,000,000.00원"`, `"250,000,000원"`, `"2억 5천만"`, `"25000만원"`, `" ２억 ５천만 "`,
		},
		`{"asOf":"2026-01-05"}`: {
			`"2026-01-05"`, `"2026.1.5"`, `"2026. 1. 5."`, `"2026/01/05"`, `"2026년 1월 5일"`, `20260105`,
		},
		`{"auctionRate":0.754}`:      {`0.754`, `".754"`, `"75.4%"`, `"75.4 ％"`},
		`{"leaseType":"월세"}`:         {`"월세"`, `"` + norm.NFD.String("월세") + `"`, `"Wolse"`},
		`{"language":"en"}`:          {`"en"`, `"EN"`, `"en-US"`},
		`{"taxArrears":0}`:           {`0`, `"0원"`},
		`{"stage":"before_balance"}`: {`"before_balance"`, `"Before-Balance"`, `"before balance"`},
		`{"fixedDate":"none"}`:       {`"none"`, `"None"`, `"없음"`},
		`{"ownEntry":"을구 5"}`: {
			`"을구 5"`, `"을구5"`, `"을구 5번"`, `"을 5"`, `"을구 제5번"`, `"을구　５"`, `"을구 no. 5"`,
			`"` + norm.NFD.String("을구 5") + `"`,
		},
		`{"conditions":[{"entry":"을구 1"},{"entry":"토지 갑구 3"}]}`: {
			`[{"entry":"을구 1"},{"entry":"토지 갑구 3","reduceTo":null}]`, `"을구 1번, [토지] 갑구 3"`,
			`"[{\"entry\":\"을구1\"},{\"entry\":\"토지 갑구 3\"}]"`,
		},
		`{"taxes":[{"amount":30000000,"dueDate":"2025-06-01","onThisHome":true}]}`: {
			`[{"amount":30000000,"dueDate":"2025-06-01","onThisHome":true}]`,
			`[{"amount":"3천만","dueDate":"2025.6.1","onThisHome":"yes"}]`,
		},
		`{"otherTenants":[]}`: {`[]`, `" [ ] "`},
	} {
		field, _, _ := strings.Cut(want, ":")
		for _, spelling := range spellings {
			var patch Patch
			require.NoError(t, json.Unmarshal([]byte(field+":"+spelling+"}"), &patch))
			options, err := Options{}.Apply(patch)
			require.NoError(t, err, spelling)
			require.JSONEq(t, want, options.Canonical(), spelling)
		}
	}
}

func TestAWrongValueNamesItsFieldAndCause(t *testing.T) {
	for _, c := range []struct{ field, value, cause string }{
		{"deposit", "25000", "만원"},
		{"deposit", "25000.0", "만원"},
		{"deposit", "3000000.000", "could not be read"},
		{"deposit", "-3억", "negative"},
		{"price", "0", "cannot be zero"},
		{"auctionRate", "80", "between 0.01 and 1"},
		{"auctionRate", "NaN", "between 0.01 and 1"},
		{"asOf", "01/05/26", "four-digit year"},
		{"asOf", "2026-02-30", "no such day"},
		{"moveInDate", "0026-01-05", "between 1985 and 2099"},
		{"leaseType", "매매", "전세"},
		{"language", "fr", "ko or en"},
		{"deposite", "3억", "no such option"},
		{"stage", "signed", "before_contract, before_balance"},
		{"ownEntry", "5", "을구 5"},
		{"conditions", "을구 1 and 2", "을구 5"},
		{"raises", `{"amount":"1억"}`, "amount, fixedDate"},
		{"raises", `[{"amount":"1억"},{"fixedDate":"2026-01-05"}]`, "item 2, amount"},
		{"taxes", `[{"amount":"1억","date":"2026-01-05"}]`, "amount, dueDate, onThisHome"},
		{"otherTenants", `[{"deposit":5000}]`, "만원"},
		{"otherTenants", "[" + strings.Repeat(`{"deposit":"1억"},`, 30) + "{}]", "30"},
	} {
		_, err := Options{}.Apply(Patch{c.field: Typed(c.value)})
		var wrong *FieldError
		require.ErrorAs(t, err, &wrong, c.value)
		require.Equal(t, c.field, wrong.Field)
		require.Contains(t, wrong.Message().English, c.cause)
		require.Contains(t, wrong.Message().Korean, c.field)
		require.NotContains(t, err.Error(), c.value)
	}
}

func TestAPatchMergesAndNullClears(t *testing.T) {
	before := Options{Deposit: new(int64(1e8)), Price: new(int64(5e8))}
	var patch Patch
	require.NoError(t, json.Unmarshal([]byte(`{"price":null,"language":"en"}`), &patch))
	after, err := before.Apply(patch)
	require.NoError(t, err)
	require.JSONEq(t, `{"deposit":100000000,"language":"en"}`, after.Canonical())
	require.EqualValues(t, 5e8, *before.Price)
}

func TestLandlordNamesAreTidiedOrRefused(t *testing.T) {
	name, err := ParseLandlordName(Typed(" " + norm.NFD.String("김가나") + "\u00a0 이다라\n"))
	require.NoError(t, err)
	require.Equal(t, "김가나 이다라", name)
	for _, bad := range []string{"\xb1\xe8\xb0\xa1", "가\x00나", strings.Repeat("가", 201)} {
		_, err := ParseLandlordName(Typed(bad))
		require.EqualError(t, err, "invalid landlordName")
	}
}

func TestTermsSurviveBeingStored(t *testing.T) {
	given, err := Options{}.Apply(Patch{
		"fixedDate": "none", "raises": `[{"amount":"1억","fixedDate":"2026-01-05"},{"amount":"1억"}]`,
		"conditions": `[{"entry":"을구 1","reduceTo":0}]`, "otherTenants": "[]", "taxes": `[{"amount":"1억"}]`,
	})
	require.NoError(t, err)
	var stored Options
	require.NoError(t, json.Unmarshal([]byte(given.Canonical()), &stored))
	require.Equal(t, given, stored)
}

func TestRaisesMustLeaveAFirstDeposit(t *testing.T) {
	_, err := Options{Deposit: new(int64(1e8))}.Apply(Patch{"raises": `[{"amount":"1억"}]`})
	require.EqualError(t, err, "invalid raises")
}

func TestEveryFieldOfTheJSONIsAnOption(t *testing.T) {
	var fields, options []string
	for field := range reflect.TypeFor[Options]().Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" {
			fields = append(fields, name)
		}
	}
	for _, option := range All {
		options = append(options, option.Name)
	}
	assert.ElementsMatch(t, fields, options)
}

func TestLaterOptionsGoOverEarlierOnesAndAnEmptyListIsGiven(t *testing.T) {
	earlier, err := Options{}.Apply(Patch{"deposit": "1억", "signedBy": "buyer", "taxes": `[{"amount":"100만"}]`})
	require.NoError(t, err)
	later, err := Options{}.Apply(Patch{"deposit": "2억", "taxes": "[]"})
	require.NoError(t, err)
	both := earlier.With(later, later.Differences(Options{})...)
	assert.JSONEq(t, `{"deposit":200000000,"signedBy":"buyer","taxes":[]}`, both.Canonical())
}
