package assess_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// struck adds rights of a kind that each stood for a month, one a year up to lastYear.
func (d *deed) struck(kind registry.RightKind, count, lastYear int, edits ...func(*registry.Right)) *deed {
	for year := lastYear - count + 1; year <= lastYear; year++ {
		d.right(kind, strconv.Itoa(year)+"-01-05", eok, edits...)
		d.last().Parties = []registry.Party{{Name: d.Rights[len(d.Rights)-1].Holder}}
		d.cancel(strconv.Itoa(year) + "-02-05")
	}
	return d
}

func historyCases() []checkCase {
	seized := func(on, until string) *deed { return apartment().right(registry.Seizure, on, 0).cancel(until) }
	repaid := func(daysAgo int) []*deed {
		return on(apartment().mortgage("2020-01-06", eok).cancel(today.AddDays(-daysAgo).String()))
	}
	const unpaid = registry.LeaseRegistration
	return []checkCase{
		{"past_distress", "brief and long ago", Info, modest(), on(seized("2016-01-05", "2016-03-01"))},
		{"past_distress", "long ago, but for years", Warn, modest(), on(seized("2016-01-05", "2019-03-01"))},
		{"past_distress", "brief, but lately", Warn, modest(), on(seized("2025-01-05", "2025-03-01"))},
		{"past_distress", "three brief ones", Warn, modest(), on(apartment().struck(registry.Seizure, 3, 2018))},
		{"past_distress", "ten, up to now", Stop, modest(), on(apartment().struck(registry.Seizure, 10, 2026))},
		{"past_distress", "ten, for a tenant who is in", Warn, modest(movedIn("2026-06-01")),
			on(apartment().struck(registry.Seizure, 10, 2026))},
		{"past_distress", "lately under another", Warn, modest(),
			on(seized("2022-01-05", "2022-03-01").sold("2022-04-01", "성춘향", 0))},
		{"past_distress", "long ago under another", Info, modest(),
			on(seized("2016-01-05", "2019-03-01").sold("2019-04-01", "성춘향", 0))},
		{"past_distress", "a private loan", Warn, modest(),
			on(apartment().struck(registry.Mortgage, 1, 2025, heldBy("변학도")))},
		{"past_distress", "bank loans", silent, modest(), on(apartment().struck(registry.Mortgage, 4, 2025))},
		{"past_unpaid_deposit", "one, long ago", Warn, modest(), on(apartment().struck(unpaid, 1, 2016))},
		{"past_unpaid_deposit", "two, lately", Stop, modest(), on(apartment().struck(unpaid, 2, 2026))},
		{"past_unpaid_deposit", "long ago under another", Info, modest(),
			on(apartment().struck(unpaid, 1, 2016).sold("2019-04-01", "성춘향", 0))},
		{"past_unpaid_deposit", "the tenant's own", silent, modest(owning("을구 1")),
			on(apartment().struck(unpaid, 1, 2026))},
		{"recent_cancellation", "days ago", Warn, modest(), repaid(3)},
		{"recent_cancellation", "60 days", Warn, modest(), repaid(60)},
		{"recent_cancellation", "61 days", Info, modest(), repaid(61)},
		{"recent_cancellation", "181 days", silent, modest(), repaid(181)},
		{"recent_cancellation", "asked for", silent, modest(typed("conditions", "을구 1")), repaid(3)},
		{"recent_cancellation", "behind the tenant anyway", silent, modest(movedIn("2019-01-02")), repaid(3)},
		{"recent_cancellation", "by a court", silent, modest(),
			on(apartment().mortgage("2020-01-06", eok).auctioned("2026-09-01", "성춘향"))},
	}
}

func realRegistry(t *testing.T, name string) []registry.Reading {
	t.Helper()
	pdf, err := os.ReadFile(filepath.Join(needs.Shared(t, "corpus/registries"), name+".pdf"))
	require.NoError(t, err)
	return readPDF(t, pdf)
}

func eventsOf(t *testing.T, name, label string) []Event {
	t.Helper()
	timeline := assessedReadings(t, modest(), realRegistry(t, name)).Timeline
	return slices.DeleteFunc(timeline, func(e Event) bool { return e.Label != label })
}

func TestACoOwnerWhoSoldIsNoLongerOnTheTimeline(t *testing.T) {
	events := eventsOf(t, "apartment-co-owners-jeonse", "갑구 2번 소유권이전")
	require.Len(t, events, 2)
	assert.True(t, events[0].Live)
	assert.False(t, events[1].Live)
	assert.Equal(t, day("2021-02-27"), events[1].EndedOn)
	assert.NotContains(t, events[0].Holder, events[1].Holder)
}

func TestAnAmendedSumIsNotShownUnderTheFirstDate(t *testing.T) {
	events := eventsOf(t, "apartment-long-pledges", "을구 3번 전세권")
	require.Len(t, events, 1)
	assert.Equal(t, sum(12*eok), events[0].Amount)
	assert.Equal(t, sum(28*eok), events[0].CurrentAmount)
	assert.Contains(t, events[0].Note, "2021년")
}

func TestACancelledTrustIsOnTheTimeline(t *testing.T) {
	events := eventsOf(t, "studio-cancelled-trust", "갑구 1번 신탁")
	require.Len(t, events, 1)
	assert.Equal(t, day("2014-10-14"), events[0].EndedOn)
}
