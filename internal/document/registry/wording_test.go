package registry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

const (
	firstLoan = "을구 1 mortgage 100000000"
	smallSum  = "채권최고액  금7,000,000원"
)

func TestAmendmentChangesOnlyWhatItNames(t *testing.T) {
	loan := mortgage("1", oneEok)
	pledge := row("1-1", "1번근저당권부채권근질권설정", "채권최고액  금90,000,000원")
	checkStories(t, map[string]story{
		"a pledge's change, ranked beside it": {
			eul: rows{loan, pledge, row("1-2", "1-1번근질권변경", smallSum)}, rights: firstLoan,
		},
		"a pledge's change, under the loan's": {
			eul: rows{loan, pledge, row("1-2", "1번근저당권부근질권변경", smallSum)}, rights: firstLoan,
		},
		"a partial transfer with closing words": {
			eul: rows{loan, row("1-1", "1번근저당권일부이전등기", "채권액  금7,000,000원")}, rights: firstLoan,
		},
		"a correction of a partial transfer": {
			eul: rows{
				loan, row("1-1", "1번근저당권일부이전", "~~채권액  금8,000,000원~~"), row("1-1-1", "1-1번근저당권경정", "채권액  금7,000,000원"),
			},
			rights: firstLoan,
		},
		"a subrogation": {eul: rows{loan, row("1-1", "1번근저당권대위", "매각대금  금9,000,000원\n"+smallSum)}, rights: firstLoan},
		"a change of a mortgage on a 전세권": {
			eul: rows{
				row("1", "전세권설정", "전세금  "+oneEok), row("1-1", "1번전세권근저당권설정", smallSum),
				row("1-2", "1번전세권근저당권변경", "채권최고액  금8,000,000원"),
			},
			rights: "을구 1 jeonse_right 100000000",
		},
		"a main entry that names an earlier change": {
			eul: rows{
				mortgage("1", "~~금5,000,000원~~"), row("1-1", "1번근저당권변경", smallSum),
				row("2", "1-1번근저당권변경", "채권최고액  "+oneEok),
			},
			rights: firstLoan,
		},
		"a main entry struck by the next change": {
			eul: rows{
				mortgage("1", "금5,000,000원"), struck(row("2", "1번근저당권변경", smallSum)),
				row("3", "1번근저당권변경", "채권최고액  "+oneEok),
			},
			rights: firstLoan,
		},
		"the survivor of two that share a rank": {
			eul: rows{
				row("1", "(1)근저당권설정", specimen.Strike(smallSum)), struck(row("1", "(2)근저당권설정", smallSum)),
				row("1-1", "1번(1)근저당권변경", "채권최고액  "+oneEok), row("2", "1번(2)근저당권설정등기말소", ""),
			},
			rights: firstLoan,
		},
		"one that names nothing is doubted": {
			eul: rows{loan, row("2", "근저당권변경", "채권최고액  금900,000,000원")}, rights: firstLoan,
			doubts: "UNKNOWN_PURPOSE 을구 2",
		},
		"one of a cancelled right is doubted": {
			eul:    rows{struck(loan), row("2", "1번근저당권설정등기말소", ""), row("3", "1번근저당권변경", smallSum)},
			doubts: "UNKNOWN_PURPOSE 을구 3",
		},
	})
}

func TestAmountIsToldFromWordsAroundIt(t *testing.T) {
	checkStories(t, map[string]story{
		"a remark that begins like a label": {
			gap:    rows{firstTitle, row("2", "가압류", "청구금액  금5,000,000 원\n대위원인  2020년1월2일\n    임차보증금 반환채권")},
			rights: "갑구 2 provisional_seizure 5000000",
		},
		"the claim of someone who files for the owner": {
			gap: rows{firstTitle, row("2", "소유권이전",
				person("소유자", "이예시")+"\n대위자  박보기\n대위원인  2020년1월2일\n    임차보증금 "+oneEok+"의 반환채권")}, owners: "이예시 1/1",
		},
		"one that the purpose does not call for is doubted": {
			gap:    rows{firstTitle, row("2", "압류", "청구금액  금5,000,000 원")},
			eul:    rows{row("1", "근저당권설정 및 지상권설정", smallSum)},
			rights: "갑구 2 seizure; 을구 1 surface_right", doubts: "UNKNOWN_PURPOSE 갑구 2; UNKNOWN_PURPOSE 을구 1",
		},
		"a smaller sum in a term": {
			eul:    rows{row("1", "전세권설정", "전세금  "+oneEok+"\n특  약  연체하면\n    보증금 1,000,000원을 뺀다")},
			rights: "을구 1 jeonse_right 100000000",
		},
		"a label for each round of a lease": {
			eul:    rows{row("1", "주택임차권", "임차보증금  "+oneEok+"\n임차보증금  금90,000,000원(변경 전)")},
			rights: "을구 1 lease_registration 100000000",
		},
		"Hangul numerals that wrap": {
			eul: rows{mortgage("1", "금일십이억삼천사백오십육만칠천\n    팔백구십원정")}, rights: "을구 1 mortgage 1234567890",
		},
		"a factory's list after it": {
			eul: rows{row("1", "근저당권설정", "채권최고액  "+oneEok+"\n공장 및 광업재단 저당법 제6조 목록 제2020-3호")}, rights: firstLoan,
		},
		"on the next line": {eul: rows{row("1", "근저당권설정", "채권최고액\n    "+oneEok)}, rights: firstLoan},
	})
}

