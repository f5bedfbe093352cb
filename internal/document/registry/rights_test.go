package registry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

const oneEok = "금100,000,000원"

func TestCancellations(t *testing.T) {
	checkStories(t, map[string]story{
		"never cross sections": {
			gap: rows{
				firstTitle, row("2", "소유권이전", person("소유자", "김가상")), struck(seizure("3")), row("4", "3번압류등기말소", ""),
				seizure("5"),
			},
			eul: rows{
				struck(mortgage("1", oneEok)), row("2", "1번근저당권설정등기말소", ""), struck(mortgage("3", oneEok)),
				row("4", "3번근저당권설정등기말소", ""), struck(mortgage("5", oneEok)), row("6", "5번근저당권설정등기말소", ""),
			},
			rights: "갑구 5 seizure",
		},
		"one names two": {
			eul: rows{
				struck(mortgage("1", oneEok)), struck(mortgage("2", oneEok)), row("3", "1번근저당권설정, 2번근저당권설정등기말소", ""),
			},
		},
		"one names a list and a range": {
			gap: rows{
				firstTitle, struck(seizure("2")), struck(seizure("3")), struck(seizure("4")),
				row("5", "2번 내지 4번압류등기말소", ""),
			},
			eul: rows{struck(mortgage("1", oneEok)), struck(mortgage("2", oneEok)), row("3", "1,2번근저당권설정등기말소", "")},
		},
		"wrapped after 설정등 is no new mortgage": {
			eul:    rows{mortgage("1", oneEok), struck(mortgage("2", oneEok)), row("3", "2번근저당권설정등\n기말소", "")},
			rights: "을구 1 mortgage 100000000",
		},
		"a rank in brackets is not cancelled": {
			gap: rows{
				firstTitle, row("2", "가압류", "청구금액  금5,000,000 원"), struck(row("3", "강제경매개시결정(2번가압류의 본압류로의 이행)", "")),
				row("4", "3번강제경매개시결정(2번가압류의 본압류로의 이행)등기말소", ""),
			},
			rights: "갑구 2 provisional_seizure 5000000",
		},
		"the rank of a share is not cancelled": {
			gap: rows{firstTitle, struck(row("2", "1번김가상지분압류", "")), row("3", "2번1번김가상지분압류등기말소", "")},
		},
		"of a 부기 leaves its parent": {
			gap:    rows{firstTitle, seizure("2"), struck(row("2-1", "공매공고", "")), row("3", "2-1번공매공고등기말소", "")},
			rights: "갑구 2 seizure",
		},
		"in part leaves the right": {
			eul: rows{mortgage("1", oneEok), row("2", "1번근저당권설정등기일부말소", "")}, rights: "을구 1 mortgage 100000000",
		},
		"of one of two rights that share a rank": {
			eul: rows{
				struck(row("1", "(1)근저당권설정", "채권최고액  "+oneEok)), row("1", "(2)근저당권설정", "채권최고액  금7,000,000원"),
				row("2", "1번(1)근저당권설정등기말소", ""),
			},
			rights: "을구 1 mortgage 7000000",
		},
		"restored, at its old rank": {
			eul:    rows{struck(mortgage("1", oneEok)), row("2", "1번근저당권설정등기말소", ""), row("3", "1번근저당권설정등기회복", "")},
			rights: "을구 1 mortgage 100000000",
		},
		"restored and printed again counts once": {
			eul: rows{
				struck(mortgage("1", oneEok)), row("2", "1번근저당권설정등기말소", ""), row("3", "1번근저당권설정등기말소회복", ""),
				mortgage("1", oneEok), mortgage("4", "금7,000,000원"),
			},
			rights: "을구 1 mortgage 100000000; 을구 4 mortgage 7000000",
		},
		"restored in a sub-row counts once": {
			eul: rows{
				struck(mortgage("1", oneEok)), row("2", "1번근저당권설정등기말소", ""),
				withSubRows(row("3", "1번근저당권설정등기회복", ""), mortgage("", oneEok)),
			},
			rights: "을구 1 mortgage 100000000",
		},
		"restored and cancelled again": {eul: rows{
			struck(mortgage("1", oneEok)), row("2", "1번근저당권설정등기말소", ""), row("3", "1번근저당권설정등기회복", ""),
			row("4", "1번근저당권설정등기말소", ""),
		}},
		"a strike that nothing explains is doubted": {
			eul: rows{struck(mortgage("1", oneEok))}, doubts: "STRUCK_NOT_CANCELLED 을구 1",
		},
		"without a strike the right stands, doubted": {
			eul:    rows{mortgage("1", oneEok), row("2", "1번근저당권설정등기말소", "")},
			rights: "을구 1 mortgage 100000000", doubts: "CANCELLED_NOT_STRUCK 을구 1",
		},
		"of a rank that is not there is doubted": {
			eul: rows{row("1", "7번근저당권설정등기말소", "")}, doubts: "CANCELLATION_UNMATCHED 을구 1",
		},
	})
}

