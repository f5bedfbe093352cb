package lease

import (
	"cmp"
	"fmt"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Step is one thing for the tenant to do. Its words hold no address and no sum.
type Step struct {
	ID    string     `json:"id"`
	Due   civil.Date `json:"due"`
	Title string     `json:"title"`
	Why   string     `json:"why"`
	Done  bool       `json:"done"`
	// Until is the last day on which it is worth a reminder.
	Until civil.Date `json:"until"`
	// NeedsCopy marks a step that a fresh copy of the registry ticks off.
	NeedsCopy bool `json:"needsCopy"`
	// IfUnpaid marks one that applies only if the deposit is late.
	IfUnpaid bool `json:"ifUnpaid"`

	// RemindOn are the days of its reminders, in order.
	RemindOn []civil.Date `json:"-"`
	// kind names its wording, and name the step itself, whatever becomes of its day and its ID.
	kind, name string
	// moot marks one that a renewal has settled, which is listed only if it was done.
	moot bool
}

// Key includes the day, so that an open step whose day moves is reminded of again.
func (s Step) Key() string { return s.ID + "@" + s.Due.String() }

// rule is what steps of one kind share.
type rule struct {
	// leads are the days before it on which to remind, and lasts the days after it that it stays of use.
	leads []int
	lasts int
	// atOffice marks what is done at a counter, which a day off closes.
	atOffice, needsCopy, ifUnpaid bool
}

var rules = map[string]rule{
	"lease_report":             {leads: []int{21, 3}, lasts: 30},
	"tax_check":                {leads: []int{14, 3}, atOffice: true},
	"balance_day_copy":         {leads: []int{1, 0}, needsCopy: true},
	"move_in_report":           {leads: []int{1, 0}, lasts: 30, atOffice: true},
	"day_after_copy":           {leads: []int{0}, lasts: 14, needsCopy: true},
	"guarantee_deadline":       {leads: []int{30, 7}},
	"periodic_copy":            {leads: []int{0}, lasts: 60, needsCopy: true},
	"notice_opens":             {leads: []int{0}, lasts: 60},
	"notice_deadline":          {leads: []int{30, 14, 7, 1}},
	"renewal_copy":             {leads: []int{0}, lasts: 14, needsCopy: true},
	"renewal_report":           {leads: []int{30, 3}, lasts: 30},
	"guarantee_renewal":        {leads: []int{30, 7}},
	"lease_end":                {leads: []int{14, 0}},
	"registration_order":       {leads: []int{0}, lasts: 60, ifUnpaid: true},
	"registration_shown":       {leads: []int{0}, lasts: 60, ifUnpaid: true},
	"guarantee_claim_opens":    {leads: []int{0}, lasts: 30, ifUnpaid: true},
	"guarantee_claim_deadline": {leads: []int{14, 3}, ifUnpaid: true},
	"sue":                      {leads: []int{0}, lasts: 60, ifUnpaid: true},
	"erasure":                  {leads: []int{30, 7}},
}

func step(kind string, due civil.Date) Step {
	r := rules[kind]
	s := Step{
		ID: kind, kind: kind, name: kind, Due: due, Until: due.AddDays(r.lasts),
		NeedsCopy: r.needsCopy, IfUnpaid: r.ifUnpaid,
	}
	for _, lead := range r.leads {
		s.RemindOn = append(s.RemindOn, due.AddDays(-lead))
	}
	return s
}

// Steps returns the whole calendar in order of date.
func (l *Lease) Steps(lang locale.Language) (steps []Step) {
	for _, s := range l.allSteps() {
		if s.Done = l.done(s); !s.moot || s.Done && (!s.IfUnpaid || !l.Returned) {
			steps = append(steps, l.worded(s, lang))
		}
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return a.Due.Compare(b.Due) })
	return steps
}

// allSteps gives the steps of the latest term their plain IDs, and those of an earlier one its number too.
func (l *Lease) allSteps() []Step {
	steps := slices.Concat(l.movingIn(), l.periodicCopies())
	for n := range len(l.Renewals) + 1 {
		start, end, renewed := l.BalanceDate, l.EndDate, n < len(l.Renewals)
		var own []Step
		if n > 0 {
			start, own = l.Renewals[n-1].StartDate, renewing(l.Renewals[n-1])
		}
		if renewed {
			end = l.Renewals[n].StartDate.AddDays(-1)
		}
		for _, s := range slices.Concat(own, term(start, end), ifUnpaid(end)) {
			s.name = fmt.Sprint(s.kind, "_term_", n+1)
			s.moot = s.IfUnpaid && (renewed || l.Returned) || renewed && slices.Contains(endingKinds, s.kind)
			// Until the tenant says that they are unpaid, a suit is too far off to list.
			s.moot = s.moot || s.kind == "sue" && !l.Unpaid && !l.Ticks[fmt.Sprint("registration_order_term_", n+1)]
			if renewed {
				s.ID = s.name
			}
			steps = append(steps, s)
		}
	}
	return steps
}

