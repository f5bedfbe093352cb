package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
)

func TestStoredBytesAreBoundedByOwnerAndAddressAndFreedWithTheFiles(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		megabyte := []job.Document{{Files: []job.File{{Content: make([]byte, 1e6)}}}}
		upload := func(cookie, network, digest string) (string, error) {
			who := visitor(cookie)
			who.Network, who.Bounds = network, account.Bounds{StoredBytes: 2.5e6}
			j, err := s.Create(t.Context(), who, newJob(s, who, digest), megabyte)
			if err != nil {
				return "", err
			}
			return finish(t, s, j.ID, job.Completed).ID, nil
		}
		accepted := func(cookie, network, digest string) string {
			t.Helper()
			id, err := upload(cookie, network, digest)
			require.NoError(t, err)
			return id
		}
		refused := func(cookie, network string) {
			t.Helper()
			_, err := upload(cookie, network, "more")
			require.ErrorIs(t, err, ErrTooMuchStored)
		}
		first, second := accepted("a", "home", "1"), accepted("a", "home", "2")
		refused("a", "office")
		refused("b", "home")
		require.Equal(t, first, accepted("a", "home", "1"), "a repeat adds nothing")

		again, err := s.CreateFrom(t.Context(), visitor("a"), newJob(s, visitor("a"), "again"), second)
		require.NoError(t, err)
		require.NoError(t, s.Delete(t.Context(), second, job.ByCaller))
		refused("a", "home")
		require.NoError(t, s.Delete(t.Context(), again.ID, job.ByCaller))
		accepted("a", "home", "3")

		s.Now = func() time.Time { return time.Now().Add(2 * time.Hour) }
		_, err = s.Purge(t.Context(), Retention{Files: time.Hour, Reports: 9 * time.Hour})
		require.NoError(t, err)
		accepted("a", "home", "4")
		accepted("a", "home", "5")
		refused("a", "office")
	})
}

func TestOpenJobsAreBoundedByOwnerAndAddress(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		upload := func(cookie, network string) error {
			who := visitor(cookie)
			who.Network, who.Bounds = network, account.Bounds{OpenJobs: 1}
			_, err := s.Create(t.Context(), who, newJob(s, who, "another"), deed)
			return err
		}
		id := create(t, s, tenant, "1")
		require.ErrorIs(t, upload("a", "office"), ErrTooManyOpen)
		require.ErrorIs(t, upload("b", tenant.Network), ErrTooManyOpen)
		require.NoError(t, upload("b", "office"))
		finish(t, s, id, job.Failed)
		require.NoError(t, upload("a", tenant.Network))
	})
}
