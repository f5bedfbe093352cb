package won_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/won"
)

var spellings = map[int64][]string{
	0:           {"0", "0원", "영원"},
	10_000_000:  {"천만원", "1천만", "1,000만", "0.1억"},
	125_000_000: {"금1억2천5백만원", "금일억이천오백만원정", "일금 일억 이천오백만 원정", "金壹億貳千五百萬원整", "1.25억"},
	250_000_000: {"2억 5천만", "2억 5,000만원", "2억5000만", "2.5억", "25000만원", "25,000만", "이억오천만", norm.NFD.String("2억 5천만원")},
	300_000_000: {"300000000", "300,000,000원", "3억", " 3 억 원 ", "₩300,000,000", "￦３００，０００，０００", `\300,000,000`,
		"300 000 000", "300\u00a0000\u00a0000", "\ufeff3억\u200b", "KRW 300,000,000", "300000000 won", "0300000000"},
	348_000_000: {"금348,000,000원", "금348,000,000 원", "금 348,000,000"},
	123_456_789: {"1억 2,345만 6,789원", "일억이천삼백사십오만육천칠백팔십구원"},
	25_000:      {"25000원", "₩25,000", "2만 5천", "2.5만"},
}

func TestEverySpellingOfASumReadsTheSame(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			for _, parse := range []func(string) (int64, error){won.Parse, won.ParseTyped} {
				got, err := parse(text)
				require.NoError(t, err, text)
				assert.Equal(t, want, got, text)
			}
		}
	}
}

func TestASumMayBeTypedAsAContractOrAnEnglishSpeakerHasIt(t *testing.T) {
	for want, texts := range map[int64][]string{
		200_000_000: {"금 이억원정 (₩200,000,000)", "일금 이억원정(\\200,000,000-)", "金 貳億원整 （￦200,000,000）",
			"₩200,000,000 (금 이억원정)", "금 이억원정 ₩200,000,000", "금 ₩200,000,000", "2억(200,000,000원)"},
		250_000_000:   {"250 million", "₩250 Million", "250M", "250 mil won", "KRW 250mn", "0.25 billion"},
		1_500_000_000: {"1.5 billion won", "1,500 million", "1.5bn"},
		500_000:       {"500 thousand"},
	} {
		for _, text := range texts {
			got, err := won.ParseTyped(text)
			require.NoError(t, err, text)
			assert.Equal(t, want, got, text)
		}
	}
}

