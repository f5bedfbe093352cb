package explain

import (
	"cmp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// What a model's IDs are printed as. A figure always comes with what it is of, and an entry with its date, sum and
// status, so that an ID in the wrong place still tells the truth about itself.

// addFigures offers no recovery and no safe deposit: those are not to be parted from their caveats.
func (b *briefing) addFigures() {
	b.brief.Figures = []string{}
	add := func(name, figure string) {
		printed := b.say("figure."+name, locale.Args{"figure": figure})
		b.brief.Figures = append(b.brief.Figures, b.masker.Refer(strings.ToUpper(name), printed))
	}
	if b.Options.Deposit != nil {
		add("deposit", b.won(*b.Options.Deposit))
	}
	if deposit := b.Report.Deposit; deposit != nil {
		add("price", b.won(deposit.Price))
	}
	if market := b.Report.Market; market != nil && market.Estimate != nil {
		add("market_estimate", b.won(won.Down(market.Estimate.Price)))
	}
	if market := b.Report.Market; market != nil && market.OfficialPrice != nil {
		add("official_price", b.won(market.OfficialPrice.Price))
	}
	if !b.Report.CopyDate.IsZero() {
		add("copy_date", b.date(b.Report.CopyDate))
	}
}

func (w wording) printEvent(event assess.Event) string {
	var details []string
	if event.Holder != "" {
		details = append(details, w.holder(event))
	}
	if !event.Date.IsZero() {
		details = append(details, w.say("event.filed", locale.Args{"date": w.date(event.Date)}))
	}
	key := "event.right"
	if event.Kind == assess.OwnershipEvent {
		key = "event.owner"
	}
	if amount := cmp.Or(event.CurrentAmount, event.Amount); amount != nil {
		details = append(details, w.say(key+".amount", locale.Args{"amount": w.won(*amount)}))
	}
	if event.Live {
		details = append(details, w.say(key+".live", nil))
	} else {
		details = append(details, w.say(key+".ended", nil))
	}
	return w.say("event", locale.Args{
		"kind": w.say("kind."+event.Kind, nil), "entry": w.entryName(event.Evidence),
		"details": strings.Join(details, ", "),
	})
}