func TestCancellationNamesItsTargetsAmongOtherNumbers(t *testing.T) {
	const half = "김가상 1/2; 이예시 1/2"
	bought := row("2", "소유권일부이전", coOwners("2분의 1", "이예시"))
	checkStories(t, map[string]story{
		"after a word that ends in 전": {
			gap: rows{firstTitle, struck(row("2", "추징보전", "")), struck(seizure("3")), row("4", "2번추징보전, 3번압류등기말소", "")},
		},
		"with the section of a share": {
			gap: rows{firstTitle, struck(row("2", "1번김가상지분압류", "")), row("3", "2번갑구1번김가상지분압류등기말소", "")},
		},
		"with the ranks of two shares": {
			gap: rows{
				firstTitle, bought, struck(row("3", "1번김가상지분, 2번이예시지분가처분", "")),
				row("4", "3번1번김가상지분, 2번이예시지분가처분등기말소", ""),
			},
			owners: half,
		},
		"but an unstruck sale is doubted": {
			gap: rows{firstTitle, bought, row("3", "2번소유권일부이전등기말소", "")}, owners: half,
			doubts: "CANCELLED_NOT_STRUCK 갑구 2",
		},
		"in the cell of a sale": {
			gap: rows{
				firstTitle, struck(row("1-1", "금지사항등기", "")), row("2", "소유권이전\n1-1번금지사항등기말소", person("소유자", "이예시")),
			},
			owners: "이예시 1/1",
		},
	})
}

func TestRarerPurposes(t *testing.T) {
	checkStories(t, map[string]story{
		"closing words in any order": {
			gap: rows{firstTitle, row("2", "강제경매개시결정기입등기", "")}, rights: "갑구 2 auction",
		},
		"words that end as 가등기 does": {
			gap: rows{firstTitle, row("2", "회생계획인가등기", "")},
			eul: rows{mortgage("1", oneEok), row("2", "1번근저당권담보추가등기", "")}, rights: firstLoan,
		},
		"an easement in the land's favour": {eul: rows{row("1", "요역지지역권", "승역지  가상동 2\n목  적  통행")}},
		"a mortgage that completes a 가등기 under its own rank": {
			eul:    rows{row("1", "근저당권설정청구권가등기", smallSum), row("2", "1번가등기에기한근저당권설정", smallSum)},
			rights: "을구 1 provisional_registration; 을구 2 mortgage 7000000",
		},
		"a claim put in trust is no sale": {
			gap: rows{
				firstTitle, row("2", "소유권이전청구권가등기", person("가등기권자", "이예시")),
				row("2-1", "2번소유권이전청구권이전", company("수탁자", "가상신탁주식회사")),
			},
			rights: "갑구 2 provisional_registration",
		},
		"a restored mortgage in a current-only copy": {
			currentOnly: true, eul: rows{row("3", "1번근저당권설정등기회복", ""), mortgage("1", oneEok)}, rights: firstLoan,
		},
		"a merged lot": {gap: rows{
			firstTitle, specimen.Entry{Rank: "2", Details: "합병한 대 33㎡에 대하여도 1번 등기와 동일사항의 등기임"},
			row("3", "합병한 대 20㎡에 대한 이기\n소유권이전", person("소유자", "김가상")),
		}},
		"a repurchase in the cell of its sale": {
			gap: rows{firstTitle, row("2", "소유권이전\n환매특약", person("소유자", "이예시"))}, owners: "이예시 1/1",
			rights: "갑구 2 repurchase",
		},
		"mortgages filed together under one rank": {
			eul:    rows{mortgage("1", oneEok), mortgage("1", "금7,000,000원")},
			rights: firstLoan + "; 을구 1 mortgage 7000000",
		},
		"an owner whom no transfer brings is doubted": {
			gap: rows{firstTitle, row("2", "매매특약", person("소유자", "이예시"))}, doubts: "UNKNOWN_PURPOSE 갑구 2",
		},
		"a mortgage under a notice's name is doubted": {
			eul: rows{row("1", "대지권담보", smallSum+"\n"+company("근저당권자", "주식회사가상은행"))}, doubts: "UNKNOWN_PURPOSE 을구 1",
		},
		"a 가등기 completed in part stands for the rest": {
			gap: rows{
				firstTitle, withSubRows(row("2", "소유권이전청구권가등기", person("가등기권자", "이예시")),
					row("", "소유권일부이전", coOwners("2분의 1", "이예시"))),
			},
			owners: "김가상 1/2; 이예시 1/2", rights: "갑구 2 provisional_registration",
		},
	})
}

