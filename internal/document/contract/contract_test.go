package contract_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func pagesOf(t *testing.T, pdf []byte) []pdfpage.Page {
	pages, err := pdfpage.Extract(t.Context(), pdf)
	require.NoError(t, err)
	return pages
}

func printed(t *testing.T, edit func(*specimen.Contract)) contract.Contract {
	c := specimen.ApartmentContract()
	edit(&c)
	pages := pagesOf(t, c.PDF())
	require.True(t, contract.IsPage(pages[0]))
	return contract.Read(pages)[0]
}

// typed reads a contract that is only lines of text.
func typed(lines ...string) contract.Contract {
	page := pdfpage.Page{Width: 595, Height: 842}
	for row, line := range lines {
		for column, char := range []rune(line) {
			left := float64(20 + 9*column)
			page.Glyphs = append(page.Glyphs,
				pdfpage.Glyph{Char: char, Left: left, Right: left + 9, Baseline: float64(40 + 16*row), Size: 9})
		}
	}
	return contract.Read([]pdfpage.Page{page})[0]
}

func kindsOf(c contract.Contract) (kinds []clause.Kind) {
	for _, one := range c.Clauses {
		kinds = append(kinds, one.Kind)
	}
	return kinds
}

func dates(c contract.Contract) string { return fmt.Sprint(c.ContractDate, c.BalanceDate, c.EndDate) }

func TestEveryValueIsReadAndCited(t *testing.T) {
	c := printed(t, func(c *specimen.Contract) {
		c.Landlords, c.Agent, c.Rent = []string{"김가상", "(주)보기"}, "박보기", "육십만원정"
	})
	assert.Equal(t, []any{"서울특별시 마포구 가상동 100 보기아파트", "제101동 제5층 제502호 전부", 84.97}, []any{c.Address, c.Unit, c.Area})
	assert.Equal(t, []any{[]string{"김가상", "(주)보기"}, []string{"이세입"}, "박보기"}, []any{c.Landlords, c.Tenants, c.Agent})
	assert.Equal(t, []int64{400_000_000, 600_000}, []int64{*c.Deposit, *c.Rent})
	assert.Equal(t, "2026-09-16 2026-11-02 2028-11-01", dates(c))
	assert.Equal(t, []clause.Kind{clause.Routine, clause.NoNewCharge, clause.RefundIfRefused, clause.NoTaxArrears},
		kindsOf(c))
	assert.Empty(t, slices.Concat(c.Open, c.Unsure))
	assert.Len(t, c.Cited, 13)
	for field, at := range c.Cited {
		assert.True(t, at.Page == 1 && at.Box.Width > 0 && at.Quote != "", field)
	}
	assert.Less(t, c.Cited[contract.Deposit].Box.Y, c.Cited[contract.Balance].Box.Y)
}

func TestAContractWithNoTableIsReadByItsLabels(t *testing.T) {
	c := typed(
		"주택 전세 계약서", "임대인(갑): 김가상, 이예시", "임차인(을): 이세입", "1. 소재지: 경기도 가상시 보기로 12,", "   101동 502호",
		"2. 보증금: 일금 壹億貳千萬원整 (₩120,000,000)", "3. 계약금: 금 1,200만원", "4. 잔금: 금 1억 800만원은 2027.02.15.에 지급",
		"5. 임대차기간: 2027. 02. 15. ~ 2029. 02. 14.", "특약", "- 반려동물은 기르지 않는다.", "본 계약을 증명하기 위하여 서명한다.", "2026. 12. 27.")
	assert.Equal(t, "경기도 가상시 보기로 12, 101동 502호", c.Address)
	assert.Equal(t, []string{"김가상", "이예시"}, c.Landlords)
	assert.EqualValues(t, 120_000_000, *c.Deposit)
	assert.Equal(t, "2026-12-27 2027-02-15 2029-02-14", dates(c))
	assert.Equal(t, []clause.Kind{clause.Routine}, kindsOf(c))
	assert.Empty(t, c.Open)
}

func TestADateIsReadHoweverItIsWritten(t *testing.T) {
	for _, form := range []string{"%d년 %d월 %d일", "%d. %d. %d.", "%d.%02d.%02d", "%d-%02d-%02d", "%d/%02d/%02d"} {
		c := printed(t, func(c *specimen.Contract) {
			c.SignedOn, c.BalanceOn = fmt.Sprintf(form, 2026, 9, 16), fmt.Sprintf(form, 2026, 11, 2)
			c.EndsOn = fmt.Sprintf(form, 2028, 11, 1)
		})
		assert.Equal(t, "2026-09-16 2026-11-02 2028-11-01", dates(c), form)
		assert.Contains(t, c.Cited[contract.EndDate].Quote, "2028", form)
	}
}

func TestNeitherOfTwoSumsIsChosen(t *testing.T) {
	for want, edit := range map[string]func(*specimen.Contract){
		"[deposit] 400000000 410000000": func(c *specimen.Contract) {
			c.Deposit = `사억원정 (\410,000,000)`
		},
		"[deposit downPayment balance] 400000000 390000000": func(c *specimen.Contract) { c.Balance = "삼억오천만원정" },
	} {
		c := printed(t, edit)
		d := c.Disagreement()
		assert.Equal(t, want, fmt.Sprint(d.Fields, d.First, d.Second))
		assert.Nil(t, c.Deposit)
	}
	blank := printed(t, func(c *specimen.Contract) { c.Balance = "     원정" })
	assert.Nil(t, blank.Disagreement(), "a blank balance")
}

