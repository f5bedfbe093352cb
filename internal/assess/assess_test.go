package assess_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func TestTheGravestFindingDecidesTheVerdict(t *testing.T) {
	seized := func() *deed { return apartment().mortgage("2020-01-06", eok).right(registry.Seizure, "2024-01-05", 0) }
	for name, c := range map[string]struct {
		given    terms.Options
		deeds    []*deed
		want     SafetyLevel
		headline string
	}{
		"clean":            {modest(), on(apartment()), Safe, "집값 10억원"},
		"only information": {modest(), on(apartment().viewed(2)), Safe, "집값 10억원"},
		"an official price": {
			lease(eok, 0, func(t *terms.Options) { t.OfficialPrice = sum(5 * eok) }), on(apartment()),
			Safe, "추정한 집값 7억원",
		},
		"no deposit": {lease(0, eok), on(apartment()), Caution, "보증금을 알아야"},
		"no price":   {lease(eok, 0), on(villa()), Caution, "집값을 알아야"},
		"a warning":  {modest(), on(apartment().mortgage("2020-01-06", 5*eok)), Caution, "근저당권이 5억원"},
		"a doubt":    {modest(), on(apartment().mortgage("2020-01-06", eok).doubted()), Unknown, "읽지 못해"},
		"no date": {
			modest(), on(apartment().with(func(d *deed) { d.ViewedAt = time.Time{} })), Unknown, "읽지 못해",
		},
		"nothing read":    {modest(), on(&deed{}), Unknown, "읽지 못해"},
		"no readings":     {modest(), nil, Unknown, "읽지 못해"},
		"a stop":          {modest(), on(seized()), Danger, "압류"},
		"a stop in doubt": {modest(), on(seized().doubted()), Danger, "압류"},
	} {
		report := assessed(t, c.given, c.deeds...)
		assert.Equal(t, c.want, report.SafetyLevel, name)
		assert.Contains(t, report.Headline, c.headline, name)
		assert.Equal(t, report.Deposit == nil, report.DepositNotice != "", name)
	}
}

func TestTheVerdictComesWithItsNotices(t *testing.T) {
	scanned := readings(apartment().viewed(1).doubted().with(func(d *deed) { d.OCR = true }))
	report := Assess(factsIn(scanned), modest(func(t *terms.Options) { t.Language = locale.English }))
	assert.Contains(t, report.CopyNotice, "13 September 2026")
	assert.Contains(t, report.LandlordNotice, "was not compared")
	assert.Contains(t, report.OCRNotice, "OCR")
	assert.Equal(t, "A page is missing.", report.Doubts[0].Message)
	assert.Equal(t, "2026-06-05", report.RulesAsOf)
	assert.Equal(t, 1, strings.Count(requireWellWorded(t, report), "not legal advice"))

	report = assessed(t, modest(signedBy(landlord)), apartment())
	assert.Empty(t, report.LandlordNotice+report.OCRNotice)
}

func TestLandlordNamesMatchAsPeopleTypeThem(t *testing.T) {
	couple := []string{landlord, "1/2", "성춘향", "1/2"}
	company := []string{"주식회사가나 개발", "1/1"}
	for _, c := range []struct {
		owners      []string
		match, fail []string
	}{
		{[]string{landlord, "1/1"}, []string{" 홍 길 동 ", norm.NFD.String(landlord), "홍길동 님", "홍\u200b길동"},
			[]string{"홍길", "홍길동동", "길동", "홍길순", "(주)홍길동", "홍길동, 임꺽정", "-"}},
		{couple, []string{"성춘향", "홍길동, 성춘향", "성춘향 홍길동", "홍길동/성춘향", "홍길동과 성춘향", "홍길동 외 1명"},
			[]string{"홍길동, 임꺽정", "외 1명"}},
		{company, []string{"(주)가나개발", "㈜ 가나개발", "가나개발 주식회사", "가나개발(주)", "（주）가나개발", "가나개발"},
			[]string{"유한회사 가나개발", "가나", "주식회사"}},
		{[]string{"미합중국인 John Doe", "1/1"}, []string{"JOHN DOE", "미합중국인 john doe"}, []string{"John"}},
		{[]string{"김가", "1/2", "김가나", "1/2"}, []string{"김가나", "김가나 김가", "김가, 김가나"}, []string{"김가다"}},
	} {
		for _, name := range slices.Concat(c.match, c.fail) {
			mismatch := finding(assessed(t, modest(signedBy(name)), apartment().ownedBy(c.owners...)), "owner_mismatch")
			assert.Equal(t, slices.Contains(c.fail, name), mismatch.Level == Stop, name)
		}
	}
}