func TestParseIsLiteralAndIgnoresLineWraps(t *testing.T) {
	for text, want := range map[string]int64{"금348,0\n00,000원": 348_000_000, "금2억5천원": 200_005_000, "25000": 25_000,
		"금1조2억원": 1_000_200_000_000} {
		got, err := won.Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestParseNamesWhyItFails(t *testing.T) {
	for want, texts := range map[error][]string{
		won.ErrForeign:  {"금 미화 100,000불", "$100", "금 일화 5,000,000엔", "USD 100"},
		won.ErrTooLarge: {"9223372036854775808", "9999999999조"},
		won.ErrUnreadable: {"", "원", "억", "만원", "삼삼", "3,00,000", "3000,000", ",300", "300,", "300.000원", "1e9", "-5",
			"5천만 2억", "1억 1억",
			"1억 25000만", "2.5억 3천만", "1.00001만", "5천 5000만", "3억쯤", "1/2", "0x10"},
	} {
		for _, text := range texts {
			_, err := won.Parse(text)
			assert.ErrorIs(t, err, want, text)
		}
	}
}

func TestParseTypedRefusesWhatCouldBeAWrongSum(t *testing.T) {
	for code, texts := range map[string][]string{
		"AMOUNT_AMBIGUOUS": {"25000", "25,000", "3", "5천", "999999", "2억 5천", "2억5000", "2억 5천원"},
		"AMOUNT_WITH_RENT": {"1000만 60", "1,000만원 60", "천만 60", "5천만 120", "1000/60", "1억/60만원"},
		"AMOUNT_TWO_SUMS":  {"금 이억원정 (₩20,000,000)", "₩200,000,000(삼억원)"},
		"AMOUNT_NEGATIVE":  {"-3억", "−300000000", "₩-5", " - 1"},
		"AMOUNT_TOO_LARGE": {"300000000만원", "3000억", "99999999999999999999999"},
		"AMOUNT_FOREIGN":   {"$250,000"},
		"AMOUNT_UNREADABLE": {"", "많이", "3000 500", "1.500만", "2.5", "3 0 0", "1.500 million", "5000m",
			"2억 (협의)", "(2억)", "1/2"},
	} {
		for _, text := range texts {
			_, err := won.ParseTyped(text)
			var refused *refusal.Error
			require.ErrorAs(t, err, &refused, text)
			assert.Equal(t, code, refused.Code, text)
			assert.NotContains(t, refused.Message.Korean+refused.Message.English, "{", text)
		}
	}
}

func TestAnAmbiguousSumIsAnsweredWithBothSpellings(t *testing.T) {
	_, err := won.ParseTyped("2억 5천")
	var refused *refusal.Error
	require.ErrorAs(t, err, &refused)
	for _, lang := range []locale.Language{locale.Korean, locale.English} {
		assert.Contains(t, refused.Message.In(lang), "'2억 5,000만원'")
		assert.Contains(t, refused.Message.In(lang), "'200,005,000원'")
	}
}

func TestAnAmbiguousSumHasItsLikeliestMeaningFirst(t *testing.T) {
	const man, eok = 10_000, 100_000_000
	for text, want := range map[string][]int64{
		"2억5":      {25_000 * man, 20_005 * man, 2*eok + 5},
		"２억 ５원":    {25_000 * man, 20_005 * man, 2*eok + 5},
		"이억오":      {25_000 * man, 20_005 * man, 2*eok + 5},
		"2억55":     {25_500 * man, 20_055 * man, 2*eok + 55},
		"2억05":     {20_500 * man, 20_005 * man, 2*eok + 5},
		"2억500":    {20_500 * man, 2*eok + 500},
		"2억5천":     {25_000 * man, 2*eok + 5000},
		"2억 5,000": {25_000 * man, 2*eok + 5000},
		"3":        {3 * eok, 3000 * man, 3},
		"12":       {12 * eok, 12 * man, 12},
		"2.5":      {25_000 * man, 2500 * man},
		"8천5":      {8500 * man, 8005 * man, 8005},
		"팔천오":      {8500 * man, 8005 * man, 8005},
		"1억2천5":    {12_500 * man, 12_005 * man, eok + 2005},
		"8천5백5":    {8550 * man, 8505 * man, 8505},
		"8천50":     {8050 * man, 8050},
		"5천":       {5000 * man, 5000},
		"25,000":   {25_000 * man, 25_000},
		"0":        nil, "3억": nil, "2억5만": nil, "25,000원": nil, "1000000": nil, "2억50000": nil, "-3": nil, "많이": nil,
	} {
		assert.Equal(t, want, won.Meanings(text), text)
	}
	_, err := won.ParseTyped("2억5")
	var refused *refusal.Error
	require.ErrorAs(t, err, &refused)
	assert.Contains(t, refused.Message.Korean, "'2억 5,000만원'")
}

func TestFormatIsExact(t *testing.T) {
	for amount, want := range map[int64]locale.Text{
		0:             {Korean: "0원", English: "₩0"},
		250_000_000:   {Korean: "2억 5,000만원", English: "₩250,000,000"},
		100_000_001:   {Korean: "1억 1원", English: "₩100,000,001"},
		-30_000:       {Korean: "-3만원", English: "-₩30,000"},
		math.MinInt64: {Korean: "-9,223,372조 368억 5,477만 5,808원", English: "-₩9,223,372,036,854,775,808"},
	} {
		assert.Equal(t, want, won.Text(amount))
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if typed, err := won.ParseTyped(text); err == nil {
			require.LessOrEqual(t, typed, int64(won.MaxTyped))
		}
		amount, err := won.Parse(text)
		if err != nil {
			return
		}
		require.GreaterOrEqual(t, amount, int64(0))
		for _, lang := range []locale.Language{locale.Korean, locale.English} {
			again, err := won.Parse(won.Format(lang, amount))
			require.NoError(t, err)
			require.Equal(t, amount, again)
		}
	})
}

func TestAnEstimateIsRoundedAgainstTheTenant(t *testing.T) {
	require.EqualValues(t, 1_428_570_000, won.Down(1_428_571_429))
	require.EqualValues(t, 1_428_580_000, won.Up(1_428_571_429))
	require.EqualValues(t, 20_000, won.Up(20_000))
	require.EqualValues(t, 9_999, won.Down(9_999))
	for paid, want := range map[int64]int64{123_456_789: 123_456_789, 123_456_788: 123_450_000, 0: 0} {
		rounded, unpaid := won.Split(123_456_789, paid)
		require.Equal(t, want, rounded)
		require.Equal(t, 123_456_789-want, unpaid)
	}
}
