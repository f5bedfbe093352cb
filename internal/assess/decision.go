package assess

import (
	"cmp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Decision is what a good adviser would say, on one page.
type Decision struct {
	Outcome Outcome `json:"outcome"`
	// Level is the verdict in whose colour it is drawn, and Label that verdict's name.
	Level SafetyLevel `json:"level"`
	Label string      `json:"label"`
	// Title is the outcome in words, and Reason says why in one sentence.
	Title  string `json:"title"`
	Reason string `json:"reason"`
	// AsPromised is set when it rests on Report.IfConditionsMet, whose findings and figures are then the ones to show.
	AsPromised bool `json:"asPromised"`
	// Conditions are the terms to insist on and the things to find out, under ConditionsTitle.
	ConditionsTitle string `json:"conditionsTitle"`
	Conditions      []Item `json:"conditions"`
	// Facts are what would come back, the deposit to ask for, the guarantee and the fee, where each can be said.
	Facts []Fact `json:"facts"`
	// SafeDeposit is the largest deposit that would be SAFE with all else unchanged, or null if none would be.
	SafeDeposit *int64 `json:"safeDeposit"`
	// Offer is that deposit with a rent for the rest; absent unless the one that was asked is larger.
	Offer *Offer `json:"offer,omitempty"`
	// BrokerFee is the most that a broker may charge the tenant, before VAT; absent once they have moved in.
	BrokerFee int64 `json:"brokerFee,omitempty"`
	// Premium is roughly what HUG would charge for two years; absent unless it might insure the deposit.
	Premium int64 `json:"premium,omitempty"`
	// NextSteps are at most three.
	NextSteps []Item `json:"nextSteps"`
}

// Item is a condition or a step.
type Item struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Fact is a labelled figure, as it is to be shown.
type Fact struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Outcome is the decision in a word.
type Outcome string

// The outcomes before the balance is paid, and after.
const (
	Go       Outcome = "go"
	GoIf     Outcome = "go_if"
	FindOut  Outcome = "find_out"
	DoNotPay Outcome = "do_not_pay"

	NothingToDo Outcome = "nothing_to_do"
	StayAlert   Outcome = "stay_alert"
	ActNow      Outcome = "act_now"
)

// outcomeAt is the outcome of a verdict about which no more is known.
func outcomeAt(level SafetyLevel, movedIn bool) Outcome {
	if movedIn {
		return cmp.Or(map[SafetyLevel]Outcome{Safe: NothingToDo, Danger: ActNow}[level], StayAlert)
	}
	return cmp.Or(map[SafetyLevel]Outcome{Safe: Go, Danger: DoNotPay}[level], FindOut)
}

// Level returns the verdict that goes with an outcome, short of UNKNOWN.
func (o Outcome) Level() SafetyLevel {
	return cmp.Or(map[Outcome]SafetyLevel{Go: Safe, NothingToDo: Safe, DoNotPay: Danger, ActNow: Danger}[o], Caution)
}

// With returns the graver of an outcome and the level of a comparison, which is empty if there is none.
func (o Outcome) With(changes Level) Outcome {
	if level := o.Level().With(changes); o != "" && level != o.Level() {
		return outcomeAt(level, o == NothingToDo || o == StayAlert)
	}
	return o
}

// adviser puts a judgement into words.
type adviser struct {
	judgement
	// limit is its safeDeposit.
	limit *int64
	// promised is set if it is of the registry without these burdens. met is set if that other one decides.
	promised []property.Burden
	met      *judgement
}

const (
	mostSteps = 3
	// premiumYears is the usual term.
	premiumYears = 2
)

func (v adviser) outcome() Outcome {
	outcome := outcomeAt(v.level(), v.Stage.MovedIn())
	// These lose a right by the day, though the sums may be sound.
	urgent := []string{"deposit_overdue", "no_fixed_date", "sold_for_the_deposit", "moved_out"}
	switch {
	case outcome == StayAlert && slices.ContainsFunc(urgent, v.found):
		return ActNow
	case outcome == Go || outcome == FindOut:
		if needs := v.needs(); len(needs) > 0 && needs[0].isTerm() && !v.anyHides(aDebt|aTax|theValue) {
			return GoIf
		}
	}
	return outcome
}

func titleOf(w wording.Wording, outcome Outcome, stage terms.Stage) string {
	key := "decision." + string(outcome)
	if stage == terms.BeforeBalance {
		key += ".balance"
	}
	return w.Say(key, nil)
}

func (v adviser) decide() Decision {
	outcome := v.outcome()
	d := Decision{
		Outcome: outcome, Level: outcome.Level(), Title: titleOf(v.Wording, outcome, v.Stage), Reason: v.reason(),
		Conditions: v.conditions(), ConditionsTitle: v.Say("decision.questions", nil), Facts: v.facts(),
		Offer: v.offer(), BrokerFee: v.brokerFee(), Premium: v.premium(), NextSteps: []Item{},
	}
	// An urgent step does not make a sound deposit a lost one.
	if level := v.level(); level == Unknown || outcome == ActNow {
		d.Level = level
	}
	d.Label = v.Say("verdict."+string(d.Level), nil)
	if outcome == GoIf {
		d.ConditionsTitle = v.Say("decision.terms", nil)
	} else if slices.ContainsFunc(d.Conditions, func(c Item) bool { return need(c.ID).isTerm() }) {
		d.ConditionsTitle = v.Say("decision.questions_and_terms", nil)
	}
	if stops := v.at(Stop); outcome == DoNotPay && stops[0].check.topic != aboutMoney {
		d.NextSteps = append(d.NextSteps, Item{ID: stops[0].check.id, Text: v.advice(stops[0])})
	}
	for _, t := range v.todos() {
		if !t.later && len(d.NextSteps) < mostSteps {
			d.NextSteps = append(d.NextSteps, stepsOf(v.Wording, t.id)...)
		}
	}
	return d
}

// reason names the finding that decides, or else says why none does.
func (v adviser) reason() string {
	hits := v.at(Stop)
	if len(hits) == 0 {
		hits = v.at(Warn)
	}
	switch {
	case v.level() == Unknown:
		return v.Say("headline.unknown", nil)
	case v.level() == Safe:
		return v.whySafe()
	case len(hits) == 0 && v.deposit != nil:
		return v.sayUnknowns(v.whyLess(v.deposit.SalePrice))[0]
	case len(hits) == 0 && v.Options.Deposit == nil:
		return v.Say("headline.no_deposit", nil)
	case len(hits) == 0:
		return v.Say("headline.no_price", nil)
	}
	first, key := hits[0], "headline.title"
	switch {
	case first.level == Stop && len(v.promised) > 0:
		key = "headline.title.though_promised"
	case first.level == Stop && len(hits) > 1 && v.blocked():
		key = "headline.title.of_several"
	case v.outcome() == FindOut:
		first = *cmp.Or(v.needs()[0].by, &first)
	}
	return v.Say(key, locale.Args{"title": v.title(first), "count": len(hits)})
}

func (v adviser) whySafe() string {
	switch {
	case len(v.promised) > 0:
		return v.Say("headline.safe.promised", nil)
	case v.deposit == nil:
		return v.Say("headline.safe.any_price", nil)
	}
	key := "headline.safe"
	if v.price.source != fromPrice {
		key = "headline.safe.estimated"
	}
	return v.Say(key, locale.Args{"price": v.Won(won.Down(v.price.value))})
}

func (v adviser) facts() []Fact {
	facts := []Fact{}
	add := func(id, key string, onWord bool, args locale.Args) {
		text := v.OnWord(v.Say("fact."+id+"."+key, args), onWord)
		facts = append(facts, Fact{ID: id, Label: v.Say("fact."+id, nil), Text: text})
	}
	// Beside "do not pay", any sum that would come back reads as a go-ahead.
	if v.blocked() && !v.Stage.MovedIn() {
		return facts
	}
	if d := v.deposit; d != nil {
		recovery, _ := v.Split(d.Amount, d.ExpectedRecovery, d.UpperBound)
		key := v.recoveryKey()
		add("recovery", key, v.recoveryOnWord() && key != "unknown",
			locale.Args{"recovery": recovery, "price": v.Won(won.Down(d.Price))})
	}
	if limit := v.limitToAsk(); limit != nil {
		add("limit", "up_to", v.onLandlordsWord(), locale.Args{"limit": v.Won(*limit)})
	}
	if offer := v.offer(); offer != nil {
		key := "rent"
		if offer.Rent == 0 {
			key = "more_rent"
		}
		add("offer", key, v.onLandlordsWord(), locale.Args{
			"rent": v.Won(cmp.Or(offer.Rent, offer.MoreRent)), "rate": v.Rate(offer.ConversionRate),
		})
	}
	if v.Options.Deposit != nil && v.Stage != terms.Overdue && !v.blocked() && !v.short() {
		key := v.guaranteeKey()
		add("guarantee", key, v.onLandlordsWord() && key == "likely", locale.Args{"premium": v.Won(v.premium())})
		if v.Stage.MovedIn() {
			facts[len(facts)-1].Label = v.Say("fact.guarantee.if_new", nil)
		}
	}
	if fee := v.brokerFee(); fee > 0 && v.outcome() != DoNotPay {
		add("broker_fee", "up_to", false, locale.Args{"fee": v.Won(fee)})
	}
	return facts
}

// limitToAsk is nil once it is too late to, and beside a promise that makes the deal safe.
func (v adviser) limitToAsk() *int64 {
	if v.Stage.MovedIn() || len(v.promised) > 0 && v.level() == Safe {
		return nil
	}
	return v.shownLimit()
}

func (v adviser) recoveryKey() string {
	switch d := v.deposit; {
	case d.ExpectedRecovery == 0:
		return "nothing"
	case v.anyHides(theStanding), d.UpperBound && d.Shortfall == 0:
		return "unknown"
	case d.Shortfall > 0:
		return "part"
	case v.Has(registry.Auction, registry.PublicSale):
		return "if_claimed"
	case v.someUnaccounted() && !v.coveredAsSmall():
		return "if_listed"
	case !v.holdsAtLow():
		return "if_price"
	}
	return "whole"
}

func (v adviser) guaranteeKey() string {
	priced := slices.ContainsFunc(v.guarantee.Criteria, func(c Criterion) bool {
		return c.ID == "total_debt" && c.Outcome == Met
	})
	switch {
	case v.insurable() && v.overCapOnly():
		return "over_cap"
	case v.guarantee.Outcome == NotMet:
		return "refused"
	case v.premium() == 0:
		return "unknown"
	case priced && v.insurableAtAnyLikelyPrice() && (v.level() == Safe || v.outcome() == GoIf):
		return "likely"
	}
	return "possible"
}

func (v adviser) premium() int64 {
	d := cmp.Or(v.deposit, v.lowDeposit())
	if d == nil || !v.insurable() || v.overCapOnly() || v.blocked() {
		return 0
	}
	price := cmp.Or(v.hugsPrice().value, d.Price)
	rate := v.Law.Guarantee.YearlyRate(d.Amount, d.SeniorClaims, price, v.Use.Kind == use.Apartment)
	return won.Up(fraction(d.Amount, rate*premiumYears))
}
