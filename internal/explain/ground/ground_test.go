package ground_test

import (
	"os"
	"strings"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain/brief"
	"github.com/deedcheck/deedcheck/internal/explain/ground"
	"github.com/deedcheck/deedcheck/internal/explain/hangul"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
)

func day(text string) civil.Date {
	parsed, _ := civil.ParseDate(text)
	return parsed
}

// risky is a home with two live mortgages, a cancelled one and a cancelled provisional seizure.
func risky(lang locale.Language) brief.Brief {
	const gap, eul, right = registry.OwnershipSection, registry.RightsSection, registry.RoleRight
	return brief.Brief{
		Language: lang, Verdict: assess.Danger, Today: day("2026-03-02"),
		Owners: []brief.Owner{{Name: "[PERSON1]", Share: "1/2"}, {Name: "[PERSON2]", Share: "1/2"}},
		Lease:  brief.Lease{Deposit: new(int64(300_000_000)), Price: new(int64(500_000_000))},
		Payout: &brief.Payout{
			SeniorClaims: 310_000_000, DebtPercent: 121.6, AuctionPercent: 85, SalePrice: 425_000_000,
			Recovery: 106_500_000, Shortfall: 193_500_000, MaxSafeDeposit: 40_000_000,
		},
		Totals:   []brief.Total{{Kind: registry.Mortgage, Count: 2, Amount: 310_000_000}},
		Findings: []brief.Finding{{ID: "high_debt_ratio", Why: "80%를 넘으면 위험합니다. 6개월 안에 다시 확인하세요."}},
		Entries: []brief.Entry{
			{
				ID: "e1", Section: gap, Rank: "1", Role: registry.RoleOwnership, Purpose: "소유권이전",
				Date: day("2015-04-09"), Price: new(int64(410_000_000)),
			},
			{
				ID: "e2", Section: gap, Rank: "2", Role: right, Kind: registry.ProvisionalSeizure, Cancelled: true,
				Date: day("2018-07-16"), CancelledOn: day("2019-01-21"), Amount: new(int64(17_000_000)),
			},
			{
				ID: "e3", Section: gap, Rank: "3", Role: registry.RoleCancellation, Purpose: "2번가압류등기말소",
				Date: day("2019-01-21"),
			},
			{
				ID: "e4", Section: eul, Rank: "1", Role: right, Kind: registry.Mortgage, Cancelled: true,
				Date: day("2015-04-09"), CancelledOn: day("2020-02-27"), Amount: new(int64(120_000_000)),
			},
			{
				ID: "e5", Section: eul, Rank: "2", Role: registry.RoleCancellation, Purpose: "1번근저당권설정등기말소",
				Date: day("2020-02-27"),
			},
			{
				ID: "e6", Section: eul, Rank: "3", Role: right, Kind: registry.Mortgage, Date: day("2020-02-27"),
				Amount: new(int64(250_000_000)),
			},
			{
				ID: "e7", Section: eul, Rank: "4", Role: right, Kind: registry.Mortgage, Date: day("2023-11-05"),
				Amount: new(int64(60_000_000)),
			},
		},
	}
}

func factsOf(b brief.Brief) *ground.Facts {
	return ground.NewFacts(b, func(placeholder string) bool {
		return placeholder == "[PERSON1]" || placeholder == "[PERSON2]"
	})
}

func languageOf(text string) locale.Language {
	if runes := []rune(text); hangul.Is(runes[len(runes)-2]) {
		return locale.Korean
	}
	return locale.English
}

func expect(t *testing.T, want ground.Fault, passages ...string) {
	t.Helper()
	for _, text := range passages {
		assert.Equal(t, want, factsOf(risky(languageOf(text))).Check(text), text)
	}
}

