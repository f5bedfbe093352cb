package home

import (
	"cmp"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Standing is where a tenant stands: the decision on the newest copies and the home's answers, made graver by any
// alarm.
type Standing struct {
	assess.Decision
	// Headline is the decision's title and reason.
	Headline string      `json:"headline"`
	Stage    terms.Stage `json:"stage"`
	// Alarms come gravest first. Accepted are those that would be among them.
	Alarms   []Alarm           `json:"alarms"`
	Accepted []Alarm           `json:"accepted"`
	Promises []compare.Promise `json:"promises"`
	// Passed says that a copy since the signing shows nothing new; empty unless one does.
	Passed string `json:"passed,omitempty"`

	// JobID has the report on the newest copy. CopyDate is the day of the oldest part of what is judged.
	JobID    string      `json:"jobId,omitempty"`
	CopyDate *civil.Date `json:"copyDate"`
	// Deposit is as it is to be shown, and Notices say what the standing rests on.
	Deposit string   `json:"deposit,omitempty"`
	Notices []string `json:"notices"`
	Waiting *Waiting `json:"waiting"`
	// ContractDates are those of the home's contract, from which a lease can be made.
	ContractDates assess.LeaseDates `json:"contractDates,omitzero"`

	// Turn is the next day on which it may change by itself; zero if there is none.
	Turn civil.Date `json:"-"`
}

// Waiting is a newer copy whose job has no report. It can only make a standing graver.
type Waiting struct {
	JobID    string    `json:"jobId"`
	ViewedAt time.Time `json:"viewedAt,omitzero"`
}

// StandingOf judges a home on a day, in the language of its answers. The lease may be nil.
func StandingOf(documents Documents, a Answers, l *lease.Lease, today civil.Date) Standing {
	all := documents.newest()
	if l != nil && l.Returned {
		if len(all) == 0 || !all.last().SentAt.After(l.ReturnedAt) {
			return returned(wording.For(a.Options))
		}
		// A later copy is about some other deal.
		l = nil
	}
	s := judge(documents.Judged(), all, a, l, today)
	n := slices.IndexFunc(all, func(h held) bool { return h.from.Waiting })
	if n >= 0 {
		withIt := judge(documents, all, a, l, today)
		turn := soonest(s.Turn, withIt.Turn)
		graver := withIt.Level == assess.Danger || s.Level != assess.Danger && len(withIt.Alarms) > len(s.Alarms)
		if graver {
			withIt.JobID = s.JobID
			s = withIt
		}
		s.Passed, s.Turn, s.Waiting = "", turn, &Waiting{all[n].from.JobID, all[n].ViewedAt}
	}
	s.Headline = locale.Sentences(s.Title+".", s.Reason)
	return s
}

func plain(d assess.Decision, stage terms.Stage) Standing {
	return Standing{
		Decision: d, Headline: locale.Sentences(d.Title+".", d.Reason), Stage: stage,
		Alarms: []Alarm{}, Accepted: []Alarm{}, Promises: []compare.Promise{}, Notices: []string{},
	}
}

func returned(w wording.Wording) Standing {
	d := assess.Plain(w, assess.Safe, terms.Living, w.Say("standing.returned.reason", nil))
	d.Title = w.Say("standing.returned", nil)
	return plain(d, lease.Returned)
}

// judge is StandingOf for some of the documents. all has the newest copies among every one.
func judge(documents Documents, all newest, a Answers, l *lease.Lease, today civil.Date) Standing {
	w, kept, facts := wording.For(a.Options), documents.newest(), documents.Facts()
	day, turn := judgingDay(kept, a, l, today)
	said := a.On(l, day)
	var s Standing
	if len(kept) == 0 {
		stage := cmp.Or(said.Stage, terms.BeforeContract)
		s = plain(assess.Plain(w, assess.Unknown, stage, w.Say("standing.no_copy", nil)+".", "fresh_copy"), stage)
	} else {
		s = kept.assess(facts, a, said, day)
	}
	if alarm, lost := a.lostWarning(all, w); lost {
		s.Alarms, s.Passed = append(s.Alarms, alarm), ""
	}
	slices.SortStableFunc(s.Alarms, func(x, y Alarm) int { return assess.GravestFirst(x.Level, y.Level) })
	if l != nil {
		steps := l.Steps(w.Lang)
		s.NextSteps = pick.Where(s.NextSteps, func(next assess.Item) bool {
			return !slices.ContainsFunc(steps, func(step lease.Step) bool { return step.ID == next.ID && step.Done })
		})
	}
	isOpen := func(p compare.Promise) bool { return p.Outcome != compare.Kept }
	mayPay := s.Outcome == assess.Go && s.Stage == terms.BeforeBalance
	if len(s.Alarms) > 0 {
		first, reason := s.Alarms[0], s.Alarms[0].Title+"."
		if more := len(s.Alarms) - 1; more > 0 {
			reason = w.Say("standing.alarms", locale.Args{"title": first.Title, "more": more})
		}
		s.Raise(w, s.Stage, first.Level, reason, first.steps(s.Stage)...)
	} else if mayPay && slices.ContainsFunc(s.Promises, isOpen) {
		// An unchanged registry would be a broken promise.
		s.Title = w.Say("standing.pay_once_kept", nil)
	} else if mayPay && day == said.MoveInDate && day == *s.CopyDate {
		s.Title = w.Say("standing.pay", nil)
		s.NextSteps = pick.Where(s.NextSteps, func(next assess.Item) bool { return next.ID != "balance_day_copy" })
	}
	s.Turn, s.ContractDates = turn, assess.DatesOf(facts)
	return s
}

// options returns what was said as the assessment takes it.
func (kept newest) options(said Said, day civil.Date) terms.Options {
	options := said.Resolve(day)
	options.LandlordName, options.Conditions = said.Landlord, slices.Clone(said.Conditions)
	for i, condition := range options.Conditions {
		// Once the building's entry is left out of a copy, the land's of that rank must not pass for it.
		if kind, _, _ := condition.Entry.Parts(); kind == "" && len(kept) > 1 {
			options.Conditions[i].Entry = terms.Entry(registry.Building+" ") + condition.Entry
		}
	}
	return options
}

// assess gives the decision on the copies, and their alarms, which it does not yet allow for.
func (kept newest) assess(facts property.Facts, a Answers, said Said, day civil.Date) Standing {
	main, options := kept.main(), kept.options(said, day)
	c := explain.Case{Facts: main.from.Facts, Options: options, Report: assess.Decide(facts, options)}
	if concern := main.from.Concern; concern != nil && c.Report.SafetyLevel == assess.Safe {
		c.RaiseVerdict(*concern)
	}
	report, w := c.Report, wording.For(options)
	s := plain(report.Decision, report.Stage)
	s.JobID, s.Notices = main.from.JobID, report.Notices()
	if !report.CopyDate.IsZero() {
		s.CopyDate = &report.CopyDate
	}
	s.Deposit = report.Sums

	since := a.committed(said.ContractDate)
	changes, promises := compare.Since(facts, options, since, overduePromise(main, a, said, report.Stage))
	for i, promise := range promises {
		promise.Entry, promise.Evidence = said.Conditions[i].Entry, []property.Evidence{}
		s.Promises = append(s.Promises, promise)
	}
	for _, change := range changes {
		if alarm := kept.alarmOf(change); slices.Contains(a.Accepted, alarm.ID) {
			s.Accepted = append(s.Accepted, alarm)
		} else {
			s.Alarms = append(s.Alarms, alarm)
		}
	}
	sound := s.Level == assess.Safe || s.Level == assess.Caution && day.DaysSince(report.CopyDate) <= property.FreshDays
	if sound && len(s.Alarms) == 0 && s.Stage.Signed() && report.CopyDate.After(since.Day) {
		key := "standing.passed"
		if len(s.Accepted) > 0 {
			key += ".accepted"
		}
		s.Passed = w.Say(key, locale.Args{"date": w.Date(report.CopyDate), "since": w.Date(since.Day)})
	}
	return s
}

// overduePromise returns what a copy shows of a promise whose entry is still in it, once the promise may be due. Only
// a copy that was fetched for balance day or later can show it broken.
func overduePromise(main held, a Answers, said Said, stage terms.Stage) compare.PromiseOutcome {
	madeOn, due := cmp.Or(a.Unsigned, a.First), said.MoveInDate
	isLater := madeOn != nil && madeOn.Predates(main.from.mark())
	switch {
	case due.IsZero() && !stage.MovedIn() && !isLater:
		return compare.Pending
	case main.stamp.Day().Before(due) && (!isLater || main.from.Day.Before(due)):
		return compare.Unconfirmed
	}
	return compare.Broken
}
