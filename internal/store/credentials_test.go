package store

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/account"
)

func TestKeysAreStoredHashedAndCanBeRevoked(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		key, secret, err := s.CreateKey(t.Context(), "lender", 7, account.Limits{})
		require.NoError(t, err)
		found, err := s.CallerBySecret(t.Context(), account.Key, secret)
		require.NoError(t, err)
		want := account.Owner{ID: key.Credential.ID, Kind: account.Organisation, Name: "lender", DailyQuota: 7}
		require.Equal(t, want, found.Owner)
		require.False(t, found.Credential.Revoked)
		require.NotContains(t, secret, found.Credential.SecretHash)
		_, err = s.CallerBySecret(t.Context(), account.Cookie, secret)
		require.ErrorIs(t, err, ErrNotFound, "a key is no cookie")

		require.NoError(t, s.Revoke(t.Context(), key.Credential.ID))
		found, err = s.CallerBySecret(t.Context(), account.Key, secret)
		require.NoError(t, err)
		require.True(t, found.Credential.Revoked)
		require.ErrorIs(t, s.Revoke(t.Context(), "other"), ErrNotFound)
	})
}

func TestAVisitorIsStoredWithTheirFirstJobAndTakesTheLatestQuota(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		_, err := s.CallerBySecret(t.Context(), account.Cookie, "a")
		require.ErrorIs(t, err, ErrNotFound)
		for _, digest := range []string{"1", "2"} {
			require.NoError(t, s.Reserve(t.Context(), create(t, s, tenant, digest), Approval{}))
		}
		third := create(t, s, tenant, "3")
		require.ErrorIs(t, s.Reserve(t.Context(), third, Approval{}), ErrQuotaExceeded)

		found, err := s.CallerBySecret(t.Context(), account.Cookie, "a")
		require.NoError(t, err)
		require.Equal(t, tenant.Owner, found.Owner)
		found.Owner.DailyQuota = 3
		require.NoError(t, s.SaveQuota(t.Context(), found.Owner))
		require.NoError(t, s.Reserve(t.Context(), third, Approval{}))
	})
}
