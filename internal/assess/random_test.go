package assess_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/address"
	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// situation is a home and a lease that a test can alter in one way.
type situation struct {
	home   func() *deed
	rights []drawnRight
	given  terms.Options
}

type drawnRight struct {
	kind   registry.RightKind
	on     civil.Date
	amount int64
}

type dice struct{ *rand.Rand }

func (d dice) sometimes() bool { return d.IntN(3) == 0 }

// day draws from few days, so that ties are common.
func (d dice) day() civil.Date { return today.AddMonths(-1 - 9*d.IntN(15)).AddDays(d.IntN(2)) }

func (d dice) right() drawnRight {
	kinds := append([]registry.RightKind{registry.Mortgage, registry.Mortgage, registry.Seizure},
		property.MoneyKinds...)
	return drawnRight{kinds[d.IntN(len(kinds))], d.day(), 1 + d.Int64N(2*eok)}
}

func (d dice) situation() situation {
	s := situation{home: []func() *deed{apartment, apartment, villa, func() *deed { return homes("4") }}[d.IntN(4)]}
	for range d.IntN(4) {
		s.rights = append(s.rights, d.right())
	}
	deposit := 500*man + d.Int64N(3*eok)
	s.given = lease(deposit, eok+d.Int64N(8*eok), rate(0.3+0.7*d.Float64()))
	if d.IntN(2) == 0 {
		s.given.MoveInDate = d.day()
		if d.sometimes() {
			s.given.FixedDate.Day = d.day()
		}
		if d.sometimes() {
			raise := terms.Raise{Amount: deposit / 5, FixedDate: terms.DayOrNone{Day: today.AddDays(-9)}}
			s.given.Raises = []terms.Raise{raise}
		}
	}
	if d.sometimes() {
		s.given.Taxes = []terms.Tax{{Amount: 1 + d.Int64N(eok), DueDate: d.day(), OnThisHome: d.sometimes()}}
	} else if d.sometimes() {
		arrears(d.Int64N(eok))(&s.given)
	}
	if d.sometimes() {
		s.given.OtherTenants = []terms.OtherTenant{{Deposit: 1 + d.Int64N(2*eok), MoveInDate: d.day()}}
	}
	return s
}

func (s situation) deed() *deed {
	d := s.home()
	for _, r := range s.rights {
		d.right(r.kind, r.on.String(), r.amount)
	}
	return d
}

func (s situation) String() string { return fmt.Sprintf("%v %s", s.rights, s.given.Canonical()) }

func (s situation) has(kind registry.RightKind) bool {
	return slices.ContainsFunc(s.rights, func(r drawnRight) bool { return r.kind == kind })
}

func (s situation) hasRivalTenant() bool {
	return s.given.OtherTenants != nil || s.has(registry.LeaseRegistration) ||
		s.home().Property.Kind == registry.Building
}

// mayCircle reports whether a dated tax can meet a small deposit. The courts' way of sharing a circle can then pay
// a tenant more than no tax would, so it is tested by its worked example alone.
func (s situation) mayCircle() bool {
	ceiling := law.Current.SmallDepositLimit(address.Parse(lot).Place, today).Ceiling
	return s.given.Taxes != nil && (*s.given.Deposit <= ceiling || s.hasRivalTenant())
}

// debtMayHelp is where, by law, a debt can help a tenant by harming someone ahead of them. It dilutes a 가압류's share,
// and its date or size can cost a rival tenant their small-deposit priority.
func (s situation) debtMayHelp() bool {
	return s.has(registry.ProvisionalSeizure) || s.hasRivalTenant()
}

var worsenings = map[string]func(dice, *situation){
	"another debt": func(d dice, s *situation) {
		if !s.debtMayHelp() {
			s.rights = append(s.rights, d.right())
		}
	},
	"a larger debt": func(d dice, s *situation) {
		for n, r := range s.rights {
			if r.kind != registry.LeaseRegistration && !s.has(registry.ProvisionalSeizure) {
				s.rights[n].amount += d.Int64N(eok)
			}
		}
	},
	"an earlier rival": func(d dice, s *situation) {
		if len(s.rights) > 0 && !s.debtMayHelp() {
			s.rights[0].on = s.rights[0].on.AddDays(-1 - d.IntN(4000))
		} else if len(s.rights) == 0 && s.given.OtherTenants != nil {
			other := s.given.OtherTenants[0]
			other.MoveInDate = other.MoveInDate.AddDays(-1 - d.IntN(4000))
			s.given.OtherTenants = []terms.OtherTenant{other}
		}
	},
	"a later 확정일자": func(d dice, s *situation) {
		if !s.given.MoveInDate.IsZero() && s.given.FixedDate.Day.IsZero() {
			s.given.FixedDate = terms.DayOrNone{Day: today.AddDays(-d.IntN(today.DaysSince(s.given.MoveInDate)))}
		} else {
			s.given.FixedDate = terms.DayOrNone{None: true}
		}
	},
	"a lower price": func(d dice, s *situation) { s.given.Price = new(*s.given.Price - d.Int64N(*s.given.Price/2)) },
}

