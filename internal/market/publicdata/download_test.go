package publicdata_test

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/testkit/standin"
)

const (
	titles = `"□ 참고용입니다."
""
"실거래구분 : 연립다세대(매매)"
"시군구 : 성남시 수정구"
`
	header = `"NO","시군구","번지","본번","부번","건물명","전용면적(㎡)","계약년월","계약일","거래금액(만원)","층","건축년도",` +
		`"해제사유발생일","거래유형"` + "\n"
	download = titles + header +
		`"1","경기도 성남시 수정구 가상동","36-3","0036","0003","똠방빌라","37.6500","202605","03","18,000","-1","1994","-","직거래"
"2","경기도 성남시 수정구 가상동","산7","0007","0000","(산7)","84.9700","202604","30","9,500","3","","20260511","중개거래"
`
	resaved = "실거래구분 : 연립다세대(매매),,,,,,,,,,,,,\r\n,,,,,,,,,,,,,\r\n" +
		"NO,시군구,번지,본번,부번,건물명,전용면적(㎡),계약년월,계약일,거래금액(만원),층,건축년도,해제사유발생일,거래유형\r\n" +
		"1,경기도 성남시 수정구 가상동,Mar-36,36,3,똠방빌라,37.65,202605,3,\"18,000\",-1,1994,-,직거래\r\n" +
		"2,경기도 성남시 수정구 가상동,산7,7,0,(산7),84.97,202604,30,9500,3,,20260511,중개거래\r\n,,,,,,,,,,,,,\r\n"
)

func encoded(t *testing.T, enc encoding.Encoding, text string) []byte {
	content, err := enc.NewEncoder().Bytes([]byte(text))
	require.NoError(t, err)
	return content
}

func read(content []byte) (publicdata.Download, error) {
	return publicdata.ReadDownload(content, korean.EUCKR, func(int) {})
}

// workbook has numbers as numbers, and a lot that was taken for a date as that day's number.
func workbook(t *testing.T) []byte {
	reader := csv.NewReader(strings.NewReader(strings.Replace(resaved, "Mar-36", "13210", 1)))
	rows, err := reader.ReadAll()
	require.NoError(t, err)
	book := excelize.NewFile()
	for y, row := range rows {
		for x, text := range row {
			var value any = text
			if number, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64); err == nil {
				value = number
			}
			cell, err := excelize.CoordinatesToCellName(x+1, y+1)
			require.NoError(t, err)
			require.NoError(t, book.SetCellValue("Sheet1", cell, value))
		}
	}
	content, err := book.WriteToBuffer()
	require.NoError(t, err)
	return content.Bytes()
}

func TestADownloadIsTheSameHoweverExcelSavesIt(t *testing.T) {
	want := []market.Listing{{Housing: market.Villa, Kind: market.Sale, Cities: map[string][]market.Deal{"경기 성남": {
		{
			Ward: "수정구", Town: "가상동", Lot: "36-3", Building: "똠방빌라", Area: 37.65, Floor: -1, BuiltYear: 1994,
			Date: civil.Date{Year: 2026, Month: 5, Day: 3}, Amount: 180_000_000, Direct: true,
		},
		{
			Ward: "수정구", Town: "가상동", Lot: "산7", Building: "(산7)", Area: 84.97, Floor: 3,
			Date: civil.Date{Year: 2026, Month: 4, Day: 30}, Amount: 95_000_000, Cancelled: true,
		},
	}}}}
	parted := func(by string) string { return strings.ReplaceAll(download, `","`, `"`+by+`"`) }
	for name, content := range map[string][]byte{
		"as downloaded":    encoded(t, korean.EUCKR, download),
		"CSV":              encoded(t, korean.EUCKR, resaved),
		"CSV, Korean date": encoded(t, korean.EUCKR, strings.Replace(resaved, "Mar-36", "03월 06일", 1)),
		"CSV Macintosh":    encoded(t, korean.EUCKR, strings.ReplaceAll(resaved, "\n", "")),
		"CSV UTF-8":        encoded(t, unicode.UTF8BOM, resaved),
		"semicolons":       encoded(t, unicode.UTF8BOM, parted(";")),
		"Unicode text":     encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), parted("\t")),
		"no title lines":   encoded(t, korean.EUCKR, strings.TrimPrefix(download, titles)),
		"xlsx":             workbook(t),
	} {
		got, err := read(content)
		require.NoError(t, err, name)
		assert.Equal(t, want, got.Listings, name)
	}
}

