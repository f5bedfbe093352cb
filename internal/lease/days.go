package lease

import (
	"slices"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Days are counted as 민법 제157조 to 제161조 count them.

// holidays are the 공휴일 that fall on a weekday (관공서의 공휴일에 관한 규정, as of 2026-06-05). A holiday only ever
// moves a deadline later, so one that is missing or not yet certain errs early.
var holidays = map[int]string{
	2025: "01-01 01-27 01-28 01-29 01-30 03-03 05-05 05-06 06-03 06-06 08-15 10-03 10-06 10-07 10-08 10-09 12-25",
	2026: "01-01 02-16 02-17 02-18 03-02 05-01 05-05 05-25 06-03 07-17 08-17 09-24 09-25 10-05 10-09 12-25",
	2027: "01-01 02-08 02-09 03-01 05-03 05-05 05-13 07-19 08-16 09-14 09-15 09-16 10-04 10-11 12-27",
	2028: "01-26 01-27 01-28 03-01 04-12 05-01 05-02 05-05 06-06 07-17 08-15 10-02 10-03 10-04 10-05 10-09 12-25",
	2029: "01-01 02-12 02-13 02-14 03-01 05-01 05-07 05-21 06-06 07-17 08-15 09-21 09-24 10-03 10-09 12-25",
}

func isDayOff(day civil.Date) bool {
	return day.Weekday() == time.Saturday || day.Weekday() == time.Sunday ||
		slices.Contains(strings.Fields(holidays[day.Year]), day.In(time.UTC).Format("01-02"))
}

// within returns the last day of a period of days that follows an event. The event's own day is not counted, and
// a last day that is a day off gives way to the next.
func within(days int, event civil.Date) civil.Date {
	last := event.AddDays(days)
	for isDayOff(last) {
		last = last.AddDays(1)
	}
	return last
}

// matching returns the same date in another month, or that month's last day if it has no such date.
func matching(day civil.Date, months int) civil.Date {
	first := civil.Date{Year: day.Year, Month: day.Month, Day: 1}.AddMonths(months)
	return earlier(first.AddDays(day.Day-1), first.AddMonths(1).AddDays(-1))
}

// periodEnd returns the last day of a period of months whose first counted day is first. With negative months it
// is the last day before such a period that ends as first begins.
func periodEnd(first civil.Date, months int) civil.Date {
	last := matching(first, months)
	if last.Day < first.Day {
		return last
	}
	return last.AddDays(-1)
}

// NoticeWindow returns the first and the last day on which a notice about a term that ends on a day can arrive. Where
// the end of a month leaves two ways to count, it is the days that both allow.
func NoticeWindow(end civil.Date) (opens, deadline civil.Date) {
	return locale.Later(matching(end, -6), periodEnd(end.AddDays(1), -6)).AddDays(1), matching(end, -2).AddDays(-1)
}

func earlier(a, b civil.Date) civil.Date {
	if b.Before(a) {
		return b
	}
	return a
}
