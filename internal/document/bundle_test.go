package document_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// part is a PDF of some pages of a registry.
func part(r specimen.Registry, pages ...int) job.File {
	dropped := slices.DeleteFunc([]int{1, 2, 3, 4}, func(page int) bool { return slices.Contains(pages, page) })
	return job.File{
		Name: fmt.Sprint(pages), Content: specimen.File{Registries: []specimen.Registry{r}, DropPages: dropped}.PDF(),
	}
}

func TestPDFsThatArePartsOfOneRegistryAreReadAsOne(t *testing.T) {
	villa := specimen.RiskyVilla()
	want := facts(readOne(t, villa.PDF()))
	for name, files := range map[string][]job.File{
		"halves":                {part(villa, 1, 2), part(villa, 3, 4)},
		"a page each, shuffled": {part(villa, 4), part(villa, 2), part(villa, 3), part(villa, 1)},
		"overlapping":           {part(villa, 1, 2), part(villa, 2, 3, 4)},
		"the summary apart":     {part(villa, 1, 2, 3), part(villa, 4)},
	} {
		upload, err := document.Receive(t.Context(), files, "")
		require.NoError(t, err)
		require.Len(t, upload.Documents, 1, name)
		contents, err := document.Read(t.Context(), upload.Documents[0].Files...)
		require.NoError(t, err, name)
		require.Len(t, contents.Registries(), 1, name)
		assert.Equal(t, want, facts(contents.Registries()[0]), name)
		assert.Empty(t, contents.Registries()[0].Doubts, name)
		assert.True(t, contents.Registries()[0].Copy.HasSummary, name)
	}
}

func TestPartsOfDifferentRegistriesStayApart(t *testing.T) {
	contents, err := readFiles(t, part(specimen.RiskyVilla(), 1, 2), part(specimen.MortgagedApartment(), 2))
	require.NoError(t, err)
	require.Len(t, contents.Registries(), 2)
	for i, name := range []string{"[1 2]", "[2]"} {
		assert.Equal(t, name, contents.Registries()[i].File)
		assert.Equal(t, i, contents.Registries()[i].FileIndex)
		assert.True(t, contents.Registries()[i].LacksPages())
	}
}
