package notify

import (
	"fmt"
	"slices"
	"time"

	"cloud.google.com/go/civil"
	ics "github.com/arran4/golang-ical"

	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Calendar returns a lease's steps as iCalendar, each a whole day. Those that are open ring when the other channels
// would. An event keeps its UID when its day moves, so a second import corrects the first.
func Calendar(l *lease.Lease, publicURL string, hours lease.Hours, retention time.Duration, now time.Time) string {
	calendar := ics.NewCalendarFor("deedcheck")
	calendar.SetMethod(ics.MethodPublish)
	calendar.SetXWRCalName(messages.Say(l.Language, "calendar.name", nil))
	calendar.SetRefreshInterval("PT12H")
	calendar.SetXPublishedTTL("PT12H")
	link := LeaseURL(publicURL, l)
	addDay := func(id string, day civil.Date, why string) *ics.VEvent {
		event := calendar.AddEvent(id + "-" + l.ID + "@deedcheck")
		event.SetDtStampTime(now)
		event.SetSequence(l.Version)
		event.SetAllDayStartAt(day.In(time.UTC))
		event.SetAllDayEndAt(day.AddDays(1).In(time.UTC))
		event.SetTimeTransparency(ics.TransparencyTransparent)
		event.SetDescription(why + "\n\n" + link)
		event.SetURL(link)
		return event
	}
	for _, s := range slices.Concat(l.Steps(l.Language), []lease.Step{l.Erasure(retention)}) {
		event := addDay(s.ID, s.Due, s.Why)
		if s.Done {
			event.SetSummary("✓ " + s.Title)
			continue
		}
		event.SetSummary(s.Title)
		if l.Returned {
			continue
		}
		for _, day := range s.RemindOn {
			alarm := event.AddAlarm()
			alarm.SetAction(ics.ActionDisplay)
			alarm.SetDescription(s.Title)
			alarm.SetTrigger(inHours(24*day.DaysSince(s.Due) + hours.From))
			// Google Calendar ignores a feed's alarms.
			if lead := s.Due.DaysSince(day); lead > 0 {
				addDay(fmt.Sprint(s.ID, "-", lead), day, s.Why).SetSummary(messages.Say(l.Language, "calendar.ahead",
					locale.Args{"date": locale.Date(l.Language, s.Due), "title": s.Title}))
			}
		}
	}
	return calendar.Serialize(ics.WithNewLineWindows)
}

func inHours(count int) string {
	if count < 0 {
		return fmt.Sprintf("-PT%dH", -count)
	}
	return fmt.Sprintf("PT%dH", count)
}
