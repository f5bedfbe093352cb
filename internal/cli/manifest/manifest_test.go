package manifest

import (
	"bytes"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// read puts a sheet in a folder of registries, and reads it as Korean Excel's.
func read(t *testing.T, content []byte, defaults map[string]string) (*Sheet, error) {
	t.Chdir(t.TempDir())
	for _, name := range []string{
		"a.pdf", "b.pdf", "가, 나.pdf", "다가구/건물.pdf", "다가구/토지.pdf", norm.NFD.String("맥.pdf"), "빈 폴더/메모.txt", "sheet",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, content, 0o600))
	}
	return Read("sheet", korean.EUCKR, defaults)
}

func marked(text string) []byte { return []byte("\ufeff" + text) }

// meant is a row as the gateway would take it.
type meant struct {
	Row              int
	Files, Reference string
	Options          terms.Options
}

func meanings(t *testing.T, s *Sheet) (all []meant) {
	for _, h := range s.Homes {
		options, err := terms.FromFields(h.Fields)
		require.NoError(t, err)
		files := filepath.ToSlash(norm.NFC.String(strings.Join(h.Paths, "|")))
		all = append(all, meant{h.Row, files, h.Fields["reference"], options})
	}
	return all
}

func said(t *testing.T, namesAndValues ...string) terms.Options {
	fields := map[string]string{}
	for i := 0; i < len(namesAndValues); i += 2 {
		fields[namesAndValues[i]] = namesAndValues[i+1]
	}
	parsed, err := terms.FromFields(fields)
	require.NoError(t, err)
	return parsed
}

// shown is a sheet as Excel shows it, and so as it saves it as text.
var shown = [][]string{
	{"9월 매물 목록"},
	{},
	{"매물번호", "파일", "보증금", "시세(만원)", "입주일", "낙찰가율", "임대인 이름", "메모"},
	{"007", "a.pdf", "300,000,000", "100,000", "2026-10-05", "80%", "김똠방", "남향,\n역세권"},
	{},
	{"008", "다가구\\건물.pdf\n다가구\\토지.pdf", "8천만", "12억", "2026년 10월 5일 월요일", "", "", "=1+1"},
	{"009", "b", "25,000만원", "", "2026.10.5", "", "", ""},
	{"", "", "", "", "", "", "", "※ 가격은 협의"},
}

func savedAsText(t *testing.T, separator rune, crlf bool, enc encoding.Encoding) []byte {
	var text bytes.Buffer
	writer := csv.NewWriter(&text)
	writer.Comma, writer.UseCRLF = separator, crlf
	require.NoError(t, writer.WriteAll(shown))
	encoded, err := enc.NewEncoder().Bytes(text.Bytes())
	require.NoError(t, err)
	return encoded
}

