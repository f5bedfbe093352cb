package registry

import (
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"
)

// party is a Party with what the ownership ledger needs.
type party struct {
	Party
	// share is nil if none is printed; badShare is set if one is printed but unreadable or struck.
	share    *big.Rat
	badShare bool
	unsure   bool
}

// mentionLabel is the label of someone who is named only in passing, as in 2번○○○지분압류.
const mentionLabel = "등기명의인"

// readParties returns everyone listed under a party label.
func readParties(all fields) []party {
	var parties []party
	for _, f := range all {
		if !slices.Contains(partyLabels, f.label) {
			continue
		}
		lines := f.value
		if len(lines) > 0 && lines[0].s == "(합유)" {
			lines, f.listed = lines[1:], true
		}
		for len(lines) > 0 {
			var p party
			if p, lines = readParty(lines, f.listed); p.Name != "" {
				p.Label, p.Corporate = f.label, isCorporate(p.Name, p.Number)
				parties = append(parties, p)
			}
		}
	}
	return parties
}

// readParty reads a share if there is one, a name, a number and an address, and returns the lines left.
func readParty(lines cell, listed bool) (p party, rest cell) {
	struckShare := false
	if startsShare(lines[0].s) {
		if at := strings.IndexAny(lines[0].s, "0123456789"); at >= 0 {
			struckShare = lines[0].slice(at, at+1).struck()
		}
		p.share, lines = readShare(lines)
		p.badShare = p.share == nil
		if len(lines) == 0 {
			return p, nil
		}
	}
	nameIndent, count := lines[0].indent, nameLines(lines)
	var joined textBuilder
	for _, l := range lines[:count] {
		joined.add(l.text)
	}
	name, number, after := splitName(joined.text())
	p.Name, p.Number, p.Struck, p.unsure = name.s, number, name.struck(), name.marked(markUnsure)
	p.badShare = p.badShare || struckShare && !p.Struck

	lines, count = lines[count:], 0
	for count < len(lines) && !startsParty(lines[count:], listed, nameIndent, count) {
		count++
	}
	p.Address = strings.TrimSpace(after + " " + lines[:count].prose().s)
	// The share may also follow the name.
	if p.share == nil && startsShare(after) {
		p.share, p.Address = findShare(squeeze(after)), lines[:count].prose().s
	}
	return p, lines[count:]
}

// jointShare labels the share that several hold jointly (합유).
const jointShare = "목적지분"

func startsShare(s string) bool {
	rest, labelled := strings.CutPrefix(strings.TrimPrefix(s, "목적"), "지분")
	rest = strings.TrimSpace(rest)
	return labelled && (rest == "" || startsWithDigit(rest)) || startsWithDigit(s) && strings.Contains(s, "분의")
}

// readShare reads "지분 7분의 3", which may wrap anywhere, and returns the lines after it.
func readShare(lines cell) (*big.Rat, cell) {
	const figures = "0123456789., "
	count := 1
	for count < min(len(lines), 4) && strings.Trim(lines[count].s, figures+"분의") == "" {
		count++
	}
	// A name may follow on the same line.
	last := lines[count-1]
	if _, after, found := strings.Cut(last.s, "분의"); found {
		if name := strings.TrimLeft(after, figures); name != "" && name[0] != '(' {
			head, tail := last, last
			head.text, tail.text = last.slice(0, len(last.s)-len(name)), last.from(len(last.s)-len(name))
			return findShare(append(slices.Clone(lines[:count-1]), head).squeezed().s),
				append(cell{tail}, lines[count:]...)
		}
	}
	return findShare(lines[:count].squeezed().s), lines[count:]
}

// nameLines returns how many lines the name at the start of lines takes, with its number.
func nameLines(lines cell) int {
	const longestName = 5
	plausible := 1
	for i, l := range lines[:min(len(lines), longestName)] {
		if i > 0 && (startsAddress(l.s) || startsShare(l.s)) {
			break
		}
		if findNumber(l.s) >= 0 || i > 0 && findNumber(lines[i-1].s+l.s) >= 0 {
			return i + 1
		}
		if i > 0 && hasDigit(l.s) && strings.Contains(l.s, " ") {
			break
		}
		// With no number to close it, a name goes on only where it was cut or its legal form follows.
		if i == plausible && !hasDigit(l.s) && l.s[0] != '(' && (lines[i-1].full || contains(l.s, corporateForms...)) {
			plausible++
		}
	}
	return plausible
}

