package pdfpage

import (
	"cmp"
	"slices"
	"sort"
	"unicode/utf16"
	"unicode/utf8"
)

// span gives one value to a range of character codes. Ranges are never expanded, so a huge one is free.
type span[T any] struct {
	first, last uint16
	value       T
}

type spans[T any] []span[T]

// sort prepares for find. Of two spans that start at one code, the later wins.
func (s spans[T]) sort() {
	slices.SortStableFunc(s, func(a, b span[T]) int { return cmp.Compare(a.first, b.first) })
}

func (s spans[T]) find(code uint16) (span[T], bool) {
	after := sort.Search(len(s), func(i int) bool { return s[i].first > code })
	// A few single codes may override part of a range, which then lies a little further back.
	for i := after - 1; i >= max(0, after-16); i-- {
		if code <= s[i].last {
			return s[i], true
		}
	}
	return span[T]{}, false
}

// parseToUnicode reads a ToUnicode CMap into spans whose value is the character of the first code.
// The characters of a range rise as whole numbers, carrying out of the last byte: the older
// registry layout depends on that.
func parseToUnicode(data []byte, entries *allowance) spans[rune] {
	var found spans[rune]
	add := func(first, last uint16, target []byte) {
		entries.spend(1)
		found = append(found, span[rune]{first, last, firstRune(target)})
	}
	l := lexer{data: data}
	for kind := l.next(); kind != endToken; kind = l.next() {
		l.release()
		if kind != wordToken {
			continue
		}
		switch string(l.text) {
		case "beginbfchar":
			for l.next() == stringToken {
				if code := codeOf(l.text); l.next() == stringToken {
					add(code, code, l.text)
				}
				l.release()
			}
		case "beginbfrange":
			for l.next() == stringToken {
				readRange(&l, add)
				l.release()
			}
		}
	}
	found.sort()
	return found
}

// readRange reads the rest of a range whose first code is the lexer's current token.
func readRange(l *lexer, add func(first, last uint16, target []byte)) {
	first := codeOf(l.text)
	if l.next() != stringToken {
		return
	}
	last := codeOf(l.text)
	switch l.next() {
	case stringToken:
		add(first, last, l.text)
	case openToken:
		for code := first; l.next() == stringToken; code++ {
			add(code, code, l.text)
		}
	}
}

func codeOf(text []byte) (code uint16) {
	for _, b := range text {
		code = code<<8 | uint16(b)
	}
	return code
}

// firstRune decodes the start of UTF-16 text. Only Latin ligatures map to more than one character.
func firstRune(text []byte) rune {
	if len(text) == 0 {
		return utf8.RuneError
	}
	r := rune(codeOf(text[:min(2, len(text))]))
	if utf16.IsSurrogate(r) && len(text) >= 4 {
		return utf16.DecodeRune(r, rune(codeOf(text[2:4])))
	}
	return r
}
