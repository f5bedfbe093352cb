package specimen

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCellsWrapAsTheCourtsDo(t *testing.T) {
	for text, want := range map[string][]string{
		"1번근저당권설정등기말소":         {"1번근저당권설정등", "기말소"},
		"1번근저당권설정, 2번근저당권설정":   {"1번근저당권설정,", "2번근저당권설정"},
		"채무자\n  서울특별시 마포구 가상동": {"채무자", "  서울특별시", "  마포구 가상동"},
	} {
		var got []string
		for _, line := range wrap(text, 9.2) {
			var chars []rune
			for _, letter := range line {
				chars = append(chars, letter.char)
			}
			got = append(got, string(chars))
		}
		assert.Equal(t, want, got)
	}
}

func TestAStrikeCoversOnlyItsWordsAndBridgesOneSpace(t *testing.T) {
	assert.Equal(t, [][2]float64{{1.5, 4}, {5, 6}}, parse("가 ~~나 다  라~~마")[0].strikes())
}

func TestSumsAreWordedInFiguresOrHangul(t *testing.T) {
	assert.Equal(t, "금125,000,000원", Won(125_000_000))
	assert.Equal(t, "금일억이천오백만원정", WonInHangul(125_000_000))
	assert.Equal(t, "금삼억칠십원정", WonInHangul(300_000_070))
}
