package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/store/keyring"
)

// storeSecrets puts the word secret in every sealed column, and returns what reads it all back.
func storeSecrets(t *testing.T, s *Store, digest string) (read func(*Store) []any) {
	ctx := t.Context()
	done, running := create(t, s, tenant, digest), create(t, s, tenant, digest+"running")
	documents, err := s.Documents(ctx, done)
	require.NoError(t, err)
	readings := []Reading{{DocumentID: documents[0].ID, Body: []byte("secret")}}
	day := locale.Day(s.Now())
	l := &lease.Lease{ID: done, OwnerID: tenant.Owner.ID, Address: "secret"}
	l.ContractDate, l.BalanceDate, l.EndDate, l.ChangedOn = day, day, day, day
	require.NoError(t, errors.Join(
		s.SaveReadings(ctx, done, readings, nil, func(j *job.Job) {
			j.Inherited.Landlord = "secret"
			j.Address, j.ApprovedName, j.Refusal = "secret", new("secret"), &refusal.Error{Code: "secret"}
			j.Events[0].Message, j.Options.LeaseType = "secret", "secret"
		}),
		s.Save(ctx, done, Report, map[string]string{"ruleVersion": "9", "name": "secret"}, nil),
		s.SaveApproval(ctx, running, "approval", "secret")))
	l.HomeID = finish(t, s, done, job.Completed).HomeID
	require.NoError(t, errors.Join(
		s.ChangeHome(ctx, l.HomeID, func(f *HomeFile) error {
			f.Leases, f.Answers, f.Judged = append(f.Leases, l), []json.RawMessage{[]byte(`"secret"`)}, "secret"
			return nil
		}),
		s.KeepComparison(ctx, done, &Comparison{SinceID: done, Changes: secretChanges}),
		s.AddChannel(ctx, tenant, account.Channel{
			ID: done, OwnerID: tenant.Owner.ID, Kind: account.Mail, Address: "secret",
			Keys: account.PushKeys{Auth: "secret"},
		}),
		s.SetCredential(ctx, tenant, account.OIDC.New(done, s.Now())), s.SaveSubject(ctx, tenant.Owner.ID, "secret")))
	bank, _, err := s.CreateKey(ctx, "bank", 0, account.Limits{})
	require.NoError(t, err)
	signing, err := s.SetWebhook(ctx, bank.Owner.ID, "https://secret.example")
	require.NoError(t, err)

	return func(s *Store) []any {
		var report any
		file, fileErr := s.File(ctx, done, 0)
		empty, emptyErr := s.File(ctx, done, 2)
		readings, readingsErr := s.Readings(ctx, done)
		stored, leaseErr := s.Lease(ctx, l.ID)
		home, homeErr := s.Home(ctx, l.HomeID)
		comparison, comparisonErr := s.Comparison(ctx, load(t, s, done))
		require.NoError(t, errors.Join(fileErr, emptyErr, readingsErr, leaseErr, homeErr, comparisonErr,
			s.Load(ctx, done, Report, &report), s.Reserve(ctx, running, Approval{ID: "approval"})))
		stored.Version = 0 // It rises with each channel.
		hook, hookErr := s.Webhook(ctx, bank.Owner.ID)
		channels, channelsErr := s.Channels(ctx, tenant.Owner.ID)
		require.NoError(t, errors.Join(hookErr, channelsErr))
		require.Equal(t, []string{signing, "secret"}, []string{hook.Secret, channels[0].Keys.Auth})
		return []any{
			load(t, s, done), file, empty, readings, stored, home, comparison, report, load(t, s, running).Landlord(),
		}
	}
}

var secretChanges = map[locale.Language]json.RawMessage{locale.Korean: []byte(`"secret"`)}

// dump returns every value of every table.
func dump(t *testing.T, s *Store) string {
	list := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if s.postgres != nil {
		list = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	tables, err := collect(t.Context(), s.reader, scanText, list)
	require.NoError(t, err)
	var all strings.Builder
	for _, table := range tables {
		_, err := collect(t.Context(), s.reader, func(row scanner) (bool, error) {
			columns, _ := row.(*sql.Rows).Columns()
			values := make([]any, len(columns))
			for i := range values {
				values[i] = new([]byte)
			}
			err := row.Scan(values...)
			for _, value := range values {
				all.Write(*value.(*[]byte))
			}
			return true, err
		}, `SELECT * FROM `+table)
		require.NoError(t, err)
	}
	return all.String()
}

func TestContentIsEncryptedRotatedAndReadBackWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		path := filepath.Join(t.TempDir(), "keys.json")
		withKeys := func() *Store {
			keys, err := keyring.Load(path)
			require.NoError(t, err)
			s := open()
			require.NoError(t, errors.Join(s.UseKeys(t.Context(), keys), s.AdoptKey(t.Context())))
			return s
		}
		encrypt := func(s *Store) int {
			rows, err := s.Encrypt(t.Context())
			require.NoError(t, err)
			for _, word := range []string{"secret", "whsec_", "김가나", "등기부", "first page"} {
				require.NotContains(t, dump(t, s), word)
			}
			return rows
		}
		plain := open()
		readOld := storeSecrets(t, plain, "old")
		old := readOld(plain)
		require.Contains(t, dump(t, plain), "secret words")

		_, err := keyring.AddKey(path)
		require.NoError(t, err)
		first := withKeys()
		require.ErrorIs(t, plain.Ping(t.Context()), ErrKeyMissing)
		require.Equal(t, old, readOld(first), "what is in plain stays readable")
		require.Positive(t, encrypt(first))
		readNew := storeSecrets(t, first, "new")
		fresh := readNew(first)
		require.Zero(t, encrypt(first), "all that is written is encrypted already")

		_, err = keyring.AddKey(path)
		require.NoError(t, err)
		second := withKeys()
		require.Positive(t, encrypt(second))
		require.NoError(t, second.ForgetOldKeys(t.Context()))
		kept, err := second.keys.Retire()
		require.NoError(t, err)
		last := withKeys()
		require.Len(t, last.keys.IDs(), 1)
		require.Equal(t, [][]any{old, fresh}, [][]any{readOld(last), readNew(last)})
		require.ErrorIs(t, open().UseKeys(t.Context(), first.keys), ErrKeyMissing)
		all, err := keyring.Load(kept)
		require.NoError(t, err)
		require.Len(t, all.IDs(), 2)

		require.NoError(t, os.WriteFile(path, []byte("a typed passphrase"), 0o600))
		_, err = keyring.AddKey(path)
		require.ErrorContains(t, err, "is not a file that", "a file that cannot be read is not replaced")
	})
}
