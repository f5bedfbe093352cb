package notify

import (
	"fmt"
	"slices"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/deedcheck/deedcheck/internal/lease"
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
	for _, s := range slices.Concat(l.Steps(l.Language), []lease.Step{l.Erasure(retention)}) {
		event := calendar.AddEvent(s.ID + "-" + l.ID + "@deedcheck")
		event.SetDtStampTime(now)
		event.SetSequence(l.Version)
		event.SetAllDayStartAt(s.Due.In(time.UTC))
		event.SetAllDayEndAt(s.Due.AddDays(1).In(time.UTC))
		event.SetTimeTransparency(ics.TransparencyTransparent)
		event.SetDescription(s.Why + "\n\n" + link)
		event.SetURL(link)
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
