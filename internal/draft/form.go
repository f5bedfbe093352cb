package draft

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Case is a home, and what its tenant has said of it.
type Case struct {
	Facts property.Facts
	// Options are as for assess.Assess, on today.
	Options terms.Options
	// MovedIn is the day that the tenant gave. It is zero if the options have only a plan or a default.
	MovedIn civil.Date
	// Start is the lease's first day, or zero.
	Start civil.Date
}

// form is what a template sees. Its exported methods give values as they are to be written, and note each blank.
type form struct {
	*tenancy.Tenancy
	kind Kind
	lang locale.Language
	// in has what was typed, over what the case says.
	in inputs
	// Landlords are those whom the draft is against.
	Landlords []Person
	blanks    []Blank
	offered   []Input
}

func newForm(kind Kind, c Case, typed terms.Patch) (*form, error) {
	in, err := readInputs(typed)
	if err != nil {
		return nil, err
	}
	c.Options.AsOf = cmp.Or(in.dates["asOf"], c.Options.AsOf)
	// Every draft is for a tenant who has moved in.
	if !c.Options.Stage.MovedIn() && c.Options.Stage != "" {
		c.Options.Stage = terms.Living
	}
	f := &form{
		Tenancy: tenancy.Of(property.Of(c.Facts, law.Current), c.Options), kind: kind, lang: c.Options.Language, in: in,
		blanks: []Blank{}, offered: []Input{},
	}
	f.takeFacts(c)
	f.Landlords = f.findLandlords()
	if unpaid, deposit := f.in.amounts["unpaid"], f.in.amounts["deposit"]; unpaid != nil &&
		(*unpaid == 0 || deposit != nil && *unpaid > *deposit) && typed["unpaid"] != "" {
		return nil, invalid("unpaid", "unpaid", nil)
	}
	return f, nil
}

// takeFacts fills in what was not typed. An option's default is no fact.
func (f *form) takeFacts(c Case) {
	o, agreed := f.Options, assess.DatesOf(c.Facts)
	if f.OwnsA(registry.LeaseRegistration) {
		c.MovedIn = cmp.Or(c.MovedIn, f.Own.MovedInOn)
	}
	for id, day := range map[string]civil.Date{
		"asOf": o.AsOf, "contractDate": cmp.Or(o.ContractDate, agreed.ContractDate),
		"startDate": cmp.Or(c.Start, agreed.BalanceDate), "endDate": cmp.Or(o.EndDate, agreed.EndDate),
		"registrationDate": c.MovedIn, "possessionDate": c.MovedIn, "fixedDate": o.FixedDate.Day,
	} {
		f.in.dates[id] = cmp.Or(f.in.dates[id], day)
	}
	sums := f.in.amounts
	sums["deposit"] = cmp.Or(sums["deposit"], o.Deposit)
	sums["unpaid"] = cmp.Or(sums["unpaid"], sums["deposit"])
	if !o.RentUnknown() {
		sums["rent"] = cmp.Or(sums["rent"], o.Rent, new(int64))
	}
	for id, text := range f.auctionFacts() {
		f.in.texts[id] = cmp.Or(f.in.texts[id], text)
	}
}

// offer notes that the draft has a place for an input.
func (f *form) offer(id string) {
	input := Input{ID: id, Label: f.say("field."+id, nil), Type: inputTypes[id]}
	if input.Type != "" && !slices.Contains(f.offered, input) {
		f.offered = append(f.offered, input)
	}
}

func (f *form) say(key string, args locale.Args) string { return messages.Say(f.lang, key, args) }

// Blank marks a place to fill in.
func (f *form) Blank(id string) string {
	if blank := (Blank{id, f.say("field."+id, nil)}); !slices.Contains(f.blanks, blank) {
		f.blanks = append(f.blanks, blank)
	}
	return BlankOpens + messages.Say(locale.Korean, "field."+id, nil) + BlankCloses
}

// Has reports whether an input has a value.
func (f *form) Has(id string) bool {
	f.offer(id)
	return f.in.texts[id] != "" || !f.in.dates[id].IsZero() || f.in.amounts[id] != nil
}

