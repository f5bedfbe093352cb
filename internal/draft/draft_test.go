package draft_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/draft"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

var (
	today   = civil.Date{Year: 2026, Month: 9, Day: 14}
	movedIn = civil.Date{Year: 2024, Month: 8, Day: 1}
	unpaid  = terms.Patch{
		"deposit": "2억", "contractDate": "2024-07-01", "moveInDate": "2024-08-01", "fixedDate": "2024-07-02",
		"endDate": "2026-07-31",
	}
)

func flat(owners ...string) *specimen.History {
	h := specimen.NewHistory(specimen.Apartment()).On("2016-05-20")
	h.Preserve(owners...)
	return h
}

func caseOf(t *testing.T, registry specimen.Registry, said terms.Patch) draft.Case {
	t.Helper()
	options, err := terms.Options{}.Apply(said)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "a.pdf")
	require.NoError(t, os.WriteFile(path, registry.PDF(), 0o600))
	facts, err := analysis.ReadFiles(t.Context(), []string{path}, "")
	require.NoError(t, err)
	return draft.Case{Facts: facts, Options: options.Resolve(today), MovedIn: options.MoveInDate}
}

// written returns the Korean draft, having checked that the English one has the same paper.
func written(t *testing.T, kind draft.Kind, c draft.Case, typed terms.Patch) (d draft.Draft) {
	t.Helper()
	var texts []string
	for _, c.Options.Language = range []locale.Language{locale.English, locale.Korean} {
		var err error
		d, err = draft.Write(kind, c, typed)
		require.NoError(t, err)
		all, _ := json.Marshal(d)
		require.NotRegexp(t, `\{[\w.]+\}|<no value>|0000-00-00|0년`, string(all))
		texts = append(texts, d.Text)
	}
	require.Equal(t, texts[0], texts[1])
	return d
}

func blanks(d draft.Draft) (ids []string) {
	for _, blank := range d.Blanks {
		ids = append(ids, blank.ID)
	}
	return ids
}

func TestEveryDraftMarksWhatItDoesNotKnowAndTakesItWhenTyped(t *testing.T) {
	bare := caseOf(t, flat("김가상").Registry(), nil)
	for _, kind := range draft.Kinds {
		d := written(t, kind, bare, nil)
		assert.Contains(t, d.Text, "변호사의 검토를 받지 않았습니다", kind)
		assert.Contains(t, d.Warnings[0]+d.Warnings[1], "옮기지 마세요", kind)
		assert.Subset(t, blanks(d), []string{"tenantName", "deposit", "contractDate", "endDate"}, kind)
		assert.Equal(t, 1, strings.Count(d.Text, "2026년 9월 14일"), "%s: today is only its date", kind)

		typed := terms.Patch{}
		for _, input := range d.Inputs {
			typed[input.ID] = map[draft.Type]terms.Typed{
				draft.Text: "# 가나다", draft.Date: "2026-01-05", draft.Amount: "100만",
			}[input.Type]
		}
		filled := written(t, kind, bare, typed)
		assert.Subset(t, []string{"residentNumber", "signer"}, blanks(filled), kind)
		assert.Equal(t, len(filled.Blanks) > 0, strings.Contains(filled.Text, draft.BlankOpens), kind)
		for _, line := range filled.Lines {
			assert.False(t, strings.HasPrefix(line.Text, "가나다"), "%s: a value was taken for a mark", kind)
		}
	}
}

func TestARegistrationOrderHasTheHomesFactsAndEveryOwner(t *testing.T) {
	h := flat("김가상", "이가상")
	h.On("2020-03-02").Move("이가상", "부산광역시 해운대구 가상로 9")
	c := caseOf(t, h.Registry(), unpaid)
	c.Options.Raises = []terms.Raise{{Amount: 10_000_000, FixedDate: terms.DayOrNone{Day: movedIn.AddYears(1)}}}
	d := written(t, draft.RegistrationOrder, c, terms.Patch{"tenantName": "박세입", "unpaid": "1억 5천만"})
	for _, want := range []string{
		"신청인(임차인): 박세입", "피신청인(임대인): 김가상", "피신청인(임대인): 이가상\n주소: 부산광역시 해운대구 가상로 9\n",
		"임차보증금액: 150,000,000원, 차임: 없음", "보증금 200,000,000원을 지급", "주민등록일자: 2024년 8월 1일",
		"확정일자: 2024년 7월 2일, 증액분 10,000,000원은 2025년 8월 1일", "별지 목록\n", c.Facts.Readings.Registries()[0].Property.Address,
	} {
		assert.Contains(t, d.Text, want)
	}
	assert.EqualValues(t, 47_040+3*5640, d.Fees.Total)
	assert.NotContains(t, d.Text, "도면")
}

func TestPartOfAHouseNeedsItsDrawing(t *testing.T) {
	building, _ := specimen.MultiHousehold()
	c := caseOf(t, building, unpaid)
	assert.Subset(t, blanks(written(t, draft.RegistrationOrder, c, nil)), []string{"part", "drawing"})
	assert.NotContains(t, written(t, draft.RegistrationOrder, c, terms.Patch{"part": "전부"}).Text, "도면")
}