func TestWhatIsBlankIsLeftOpen(t *testing.T) {
	c := printed(t, func(c *specimen.Contract) {
		c.Deposit, c.Landlords, c.EndsOn, c.SignedOn = `   원정 (\   )`, []string{""}, "  년  월  일", "  년  월  일"
	})
	assert.Equal(t, []contract.Field{contract.Landlords, contract.Deposit, contract.ContractDate, contract.EndDate},
		c.Open)
}

func TestAnAccountsHolderIsReadAndNoNumberIsKept(t *testing.T) {
	for words, want := range map[string]string{
		"잔금 계좌: 가상은행 123-456-789012 (예금주: 박보기)":          "박보기",
		"보증금은 가상은행 123456789012 박보기로 보낸다.":               "박보기",
		"계약금은 박보기 명의의 가상은행 계좌 123 456 789012로 입금":        "박보기",
		"보증금 입금: 가상은행 (주)보기하우징 123-456-789012":           "(주)보기하우징",
		"보증금은 임대인 명의 계좌(가상은행 123-456-789012)로 보낸다.":      "",
		"관리비는 가상은행 123-456-789012 보기관리로 낸다.":             "",
		"연락처 010.1234.5678, 1588-1234, 700101 - 1234567": "",
	} {
		c := printed(t, func(c *specimen.Contract) { c.Clauses = []string{words} })
		holders := ""
		for _, account := range c.Accounts {
			holders += account.Holder
		}
		assert.Equal(t, want, holders, words)
		c.Cited = nil
		kept, err := json.Marshal(c)
		require.NoError(t, err)
		assert.NotRegexp(t, `789012|1234|2345|010-`,
			regexp.MustCompile(`"box":\{.*?\}`).ReplaceAllString(string(kept), ""))
	}
}

func TestABanOnNewChargesMustLastPastTheBalance(t *testing.T) {
	for words, want := range map[string]clause.Kind{
		"임대인은 잔금일 익일까지 근저당권을 설정하지 않는다.":                 clause.NoNewCharge,
		"임대인은 잔금일까지 근저당권을 설정하지 않는다.":                    clause.ShortNoNewCharge,
		"임대인은 2026년 11월 3일까지 근저당권을 설정하지 않는다.":           clause.NoNewCharge,
		"임대인은 2026년 11월 2일까지 근저당권을 설정하지 않는다.":           clause.ShortNoNewCharge,
		"임대인은 계약일 다음 날까지 근저당권을 설정하지 않는다.":               clause.ShortNoNewCharge,
		"임차인은 년 월 일까지 전입하고, 임대인은 그 다음날까지 담보를 설정할 수 없다.": clause.ShortNoNewCharge,
	} {
		assert.Equal(t, []clause.Kind{want}, kindsOf(printed(t,
			func(c *specimen.Contract) { c.Clauses = []string{words} })), words)
	}
}

func TestTheStandardFormIsNotItsPrintedWords(t *testing.T) {
	read := func(name string) contract.Contract {
		pdf, err := os.ReadFile(needs.Shared(t, "cases/contracts/standard-"+name+".pdf"))
		require.NoError(t, err)
		return contract.Read(pagesOf(t, pdf))[0]
	}
	blank, renewal := read("blank"), read("renewal")
	assert.Len(t, blank.Open, 6)
	for _, one := range blank.Clauses {
		assert.NotContains(t, []clause.Kind{clause.NoNewCharge, clause.NoTaxArrears}, one.Kind, one.Text)
		assert.Contains(t, []clause.Effect{clause.Neutral, clause.Protects}, one.Effect, one.Text)
	}
	assert.Contains(t, kindsOf(renewal), clause.NoNewCharge)
	assert.EqualValues(t, 100_000_000, *renewal.Deposit)
	assert.Equal(t, "2026-12-27 2027-02-15 2029-02-14", dates(renewal))
}

func TestNoPageOfARegistryIsAContracts(t *testing.T) {
	for seed := range uint64(30) {
		registry, _ := specimen.Random(seed)
		assert.False(t, slices.ContainsFunc(pagesOf(t, registry.PDF()), contract.IsPage), "seed %d", seed)
	}
}

func TestAnyPatchworkOfAContractCanBeRead(t *testing.T) {
	whole := pagesOf(t, specimen.ApartmentContract().PDF())[0]
	for seed := range uint64(200) {
		random, page := rand.New(rand.NewPCG(seed, 0)), whole
		page.OCR, page.Glyphs = seed%2 == 0, slices.DeleteFunc(slices.Clone(whole.Glyphs), func(pdfpage.Glyph) bool {
			return random.Uint64N(100) < seed/2
		})
		for i := range page.Glyphs {
			page.Glyphs[i].Baseline += float64(random.IntN(20) / 19 * random.IntN(40))
		}
		c := contract.Read([]pdfpage.Page{page})[0]
		if c.Sure(contract.Deposit) && c.Deposit != nil && len(c.Sums) == 3 {
			assert.EqualValues(t, 400_000_000, *c.Deposit, "seed %d", seed)
		}
	}
}
