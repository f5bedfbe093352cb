package locale

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func load(korean, english string) (Catalog, error) {
	return Load(fstest.MapFS{"m/ko.json": {Data: []byte(korean)}, "m/en.json": {Data: []byte(english)}}, "m")
}

func TestArgumentsStayText(t *testing.T) {
	catalog, err := load(`{"hi":"{name}님, {kind}"}`, `{"hi":"{kind}, {name}"}`)
	require.NoError(t, err)
	got := catalog.Both("hi", Args{"name": "{kind}", "kind": Text{"전세", "jeonse"}})
	require.Equal(t, Text{"{kind}님, 전세", "jeonse, {kind}"}, got)
	require.Equal(t, "{bye}", catalog.Say(Korean, "bye", nil))
}

func TestLanguagesMustAgree(t *testing.T) {
	_, err := load(`{"a":"가"}`, `{"a":"a","b":"b"}`)
	require.ErrorContains(t, err, `"b" is in one language only`)
	_, err = load(`{"a":"{x}"}`, `{"a":"{y}"}`)
	require.ErrorContains(t, err, "different placeholders")
}

func TestARatioIsRoundedButNeverDownToALimit(t *testing.T) {
	for ratio, want := range map[float64]string{
		4.0 / 3: "133.3%", 0.8567: "85.7%", 0.7: "70%", 0.70000001: "70.1%", 0.8004: "80.1%", 0.9 * 0.6: "54%", 0: "0%",
	} {
		require.Equal(t, want, Percent(ratio))
	}
}
