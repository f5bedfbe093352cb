package explain_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/explain/model/brief"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// secretPatterns find what must not be sent in a registry's printed text, by where it stands. They
// share nothing with the reader or the masker.
var secretPatterns = []*regexp.Regexp{
	regexp.MustCompile(`([가-힣]{3,}) +(\d{6})-([\d*]{7})`),                      // a name and its registration number
	regexp.MustCompile(`(\d{4}-\d{4}-\d{6})`),                                  // 고유번호
	regexp.MustCompile(`제(\d{4,})호|(제\d+[동호])`),                                // receipt, block and unit numbers
	regexp.MustCompile(`(\d{4}(?:타경|카단|카합|카임)\d*)`),                            // court cases
	regexp.MustCompile(`[시군구] ([가-힣]{2,}\d*[동로길읍면리]) (\d+-\d+)?`),              // the address below 시·군·구
	regexp.MustCompile(`\(([가-힣]+동), ?([가-힣]{3,})\)`),                          // 동 and building of a road address
	regexp.MustCompile(`([가-힣]{2,}(?:세무서장|지방법원|지점|지사)|[가-힣]{2,}(?:빌라|빌딩|마을))`), // offices, branches and buildings
}

func secretsIn(printed string) []string {
	var secrets []string
	for _, pattern := range secretPatterns {
		for _, match := range pattern.FindAllStringSubmatch(printed, -1) {
			secrets = append(secrets, match[1:]...)
		}
	}
	slices.Sort(secrets)
	// These stand where a name would, when a line wraps or a neighbouring column runs into it.
	notNames := []string{"", "주식회사", "유한회사", "등록번호", "가압류", "확정채권양도", "번금지사"}
	return slices.DeleteFunc(slices.Compact(secrets), func(s string) bool { return slices.Contains(notNames, s) })
}

// blind returns readings in which the reader has recognised no party at all.
func blind(readings []registry.Reading) []registry.Reading {
	readings = slices.Clone(readings)
	for i := range readings {
		r := &readings[i]
		r.Owners, r.Entries, r.Rights = nil, slices.Clone(r.Entries), slices.Clone(r.Rights)
		for j := range r.Entries {
			r.Entries[j].Parties = nil
		}
		for j := range r.Rights {
			r.Rights[j].Holder, r.Rights[j].Debtor = "", ""
		}
	}
	return readings
}

// assertWithheld searches all that a provider receives, by each protocol, with the parties
// recognised and without. The budget is so large that no entry is left out.
func assertWithheld(t *testing.T, readings []registry.Reading, secrets []string) {
	t.Helper()
	readings[0].File = "홍파일네집.pdf"
	secrets = append(secrets, "홍파일", "표임대")
	for i, version := range [][]registry.Reading{readings, blind(readings)} {
		_, server := start(t, protocols[i])
		config := server.Config(protocols[i])
		config.InputBudget = 1_000_000
		llm, err := model.New(config)
		require.NoError(t, err)
		_, err = llm.Ask(t.Context(), caseOf(version, languages[i], func(options *terms.Options) {
			options.LandlordName = "표임대"
		}))
		require.NoError(t, err)

		request := server.Requests()[0]
		require.Zero(t, request.Brief.Omitted)
		received := strings.ReplaceAll(request.Prompt+string(request.Body), " ", "")
		for _, secret := range secrets {
			pattern := regexp.QuoteMeta(secret)
			if strings.Trim(secret, "0123456789") == "" {
				pattern = `\D` + secret + `[^\d-]` // not part of a sum or a date
			}
			assert.False(t, strings.Contains(received, secret) && regexp.MustCompile(pattern).MatchString(received),
				"%q was sent", secret)
		}
	}
}

func TestNothingPersonalInTheCorpusReachesTheProvider(t *testing.T) {
	pdftotext, total := needs.Program(t, "pdftotext"), 0
	for _, file := range corpusFiles(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			printed, err := exec.Command(pdftotext, "-layout", file, "-").Output()
			require.NoError(t, err)
			secrets := secretsIn(string(printed))
			require.Greater(t, len(secrets), 10, "the search has too little to look for")
			total += len(secrets)
			assertWithheld(t, readFile(t, file), secrets)
		})
	}
	t.Logf("searched for %d strings", total)
}

func TestNothingPersonalInGeneratedRegistriesReachesTheProvider(t *testing.T) {
	for seed := range uint64(40) {
		deed, facts := specimen.Random(seed)
		// Every made-up name and place is built on one of these, so even a part of one is caught.
		secrets := append(secretsIn(fmt.Sprintln(deed)), "가상", "예시", "견본", "모형", "무명", "남궁")
		for _, owner := range facts.Owners {
			secrets = append(secrets, owner.Name)
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { assertWithheld(t, read(t, deed.PDF()), secrets) })
	}
}

func TestNamesInFreeTextAreWithheldAndItsMeaningIsNot(t *testing.T) {
	deed := withNote("약정", "약정 소유자는 독고보\n기(연락처 010-0000-1234, JOHN SAMPLE, 1971년3월4일생)의 동의 없이 가상동 12-34번지 건물을 임대할 수 없다")
	readings := read(t, deed.PDF())
	assertWithheld(t, readings, []string{"독고", "1234", "JOHN", "SAMPLE", "1971", "가상동", "12-34"})
	_, request := explained(t, caseOf(readings, locale.Korean), modeltest.Well())
	assert.Regexp(t, `소유자는 \[HIDDEN\d+\].*동의 없이 \[HIDDEN\d+\] 건물을 임대할 수 없다`, request.Prompt)
}

