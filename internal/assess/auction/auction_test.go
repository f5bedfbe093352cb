package auction_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/law"
)

const man = 10_000

func day(text string) civil.Date {
	d, err := civil.ParseDate(text)
	if err != nil {
		panic(err)
	}
	return d
}

func inSeoul(claims []auction.Claim) auction.Case {
	return auction.Case{Claims: claims, Today: day("2026-09-14"), LimitOn: func(on civil.Date) auction.Limit {
		limit := law.Current.SmallDepositLimit(address.Place{Province: "서울"}, on)
		return auction.Limit{Ceiling: limit.Ceiling, Protected: limit.Protected}
	}}
}

// The helpers take sums in 만원, as the published examples give them.
func filed(class auction.Class, amount int64, on string) auction.Claim {
	return auction.Claim{Class: class, Amount: amount * man, At: auction.Moment{Day: day(on), Order: 1}}
}

func mortgage(amount int64, on string) auction.Claim { return filed(auction.Security, amount, on) }
func seizure(amount int64, on string) auction.Claim  { return filed(auction.Unsecured, amount, on) }

func tenant(amount int64, movedIn, dated string) auction.Claim {
	at := auction.LeasePriority(auction.ProtectionStart(day(movedIn), 1), day(dated))
	return auction.Claim{Class: auction.Lease, Amount: amount * man, At: at, MaybeSmall: true}
}

func raise(amount int64, dated string) auction.Claim {
	claim := tenant(amount, "1999-01-05", dated)
	claim.Continues = true
	return claim
}

type example struct {
	name   string
	pool   int64
	claims []auction.Claim
	want   []int64
}

func (e example) run(t *testing.T) {
	payments := inSeoul(e.claims).Distribute(e.pool * man)
	for i, want := range e.want {
		assert.Equal(t, want*man, received(payments, i), "claim %d", i)
	}
}

func TestWorkedExamples(t *testing.T) {
	twoSmallTenants := []auction.Claim{
		mortgage(3000, "2004-10-10"), tenant(4000, "2005-03-01", "2005-03-01"),
		tenant(3000, "2005-06-01", "2005-06-01"),
	}
	for _, e := range []example{
		{"a mortgage filed on move-in day wins", 50000,
			[]auction.Claim{
				mortgage(30000, "2021-03-05"), tenant(30000, "2021-03-05", "2021-03-05"),
				tenant(20000, "2021-09-01", "2021-09-01"),
			},
			[]int64{30000, 20000, 0}},
		{"a later fixed date ties with that day's mortgage", 60000,
			[]auction.Claim{tenant(40000, "2022-03-05", "2022-03-06"), mortgage(80000, "2022-03-06")},
			[]int64{20000, 40000}},
		{"small deposits are paid in layers", 45000,
			[]auction.Claim{
				mortgage(30000, "2022-03-05"), tenant(15000, "2022-05-01", "2022-05-01"),
				tenant(16000, "2022-08-01", "2022-08-01"), mortgage(10000, "2023-03-05"),
			},
			[]int64{30000, 9500, 5500, 0}},
		{"two small tenants under an old table", 7000, twoSmallTenants, []int64{3000, 2400, 1600}},
		{"small deposits take at most half", 4000, twoSmallTenants, []int64{2000, 1000, 1000}},
		{"secured claims absorb from their juniors", 16900,
			[]auction.Claim{mortgage(5000, "2015-01-05"), seizure(4000, "2015-02-05"), seizure(2000, "2015-03-05"),
				filed(auction.Security, 5000, "2015-04-06"), mortgage(3500, "2015-05-06"), seizure(2500, "2015-06-05")},
			[]int64{5000, 2800, 1400, 5000, 2700, 0}},
		{"a tax absorbs from an earlier provisional seizure", 5000,
			[]auction.Claim{
				seizure(4000, "2015-01-05"), mortgage(2000, "2015-02-05"), filed(auction.Tax, 3000, "2015-03-05"),
				seizure(1000, "2015-04-06"),
			},
			[]int64{0, 2000, 3000, 0}},
		{"a tenant takes the slot of a later property tax", 20000,
			[]auction.Claim{
				mortgage(19000, "2023-05-08"), tenant(20000, "2023-06-01", "2023-06-01"),
				filed(auction.PropertyTax, 3000, "2024-07-10"),
			},
			[]int64{17000, 3000, 0}},
		{"the slot adds to the tenant's ordinary share", 30000,
			[]auction.Claim{
				mortgage(20000, "2022-01-05"), tenant(17000, "2024-01-10", "2024-01-10"),
				filed(auction.PropertyTax, 3000, "2025-06-01"),
			},
			[]int64{20000, 10000, 0}},
		{"a raise ranks behind a mortgage that the old sum precedes", 80000,
			[]auction.Claim{
				mortgage(30000, "2023-01-05"), tenant(40000, "2022-03-05", "2022-03-05"), raise(20000, "2024-03-05"),
			},
			[]int64{30000, 40000, 10000}},
		{"ranks in a circle", 5000,
			[]auction.Claim{
				mortgage(6000, "2009-01-05"), filed(auction.PropertyTax, 1500, "2012-06-01"),
				{Class: auction.Unsecured, Amount: 7500 * man, At: auction.Never, MaybeSmall: true},
			},
			[]int64{3500, 750, 750}},
	} {
		t.Run(e.name, e.run)
	}
}

