package lease

import (
	"fmt"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Hours are those of the day in Seoul, from and before, in which reminders are sent.
type Hours struct{ From, To int }

// UnmarshalText reads hours written as 9-21.
func (h *Hours) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text)+"\n", "%d-%d\n", &h.From, &h.To)
	if err != nil || h.From < 0 || h.From >= h.To || h.To > 24 {
		return fmt.Errorf("%q is not a range of hours such as 9-21", text)
	}
	return nil
}

// Start returns when sending begins on a day.
func (h Hours) Start(day civil.Date) time.Time {
	return day.In(locale.Seoul).Add(time.Duration(h.From) * time.Hour)
}

// Next returns t, or if that is at night, the start of the hours that follow.
func (h Hours) Next(t time.Time) time.Time {
	t = t.In(locale.Seoul)
	switch day := civil.DateOf(t); {
	case t.Hour() < h.From:
		return h.Start(day)
	case t.Hour() >= h.To:
		return h.Start(day.AddDays(1))
	}
	return t
}

// Reminder is one of the times that a step is brought up.
type Reminder struct {
	Step Step
	Day  civil.Date
}

// Key is what makes a reminder go out once.
func (r Reminder) Key() string { return r.Step.Key() + "/" + r.Day.String() }

// Erasure warns that the lease is about to be erased, since a tenant's silence may mean that it was renewed.
func (l *Lease) Erasure(retention time.Duration) Step {
	return l.worded(step("erasure", l.ErasedOn(retention)), l.Language)
}

// Open returns the steps that the tenant is still to be reminded of.
func (l *Lease) Open(retention time.Duration) (open []Step) {
	if l.Returned {
		return nil
	}
	for _, s := range append(l.Steps(l.Language), l.Erasure(retention)) {
		if !s.Done {
			open = append(open, s)
		}
	}
	return open
}

// Reminders returns those that are of use today, and the day of the next, which is zero if there is none. Of a step's
// reminders whose day has come only the latest is of use, so an outage ends in one and not in a pile.
func Reminders(open []Step, today civil.Date) (due []Reminder, next civil.Date) {
	for _, s := range open {
		var latest civil.Date
		for _, day := range s.RemindOn {
			if !day.After(today) {
				latest = day
			} else if next.IsZero() || day.Before(next) {
				next = day
			}
		}
		if !latest.IsZero() && !today.After(s.Until) {
			due = append(due, Reminder{Step: s, Day: latest})
		}
	}
	return due, next
}
