package casefile

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The ways in which a job cannot start a lease, or be its next copy.
var (
	ErrHasLease  = errors.New("the home has a lease with other dates")
	ErrOlderCopy = errors.New("the job's copy is older than the home's latest")
)

// OpenLease returns a lease's home, and the lease as that leaves it: a copy that has gone takes its tick along.
func OpenLease(ctx context.Context, db *store.Store, l *lease.Lease) (*Home, *lease.Lease, error) {
	h, err := OpenHome(ctx, db, l.HomeID)
	if err == nil {
		l, err = db.Lease(ctx, l.ID)
	}
	return h, l, err
}

// StartLease gives a home a lease with the fields of a request, or else its contract's dates, and returns it. If the
// home has one with the same dates, it returns that instead.
func (f *File) StartLease(l *lease.Lease, patch terms.Patch) (*lease.Lease, error) {
	l.HomeID, l.OwnerID, l.Options = f.ID, f.OwnerID, f.Answers.Options
	dates := assess.DatesOf(f.Documents.Facts())
	for name, day := range map[string]civil.Date{
		"contractDate": dates.ContractDate, "balanceDate": dates.BalanceDate,
		"endDate": cmp.Or(f.Answers.EndDate, dates.EndDate),
	} {
		if _, given := patch[name]; !given && !day.IsZero() {
			patch[name] = terms.Typed(day.String())
		}
	}
	if err := l.Apply(patch, f.Now); err != nil {
		return nil, err
	}
	if live := f.liveLease(); live != nil {
		if live.ContractDate != l.ContractDate || live.BalanceDate != l.BalanceDate || live.EndDate != l.EndDate {
			return live, ErrHasLease
		}
		return live, nil
	}
	f.Leases, f.Answers.Options = append(f.Leases, l), l.Options
	f.News = store.LeaseNews{Lease: l, Type: outbox.LeaseCreated}
	return l, nil
}

// ChangeLease lets edit change one of the home's leases, and with its Options the home's answers.
func (f *File) ChangeLease(id string, edit func(*lease.Lease) error) (*lease.Lease, error) {
	n := slices.IndexFunc(f.Leases, func(l *lease.Lease) bool { return l.ID == id })
	if n < 0 {
		return nil, store.ErrNotFound
	}
	l := f.Leases[n]
	l.Options = f.Answers.Options
	err := edit(l)
	f.Answers.Options, f.News = l.Options, store.LeaseNews{Lease: l, Type: outbox.LeaseUpdated}
	return l, err
}

// ChangeAnswers changes them by the fields of a request.
func (f *File) ChangeAnswers(patch terms.Patch) error {
	l := f.liveLease()
	f.News = store.LeaseNews{Lease: l, Type: outbox.LeaseUpdated}
	return f.Answers.Change(patch, f.Documents, l, f.Now)
}

// announceCopy tells of the last document, if there is a lease and that is its newest copy.
func (f *File) announceCopy() {
	copies := f.Documents.Judged().Copies()
	if last := len(copies) - 1; f.Lease() != nil && copies[last].JobID == f.Documents[len(f.Documents)-1].JobID {
		f.News = store.LeaseNews{Lease: f.Lease(), Type: outbox.LeaseCopyAdded}
		if c := f.Compared(copies, f.Lease()); c != nil {
			f.News.ChangesLevel = c.Level
		}
	}
}

// Compared returns what changed in the last of some copies since the one before it, by a lease's dates. It is nil if no
// earlier one has the same registry.
func (f *File) Compared(copies home.Documents, l *lease.Lease) *store.Comparison {
	last := copies[len(copies)-1]
	options := f.Answers.On(l, last.Day).Resolve(last.Day)
	for _, earlier := range slices.Backward(copies[:len(copies)-1]) {
		if c, err := compareFacts(earlier.JobID, earlier.Facts, last.Facts, options); err == nil {
			return c
		}
	}
	return nil
}

// AddCopy puts a completed job into a lease's home, if it is not there, and keeps with it what changed since the copy
// before. It reports false if there was nothing to do.
func AddCopy(ctx context.Context, db *store.Store, l *lease.Lease, j *job.Job) (added bool, err error) {
	facts, factsErr := Facts(ctx, db, j)
	f, err := ViewFile(ctx, db, l.HomeID, "")
	if err := errors.Join(factsErr, err); err != nil {
		return false, err
	}
	next, copies := home.Document{Facts: facts, Day: j.ResolvedOptions().AsOf}, f.Documents.Judged().Copies()
	stamp, joined := property.StampOf(next.Main()), j.HomeID == l.HomeID
	stampOf := func(d home.Document) property.Stamp { return property.StampOf(d.Main()) }
	earlier := pick.Where(copies, func(d home.Document) bool { return stampOf(d).Predates(stamp) })
	switch {
	case joined && (j.SinceID != "" || len(earlier) == 0 && j.CreatedAt.Before(l.CreatedAt)):
		return false, nil
	case !f.Documents.Admits(facts.Readings, f.UniqueNumber):
		return false, job.Refuse(job.CodeDifferentRegistry)
	case slices.ContainsFunc(copies, func(d home.Document) bool {
		return stampOf(d).UniqueNumber == stamp.UniqueNumber && stamp.Predates(stampOf(d))
	}):
		return false, ErrOlderCopy
	case !joined:
		err = db.Rejoin(ctx, j.ID, l.HomeID, func(stored *store.HomeFile, j *job.Job) error {
			return join(stored, j, j, db.Now())
		})
	}
	c := f.Compared(append(earlier, next), l)
	if err != nil || c == nil {
		return !joined, err
	}
	// The standing has allowed for it already, and for what the tenant has accepted.
	c.Level = ""
	return true, db.KeepComparison(ctx, j.ID, c)
}
