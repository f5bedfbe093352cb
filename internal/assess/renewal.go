package assess

import (
	"cmp"
	"errors"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Demand is what a landlord asks for a further term.
type Demand struct {
	// A nil sum stays as it is.
	Deposit, Rent *int64
	Day           civil.Date
	// LastRaised is the day of any raise that the options do not show.
	LastRaised civil.Date
	// Unsettled says that the home has a warning which its facts do not show, so that no deposit is safe.
	Unsettled bool
}

// RenewalCheck answers a Demand.
type RenewalCheck struct {
	// WithinCap says whether the two sums together rise by no more than the cap. MaxDeposit is the most that it allows
	// beside the asked rent, and MaxRent the most beside the asked deposit.
	WithinCap      bool    `json:"withinCap"`
	MaxDeposit     int64   `json:"maxDeposit"`
	MaxRent        int64   `json:"maxRent"`
	ConversionRate float64 `json:"conversionRate"`
	// SafeDeposit is as in a Decision. AskBack is how much of today's deposit to ask for, and may be 0.
	SafeDeposit *int64 `json:"safeDeposit"`
	AskBack     int64  `json:"askBack"`
	// Raise is how much the deposit would rise by, and AheadOfRaise the known claims that would be paid before that.
	Raise        int64 `json:"raise"`
	AheadOfRaise int64 `json:"aheadOfRaise"`
	// Level is the verdict on the asked sums, and Headline the answer in a sentence or two.
	Level    SafetyLevel `json:"level"`
	Headline string      `json:"headline"`
	Answers  []Fact      `json:"answers"`
}

// renewal is a tenancy as it is, and as the landlord would have it.
type renewal struct {
	adviser
	Demand
	then       judgement
	now, asked law.Sums
	rate       law.Rate
	check      RenewalCheck
}

// ErrSumsUnknown means that the options lack the deposit, or the rent of a 월세.
var ErrSumsUnknown = errors.New("the sums of the present lease are not known")

// CheckRenewal takes options as Assess does. A day before the law's tables gives a *terms.FieldError.
func CheckRenewal(facts property.Facts, options terms.Options, demand Demand) (RenewalCheck, error) {
	j := judge(property.Of(facts, law.Current), options)
	now, known := j.sums()
	if !known {
		return RenewalCheck{}, ErrSumsUnknown
	}
	rate := j.Law.Conversion.On(demand.Day)
	if rate == 0 {
		since := locale.Args{"date": j.Law.Conversion.BaseRates[0].From}
		return RenewalCheck{}, terms.InField("asOf", wording.Refuse("invalid.before_conversion", since))
	}
	r := renewal{adviser: adviser{judgement: j, limit: j.safeDeposit()}, Demand: demand, now: now, rate: rate}
	r.asked = law.Sums{Deposit: *cmp.Or(demand.Deposit, &now.Deposit), Rent: *cmp.Or(demand.Rent, &now.Rent)}
	fixed := terms.DayOrNone{Day: locale.Later(demand.Day, j.Options.AsOf)}
	asked := j.Options.WithDeposit(r.asked.Deposit, fixed)
	asked.Rent = &r.asked.Rent
	r.then = judge(j.Home, asked)
	r.figure()
	r.answer()
	return r.check, nil
}

func (r *renewal) figure() {
	most, within := r.Law.RaiseCap.MostAfterRaise(r.now, r.asked, r.rate)
	c := RenewalCheck{
		WithinCap: within, MaxDeposit: max(most.Deposit, 0), MaxRent: max(most.Rent, 0),
		ConversionRate: r.rate.Fraction(), SafeDeposit: r.limit, Raise: max(r.asked.Deposit-r.now.Deposit, 0),
		Level: r.then.level(),
	}
	if c.Raise > 0 {
		c.AheadOfRaise = r.then.sale.seniorClaims(r.asked.Deposit)
	}
	if r.Unsettled {
		c.SafeDeposit, c.Level = nil, c.Level.With(Warn)
	}
	// Where no deposit is SAFE, what the sums would not repay is still worth asking for.
	if limit := r.shownLimit(); limit != nil {
		c.AskBack = max(r.now.Deposit-*limit, 0)
	} else if r.deposit != nil && !r.wantsOfficialPrice() && len(r.unknowns) == 0 {
		c.AskBack = max(r.now.Deposit-won.Down(r.largestRepaid()), 0)
	}
	r.check = c
}

func (r *renewal) answer() {
	c := &r.check
	opens, deadline := lease.NoticeWindow(r.Options.EndDate)
	args := locale.Args{
		"now": r.Sums(r.now.Deposit, r.now.Rent), "asked": r.Sums(r.asked.Deposit, r.asked.Rent),
		"cap": locale.Percent(r.Law.RaiseCap.Share), "rate": r.Rate(c.ConversionRate),
		"rise":       r.Rate(float64(r.rate.AsDeposit(r.asked))/float64(max(r.rate.AsDeposit(r.now), 1)) - 1),
		"maxDeposit": r.Won(c.MaxDeposit), "maxRent": r.Won(c.MaxRent), "raise": r.Won(c.Raise),
		"ahead":   r.OnWord(r.AtLeast(c.AheadOfRaise, r.anyHides(aDebt|aTax|aDeposit)), r.onLandlordsWord()),
		"cut":     r.Won(r.now.Deposit - r.asked.Deposit),
		"cutRent": r.Won(r.rate.RentFor(r.now.Deposit - r.asked.Deposit)),
		"safe":    r.OnWord(r.Won(won.OrZero(c.SafeDeposit)), r.onLandlordsWord()), "back": r.Won(c.AskBack),
		"backRent": r.Won(r.rate.RentFor(c.AskBack)), "opens": r.Date(opens), "deadline": r.Date(deadline),
		"earliest": r.Date(r.earliestRaise()), "copy": r.Date(r.CopyDate()),
		"verdict": r.Say("verdict."+string(c.Level), nil),
		"price":   r.Won(won.Down(r.price.value)),
	}
	say := func(statements ...wording.Conditional) string {
		return locale.Sentences(r.Applicable(statements, args)...)
	}
	c.Headline = say(r.headline()...)
	for _, part := range []struct{ id, text string }{
		{"cap", say(r.aboutTheCap()...)},
		{"when", say(r.aboutWhenItBinds(deadline)...)},
		{"conversion", say(r.aboutConversion()...)},
		{"rank", locale.Sentences(say(r.aboutRank()...), r.afterTheRaise())},
		{"safe", say(r.aboutSafety()...)},
		{"guarantor", say(r.aboutTheGuarantor()...)},
	} {
		if part.text != "" {
			c.Answers = append(c.Answers, Fact{ID: part.id, Label: r.Say("renewal."+part.id, nil), Text: part.text})
		}
	}
}

func (r *renewal) dearer() bool { return r.rate.AsDeposit(r.asked) > r.rate.AsDeposit(r.now) }

func (r *renewal) staleCopy() bool { return r.Day.DaysSince(r.CopyDate()) > property.FreshDays }

func (r *renewal) headline() []wording.Conditional {
	c := r.check
	return []wording.Conditional{
		{!c.WithinCap, "renewal.headline.over"},
		{c.WithinCap && r.dearer(), "renewal.headline.within"},
		{c.Raise > 0 && c.Level == Safe, "renewal.headline.raise_safe"},
		{c.Raise > 0 && c.Level != Safe, "renewal.headline.raise_unsafe"},
		{c.AskBack > 0, "renewal.headline.ask_back"},
		{c.Raise == 0 && c.AskBack == 0 && c.SafeDeposit != nil, "renewal.headline.safe"},
		{c.Raise == 0 && c.AskBack == 0 && c.SafeDeposit == nil, "renewal.headline.unsure"},
		{r.staleCopy(), "renewal.headline.stale"},
	}
}

func (r *renewal) aboutTheCap() []wording.Conditional {
	changes, hasRent := r.asked != r.now, r.now.Rent+r.asked.Rent > 0
	return []wording.Conditional{
		{r.dearer() && !hasRent, "renewal.cap.rise"},
		{r.dearer() && hasRent, "renewal.cap.rise_with_rent"},
		{changes && !r.dearer(), "renewal.cap.no_rise"},
		{changes && !hasRent, "renewal.cap.most"},
		{changes && hasRent && r.check.MaxRent > 0, "renewal.cap.most_rent"},
		{changes && hasRent && r.check.MaxDeposit > 0, "renewal.cap.most_deposit"},
	}
}

// earliestRaise is a year after the contract or the last raise, and zero if neither day is known.
func (r *renewal) earliestRaise() civil.Date {
	last := r.Options.ContractDate
	if last.IsZero() && r.Stage.MovedIn() {
		last = r.Options.MoveInDate
	}
	last = locale.Later(last, r.LastRaised)
	for _, raise := range r.Options.Raises {
		last = locale.Later(last, raise.FixedDate.Day)
	}
	if last.IsZero() {
		return last
	}
	return last.AddYears(1)
}

func (r *renewal) aboutWhenItBinds(deadline civil.Date) []wording.Conditional {
	registered, company := r.Notices(property.RentalWords) != nil, r.Options.TenantKind == terms.Company
	byDemand, dated := r.dearer() && !registered && !company, !r.Options.EndDate.IsZero()
	return []wording.Conditional{
		{r.dearer() && registered, "renewal.when.registered"},
		{r.dearer() && !registered && company, "renewal.when.company"},
		{byDemand, "renewal.when.demanded"},
		{byDemand && dated && !r.Day.After(deadline), "renewal.when.window"},
		{byDemand && dated && r.Day.After(deadline), "renewal.when.passed"},
		{r.dearer() && (registered || !company) && r.Day.Before(r.earliestRaise()), "renewal.when.too_soon"},
	}
}

func (r *renewal) aboutConversion() []wording.Conditional {
	converts := r.asked.Deposit < r.now.Deposit && r.asked.Rent > r.now.Rent
	return []wording.Conditional{
		{true, "renewal.conversion.rate"},
		{converts, "renewal.conversion.cut"},
		{converts && r.dearer(), "renewal.conversion.over"},
		{!converts && r.check.AskBack > 0, "renewal.conversion.back"},
	}
}

func (r *renewal) aboutRank() []wording.Conditional {
	raised := r.check.Raise > 0
	behind := r.check.AheadOfRaise > 0 || r.anyHides(aDebt|aTax|aDeposit)
	return []wording.Conditional{
		{raised && behind, "renewal.rank.behind"},
		{raised && !behind, "renewal.rank.first"},
		{raised, "renewal.rank.fixed_date"},
		{raised && r.coveredLess(), "renewal.rank.small_lost"},
		{r.asked.Deposit < r.now.Deposit || !raised && r.check.AskBack > 0, "renewal.rank.lowered"},
	}
}

// coveredLess reports whether the raise would take the deposit over the ceiling of a small one.
func (r *renewal) coveredLess() bool {
	days := []civil.Date{r.Options.AsOf}
	for _, b := range r.SecurityRights() {
		days = append(days, b.At.Day)
	}
	for _, day := range days {
		if ceiling := r.LimitOn(day).Ceiling; r.now.Deposit <= ceiling && r.asked.Deposit > ceiling {
			return r.SmallDepositBar() == ""
		}
	}
	return false
}

func (r *renewal) afterTheRaise() string {
	if r.check.Raise == 0 || r.then.deposit == nil || r.Unsettled {
		return ""
	}
	if r.then.level() == Safe {
		return r.then.summarize()
	}
	return locale.Sentences(r.Say("renewal.rank.then", nil), adviser{judgement: r.then}.reason(), r.then.summarize())
}

func (r *renewal) aboutSafety() []wording.Conditional {
	c := r.check
	needsPrice := !r.Unsettled && (r.wantsOfficialPrice() || r.deposit == nil && !r.surelyRepaid())
	shown := c.SafeDeposit != nil && r.shownLimit() != nil
	return []wording.Conditional{
		{r.price.value > 0, "renewal.safe.price"},
		{shown, "renewal.safe.limit"},
		{needsPrice && !shown, "renewal.safe.needs_price"},
		{!needsPrice && !shown, "renewal.safe.none"},
		{c.AskBack > 0 && shown, "renewal.safe.ask_back"},
		{c.AskBack > 0 && !shown, "renewal.safe.ask_back.at_least"},
		{c.AskBack > 0, "renewal.safe.or_leave"},
	}
}

func (r *renewal) aboutTheGuarantor() []wording.Conditional {
	raised := r.check.Raise > 0
	return []wording.Conditional{
		{true, "renewal.guarantor.extend"},
		{raised, "renewal.guarantor.raise"},
		{raised && r.then.guarantee.Outcome == NotMet, "renewal.guarantor.refused"},
		{!raised, "renewal.guarantor.no_raise"},
	}
}