func TestAWorseFactNeverGivesABetterReport(t *testing.T) {
	order := []SafetyLevel{Danger, Caution, Safe}
	for name, worsen := range worsenings {
		t.Run(name, func(t *testing.T) {
			d, changed := dice{rand.New(rand.NewPCG(4, 4))}, 0
			for range 600 {
				before := d.situation()
				after := before
				after.rights = slices.Clone(before.rights)
				if worsen(d, &after); after.mayCircle() {
					continue
				}
				was, now := before.report(), after.report()
				// A share in two parts is rounded twice.
				require.LessOrEqual(t, now.Deposit.ExpectedRecovery, was.Deposit.ExpectedRecovery+1,
					"%v\n%v", before, after)
				require.LessOrEqual(t, slices.Index(order, now.SafetyLevel), slices.Index(order, was.SafetyLevel),
					"%v\n%v", before, after)
				if now.Deposit.ExpectedRecovery < was.Deposit.ExpectedRecovery {
					changed++
				}
			}
			require.Greater(t, changed, 10, "too few cases were near enough to a loss")
		})
	}
}

func (s situation) report() Report { return Assess(factsOf(s.deed()), s.given) }

func TestTheFiguresOfRandomHomesAgreeWithEachOther(t *testing.T) {
	random := dice{rand.New(rand.NewPCG(3, 3))}
	for range 400 {
		s := random.situation()
		report, sums := Under(law.Current, factsOf(s.deed()), s.given)
		requireWellWorded(t, report)
		d := report.Deposit

		var total, tenants int64
		for _, line := range d.Payout {
			require.True(t, 0 <= line.Paid && line.Paid <= line.Claim, "%v", s)
			if total += line.Paid; line.Tenant {
				tenants += line.Paid
			}
		}
		require.Equal(t, d.SalePrice, total, "%v", s)
		require.Equal(t, d.ExpectedRecovery, tenants, "%v", s)
		require.Equal(t, d.Amount, sums.Recovery(d.BreakEvenPrice, d.Amount), "%v", s)
		require.Less(t, sums.Recovery(d.BreakEvenPrice-1, d.Amount), d.Amount, "%v", s)
		if report.SafetyLevel == Safe {
			require.False(t, d.UpperBound || d.NoSafeAmount || d.SeniorClaimsLowerBound, "%v", s)
			require.LessOrEqual(t, d.Amount, d.MaxSafeDeposit, "%v", s)
		}

		// A deposit passes on the sums exactly up to the largest that does, on both sides of every ceiling.
		deposits := []int64{sums.MaxRepaid, sums.MaxRepaid + 1, random.Int64N(sums.MaxRepaid + 1)}
		for _, row := range law.Current.SmallDeposit {
			cell := row.Tiers[law.Seoul]
			deposits = append(deposits, cell.Protected, cell.Ceiling, cell.Ceiling+1)
		}
		for _, deposit := range pick.Where(deposits, func(deposit int64) bool { return deposit > 0 }) {
			safe := sums.WorstRecovery(d.SalePrice, deposit) == deposit &&
				(sums.SeniorClaims(deposit)+deposit)*10 <= d.Price*7
			require.Equal(t, safe, deposit <= sums.MaxRepaid, "%d against %d: %v", deposit, sums.MaxRepaid, s)
		}
	}
}

func TestNothingIsSafeWithAnUnknown(t *testing.T) {
	unknowns := []func(*deed){
		func(d *deed) { d.doubted() },
		func(d *deed) { d.mortgage("2003-06-02", 0) },
		func(d *deed) { d.right(registry.Seizure, today.String(), 0) },
		func(d *deed) { d.Copy.PendingFiling = true },
		func(d *deed) { d.Title.SeparateLandEntries = []registry.Citation{{Page: 1}} },
	}
	random, wasSafe := dice{rand.New(rand.NewPCG(5, 5))}, 0
	for range 300 {
		s := random.situation()
		if s.report().SafetyLevel != Safe {
			continue
		}
		wasSafe++
		for n, add := range unknowns {
			report := Assess(factsIn(readings(s.deed().with(add))), s.given)
			require.NotEqual(t, Safe, report.SafetyLevel, "%d: %v", n, s)
			require.True(t, report.Deposit.UpperBound, "%d: %v", n, s)
		}
	}
	require.Greater(t, wasSafe, 10)
}

func TestAKeptPromiseHasTheFiguresOfACopyThatShowsIt(t *testing.T) {
	random := dice{rand.New(rand.NewPCG(6, 6))}
	for range 200 {
		s := random.situation()
		s.rights = append(s.rights, random.right())
		home, kept := s.deed(), s.deed()
		promise := terms.Condition{Entry: terms.Entry(string(home.last().Section) + " " + home.last().Rank)}
		if last := s.rights[len(s.rights)-1]; last.kind == registry.Mortgage && random.sometimes() {
			promise.ReduceTo = new(1 + last.amount/2)
			kept.amend(home.last().Rank+"-1", today.String(), *promise.ReduceTo)
		} else {
			kept.cancel(today.String())
		}
		s.given.Conditions = []terms.Condition{promise}
		foreseen := Assess(factsIn(readings(home)), s.given).IfConditionsMet
		actual := Assess(factsIn(readings(kept)), s.given)
		for _, d := range []*Deposit{foreseen.Deposit, actual.Deposit} {
			for n := range d.Payout {
				d.Payout[n].Evidence = nil
			}
			d.Summary = strings.TrimPrefix(d.Summary, "약속대로 빚이 정리된 뒤의 계산입니다. ")
		}
		require.Equal(t, actual.Deposit, foreseen.Deposit, "%v", s)
		require.Equal(t, actual.SafetyLevel, foreseen.SafetyLevel, "%v", s)
	}
}