// Value writes an input, or its blank.
func (f *form) Value(id string) string {
	switch {
	case !f.Has(id):
		return f.Blank(id)
	case inputTypes[id] == Date:
		return date(f.in.dates[id])
	case inputTypes[id] == Amount:
		return f.Won(*f.in.amounts[id])
	}
	return f.in.texts[id]
}

func date(day civil.Date) string { return locale.Date(locale.Korean, day) }

// Won writes a sum as a court expects it.
func (f *form) Won(amount int64) string { return won.InFigures(amount) }

// Rent writes the rent, or that there is none.
func (f *form) Rent() string {
	if rent := f.in.amounts["rent"]; f.Has("rent") && *rent == 0 {
		return "없음"
	}
	return "월 " + f.Value("rent")
}

// Partly reports whether some of the deposit has been returned.
func (f *form) Partly() bool {
	return f.Has("deposit") && *f.in.amounts["unpaid"] < *f.in.amounts["deposit"]
}

// FixedDates writes the 확정일자 of the deposit, and that of each raise.
func (f *form) FixedDates() string {
	dates := "없음"
	if f.Has("fixedDate") || !f.Options.FixedDate.None {
		dates = f.Value("fixedDate")
	}
	for _, raise := range f.Options.Raises {
		day := "없음"
		if !raise.FixedDate.Day.IsZero() {
			day = date(raise.FixedDate.Day)
		}
		dates += ", 증액분 " + won.InFigures(raise.Amount) + "은 " + day
	}
	return dates
}

// Part writes how much of the registry's property is let. A house's registry does not say.
func (f *form) Part() string {
	if f.Main.IsUnit() {
		return cmp.Or(f.in.texts["part"], "전부")
	}
	return f.Value("part")
}

// Drawing reports whether a court would want one, as it does of a part.
func (f *form) Drawing() bool {
	part := f.in.texts["part"]
	return part != "전부" && part != "전체" && (!f.Main.IsUnit() || part != "")
}

// Printed writes something from the registry on one line, or a blank if any of it was not read.
func (f *form) Printed(text, id string) string {
	unread := func(char rune) bool { return char == pdfpage.Unread || char == utf8.RuneError }
	if text = strings.Join(strings.Fields(text), " "); text == "" || strings.ContainsFunc(text, unread) {
		return f.Blank(id)
	}
	return text
}

// Place writes the home's address.
func (f *form) Place() string {
	place := f.Printed(f.Main.Property.Address, "home")
	if !f.Main.IsUnit() {
		return place + " (임차 부분: " + f.Part() + ")"
	}
	return place
}

// ended reports whether the lease's last day is known to have passed.
func (f *form) ended() bool {
	end := f.in.dates["endDate"]
	return !end.IsZero() && end.Before(f.Options.AsOf)
}

// Late reports whether a notice that arrives on the day of an input misses the deadline for ending the term.
func (f *form) Late(id string) bool {
	end := f.in.dates["endDate"]
	_, deadline := lease.NoticeWindow(end)
	return !end.IsZero() && f.in.dates[id].After(deadline)
}

// InterestFrom writes the day after the later of the lease's end and the handing over.
func (f *form) InterestFrom() string {
	if !f.Has("endDate") {
		return f.Blank("endDate") + " 다음 날"
	}
	return date(locale.Later(f.in.dates["endDate"], f.in.dates["handoverDate"]).AddDays(1))
}

// Percent writes a yearly rate.
func (f *form) Percent(rate float64) string { return locale.Percent(rate) }

// Fees are those of filing on paper. A letter has only its postage.
func (f *form) Fees() law.Fees {
	switch parties := 1 + len(f.Landlords); f.kind {
	case RegistrationOrder:
		return f.Law.Court.ForRegistrationOrder(parties)
	case PaymentOrder:
		fees := f.Law.Court.ForPaymentOrder(won.OrZero(f.in.amounts["unpaid"]), parties)
		if f.in.amounts["unpaid"] == nil {
			fees.Stamp, fees.Total = 0, fees.Service
		}
		return fees
	}
	return law.Fees{}
}
