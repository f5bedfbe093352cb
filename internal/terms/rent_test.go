package terms_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/terms"
)

func TestADepositMayBeTypedWithItsRent(t *testing.T) {
	for want, spellings := range map[[2]int64][]terms.Typed{
		{10_000_000, 600_000}: {
			"1000/60", "1000만 60", "1,000 / 60", "１０００／６０", "천만 60", "1000만원 60만원", "1천/60만", "10,000,000/600,000",
			"10000000원/600000원",
		},
		{150_000_000, 455_000}: {"1억5천/45.5", "1억 5000/45.5", "1.5억/45만 5천원", "15000/45.5"},
		{500_000, 300_000}:     {"50/30"},
		{200_000_000, 0}:       {"2억/0"},
	} {
		for _, typed := range spellings {
			for _, field := range []string{"deposit", "rent"} {
				o, err := terms.Options{}.Apply(terms.Patch{"deposit": "", "rent": "", field: typed})
				require.NoError(t, err, typed)
				assert.Equal(t, want, [2]int64{*o.Deposit, *o.Rent}, typed)
				assert.Equal(t, want[1] > 0, o.Type() == terms.MonthlyRent, typed)
			}
		}
	}
}

func TestARentsSizeGivesItsUnit(t *testing.T) {
	for _, typed := range []terms.Typed{"60", "60만", "600000", "600,000", "600,000원", "육십만원"} {
		o, err := terms.Options{}.Apply(terms.Patch{"rent": typed, "deposit": "1000/60"})
		require.NoError(t, err, typed)
		assert.EqualValues(t, 600_000, *o.Rent, typed)
	}
}

func TestAnUnclearRentIsRefused(t *testing.T) {
	for _, patch := range []terms.Patch{
		{"rent": "5000"}, {"rent": "600000만"}, {"rent": "-60"}, {"deposit": "2억5/60"}, {"deposit": "500/50/5"},
		{"deposit": "1000/60", "rent": "70"}, {"deposit": "2000만", "rent": "1000/60"}, {"price": "1000/60"},
	} {
		_, err := terms.Options{}.Apply(patch)
		var wrong *terms.FieldError
		assert.ErrorAs(t, err, &wrong, patch)
	}
}
