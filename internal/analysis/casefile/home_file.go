package casefile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// File is what a home is judged on, decoded.
type File struct {
	*store.HomeFile
	Documents home.Documents
	Answers   home.Answers
	Now       time.Time
}

// ViewFile loads one to look at, with a trial as its last document unless trialID is empty.
func ViewFile(ctx context.Context, db *store.Store, id, trialID string) (*File, error) {
	stored, err := db.HomeFile(ctx, id, trialID)
	if err != nil {
		return nil, err
	}
	return openFile(stored, db.Now())
}

func openFile(stored *store.HomeFile, now time.Time) (*File, error) {
	f := &File{HomeFile: stored, Now: now}
	for _, m := range stored.Members {
		d, err := documentOf(m)
		if err != nil {
			return nil, fmt.Errorf("decode job %s of home %s: %w", m.ID, stored.ID, err)
		}
		f.Documents = append(f.Documents, d)
	}
	if len(stored.Answers) == 0 {
		f.gatherAnswers()
	}
	for i, body := range stored.Answers {
		var answers home.Answers
		if err := json.Unmarshal(body, &answers); err != nil {
			return nil, fmt.Errorf("decode the answers of home %s: %w", stored.ID, err)
		}
		if i == 0 {
			f.Answers = answers
		} else {
			f.Answers.Absorb(answers)
		}
	}
	return f, nil
}

func documentOf(m store.Member) (d home.Document, err error) {
	d = home.Document{
		JobID: m.ID, Day: m.ResolvedOptions().AsOf, Pinned: !m.Options.AsOf.IsZero(), SentAt: m.CreatedAt,
		Waiting: m.Phase != job.Completed,
	}
	var report struct{ Explanation explain.Explanation }
	d.Facts.Readings, err = decodeAll(m.Readings)
	for kind, into := range map[store.Artifact]any{store.Market: &d.Facts.Market, store.Report: &report} {
		if body := m.Artifacts[kind]; body != nil {
			err = errors.Join(err, json.Unmarshal(body, into))
		}
	}
	if report.Explanation.RaisedVerdict {
		d.Concern = &report.Explanation.Concerns[0]
	}
	return d, err
}

// gatherAnswers is for a home that the migration made: it takes them from its jobs in turn, and then from its leases.
func (f *File) gatherAnswers() {
	for i, m := range f.Members {
		if !f.Documents[i].Waiting && !m.Trial {
			f.Answers.Take(f.Documents[i], saidWith(m.Job), home.Said{}, false, nil)
		}
	}
	var promised terms.Options
	for _, l := range f.Leases {
		if l.Returned {
			l.ReturnedAt = l.ChangedOn.AddDays(1).In(locale.Seoul)
		}
		promised = promised.WithPromisesOf(l.Options)
		f.Answers.Options = f.Answers.With(l.Options, l.Options.Differences(terms.Options{})...).
			With(promised, "conditions")
	}
	// A comparison that was kept with a warning says that the tenant held the home to its first copy.
	warned := func(m store.Member) bool { return m.SinceID != "" && m.ChangesLevel != "info" }
	if slices.ContainsFunc(f.Members, warned) {
		f.Answers.Unsigned = nil
	}
}

func saidWith(j *job.Job) home.Said { return home.Said{Options: j.Options, Landlord: j.Landlord()} }

// take adds what was asked with the last document.
func (f *File) take(asked *job.Job) {
	var told home.Said
	from := asked.Inherited
	if from.HomeID == f.ID {
		told = home.Said{Options: from.Options, Landlord: from.Landlord}
	}
	f.Answers.Take(f.Documents[len(f.Documents)-1], saidWith(asked), told, from.Named, f.Lease())
}

// Lease returns the one that the home goes by, or nil: its latest whose deposit is not back, or else its latest.
func (f *File) Lease() (latest *lease.Lease) {
	for _, l := range f.Leases {
		if latest == nil || latest.Returned || !l.Returned {
			latest = l
		}
	}
	return latest
}

func (f *File) liveLease() *lease.Lease {
	if l := f.Lease(); l != nil && !l.Returned {
		return l
	}
	return nil
}

func (f *File) standing(lang locale.Language) home.Standing {
	answers := f.Answers
	answers.Language = lang
	return home.StandingOf(f.Documents, answers, f.Lease(), locale.Day(f.Now))
}

// judge brings the leases and the row into line with the documents and the answers.
func (f *File) judge() (*Home, error) {
	h := &Home{Home: f.Home, Copies: []Copy{}, Standings: map[locale.Language]json.RawMessage{}}
	for _, d := range f.Documents.Copies() {
		main, m := d.Main(), f.Member(d)
		h.Copies = append(h.Copies, Copy{d.JobID, main.Property.UniqueNumber, main.ViewedAt, m.Verdict})
		h.Sample = m.Sample
	}
	if f.liveLease() != nil {
		// The lease has it, and moves it with each renewal.
		f.Answers.EndDate = civil.Date{}
	}
	l := f.Lease()
	if l != nil {
		h.LeaseID, h.Address, f.Answers.ContractDate = l.ID, l.Address, l.ContractDate
		l.Options = f.Answers.Options
	}
	for _, l := range f.Leases {
		l.TickCopies(f.Documents.Judged().Days())
	}
	if facts := f.Documents.Facts(); len(f.Documents) > 0 {
		main := home.Document{Facts: facts}.Main().Property
		f.UniqueNumber, f.Numbers, h.Address = main.UniqueNumber, numbersOf(facts.Readings), main.Address
	}
	h.Said = f.Answers.On(f.liveLease(), locale.Day(f.Now))

	var s home.Standing
	var failures [4]error
	for i, lang := range []locale.Language{locale.Korean, locale.English} {
		s = f.standing(lang)
		h.Standings[lang], failures[i] = json.Marshal(s)
	}
	f.Answers.Remember(f.Documents, s)
	f.Level, f.Outcome, f.Stage = string(s.Level), string(s.Outcome), string(s.Stage)
	f.JobID, f.Due = s.JobID, store.NeverDue
	if !s.Turn.IsZero() {
		f.Due = s.Turn.String()
	}
	var answers, judged []byte
	answers, failures[2] = json.Marshal(f.Answers)
	judged, failures[3] = json.Marshal(h)
	f.Home.Answers, f.Judged = []json.RawMessage{answers}, string(judged)
	return h, cmp.Or(failures[:]...)
}

// Member returns the job that brought a document.
func (f *File) Member(d home.Document) store.Member {
	return f.Members[slices.IndexFunc(f.Members, func(m store.Member) bool { return m.ID == d.JobID })]
}
