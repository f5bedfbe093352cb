package registry

import (
	"slices"
	"strconv"
	"strings"
)

// readRank returns a 순위번호 such as 7-1-1, less the "(전 3)" that may follow, and whether it is
// struck. Rights filed together share a number and are told apart as 2(1) and 2(2).
func readRank(c cell, recognised bool) (rank string, struck bool) {
	printed := c.squeezed()
	figures := printed.s
	if recognised {
		figures = repairFigures(figures)
	}
	length := len(figures) - len(strings.TrimLeft(figures, "0123456789-"))
	struck = printed.slice(0, min(length, len(printed.s))).struck()
	for rest := figures[length:]; strings.HasPrefix(rest, "(") && startsWithDigit(rest[1:]); {
		if _, rest = leadingNumber(rest[1:]); !strings.HasPrefix(rest, ")") {
			break
		}
		rest = strings.TrimLeft(rest[1:], "0123456789-")
		length = len(figures) - len(rest)
	}
	rank, rest := figures[:length], figures[length:]
	if recognised && struck {
		// Parts of the strike pass for more hyphens.
		rank = strings.Join(strings.FieldsFunc(rank, func(char rune) bool { return char == '-' }), "-")
	}
	const longestRank = 24
	if !startsWithDigit(rank) || len(rank) > longestRank || strings.HasSuffix(rank, "-") ||
		rest != "" && rest[0] != '(' && !recognised {
		return "", printed.struck()
	}
	return rank, struck
}

// parentRank returns the rank that a 부기 rank hangs from, or "" for a main rank.
func parentRank(rank string) string { return rank[:max(0, strings.LastIndexByte(rank, '-'))] }

// namedRanks returns the ranks of its own section that a 등기목적 names: 3번, 4-1번, 1,2번, 1번내지3번.
func namedRanks(purpose string, section Section) []string {
	var ranks []string
	for done := 0; ; {
		length := strings.Index(purpose[done:], "번")
		if length < 0 {
			return ranks
		}
		before, after := purpose[done:done+length], purpose[done+length+len("번"):]
		lead := strings.TrimRight(before, "0123456789-,.·()")
		list := before[len(lead):]
		if strings.HasSuffix(lead, "분의") {
			_, list, _ = strings.Cut(list, ",") // The list runs on from a share: 4분의1,2번.
		}
		// In 5번2번○○○지분압류 only the first number is the entry; the second says whose share it was on.
		nested := done > 0 && lead == "" && startsWithDigit(list) && strings.Contains(after, "지분")
		bracketed := strings.Count(list, "(") > strings.Count(list, ")")
		foreign := hasSuffix(lead, "갑구", "을구") && !strings.HasSuffix(lead, string(section))
		former := strings.HasSuffix(lead, "전") && !hasSuffix(lead, "이전", "보전") && startsWithDigit(list)
		done += length + len("번")
		if nested || bracketed || foreign || former {
			continue
		}
		if lead == "내지" && len(ranks) > 0 {
			ranks = append(ranks, ranksBetween(ranks[len(ranks)-1], list)...)
		}
		for rank := range strings.FieldsFuncSeq(list,
			func(char rune) bool { return strings.ContainsRune(",.·", char) }) {
			if rank = strings.TrimLeft(rank, ")-"); startsWithDigit(rank) {
				ranks = append(ranks, rank)
			}
		}
		if twin := twinMark(after); twin != "" && len(ranks) > 0 {
			ranks[len(ranks)-1] += twin
		}
	}
}

// twinMark returns the "(2)" that s begins with, if it does.
func twinMark(s string) string {
	if rest, ok := strings.CutPrefix(s, "("); ok && startsWithDigit(rest) {
		if _, rest = leadingNumber(rest); strings.HasPrefix(rest, ")") {
			return s[:len(s)-len(rest)+1]
		}
	}
	return ""
}

// ranksBetween returns the main ranks strictly between two others.
func ranksBetween(first, last string) []string {
	const longestRun = 200
	from, _ := leadingNumber(first)
	to, _ := leadingNumber(last)
	var ranks []string
	for rank := from + 1; rank < to && to-from <= longestRun; rank++ {
		ranks = append(ranks, strconv.Itoa(rank))
	}
	return ranks
}

// checkRanks doubts a section whose ranks do not rise one by one, since a row may then be lost.
func (r *reader) checkRanks(entries []*entry) {
	last := 0
	for i, e := range entries {
		main, rest := leadingNumber(e.Rank)
		switch {
		case e.Rank == "":
			r.doubtPage(doubtRowUnread, e.Page)
			last++
			continue
		case e.reprinted, i > 0 && entries[i-1].main.effect == restores &&
			slices.Contains(entries[i-1].main.named, e.Rank):
			continue
		case e.duplicate, main < last && e.parent == nil:
			r.doubtEntry(doubtRankOrder, e)
		case r.Copy.CurrentOnly:
		case main > last+1 || strings.Contains(rest, "-") && e.parent == nil:
			r.doubtEntry(doubtRankGap, e)
		}
		last = max(last, main)
	}
}
