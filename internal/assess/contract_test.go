package assess_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// withContract adds a contract for apartment, as the reader makes it of a printed one.
func (d *deed) withContract(edits ...func(*specimen.Contract)) *deed {
	c := specimen.ApartmentContract()
	c.Address, c.Unit, c.Landlords = lot+" 가상아파트", "1동 301호", []string{landlord}
	c.Deposit, c.DownPayment, c.Balance = `이억원정 (\200,000,000)`, "이천만원정", "일억팔천만원정"
	for _, edit := range edits {
		edit(&c)
	}
	pages, err := pdfpage.Extract(context.Background(), c.PDF())
	if err != nil {
		panic(err)
	}
	return d.with(func(d *deed) {
		d.contracts, d.Title.RoadAddress = contract.Read(pages), "서울특별시 마포구 가상로3길 10"
	})
}

func saying(words string) func(*specimen.Contract) {
	return func(c *specimen.Contract) { c.Clauses = append(c.Clauses, words) }
}

func lacking(n int) func(*specimen.Contract) {
	return func(c *specimen.Contract) { c.Clauses = slices.Delete(c.Clauses, n, n+1) }
}

func letting(address, unit string) func(*specimen.Contract) {
	return func(c *specimen.Contract) { c.Address, c.Unit = address, unit }
}

func from(names ...string) func(*specimen.Contract) {
	return func(c *specimen.Contract) { c.Landlords = names }
}

// misread has the contract come from a picture, with some doubt about a field and about its last clause.
func misread(f contract.Field) func(*deed) {
	return func(d *deed) {
		c := &d.contracts[0]
		c.OCR, c.Unsure, c.Clauses[len(c.Clauses)-1].Unsure = true, []contract.Field{f}, true
	}
}

func contractCases() []checkCase {
	with := func(edits ...func(*specimen.Contract)) []*deed { return on(apartment().withContract(edits...)) }
	unsure := func(f contract.Field, edit func(*specimen.Contract)) []*deed {
		return on(apartment().withContract(edit).with(misread(f)))
	}
	const (
		address, road  = "contract_address_mismatch", "서울 마포구 가상로3길 10"
		noRegistration = "임차인은 전입신고를 하지 않는다."
	)
	wrongFigures := func(c *specimen.Contract) { c.Deposit = `이억원정 (\210,000,000)` }
	toStrike := func(t *terms.Options) { t.Conditions = []terms.Condition{{Entry: "을구 1"}} }
	mortgaged := func() *deed { return apartment().mortgage("2020-01-06", eok) }
	return []checkCase{
		{address, "by road", silent, modest(), with(letting(road+", 1동 301호 (가상동, 가상아파트)", ""))},
		{address, "by both", silent, modest(), with(letting(lot+"번지 ("+road+")", "제1동 제3층 제301호 전부"))},
		{address, "a lot in words", silent, modest(), with(letting("서울시 마포구 가상1동 12번지 3호", "1동 301호"))},
		{address, "next door", Stop, modest(), with(letting(lot, "1동 302호"))},
		{address, "next door in the address alone", Stop, modest(), with(letting(lot+" 1동 302호", "1동 301호"))},
		{address, "another 동", Stop, modest(), with(letting(lot, "2동 301호"))},
		{address, "another lot", Stop, modest(), with(letting(lot+"1", "1동 301호"))},
		{address, "another town", Stop, modest(), with(letting("서울특별시 마포구 다른동 12-3", "1동 301호"))},
		{address, "another road number", Stop, modest(), with(letting(road+"-1", "1동 301호"))},
		{address, "another road", Stop, modest(), with(letting("서울 마포구 가상로13길 10", "1동 301호"))},
		{address, "its lot and another road", Warn, modest(), with(letting(lot+" (보기로 7)", "1동 301호"))},
		{address, "another district", Warn, modest(), with(letting("서울특별시 강서구 가상동 12-3", "1동 301호"))},
		{address, "no 호", Warn, modest(), with(letting(lot, "3층 전부"))},
		{address, "any room of a house", silent, modest(), on(house().withContract(letting(lot, "2층 202호")))},
		{address, "perhaps misread", silent, modest(), unsure(contract.Unit, letting(lot, "1동 302호"))},
		{"contract_unclear", "an address perhaps misread", Warn, modest(),
			unsure(contract.Unit, letting(lot, "1동 302호"))},

		{"owner_mismatch", "the contract's landlord", Stop, modest(), with(from("박보기"))},
		{"owner_mismatch", "though the owner was typed", Stop, modest(signedBy(landlord)), with(from("박보기"))},
		{"owner_mismatch", "though the contract is right", Stop, modest(signedBy("박보기")), with()},
		{"owner_mismatch", "a stranger's agent", Stop, modest(),
			with(from("박보기"), func(c *specimen.Contract) { c.Agent = landlord })},
		{"signed_by_agent", "the contract's", Warn, modest(), with(func(c *specimen.Contract) { c.Agent = "박보기" })},
		{"owner_mismatch", "a name perhaps misread", silent, modest(), unsure(contract.Landlords, from("박보기"))},
		{"contract_unclear", "a name perhaps misread", Warn, modest(), unsure(contract.Landlords, from("박보기"))},
		{"contract_unclear", "a name that the registry bears out", silent, modest(),
			unsure(contract.Landlords, from(landlord))},

		{"contract_sums_differ", "words and figures", Warn, modest(), with(wrongFigures)},
		{"contract_sums_differ", "the parts", Warn, modest(), with(func(c *specimen.Contract) { c.Balance = "일억원정" })},
		{"contract_sums_differ", "what was typed", Warn, lease(eok, 10*eok), with()},
		{"contract_sums_differ", "a later raise", silent, lease(3*eok, 10*eok, movedIn("2024-01-05")), with()},
		{"contract_sums_differ", "perhaps misread", silent, modest(), unsure(contract.Deposit, wrongFigures)},
		{"contract_unclear", "sums perhaps misread", Warn, modest(), unsure(contract.Deposit, wrongFigures)},

		{"third_party_account", "a stranger's", Stop, modest(), with(saying("잔금 계좌: 가상은행 000-00-0000 예금주 박보기"))},
		{"third_party_account", "the owner's", silent, modest(),
			with(saying("잔금 계좌: 가상은행 000-00-0000 예금주 " + landlord))},
		{"third_party_account", "for the rent", Warn, modest(), with(saying("월세 계좌: 가상은행 000-00-0000 예금주 박보기"))},
		{"third_party_account", "in words", Warn, modest(), with(saying("보증금은 임대인의 아들 계좌로 보낸다."))},

		{"harmful_clause", "no 전입신고", Stop, modest(), with(saying(noRegistration))},
		{"harmful_clause", "perhaps misread", Warn, modest(), unsure(contract.Area, saying(noRegistration))},
		{"harmful_clause", "no renewal", Warn, modest(), with(saying("임차인은 계약갱신요구권을 포기한다."))},
		{"harmful_clause", "its opposite", silent, modest(), with(saying("임대인은 임차인의 전입신고를 막지 않는다."))},

		{"missing_clause", "no ban on new charges", Warn, modest(), with(lacking(1))},
		{"missing_clause", "one that ends too soon", Warn, modest(),
			with(lacking(1), saying("임대인은 잔금일까지 근저당을 설정하지 않는다."))},
		{"missing_clause", "nothing on taxes", Info, modest(), with(lacking(3))},
		{"missing_clause", "once signed", silent, modest(at(terms.BeforeBalance)), with(lacking(1))},
		{"missing_clause", "a promise that was only spoken", Warn, modest(toStrike), on(mortgaged().withContract())},
		{"missing_clause", "a written one", silent, modest(toStrike),
			on(mortgaged().withContract(saying("근저당은 잔금일에 말소한다.")))},

		{"contract_unclear", "a strange term", Info, modest(), with(saying("텃밭은 함께 가꾼다."))},
		{"contract_unclear", "a strange term on the deposit", Warn, modest(), with(saying("보증금은 형편이 되면 논의한다."))},
		{"contract_unclear", "a blank address", Warn, modest(), with(letting("", ""))},
	}
}