func TestOrderOfPayment(t *testing.T) {
	for _, e := range []example{
		{"a mortgage filed the day after move-in loses", 25000,
			[]auction.Claim{mortgage(30000, "2021-03-06"), tenant(20000, "2021-03-05", "2021-03-05")},
			[]int64{5000, 20000}},
		{"mortgages with one receipt number tie", 3000,
			[]auction.Claim{mortgage(4000, "2021-03-05"), mortgage(2000, "2021-03-05")}, []int64{2000, 1000}},
		{"an earlier property tax comes before all but small deposits", 20000,
			[]auction.Claim{
				mortgage(19000, "2023-05-08"), tenant(10000, "2023-06-01", "2023-06-01"),
				filed(auction.PropertyTax, 3000, "2023-05-20"),
			},
			[]int64{11500, 5500, 3000}},
		{"a property tax that gave up its slot is paid in its turn", 50000,
			[]auction.Claim{
				mortgage(19000, "2023-05-08"), tenant(20000, "2023-06-01", "2023-06-01"),
				filed(auction.PropertyTax, 3000, "2024-07-10"),
			},
			[]int64{19000, 20000, 3000}},
		{"an earlier provisional seizure shares with the tenant", 20000,
			[]auction.Claim{seizure(20000, "2020-01-06"), tenant(20000, "2021-03-05", "2021-03-05")},
			[]int64{10000, 10000}},
		{"a later one does not", 20000,
			[]auction.Claim{seizure(20000, "2022-01-06"), tenant(20000, "2021-03-05", "2021-03-05")},
			[]int64{0, 20000}},
		{"a provisional seizure does not fix the small-deposit table", 11000,
			[]auction.Claim{seizure(10500, "2002-01-07"), tenant(16000, "2024-03-05", "2024-03-05")},
			[]int64{2750, 8250}},
		{"a former owner's provisional seizure comes before even a small deposit", 11000,
			[]auction.Claim{filed(auction.FormerOwners, 10000, "2020-01-06"), tenant(5000, "2024-03-05", "2024-03-05")},
			[]int64{10000, 1000}},
		{"a raise can take a deposit over the ceiling", 20000,
			[]auction.Claim{
				mortgage(30000, "2023-06-05"), tenant(16000, "2024-03-05", "2024-03-05"), raise(1000, "2026-03-05"),
			},
			[]int64{20000, 0, 0}},
		{"a raised deposit is protected once", 20000,
			[]auction.Claim{
				mortgage(30000, "2023-06-05"), tenant(5000, "2024-03-05", "2024-03-05"), raise(5000, "2026-03-05"),
			},
			[]int64{14500, 5000, 500}},
	} {
		t.Run(e.name, e.run)
	}
}