func TestHalfOfTheSharesIsNotEnoughToLet(t *testing.T) {
	home := apartment().ownedBy(landlord, "1/2", "성춘향", "1/4", "임꺽정", "1/4")
	for names, want := range map[string]string{landlord: "1/2뿐", "홍길동 성춘향": "3/4, 즉 과반수", "홍길동 성춘향 임꺽정": "전원"} {
		assert.Contains(t, finding(assessed(t, modest(signedBy(names)), home), "co_owned").Why, want)
	}
}

func TestCancelledEntriesSayWhatCancelledThem(t *testing.T) {
	report := assessed(t, modest(), apartment().mortgage("2016-01-05", eok).cancel("2019-02-01").sold("2020-01-02",
		"성춘향", 5*eok).mortgage("2020-01-02", 2*eok))
	require.Len(t, report.Cancelled, 1)
	assert.Equal(t, "을구 1번 근저당권", report.Cancelled[0].Label)
	assert.Equal(t, "2", report.Cancelled[0].CancelledBy.Rank)

	var spans []string
	for _, event := range report.Timeline {
		spans = append(spans, strings.Join([]string{event.Kind, event.Date.String(), event.EndedOn.String(),
			strconv.FormatBool(event.Live)}, " "))
	}
	assert.Equal(t, []string{
		"ownership 2003-01-10 2015-03-02 false", "ownership 2015-03-02 2020-01-02 false",
		"mortgage 2016-01-05 2019-02-01 false",
		"ownership 2020-01-02 0000-00-00 true", "mortgage 2020-01-02 0000-00-00 true",
	}, spans)
}

func TestARestoredRightIsNotListedAsCancelled(t *testing.T) {
	report := assessed(t, modest(), apartment().right(registry.Seizure, "2024-01-05", 0).with(func(d *deed) {
		d.last().Cancelled = true
	}))
	assert.Empty(t, report.Cancelled)
	assert.Empty(t, finding(report, "past_distress"))
	assert.Equal(t, Stop, finding(report, "seizure").Level)
}

func TestClausesFitTheFindings(t *testing.T) {
	for want, home := range map[string]*deed{
		"K1 K2 K9":    apartment(),
		"K1 K2 K4 K9": apartment().mortgage("2020-01-06", eok),
		"K4":          apartment().right(registry.Seizure, "2024-01-05", 0),
		"K5":          apartment().right(registry.Trust, "2024-01-05", 0),
		"K1 K2 K6 K9": apartment().sold("2026-08-03", "성춘향", 0),
		"K1 K2 K7 K9": apartment().ownedBy(landlord, "1/2", "성춘향", "1/2"),
	} {
		var ids []string
		for _, clause := range assessed(t, modest(), home).Clauses {
			ids = append(ids, clause.ID)
		}
		assert.Equal(t, want, strings.Join(ids, " "))
	}
}

func TestAnEnglishReportKeepsItsClausesInKorean(t *testing.T) {
	clauses := Assess(factsIn(readings(house().mortgage("2020-01-06", eok))),
		modest(seniors(3*eok), official(7*eok), func(t *terms.Options) { t.Language = locale.English })).Clauses
	assert.Contains(t, clauses[1].Text, "합계가 3억원임을")
	assert.Contains(t, clauses[2].Text, "을구 1번 근저당권(2020년 1월 6일 접수 제102호, 채권최고액 1억원)")
	assert.Contains(t, clauses[2].Translation,
		"Mortgage at 을구 no. 1 (received 6 January 2020, no. 102, maximum claim ₩100,000,000)")
}

func TestClausesCanBePastedAsTheyAre(t *testing.T) {
	home := apartment().right(registry.JeonseRight, "2020-01-06", eok).right(registry.Auction, "2026-01-05", 0)
	assert.NotContains(t, assessed(t, modest(seniors(0), arrears(0)), apartment()).Clauses[1].Text, "0원")
	assert.Contains(t, assessed(t, modest(), home).Clauses[0].Text,
		"을구 1번 전세권(2020년 1월 6일 접수 제102호, 전세금 1억원), 갑구 3번 경매개시결정(2026년 1월 5일 접수 제103호)")
	assert.Contains(t, assessed(t, modest(arrears(300*man)), apartment()).Clauses[1].Text,
		"300만원임을 확인하고, 잔금 지급일까지 이를 완납")
}

