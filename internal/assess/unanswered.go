package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Unanswered is something that was not said, with what the report took in its place and what knowing would change.
type Unanswered struct {
	// ID is the name of an option, or land or ledger for a document.
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// gap is a question that may have gone unanswered.
type gap struct {
	id   string
	open bool
	// entries are those that it is about.
	entries []property.Burden
	// suppose, if set, gives the answer whose outcome is worth showing.
	suppose func(*terms.Options)
	// promised says that the outcome is that of the registry as promised, not as it stands.
	promised bool
	// assumed, if not 0, is the sum that the report took in its place.
	assumed int64
}

func (j judgement) gaps() []gap {
	t, movedIn, debts := j.Options, j.Stage.MovedIn(), j.debts()
	leases := pick.Where(debts, property.Burden.IsLease)
	unpromised := pick.Where(debts, func(b property.Burden) bool {
		_, promised := j.PromisedCut(b)
		return !promised && !j.beyondAsking(b)
	})
	ranked := movedIn && !j.Left
	nonePromised := t.Conditions != nil && len(t.Conditions) == 0
	ownEntry := gap{
		id: "ownEntry", open: t.OwnEntry == "" && len(leases) > 0 && t.Stage != terms.BeforeContract, entries: leases,
	}
	if len(leases) == 1 {
		ownEntry.suppose = func(t *terms.Options) { t.OwnEntry = leases[0].Name() }
	}
	return []gap{
		{id: "stage", open: t.Stage == "" && !movedIn},
		{id: "deposit", open: t.Deposit == nil},
		{id: "rent", open: t.RentUnknown()},
		{id: "price", open: t.Price == nil && (j.deposit != nil || !j.surelyRepaid()), assumed: j.price.value},
		{id: "officialPrice", open: j.wantsOfficialPrice()},
		ownEntry,
		{id: "moveInDate", open: movedIn && t.MoveInDate == t.AsOf},
		{
			id: "fixedDate", open: ranked && t.FixedDate == terms.DayOrNone{} && j.Own == nil,
			suppose: func(t *terms.Options) { t.FixedDate.None = true },
		},
		{
			id: "wasOwner", open: len(j.SellersRivals()) > 0, entries: j.SellersRivals(),
			suppose: func(t *terms.Options) { t.WasOwner = new(true) },
		},
		{id: "movedOutDate", open: j.mayHaveLeft()},
		{id: "raises", open: ranked && t.Raises == nil && len(j.Burdens) > 0},
		{
			id: "conditions", open: !movedIn && !nonePromised && len(unpromised) > 0, entries: unpromised,
			promised: true,
			suppose: func(t *terms.Options) {
				all := slices.Clone(t.Conditions)
				for _, b := range unpromised {
					all = append(all, terms.Condition{Entry: b.Name()})
				}
				t.Conditions = all
			},
		},
		{
			id: "seniorDeposits", open: j.tenantsUnknown() && !j.short(),
			suppose: func(t *terms.Options) { t.SeniorDeposits = new(int64) },
		},
		{id: "taxArrears", open: j.seizedForTaxes() && j.DeclaredTaxes() == nil},
		{id: "land", open: j.LacksLand()},
		{id: "ledger", open: j.lacksLedger()},
		{id: "landlordName", open: t.LandlordName == ""},
	}
}

func (j judgement) unanswered() []Unanswered {
	list := []Unanswered{}
	for _, g := range pick.Where(j.gaps(), func(g gap) bool { return g.open }) {
		var names []string
		for _, b := range g.entries {
			names = append(names, j.EntryName(b.Record, b.Section, b.Rank, j.KindName(b.Kind)))
		}
		key := "unanswered." + g.id
		text := j.Say(key, locale.Args{"entries": j.List(names)})
		if g.assumed > 0 {
			text = j.Say(key+".assumed", locale.Args{"price": j.Won(won.Down(g.assumed))})
		}
		list = append(list,
			Unanswered{ID: g.id, Title: j.Say(key+".title", nil), Text: locale.Sentences(text, j.whatIf(g))})
	}
	return list
}

// whatIf gives the verdict under a gap's supposed answer, and the payout if that would be another.
func (a *assessment) whatIf(g gap) string {
	if g.suppose == nil {
		return ""
	}
	options := a.Options
	g.suppose(&options)
	home := a.Home
	if g.promised {
		home = tenancy.Of(home, options).WithConditionsMet()
	}
	then := judge(home, options)
	text := a.Say("unanswered."+g.id+".if", locale.Args{"verdict": then.label()})
	if then.deposit != nil && (a.deposit == nil || then.deposit.ExpectedRecovery != a.deposit.ExpectedRecovery) {
		return locale.Sentences(text, then.summarize())
	}
	return text
}
