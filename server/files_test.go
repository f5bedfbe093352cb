package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func refusedFiles(j harness.Job) (places []int) {
	for i, file := range j.Files {
		if file.Refused {
			places = append(places, i)
		}
	}
	return places
}

func TestABadFileIsNamedAndCanBeReplacedAlone(t *testing.T) {
	g := newSequentialGateway(t, nil)
	building, land := specimen.MultiHousehold()
	for code, bad := range map[string][]byte{
		"NOT_PDF": []byte("a letter"), "EMPTY_FILE": nil, "UNRELATED_PROPERTIES": specimen.RiskyVilla().PDF(),
	} {
		tenant := g.caller()
		given := harness.Fields{"deposit": "8천만", "landlordName": "김가상"}
		failed := tenant.Ended(tenant.Start(given, harness.PDF(building.PDF()), harness.PDF(bad)))
		require.Equal(t, code, failed.Error.Code)
		require.Equal(t, []int{1}, refusedFiles(failed), "%s: both files have one name", code)

		changed := tenant.ChangeFiles(failed.JobID, harness.Fields{"remove": "1"}, harness.PDF(land.PDF()))
		whole := tenant.Ended(changed.Job(t, 202).JobID)
		require.Len(t, whole.Readings, 2)
		require.Empty(t, refusedFiles(whole))
		require.EqualValues(t, 80_000_000, *whole.Options.Deposit)
		require.Equal(t, "김가상", whole.LandlordName)
	}
}

func TestAMissingPageJoinsItsRegistryPastALedger(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, nil)
	tenant, villa := g.caller(), []specimen.Registry{specimen.RiskyVilla()}
	part := func(drop ...int) job.File {
		return harness.PDF(specimen.File{Registries: villa, DropPages: drop}.PDF())
	}
	first := tenant.Ended(tenant.Start(nil, part(2), harness.PDF(specimen.VillaLedger().PDF())))
	require.NotEmpty(t, first.Readings[0].Doubts)

	whole := tenant.Ended(tenant.ChangeFiles(first.JobID, nil, part(1, 3, 4)).Job(t, 202).JobID)
	require.Len(t, whole.Readings, 1)
	require.Empty(t, whole.Readings[0].Doubts)
	require.Len(t, whole.Ledgers, 1)
}

func TestAKeptFileCanBeUnlockedAndKeepsItsHash(t *testing.T) {
	g := newSequentialGateway(t, nil)
	locked := harness.Locked(t, cleanDeed.Content, "sesame")
	tenant, ledger := g.caller(), harness.PDF(specimen.VillaLedger().PDF())

	j := tenant.Ended(tenant.Start(nil, ledger, harness.PDF(locked)))
	require.Equal(t, []int{1}, refusedFiles(j))
	j = tenant.Ended(tenant.ChangeFiles(j.JobID, harness.Fields{"password": "wrong"}).Job(t, 202).JobID)
	require.Equal(t, []int{1}, refusedFiles(j))
	j = tenant.Ended(tenant.ChangeFiles(j.JobID, harness.Fields{"password": "sesame"}).Job(t, 202).JobID)
	alone := tenant.Ended(tenant.ChangeFiles(j.JobID, harness.Fields{"remove": "0"}).Job(t, 202).JobID)
	require.Equal(t, j.Result.Files[1].SHA256, alone.Result.Files[0].SHA256)
}

func TestAChangeOfFilesIsHeldToTheLimitsOfAnUpload(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	id := tenant.Ended(tenant.Start(nil, cleanDeed)).JobID
	tenant.ChangeFiles(id, harness.Fields{"remove": "0"}).Refused(t, 400, "FILE_REQUIRED")
	wrong := tenant.ChangeFiles(id, harness.Fields{"remove": "1"}).Refused(t, 400, "INVALID_OPTION")
	require.Equal(t, "remove", wrong.Details["field"])
	tenant.ChangeFiles(id, nil, slices.Repeat([]job.File{cleanDeed}, 40)...).Refused(t, 400, "TOO_MANY_FILES")
	large := harness.PDF(make([]byte, 25<<20))
	tenant.ChangeFiles(tenant.Start(nil, large), nil, large, large).Refused(t, 413, "UPLOAD_TOO_LARGE")

	g.sweep(90 * time.Minute)
	tenant.ChangeFiles(id, nil, seizedDeed).Refused(t, 410, job.CodeFilesGone)
	tenant.ChangeFiles(id, harness.Fields{"remove": "0"}, seizedDeed).Job(t, 202)
}
