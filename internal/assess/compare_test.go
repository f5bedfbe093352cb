package assess_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func compared(t *testing.T, given terms.Options, older, newer []registry.Reading) compare.Changes {
	t.Helper()
	var changes compare.Changes
	for _, given.Language = range []locale.Language{locale.English, locale.Korean} {
		var err error
		changes, err = compare.Copies(factsIn(older), factsIn(newer), given)
		require.NoError(t, err)
		requireWellWorded(t, changes)
	}
	return changes
}

func outline(changes compare.Changes) []string {
	lines := []string{}
	for _, c := range changes.Items {
		lines = append(lines, fmt.Sprintf("%s %s %s outranks=%t", c.Level, c.Type, c.Kind, c.OutranksTenant))
	}
	return lines
}

func TestWhatChangedBetweenTwoCopies(t *testing.T) {
	base := func() *deed { return apartment().mortgage("2020-01-06", eok) }
	currentOnly := func(d *deed) { d.Copy.CurrentOnly = true }
	const before, moveIn, after = "2026-09-01", "2026-09-10", "2026-09-11"
	for name, c := range map[string]struct {
		newer *deed
		want  []string
	}{
		"nothing":                   {base(), []string{}},
		"a mortgage on move-in day": {base().mortgage(moveIn, eok), []string{"stop new mortgage outranks=true"}},
		"a mortgage the day after":  {base().mortgage(after, eok), []string{"warn new mortgage outranks=false"}},
		"a seizure the day after": {
			base().right(registry.Seizure, after, 0), []string{"stop new seizure outranks=false"},
		},
		"a cancellation": {base().cancel(before), []string{"info cancelled mortgage outranks=true"}},
		"a refinancing": {
			base().cancel(before).mortgage(before, eok),
			[]string{"stop new mortgage outranks=true", "info cancelled mortgage outranks=true"},
		},
		"a reduction": {
			base().amend("1-1", before, man), []string{"info amended mortgage outranks=true"},
		},
		"a late increase by 부기": {
			base().amend("1-1", after, 2*eok), []string{"stop amended mortgage outranks=true"},
		},
		"a late increase of its own": {
			base().amend("", after, 2*eok), []string{"warn amended mortgage outranks=false"},
		},
		"sold to a money lender": {
			apartment().mortgage("2020-01-06", eok, heldBy("가나대부")), []string{"warn amended mortgage outranks=true"},
		},
		"a sale before move-in": {base().sold(before, "성춘향", 0), []string{"stop new_owner  outranks=true"}},
		"a sale after":          {base().sold(after, "성춘향", 0), []string{"warn new_owner  outranks=false"}},
		"an auction sale after": {
			base().sold(after, "성춘향", 0).with(func(d *deed) { d.last().Cause = "임의경매로 인한 매각" }),
			[]string{"stop new_owner  outranks=false"},
		},
		"a sale to a namesake": {base().sold(before, landlord, 0), []string{"stop new_owner  outranks=true"}},
		"a changed name":       {base().ownedBy("홍개명", "1/1"), []string{"warn notice  outranks=false"}},
		"a pending filing": {
			base().with(func(d *deed) { d.Copy.PendingFiling = true }), []string{"stop notice  outranks=false"},
		},
		"turned into a shop": {
			base().with(func(d *deed) { d.Title.UnitUse = "근린생활시설" }), []string{"warn notice  outranks=false"},
		},
		"parted from its land": {
			base().with(func(d *deed) { d.Title.LandRight = nil }), []string{"warn notice  outranks=false"},
		},
		"a bankruptcy": {base().notice("파산선고"), []string{"stop notice  outranks=false"}},
		"a seizure that came and went": {
			base().right(registry.Seizure, before, 0).cancel(after), []string{"warn notice seizure outranks=false"},
		},
		"gone from a current-only": {
			apartment().with(currentOnly), []string{"info cancelled mortgage outranks=true"},
		},
		"gone with a missing page": {
			apartment().with(currentOnly).doubted(), []string{"warn notice mortgage outranks=true"},
		},
		"gone without a trace": {apartment(), []string{"warn notice mortgage outranks=true"}},
	} {
		older, newer := readings(base().viewed(30)), readings(c.newer)
		changes := compared(t, modest(movedIn(moveIn)), older, newer)
		assert.Equal(t, c.want, outline(changes), name)
		assert.False(t, changes.Swapped, name)

		reversed := compared(t, modest(movedIn(moveIn)), newer, older)
		assert.Equal(t, changes.Items, reversed.Items, name)
		assert.True(t, reversed.Swapped, name)
	}
}

func TestAnAmendmentShowsBothSums(t *testing.T) {
	changes := compared(t, modest(), readings(apartment().mortgage("2020-01-06", eok).viewed(9)),
		readings(apartment().mortgage("2020-01-06", eok).amend("1-1", "2026-09-10", 2*eok)))
	assert.Equal(t, Stop, changes.Level)
	assert.Equal(t, sum(eok), changes.Items[0].PreviousAmount)
	assert.Equal(t, day("2026-09-10"), changes.Items[0].Date)
	assert.Contains(t, changes.Items[0].Detail, "1억원에서 2억원으로")
}