func TestFindingsSayNoMoreThanTheRegistryShows(t *testing.T) {
	home := apartment().right(registry.Seizure, "2020-01-06", 0).cancel("2020-02-06").right(registry.Auction,
		"2021-01-06", 0).cancel("2021-02-06").
		right(registry.Seizure, "2022-01-06", 0).cancel("2022-02-06").ownedBy(landlord, "1/2", "주식회사가나", "1/2")
	home.Owners[1].Corporate = true
	report := assessed(t, modest(), home)
	assert.Contains(t, finding(report, "past_distress").Why, "압류 2건, 경매개시결정 1건")
	assert.Equal(t, "소유자 중에 법인이 있습니다", finding(report, "corporate_owner").Title)
	assert.Contains(t, finding(assessed(t, lease(9*eok, 10*eok), house()), "payout_shortfall").Title, "적어도")
}

func TestDocumentsToAskForFitTheHome(t *testing.T) {
	ids := func(deeds ...*deed) []string {
		var ids []string
		for _, risk := range assessed(t, modest(), deeds...).NotInDeed {
			ids = append(ids, risk.ID)
		}
		return ids
	}
	assert.Equal(t, []string{"tax_arrears", "senior_tenants", "illegal_building", "repeat_defaulter", "identity"},
		ids(apartment()))
	assert.Contains(t, ids(house()), "land_registry")
	assert.NotContains(t, ids(house(), land()), "land_registry")
	assert.Contains(t, ids(apartment().right(registry.Trust, "2024-01-05", 0)), "trust_terms")
}

// The model step relies on this to keep names from the provider.
func TestNamesAppearOnlyInTheFieldsMeantForThem(t *testing.T) {
	home := house().ownedBy(landlord, "1/2", "성춘향", "1/2").mortgage("2020-01-06", eok, heldBy("변학도")).
		with(func(d *deed) { d.last().Purpose = "2번성춘향지분전부근저당권설정" })
	text := requireWellWorded(t, assessed(t, modest(signedBy("임꺽정")), home, land()))
	text = regexp.MustCompile(`"(address|quote|holder)":"[^"]*"`).ReplaceAllString(text, "")
	for _, private := range []string{landlord, "성춘향", "변학도", "임꺽정", "가상동"} {
		assert.NotContains(t, text, private)
	}
}

func TestAReportSurvivesBeingStored(t *testing.T) {
	report := assessed(t, modest(),
		house().mortgage("2020-01-06", eok).cancel("2021-01-06").mortgage("2022-01-06", eok), land())
	var stored Report
	require.NoError(t, json.Unmarshal([]byte(requireWellWorded(t, report)), &stored))
	assert.Equal(t, report, stored)
}

// Rare branches name keys that no other test reaches, so the source is searched for them.
func TestEveryKeyInTheSourceIsInTheCatalogue(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	for _, below := range []string{"broker", "compare", "tenancy", "wording"} {
		more, _ := filepath.Glob(below + "/*.go")
		require.NotEmpty(t, more)
		files = append(files, more...)
	}
	key, found := regexp.MustCompile(`^"([a-z_]+(?:\.\w+)+)"$`), 0
	for _, name := range slices.DeleteFunc(files,
		func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && key.MatchString(literal.Value) {
				found++
				assert.True(t, wording.Has(strings.Trim(literal.Value, `"`)), "%s in %s", literal.Value, name)
			}
		}
	}
	assert.Greater(t, found, 100)
}

// A particle may follow a value only if the value's last sound is fixed, and it must suit that sound.
func TestKoreanParticlesSuitTheValuesBeforeThem(t *testing.T) {
	data, err := os.ReadFile("wording/messages/ko.json")
	require.NoError(t, err)
	sums := "deposit|price|backed|shortfall|recovery|paid|protected|limit|sum|to|taxes|tenants|looser|first|" +
		"alone|depositOver|rentOver|raise|back|cut|asked|deadline"
	vowelEnds := "rate|ratio|costs|fair|danger|register|cap"
	allowed := regexp.MustCompile(`^(?:\{(?:` + sums + `)\}(?:을|은|이|과|으로)|\{(?:` + vowelEnds + `)\}[를는와로]|\{\w+\}가구)$`)
	uses := regexp.MustCompile(`\{\w+\}(?:으로|가구|[을를은는이가과와로])`).FindAllString(string(data), -1)
	require.NotEmpty(t, uses)
	for _, use := range uses {
		assert.Regexp(t, allowed, use)
	}
}