func TestMortgageIsNarrowedToAShare(t *testing.T) {
	for _, change := range (rows{
		row("1-1", "1번근저당권변경", "목  적  갑구1번이예시지분전부근저당권설정"),
		row("1-1", "1번근저당권을 이예시지분의 근저당권으로 변경", ""),
	}) {
		reading := readPrinted(t, apartment(rows{halves}, rows{mortgage("1", oneEok), change}))
		require.Empty(t, reading.Doubts)
		assert.True(t, reading.Rights[0].OnShare, change.Purpose)
	}
}

func TestTrustIsHeldByItsPresentTrustee(t *testing.T) {
	first, second := company("수탁자", "가상신탁주식회사"), company("수탁자", "보기신탁주식회사")
	trust := specimen.Entry{Purpose: "신탁", Details: "신탁원부  제2020-1호"}
	const caution = "이 부동산을 빌리려면 등기기록의 일부인\n신탁원부를 보고 신탁의\n목적, 수익자, 처분에 관한 조항을 확인할 필요가 있음\n2025년1월2일 부기"
	for name, c := range map[string]struct {
		gap  rows
		rank string
	}{
		"after a change of trustee": {
			rows{firstTitle, withSubRows(row("2", "소유권이전", first), trust), row("3", "소유권이전", second)}, "2",
		},
		"under a rank of its own": {rows{firstTitle, row("2", "소유권이전", second), row("3", "신탁", trust.Details)}, "3"},
		"with its caution": {rows{
			firstTitle, withSubRows(row("2", "소유권이전", second), trust),
			{Rank: "2-1", Purpose: "2번신탁주의사항", Details: caution}, {Rank: "2-2", Details: caution},
		}, "2"},
		"shown only by a 수탁자, after one that ended": {rows{
			row("1", "소유권보존\n~~신탁~~", first), row("2", "소유권이전\n1번신탁등기말소", person("소유자", "김가상")),
			row("3", "소유권이전", second),
		}, "3"},
	} {
		reading := readPrinted(t, apartment(c.gap, nil))
		assert.Empty(t, reading.Doubts, name)
		assert.Equal(t, "trust "+c.rank+" 보기신탁주식회사",
			listed(reading.Rights,
				func(r registry.Right) string { return string(r.Kind) + " " + r.Rank + " " + r.Holder }), name)
	}
}

