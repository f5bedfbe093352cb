package store

import (
	"encoding/base64"
	"sync"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/market"
)

var (
	villas = Series{"서울 강서", market.Villa, market.Sale}
	may    = market.MonthNumbered(202605)
	aDeal  = market.Deal{
		Ward: "가상구", Town: "가상동", Lot: "27-4", Building: "보기빌라", Area: 42.6, Floor: -1, BuiltYear: 2011,
		Date: civil.Date{Year: 2026, Month: 5, Day: 3}, Amount: 240_000_000, Rent: 10_000,
		Direct: true, Renewal: true, Cancelled: true,
	}
)

func listing(deals ...market.Deal) []market.Listing {
	cities := map[string][]market.Deal{villas.City: deals}
	return []market.Listing{{Housing: villas.Housing, Kind: villas.Kind, Cities: cities}}
}

func TestImportsAtOnceLoseNothingAndAddNothingTwice(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s, live := open(), aDeal
		live.Cancelled = false
		var importing sync.WaitGroup
		for floor := range 6 {
			own, process := live, open()
			own.Floor = floor
			importing.Go(func() {
				_, err := process.Import(t.Context(), listing(live, own))
				assert.NoError(t, err)
			})
		}
		importing.Wait()
		done, err := s.Import(t.Context(), listing(aDeal))
		require.NoError(t, err)
		assert.Equal(t, Imported{Cancelled: 1}, done)
		batches, err := s.Batches(t.Context(), villas, may, may)
		require.NoError(t, err)
		assert.Len(t, batches[0].Deals, 7)

		changed, err := s.LastImport(t.Context())
		require.NoError(t, err)
		s.Now = func() time.Time { return time.Now().Add(time.Hour) }
		done, err = s.Import(t.Context(), listing(live))
		require.NoError(t, err)
		assert.Zero(t, done)
		unchanged, err := s.LastImport(t.Context())
		require.NoError(t, err)
		assert.Equal(t, changed, unchanged)
	})
}

// A failure here means that a field of market.Deal was renamed, and that stored deals would lose it.
func TestStoredDealsOpenWhole(t *testing.T) {
	body, err := base64.StdEncoding.DecodeString(
		"Df+DAgEC/4QAAf+AAAD/nH8DAQEERGVhbAH/gAABDQEEV2FyZAEMAAEEVG93bgEMAAEDTG90AQwAAQhCdWlsZGluZwEMAAEEQXJl" +
			"YQEIAAEFRmxvb3IBBAABCUJ1aWx0WWVhcgEEAAEERGF0ZQH/ggABBkFtb3VudAEEAAEEUmVudAEEAAEGRGlyZWN0AQIAAQdSZW5l" +
			"d2FsAQIAAQlDYW5jZWxsZWQBAgAAAC3/gQMBAQREYXRlAf+CAAEDAQRZZWFyAQQAAQVNb250aAEEAAEDRGF5AQQAAABZ/4QAAQEJ" +
			"6rCA7IOB6rWsAQnqsIDsg4Hrj5kBBDI3LTQBDOuztOq4sOu5jOudvAH4zczMzMxMRUABAQH+D7YBAf4P1AEKAQYAAfwcnDgAAf5O" +
			"IAEBAQEBAQA=")
	require.NoError(t, err)
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		_, err := s.writer.Exec(`INSERT INTO deals VALUES ($1, 'villa', 'sale', 202605, '', 0, $2)`, villas.City, body)
		require.NoError(t, err)
		batches, err := s.Batches(t.Context(), villas, may, may)
		require.NoError(t, err)
		assert.Equal(t, []market.Deal{aDeal}, batches[0].Deals)
	})
}

func TestFetchedMonthsArePurgedAndImportedOnesStay(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		_, err := s.Import(t.Context(), listing(aDeal))
		require.NoError(t, err)
		fetched := Batch{Month: may, District: "11500", SavedAt: s.Now()}
		require.NoError(t, s.SaveBatches(t.Context(), villas, []Batch{fetched}))
		for _, step := range []struct{ days, kept int }{{89, 2}, {91, 1}} {
			s.Now = func() time.Time { return time.Now().AddDate(0, 0, step.days) }
			_, err = s.Purge(t.Context(), Retention{})
			require.NoError(t, err)
			batches, err := s.Batches(t.Context(), villas, may, may)
			require.NoError(t, err)
			require.Len(t, batches, step.kept)
			assert.Empty(t, batches[0].District)
		}
	})
}

func TestProcessesShareThePaceAndEachDatasetsQuota(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		now, workers := time.Now(), []*Store{open(), open()}
		for _, s := range workers {
			s.Now = func() time.Time { return now }
		}
		for n, dataset := range []string{"a", "a", "b", "a"} {
			wait, err := workers[n%2].BookRequest(t.Context(), dataset, 3, time.Second)
			require.NoError(t, err)
			assert.Equal(t, time.Duration(n)*time.Second, wait)
		}
		_, err := workers[0].BookRequest(t.Context(), "a", 3, time.Second)
		require.ErrorIs(t, err, ErrQuotaExceeded)
		now = now.Add(24 * time.Hour)
		wait, err := workers[0].BookRequest(t.Context(), "a", 3, time.Second)
		require.NoError(t, err)
		assert.Zero(t, wait)
	})
}
