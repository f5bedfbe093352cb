package registry

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/won"
)

// sum is an amount of money as a row states it.
type sum struct {
	// won is nil if the amount is unreadable or foreign.
	won                             *int64
	stated, foreign, struck, unsure bool
	printed                         string
}

// readSum reads the amount in a field with a money label.
func readSum(f field) sum {
	printed := f.value.prose()
	found := sum{stated: true, struck: true, unsure: printed.marked(markUnsure)}
	if live := printed.live(); hasDigit(live.s) && !printed.struck() || strings.Contains(live.s, "원") {
		printed, found.struck = live, false
	} else if !printed.marked(markStruck) {
		found.struck = false
	}
	found.printed = printed.s
	amount, err := won.Parse(printed.s)
	switch {
	case squeeze(printed.s) == "없음":
		found.stated = false
	case err == nil:
		found.won = &amount
	case errors.Is(err, won.ErrForeign):
		found.foreign = true
	default:
		found.won = amountOwed(printed.s, hasSuffix(f.label, "보증금", "전세금"))
	}
	return found
}

const numerals = `일이삼사오육칠팔구십백천만억`

var (
	// amounts never run from numerals into digits but after 금, since a name may end in one: 박보천 2,000원.
	amounts = regexp.MustCompile(`(?:금 ?[\d` + numerals + `][ ,.\d` + numerals + `]*|\d[ ,\d` + numerals + `]*|[` +
		numerals + `]+[만억] ?)원`)
	// What stands between two amounts that are both owed.
	joining = regexp.MustCompile(`^정?,?(?:및|과|와|\+|그리고)`)
	listing = regexp.MustCompile(`^정?,?$`)
	// renewal is the wording of a lease's later rounds, each of which replaces the last.
	renewal = regexp.MustCompile(`\d차|증액|감액|변경|갱신|연장|재계약`)
)

// amountOwed returns what a text with several amounts comes to, or nil if any is unreadable. Those joined by
// "and" add up, as do those in a list of debts. Any other is a part or a round, so the largest is owed.
func amountOwed(s string, deposit bool) *int64 {
	var largest, run int64
	end, rounds := -1, deposit && renewal.MatchString(s)
	for _, at := range amounts.FindAllStringIndex(s, -1) {
		amount, err := won.Parse(s[at[0]:at[1]])
		if err != nil {
			return nil
		}
		largest = max(largest, amount)
		if before := s[:at[0]]; strings.Count(before, "(") > strings.Count(before, ")") {
			continue
		}
		between := squeeze(withoutBrackets(s[max(end, 0):at[0]]))
		switch {
		case end >= 0 && !rounds && joining.MatchString(between), end >= 0 && !deposit && listing.MatchString(between):
			run += min(amount, math.MaxInt64-run)
		default:
			run = amount
		}
		end, largest = at[1], max(largest, run)
	}
	if largest == 0 {
		return nil
	}
	return &largest
}