// randomClaims draws from few days and receipt numbers, so that ties are common. The last claim is a tenant's.
func randomClaims(random *rand.Rand) []auction.Claim {
	days := []string{"1999-01-05", "2009-01-05", "2017-01-05", "2022-01-05", "2022-01-06", "2024-01-05"}
	claims := make([]auction.Claim, 1+random.IntN(7))
	for i := range claims {
		claim := &claims[i]
		claim.Class = auction.Class(random.IntN(int(auction.Unsecured) + 1))
		claim.Amount = random.Int64N(30000 * man)
		claim.At = auction.Moment{Day: day(days[random.IntN(len(days))]), Order: 1 + random.IntN(2)}
		if i == len(claims)-1 || claim.Class == auction.Lease {
			claim.Class, claim.MaybeSmall = auction.Lease, random.IntN(4) > 0
			claim.At.Order = []int{auction.StartOfDay, auction.SomeTime}[random.IntN(2)]
		}
	}
	return claims
}

func TestMoneyIsConservedAndNobodyGetsMoreThanTheirClaim(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		claims, pool := randomClaims(random), random.Int64N(100000*man)
		payments := inSeoul(claims).Distribute(pool)
		var paid, owed, small int64
		for i, claim := range claims {
			if got := received(payments, i); got > claim.Amount {
				t.Fatalf("claim %d of %+v got %d of %d", i, claims, got, pool)
			}
			owed += claim.Amount
		}
		for _, payment := range payments {
			require.True(t, 0 <= payment.Paid && payment.Paid <= payment.Owed)
			paid += payment.Paid
			if payment.Ground == auction.SmallDeposit {
				small += payment.Paid
			}
		}
		require.Equal(t, min(pool, owed), paid, "%+v", claims)
		require.LessOrEqual(t, small, pool/2)
	}
}

// hasCircle reports whether a small deposit waits behind a tax. The courts' way of sharing is then not monotone.
func hasCircle(sale auction.Case) bool {
	taxPaid := false
	for _, payment := range sale.Distribute(math.MaxInt64) {
		class := sale.Claims[payment.Claim].Class
		if class == auction.FormerOwners {
			return false
		}
		if taxPaid = taxPaid || class == auction.Tax || class == auction.PropertyTax; taxPaid &&
			payment.Ground == auction.SmallDeposit {
			return true
		}
	}
	return false
}

func TestAHigherPriceNeverPaysTheTenantLess(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		claims := randomClaims(random)
		sale := inSeoul(claims)
		if hasCircle(sale) {
			continue
		}
		// Small deposits that share their half are rounded twice.
		var pool, before, rounding int64
		if slices.ContainsFunc(claims[:len(claims)-1], func(c auction.Claim) bool { return c.MaybeSmall }) {
			rounding = 1
		}
		for step := range 40 {
			// Single won find faults of rounding, and strides find faults of order.
			if pool++; step%4 == 0 {
				pool += random.Int64N(15000 * man)
			}
			got := received(sale.Distribute(pool), len(claims)-1)
			if got+rounding < before {
				t.Fatalf("%d pays %d, but less paid %d: %+v", pool, got, before, claims)
			}
			before = got
		}
	}
}

func TestHugeClaimsAreSharedExactly(t *testing.T) {
	example{pool: 3e9, claims: []auction.Claim{seizure(4e9, "2020-01-06"), seizure(8e9, "2021-01-06")},
		want: []int64{1e9, 2e9}}.run(t)
}

// received adds up what one claim is paid.
func received(payments []auction.Payment, claim int) int64 {
	var sum int64
	for _, payment := range payments {
		if payment.Claim == claim {
			sum += payment.Paid
		}
	}
	return sum
}