// savedAsWorkbook keeps numbers and dates as Excel does, under formats that show them as above.
func savedAsWorkbook(t *testing.T, from1904 bool) []byte {
	const name = "매물"
	book := excelize.NewFile()
	_, err := book.NewSheet(name)
	err = errors.Join(err, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	for i, row := range shown {
		start, _ := excelize.CoordinatesToCellName(1, i+1)
		err = errors.Join(err, book.SetSheetRow(name, start, &row))
	}
	day := time.Date(2026, 10, 5, 0, 0, 0, 0, time.UTC)
	for place, c := range map[string]struct {
		value  any
		format string
	}{
		"A4": {7, "000"}, "C4": {300000000.00000006, "#,##0"}, "D4": {100000, "#,##0"}, "E4": {day, "yyyy-mm-dd"},
		"F4": {0.8, "0%"}, "E6": {day, `yyyy"년" m"월" d"일"`}, "C7": {25000, `#,##0"만원"`},
	} {
		style, styleErr := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
		err = errors.Join(err, styleErr, book.SetCellValue(name, place, c.value),
			book.SetCellStyle(name, place, place, style))
	}
	saved, saveErr := book.WriteToBuffer()
	require.NoError(t, errors.Join(err, saveErr))
	return saved.Bytes()
}

func TestEveryWayThatExcelSavesASheetMeansTheSame(t *testing.T) {
	want := []meant{
		{4, "a.pdf", "007", said(t, "deposit", "3억", "price", "10억", "moveInDate", "2026-10-05", "auctionRate", "0.8",
			"landlordName", "김똠방")},
		{6, "다가구/건물.pdf|다가구/토지.pdf", "008", said(t, "deposit", "8천만", "price", "12억", "moveInDate", "2026-10-05")},
		{7, "b.pdf", "009", said(t, "deposit", "2억 5천만", "price", "5억", "moveInDate", "2026-10-05")},
	}
	for name, content := range map[string][]byte{
		"workbook":            savedAsWorkbook(t, false),
		"workbook from a Mac": savedAsWorkbook(t, true),
		"CSV":                 savedAsText(t, ',', true, korean.EUCKR),
		"CSV UTF-8":           savedAsText(t, ',', true, unicode.UTF8BOM),
		"CSV with semicolons": savedAsText(t, ';', false, unicode.UTF8BOM),
		"CSV from a Mac":      bytes.ReplaceAll(savedAsText(t, ',', false, korean.EUCKR), []byte("\n"), []byte("\r")),
		"text":                savedAsText(t, '\t', true, korean.EUCKR),
		"Unicode text":        savedAsText(t, '\t', true, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	} {
		s, err := read(t, content, map[string]string{"price": "5억"})
		require.NoError(t, err, "%s: %#v", name, err)
		assert.Equal(t, want, meanings(t, s), name)
		table := s.Table(Results{Headings: []string{"판정"}, Rows: map[int][]any{4: {"안전"}}})
		assert.Equal(t, []any{"007", "a.pdf", "300,000,000", "100,000", "2026-10-05", "80%", "김똠방", "남향,\n역세권", "안전"},
			table[1], name)
	}
}

func TestCellsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]meant{
		"File,Senior Deposits\na.pdf,없음":          {Files: "a.pdf", Options: said(t, "seniorDeposits", "0")},
		"파일,체납 세금,임대인 이름\na.pdf, - ,확인하지 않음":      {Files: "a.pdf"},
		"파일,보증금[억]\na.pdf,2.5":                    {Files: "a.pdf", Options: said(t, "deposit", "2억 5천만")},
		"(단위 : 천원)\n파일,보증금\na.pdf,1200000":        {Files: "a.pdf", Options: said(t, "deposit", "12억")},
		"파일,보증금\na.pdf,\"\\300,000,000 \"":        {Files: "a.pdf", Options: said(t, "deposit", "3억")},
		"파일,낙찰가율(%)\na.pdf,80":                    {Files: "a.pdf", Options: said(t, "auctionRate", "0.8")},
		"파일,전입일\na.pdf,2026. 10. 5. (월)":          {Files: "a.pdf", Options: said(t, "moveInDate", "20261005")},
		"파일,전입일\na.pdf,2026-10-05 오전 12:00:00":    {Files: "a.pdf", Options: said(t, "moveInDate", "20261005")},
		"파일,계약 단계,비밀번호\na.pdf,잔금 전,1234":          {Files: "a.pdf", Options: said(t, "stage", "before_balance")},
		"파일\n\"가, 나.pdf\"":                        {Files: "가, 나.pdf"},
		"파일\n\"가, 나.pdf + a.pdf\"":                {Files: "가, 나.pdf|a.pdf"},
		"파일\n\"a.pdf, b.pdf\"":                    {Files: "a.pdf|b.pdf"},
		"파일1,파일 2\n맥.pdf,\"\"\"다가구\\토지.pdf\"\"\"": {Files: "맥.pdf|다가구/토지.pdf"},
		"파일\n다가구":                                 {Files: "다가구/건물.pdf|다가구/토지.pdf"},
	} {
		s, err := read(t, marked(text), nil)
		require.NoError(t, err, "%s: %#v", text, err)
		want.Row = strings.Count(text, "\n") + 1
		assert.Equal(t, []meant{want}, meanings(t, s), text)
	}
}

func TestEveryFaultIsNamedByItsRowAndColumn(t *testing.T) {
	for content, want := range map[string][]string{
		"\ufeff목록\n파일,메모,보증금,입주일\na.pdf,\"두\n줄\",25000,01/02/26\n\nc.pdf,,3억,\n,합계,6억,\n빈 폴더,,3E+08,": {
			"Row 3, column C (보증금): ", "Row 3, column D (입주일): ", "Row 5, column A (파일): No such file or folder: c.pdf",
			"Row 6, column A (파일): No file", "Row 7, column A (파일): The folder", "Row 7, column C (보증금): Excel saved",
		},
		"file,deposit,note\na.pdf,300,000,000,x": {"Row 2: it has more cells"},

		"file,deposit,raises\na.pdf,1000000,\"[{\"\"amount\"\":2000000}]\"": {"Row 2, column C (raises)"},

		"\ufeff파일,보증금,전세금\na.pdf,3억,3억": {"Row 1, column C (전세금): It means the same as"},
		"파일,보증금\na.pdf,3억":              {"--encoding utf-8"},
		"name,deposit\na.pdf,3000000":   {"No row has the heading"},
		"file,deposit\n":                {"No row under"},
		"file,note\na.pdf,\"cut":        {"damaged"},
		"PK\x03\x04":                    {"damaged"},
		"\xd0\xcf\x11\xe0":              {".xls"},
	} {
		_, err := read(t, []byte(content), nil)
		faults, _ := errors.AsType[Faults](err)
		require.Len(t, faults, len(want), "%s: %#v", content, err)
		for i, fault := range faults {
			assert.Contains(t, fault.English, want[i])
		}
	}
}

