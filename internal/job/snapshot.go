package job

import (
	"slices"
	"time"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Snapshot is a running job's state as its workflow sees it. Saves can overtake one another and a
// timed-out one can land late, so each carries the whole state. The phase of the highest revision
// counts, and the options of the highest version.
type Snapshot struct {
	Revision       int           `json:"revision"`
	Phase          Phase         `json:"phase"`
	Options        terms.Options `json:"options"`
	OptionsVersion int           `json:"optionsVersion"`
	// OptionsBy is who last changed the options.
	OptionsBy Actor `json:"optionsBy,omitempty"`
	// Reparsed names the options whose history has only their typed text, each with the version that set it.
	// The workflow had to parse them again, perhaps with another parser, so the job's own values count.
	Reparsed  map[string]int `json:"reparsed,omitempty"`
	UsesModel bool           `json:"usesModel,omitempty"`
	Page      int            `json:"page,omitempty"`
	Pages     int            `json:"pages,omitempty"`
}

// optionsOf returns a snapshot's options, with the job's own values for those that were parsed again.
func (j *Job) optionsOf(to Snapshot) terms.Options {
	options := to.Options
	for name, version := range to.Reparsed {
		if version <= j.OptionsVersion {
			options = options.With(j.Options, name)
		}
	}
	return options
}

// Contradicts reports whether a snapshot's workflow has forgotten a change of options that the job has,
// as it does when Temporal is restored from a backup older than the database.
func (j *Job) Contradicts(to Snapshot) bool {
	// An older snapshot may lack a change, unless the options were frozen when it was taken.
	if to.Revision < j.Revision && to.Phase != Analyzing {
		return false
	}
	return to.OptionsVersion < j.OptionsVersion ||
		to.OptionsVersion == j.OptionsVersion && j.optionsOf(to).Canonical() != j.Options.Canonical()
}

// Advance applies what is newer in a snapshot to a job that is not final, and adds the events that it implies.
func (j *Job) Advance(to Snapshot, now time.Time) {
	// The options do not go by revision: a workflow task that Temporal dropped may have used that number.
	optionsChanged := to.OptionsVersion > j.OptionsVersion
	if optionsChanged {
		j.Options, j.OptionsVersion = j.optionsOf(to), to.OptionsVersion
		// The job no longer answers the request that made it.
		j.Key = ""
	}
	if to.Revision > j.Revision {
		j.enter(to, now)
	}
	if optionsChanged {
		j.addEvent(Event{OptionsVersion: to.OptionsVersion}, "options_changed", nil, now)
	}
}

func (j *Job) enter(to Snapshot, now time.Time) {
	if to.Phase != j.Phase {
		j.Waiting = Waiting{}
		if j.Phase == AwaitingApproval {
			j.ApprovedAt = now
		}
	}
	j.Revision, j.Phase = to.Revision, to.Phase
	if to.Phase == AwaitingApproval {
		// A reservation that timed out may have committed, but its approver was told that it failed.
		j.ApprovedName = nil
	}
	// Reserving makes no event, so that refused approvals cannot lengthen the list.
	if to.Phase != j.Latest().Phase && to.Phase != Reserving {
		key := string(to.Phase)
		if to.Phase == Analyzing && !to.UsesModel {
			key = "analyzing_by_rules"
		}
		j.addEvent(Event{}, key, nil, now)
	}
	pageTold := slices.ContainsFunc(j.Events, func(e Event) bool { return e.Page >= to.Page })
	if to.Phase == Parsing && !pageTold {
		j.addEvent(Event{Page: to.Page, Pages: to.Pages}, "ocr", locale.Args{"page": to.Page, "pages": to.Pages}, now)
	}
}