func TestSharesInRarerWording(t *testing.T) {
	const number = "  700101-*******" + home
	checkStories(t, map[string]story{
		"a share held jointly": {
			gap:    rows{halves, row("2", "1번이예시지분전부이전", "합유자  목적지분 2분의 1\n박보기"+number+"\n최견본"+number)},
			owners: "김가상 1/2; 박보기 1/4; 최견본 1/4",
		},
		"a share held jointly, on its own line": {
			gap:    rows{halves, row("2", "1번이예시지분전부이전", "합유자\n목적지분 2분의 1\n박보기"+number+"\n최견본"+number)},
			owners: "김가상 1/2; 박보기 1/4; 최견본 1/4",
		},
		"co-owners who become joint": {
			gap: rows{halves, row("1-1", "1번소유권변경", "합유자\n김가상"+number+"\n이예시"+number)}, owners: "김가상 1/2; 이예시 1/2",
		},
		"heirs to a share": {
			gap: rows{
				halves, row("2", "갑구1번이예시지분전부이전", coOwners("14분의 3", "김가상", "14분의 2", "박보기", "14분의 2", "최견본")),
			},
			owners: "김가상 5/7; 박보기 1/7; 최견본 1/7",
		},
		"sellers listed before one 지분": {
			gap: rows{
				row("1", "소유권보존", coOwners("3분의 1", "김가상", "3분의 1", "이예시", "3분의 1", "박보기")),
				row("2", "1번이예시,박보기지분전부이전", coOwners("3분의 2", "김가상")),
			},
			owners: "김가상 1/1",
		},
		"a seller spelt another way": {
			gap: rows{
				firstTitle, row("2", "소유권일부이전", "공유자  지분 2분의 1\n(주)보기건설  000011-0000001"+home),
				row("3", "2번주식회사보기건설지분전부이전", coOwners("2분의 1", "박보기")),
			},
			owners: "김가상 1/2; 박보기 1/2",
		},
		"a seller with a second spelling in brackets": {
			gap: rows{
				row("1", "소유권보존", coOwners("2분의 1", "김가상", "2분의 1", "존보기(JOHN BOGI)")),
				row("2", "1번존보기지분전부이전", coOwners("2분의 1", "김가상")),
			},
			owners: "김가상 1/1",
		},
		"a stated part from each": {
			gap:    rows{halves, row("2", "1번김가상지분중10분의1, 1번이예시지분중5분의1이전", coOwners("10분의 3", "박보기"))},
			owners: "김가상 2/5; 이예시 3/10; 박보기 3/10",
		},
		"one part stated for both": {
			gap:    rows{halves, row("2", "1번김가상,이예시지분각일부(10분의1)이전", coOwners("5분의 1", "박보기"))},
			owners: "김가상 2/5; 이예시 2/5; 박보기 1/5",
		},
		"two new names, the first for a name spelt another way": {
			gap: rows{
				row("1", "소유권보존", company("소유자", "~~(주)옛날건설~~")),
				row("1-1", "1번등기명의인표시변경", "주식회사옛날건설의 성명(명칭)  ~~옛날건설산업~~"),
				row("1-2", "1번등기명의인표시변경", "옛날건설산업의 성명(명칭)  가상건설"),
			},
			owners: "가상건설 1/1",
		},
		"an unstated share from an unknown seller is doubted": {
			gap:    rows{halves, row("2", "1번정모형지분전부이전", person("공유자", "박보기"))},
			owners: "박보기 1/1", doubts: "TRANSFER_UNCLEAR 갑구 2",
		},
		"corrected shares": {
			gap: rows{
				row("1", "소유권보존", coOwners("~~2분의 1~~", "김가상", "~~2분의 1~~", "이예시")),
				row("1-1", "1번소유권경정", coOwners("3분의 2", "김가상", "3분의 1", "이예시")),
			},
			owners: "김가상 2/3; 이예시 1/3",
		},
		"a struck share with none in its place is doubted": {
			gap: rows{
				firstTitle, row("2", "소유권일부이전", coOwners("~~2분의 1~~", "이예시")), row("2-1", "2번소유권경정", "이예시의 몫은 삼분의 일임"),
			},
			doubts: "TRANSFER_UNCLEAR 갑구 2",
		},
		"a later owner who bears an old name": {
			gap: rows{
				row("1", "소유권보존", person("소유자", "~~김가상~~")), row("1-1", "1번등기명의인표시변경", "김가상의 성명(명칭)  김새로"),
				row("2", "소유권이전", "소유자  김가상  950505-*******"+home),
			},
		},
		"a public owner": {gap: rows{row("1", "소유권보존", "소유자  국  227\n  관리청  가상부")}, owners: "국 1/1"},
		"owners without numbers": {
			gap: rows{
				row("1\n(전 2)", "소유권이전",
					"공유자\n지분 2분의 1\n김가상\n    가상군 보기면 견본리 12\n지분 2분의 1\n이예시\n    견본리 14\n"+
						"부동산등기법 제177조의 6 제1항의 규정에 의하여 2001년 01월 02일 전산이기"),
			},
			owners: "김가상 1/2; 이예시 1/2",
		},
		"a whole share that leaves some behind is doubted": {
			gap:    rows{halves, row("2", "1번이예시지분전부이전", coOwners("4분의 1", "박보기"))},
			owners: "김가상 1/2; 이예시 1/4; 박보기 1/4", doubts: "TRANSFER_UNCLEAR 갑구 2",
		},
		"a sale by one of two namesakes is doubted": {
			gap: rows{
				row("1", "소유권보존", coOwners("2분의 1", "김가상")+"\n지분 2분의 1\n김가상  950505-*******"+home),
				row("2", "1번김가상지분중일부이전", coOwners("4분의 1", "박보기")),
			},
			owners: "김가상 1/4; 김가상 1/2; 박보기 1/4", doubts: "TRANSFER_UNCLEAR 갑구 2",
		},
	})
}