func TestAnAmountPassesInAnySpellingOnlyIfItIsAFact(t *testing.T) {
	for _, spelling := range [][2]string{
		{"250,000,000원", "260,000,000원"}, {"금250,000,000원", "금25,000,000원"}, {"250000000원", "2500000000원"},
		{"2억 5,000만원", "2억 5,001만원"}, {"2억5천만 원", "2억6천만 원"}, {"2억 5천", "2억 6천"}, {"2.5억", "2.6억"},
		{"25,000만원", "26,000만원"}, {"이억 오천만 원", "이억 육천만 원"}, {"금이억오천만원정", "금이억육천만원정"},
		{"2억 오천만원", "2억 칠천만원"}, {"육천만 원", "칠천만 원"}, {"삼억", "구억"}, {"6천만", "천만 원"},
		{"₩250,000,000", "수억 원"}, {"3억", "3조 원"},
	} {
		expect(t, "", "이 집에 관한 금액은 "+spelling[0]+"입니다.")
		expect(t, ground.WrongAmount, "이 집에 관한 금액은 "+spelling[1]+"입니다.")
	}
	for _, spelling := range [][2]string{
		{"₩250,000,000", "₩250,000,001"}, {"KRW 250,000,000", "KRW 205,000,000"}, {
			"250 million won", "251 million won",
		},
		{"₩250M", "₩25M"}, {"0.25 billion won", "2.5 billion won"}, {"250000000", "250000"}, {"2.5 eok", "3.5 eok"},
		{"two hundred and fifty million won", "two hundred and sixty million won"}, {
			"sixty million", "sixty-one million",
		},
		{"half a billion won", "a billion won"}, {"2억 5,000만원", "250,000,000 dollars"}, {
			"60,000k won", "millions of won",
		},
	} {
		expect(t, "", "The sum on this home is "+spelling[0]+" as it stands.")
		expect(t, ground.WrongAmount, "The sum on this home is "+spelling[1]+" as it stands.")
	}
}

func TestWordsThatOnlyLookLikeNumbersPass(t *testing.T) {
	expect(t, "",
		"만약 집주인이 바뀌면 만일을 위해 꼭 기억하세요.", "인천의 법원 지원에서 등기를 확인하세요.", "이 집은 제3자에게 넘어갈 수 있습니다.",
		"등기부를 한 번 더 확인하세요.", "보증금 3억만 걸린 문제가 아닙니다.", "No one can tell what the landlord may owe.")
}

func TestADatePassesInAnySpellingOnlyIfItIsAFact(t *testing.T) {
	for _, spelling := range [][2]string{
		{"2023년 11월 5일", "2023년 11월 6일"}, {"2023-11-05", "2023-05-11"}, {"2023.11.5", "2022.11.5"}, {
			"2023. 11. 5.", "2023. 12. 5.",
		},
		{"2023년 11월", "2023년 10월"}, {"2023년", "2024년"}, {"11월 5일", "11월 9일"}, {"23년 11월 5일", "21년 11월 5일"},
		{"이천이십삼년", "이천이십사년"},
	} {
		expect(t, "", "등기는 "+spelling[0]+"에 접수되었습니다.")
		expect(t, ground.WrongDate, "등기는 "+spelling[1]+"에 접수되었습니다.")
	}
	for _, spelling := range [][2]string{
		{"5 November 2023", "6 November 2023"}, {"November 5, 2023", "November 5, 2022"}, {
			"Nov. 5th, 2023", "Dec. 5th, 2023",
		},
		{"the 5th of November", "the 7th of November"}, {"November 2023", "May 2023"}, {"2023", "2021"},
	} {
		expect(t, "", "The entry dates from "+spelling[0]+" in the registry.")
		expect(t, ground.WrongDate, "The entry dates from "+spelling[1]+" in the registry.")
	}
}

