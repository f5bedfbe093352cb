package samples_test

import (
	"encoding/json"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/samples"
)

func TestEachSampleGetsTheVerdictThatItsNamePromises(t *testing.T) {
	list, err := samples.Files.ReadFile("samples.json")
	require.NoError(t, err)
	var listed []struct {
		File    string
		Title   locale.Text
		Options terms.Options
	}
	require.NoError(t, json.Unmarshal(list, &listed))
	verdicts := map[string]assess.SafetyLevel{}
	for _, sample := range listed {
		data, err := samples.Files.ReadFile(sample.File)
		require.NoError(t, err)
		pages, err := pdfpage.Extract(t.Context(), data)
		require.NoError(t, err)
		readings, _, _ := readers.Read(pages)
		assert.Empty(t, readings.Registries()[0].Doubts)
		assert.Equal(t, civil.DateOf(readings.Registries()[0].ViewedAt), sample.Options.AsOf)
		report := assess.Assess(property.Facts{Readings: readings}, sample.Options)
		if verdicts[sample.File] = report.SafetyLevel; report.Contract != nil {
			require.Len(t, report.Contract.Changes, 1)
			assert.Equal(t, "harmful_clause", report.Contract.Changes[0].ID)
		}
	}
	assert.Equal(t, map[string]assess.SafetyLevel{
		"safe-apartment.pdf": assess.Safe, "risky-villa.pdf": assess.Danger,
		"apartment-and-contract.pdf": assess.Caution,
	}, verdicts)
}
