package explain_test

import (
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestAModelSeesOnlyTheMaskedTermsThatTheRulesCouldNotPlace(t *testing.T) {
	lease := specimen.ApartmentContract()
	lease.Clauses = append(lease.Clauses, "이세입은 독고보기(010-9876-5432)의 동의 없이 사용할 수 없다.")
	file := specimen.File{Registries: []specimen.Registry{specimen.CleanApartment()},
		Contracts: []specimen.Contract{lease}}
	pages, err := pdfpage.Extract(t.Context(), file.PDF())
	require.NoError(t, err)
	readings, _, _ := readers.Read(pages)
	c := analysis.Assess(property.Facts{Readings: readings},
		terms.Options{Price: new(int64(2_000_000_000)),
			OfficialPrice: new(int64(1_400_000_000))}.Resolve(civil.DateOf(specimen.ViewedAt)))
	require.Equal(t, assess.Safe, c.Report.SafetyLevel)

	report, request := explained(t, c, worried(wholeText))
	assert.NotRegexp(t, "김가상|이세입|독고보기|9876|보기아파트|납세증명서", string(request.Body))
	require.Len(t, report.Explanation.Concerns, 1)
	assert.Equal(t, contract.Section, report.Explanation.Concerns[0].Evidence.Section)
	assert.Equal(t, assess.Caution, report.SafetyLevel)
}
