package clause_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
)

// score counts what the rules make of a model-labelled set, which has a kind or "harmless" and a clause on each line.
func score(t *testing.T, name string, show bool) map[string]int {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	counts := map[string]int{}
	for line := range strings.Lines(string(data)) {
		label, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		want, kinds := clause.Kind(label), clause.Kinds(text)
		group, outcome := "harmless", string(kinds[0].Effect())
		switch {
		case want.Effect() == clause.Harms:
			if group = "harmful"; kinds[0] == clause.Weighty {
				outcome = "weighty"
			}
		case want == clause.ShortNoNewCharge && slices.Contains(kinds, clause.NoNewCharge):
			outcome = "counted too long"
		case label != "harmless" && outcome != "harms":
			if group, outcome = "protective", "missed"; slices.Contains(kinds, want) {
				outcome = "recognised"
			}
		case kinds[0] == clause.Weighty:
			outcome = "weighty"
		}
		counts[group]++
		counts[group+" "+outcome]++
		wrong := group == "harmful" && outcome != "harms" || group == "harmless" && outcome != "neutral" &&
			outcome != "protects" || outcome == "missed" || group == "protective" && kinds[0] == clause.Weighty
		if show && wrong {
			t.Log(label, kinds, text)
		}
	}
	t.Log(name, counts)
	return counts
}

func TestTheWordingsThatTheRulesWereWrittenFor(t *testing.T) {
	counts := score(t, "studied.tsv", true)
	assert.GreaterOrEqual(t, counts["harmful harms"], counts["harmful"]-2)
	assert.Zero(t, counts["harmful protects"]+counts["harmful neutral"], "a harmful clause is never called fine")
	assert.Zero(t, counts["harmless harms"]+counts["harmless counted too long"])
	assert.GreaterOrEqual(t, counts["protective recognised"], counts["protective"]-3)
}

// A promise to strike changes the decision, so no other talk of loans may pass for one.
func TestEndingTheLeaseIsNoPromiseToStrike(t *testing.T) {
	for _, words := range []string{"대출이 안 나오면 계약을 해제하기로 한다.", "대출을 받은 뒤에는 계약을 해지하기 어렵다."} {
		assert.NotContains(t, clause.Kinds(words), clause.StrikeEntry, words)
	}
}

func TestBeingKeptFromRegisteringIsABan(t *testing.T) {
	for _, words := range []string{"임차인은 전입신고를 못하게 되어 있다.", "이 집은 전입신고를 못하게 한다.",
		"임차인은 전입신고를 못하는 것으로 한다."} {
		assert.Equal(t, clause.NoRegistration, clause.Kinds(words)[0], words)
	}
}

// The rules are not to be fitted to this set, so its misses are not shown. docs/reading.md publishes its figures.
func TestWordingsThatWereHeldBack(t *testing.T) {
	counts := score(t, "held-back.tsv", false)
	assert.Greater(t, 100*counts["harmful harms"], 80*counts["harmful"])
	assert.Less(t, 100*counts["harmless harms"], 5*counts["harmless"])
}
