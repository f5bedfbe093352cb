package cli

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/internal/won"
)

// These tests hold whole reports on generated homes to what none may ever do, as JSON, on a terminal and as a PDF.

// generated returns a home's files and a tenant's answers.
func generated(t *testing.T, seed uint64) home {
	random := rand.New(rand.NewPCG(seed, 28))
	oneOf := func(values ...string) string { return values[random.IntN(len(values))] }
	history, _ := specimen.Random(seed)
	building, land := specimen.MultiHousehold()
	const mortgaged = 3
	files := [][]specimen.File{
		{{Registries: []specimen.Registry{history}}},
		{{Registries: []specimen.Registry{history}}},
		{{Registries: []specimen.Registry{specimen.CleanApartment()}}},
		{{Registries: []specimen.Registry{specimen.MortgagedApartment()}}},
		{{Registries: []specimen.Registry{building}}, {Registries: []specimen.Registry{land}}},
		{
			{Registries: []specimen.Registry{specimen.RiskyVilla()}},
			{Ledgers: []specimen.Ledger{specimen.VillaLedger()}},
		},
		{{Registries: []specimen.Registry{history}, DropPages: []int{2}}, {Registries: []specimen.Registry{history}}},
	}[seed%7]
	h := home{fields: map[string]string{
		"language": "en", "asOf": specimen.ViewedAt.In(locale.Seoul).Format("2006-01-02"),
		"deposit": oneOf("1000만", "5000만", "1억 5000만", "3억", "6억"), "price": oneOf("", "4억", "8억", "15억"),
		"officialPrice": oneOf("", "3억", "6억", "10억"), "moveInDate": oneOf("", "", "2019-03-04", "2025-03-04"),
		"seniorDeposits": oneOf("", "", "0"), "taxArrears": oneOf("", "", "", "500만"),
	}}
	if seed%7 == mortgaged && h.fields["moveInDate"] == "" {
		h.fields["conditions"] = oneOf("", "을구 1", "을구 1")
	}
	for n, file := range files {
		h.paths = append(h.paths, filepath.Join(t.TempDir(), strconv.Itoa(n)+".pdf"))
		require.NoError(t, os.WriteFile(h.paths[n], file.PDF(), 0o600))
	}
	return h
}

func judged(t *testing.T, h home) result {
	r, err := local{find: analysis.FindNothing}.analyze(t.Context(), h)
	require.NoError(t, err)
	return r
}

var (
	reassuring = regexp.MustCompile(`(?i)would be repaid in full|Repaid in full\n|All ₩|All of it, if|` +
		`you would get back your whole|Your deposit qualifies|Nothing that could be checked goes against|` +
		`terms look met|You can sign|nothing to worry`)
	// A rank is no promise of money, so only a doubt about the lease itself voids these.
	protected = regexp.MustCompile(`has been protected|right to stay under a new owner|would owe you any part`)
	signing   = regexp.MustCompile(`On signing day|On move-in day|Get a fixed date and report`)
	limits    = regexp.MustCompile(`Up to (₩[\d,]*\d)`)
)

// requireConsistent takes the text of a whole report.
func requireConsistent(t *testing.T, r assess.Report, text string) {
	if d := r.Deposit; d != nil {
		lost := r.Decision.Outcome == assess.DoNotPay && d.Shortfall > 0 && d.Guarantee.Outcome == assess.NotMet
		if d.UpperBound || lost {
			require.NotRegexp(t, `(?i)would be repaid in full|All ₩|All of it, if|You can sign|nothing to worry`, text)
		}
		if d.MayGetNothing || !r.Stage.MovedIn() && len(r.Decision.Facts) == 0 {
			require.NotRegexp(t, reassuring, text)
		}
		if d.MayGetNothing && !strings.Contains(text, "sold by force") {
			require.NotRegexp(t, protected, text)
		}
	}
	if r.Decision.Outcome == assess.DoNotPay {
		require.NotRegexp(t, signing, text)
	}
	for _, limit := range limits.FindAllStringSubmatch(text, -1) {
		require.Equal(t, won.Format(locale.English, *r.Decision.SafeDeposit), limit[1])
	}
}

func TestNoReassuranceStandsBesideWhatVoidsIt(t *testing.T) {
	needs.KoreanFont(t)
	printer, err := report.NewPrinter("")
	require.NoError(t, err)
	outcomes := map[assess.Outcome]int{}
	for seed := range uint64(140) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			r := judged(t, generated(t, seed))
			found := r.job.Result.Report
			outcomes[found.Decision.Outcome]++
			// What another answer would give is said as such.
			r.job.Result.Unanswered = nil
			encoded, err := json.Marshal(r.job.Result)
			require.NoError(t, err)
			requireConsistent(t, found, string(encoded))
			requireConsistent(t, found, string(textReport(r, locale.English, 0, true)))
			require.NotEmpty(t, found.Decision.NextSteps)
			require.LessOrEqual(t, len(found.Decision.NextSteps), 3)
			if !found.Decision.AsPromised || found.SafetyLevel == assess.Safe {
				require.Equal(t, found.SafetyLevel, found.Decision.Level)
			}
			if seed%4 != 0 {
				return
			}
			pdf, err := printer.PDF(t.Context(), r.subject())
			require.NoError(t, err)
			text := needs.PDFText(t, pdf)
			requireConsistent(t, found, strings.Join(strings.Fields(text), " "))
			first, _, _ := strings.Cut(registry.Compact(text), "1/")
			for _, item := range slices.Concat(found.Decision.Conditions, found.Decision.NextSteps) {
				require.Contains(t, first, registry.Compact(item.Text), "the first page stands alone")
			}
		})
	}
	require.Len(t, outcomes, 7, "every outcome is reached: %v", outcomes)
}

func TestThereIsOneLimitAndItIsTheLargestThatIsSafe(t *testing.T) {
	limited := 0
	for seed := range uint64(210) {
		h := generated(t, seed)
		found := judged(t, h).job.Result
		levelAt := func(deposit int64) assess.SafetyLevel {
			h.fields["deposit"] = strconv.FormatInt(deposit, 10) + "원"
			return judged(t, h).job.Result.SafetyLevel
		}
		limit := found.Decision.SafeDeposit
		if limit == nil {
			require.NotEqual(t, assess.Safe, found.SafetyLevel, seed)
			require.NotEqual(t, assess.Safe, levelAt(500_0000), seed)
			continue
		}
		limited++
		require.Equal(t, assess.Safe, levelAt(*limit), seed)
		// A sitting tenant's limit ranks the increase from today, which typing a larger deposit does not.
		if !found.Stage.MovedIn() {
			require.NotEqual(t, assess.Safe, levelAt(*limit+10_000), seed)
		}
		if d := found.Deposit; d != nil && !d.NoSafeAmount {
			require.Equal(t, *limit, d.MaxSafeDeposit, seed)
		}
	}
	require.Greater(t, limited, 30)
}

func TestTheOrderOfTheFilesChangesNothing(t *testing.T) {
	// These say which file a thing is in.
	places := regexp.MustCompile(`"reading":\d+|"files":\[[^]]*\]`)
	for seed := range uint64(70) {
		h := generated(t, seed)
		if len(h.paths) < 2 {
			continue
		}
		var texts [2]string
		for n := range texts {
			r := judged(t, h)
			encoded, err := json.Marshal(r.job.Result)
			require.NoError(t, err)
			r.home.paths = []string{"home"}
			texts[n] = places.ReplaceAllString(string(encoded), "") + string(textReport(r, locale.English, 0, true))
			slices.Reverse(h.paths)
		}
		require.Equal(t, texts[0], texts[1], seed)
	}
}
