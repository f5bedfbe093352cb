// Package lease turns the dates of a tenant's contract into the steps that keep their deposit safe, and those
// into reminders. It does no I/O and reads no clock.
package lease

import (
	"cmp"
	"embed"
	"slices"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// Lease is one tenant's contract for one home. The fields with JSON names are stored as JSON.
type Lease struct {
	ID      string `json:"-"`
	OwnerID string `json:"-"`
	// Version rises with each change that could move a reminder.
	Version   int       `json:"-"`
	CreatedAt time.Time `json:"-"`

	UniqueNumber string          `json:"uniqueNumber"`
	Address      string          `json:"address"`
	Language     locale.Language `json:"language"`

	ContractDate civil.Date `json:"contractDate"`
	BalanceDate  civil.Date `json:"balanceDate"`
	// EndDate is the last day of the latest term.
	EndDate  civil.Date `json:"endDate"`
	Renewals []Renewal  `json:"renewals,omitempty"`
	// Returned says that the deposit is back, which ends the reminders.
	Returned bool `json:"returned,omitempty"`

	// Options are those of its copies' jobs, so that a later one need not repeat them.
	Options terms.Options `json:"tenant"`
	// Done holds the keys of the steps that are ticked off.
	Done []string `json:"done,omitempty"`
	// ChangedOn is the day of the tenant's last change.
	ChangedOn civil.Date `json:"changedOn,omitzero"`
}

// Renewal is a further term.
type Renewal struct {
	StartDate    civil.Date `json:"startDate"`
	ContractDate civil.Date `json:"contractDate"`
	// PriceChanged says that the deposit or the rent is not what it was.
	PriceChanged bool `json:"priceChanged"`
}

// Returned is the stage that follows those of package terms.
const Returned terms.Stage = "returned"

// Stage returns where the lease stands. Balance day itself is before the balance, since that is when it is paid.
func (l *Lease) Stage(today civil.Date) terms.Stage {
	switch {
	case l.Returned:
		return Returned
	case today.Before(l.ContractDate):
		return terms.BeforeContract
	case !today.After(l.BalanceDate):
		return terms.BeforeBalance
	case !today.After(l.EndDate):
		return terms.Living
	}
	return terms.Overdue
}

// termStart returns the first day of the latest term.
func (l *Lease) termStart() civil.Date {
	if len(l.Renewals) == 0 {
		return l.BalanceDate
	}
	return l.Renewals[len(l.Renewals)-1].StartDate
}

// RenewsUntil returns the end of the two years that a silent or a demanded renewal adds.
func (l *Lease) RenewsUntil() civil.Date { return periodEnd(l.EndDate.AddDays(1), 24) }

// KeptFrom returns when the lease's retention starts to run. A change after the end restarts it, so that a
// tenant who is still after their deposit keeps their records.
func (l *Lease) KeptFrom() time.Time {
	return later(l.EndDate, l.ChangedOn).AddDays(1).In(locale.Seoul)
}

// ErasedOn returns the day on which the lease goes.
func (l *Lease) ErasedOn(retention time.Duration) civil.Date {
	return civil.DateOf(l.KeptFrom().Add(retention))
}

// Remember takes in the options that were given to the job of a new copy, but for those that hold for one report
// alone. A promise stands until it is withdrawn.
func (l *Lease) Remember(given terms.Options) {
	given.AsOf, given.Stage, given.Language = civil.Date{}, "", ""
	l.Options = given.WithPromisesOf(l.Options).Over(l.Options)
}

// OptionsOn returns those to compare a copy on, once Remember has had the options of its job.
func (l *Lease) OptionsOn(given terms.Options, day civil.Date) terms.Options {
	t := l.Options
	t.AsOf = cmp.Or(given.AsOf, day)
	if t.MoveInDate != given.MoveInDate || t.MoveInDate.IsZero() {
		// A day that was planned with an earlier copy has moved if the balance has.
		t.MoveInDate = later(t.MoveInDate, l.BalanceDate)
	}
	if t.Stage = l.Stage(t.AsOf); t.Stage == Returned || given.Stage.MovedIn() && !t.Stage.MovedIn() {
		t.Stage = terms.Living
	}
	return t.Resolve(day)
}

// reportThreshold is the largest deposit that needs no 임대차 신고 (부동산거래신고법 시행령 제4조의3).
const reportThreshold = 60_000_000

// exemptFromReport is true only where that is certain. The rent is not known, and the decree has no word yet on
// the counties of merged provinces.
func (l *Lease) exemptFromReport() bool {
	place, t := address.Parse(l.Address).Place, l.Options
	inCounty := strings.HasSuffix(place.District, "군") && place.District != "군위군" &&
		slices.Contains([]string{"충남", "충북", "경남", "경북"}, place.Province)
	return inCounty || t.LeaseType == terms.Jeonse && t.Deposit != nil && *t.Deposit <= reportThreshold
}
