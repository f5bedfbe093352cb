package home

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Said is what a tenant has said of a home. It has no asOf, which belongs to one job.
type Said struct {
	terms.Options
	Landlord string `json:"landlordName,omitempty"`
	// Accepted has the IDs of the alarms that they have chosen to live with.
	Accepted []string `json:"accepted,omitempty"`
}

// Answers are what a tenant has said, and which copies they have seen. Nothing here was read from a document but dates
// and numbers, so deleting a copy need not touch it.
type Answers struct {
	Said
	// First is the earliest copy, and Unsigned the last that they saw while they said that they had not signed.
	First    *property.Stamp `json:"first,omitempty"`
	Unsigned *property.Stamp `json:"unsigned,omitempty"`
	// Seen is the newest copy of each registry, and SeenLevel the standing on those. They keep a warning whose copy is
	// deleted.
	Seen      []property.Stamp   `json:"seen,omitempty"`
	SeenLevel assess.SafetyLevel `json:"seenLevel,omitempty"`
}

// On returns what they have said as it stands on a day, with the dates and the stage of any lease.
func (a Answers) On(l *lease.Lease, day civil.Date) Said {
	said := a.Said
	if l != nil {
		said.Options = l.Over(said.Options, day)
	} else if said.Stage == terms.BeforeContract && said.SignedOn(day) {
		said.Stage = terms.BeforeBalance
	}
	return said
}

// committed returns the moment after which a filing is an alarm.
func (a Answers) committed(signed civil.Date) auction.Moment {
	if signed.IsZero() {
		return cmp.Or(a.Unsigned, a.First, &property.Stamp{LastFiling: auction.Never}).Covers()
	}
	// What was filed on the day of signing is an alarm, unless they had seen it.
	morning := auction.Moment{Day: signed, Order: auction.StartOfDay}
	if a.Unsigned != nil && a.Unsigned.Day() == signed {
		return tenancy.Later(morning, a.Unsigned.Covers())
	}
	return morning
}

// Saw notes a copy that the tenant has had.
func (a *Answers) Saw(d Document) {
	if mark := d.mark(); a.First == nil || mark.Predates(*a.First) {
		a.First = &mark
	}
}

// ComparedWith notes that the tenant holds the home to an earlier copy, and to the promises that were made on it.
func (a *Answers) ComparedWith(earlier Document, promised terms.Options) {
	a.Saw(earlier)
	if mark := earlier.mark(); a.Unsigned != nil && mark.Predates(*a.Unsigned) {
		a.Unsigned = &mark
	}
	a.Options = a.WithPromisesOf(qualified(promised, earlier.Facts))
}

// Take adds what was said with a document. told is what its job had from this home and so is no news, which keeps an
// old answer from undoing a later one. Only a job that named the home can take back its signing,
// and not by leaving the stage unanswered.
func (a *Answers) Take(d Document, said, told Said, named bool, l *lease.Lease) {
	a.Saw(d)
	shown := a.On(l, d.Day)
	signed := shown.Stage.Signed() || shown.SignedOn(d.Day)
	mark := d.mark()
	if said.Stage == terms.BeforeContract && !signed && (a.Unsigned == nil || a.Unsigned.Predates(mark)) {
		a.Unsigned = &mark
	}
	// The copy on balance day is held to what the contract promises, though it comes without the contract.
	if said.Conditions == nil && !shown.Stage.MovedIn() && !said.Stage.MovedIn() &&
		property.ContractIn(d.Facts.Readings) != nil {
		said.Conditions = property.Of(d.Facts, law.Current).ContractPromises()
	}
	differs := said.Differences(shown.Options)
	news := pick.Where(said.Differences(told.Options), func(name string) bool {
		unsigns := name == "stage" && signed && !said.Stage.Signed() && (!named || said.Stage == "")
		return name != "asOf" && name != "conditions" && !unsigns && slices.Contains(differs, name)
	})
	given := qualified(said.Options, d.Facts)
	a.Options = a.With(given, news...)
	// A list counts before its total, and a raise is part of the deposit.
	for total, list := range map[string]string{"seniorDeposits": "otherTenants", "taxArrears": "taxes"} {
		if slices.Contains(news, total) {
			a.Options = a.With(given, list)
		}
	}
	if a.Deposit != nil && a.Raised() >= *a.Deposit {
		a.Raises = given.Raises
	}
	a.takePromises(said.Conditions, told.Conditions, given.Conditions)
	if said.Landlord != told.Landlord {
		a.Landlord = said.Landlord
	}
}

// takePromises withdraws only a promise that the job had from the home and has dropped. given is said, qualified.
func (a *Answers) takePromises(said, told, given []terms.Condition) {
	added := terms.Options{}
	for i, promise := range said {
		if !slices.ContainsFunc(told, promise.Equal) {
			added.Conditions = append(added.Conditions, given[i])
		}
	}
	if a.Conditions == nil && said != nil {
		a.Conditions = []terms.Condition{}
	}
	a.Conditions = pick.Where(a.Conditions, func(c terms.Condition) bool {
		sameEntry := func(other terms.Condition) bool { return other.Entry == c.Entry }
		dropped := slices.ContainsFunc(told, sameEntry) && !slices.ContainsFunc(said, sameEntry)
		return !dropped && !slices.ContainsFunc(added.Conditions, sameEntry)
	})
	a.Options = a.WithPromisesOf(added)
}

// Absorb adds the answers of another home that has turned out to be this one. Its own count first.
func (a *Answers) Absorb(other Answers) {
	a.Options = other.With(a.Options, a.Differences(terms.Options{})...).WithPromisesOf(other.Options)
	a.Landlord = cmp.Or(a.Landlord, other.Landlord)
	if other.Stage.Signed() && !a.Stage.Signed() {
		a.Stage = other.Stage
	}
	// The earlier commitment stands.
	if a.committed(civil.Date{}).Compare(other.committed(civil.Date{})) > 0 {
		a.First, a.Unsigned = other.First, other.Unsigned
	}
}

// qualified says which entries are the land's. A bare name that only the land has would otherwise pass to the building,
// once that has an entry of the same rank.
func qualified(o terms.Options, facts property.Facts) terms.Options {
	records := property.Records(facts.Readings)
	o.Conditions = slices.Clone(o.Conditions)
	for i, condition := range o.Conditions {
		kind, section, rank := condition.Entry.Parts()
		// Where the building's copy leaves out what was struck, the name may be that of a promise that was kept.
		mayBeStruck := !records[0].IsLand() && records[0].Copy.CurrentOnly
		if r, e := property.FindEntry(records, condition.Entry); kind == "" && e != nil && r.IsLand() && !mayBeStruck {
			o.Conditions[i].Entry = terms.Entry(string(registry.Land) + " " + section + " " + rank)
		}
	}
	return o
}
