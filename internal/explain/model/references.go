package model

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
		printed := b.Say("figure."+name, locale.Args{"figure": figure})
		b.brief.Figures = append(b.brief.Figures, b.masker.Refer(strings.ToUpper(name), printed))
	}
	if b.Options.Deposit != nil {
		add("deposit", b.Won(*b.Options.Deposit))
	}
	if deposit := b.Report.Deposit; deposit != nil {
		add("price", b.Won(deposit.Price))
	}
	if market := b.Report.Market; market != nil && market.Estimate != nil {
		add("market_estimate", b.Won(won.Down(market.Estimate.Price)))
	}
	if market := b.Report.Market; market != nil && market.OfficialPrice != nil {
		add("official_price", b.Won(market.OfficialPrice.Price))
	}
	if !b.Report.CopyDate.IsZero() {
		add("copy_date", b.Date(b.Report.CopyDate))
	}
}

func (b *briefing) printEvent(event assess.Event) string {
	var details []string
	if event.Holder != "" {
		details = append(details, b.Holder(event))
	}
	if !event.Date.IsZero() {
		details = append(details, b.Say("event.filed", locale.Args{"date": b.Date(event.Date)}))
	}
	key := "event.right"
	if event.Kind == assess.OwnershipEvent {
		key = "event.owner"
	}
	if amount := cmp.Or(event.CurrentAmount, event.Amount); amount != nil {
		details = append(details, b.Say(key+".amount", locale.Args{"amount": b.Won(*amount)}))
	}
	if event.Live {
		details = append(details, b.Say(key+".live", nil))
	} else {
		details = append(details, b.Say(key+".ended", nil))
	}
	return b.Say("event", locale.Args{
		"kind": b.Say("kind."+event.Kind, nil), "entry": b.EntryName(event.Evidence),
		"details": strings.Join(details, ", "),
	})
}
