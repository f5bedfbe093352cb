package pdfpage

import "bytes"

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	stringToken
	nameToken
	wordToken  // an operator or keyword
	openToken  // [ or <<
	closeToken // ] or >>
)

// lexer splits PDF syntax into tokens without allocating. It accepts any bytes.
type lexer struct {
	data []byte
	pos  int

	number  float64 // the last numberToken
	text    []byte  // the last name or word, or the last string, decoded
	strings []byte  // decoded strings; they stay valid until release
}

const (
	regular = iota
	space
	delimiter
)

var byteClass = [256]uint8{
	0: space, '\t': space, '\n': space, '\f': space, '\r': space, ' ': space,
	'(': delimiter, ')': delimiter, '<': delimiter, '>': delimiter, '[': delimiter, ']': delimiter,
	'{': delimiter, '}': delimiter, '/': delimiter, '%': delimiter,
}

func (l *lexer) release() { l.strings = l.strings[:0] }

func (l *lexer) next() tokenKind {
	for l.pos < len(l.data) {
		c := l.data[l.pos]
		if byteClass[c] == regular {
			if c <= '9' && (c >= '0' || c == '-' || c == '.' || c == '+') {
				return l.readNumber()
			}
			l.readWord()
			return wordToken
		}
		l.pos++
		switch c {
		case '/':
			l.readWord()
			return nameToken
		case '(':
			return l.readLiteral()
		case '<':
			if !l.skip('<') {
				return l.readHex()
			}
			return openToken
		case '[':
			return openToken
		case '>':
			l.skip('>')
			return closeToken
		case ']':
			return closeToken
		case '%':
			for l.pos < len(l.data) && l.data[l.pos] != '\n' && l.data[l.pos] != '\r' {
				l.pos++
			}
		}
	}
	return endToken
}

func (l *lexer) skip(c byte) bool {
	if l.pos < len(l.data) && l.data[l.pos] == c {
		l.pos++
		return true
	}
	return false
}

func (l *lexer) readWord() {
	data, end := l.data, l.pos
	for end < len(data) && byteClass[data[end]] == regular {
		end++
	}
	l.text, l.pos = data[l.pos:end], end
}

func (l *lexer) readNumber() tokenKind {
	data, i := l.data, l.pos
	divisor := 1.0
	switch data[i] {
	case '-':
		divisor = -1
		i++
	case '+':
		i++
	}
	var digits int64
	const enough = 1e17 // more digits add no precision, and would overflow
	for ; i < len(data) && data[i]-'0' <= 9; i++ {
		if digits < enough {
			digits = digits*10 + int64(data[i]-'0')
		}
	}
	if i < len(data) && data[i] == '.' {
		for i++; i < len(data) && data[i]-'0' <= 9; i++ {
			if digits < enough {
				digits = digits*10 + int64(data[i]-'0')
				divisor *= 10
			}
		}
	}
	l.number, l.pos = float64(digits)/divisor, i
	return numberToken
}

// hexValue is one more than a digit's value, so that zero marks other bytes.
var hexValue = [256]uint8{
	'0': 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
	'A': 11, 12, 13, 14, 15, 16,
	'a': 11, 12, 13, 14, 15, 16,
}

func (l *lexer) readHex() tokenKind {
	data, i, out, high := l.data, l.pos, l.strings, true
	for ; i < len(data) && data[i] != '>'; i++ {
		value := hexValue[data[i]]
		if value == 0 {
			continue
		}
		if high {
			out = append(out, (value-1)<<4)
		} else {
			out[len(out)-1] |= value - 1
		}
		high = !high
	}
	l.text, l.strings, l.pos = out[len(l.strings):], out, min(i+1, len(data))
	return stringToken
}

func (l *lexer) readLiteral() tokenKind {
	start := len(l.strings)
	for depth := 1; l.pos < len(l.data); {
		c := l.data[l.pos]
		l.pos++
		switch c {
		case '\\':
			l.readEscape()
			continue
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			break
		}
		l.strings = append(l.strings, c)
	}
	l.text = l.strings[start:]
	return stringToken
}

var escapes = [256]byte{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f'}

func (l *lexer) readEscape() {
	if l.pos == len(l.data) {
		return
	}
	c := l.data[l.pos]
	l.pos++
	switch {
	case c == '\r':
		l.skip('\n')
		return
	case c == '\n':
		return
	case c-'0' <= 7:
		c -= '0'
		for end := min(l.pos+2, len(l.data)); l.pos < end && l.data[l.pos]-'0' <= 7; l.pos++ {
			c = c<<3 | (l.data[l.pos] - '0')
		}
	case escapes[c] != 0:
		c = escapes[c]
	}
	l.strings = append(l.strings, c)
}

// skipInlineImage moves past the data that follows an ID operator. The data has no stated length:
// it ends at an EI that stands alone and is followed by text rather than by more binary.
func (l *lexer) skipInlineImage() {
	for {
		i := bytes.Index(l.data[l.pos:], []byte("EI"))
		if i < 0 {
			l.pos = len(l.data)
			return
		}
		l.pos += i + 2
		before, after := l.data[l.pos-3], l.data[l.pos:min(l.pos+10, len(l.data))]
		binary := bytes.ContainsFunc(after, func(r rune) bool {
			return r == 0 || r > '~' || r < ' ' && byteClass[r] != space
		})
		if (byteClass[before] == space || before == '>') && !binary &&
			(len(after) == 0 || byteClass[after[0]] == space) {
			return
		}
	}
}

// unescapeName undoes the #xx escapes of a name.
func unescapeName(name []byte) string {
	out := make([]byte, 0, len(name))
	for i := 0; i < len(name); i++ {
		if name[i] == '#' && i+2 < len(name) {
			out = append(out, (hexValue[name[i+1]]-1)<<4|(hexValue[name[i+2]]-1))
			i += 2
		} else {
			out = append(out, name[i])
		}
	}
	return string(out)
}
