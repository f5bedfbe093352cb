package job

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/terms"
)

// Inherited is what a job started from that its own request did not say.
type Inherited struct {
	Options  terms.Options `json:"options,omitzero"`
	Landlord string        `json:"landlord,omitempty"`
	// UniqueNumber is the registry that they were said of, if that was read.
	UniqueNumber string `json:"uniqueNumber,omitempty"`
	// HomeID is the home that has heard them already. Named says that the request named it.
	HomeID string `json:"homeId,omitempty"`
	Named  bool   `json:"named,omitempty"`
}

// aboutTheProperty are the options that say nothing of any other home.
var aboutTheProperty = []string{
	"price", "officialPrice", "seniorDeposits", "otherTenants", "taxArrears", "taxes", "conditions", "ownEntry",
	"wasOwner", "auctionRate", "asOf",
}

// ForAnotherHome reports whether the job, now that it has been read, turns out to have inherited from another home.
func (j *Job) ForAnotherHome() bool {
	from := j.Inherited
	return from.UniqueNumber != "" && j.UniqueNumber != "" && from.UniqueNumber != j.UniqueNumber &&
		(j.HomeID == "" || j.HomeID != from.HomeID)
}

// Strays names the options that it must then drop.
func (j *Job) Strays() (names []string) {
	given, changed := j.Options.Differences(terms.Options{}), j.Options.Differences(j.Inherited.Options)
	for _, name := range aboutTheProperty {
		if j.ForAnotherHome() && slices.Contains(given, name) && !slices.Contains(changed, name) {
			names = append(names, name)
		}
	}
	return names
}

// NewEntries returns the entries that some options of the job's name, less those that it had from a home. The copy
// that it is on may well leave those out.
func (j *Job) NewEntries(options terms.Options) terms.Options {
	if j.Inherited.HomeID == "" {
		return options
	}
	return options.NewEntries(j.Inherited.Options)
}