func TestNoChangeIsNoComfortWhenTheNewerCopyIsOldToo(t *testing.T) {
	older := readings(apartment().viewed(30))
	assert.NotContains(t, compared(t, modest(), older, readings(apartment())).Summary, "그 뒤")
	for age, want := range map[int]Level{7: Info, 8: Warn} {
		changes := compared(t, modest(), older, readings(apartment().viewed(age)))
		assert.Equal(t, want, changes.Level)
		assert.Contains(t, changes.Summary, "그 뒤")
	}
}

func TestUndatedCopiesAreOrderedByTheirFilings(t *testing.T) {
	undated := func(d *deed) { d.ViewedAt = time.Time{} }
	changes := compared(t, modest(), readings(apartment().mortgage("2026-09-01", eok).with(undated)),
		readings(apartment()))
	assert.Equal(t, []string{"stop new mortgage outranks=true"}, outline(changes))
}

func TestAFilingOnBuildingAndLandIsOneChange(t *testing.T) {
	changes := compared(t, modest(), readings(house().viewed(9), land().viewed(9)),
		readings(land().mortgage("2026-09-10", eok), house().mortgage("2026-09-10", eok)))
	require.Len(t, changes.Items, 1)
	assert.Len(t, changes.Items[0].Evidence, 2)
}

func TestWhatWasNotComparedIsNotCalledUnchanged(t *testing.T) {
	for _, newer := range [][]registry.Reading{readings(house()), readings(house(), land().doubted())} {
		changes := compared(t, modest(), readings(house().viewed(9), land().viewed(9)), newer)
		assert.Equal(t, Warn, changes.Level)
		assert.Contains(t, changes.Summary, "놓친 변동")
	}
}

func TestCopiesOfDifferentRegistriesAreRefused(t *testing.T) {
	for _, pair := range [][2][]registry.Reading{
		{readings(apartment()), readings(apartment().numbered("2"))},
		{readings(house(), land()), readings(house().numbered("2"), land())},
		{readings(apartment().numbered("")), readings(apartment().numbered(""))},
		{nil, readings(apartment())},
	} {
		_, err := compare.Copies(factsIn(pair[0]), factsIn(pair[1]), modest())
		var refused *refusal.Error
		require.ErrorAs(t, err, &refused)
		assert.Equal(t, "DIFFERENT_REGISTRY", refused.Code)
	}
}

func TestRightsThatShareARankAreToldApart(t *testing.T) {
	twins := func() *deed {
		d := apartment().mortgage("2020-01-06", eok).mortgage("2020-01-06", 2*eok)
		first, second := &d.Entries[2], &d.Entries[3]
		first.Purpose, second.Purpose, second.Rank, d.Rights[1].Rank = "(1)근저당권설정", "(2)근저당권설정", "1", "1"
		return d
	}
	assert.Contains(t, assessed(t, modest(), twins()).Rights[1].Evidence[0].Quote, "(2)")

	repaid := twins().with(func(d *deed) { d.Entries[2].Cancelled, d.Rights = true, d.Rights[1:] })
	changes := compared(t, modest(), readings(twins().viewed(9)), readings(repaid))
	assert.Equal(t, []string{"info cancelled mortgage outranks=true"}, outline(changes))
	assert.Equal(t, sum(eok), changes.Items[0].PreviousAmount)
	assert.Len(t, assessed(t, modest(), repaid).Cancelled, 1)
}

func TestACompletedProvisionalRegistrationIsNotACancellation(t *testing.T) {
	reserved := func() *deed { return apartment().right(registry.ProvisionalRegistration, "2020-01-06", 0) }
	completed := reserved().with(func(d *deed) {
		d.last().Role, d.Rights, d.Owners = registry.RoleOwnership, nil, []registry.Owner{
			{Name: "성춘향", Share: "1/1", Rank: "3"},
		}
	})
	changes := compared(t, modest(movedIn("2024-01-02")), readings(reserved().viewed(9)), readings(completed))
	assert.Equal(t, []string{"stop new_owner  outranks=true", "stop amended provisional_registration outranks=true"},
		outline(changes))
}

func TestBetweenTwoReadersOnlyWhatWasFiledSinceIsAChange(t *testing.T) {
	// The older reader missed the mortgage of 2020.
	older := apartment()
	older.ViewedAt = older.ViewedAt.AddDate(0, 0, -10)
	misread := factsOf(older)
	misread.Readings[0].ReaderVersion--
	newer := apartment().mortgage("2020-01-06", eok).mortgage(today.AddDays(-2).String(), 2*eok)
	newer.Copy.PendingFiling = true

	changes, err := compare.Copies(misread, factsOf(newer), modest())
	require.NoError(t, err)
	requireWellWorded(t, changes)
	require.Len(t, changes.Items, 2)
	assert.EqualValues(t, 2*eok, *changes.Items[0].Amount)
	assert.Equal(t, compare.NewNotice, changes.Items[1].Type)
	require.Len(t, changes.Doubts, 1)
	assert.Contains(t, changes.Doubts[0].Message, "을구 1번")

	assert.Len(t, compared(t, modest(), readings(older), readings(newer)).Items, 3)
}
