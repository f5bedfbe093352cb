package home_test

import (
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// tenant has seen, on 1 March, a registry with one old mortgage and room for their deposit.
type tenant struct {
	*testing.T
	registry  *specimen.History
	loan      *specimen.Burden
	documents home.Documents
	answers   home.Answers
	lease     *lease.Lease
}

func march(day int) civil.Date { return civil.Date{Year: 2026, Month: 3, Day: 1}.AddDays(day - 1) }

func newTenant(t *testing.T) *tenant {
	n := &tenant{T: t, registry: specimen.NewHistory(specimen.Apartment())}
	n.registry.On("2016-05-20").Preserve("김가상")
	n.loan = n.registry.Mortgage("주식회사가상은행", 100_000_000)
	n.upload(1, terms.Patch{"deposit": "2억", "price": "10억", "officialPrice": "7억"})
	return n
}

func (n *tenant) on(day int) *specimen.History { return n.registry.On(march(day).String()) }

func (n *tenant) upload(day int, said terms.Patch) {
	at := march(day).In(locale.Seoul).Add(12*time.Hour + time.Duration(len(n.documents))*time.Minute)
	n.registry.Base.ViewedAt = at
	readings, err := document.Read(n.Context(), job.File{Content: n.registry.Registry().PDF()})
	require.NoError(n, err)
	options, err := terms.Options{}.Apply(said)
	require.NoError(n, err)
	d := home.Document{JobID: at.String(), Facts: property.Facts{Readings: readings}, Day: march(day), SentAt: at}
	n.documents = append(n.documents, d)
	n.answers.Take(d, home.Said{Options: options}, home.Said{}, false, n.lease)
}

func (n *tenant) say(patch terms.Patch) {
	require.NoError(n, n.answers.Change(patch, n.documents, n.lease, n.documents[len(n.documents)-1].SentAt))
}

func (n *tenant) standing(day int) home.Standing {
	return home.StandingOf(n.documents, n.answers, n.lease, march(day))
}

func TestWhenTheTenantCommitted(t *testing.T) {
	for name, c := range map[string]struct {
		second, later terms.Patch
		alarms        int
	}{
		"at their first copy, if they say nothing": {nil, nil, 2},
		"at the last copy before signing":          {terms.Patch{"stage": "before_contract"}, nil, 1},
		"on the day that they name":                {nil, terms.Patch{"contractDate": "2026-03-06"}, 1},
		"that morning, if they had not seen it":    {nil, terms.Patch{"contractDate": "2026-03-03"}, 2},
		"after what they saw that day": {
			terms.Patch{"stage": "before_contract"}, terms.Patch{"contractDate": "2026-03-03"}, 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			n := newTenant(t)
			n.on(3).Mortgage("주식회사나중은행", 10_000_000)
			n.upload(3, c.second)
			n.on(8).Mortgage("주식회사보기은행", 10_000_000)
			n.upload(9, terms.Patch{"stage": "before_balance"})
			n.say(c.later)
			assert.Len(t, n.standing(9).Alarms, c.alarms)
		})
	}
}

func TestALaterUploadDoesNotUndoASigningOrAPromise(t *testing.T) {
	n := newTenant(t)
	n.say(terms.Patch{"stage": "before_balance", "conditions": "을구 1", "moveInDate": "2026-03-05"})
	n.on(3).Mortgage("주식회사나중은행", 10_000_000)
	n.upload(5, terms.Patch{"stage": "before_contract", "conditions": "[]"})
	s := n.standing(5)
	assert.Equal(t, terms.BeforeBalance, s.Stage)
	assert.Len(t, s.Alarms, 2)
}

func TestAcceptingAnEntryDoesNotAcceptItsIncrease(t *testing.T) {
	n := newTenant(t)
	late := n.on(2).Mortgage("주식회사나중은행", 10_000_000)
	n.upload(3, nil)
	n.say(terms.Patch{"accepted": terms.Typed(`["` + n.standing(3).Alarms[0].ID + `"]`)})
	require.Equal(t, assess.Safe, n.standing(3).Level)

	n.on(4).ChangeAmount(late, 20_000_000)
	n.on(4).ChangeAmount(n.loan, 90_000_000)
	n.upload(5, nil)
	alarms := n.standing(5).Alarms
	require.Len(t, alarms, 1, "a cut is no alarm")
	assert.Equal(t, compare.AmendedRight, alarms[0].Type)
}

func TestTimeAloneMakesAStandingNoMilder(t *testing.T) {
	n := newTenant(t)
	assert.Equal(t, []any{assess.Safe, march(9)}, []any{n.standing(8).Level, n.standing(8).Turn})
	assert.Equal(t, assess.Caution, n.standing(9).Level, "the copy has grown old")

	n.say(terms.Patch{"contractDate": "2026-03-02", "moveInDate": "2026-03-10"})
	n.on(4).Mortgage("주식회사나중은행", 10_000_000)
	n.upload(10, nil)
	for _, day := range []int{10, 11, 30, 400, 4000} {
		assert.Equal(t, assess.Danger, n.standing(day).Level, day)
	}
}

func TestWhatIsFiledBehindATenantWarnsAndTheirCopyStaysGood(t *testing.T) {
	n := newTenant(t)
	n.lease = &lease.Lease{ContractDate: march(2), BalanceDate: march(5), EndDate: march(735)}
	n.say(terms.Patch{"fixedDate": "2026-03-05"})
	n.upload(6, nil)
	assert.NotEmpty(t, n.standing(6).Passed)
	assert.Equal(t, assess.Safe, n.standing(190).Level)
	assert.Equal(t, assess.Caution, n.standing(210).Level, "the six-monthly check is late")

	n.on(100).Mortgage("주식회사나중은행", 10_000_000)
	n.upload(210, nil)
	assert.Equal(t, assess.Warn, n.standing(210).Alarms[0].Level)
	assert.Equal(t, assess.Caution, n.standing(210).Level)
}

func TestAWrongAnswerNamesItsField(t *testing.T) {
	n := newTenant(t)
	for field, typed := range map[string]terms.Typed{"asOf": "2026-03-01", "accepted": `[""]`, "deposit": "2억 5천"} {
		var wrong *terms.FieldError
		require.ErrorAs(t, n.answers.Change(terms.Patch{field: typed}, n.documents, nil, time.Now()), &wrong)
		assert.Equal(t, field, wrong.Field)
	}
}

func TestOnlyACopyFromBalanceDayShowsAPromiseBroken(t *testing.T) {
	n := newTenant(t)
	n.say(terms.Patch{"stage": "before_balance", "conditions": "을구 1", "moveInDate": "2026-03-05"})
	n.upload(3, nil)
	assert.Equal(t, compare.Pending, n.standing(4).Promises[0].Outcome)
	assert.Contains(t, n.standing(4).Title, "약속이 지켜지고")
	due := n.standing(5)
	assert.Equal(t, compare.Unconfirmed, due.Promises[0].Outcome)
	assert.Equal(t, assess.Caution, due.Level)
	assert.Equal(t, "fresh_copy", due.NextSteps[0].ID)
	n.upload(5, nil)
	assert.Equal(t, compare.Broken, n.standing(5).Promises[0].Outcome)
}

func TestLeavingTheStageUnansweredUndoesNoSigning(t *testing.T) {
	n := newTenant(t)
	n.say(terms.Patch{"stage": "before_balance"})
	told := n.answers.Said
	n.answers.Take(n.documents[0], home.Said{Options: told.Without("stage")}, told, true, nil)
	assert.Equal(t, terms.BeforeBalance, n.answers.Stage)
}