func TestHeirsTakeTheDeadLandlordsPlace(t *testing.T) {
	heirs := terms.Patch{"heirs": "김하나\r\n김두리, 김하나"}
	d := written(t, draft.PaymentOrder, caseOf(t, flat("김가상").Registry(), unpaid), heirs)
	assert.Regexp(t, "(?s)채무자.임대인.: 망 김가상의 상속인 김하나\n.*망 김가상의 상속인 김두리\n", d.Text)
	assert.NotContains(t, d.Text, "(임대인): 김가상")
	assert.EqualValues(t, 3*6*5640, d.Fees.Service)

	couple := caseOf(t, flat("김가상", "이가상").Registry(), unpaid)
	assert.Contains(t, blanks(written(t, draft.Demand, couple, heirs)), "deceased")
	heirs["deceased"] = "이가상"
	assert.Regexp(t, "(?s): 김가상\n.*망 이가상의 상속인 김하나", written(t, draft.Demand, couple, heirs).Text)
}

func TestAfterASaleTheBuyerOwesUnlessTheTenantObjects(t *testing.T) {
	h := flat("김가상", "이가상")
	h.On("2026-06-01").Sell(500_000_000, "최매수")
	c := caseOf(t, h.Registry(), unpaid)
	assert.Regexp(t, "(?s)양도인.: 김가상.*양도인.: 이가상.*양수인.: 최매수", written(t, draft.Objection, c, nil).Text)
	demand := written(t, draft.Demand, c, nil).Text
	assert.Regexp(t, "(?s)임대인.: 최매수.*2026년 6월 1일 소유권이전등기", demand)
	assert.NotContains(t, demand, "김가상")
	assert.NotContains(t, written(t, draft.Demand, c, terms.Patch{"landlordName": "김가상, 이가상"}).Text, "최매수")

	undated := written(t, draft.Objection, caseOf(t, h.Registry(), nil), nil)
	assert.Subset(t, blanks(undated), []string{"landlordName", "buyerName"})

	c.Options.TenantKind = terms.Company
	assert.NotContains(t, written(t, draft.Demand, c, nil).Text, "최매수", "a company's lease does not pass with the home")
}

func TestAClaimNamesTheAuction(t *testing.T) {
	h := flat("김가상")
	h.On("2020-01-06").Mortgage("주식회사가상은행", 100_000_000)
	h.On("2026-08-03").Auction("주식회사가상은행")
	d := written(t, draft.DistributionClaim, caseOf(t, h.Registry(), unpaid), nil)
	assert.Regexp(t, `(?s)사건번호: 2026타경\d+\n채권자: 주식회사가상은행\n채무자: 김가상\n.*200,000,000원 .보증금과 같음.*법원 귀중`, d.Text)
	assert.Contains(t, written(t, draft.DistributionClaim, caseOf(t, flat("김가상").Registry(), unpaid), nil).Warnings[0],
		"찾지 못했습니다")
}

func TestInterestIsClaimedOnlyOnceTheHomeIsHandedOver(t *testing.T) {
	c := caseOf(t, flat("김가상").Registry(), unpaid)
	d := written(t, draft.PaymentOrder, c, nil)
	assert.Regexp(t, "(?s)인도받음과 동시에.*인지대 85,500원, 송달료 67,680원", d.Text)
	assert.NotContains(t, d.Text, "%")
	assert.Regexp(t, "2026년 8월 21일부터.*연 5%.*연 12%",
		written(t, draft.PaymentOrder, c, terms.Patch{"handoverDate": "2026-08-20"}).Text)
}

func TestADraftSaysWhenItIsTooEarlyOrTooLate(t *testing.T) {
	c := caseOf(t, flat("김가상").Registry(), unpaid)
	on := func(kind draft.Kind, day terms.Typed) string {
		d := written(t, kind, c, terms.Patch{"asOf": day})
		return d.Text + strings.Join(d.Warnings, " ")
	}
	assert.Contains(t, on(draft.RegistrationOrder, "2026-07-31"), "그 다음 날부터 낼 수")
	assert.NotContains(t, on(draft.RegistrationOrder, "2026-08-01"), "그 다음 날부터 낼 수")
	assert.Regexp(t, "(?s)기간 만료로 종료.*2026년 5월 30일까지", on(draft.NonRenewal, "2026-05-30"))
	assert.Regexp(t, "(?s)3개월이 지나면 종료.*지났습니다", on(draft.NonRenewal, "2026-05-31"))
}

func TestAWrongInputIsNamed(t *testing.T) {
	c := caseOf(t, flat("김가상").Registry(), unpaid)
	for field, typed := range map[string]terms.Typed{
		"name": "x", "unpaid": "3억", "payBy": "내일", "tenantName": "a\x00b", "deposit": "2억5",
	} {
		_, err := draft.Write(draft.Demand, c, terms.Patch{field: typed})
		var wrong *terms.FieldError
		require.ErrorAs(t, err, &wrong, field)
		assert.Equal(t, field, wrong.Field)
	}
}

func TestANameWithAnUnreadCharacterIsABlank(t *testing.T) {
	for _, name := range []string{"김□상", "김\ufffd상"} {
		c := caseOf(t, flat("김가상").Registry(), unpaid)
		c.Facts.Readings.Registries()[0].Owners[0].Name = name
		d := written(t, draft.Demand, c, nil)
		assert.NotContains(t, d.Text, name)
		assert.Contains(t, blanks(d), "landlordName")
	}
}
