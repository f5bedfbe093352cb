package home

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/lease"
)

// A copy that was issued after the tenant moved in stays good until their six-monthly check is two weeks late. Whatever
// is filed meanwhile ranks behind them.
const settledMonths, settledDays = 6, 14

// judgingDay returns the day to judge on, and the next on which that changes, which is zero if there is none.
//
// It is the day of the latest job, or the last day since then on which something turned: the contract was signed, the
// balance fell due, the lease ended or the copy grew too old. So a warning about something recent does not lapse while
// nobody has looked again, and a standing can be stored until its next turn.
func judgingDay(kept newest, a Answers, l *lease.Lease, today civil.Date) (day, next civil.Date) {
	turns := []civil.Date{a.ContractDate, a.MovedOutDate.Day}
	if !a.MoveInDate.IsZero() {
		turns = append(turns, a.MoveInDate, a.MoveInDate.AddDays(1))
	}
	if !a.EndDate.IsZero() {
		turns = append(turns, a.EndDate.AddDays(1))
	}
	if l != nil {
		turns = append(turns, l.Turns()...)
	}
	if len(kept) > 0 {
		last := kept.last()
		// A lease runs on, whatever day a job was judged on.
		if day = last.Day; last.Pinned && l == nil {
			return day, next
		}
		turns = append(turns, kept.staleOn(a.On(l, day)))
	}
	for _, turn := range turns {
		if turn.After(today) {
			next = soonest(next, turn)
		} else if turn.After(day) {
			day = turn
		}
	}
	return day, next
}

func (kept newest) staleOn(said Said) civil.Date {
	var issued civil.Date
	for _, h := range kept {
		issued = soonest(issued, h.stamp.Day())
	}
	movedIn := !said.MoveInDate.IsZero() && (said.Stage == "" || said.Stage.MovedIn())
	if movedIn && said.MoveInDate.Before(issued) {
		return issued.AddMonths(settledMonths).AddDays(settledDays + 1)
	}
	return issued.AddDays(property.FreshDays + 1)
}

// soonest takes a zero day for none.
func soonest(a, b civil.Date) civil.Date {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
