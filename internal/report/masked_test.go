package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// isPersonal leaves out the state and the public guarantors, of whom the advice itself speaks.
func isPersonal(name string) bool {
	return !slices.Contains([]string{"", "국", "주택도시보증공사", "한국주택금융공사"}, name)
}

func TestAMaskedReportNamesNoPartyOfARealRegistry(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(needs.Shared(t, "corpus/registries"), "*.pdf"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		contents, err := document.Read(t.Context(), job.File{Content: content})
		require.NoError(t, err)
		facts, now := property.Facts{Readings: contents}, contents.Registries()[0]
		// Against a copy with no rights and another owner, every right and the owner are changes.
		before := now
		before.Rights, before.Owners = nil, []registry.Owner{{Name: "전주인", Rank: "0"}}
		before.ViewedAt = now.ViewedAt.AddDate(-1, 0, 0)
		secrets := []string{"서명한이", "전주인"}
		for _, entry := range now.Entries {
			for _, party := range entry.Parties {
				secrets = append(secrets, party.Name, party.Address)
			}
		}
		for _, stage := range []terms.Stage{terms.BeforeContract, terms.Overdue} {
			options := terms.Options{
				Deposit: new(int64(2e8)), Price: new(int64(3e8)), Stage: stage, LandlordName: secrets[0],
			}.Resolve(locale.Day(now.ViewedAt))
			changes, err := compare.Copies(property.Facts{Readings: readers.Of(readers.Registry, before)}, facts,
				options)
			require.NoError(t, err)
			subject := explain.Case{Facts: facts, Options: options, Report: assess.Assess(facts, options)}
			report := model.Compose(subject, nil, "")
			whole, err := json.Marshal([]any{report, changes})
			require.NoError(t, err)
			require.Contains(t, string(whole), now.Owners[0].Name)

			masked, err := Masked(whole)
			require.NoError(t, err)
			shown, err := json.Marshal(masked)
			require.NoError(t, err)
			rest := registry.Compact(strings.ReplaceAll(string(shown), report.Home.Address, ""))
			for _, secret := range secrets {
				if isPersonal(secret) {
					assert.False(t, strings.Contains(rest, registry.Compact(secret)), "%s: %s", path, secret)
				}
			}
		}
	}
}
