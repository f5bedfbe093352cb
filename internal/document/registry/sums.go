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
	// partial is set if the text has a part that won does not count, or counts at an old rate of exchange.
	partial bool
	printed string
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
		found.won, found.partial = amountOwed(printed.s, hasSuffix(f.label, "보증금", "전세금"))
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
	// uncounted matches money that is not in won, or has no figure, once the amounts and brackets are taken out.
	uncounted = regexp.MustCompile(`\d,\d{3}|통화|화금?\d|[A-Z]{3}\d|\d(?:불|달러|엔|위안|유로)|이자|손해금`)
	// converted is the wording before the worth in won of a foreign amount, and extra that of a sum on top of another.
	converted = regexp.MustCompile(`\([^()]*(?:환산|한화|원화)[^()]*$`)
	extra     = regexp.MustCompile(`\([^()]*원[^()]*(?:별도|제외|외에)`)
	// renewal is the wording of a lease's later rounds, each of which replaces the last.
	renewal = regexp.MustCompile(`\d차|증액|감액|변경|갱신|연장|재계약`)
)

// amountOwed returns what a text with several amounts comes to, or nil if any is unreadable. Those joined by
// "and" add up, as do those in a list of debts. Any other should be a part or a round, so the largest is owed.
func amountOwed(s string, deposit bool) (owed *int64, partial bool) {
	var largest, run, all int64
	end, rounds := -1, deposit && renewal.MatchString(s)
	for _, at := range amounts.FindAllStringIndex(s, -1) {
		amount, err := won.Parse(s[at[0]:at[1]])
		if err != nil {
			return nil, false
		}
		largest = max(largest, amount)
		between := squeeze(withoutBrackets(s[max(end, 0):at[0]]))
		if before := s[:at[0]]; strings.Count(before, "(") > strings.Count(before, ")") &&
			(!converted.MatchString(before) || !hasDigit(between)) {
			continue
		}
		switch {
		case end >= 0 && !rounds && joining.MatchString(between), end >= 0 && !deposit && listing.MatchString(between):
			run += min(amount, math.MaxInt64-run)
		default:
			run = amount
		}
		end, largest, all = at[1], max(largest, run), all+min(amount, math.MaxInt64-all)
	}
	if largest == 0 {
		return nil, false
	}
	// What is left over is nothing, or the same sum again or broken down.
	left := all - largest
	rest := squeeze(amounts.ReplaceAllString(withoutBrackets(s), "원"))
	return &largest, !rounds && left > 0 && left != largest || uncounted.MatchString(rest) || extra.MatchString(s) ||
		joining.MatchString(squeeze(withoutBrackets(s[max(end, 0):])))
}
