package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

const listings = "\ufeff9월 매물\r\n\r\n매물번호,파일,보증금,시세(만원),임대인,메모\r\n" +
	"A/1,매물/1 아파트.pdf,3억,\"90,000\",,=1+1\r\n" +
	"A-2,매물\\2 빌라.PDF,\"180,000,000\",26000,박보기,\r\n" +
	"A-3,다가구,8천만,12억,,\r\n" +
	"A-4,매물/10 메모.pdf,,,,\r\n"

func (d desk) get(t *testing.T, name string) []byte {
	content, err := os.ReadFile(filepath.Join(d.folder, name))
	require.NoError(t, err)
	return content
}

// answers has all of each line that does not belong to a stored job.
func answers(t *testing.T, stdout string) (lines []map[string]any) {
	for text := range strings.Lines(stdout) {
		var line map[string]any
		require.NoError(t, json.Unmarshal([]byte(text), &line))
		kept := map[string]any{}
		for _, name := range strings.Fields("file row reference result readings market brokerStatement error") {
			if kept[name] = line[name]; line["error"] != nil && name == "readings" {
				delete(kept, name)
			}
		}
		lines = append(lines, kept)
	}
	return lines
}

func TestAManifestGivesTheSameWithAServerAndWithout(t *testing.T) {
	needs.KoreanFont(t)
	d := newDesk(t, harness.Serve(t).URL)
	d.put(t, "매물.csv", []byte(listings))
	served, stderr := d.analyze(t, 1, "--manifest", "매물.csv", "--json", "--broker-statement", "--csv", "결과.csv",
		"--xlsx", "결과.xlsx", "--pdf", "보고서", "--mask", "--office", "가나공인중개사")
	assert.Contains(t, stderr, "분석에 쓰지 않는 열: 메모")

	rows, err := csv.NewReader(strings.NewReader(string(d.get(t, "결과.csv")))).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 5)
	assert.Equal(t, []string{"메모", "판정"}, rows[0][5:7])
	assert.Equal(t, []string{"A/1", "매물/1 아파트.pdf", "3억", "90,000", "", "'=1+1", "안전"}, rows[1][:7])
	assert.Equal(t, []string{"위험", "실패"}, []string{rows[2][6], rows[4][6]})
	assert.Contains(t, rows[2], "260000000")
	assert.Equal(t, "do_not_pay", rows[2][len(rows[2])-1])
	pdf := d.get(t, "보고서/05-A-2.pdf")
	assert.NotContains(t, needs.PDFText(t, pdf), "박보기")
	assert.Regexp(t, "^가나공인중개사 .*의뢰인: _+ .서명. .* 1 / ", needs.PDFText(t, pdf))

	d.server = "http://" + harness.Address(harness.Ports(t))
	// The results of one run are the manifest of the next.
	local, _ := d.analyze(t, 1, "--local", "--data", t.TempDir(), "--manifest", "결과.xlsx", "--json",
		"--broker-statement", "--xlsx", "다시.xlsx", "--pdf", "보고서", "--mask", "--office", "가나공인중개사")
	assert.Equal(t, answers(t, served), answers(t, local))
	assert.Equal(t, needs.PDFText(t, pdf), needs.PDFText(t, d.get(t, "보고서/05-A-2.pdf")))
	assert.FileExists(t, filepath.Join(d.folder, "보고서/04-A_1.pdf"))
	book, err := excelize.OpenFile(filepath.Join(d.folder, "다시.xlsx"))
	require.NoError(t, err)
	again, err := book.GetRows(book.GetSheetName(0))
	require.NoError(t, err)
	assert.Len(t, again[2], len(rows[0]))
	assert.Equal(t, "위험", again[4][6])
}

func TestNothingRunsOrIsOverwrittenUntilAllIsRight(t *testing.T) {
	d := newDesk(t, "http://"+harness.Address(harness.Ports(t)))
	d.put(t, "결과.csv", []byte("kept"))
	d.put(t, "매물.csv", []byte(strings.NewReplacer("8천만", "8000", "1 아파트", "아파트").Replace(listings)))
	_, stderr := d.analyze(t, 2, "--manifest", "매물.csv", "--csv", "결과.csv")
	assert.Regexp(t, `^4행 B열\(파일\): .*\n6행 C열\(보증금\): .*\n.*2군데`, stderr)
	assert.Equal(t, "kept", string(d.get(t, "결과.csv")))

	needs.KoreanFont(t)
	d.put(t, "매물.csv", []byte(listings))
	registry := d.get(t, "전세권.pdf")
	for want, args := range map[string][]string{
		"is the manifest":        {"--manifest", "매물.csv", "--csv", "./매물.csv"},
		"not a deedcheck report": {"--pdf", "전세권.pdf", "매물/1 아파트.pdf"},
		"give --pdf a folder":    {"--pdf", "하나.pdf", "매물"},
		"needs a Korean font":    {"--pdf", "하나.pdf", "--pdf-font", "매물.csv", "전세권.pdf"},
		"but not both":           {},
	} {
		_, stderr := d.analyze(t, 2, append(args, "--local", "--data", t.TempDir(), "--language", "en")...)
		assert.Contains(t, stderr, want)
	}
	assert.Equal(t, registry, d.get(t, "전세권.pdf"))
}

func TestCompare(t *testing.T) {
	d := newDesk(t, "")
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	home.Mortgage("주식회사가상은행", 100_000_000)
	home.Base.ViewedAt = specimen.ViewedAt.AddDate(0, 0, -5)
	d.put(t, "전.pdf", home.Registry().PDF())
	home.Base.ViewedAt = specimen.ViewedAt
	d.put(t, "같음.pdf", home.Registry().PDF())
	home.On("2026-09-11").Mortgage("주식회사나중은행", 200_000_000)
	d.put(t, "후.pdf", home.Registry().PDF())
	diff := func(code int, args ...string) string {
		stdout, _ := d.start(t, harness.Binary(t), append([]string{"compare"}, args...)...).exits(t, code)
		return stdout
	}

	assert.Regexp(t, `(?s)\[위험\].*을구 2번.*나중은행`, diff(0, "전.pdf", "후.pdf"))
	diff(4, "전.pdf", "후.pdf", "--fail-on", "danger")
	diff(0, "전.pdf", "후.pdf", "--fail-on", "danger", "--move-in-date", "2025-01-02")
	diff(0, "전.pdf", "같음.pdf", "--fail-on", "caution")
	diff(4, "전.pdf", "같음.pdf", "--fail-on", "danger", "--conditions", "을구 1", "--stage", "before_balance")
	var changes compare.Changes
	require.NoError(t, json.Unmarshal([]byte(diff(0, "후.pdf", "전.pdf", "--json")), &changes))
	assert.True(t, changes.Swapped)
	assert.EqualValues(t, 200_000_000, *changes.Items[0].Amount)
	assert.Contains(t, diff(1, "전.pdf", "매물/2 빌라.PDF", "--json"), "DIFFERENT_REGISTRY")
	assert.Contains(t, diff(1, "매물/10 메모.pdf", "후.pdf"), "PDF 파일이 아닙니다")
	diff(2, "전.pdf", "없음.pdf")
}
