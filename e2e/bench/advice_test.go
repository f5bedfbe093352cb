package bench_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// BenchmarkAdvice times the routes that answer from a home: a flat with one copy, and one with twelve copies of a
// registry of 120 mortgages, half of them struck.
func BenchmarkAdvice(b *testing.B) {
	s := harness.Serve(b)
	for _, size := range []struct {
		name          string
		loans, copies int
	}{{"small", 1, 1}, {"large", 120, 12}} {
		tenant, home := harness.NewCaller(b, s.URL), specimen.NewHistory(specimen.Apartment()).On("2016-05-20")
		home.Preserve("김가상", "이가상")
		for n := range size.loans {
			if loan := home.On(fmt.Sprint(2024+n/60, "-03-02")).Mortgage("주식회사가상은행", 1_000_000); n%2 == 1 {
				home.Cancel(loan)
			}
		}
		var path string
		for range size.copies {
			home.Base.ViewedAt = home.Base.ViewedAt.AddDate(0, 0, 1)
			given := harness.Fields{"deposit": "3억", "price": "10억", "officialPrice": "7억", "moveInDate": "2023-03-02"}
			path = "/api/deed/homes/" + tenant.Ended(tenant.Start(given, harness.PDF(home.Registry().PDF()))).HomeID
		}
		for _, route := range [][3]string{
			{"renewal", "/renewal-check", `{"deposit":"3억 3천만"}`},
			{"text", "/drafts/registration_order", `{"tenantName":"박세입"}`},
			{"pdf", "/drafts/registration_order?format=pdf", `{"tenantName":"박세입"}`},
		} {
			b.Run(size.name+"/"+route[0], func(b *testing.B) {
				for b.Loop() {
					body := strings.NewReader(route[2])
					answer, err := tenant.Client().Post(s.URL+path+route[1], "application/json", body)
					require.NoError(b, err)
					_, err = io.Copy(io.Discard, answer.Body)
					require.NoError(b, errors.Join(err, answer.Body.Close()))
					require.Equal(b, http.StatusOK, answer.StatusCode)
				}
			})
		}
	}
}
