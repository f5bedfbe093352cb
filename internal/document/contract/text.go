package contract

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// char is a character in its place.
type char struct {
	pdfpage.Glyph
	page *sheet
	// spaced is set after a gap, or at the start of a row.
	spaced bool
}

// sheet is a page and its number in the contract, from 1.
type sheet struct {
	pdfpage.Page
	number int
}

// text is characters in reading order. s has no spaces, since forms space their labels out, but ends each row with a
// line break. at has the character of each of its bytes, and nil for a line break.
type text struct {
	s  string
	at []*char
}

func (t text) slice(from, to int) text { return text{t.s[from:to], t.at[from:to]} }
func (t text) from(at int) text        { return t.slice(at, len(t.s)) }

// find returns a pattern's first match and its groups, or nil. A group that takes no part is empty.
func (t text) find(pattern *regexp.Regexp) []text {
	return t.groups(pattern.FindStringSubmatchIndex(t.s))
}

func (t text) findAll(pattern *regexp.Regexp) (all [][]text) {
	for _, bounds := range pattern.FindAllStringSubmatchIndex(t.s, -1) {
		all = append(all, t.groups(bounds))
	}
	return all
}

func (t text) groups(bounds []int) (groups []text) {
	for pair := range slices.Chunk(bounds, 2) {
		groups = append(groups, t.slice(max(pair[0], 0), max(pair[1], 0)))
	}
	return groups
}

// cut returns what is before and after a pattern's first match. Without one, all is before.
func (t text) cut(pattern *regexp.Regexp) (before, after text, found bool) {
	at := pattern.FindStringIndex(t.s)
	if at == nil {
		return t, text{}, false
	}
	return t.slice(0, at[0]), t.from(at[1]), true
}

// without returns the text less whatever matches a pattern.
func (t text) without(pattern *regexp.Regexp) text {
	var kept []text
	last := 0
	for _, at := range pattern.FindAllStringIndex(t.s, -1) {
		kept, last = append(kept, t.slice(last, at[0])), at[1]
	}
	return join(append(kept, t.from(last))...)
}

func join(parts ...text) (all text) {
	var s strings.Builder
	for _, part := range parts {
		s.WriteString(part.s)
		all.at = append(all.at, part.at...)
	}
	all.s = s.String()
	return all
}

var lineBreak = regexp.MustCompile(`\n`)

// flat returns the text as one row, since words wrap anywhere.
func (t text) flat() text { return t.without(lineBreak) }

func (t text) rows() (rows []text) {
	for start := 0; start < len(t.s); {
		length, _, _ := strings.Cut(t.s[start:], "\n")
		if length != "" {
			rows = append(rows, t.slice(start, start+len(length)))
		}
		start += len(length) + 1
	}
	return rows
}

func (t text) chars() (chars []*char) {
	for i := range t.s {
		if t.at[i] != nil {
			chars = append(chars, t.at[i])
		}
	}
	return chars
}

// unsure also counts a character that paint or a note lies over.
func (t text) unsure() bool {
	return slices.ContainsFunc(t.chars(), func(c *char) bool {
		return c.Unsure || slices.ContainsFunc(c.page.Altered, c.Area().Overlaps)
	})
}

// number matches any long run of digits, which is taken for a resident, telephone or account number unless it is a sum.
var number = regexp.MustCompile(`(₩ ?)?\d[\d\-–. *()]{6,}[\d*]( ?원)?`)

// String returns the words for people to read, with every personal number hidden.
func (t text) String() string {
	var words strings.Builder
	for i, c := range t.chars() {
		if c.spaced && i > 0 {
			words.WriteByte(' ')
		}
		words.WriteRune(c.Char)
	}
	return number.ReplaceAllStringFunc(words.String(), func(run string) string {
		digits := strings.Count(run, "*")
		for _, c := range run {
			if unicode.IsDigit(c) {
				digits++
			}
		}
		isSum := (strings.HasPrefix(run, "₩") || strings.HasSuffix(run, "원")) && !strings.ContainsAny(run, "-*")
		if isSum || digits < 8 || digits == 8 && !dayIn(run).IsZero() {
			return run
		}
		return "****"
	})
}

// cite points at the text, or at as much of it as is on its first page. It is nil for none.
func (t text) cite() *registry.Citation {
	chars := t.chars()
	if len(chars) == 0 {
		return nil
	}
	var glyphs []pdfpage.Glyph
	for _, c := range chars {
		if c.page == chars[0].page {
			glyphs = append(glyphs, c.Glyph)
		}
	}
	page := chars[0].page
	return &registry.Citation{Section: Section, Page: page.number, Quote: t.String(),
		Box: registry.BoxRound(glyphs, page.Page)}
}

// plain folds the look-alikes of one character, and returns 0 for one that only rules a blank.
func plain(c rune) rune {
	switch {
	case c >= '가' && c <= '힣', c >= '①' && c <= '⑳', c == '㎡', c == '㈜':
		return c
	case unicode.IsSpace(c), unicode.IsControl(c), c == '_', c == '＿':
		return 0
	case strings.ContainsRune("‧․･ㆍ・", c):
		return '·'
	case c == '\\', c == '￦':
		return '₩'
	case c == 'Ÿ': // a bullet in Hancom's symbol font
		return '•'
	}
	if folded := norm.NFKC.String(string(c)); utf8.RuneCountInString(folded) == 1 {
		c, _ = utf8.DecodeRuneInString(folded)
	}
	return c
}

// textOf sets a page's characters in rows. What was typed into a blank falls in with the printed words round it.
func textOf(page *sheet) text {
	all := make([]char, 0, len(page.Glyphs))
	for _, g := range page.Glyphs {
		if g.Char = plain(g.Char); g.Char != 0 && g.Size < pdfpage.MaxTypeSize {
			all = append(all, char{Glyph: g, page: page})
		}
	}
	chars := make([]*char, len(all))
	for i := range all {
		chars[i] = &all[i]
	}
	slices.SortStableFunc(chars, func(a, b *char) int { return cmp.Compare(a.Baseline, b.Baseline) })
	var rows [][]*char
	for len(chars) > 0 {
		count := 1
		for count < len(chars) && chars[count].Baseline-chars[0].Baseline < 0.5*max(chars[0].Size, chars[count].Size) {
			count++
		}
		row := slices.Clip(chars[:count])
		slices.SortStableFunc(row, func(a, b *char) int { return cmp.Compare(a.Left, b.Left) })
		// Some printers make bold by drawing a character again.
		rows = append(rows, slices.CompactFunc(row, func(a, b *char) bool {
			return a.Char == b.Char && math.Abs(a.Left-b.Left) < (a.Right-a.Left)/4
		}))
		chars = chars[count:]
	}
	if page.OCR {
		for _, row := range rows {
			repair(row)
		}
	}
	var t text
	s := make([]byte, 0, 3*len(all))
	for _, row := range liftLabels(rows, page.Strokes) {
		for i, c := range row {
			c.spaced = i == 0 || c.Left-row[i-1].Right > 0.16*c.Size
			for s = utf8.AppendRune(s, c.Char); len(t.at) < len(s); {
				t.at = append(t.at, c)
			}
		}
		s, t.at = append(s, '\n'), append(t.at, nil)
	}
	t.s = string(s)
	return t
}