func TestAmounts(t *testing.T) {
	partlyStruck := mortgage("1", specimen.Strike(oneEok))
	checkStories(t, map[string]story{
		"a 전세권 whose amount alone is struck takes the new one": {
			eul: rows{
				row("1", "전세권설정", "~~전세금  금50,000,000원~~\n범  위  건물의 전부\n"+person("전세권자", "박보기")),
				row("1-1", "", "1번 등기는 건물만에 관한 것임"),
				row("1-2", "1번전세권변경", "~~전세금  금30,000,000원~~"), row("1-3", "1번전세권변경", "존속기간  2024년3월1일까지"),
				row("1-4", "1번전세권변경", "전세금  금20,000,000원"),
			},
			rights: "을구 1 jeonse_right 20000000",
		},
		"raised by a 변경": {
			eul: rows{partlyStruck, row("1-1", "1번근저당권변경", "채권최고액  금150,000,000원")}, rights: "을구 1 mortgage 150000000",
		},
		"the latest change wins, wherever it is printed": {
			eul: rows{
				partlyStruck, filedOn("2023년1월5일", row("1-1", "1번근저당권변경", "채권최고액  금180,000,000원")),
				filedOn("2021년1월5일", row("2", "1번근저당권변경", "채권최고액  금150,000,000원")),
			},
			rights: "을구 1 mortgage 180000000",
		},
		"a plain 저당권": {
			eul:    rows{row("1", "저당권설정", "채권액  "+oneEok+"\n변제기  2025년3월1일\n이  자  연 5%")},
			rights: "을구 1 mortgage 100000000",
		},
		"in mixed and Hangul numerals": {
			eul:    rows{mortgage("1", "금1억2천5백만원"), mortgage("2", "금일억이천오백만원정")},
			rights: "을구 1 mortgage 125000000; 을구 2 mortgage 125000000",
		},
		"in dollars is not won": {
			eul: rows{mortgage("1", "금 미화 100,000불")}, rights: "을구 1 mortgage", doubts: "FOREIGN_CURRENCY 을구 1",
		},
		"unreadable": {
			eul: rows{mortgage("1", "금1#0,000원")}, rights: "을구 1 mortgage", doubts: "AMOUNT_UNREAD 을구 1",
		},
		"missing": {
			eul: rows{row("1", "근저당권설정", "채무자  김가상")}, rights: "을구 1 mortgage", doubts: "AMOUNT_UNREAD 을구 1",
		},
		"struck with nothing in place": {
			eul: rows{partlyStruck}, rights: "을구 1 mortgage 100000000", doubts: "AMOUNT_UNREAD 을구 1",
		},
		"without a date": {
			eul: rows{filedOn("", mortgage("1", oneEok))}, rights: "을구 1 mortgage 100000000",
			doubts: "RECEIPT_UNREAD 을구 1",
		},
		"a renewed lease owes its largest deposit": {
			eul:    rows{row("1", "주택임차권", "임차보증금  금200,000,000원(1차),\n    금210,000,000원(2022.3.1. 증액)\n차  임  없음")},
			rights: "을구 1 lease_registration 210000000",
		},
		"a lease for rent alone has none": {
			eul: rows{row("1", "임차권설정", "차  임  월 금500,000원")}, rights: "을구 1 lease_registration",
		},
		"pledges, seizures and partial transfers of a right add no debt": {
			eul: rows{
				mortgage("1", oneEok), row("1-1", "1번근저당권부채권근질권설정", "채권최고액  금90,000,000원"),
				row("1-1-1", "1-1번근질권변경", "채권최고액  금80,000,000원"), row("1-2", "1번근저당권부채권가압류", "청구금액  금3,000,000 원"),
				row("1-3", "1번근저당권가처분", ""), row("1-4", "1번근저당권일부이전", "채권액  금10,000,000원"),
				row("1-5", "1번근저당권부채권압류및추심명령", ""),
				withSubRows(row("1-6", "1번근저당권이전", company("근저당권자", "가상주택금융공사")),
					specimen.Entry{Purpose: "신탁", Details: "신탁원부  제2020-1호"}),
				row("2", "전세권설정", "전세금  금50,000,000원"), row("2-1", "2번전세권근저당권설정", "채권최고액  금40,000,000원"),
			},
			rights: "을구 1 mortgage 100000000; 을구 2 jeonse_right 50000000",
		},
	})
}