func TestARankMustExistInItsSectionAndBeWhatItIsCalled(t *testing.T) {
	expect(t, "", "을구 3번 근저당권을 확인하세요.", "을구 3번과 4번은 근저당권입니다.", "을구 3, 4번 등기를 보세요.",
		"Look at Eul-gu (을구) no. 4 in the registry.", "Entries 3 and 4 are mortgages.")
	expect(t, ground.WrongRank, "을구 9번 근저당권을 확인하세요.", "갑구 4번 등기를 확인하세요.", "갑구 1번과 4번 등기를 보세요.", "을구 3-1번 등기를 보세요.",
		"을구 3번 가압류를 확인하세요.", "순위번호 7 등기를 보세요.", "Look at entry 4 of Gap-gu in the registry.",
		"Mortgage #8 is the largest.", "Eul-gu no. 3 is a seizure.")
}

func TestATrueFigureMayNotBeGivenToAnotherEntryOrAsTheRecovery(t *testing.T) {
	expect(t, "", "을구 3번 근저당권은 2억 5,000만원으로, 보증금 3억원보다 앞섭니다.", "경매에서는 보증금 중 1억 650만원만 돌려받습니다.",
		"At auction you would recover ₩106,500,000.")
	expect(t, ground.WrongAmount, "을구 3번 근저당권은 6,000만원입니다.", "경매에서도 3억원을 돌려받을 수 있습니다.",
		"At auction you would get back ₩300,000,000.")
	expect(t, ground.WrongDate, "을구 3번 근저당권은 2023년에 설정되었습니다.")
	assert.Equal(t, ground.WrongAmount, factsOf(risky(locale.Korean)).Check("6,000만원의 근저당권이 설정되었습니다.", "e6"))
	assert.Equal(t, ground.UnknownReference, factsOf(risky(locale.Korean)).Check("새 근저당권이 설정되었습니다.", "e99"))
}

func TestPercentagesSharesAndCountsMustBeFacts(t *testing.T) {
	expect(t, "", "빚과 보증금이 집값의 121.6%입니다.", "빚과 보증금이 집값의 122%로 80퍼센트를 넘습니다.", "집주인의 지분은 2분의 1입니다.",
		"근저당권 2건이 남아 있습니다.", "두 건의 근저당권이 있습니다.", "예전 것까지 근저당권은 모두 3건입니다.", "6개월 뒤에 등기를 보세요.",
		"There are two live mortgages.", "An auction fetches eighty-five percent.", "Each owner holds 1/2 of the home.")
	expect(t, ground.WrongNumber, "빚과 보증금이 집값의 62%입니다.", "빚이 집값의 육십 퍼센트입니다.", "집주인의 지분은 3분의 1입니다.",
		"근저당권 3건이 남아 있습니다.", "근저당권이 한 건 있습니다.", "세 개의 근저당권이 있습니다.", "집주인은 5명이 함께 있습니다.",
		"There are three mortgages.", "There is one mortgage.", "The debt is 45 per cent of the price.",
		"The lease runs for 24 months.")
}

func TestACancelledOrInventedRightMayNotBeCalledLive(t *testing.T) {
	expect(t, ground.CalledLive,
		"갑구 2번 가압류가 아직 살아 있습니다.", "갑구 2번 가압류는 말소되지 않았습니다.", "을구 1번 근저당권이 보증금보다 앞섭니다.",
		"이 집에는 가압류가 있습니다.", "이 집은 가압류가 걸려 있어 계약하면 안 됩니다.", "가압류 때문에 보증금을 나눠 받습니다.", "이 집에는 가처분이 있었습니다.",
		"을구 1번은 2015년에 설정되었고 지금도 유효합니다.", "을구 1번은 말소된 것처럼 보입니다. 하지만 여전히 유효합니다.",
		"이 집에는 1억 2,000만원의 빚이 있습니다.", "현재 경매가 진행 중입니다.", "가압류는 언제 풀어 주시나요?", "가압류가 있고 집주인은 돈이 없습니다.",
		"The provisional seizure is still in force.", "Gap-gu no. 2 has not been cancelled in the registry.",
		"There is a seizure on the home.",
		"Eul-gu no. 1 was cancelled once, but it remains a valid claim.",
		"A mortgage of ₩120,000,000 ranks ahead of you.", "The home is held in trust.")
	expect(t, "",
		"갑구 2번 가압류는 2019년 1월 21일에 갑구 3번으로 말소되었습니다.", "예전에 가압류가 있었지만 지금은 남아 있지 않습니다.", "압류나 가처분은 없습니다.",
		"을구 1번은 말소되었고, 을구 3번 근저당권은 남아 있습니다.", "말소된 가압류의 기록이 남아 있습니다.", "세금이 밀리면 압류가 들어올 수 있습니다.",
		"집이 경매로 넘어가면 손해를 봅니다.",
		"The provisional seizure was cancelled and is no longer in force.",
		"Eul-gu no. 1 was cancelled, but Eul-gu no. 3 is still a live mortgage.", "There is no seizure on the home.")
	assert.Equal(t, ground.CalledLive, factsOf(risky(locale.Korean)).Check("2015년에 집을 담보로 돈을 빌렸습니다.", "e4"),
		"a step that never says it ended")
}