// endingKinds are the steps about whether a term ends.
var endingKinds = []string{"notice_opens", "notice_deadline", "lease_end"}

func (l *Lease) worded(s Step, lang locale.Language) Step {
	key := s.kind
	if variant := key + "." + string(l.Options.TenantKind); messages.Has(variant + ".title") {
		key = variant
	}
	s.Title, s.Why = messages.Say(lang, key+".title", nil), messages.Say(lang, key+".why", nil)
	if rules[s.kind].atOffice && isDayOff(s.Due) {
		s.Why += " " + messages.Say(lang, "day_off", nil)
	}
	if stay := l.MayStayUntil(); !stay.IsZero() && slices.Contains(endingKinds, s.kind) {
		s.Why += " " + messages.Say(lang, "may_stay", locale.Args{"date": locale.Date(lang, stay)})
	}
	return s
}

func (l *Lease) movingIn() (steps []Step) {
	if !l.exemptFromReport() {
		steps = append(steps, step("lease_report", within(30, l.ContractDate)))
	}
	// The law allows 14 days for the 전입신고, but protection waits for it.
	return append(steps, step("tax_check", l.BalanceDate), step("balance_day_copy", l.BalanceDate),
		step("move_in_report", l.BalanceDate), step("day_after_copy", l.BalanceDate.AddDays(1)))
}

func (l *Lease) periodicCopies() (steps []Step) {
	for n := 1; matching(l.BalanceDate, 6*n).Before(l.EndDate); n++ {
		s := step("periodic_copy", matching(l.BalanceDate, 6*n))
		s.ID = fmt.Sprint(s.ID, "_", n)
		s.name, s.Until = s.ID, earlier(s.Until, l.EndDate)
		steps = append(steps, s)
	}
	return steps
}

func renewing(r Renewal) (steps []Step) {
	if r.PriceChanged {
		steps = append(steps, step("renewal_report", within(30, r.ContractDate)))
	}
	return append(steps, step("renewal_copy", r.ContractDate), step("guarantee_renewal", r.StartDate.AddDays(-1)))
}

// term has the deadlines of a term. They are counted backward or set by a guarantor, so no day off moves them.
func term(start, end civil.Date) []Step {
	days := end.DaysSince(start) + 1
	guarantee := step("guarantee_deadline", start.AddDays(max(days/2-1, 0)))
	if soon := start.AddDays(7); soon.Before(guarantee.RemindOn[0]) {
		// A guarantee covers nothing that happens before it is bought.
		guarantee.RemindOn = slices.Insert(guarantee.RemindOn, 0, soon)
	}
	steps := []Step{guarantee}
	if opens, deadline := NoticeWindow(end); !deadline.Before(start) {
		steps = append(steps, step("notice_opens", locale.Later(opens, start)), step("notice_deadline", deadline))
	}
	return append(steps, step("lease_end", end))
}

func ifUnpaid(end civil.Date) []Step {
	first := end.AddDays(1)
	afterAMonth := periodEnd(first, 1).AddDays(1)
	return []Step{
		step("registration_order", first),
		step("registration_shown", end.AddDays(14)),
		step("guarantee_claim_opens", afterAMonth),
		step("sue", afterAMonth),
		step("guarantee_claim_deadline", matching(end, 3).AddDays(-1)),
	}
}

// NextStep returns the ID of the step to do now, or "". Of those that are open and still of use it is the first
// whose reminders have begun, since a guarantee should not wait for its deadline, or else the first. After the end
// only the steps of an unpaid tenant count, and they are of use for as long as the deposit is owed.
func (l *Lease) NextStep(steps []Step, today civil.Date) (id string) {
	overdue := l.Stage(today) == terms.Overdue
	for _, s := range steps {
		if l.Returned || s.Done || s.IfUnpaid != overdue || !overdue && today.After(s.Until) {
			continue
		}
		if !s.RemindOn[0].After(today) {
			return s.ID
		}
		id = cmp.Or(id, s.ID)
	}
	return id
}
