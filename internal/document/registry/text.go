package registry

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// mark is what the page shows about a character beyond its identity.
type mark uint8

const (
	markStruck mark = 1 << iota
	markUnsure
)

// text is printed text with one mark for each byte, so that the two are sliced together.
type text struct {
	s     string
	marks []mark
}

func (t text) slice(from, to int) text { return text{t.s[from:to], t.marks[from:to:to]} }

func (t text) from(at int) text { return t.slice(at, len(t.s)) }

func (t text) trim(cutset string) text {
	t = t.from(len(t.s) - len(strings.TrimLeft(t.s, cutset)))
	return t.slice(0, len(strings.TrimRight(t.s, cutset)))
}

// struck reports whether most of t is struck. A space is struck only by accident, so it has no vote.
func (t text) struck() bool {
	balance := 0
	for i, char := range t.s {
		switch {
		case char == ' ':
		case t.marks[i]&markStruck != 0:
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

func (t text) marked(m mark) bool {
	return slices.ContainsFunc(t.marks, func(other mark) bool { return other&m != 0 })
}

// live returns t less its struck characters.
func (t text) live() text {
	if !t.marked(markStruck) {
		return t
	}
	var kept textBuilder
	for i, char := range t.s {
		if t.marks[i]&markStruck == 0 && (char != ' ' || !kept.endsInSpace()) {
			kept.addRune(char, t.marks[i])
		}
	}
	return kept.text().trim(" ")
}

// textBuilder joins texts.
type textBuilder struct {
	bytes []byte
	marks []mark
}

func newTextBuilder(size int) textBuilder {
	return textBuilder{make([]byte, 0, size), make([]mark, 0, size)}
}

func (b *textBuilder) add(t text) {
	b.bytes = append(b.bytes, t.s...)
	b.marks = append(b.marks, t.marks...)
}

func (b *textBuilder) addRune(char rune, m mark) {
	b.bytes = utf8.AppendRune(b.bytes, char)
	for len(b.marks) < len(b.bytes) {
		b.marks = append(b.marks, m)
	}
}

func (b *textBuilder) endsInSpace() bool { return len(b.bytes) > 0 && b.bytes[len(b.bytes)-1] == ' ' }

func (b *textBuilder) text() text { return text{string(b.bytes), b.marks} }

// line is one printed line of a cell. Its words are parted by single spaces.
type line struct {
	text
	// indent is the distance from the cell's left rule, in ems.
	indent float64
	// full is set when no further character would have fitted.
	full bool
	// baseline is in points from the top of the page.
	baseline float64
}

// breaksWord reports whether the word that ends l goes on in the next line. The registry wraps at
// spaces and cuts only a word too long for its cell, with no mark.
func (l line) breaksWord() bool {
	return l.full && !strings.Contains(l.s, " ") && !hasSuffix(l.s, "일", "호", "㎡", ",")
}

// cell is the lines of a table cell.
type cell []line

func (c cell) size() int {
	size := len(c)
	for _, l := range c {
		size += len(l.s)
	}
	return size
}

// prose returns the cell as one line, for people to read.
func (c cell) prose() text {
	if len(c) == 1 {
		return c[0].text
	}
	b := newTextBuilder(c.size())
	for i, l := range c {
		if i > 0 && (!c[i-1].breaksWord() || startsWithDigit(l.s) && strings.HasSuffix(c[i-1].s, "조")) {
			b.addRune(' ', 0)
		}
		b.add(l.text)
	}
	return b.text()
}

// squeezed returns the cell without white space, the form in which wording is matched.
func (c cell) squeezed() text {
	if len(c) == 1 && !strings.Contains(c[0].s, " ") {
		return c[0].text
	}
	b := newTextBuilder(c.size())
	for _, l := range c {
		for i := range len(l.s) {
			if l.s[i] != ' ' {
				b.bytes, b.marks = append(b.bytes, l.s[i]), append(b.marks, l.marks[i])
			}
		}
	}
	return b.text()
}

func squeeze(s string) string { return strings.ReplaceAll(s, " ", "") }

func contains(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}

func hasPrefix(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(s, word) })
}

func hasSuffix(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(s, word) })
}

// afterWord returns where word ends if s begins with it, however it is letter-spaced, or else -1.
func afterWord(s, word string) int {
	at := 0
	for i := range len(word) {
		if at < len(s) && s[at] == ' ' {
			at++
		}
		if at == len(s) || s[at] != word[i] {
			return -1
		}
		at++
	}
	return at
}

// withoutBrackets drops every round bracket and what it encloses.
func withoutBrackets(s string) string {
	if !strings.Contains(s, "(") {
		return s
	}
	depth := 0
	return strings.Map(func(char rune) rune {
		switch {
		case char == '(':
			depth++
		case char == ')' && depth > 0:
			depth--
		case depth == 0:
			return char
		}
		return -1
	}, s)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func startsWithDigit(s string) bool { return s != "" && isDigit(s[0]) }

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

func isHangul(char rune) bool { return '가' <= char && char <= '힣' }
