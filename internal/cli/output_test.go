package cli

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

const hostile = "=1+1\x1b]0;title\a\u009b2J\r\n\u202eend"

// fillStrings sets every string under value, and gives every list and pointer something to hold.
func fillStrings(value reflect.Value, text string) {
	if !value.CanSet() {
		return
	}
	switch value.Kind() {
	case reflect.String:
		value.SetString(text)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fillStrings(value.Elem(), text)
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fillStrings(value.Index(0), text)
	case reflect.Struct:
		for i := range value.NumField() {
			fillStrings(value.Field(i), text)
		}
	}
}

// hostileResults are a report and a failure with hostile text wherever text can be.
func hostileResults() []result {
	completed := result{home: home{paths: []string{hostile}}}
	fillStrings(reflect.ValueOf(&completed.job).Elem(), hostile)
	quoted, _ := json.Marshal(hostile)
	completed.job.Fields = map[string]json.RawMessage{"fileName": quoted}
	return []result{completed, {home: completed.home, failure: &job.Fault{Code: hostile, Message: hostile}}}
}

func TestNoTextCanSteerTheTerminal(t *testing.T) {
	for _, r := range hostileResults() {
		for _, output := range [][]byte{textReport(r, locale.Korean, 80, true), jsonLine(r), csvRow(r, locale.Korean)} {
			text := strings.TrimSuffix(string(output), "\r\n")
			assert.Contains(t, text, "title")
			assert.False(t, strings.ContainsAny(text, "\x1b\a\u009b\r\u202e"), "%q", text)
		}
	}
}

func TestJSONKeepsTheTextThatItEscapes(t *testing.T) {
	var line struct{ File, FileName string }
	require.NoError(t, json.Unmarshal(jsonLine(hostileResults()[0]), &line))
	assert.Equal(t, hostile, line.File)
	assert.Equal(t, hostile, line.FileName)
}

func TestNoCellBeginsLikeAFormula(t *testing.T) {
	for _, r := range hostileResults() {
		rows, err := csv.NewReader(bytes.NewReader(csvRow(r, locale.Korean))).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 1)
		assert.Contains(t, rows[0][0], "'=1+1")
		for _, text := range rows[0] {
			assert.NotRegexp(t, `^\s*[=+@-]`, text)
		}
	}
	for text, want := range map[string]string{
		"+82": "'+82", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t=A1": "' =A1", "＝A1": "'＝A1", "\u200b=A1": "'\u200b=A1",
		"101-1203": "101-1203", "300000000": "300000000", "": "",
	} {
		assert.Equal(t, want, cell(text))
	}
}

func TestNoSafeDepositIsGivenWhereNoneIsSafe(t *testing.T) {
	for _, shown := range []bool{true, false} {
		var report assess.Report
		report.Deposit = &assess.Deposit{MaxSafeDeposit: 123_000_000, NoSafeAmount: !shown}
		var r result
		r.job.Result = &explain.Report{Report: report}
		assert.Equal(t, shown, bytes.Contains(csvRow(r, locale.Korean), []byte("123000000")))
	}
}

func TestASumIsNeverWrapped(t *testing.T) {
	assert.Equal(t, "보증금 중\n1억 5,017만 6,808원을\n잃습니다\n", hang("", "보증금 중 1억 5,017만 6,808원을 잃습니다", 22))
}

func TestHangulWrapsByItsWidthOnScreen(t *testing.T) {
	wrapped := hang("  → ", "잔금을 보내기 전에 등본을 다시 확인하세요", 22)
	assert.Equal(t, "  → 잔금을 보내기 전에\n    등본을 다시\n    확인하세요\n", wrapped)
	assert.Equal(t, 22, uniseg.StringWidth(strings.Split(wrapped, "\n")[0]))
}
