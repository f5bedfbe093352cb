package bench_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// randomSale is in one of 25 districts, as Seoul's are. More sales come with more buildings.
func randomSale(random *rand.Rand, total int) specimen.ReportedSale {
	building := random.IntN(total / 12)
	area := float64(30 + 10*random.IntN(3))
	return specimen.ReportedSale{
		Place: fmt.Sprintf("서울특별시 가%c구 나%c동", '가'+building%25, '가'+building/25%12),
		Lot:   fmt.Sprintf("%d-%d", 1+building/300, 1+building%7), Area: area, Floor: 1 + random.IntN(5),
		BuiltYear: 1990 + building%31, Manwon: int(area * (550 + 100*random.Float64())),
		Date: civil.DateOf(specimen.ViewedAt).AddDays(-1 - random.IntN(690)),
	}
}

func BenchmarkPrices(b *testing.B) {
	const questions = 300
	for _, total := range []int{120_000, 1_200_000} {
		b.Run(fmt.Sprint(total), func(b *testing.B) {
			random, data := rand.New(rand.NewPCG(1, 1)), b.TempDir()
			file := filepath.Join(data, "sales.csv")
			require.NoError(b, os.WriteFile(file, specimen.Download(func(yield func(specimen.ReportedSale) bool) {
				for range total {
					if !yield(randomSale(random, total)) {
						return
					}
				}
			}), 0o600))
			start := time.Now()
			require.NoError(b, harness.Command(b, "prices", "import", "--data", data, file).Run())
			b.ReportMetric(time.Since(start).Seconds(), "import-s")

			var asked strings.Builder
			for range questions {
				s := randomSale(random, total)
				fmt.Fprintf(&asked, `{"address":"%s %s","housing":"villa","area":%g,"floor":%d,"builtYear":%d,`+
					`"asOf":"%s"}`+"\n",
					s.Place, s.Lot, s.Area, s.Floor, s.BuiltYear, civil.DateOf(specimen.ViewedAt))
			}
			// Each estimate loads its district from the database, and the time includes the program's start.
			estimate := harness.Command(b, "prices", "estimate", "--data", data)
			estimate.Stdin, start = strings.NewReader(asked.String()), time.Now()
			answers, err := estimate.Output()
			b.ReportMetric(milliseconds(time.Since(start)/questions), "estimate-ms")
			require.NoError(b, err)
			require.Equal(b, questions, strings.Count(string(answers), `"low"`))
		})
	}
}
