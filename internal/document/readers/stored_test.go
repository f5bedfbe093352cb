package readers

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

func TestEvidenceNumbersRegistriesFirstWhateverTheOrderOfDocuments(t *testing.T) {
	first, second := registry.Reading{MortgageTotal: 1}, registry.Reading{MortgageTotal: 2}
	all := Join(Of(BuildingLedger, ledger.Ledger{Unit: "301"}), Of(Registry, first), Of(Registry, second))
	assert.Equal(t, []registry.Reading{first, second}, all.Registries())
	assert.Equal(t, &ledger.Ledger{Unit: "301"}, all[2].Content)

	body, err := all.Encode()
	require.NoError(t, err)
	decoded, err := Decode(body, Version())
	require.NoError(t, err)
	assert.Equal(t, all, decoded)
}

func TestAChangeOfOneReaderOutdatesOnlyItsKind(t *testing.T) {
	before, row := Version(), &table[rowOf(BuildingLedger)]
	defer func(version int) { row.version = version }(row.version)
	row.version = before + 1
	for stored, outdated := range map[int][]bool{0: {true, true}, before: {false, true}, before + 1: {false, false}} {
		list, err := Decode([]byte(`{"ledgers":[{}],"registries":[{}]}`), stored)
		require.NoError(t, err)
		assert.Equal(t, outdated, []bool{list[0].Outdated(), list[1].Outdated()}, stored)
		assert.LessOrEqual(t, list[0].ReaderVersion, registry.Version)
	}
}

func TestWhatEachReleaseStoredIsDecodedAndNothingIsSkipped(t *testing.T) {
	for body, want := range map[string]int{`[{},{}]`: 2, `{"registries":null,"ledgers":[{}]}`: 1} {
		list, err := Decode([]byte(body), 0)
		require.NoError(t, err)
		assert.Len(t, list, want)
	}
	for _, body := range []string{`{"registries":[{}],"later":[{}]}`, `{"registries":[{}]`, ``} {
		_, err := Decode([]byte(body), 0)
		assert.Error(t, err, body)
	}
}
