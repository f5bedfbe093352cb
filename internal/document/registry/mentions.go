package registry

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// rename is a change or correction of a holder's name.
type rename struct{ from, to string }

// particulars are what a 등기명의인표시변경 can change, as in "○○○의 주소".
var particulars = []string{"성명", "명칭", "상호", "주소", "등록번호", "주민등록번호", "국적", "본점", "사무소", "주사무소", "취급지점", "거소"}

// readParticulars returns who a 등기명의인표시변경 is about, and the new names that it gives.
func readParticulars(all fields) (subjects []string, renames []rename) {
	for _, f := range all {
		if f.label != "" {
			continue
		}
		for i, l := range f.value {
			subject, particular, ok := cutParticular(f.value, i)
			if !ok {
				continue
			}
			subjects = append(subjects, subject)
			if !hasPrefix(particular, "성명", "명칭", "상호") {
				continue
			}
			l.text = l.from(len(l.s) - len(particular)).from(len("성명"))
			if end := afterWord(l.s, "(명칭)"); end >= 0 {
				l.text = l.from(end)
			}
			if name := newName(l, f.value[i+1:]); name != "" {
				renames = append(renames, rename{subject, name})
			}
		}
	}
	return subjects, renames
}

// cutParticular reads "○○○의 주소 …" at line i. A long name begins on the line above.
func cutParticular(lines cell, i int) (subject, particular string, ok bool) {
	s := lines[i].s
	if i > 0 && strings.HasSuffix(lines[i-1].s, "의") && hasPrefix(s, particulars...) {
		subject, particular = strings.TrimSuffix(lines[i-1].s, "의"), s
		i--
	}
	for at := 0; particular == ""; {
		length := strings.Index(s[at:], "의")
		if length < 0 {
			return "", "", false
		}
		at += length + len("의")
		if rest := strings.TrimLeft(s[at:], " "); hasPrefix(rest, particulars...) {
			subject, particular = s[:at-len("의")], rest
		}
	}
	if i > 0 && lines[i-1].breaksWord() {
		subject = lines[i-1].s + subject
	}
	return subject, particular, subject != ""
}

// newName returns the name that begins on first, or on the next line if first is empty.
func newName(first line, following cell) string {
	var lines cell
	if first.text = first.trim(" :"); first.s != "" {
		lines = cell{first}
	}
	for i, l := range following[:min(len(following), 3)] {
		_, _, another := cutParticular(following, i)
		if another || startsNote(l.s) || len(lines) > 0 && strings.HasSuffix(l.s, "의") {
			break
		}
		lines = append(lines, l)
	}
	if len(lines) == 0 {
		return ""
	}
	p, _ := readParty(lines, false)
	return p.Name
}

// sharers returns the names that stand before 지분, as in 2번○○○지분,△△△지분가처분.
func sharers(s string) []string {
	var names []string
	for {
		before, after, found := strings.Cut(s, "지분")
		if !found {
			return names
		}
		// In a list of owners "지분 2분의 1" begins a line, and follows someone else's address.
		if s = after; strings.HasSuffix(before, " ") && startsWithDigit(strings.TrimSpace(after)) {
			continue
		}
		before = strings.TrimSuffix(strings.TrimRight(before, " "), "의")
		before = before[strings.LastIndexByte(before, ' ')+1:]
		for name := range strings.FieldsFuncSeq(before, func(char rune) bool { return char == ',' || char == '및' }) {
			if _, rest, ranked := strings.Cut(name, "번"); ranked && hasDigit(name[:len(name)-len(rest)]) {
				name = rest
			}
			if name = strings.TrimLeft(strings.TrimPrefix(name, "전부"), "0123456789-."); isName(name) {
				names = append(names, name)
			}
		}
	}
}

func isName(word string) bool {
	return utf8.RuneCountInString(word) >= 2 && !namesRight(word) &&
		word != "전원" && word != "공유" && !contains(word, "공유자", "합유자", "소유권", "소유자", "전부", "일부", "분의", "제외", "대지권")
}

// withMentions adds to parties those who are named only in passing, so that no name in a row goes unlisted.
func withMentions(parties []Party, names []string, struck bool) []Party {
	const mostParties = 2000
	for _, name := range names {
		if len(parties) < mostParties && !slices.ContainsFunc(parties, func(p Party) bool { return p.Name == name }) {
			parties = append(parties,
				Party{Label: mentionLabel, Name: name, Corporate: isCorporate(name, ""), Struck: struck})
		}
	}
	return parties
}
