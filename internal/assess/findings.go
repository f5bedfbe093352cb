package assess

import (
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func (v adviser) findings() []Finding {
	findings := []Finding{}
	for _, h := range v.hits {
		findings = append(findings, Finding{
			ID: h.check.id, Level: h.level, Title: v.title(h),
			Why: locale.Sentences(v.Say(h.key("why"), h.args), h.note), Action: v.advice(h),
			Figures: h.figures, Evidence: append([]property.Evidence{}, h.evidence...),
		})
	}
	return findings
}

func (a *situation) title(h hit) string { return a.OnWord(a.Say(h.key("title"), h.args), h.onWord) }

// key returns the catalogue's key for a part of a hit's text.
func (h hit) key(part string) string {
	if key := h.check.id + "." + h.variant + "." + part; wording.Has(key) {
		return key
	}
	return h.check.id + "." + part
}

// advice returns a finding's own until the contract is signed. After that it is the finding's for the stage,
// as id.balance or id.living, if it has one, and otherwise its topic's.
func (v adviser) advice(h hit) string {
	stage := "balance"
	if v.Stage.MovedIn() {
		stage = "living"
	}
	switch key := h.key("action"); {
	case v.met != nil && h.level != Info && !v.met.found(h.check.id):
		return v.Say("advice.promised", nil)
	// The rest would tell them to stay.
	case v.MovedOut() && h.check.topic != anyStage:
		return v.Say("advice.moved_out", nil)
	case !v.Stage.MovedIn() && h.check.topic == aboutMoney && !wording.Has(key):
		if v.level() == Danger && !v.loweringHelps() {
			return v.Say("advice.not_enough", nil)
		}
		return v.Say("advice."+string(v.moneyNeed()), nil)
	case !v.Stage.MovedIn() && v.smallRent() && needOf[h.check.id] == strikeEntries && len(v.oddEntries()) == 0:
		return v.Say("mortgage.small_rent.action", nil)
	case v.Stage == terms.BeforeContract:
		return v.Say(key, h.args)
	case wording.Has(h.key(stage)):
		return v.Say(h.key(stage), h.args)
	case h.check.topic == anyStage:
		return v.Say(key, h.args)
	case h.level == Info:
		return v.Say("advice.nothing_now", nil)
	}
	return v.Say("advice."+string(h.check.topic)+"."+stage, nil)
}