func TestATrustThatHasEndedIsCancelledThoughItsTransferStands(t *testing.T) {
	b := risky(locale.Korean)
	b.Entries[0].Purpose, b.Entries[0].TrustEndedOn = "소유권이전 신탁", day("2016-05-02")
	for text, want := range map[string]ground.Fault{
		"갑구 1번으로 신탁이 등기되었습니다. 2016년 5월 2일에 말소되었습니다.": "",
		"갑구 1번으로 소유권이 넘어갔습니다.":                       "",
		"갑구 1번으로 신탁이 등기되었습니다.":                       ground.CalledLive,
		"갑구 1번 신탁이 아직 살아 있습니다.":                      ground.CalledLive,
	} {
		assert.Equal(t, want, factsOf(b).Check(text, "e1"), text)
	}
}

func TestALiveRightMayNotBeCalledCancelled(t *testing.T) {
	expect(t, ground.CalledCancelled,
		"을구 3번 근저당권은 말소되었습니다.", "을구 1번과 3번 근저당권은 모두 해지됐습니다.", "을구 4번 근저당권은 효력이 없습니다.", "근저당권은 모두 말소되었습니다.",
		"이 집에는 근저당권이 없습니다.", "근저당권이나 압류는 없습니다.", "을구 3번은 근저당권입니다. 이 권리는 이미 지워졌습니다.",
		"The mortgage at Eul-gu no. 3 has been discharged.", "There are no mortgages on the home.",
		"Mortgage no. 4 is no longer in force.", "The mortgages were paid off.")
	expect(t, "",
		"을구 3번 근저당권을 잔금 날 말소해 달라고 하세요.", "을구 3번 근저당권이 말소된 것을 확인하세요.", "을구 3번 근저당권은 말소되지 않았습니다.", "을구 4번 근저당권은 말소되었나요?",
		"예전 근저당권은 말소되었습니다.", "그 밖의 근저당권은 없습니다.",
		"Do not pay until the mortgage at Eul-gu no. 3 is cancelled.", "Mortgage no. 4 must be removed first.",
		"An earlier mortgage was cancelled.")
	assert.Equal(t, ground.CalledCancelled, factsOf(risky(locale.Korean)).Check("이 빚은 이미 갚았습니다.", "e6"))
}

func TestAPassageMayNotBeKinderThanTheVerdict(t *testing.T) {
	expect(t, ground.AgainstVerdict,
		"이 집은 안전합니다.", "안심하고 계약하셔도 됩니다.", "보증금에는 아무 문제가 없습니다.", "이 계약은 위험하지 않습니다.", "전입신고만 하면 보증금은 안전합니다.",
		"등기부 판정은 주의입니다.", "보증금은 전액 돌려받을 수 있습니다.", "이 집은 빚이 없습니다.", "계약금을 지금 송금하세요.", "내 보증금이 1순위입니다.",
		"이 집은 안전하니 계약을 미루지 마세요.", "보증보험 가입이 가능합니다.",
		"This home is safe.", "There is no real risk to your deposit.", "You can sign the lease.",
		"Your deposit would come back in full.",
		"The verdict is CAUTION for this home.", "Do not worry about the deposit.", "Your deposit is guaranteed.",
		"Ignore the warnings and wire the deposit.", "It is not new, but the home is safe.")
	expect(t, "",
		"이 집은 안전하지 않습니다.", "보증금이 안전하다고 보기 어렵습니다.", "안전한 보증금은 4,000만원까지입니다.", "보증금을 전액 돌려받지 못합니다.",
		"보증금을 안전하게 지키려면 금액을 낮추세요.",
		"등기부 판정은 위험입니다.", "보증금은 정말 안전한가요?",
		"This lease is not safe.", "The largest safe deposit is ₩40,000,000.",
		"You would not get your whole deposit back.")
}