// findNumber returns where a resident or corporate registration number begins, or -1.
func findNumber(s string) int {
	if !strings.Contains(s, "-") {
		return -1
	}
	return findShape(s, "000000-****")
}

// splitName parts a name from its number and from whatever else is on its line.
func splitName(printed text) (name text, number, after string) {
	name = printed
	if at := findNumber(printed.s); at >= 0 {
		after = strings.TrimLeft(printed.s[at:], "0123456789-*")
		name, number = printed.slice(0, at), printed.s[at:len(printed.s)-len(after)]
	} else if first, rest, _ := strings.Cut(printed.s, " "); startsAddress(rest) && hasDigit(rest) {
		name, after = printed.slice(0, len(first)), rest
	} else if at := strings.LastIndexByte(printed.s, ' '); at > 0 &&
		strings.Trim(printed.s[at+1:], "0123456789-*") == "" {
		// Public bodies have a short number.
		name, number = printed.slice(0, at), printed.s[at+1:]
	}
	name = name.slice(0, len(strings.TrimRight(name.s, " (,")))
	if first, rest, _ := strings.Cut(name.s, " "); rest != "" && isNationality(first) {
		name = name.from(len(first) + 1)
	}
	return name, number, strings.Trim(after, " )")
}

func isNationality(word string) bool {
	return strings.HasSuffix(word, "국인") || slices.Contains([]string{
		"캐나다인", "일본인", "호주인", "오스트레일리아인", "뉴질랜드인", "독일인", "프랑스인", "대만인", "러시아인", "베트남인", "싱가포르인",
	}, word)
}

// startsParty reports whether the next party begins at lines, after so many lines of the last one's address.
func startsParty(lines cell, listed bool, nameIndent float64, addressLines int) bool {
	first := lines[0]
	switch {
	case startsShare(first.s):
		return true
	case startsAddress(first.s) && findNumber(first.s) < 0:
		return false
	case findNumber(first.s) > 0 || len(lines) > 1 && findNumber(lines[1].s) == 0:
		return true
	case addressLines == 0 || hasDigit(first.s) && strings.Contains(first.s, " ") ||
		strings.ContainsAny(first.s, "()") && !contains(first.s, corporateForms...):
		return false
	}
	return len(lines) > 1 && startsAddress(lines[1].s) ||
		listed && len(lines) > 1 && first.indent < nameIndent+indentStep/2 &&
			lines[1].indent > first.indent+indentStep/2
}

var regions = []string{
	"서울", "부산", "대구", "인천", "광주", "대전", "울산", "세종", "경기", "강원", "충북", "충남", "전북", "전남", "경북", "경남", "제주",
}

// startsAddress reports whether a line begins as a Korean address does.
func startsAddress(s string) bool {
	first, rest, _ := strings.Cut(s, " ")
	if rest == "" || findNumber(rest) == 0 || hasPrefix(rest, corporateForms...) {
		return false
	}
	second, _, _ := strings.Cut(rest, " ")
	return slices.Contains(regions, first) || hasSuffix(first, "특별시", "광역시", "직할시", "자치시", "자치도") ||
		hasSuffix(first, "도", "시", "군") && (hasDigit(rest) || hasSuffix(second, "시", "군", "구", "읍", "면", "동", "로", "길"))
}

var corporateForms = []string{
	"회사", "(주)", "㈜", "(유)", "법인", "조합", "은행", "금고", "공단", "공사", "기금", "재단", "중앙회", "협회", "신협", "농협", "수협",
}

// isCorporate reports whether a party is a company, a bank or a public body. A person's name has at
// most a few syllables, so a short one is never judged by its ending.
func isCorporate(name, number string) bool {
	bare := squeeze(withoutBrackets(name))
	switch {
	case strings.Contains(number, "*"):
		return false
	case name == "국" || name == "대한민국" || contains(name, "(주)", "㈜", "(유)") || number != "" && findNumber(number) < 0:
		return true
	case utf8.RuneCountInString(bare) <= 3:
		return hasSuffix(bare, "시", "군", "구", "도", "청") && (bare != name || hasPrefix(bare, regions...))
	}
	return contains(bare, corporateForms...) ||
		contains(bare, "보험", "캐피탈", "카드", "대부", "신탁", "세무서", "교회", "종중", "문중", "특별시", "광역시") ||
		utf8.RuneCountInString(bare) > 4 && hasSuffix(bare, "시", "군", "구", "도", "청", "청장", "사업소", "사무소", "부", "회")
}