func TestAFormulaWithNoSavedValueIsNoEmptyCell(t *testing.T) {
	for formula, faults := range map[string]int{`2*1000000`: 1, `IF(C2="","",C2)`: 0} {
		book := excelize.NewFile()
		require.NoError(t, errors.Join(book.SetSheetRow("Sheet1", "A1", &[]string{"file", "deposit"}),
			book.SetCellStr("Sheet1", "A2", "a.pdf"), book.SetCellFormula("Sheet1", "B2", formula)))
		saved, err := book.WriteToBuffer()
		require.NoError(t, err)
		_, err = read(t, saved.Bytes(), nil)
		found, _ := errors.AsType[Faults](err)
		require.Len(t, found, faults, "%#v", err)
		assert.True(t, faults == 0 || strings.Contains(found[0].English, "column B (deposit): The formula"), found)
	}
}

func TestResultsStandBesideTheSheetAndReplaceEarlierOnes(t *testing.T) {
	headings := append(append([]string{"판정", "메모", "보증금"}, strings.Fields(strings.Repeat("기타 ", 14))...), "작업 ID")
	for _, content := range [][]byte{savedAsWorkbook(t, false), savedAsText(t, ',', true, korean.EUCKR)} {
		for _, verdict := range []string{"안전", "=위험"} {
			s, err := read(t, content, nil)
			require.NoError(t, err, "%#v", err)
			var written bytes.Buffer
			require.NoError(t, s.WriteWorkbook(&written, Results{
				Language: locale.Korean, Headings: headings, Rows: map[int][]any{6: {verdict, nil, int64(80_000_000)}},
			}))
			content = written.Bytes()
			book, err := excelize.OpenReader(bytes.NewReader(content))
			require.NoError(t, err)
			name := book.GetSheetName(book.SheetCount - 1)
			rows, err := book.GetRows(name)
			require.NoError(t, err)
			assert.Equal(t, shown[0], rows[0])
			assert.Len(t, rows[2], len(shown[2])+len(headings))
			assert.Equal(t, []string{"메모", "판정", "메모 (결과)", "보증금 (결과)"}, rows[2][7:11])
			assert.Equal(t, []string{"=1+1", verdict, "", "80,000,000"}, rows[5][7:11])
			for _, place := range []string{"H6", "I6"} {
				formula, err := book.GetCellFormula(name, place)
				require.NoError(t, err)
				assert.Empty(t, formula)
			}
		}
	}
}

func TestASheetsRentBalanceDayAndKindAreUsed(t *testing.T) {
	s, err := read(t, marked("파일,구분,보증금(만원),월세,잔금일,입주일\n"+
		"a,월세,1000,60,2026-10-05,\n"+
		"a,아파트,1000/60,,협의,\n"+
		"a,반전세,1억,,2026-10-05,2026-10-07\n"+
		"a,전세,2억,없음,-,\n"), map[string]string{"rent": "70"})
	require.NoError(t, err)
	var got []terms.Options
	for _, row := range meanings(t, s) {
		got = append(got, row.Options)
	}
	assert.Equal(t, []terms.Options{
		said(t, "leaseType", "월세", "deposit", "1000만", "rent", "60만", "moveInDate", "2026-10-05"),
		said(t, "deposit", "1000만", "rent", "60만"),
		said(t, "leaseType", "월세", "deposit", "1억", "rent", "70만", "moveInDate", "2026-10-07"),
		said(t, "leaseType", "전세", "deposit", "2억", "rent", "0"),
	}, got)

	_, err = read(t, marked("파일,잔금일\na,3월 말\n"), nil)
	require.ErrorAs(t, err, new(Faults), "a day that was meant is not passed over")
}