func TestASoundContractGivesTheAnswersAndNeedsNoChange(t *testing.T) {
	options := terms.Options{Price: new(int64(10 * eok)), OfficialPrice: new(int64(7 * eok)), AsOf: today}
	report := assessed(t, options, apartment().withContract())
	assert.Equal(t, Safe, report.SafetyLevel)
	assert.Empty(t, report.Findings)
	assert.True(t, report.LandlordChecked)
	assert.EqualValues(t, 2*eok, report.Deposit.Amount)
	assert.Empty(t, report.Clauses)
	assert.Empty(t, report.Contract.Changes)
}

func TestEachChangeQuotesItsWordsOrNamesItsClause(t *testing.T) {
	report := assessed(t, modest(), apartment().withContract(lacking(1), saying("장기수선충당금은 임차인이 부담한다.")))
	changes := report.Contract.Changes
	require.Len(t, changes, 2)
	assert.Equal(t, []string{"harmful_clause", "장기수선충당금은 임차인이 부담한다.", "K1", "K1"},
		[]string{changes[0].ID, changes[0].Evidence[0].Quote, changes[1].ID, report.Clauses[0].ID})
	assert.Equal(t, GoIf, report.Decision.Outcome)
}

func TestAPromiseCountsOnlyIfItIsClearWhichEntryItMeans(t *testing.T) {
	for words, want := range map[string]string{
		"을구 2번 근저당권은 잔금일에 말소한다.":               "을구 2",
		"채권최고액 1억원의 근저당은 잔금과 동시에 말소한다.":        "을구 1",
		"근저당은 모두 잔금일까지 말소한다.":                  "을구 1 을구 2",
		"2번 근저당의 채권최고액을 5,000만원으로 감액등기한다.":     "을구 2 50000000",
		"근저당은 잔금일에 말소한다.":                      "",
		"채권최고액 금3억원인 근저당을 말소한다.":               "",
		"2번 근저당은 5,000만원을 갚고 감액한다.":            "",
		"2번 근저당은 잔금 후 3개월 안에 말소한다.":            "",
		"2번 근저당은 말소하지 않는다.":                    "",
		"3번 근저당은 말소한다. (계약일 뒤에 생긴 것은 해당하지 않음)": "",
	} {
		d := apartment().mortgage("2020-01-06", eok).mortgage("2021-01-06", 2*eok)
		if strings.HasPrefix(words, "3번") {
			d.mortgage("2026-10-01", eok)
		}
		var got []string
		for _, promise := range Ask(factsOf(d.withContract(saying(words))), today).Agreed.Conditions {
			if got = append(got, string(promise.Entry)); promise.ReduceTo != nil {
				got = append(got, fmt.Sprint(*promise.ReduceTo))
			}
		}
		assert.Equal(t, want, strings.Join(got, " "), words)
	}
}