func TestSeveralAmountsComeToWhatIsOwed(t *testing.T) {
	claim := func(amounts, owed string) story {
		return story{
			gap: rows{firstTitle, row("2", "가압류", "청구금액  "+amounts)}, rights: "갑구 2 provisional_seizure " + owed,
		}
	}
	deposit := func(amounts, owed string) story {
		return story{eul: rows{row("1", "주택임차권", "임차보증금  "+amounts)}, rights: "을구 1 lease_registration " + owed}
	}
	checkStories(t, map[string]story{
		"joined by 및":                   claim("금1,000,000원 및\n    금5,000,000원", "6000000"),
		"three, with notes":             claim("금1,000원(원금) 및 금200원과\n    금30원", "1230"),
		"in a list":                     claim("금1,000원(김가상),\n    금5,000원(이예시)", "6000"),
		"broken down in brackets":       claim("금3,000원(금1,000원 및\n    금2,000원)", "3000"),
		"broken down by name":           claim("금3,000원 김가상 1,000원\n    이예시 2,000원", "3000"),
		"a name that ends in a numeral": claim("금3,000 원(김가상 1,000원,박보천\n    2,000원)", "3000"),
		"a name that is all numerals":   claim("금3,000 원(이만 1,000원,오천원\n    2,000원)", "3000"),
		"two deposits":                  deposit("금1,000,000원 및\n    금5,000,000원", "6000000"),
		"two rounds of one deposit":     deposit("금1,000,000원(1차) 및\n    금5,000,000원(2차)", "5000000"),
	})
}

func TestAPartOfASumThatIsNotCountedIsDoubted(t *testing.T) {
	stories := map[string]story{}
	for amounts, owed := range map[string]string{
		"금1,000원 및 금사우디리알통화 20 리알(신청일 환율로 환산한 한화금7,000원)": "8000",
		"금1,000원 및 금사우디리알통화 20 리알":                        "1000",
		"금1,000원, 2,500 바트":     "1000",
		"금1,000원 및 이에 대한 지연손해금": "1000",
		"금1,000원 비용 금300원":      "1000",
		"금1,000원(비용 금300원 별도)":  "1000",
	} {
		stories[amounts] = story{
			gap:    rows{firstTitle, row("2", "가압류", "청구금액  "+amounts)},
			rights: "갑구 2 provisional_seizure " + owed, doubts: "AMOUNT_UNREAD 갑구 2",
		}
	}
	checkStories(t, stories)
}

func TestTheSellerMayBeNamedOutsideThePurpose(t *testing.T) {
	const owners = "김가상 1/2; 박보기 1/2"
	half := coOwners("2분의 1", "박보기")
	checkStories(t, map[string]story{
		"a correction narrows a sale of the whole": {
			gap: rows{
				halves, row("2", "공유자전원지분전부이전", person("소유자", "박보기")),
				row("2-1", "2번소유권경정", "목적  1번이예시지분전부이전\n"+half),
			},
			owners: owners,
		},
		"a correction names the other seller": {
			gap: rows{
				halves, row("2", "1번김가상지분전부이전", half), row("2-1", "2번소유권경정", "목적  1번이예시지분전부이전"),
			},
			owners: owners,
		},
		"only the last column names them": {
			gap: rows{halves, row("2", "공유지분이전", half+"\n목적  2분지1 이예시지분전부")}, owners: owners,
		},
	})
}

func TestRowsThatOnlyLookLikeARightOrItsEnd(t *testing.T) {
	claim := row("2", "가압류", "청구금액  금1,000원\n"+person("채권자", "이예시"))
	checkStories(t, map[string]story{
		"a 부기 with its parent's title amends it": {
			gap:    rows{firstTitle, claim, row("2-1", "가압류", "청구금액  금2,000원")},
			rights: "갑구 2 provisional_seizure 2000",
		},
		"unless it has a creditor of its own": {
			gap:    rows{firstTitle, claim, row("2-1", "가압류", "청구금액  금2,000원\n"+person("채권자", "박보기"))},
			rights: "갑구 2 provisional_seizure 1000; 갑구 2-1 provisional_seizure 2000",
		},
		"notice of a removal is no removal": {
			gap:    rows{firstTitle, claim, row("2-1", "2번가압류직권말소통지", "직권말소통지 2021년1월24일")},
			rights: "갑구 2 provisional_seizure 1000",
		},
		"a copied note cancels a rank of the former record": {
			gap: rows{row("1", "소유권이전",
				person("소유자", "김가상")+"\n전4번 신탁등기말소\n분할로 인하여 순위 제1번 등기를 전사")},
		},
	})
}
