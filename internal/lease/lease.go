// Package lease turns the dates of a tenant's contract into the steps that keep their deposit safe, and those
// into reminders. It does no I/O and reads no clock.
package lease

import (
	"embed"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/law"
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
	HomeID  string `json:"-"`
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
	// Returned says that the deposit is back, which ends the reminders, and ReturnedAt when the tenant said so.
	Returned   bool      `json:"returned,omitempty"`
	ReturnedAt time.Time `json:"returnedAt,omitzero"`
	// Unpaid says that the tenant has answered, after the end, that it is not.
	Unpaid bool `json:"unpaid,omitempty"`

	// Options are its home's answers, by which its steps are worded.
	Options terms.Options `json:"tenant"`
	// Ticks has what the tenant said of each step, and Copied the day of the copy that fulfilled it, by Step.name.
	Ticks  map[string]bool       `json:"ticks,omitempty"`
	Copied map[string]civil.Date `json:"copied,omitempty"`
	// DatedTicks is how format version 2 stored both. See Upgrade.
	DatedTicks []string `json:"done,omitempty"`
	// ChangedOn is the day of the tenant's last change.
	ChangedOn civil.Date `json:"changedOn,omitzero"`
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
	return locale.Later(l.EndDate, l.ChangedOn).AddDays(1).In(locale.Seoul)
}

// ErasedOn returns the day on which the lease goes.
func (l *Lease) ErasedOn(retention time.Duration) civil.Date {
	return civil.DateOf(l.KeptFrom().Add(retention))
}

// Over returns a tenant's answers with the lease's dates and stage on a day. A day that they only planned gives way to
// the lease's, and one on which they say that they moved in does not.
func (l *Lease) Over(answers terms.Options, day civil.Date) terms.Options {
	answers.ContractDate, answers.EndDate = l.ContractDate, l.EndDate
	// With no stage, a later day that has passed may be either, and it is the one that ranks them lower.
	mayBeFact := answers.Stage == "" && answers.MoveInDate.After(l.BalanceDate) && answers.MoveInDate.Before(day)
	if !answers.Stage.MovedIn() && !mayBeFact || answers.MoveInDate.IsZero() {
		answers.MoveInDate = l.BalanceDate
	}
	if stage := l.Stage(day); stage == terms.Overdue || !answers.Stage.MovedIn() {
		answers.Stage = stage
	}
	if answers.Stage == Returned {
		answers.Stage = terms.Living
	}
	return answers
}

// Turns returns the days on which the lease's stage changes, or a renewal is agreed.
func (l *Lease) Turns() []civil.Date {
	days := []civil.Date{l.ContractDate, l.BalanceDate, l.BalanceDate.AddDays(1), l.EndDate.AddDays(1)}
	for _, r := range l.Renewals {
		days = append(days, r.ContractDate)
	}
	return days
}

// MayStayUntil returns the end of the two years that a tenant may claim of a shorter lease (주택임대차보호법 제4조). It is
// zero if the lease runs as long as that.
func (l *Lease) MayStayUntil() civil.Date {
	if end := periodEnd(l.BalanceDate, 24); l.EndDate.Before(end) && l.Options.TenantKind != terms.Company {
		return end
	}
	return civil.Date{}
}

// exemptFromReport is true only where that is certain, so a lease has no rent only if it was said to be a 전세.
func (l *Lease) exemptFromReport() bool {
	rent := l.Options.Rent
	if rent == nil && l.Options.LeaseType == terms.Jeonse {
		rent = new(int64)
	}
	return law.Current.LeaseReport.Duty(address.Parse(l.Address).Place, l.Options.Deposit, rent) == law.Exempt
}
