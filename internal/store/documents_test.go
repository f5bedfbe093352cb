package store

import (
	"strconv"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
)

// read gives each of a job's documents a reading whose body is its version.
func read(t *testing.T, s *Store, id string, version int) {
	t.Helper()
	documents, err := s.Documents(t.Context(), id)
	require.NoError(t, err)
	var readings []Reading
	for _, d := range documents {
		body := []byte(strconv.Itoa(version))
		readings = append(readings,
			Reading{DocumentID: d.ID, Kind: "registry", ReaderVersion: version, Body: body})
	}
	require.NoError(t, s.SaveReadings(t.Context(), id, readings, nil, func(j *job.Job) { j.Address = "가나동 1" }))
}

func readingsOf(t *testing.T, s *Store, id string) (bodies []string) {
	t.Helper()
	readings, err := s.Readings(t.Context(), id)
	require.NoError(t, err)
	for _, reading := range readings {
		bodies = append(bodies, string(reading.Body))
	}
	return bodies
}

func reanalyze(t *testing.T, s *Store, sourceID string) string {
	t.Helper()
	j, err := s.CreateFrom(t.Context(), tenant, newJob(s, tenant, uuid.NewString()), sourceID)
	require.NoError(t, err)
	return j.ID
}

func TestJobsShareDocumentsAndEachKeepsItsOwnReading(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		first := create(t, s, tenant, "1")
		read(t, s, first, 1)
		var last string
		for range 10 {
			last = reanalyze(t, s, first)
		}
		require.Equal(t, 3, rowsIn(t, s, "files"))
		require.Equal(t, 2, rowsIn(t, s, "readings"))
		require.Equal(t, []string{"1", "1"}, readingsOf(t, s, last))

		read(t, s, last, 2)
		require.Equal(t, []string{"2", "2"}, readingsOf(t, s, last))
		require.Equal(t, []string{"1", "1"}, readingsOf(t, s, first))
		documents, err := s.Documents(t.Context(), first)
		require.NoError(t, err)
		newest, err := s.NewestReading(t.Context(), documents[1].ID)
		require.NoError(t, err)
		require.Equal(t, 2, newest.ReaderVersion)
	})
}

func TestDeleteErasesAndReleasesAndADocumentGoesWithItsLastJob(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		id := create(t, s, tenant, "1")
		read(t, s, id, 1)
		require.NoError(t, s.SaveApproval(t.Context(), id, "named", "이다라"))
		require.NoError(t, s.Reserve(t.Context(), id, Approval{By: job.ByCaller, ID: "named"}))
		twin := reanalyze(t, s, id)

		require.NoError(t, s.Delete(t.Context(), id, job.ByCaller))
		tombstone := load(t, s, id)
		require.Equal(t, job.Cancelled, tombstone.Phase)
		require.Empty(t, tombstone.FileName+tombstone.LandlordName+tombstone.Landlord()+tombstone.Address)
		require.Zero(t, used(t, s, tenant.Network))
		require.Empty(t, readingsOf(t, s, id))
		require.True(t, tombstone.Deleted)
		_, err := s.CreateFrom(t.Context(), tenant, newJob(s, tenant, "late"), id)
		require.ErrorIs(t, err, ErrNotFound)
		by := tenant.Credential.ID
		require.ElementsMatch(t, []string{by + " uploaded", by + " approved", by + " cancelled", by + " deleted"},
			actions(t, s, id))

		require.Equal(t, []string{"1", "1"}, readingsOf(t, s, twin))
		require.True(t, load(t, s, twin).FilesKept)
		require.NoError(t, s.Delete(t.Context(), twin, job.ByCaller))
		for _, table := range []string{"documents", "files", "readings", "job_documents", "approvals"} {
			require.Zero(t, rowsIn(t, s, table), table)
		}
	})
}

func TestJobsDeletedTogetherLeaveNoDocumentBehind(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		gateways := []*Store{open(), open()}
		for round := range 10 {
			first := create(t, gateways[0], tenant, strconv.Itoa(round))
			var deletions sync.WaitGroup
			for i, id := range []string{first, reanalyze(t, gateways[0], first)} {
				deletions.Go(func() { assert.NoError(t, gateways[i].Delete(t.Context(), id, job.ByCaller)) })
			}
			deletions.Wait()
			require.Zero(t, rowsIn(t, gateways[0], "documents"))
		}
	})
}
