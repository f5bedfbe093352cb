package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// summary answers a tenant's questions in the order that they ask them: is it safe, whose is it,
// what is owed on it, what would I get back, and what now.
func (w wording) summary() string {
	key := "summary." + string(w.Report.SafetyLevel)
	if staged := key + "." + string(w.Report.Stage); messages.Has(staged) {
		key = staged
	}
	return sentences(w.say(key, nil), w.owners(), w.burdens(), w.recovery(), w.ceiling(), w.next())
}

func (w wording) next() string {
	level, citizen := w.Report.SafetyLevel, cmp.Or(w.Options.TenantKind, terms.Citizen) == terms.Citizen
	if level == assess.Unknown || w.unsigned() && (citizen || level != assess.Safe) {
		return w.say("summary.next."+string(level), nil)
	}
	return w.say("summary.next.actions", nil)
}

func (w wording) unsigned() bool { return w.Report.Stage == terms.BeforeContract }

func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// partlyRead reports whether what the reading lacks may not be taken as absent.
func (w wording) partlyRead() bool {
	return w.Report.SafetyLevel == assess.Unknown || len(w.Report.Doubts) > 0 ||
		slices.ContainsFunc(w.Report.Findings, func(f assess.Finding) bool { return f.ID == "incomplete_deed" })
}

func (w wording) owners() string {
	const mostNamed = 3
	if len(w.Facts.Readings) == 0 || w.partlyRead() {
		return ""
	}
	owners := assess.MainRegistry(w.Facts.Readings).Owners
	var names []string
	for _, owner := range owners[:min(len(owners), mostNamed)] {
		names = append(names, owner.Name)
	}
	switch {
	case len(owners) == 0:
		return ""
	case len(owners) > mostNamed:
		more := w.say("summary.more", locale.Args{"names": strings.Join(names, ", "), "count": len(owners) - mostNamed})
		return w.say("summary.owners", locale.Args{"names": more})
	case len(owners) > 1:
		return w.say("summary.owners", locale.Args{"names": w.list(names)})
	case owners[0].Since.IsZero():
		return w.say("summary.owner", locale.Args{"names": names[0]})
	}
	return w.say("summary.owner.since", locale.Args{"names": names[0], "date": w.date(owners[0].Since)})
}

func (w wording) burdens() string {
	var kinds []registry.RightKind
	for _, right := range w.Report.Rights {
		if !right.Own {
			kinds = append(kinds, right.Kind)
		}
	}
	switch {
	case w.partlyRead() && len(kinds) > 0:
		return w.say("summary.burdens.read", locale.Args{"list": w.tally(kinds)})
	case len(kinds) == 0 && (w.partlyRead() || w.Report.SafetyLevel == assess.Danger):
		return "" // beside a pending filing or a closed record, "no debts" would mislead
	case len(kinds) == 0:
		return w.say("summary.clear", nil)
	}
	text := w.say("summary.burdens", locale.Args{"list": w.tally(kinds)})
	if total := w.mortgaged(); total > 0 {
		return sentences(text, w.say("summary.mortgages", locale.Args{"amount": w.won(total)}))
	}
	return text
}

// mortgaged adds up the live mortgages, and gives 0 if one has no known sum.
func (w wording) mortgaged() (total int64) {
	for _, right := range w.Report.Rights {
		if right.Kind != registry.Mortgage {
			continue
		}
		if right.Amount == nil {
			return 0
		}
		total += *right.Amount
	}
	return total
}

func (w wording) recovery() string {
	switch deposit := w.Report.Deposit; {
	case deposit == nil && w.Report.SafetyLevel == assess.Caution:
		return w.say("summary.figures", nil)
	case deposit == nil:
		return ""
	case deposit.Shortfall == 0 && !deposit.UpperBound && deposit.NoSafeAmount && !w.Report.Stage.MovedIn():
		return w.say("summary.recovery.despite", locale.Args{"deposit": w.won(deposit.Amount)})
	}
	return w.Report.Deposit.Summary
}

// ceiling names a lower deposit, if one can still be agreed and would help.
func (w wording) ceiling() string {
	deposit := w.Report.Deposit
	if deposit == nil || !w.unsigned() || deposit.NoSafeAmount || deposit.MaxSafeDeposit == 0 ||
		deposit.MaxSafeDeposit >= deposit.Amount || w.Report.SafetyLevel == assess.Safe {
		return ""
	}
	return w.say("summary.ceiling", locale.Args{"amount": w.won(won.Down(deposit.MaxSafeDeposit))})
}
