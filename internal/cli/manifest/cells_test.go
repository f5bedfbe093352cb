package manifest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/won"
)

func TestACellIsTheSumThatItShowsOrIsRefused(t *testing.T) {
	const refused = 0
	for _, c := range []struct {
		unit, shown, raw string
		want             int64
	}{
		{"만원", "85,000", "", 850_000_000}, {"만원", "85.000", "", refused}, {"천원", "85.000", "", refused},
		{"만원", "85.000", "85", refused}, {"만원", "8,500.00", "8500", 85_000_000}, {"억", "1.125", "1.125", 112_500_000},
		{"만원", "9.5억", "95000", 950_000_000}, {"만원", "9.5억", "95120", 951_200_000}, {"", "9.5억", "95000", 950_000_000},
		{"", "3억", "2.5", 250_000_000}, {"만원", "300,000천원", "300000400", 300_000_400},
		{"만원", "9억 5000만", "95000", 950_000_000}, {"만원", "95,000원", "95000", refused},
		{"만원", "300,000,000원", "300000000", 300_000_000}, {"", "95,000", "95000", refused},
	} {
		got, _ := won.ParseTyped(column{unit: c.unit}.sum(cell{c.shown, c.raw}))
		assert.Equal(t, c.want, got, c)
	}
}