func TestEachPurposeGivesItsKind(t *testing.T) {
	checkStories(t, map[string]story{
		"in 갑구": {
			gap: rows{
				firstTitle, row("1-1", "환매특약", "환매대금  "+oneEok), row("2", "1번김가상지분가압류", "청구금액  금5,000,000 원"),
				row("3", "참가압류", ""),
				row("3-1", "공매공고", ""), row("4", "가처분", ""), row("5", "소유권이전담보가등기", ""),
				row("5-1", "5번소유권이전청구권의이전", ""),
				row("5-2", "5번가등기소유권이전청구권가처분", ""), row("6", "임의경매개시결정", ""), row("7", "강제관리개시결정", ""),
				row("8", "보전처분", ""),
			},
			rights: "갑구 1-1 repurchase; 갑구 2 provisional_seizure 5000000; 갑구 3 seizure; 갑구 3-1 public_sale; " +
				"갑구 4 injunction; " +
				"갑구 5 provisional_registration; 갑구 6 auction; 갑구 7 other; 갑구 8 injunction",
		},
		"in 을구": {
			eul: rows{
				row("1", "지상권설정", "목  적  건물의 소유"), row("2", "구분지상권설정", ""), row("3", "지역권설정", ""),
				row("4", "근저당권설정청구권가등기", ""),
			},
			rights: "을구 1 surface_right; 을구 2 surface_right; 을구 3 easement; 을구 4 provisional_registration",
		},
		"unknown and live is doubted": {gap: rows{firstTitle, row("2", "처음보는등기", "")}, doubts: "UNKNOWN_PURPOSE 갑구 2"},
		"unknown but cancelled is not": {
			gap: rows{firstTitle, struck(row("2", "처음보는등기", "")), row("3", "2번처음보는등기말소", "")},
		},
	})
}

func TestNoticesAreNoRights(t *testing.T) {
	reading := readPrinted(t, apartment(rows{
		firstTitle, row("1-1", "금지사항등기", "이 주택은 양도할 수 없음"), row("1-2", "민간임대주택등기", ""), row("1-3", "약정/금지사항", ""),
		row("1-4", "주의사항", ""),
		row("2", "1번소유권말소예고등기", ""), row("3", "파산선고", ""), row("4", "회생절차개시결정", ""),
	}, nil))
	for _, e := range reading.Entries[1:] {
		assert.Equal(t, registry.RoleNotice, e.Role, e.Purpose)
	}
	assert.Empty(t, reading.Rights)
	assert.Empty(t, reading.Doubts)
}

