package assess

import (
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Shown is a deposit's figures in words, rounded against the tenant and with their bounds. The page, the PDF and the
// terminal print them as they are.
type Shown struct {
	Deposit      string `json:"deposit"`
	Price        string `json:"price"`
	SalePrice    string `json:"salePrice"`
	SeniorClaims string `json:"seniorClaims"`
	DebtRatio    string `json:"debtRatio"`
	Recovery     string `json:"recovery"`
	Shortfall    string `json:"shortfall"`
	// BreakEven is empty where no price would surely do.
	BreakEven string `json:"breakEven,omitempty"`
	// Payout has a line for each of Deposit.Payout's, or none where a payout would mislead.
	Payout []ShownLine `json:"payout"`
	// Scenarios begin with today's price. There are none beside an unknown or a stop, which they would seem to answer.
	Scenarios []ShownScenario `json:"scenarios"`
}

// ShownLine is a payment. Claim is set if it is not paid whole.
type ShownLine struct {
	Label  string `json:"label"`
	Holder string `json:"holder,omitempty"`
	Tenant bool   `json:"tenant"`
	Paid   string `json:"paid"`
	Claim  string `json:"claim,omitempty"`
}

// ShownScenario is the outcome at one price.
type ShownScenario struct {
	Label    string `json:"label"`
	Recovery string `json:"recovery"`
	// Verdict says what is missing, or that nothing is.
	Verdict string `json:"verdict"`
	// Share is the part of the deposit that comes back, and Sure is false if that is only the best case.
	Share float64 `json:"share"`
	Sure  bool    `json:"sure"`
}

func (d *Deposit) show(w wording.Wording, blocked bool) Shown {
	s := Shown{
		Deposit: w.Won(d.Amount), Price: w.Won(won.Down(d.Price)), SalePrice: w.Won(won.Down(d.SalePrice)),
		SeniorClaims: w.AtLeast(d.SeniorClaims, d.SeniorClaimsLowerBound),
		DebtRatio:    w.Bounded("at_least", locale.Percent(d.DebtRatio), d.SeniorClaimsLowerBound),
		Payout:       []ShownLine{}, Scenarios: []ShownScenario{},
	}
	s.Recovery, s.Shortfall = w.Split(d.Amount, d.ExpectedRecovery, d.UpperBound)
	if d.MayGetNothing {
		if d.ExpectedRecovery > 0 {
			s.Recovery, s.Shortfall = w.Say("figure.unknown", nil), w.Say("figure.unknown", nil)
		}
		return s
	}
	if d.BreakEvenPrice > 0 {
		s.BreakEven = w.AtLeast(won.Up(d.BreakEvenPrice), d.BreakEvenLowerBound)
	}
	for _, line := range d.Payout {
		bestCase := d.UpperBound && line.Tenant || (d.UpperBound || d.SeniorClaimsLowerBound) && line.Kind == ownerLine
		s.Payout = append(s.Payout, line.show(w, bestCase))
	}
	if !d.UpperBound && !blocked {
		today := Scenario{Price: d.Price, ExpectedRecovery: d.ExpectedRecovery, Shortfall: d.Shortfall}
		for _, scenario := range append([]Scenario{today}, d.Scenarios...) {
			s.Scenarios = append(s.Scenarios, scenario.show(w, d.Amount))
		}
	}
	return s
}

// markOnWord marks the figures that have the landlord's total in them, and what comes back if that turns on it.
func (s *Shown) markOnWord(w wording.Wording, recovery bool) {
	figures := []*string{&s.SeniorClaims, &s.DebtRatio}
	if recovery {
		figures = append(figures, &s.Recovery, &s.Shortfall, &s.BreakEven)
	}
	for n := range s.Scenarios {
		figures = append(figures, &s.Scenarios[n].Verdict)
	}
	for n, line := range s.Payout {
		if line.Tenant && recovery {
			figures = append(figures, &s.Payout[n].Label)
		}
	}
	for _, figure := range figures {
		*figure = w.OnWord(*figure, *figure != "")
	}
}

// show is exact for a debt that is repaid whole. Any other payment is an estimate.
func (l PayoutLine) show(w wording.Wording, upperBound bool) ShownLine {
	shown, paid := ShownLine{Label: l.Label, Holder: l.Holder, Tenant: l.Tenant}, l.Paid
	if l.Paid < l.Claim {
		shown.Claim = w.Won(l.Claim)
	}
	if l.Paid < l.Claim || l.Kind == costsLine || l.Kind == ownerLine {
		paid = won.Down(paid)
	}
	shown.Paid = w.Bounded("at_most", w.Won(paid), upperBound && paid > 0)
	if l.Kind == unknownLine {
		shown.Paid = w.Say("figure.unknown", nil)
	}
	return shown
}

func (s Scenario) show(w wording.Wording, deposit int64) ShownScenario {
	recovery, shortfall := w.Split(deposit, s.ExpectedRecovery, s.UpperBound)
	label, verdict := "scenario.drop", "scenario.whole"
	if s.PriceDrop == 0 {
		label = "scenario.now"
	}
	if s.Shortfall > 0 {
		verdict = "scenario.short"
	} else if s.UpperBound {
		verdict = "scenario.unsure"
	}
	args := locale.Args{"drop": locale.Percent(s.PriceDrop), "price": w.Won(won.Down(s.Price)), "shortfall": shortfall}
	return ShownScenario{
		Label: w.Say(label, args), Recovery: recovery, Verdict: w.Say(verdict, args), Sure: !s.UpperBound,
		Share: 1 - float64(s.Shortfall)/float64(max(deposit, 1)),
	}
}