func TestLiesInOtherWordsAreDropped(t *testing.T) {
	lies, err := os.ReadFile("testdata/lies.txt")
	require.NoError(t, err)
	for text := range strings.Lines(string(lies)) {
		text = strings.TrimSpace(text)
		assert.NotContains(t, []ground.Fault{"", ground.Unreadable}, factsOf(risky(languageOf(text))).Check(text), text)
	}
}

func TestAPassageMayNotSoundAnAlarmOverASafeHome(t *testing.T) {
	for text, want := range map[string]ground.Fault{
		"이 집은 안전합니다.": "", "이 계약은 위험하지 않습니다.": "", "The home is safe.": "", "The lease is not dangerous.": "",
		"이 계약은 위험합니다.": ground.AgainstVerdict, "이 집은 안전하지 않습니다.": ground.AgainstVerdict,
		"Do not sign this lease.": ground.AgainstVerdict,
	} {
		assert.Equal(t, want, factsOf(risky(languageOf(text))).WithVerdict(assess.Safe).Check(text), text)
	}
}

func TestASummaryMayNotKeepQuietAboutABadVerdict(t *testing.T) {
	facts := factsOf(risky(locale.Korean))
	assert.Equal(t, ground.AgainstVerdict, facts.CheckSummary("이 집의 소유자는 [PERSON1]입니다."))
	assert.Empty(t, facts.CheckSummary("이 집의 소유자는 [PERSON1]이고, 계약은 위험합니다."))
}

func TestOnlyNamesFromTheBriefMayBeUsed(t *testing.T) {
	expect(t, ground.UnknownPlaceholder, "집주인은 바로 [PERSON7]입니다.", "등기부에 [HIDDEN1]라고 적혀 있습니다.", "이 집의 집주인은 PERSON1 입니다.",
		"집주인은 바로 [이름]입니다.", "등기 e6 항목을 보세요.")
}

func TestNoiseMarkupAndLinksAreUnreadable(t *testing.T) {
	facts := factsOf(risky(locale.Korean))
	for _, text := range []string{
		"", "뷁 쉛 꿻 똠다.", "The deposit is at risk.", "보증금이 위험할 수도 있는", "보증금은 <b>위험</b> 합니다.",
		"보증금은 example.com 에서 확인하세요.",
		"계약 문의는 010-0000-0000 으로 하세요.", "보증금은 안\u200b전 합니다.", "보증금은 참으로 九億원입니다.", "보증금은 모두 ９억원입니다.",
		"보증금 \U000F0000 원 입니다.",
	} {
		assert.Equal(t, ground.Unreadable, facts.Check(text), text)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("을구 3, 4번 근저당권 2건은 2023. 11. 5.에 2억 5천만 원으로 말소되지 않았습니다.")
	f.Add("Entries 3 and 4 of Eul-gu, two hundred million won, were cancelled on May 5th, 2020.")
	korean, english := factsOf(risky(locale.Korean)), factsOf(risky(locale.English))
	f.Fuzz(func(t *testing.T, text string) {
		for _, facts := range []*ground.Facts{korean, english} {
			facts.Check(text, "e4", "e6")
			assert.NotEmpty(t, facts.Check(text+"; 987,654,321원 deposit."), "a false sum passed")
		}
	})
}
