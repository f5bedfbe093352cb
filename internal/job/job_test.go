package job

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func TestTheKeyCoversAllThatChangesTheAnswer(t *testing.T) {
	noon := time.Date(2026, 9, 14, 3, 0, 0, 0, time.UTC)
	key := func(edit func(*Job), digest, rules, model string, now time.Time) string {
		j := Job{OwnerID: "a"}
		edit(&j)
		j.Open(Identity{Digests: []string{digest}, RuleVersion: rules, Model: model}, now)
		return j.Key
	}
	same := func(*Job) {}
	base := key(same, "d", "r", "m", noon)
	require.Equal(t, base,
		key(func(j *Job) { j.Options = terms.Options{}.Resolve(locale.Day(noon)); j.FileName = "other" }, "d",
			"r", "m", noon.Add(11*time.Hour)))

	seen := map[string]bool{base: true}
	for i, other := range []string{
		key(func(j *Job) { j.OwnerID = "b" }, "d", "r", "m", noon),
		key(same, "e", "r", "m", noon),
		key(func(j *Job) { j.Review = true }, "d", "r", "m", noon),
		key(func(j *Job) { j.LandlordName = "김가나" }, "d", "r", "m", noon),
		key(func(j *Job) { j.Options.TaxArrears = new(int64(0)) }, "d", "r", "m", noon),
		key(same, "d", "r2", "m", noon),
		key(same, "d", "r", "m2", noon),
		key(same, "d", "r", "m", noon.Add(12*time.Hour)), // midnight in Seoul
	} {
		require.False(t, seen[other], "case %d", i)
		seen[other] = true
	}
}

func TestTheJobsOwnValueCountsForAnOptionThatWasParsedAgain(t *testing.T) {
	saved, misread, price := new(int64(250_000_000)), new(int64(200_050_000)), new(int64(1e9))
	j := Job{OptionsVersion: 2, Revision: 3, Options: terms.Options{Deposit: saved}, Events: []Event{{}}}
	replayed := Snapshot{Revision: 4, Phase: Reserving, OptionsVersion: 2, Options: terms.Options{Deposit: misread}}
	require.True(t, j.Contradicts(replayed))
	replayed.Reparsed = map[string]int{"deposit": 2}
	require.False(t, j.Contradicts(replayed))

	replayed.OptionsVersion, replayed.Options.Price = 3, price
	j.Advance(replayed, time.Now())
	require.Equal(t, terms.Options{Deposit: saved, Price: price}, j.Options)

	behind := Job{OptionsVersion: 1, Events: []Event{{}}}
	behind.Advance(replayed, time.Now())
	require.Equal(t, misread, behind.Options.Deposit, "a job that never had the change has no value of its own")
}
