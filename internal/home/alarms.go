package home

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Alarm is a fact about the newest copy that the tenant did not agree to.
type Alarm struct {
	// ID accepts it. A promise's is empty: that is withdrawn instead.
	ID string `json:"id,omitempty"`
	compare.Change
	// JobID is the job whose readings its evidence cites.
	JobID string `json:"jobId,omitempty"`
}

// deletedCopy is the one sort of alarm that is about no entry.
const deletedCopy compare.ChangeType = "deleted_copy"

// alarmOf cites a change in the one document that first shows it.
func (kept newest) alarmOf(change compare.Change) Alarm {
	alarm := Alarm{ID: change.Receipt(), Change: change}
	alarm.Evidence = []property.Evidence{}
	for _, evidence := range change.Evidence {
		h := kept[evidence.Reading]
		if alarm.JobID = cmp.Or(alarm.JobID, h.from.JobID); alarm.JobID == h.from.JobID {
			evidence.Reading = h.place
			alarm.Evidence = append(alarm.Evidence, evidence)
		}
	}
	return alarm
}

// lostWarning returns the alarm that stands in for a deleted copy, which had a warning and showed more than those that
// are left.
func (a Answers) lostWarning(kept newest, w wording.Wording) (Alarm, bool) {
	n := slices.IndexFunc(a.Seen, func(seen property.Stamp) bool {
		return !slices.ContainsFunc(kept, func(h held) bool {
			showsAsMuch := !seen.Pending && h.stamp.LastFiling.Compare(seen.LastFiling) >= 0
			return h.stamp.UniqueNumber == seen.UniqueNumber && (showsAsMuch || !h.stamp.Predates(seen))
		})
	})
	if n < 0 || a.SeenLevel == assess.Safe {
		return Alarm{}, false
	}
	last := a.Seen[n].LastFiling
	alarm := Alarm{ID: fmt.Sprint("deleted/", last.Day, "/", last.Order), Change: compare.Change{
		Type: deletedCopy, Level: assess.Warn, Title: w.Say("standing.deleted", nil),
		Detail: w.Say("standing.deleted.detail", nil), Evidence: []property.Evidence{},
	}}
	if a.SeenLevel == assess.Danger {
		alarm.Level = assess.Stop
	}
	return alarm, !slices.Contains(a.Accepted, alarm.ID)
}

// Remember notes what a standing rested on, unless it rests on the memory of something newer.
func (a *Answers) Remember(documents Documents, s Standing) {
	kept := documents.newest()
	if _, lost := a.lostWarning(kept, wording.Wording{}); lost {
		return
	}
	a.Accepted = pick.Where(a.Accepted, func(id string) bool { return !strings.HasPrefix(id, "deleted/") })
	a.Seen, a.SeenLevel = nil, s.Level
	for _, h := range kept {
		a.Seen = append(a.Seen, h.stamp)
	}
}

// steps returns the IDs of what to do about an alarm.
func (alarm Alarm) steps(stage terms.Stage) []string {
	broken := alarm.Type == compare.UnmetPromise && alarm.Level == assess.Stop
	switch {
	case alarm.Type == deletedCopy, alarm.Type == compare.UnmetPromise && !broken:
		return []string{"fresh_copy"}
	case stage.MovedIn() && broken:
		return []string{"demand_the_promise", "stay_put"}
	case stage.MovedIn() && alarm.Level == assess.Stop:
		return []string{"get_counsel", "stay_put"}
	case alarm.Level != assess.Stop:
		return []string{"ask_the_landlord"}
	}
	first, otherwise := "have_it_struck", "look_elsewhere"
	if broken {
		first = "pay_off_first"
	} else if alarm.Type == compare.NewOwner {
		first = "sign_with_owner"
	}
	if stage.Signed() {
		otherwise = "counsel_before_balance"
	}
	return []string{first, otherwise}
}