func TestTrusts(t *testing.T) {
	trustee := company("수탁자", "가상신탁주식회사")
	trust := specimen.Entry{Purpose: "신탁", Details: "신탁원부  제2020-1호"}
	const inTrust, live = "가상신탁주식회사 1/1", "갑구 2 trust"
	checkStories(t, map[string]story{
		"in a sub-row": {
			gap: rows{firstTitle, withSubRows(row("2", "소유권이전", trustee), trust)}, owners: inTrust, rights: live,
		},
		"in the transfer's cell": {
			gap: rows{firstTitle, row("2", "소유권이전\n신탁", trustee)}, owners: inTrust, rights: live,
		},
		"in the last column only": {
			gap: rows{firstTitle, row("2", "소유권이전", trustee+"\n신탁\n신탁원부  제12호")}, owners: inTrust, rights: live,
		},
		"shown only by a 수탁자": {gap: rows{firstTitle, row("2", "소유권이전", trustee)}, owners: inTrust, rights: live},
		"ended in a sub-row": {gap: rows{
			firstTitle, withSubRows(row("2", "소유권이전", trustee), struck(trust)),
			withSubRows(row("3", "소유권이전", person("소유자", "김가상")),
				specimen.Entry{Purpose: "2번 신탁등기말소", Cause: "신탁재산의귀속"}),
		}},
		"ended in the transfer's cell": {
			gap:    rows{row("1", "소유권보존\n~~신탁~~", trustee), row("2", "소유권이전\n1번신탁등기말소", person("소유자", "이예시"))},
			owners: "이예시 1/1",
		},
		"ended in the last column": {gap: rows{
			row("1", "소유권보존", trustee+"\n~~신탁~~\n~~신탁원부  제12호~~"),
			row("2", "소유권이전", person("소유자", "김가상")+"\n1번 신탁등기말소"),
		}},
		"ended and set anew in one cell": {
			gap:    rows{row("1", "소유권보존\n~~신탁~~", trustee), row("2", "소유권이전\n1번신탁등기말소\n신탁", trustee)},
			owners: inTrust, rights: live,
		},
		"cancelled with its transfer": {
			gap: rows{
				firstTitle, struck(withSubRows(row("2", "소유권이전", trustee), trust)), row("3", "2번소유권이전, 2번신탁등기말소", ""),
			},
		},
		"struck with no 말소 is doubted": {
			gap: rows{firstTitle, withSubRows(row("2", "소유권이전", trustee), struck(trust))}, owners: inTrust,
			doubts: "STRUCK_NOT_CANCELLED 갑구 2",
		},
	})
}

func TestRightCarriesItsPresentTerms(t *testing.T) {
	reading := readPrinted(t, apartment(rows{halves}, rows{
		row("1", "갑구1번이예시지분전부근저당권설정", "채권최고액  "+oneEok+"\n~~채무자  이예시~~\n~~근저당권자  (주)가상은행~~\n공동담보목록  제2020-15호"),
		row("1-1", "1번근저당권이전", "근저당권자  ~~보기대부주식회사~~  000011-0000001"+home),
		row("1-2", "1번등기명의인표시변경", "보기대부주식회사의 성명(명칭)\n견본대부주식회사"),
		row("1-3", "1번근저당권변경", "채무자  박보기"+home),
		row("2", "주택임차권",
			"임차보증금  "+oneEok+"\n주민등록일자  2018년2월1일\n점유개시일자  2018년2월3일\n확정일자  2018년1월9일\n"+person("임차권자", "최견본")),
	}))
	require.Empty(t, reading.Doubts)
	loan, lease := reading.Rights[0], reading.Rights[1]
	assert.Equal(t, "견본대부주식회사", loan.Holder)
	assert.Equal(t, "박보기", loan.Debtor)
	assert.True(t, loan.OnShare)
	assert.Equal(t, "공동담보목록 제2020-15호", loan.JointCollateral)
	assert.Equal(t, []string{"1-1", "1-2", "1-3"}, loan.AmendedBy)
	assert.Equal(t, 1234, loan.ReceiptNumber)
	assert.Equal(t, "최견본", lease.Holder)
	assert.Equal(t, "2018-02-03", lease.MovedInOn.String())
	assert.Equal(t, "2018-01-09", lease.FixedDateOn.String())
}

func TestJointMortgageIsToldFromAnotherOfTheSameSum(t *testing.T) {
	h := specimen.NewHistory(specimen.House())
	h.On("2010-08-17").Preserve("김가상")
	h.Mortgage("주식회사가상은행", 300_000_000, "토지 서울특별시 관악구 가상동 55-12")
	h.Mortgage("주식회사가상은행", 300_000_000)
	reading := readPrinted(t, h.Registry())
	assert.EqualValues(t, 600_000_000, reading.MortgageTotal)
	assert.Equal(t, "토지 서울특별시 관악구 가상동 55-12; ", listed(reading.Rights, func(r registry.Right) string {
		return r.JointCollateral
	}))
}
