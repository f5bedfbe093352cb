package server_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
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
	for code, bad := range map[string][]byte{"NOT_PDF": []byte("a letter"), "EMPTY_FILE": nil} {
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

func TestOfTwoHomesNeitherIsBlamedUnlessOneFileHasBoth(t *testing.T) {
	tenant := newSequentialGateway(t, nil).caller()
	building, land := specimen.MultiHousehold()
	villa := specimen.RiskyVilla()
	failed := tenant.Ended(tenant.Start(nil, harness.PDF(villa.PDF()), harness.PDF(land.PDF()),
		harness.PDF(building.PDF())))
	require.Equal(t, "UNRELATED_PROPERTIES", failed.Error.Code)
	require.Empty(t, refusedFiles(failed))
	for i, address := range []string{villa.Address, building.Address, building.Address} {
		require.Contains(t, failed.Files[i].Home, address)
	}
	require.Equal(t, failed.Files[2].Home, failed.Files[1].Home, "a lot goes with its building")

	both := specimen.File{Registries: []specimen.Registry{villa, building}}
	failed = tenant.Ended(tenant.Start(nil, harness.PDF(land.PDF()), harness.PDF(both.PDF())))
	require.Equal(t, []int{1}, refusedFiles(failed))
}

func TestEveryBadPhotoIsMarkedAndHasAThumbnail(t *testing.T) {
	g := newSequentialGateway(t, nil)
	photo := func(width, height int) job.File {
		var content bytes.Buffer
		require.NoError(t, png.Encode(&content, image.NewGray(image.Rect(0, 0, width, height))))
		return job.File{Name: "image.png", Content: content.Bytes()}
	}
	tenant, broken := g.caller(), photo(900, 1200)
	broken.Content = broken.Content[:20]
	failed := tenant.Ended(tenant.Start(nil, photo(300, 400), photo(1200, 1600), broken))
	require.Equal(t, []int{0, 2}, refusedFiles(failed))
	require.Equal(t, "IMAGE_TOO_SMALL BROKEN_IMAGE", failed.Files[0].Code+" "+failed.Files[2].Code)

	thumbnail := func(file string) harness.Answer {
		return tenant.Do("GET", jobs+failed.JobID+"/files/"+file+"/thumbnail", "")
	}
	for _, file := range []string{"0", "1"} {
		small, err := jpeg.Decode(bytes.NewReader(thumbnail(file).Body))
		require.NoError(t, err)
		require.Equal(t, image.Pt(180, 240), small.Bounds().Size())
	}
	thumbnail("2").Refused(t, 422, "BROKEN_IMAGE")
	thumbnail("3").Refused(t, 400, "INVALID_OPTION")
	g.sweep(90 * time.Minute)
	thumbnail("0").Refused(t, 410, job.CodeFilesGone)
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