// A model could only raise a false alarm over these.
func TestTheRegistrysOwnHousekeepingIsNoClause(t *testing.T) {
	deed := withNote("2번등기명의인표시변경", "김가상의 주소 서울특별시 마포구 견본로 9 (가상동, 예시 아파트)")
	deed.Ownership[0].Details += "\n부동산등기법 제177조의 6 제1항의 규정에 의하여 2000년 07월 20일 전산이기"
	_, request := explained(t, caseFrom(t, deed, locale.Korean), modeltest.Well())
	assert.Empty(t, request.Brief.Clauses)
	assert.NotContains(t, string(request.Body), `"concerns":{`)
}

func TestNoFigureIsSentOutsideAClause(t *testing.T) {
	eachCase(t, func(t *testing.T, c explain.Case) {
		_, request := explained(t, c, modeltest.Well())
		request.Brief.Clauses = nil
		sent := regexp.MustCompile(`\[[A-Z]+\d+\]`).ReplaceAllString(toJSON(t, request.Brief), "")
		assert.NotRegexp(t, `\d|₩|[만억]원|January|June|SAFE|CAUTION|DANGER`, sent)
	})
}

func TestTheLedgerAndTheMarketAreSentOnlyAsIDs(t *testing.T) {
	// Ordinary words spell these buildings' names, so the vocabulary would let them through.
	const own, neighbour = "도시주택", "민간상가"
	deed, ledger := specimen.RiskyVilla(), specimen.VillaLedger()
	deed.Ownership[len(deed.Ownership)-1].Details += "\n약정 " + own + " 및 " + neighbour + " 통행 금지"
	ledger.Name, ledger.Violation, ledger.Rows = own, true, [][3]string{{"3층", "보기학원", "77.7"}}
	contents, err := document.Read(t.Context(), job.File{Content: specimen.File{Registries: []specimen.Registry{deed},
		Ledgers: []specimen.Ledger{ledger}}.PDF()})
	require.NoError(t, err)
	c := caseOf(contents.Registries(), locale.Korean)
	sale := market.Comparable{Contract: market.Contract{Town: "견본동", Building: neighbour}, Price: 271_000_000}
	c.Facts.Readings, c.Facts.Market = contents, &market.Market{
		AsOf:     c.Options.AsOf,
		Estimate: &market.Estimate{Price: 273_000_000, Low: 251_000_000, Comparables: []market.Comparable{sale}},
	}
	property.Of(c.Facts, law.Current).AddLedgers(c.Facts.Market)
	c.Report = assess.Assess(c.Facts, c.Options)

	report, request := explained(t, c, edited(func(draft *brief.Draft, _ brief.Brief) {
		draft.Questions = map[string]string{"broker": "[MARKET_ESTIMATE]와 [OFFICIAL_PRICE]는 왜 차이가 나나요?"}
	}))
	assert.Contains(t, request.Prompt, "illegal_building")
	assert.Contains(t, request.Prompt, "통행 금지")
	assert.NotRegexp(t, own+"|"+neighbour+`|가상|견본|보기|강서|27-4|301|77\.7|2억|1억|7,300|6,000`, request.Prompt)
	assert.Contains(t, toJSON(t, report.Explanation.Questions),
		"2억 7,300만원(실거래로 추정한 시세)과 1억 6,000만원(공시가격)은 왜")
}

// longRegistry has three live mortgages, the oldest entry among them, in 100 pages of cancelled ones.
func longRegistry() specimen.Registry {
	h, day := specimen.NewHistory(specimen.Apartment()), time.Date(2013, 1, 2, 0, 0, 0, 0, time.UTC)
	h.On("2013-01-01").Preserve("김가상")
	for i := range 560 {
		h.On(day.AddDate(0, 0, 7*i).Format(time.DateOnly))
		if loan := h.Mortgage(fmt.Sprintf("주식회사가상%d은행", i), int64(10_000_000+i*10_000)); i%250 != 0 {
			h.Cancel(loan)
		}
	}
	return h.Registry()
}

func TestAHundredPagesFitTheBudgetWithLiveEntriesFirst(t *testing.T) {
	c := caseFrom(t, longRegistry(), locale.Korean)
	require.GreaterOrEqual(t, c.Facts.Readings.Registries()[0].Pages, 100)
	for _, budget := range []int{model.MinInputBudget, model.DefaultInputBudget} {
		_, server := start(t, "openai")
		config := server.Config("openai")
		config.InputBudget = budget
		llm, err := model.New(config)
		require.NoError(t, err)
		answer, err := llm.Ask(t.Context(), c)
		require.NoError(t, err)

		request := server.Requests()[0]
		assert.LessOrEqual(t, provider.Tokens(strings.ReplaceAll(string(request.Body), `\"`, `"`)), budget)
		history := request.Brief.History
		assert.Len(t, slices.DeleteFunc(slices.Clone(history), func(e brief.Event) bool { return !e.Live }), 4)
		assert.Equal(t, "[E561]", history[len(history)-1].ID)
		assert.Len(t, c.Report.Timeline, len(history)+answer.Omitted)
		assert.Contains(t, model.Compose(c, &answer, "").Explanation.Notice, fmt.Sprint(answer.Omitted))
	}
}

func TestTheSmallestBudgetHoldsForEveryCase(t *testing.T) {
	eachCase(t, func(t *testing.T, c explain.Case) {
		_, request := explained(t, c, modeltest.Well())
		fitted, _ := request.Brief.Request(model.MinInputBudget)
		assert.LessOrEqual(t, provider.Tokens(fitted.Text()+toJSON(t, fitted.Schema)), model.MinInputBudget)
		for _, finding := range c.Report.Findings {
			assert.Contains(t, fitted.User, finding.ID)
		}
	})
}