func TestABadFileNamesItsCause(t *testing.T) {
	edited := func(text, old, with string) []byte {
		require.Contains(t, text, old)
		return encoded(t, korean.EUCKR, strings.Replace(text, old, with, 1))
	}
	whole := encoded(t, korean.EUCKR, download)
	for cause, content := range map[string][]byte{
		"it is empty":                 nil,
		"no header":                   []byte("%PDF-1.4 and so on"),
		"--encoding":                  []byte(download),
		"cut off or damaged":          whole[:len(whole)-4],
		"row 7 has 12 cells of 14":    whole[:bytes.LastIndex(whole, []byte(`,"20260511"`))],
		"not an .xlsx":                workbook(t)[:500],
		"an .xls":                     []byte("\xd0\xcf\x11\xe0"),
		"lacks 해제사유발생일":               edited(download, "해제사유발생일", "비고"),
		"lacks 거래금액(만원)":              edited(download, "(만원)", "(원)"),
		"토지(매매)":                      edited(download, "연립다세대", "토지"),
		"what kind of housing":        edited(header, "건물명", "단지명"),
		`row 6: 거래금액(만원) is "18.000"`: edited(download, "18,000", "18.000"),
		`row 6: 전용면적 is "37,65"`:      edited(download, "37.6500", "37,65"),
		`row 7: 계약일 is "31"`:          edited(download, `"30"`, `"31"`),
		`row 6: 시군구 is "성남시 수정구 가상동"`:      edited(download, "경기도 ", ""),
		`"Mar-36", which is not a lot: Ex`: edited(resaved, "Mar-36,36", "Mar-36,"),
	} {
		got, err := read(content)
		assert.ErrorContains(t, err, cause)
		assert.Empty(t, got, cause)
	}
}

func TestAHousesSlipIsPassedOverButAMisreadAreaIsNot(t *testing.T) {
	house := func(area string) (publicdata.Download, error) {
		return read([]byte("\ufeff시군구,번지,주택유형,연면적(㎡),대지면적(㎡),계약년월,계약일,거래금액(만원),건축년도,해제사유발생일\n" +
			`서울특별시 강서구 가상동,4**,다가구,"` + area + `",230.1,202501,15,"150,000",0972,-` + "\n"))
	}
	for text, want := range map[string]float64{"53.12": 53.12, "1,053.12": 1053.12, "0.4": 0} {
		got, err := house(text)
		require.NoError(t, err)
		assert.Equal(t, []market.Deal{{
			Town: "가상동", Lot: "4**", Area: want, LandArea: 230.1, Amount: 1_500_000_000,
			Date: civil.Date{Year: 2025, Month: 1, Day: 15},
		}}, got.Listings[0].Cities["서울 강서"])
	}
	for _, text := range []string{"53,12", "NaN", "n/a"} {
		_, err := house(text)
		assert.ErrorContains(t, err, `연면적 is "`+text)
	}
}

func TestTheMinistrysOwnFiles(t *testing.T) {
	for name, want := range map[string]string{
		"apt-trade": "1877 apartment sale", "apt-rent": "5993 apartment lease", "rh-trade": "544 villa sale",
		"rh-rent": "1132 villa lease", "offi-trade": "204 officetel sale", "offi-rent": "1320 officetel lease",
		"sh-trade": "849 house sale", "sh-rent": "7934 house lease",
	} {
		content := []byte(standin.Recorded(t, "rt-molit-"+name+"-41131.csv"))
		for _, content := range [][]byte{content, content[bytes.Index(content, []byte(`"NO"`)):]} {
			got, err := read(content)
			require.NoError(t, err, name)
			l := got.Listings[0]
			assert.Equal(t, want, strconv.Itoa(l.Count()+got.Masked)+" "+string(l.Housing)+" "+string(l.Kind))
		}
	}
}

func TestEitherTableOfCodesResolvesAnOldName(t *testing.T) {
	for _, table := range []string{
		"법정동코드\t법정동명\t폐지여부\r\n4159000000\t경기도 화성시\t존재\r\n4159012700\t경기도 화성시 가상동\t폐지\r\n" +
			"4159710200\t경기도 화성시 동탄구 가상동\t존재\r\n",
		"법정동코드,시도명,시군구명,읍면동명,리명,순위,생성일자,삭제일자\n4159012700,경기도,화성시,가상동,,1,2001-03-21,2026-01-31\n" +
			"4159710200,경기도,화성시동탄구,가상동,,,2026-02-01,\n",
	} {
		got, err := read(encoded(t, korean.EUCKR, table))
		require.NoError(t, err)
		codes := address.CodesOf(address.Parse("경기도 화성시 가상동 1").Region, got.Codes)
		require.Len(t, codes, 2)
		assert.Equal(t, "4159710200 4159012700", codes[0].Digits+" "+codes[1].Digits)
	}
}
