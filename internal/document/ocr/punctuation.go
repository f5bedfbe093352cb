package ocr

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// afterComma matches what follows a comma and never a full stop: the rest of a sum, or another rank.
var afterComma = regexp.MustCompile(`^(\d{3}([.,]\d{3})*원|[\d-]+번)`)

// appendLine appends a line's characters, and restores the punctuation that a scan loses.
func appendLine(glyphs []pdfpage.Glyph, line []glyph) []pdfpage.Glyph {
	chars := make([]rune, len(line))
	for i, g := range line {
		chars[i] = g.shape.char
	}
	for i, g := range line {
		g.Char, g.Unsure = chars[i], !g.shape.sure
		if g.Char == '.' && afterComma.MatchString(string(chars[i+1:])) {
			g.Char = ','
		}
		// A resident number's hyphen runs into its first star.
		if g.shape.wide && i > 0 && unicode.IsDigit(chars[i-1]) && strings.HasPrefix(string(chars[i+1:]), "*****") {
			hyphen := g.Glyph
			hyphen.Char, hyphen.Right = '-', (g.Left+g.Right)/2
			glyphs, g.Char, g.Left = append(glyphs, hyphen), '*', hyphen.Right
		} else if i > 0 && hidesHyphen(line[i-1], g) {
			hyphen := g.Glyph
			hyphen.Char, hyphen.Unsure, hyphen.Left, hyphen.Right = '-', true, line[i-1].Right, g.Left
			glyphs = append(glyphs, hyphen)
		}
		glyphs = append(glyphs, g.Glyph)
	}
	return glyphs
}

// hidesHyphen reports whether there is a struck gap inside a number. A strike covers a hyphen
// completely, and ranks such as 1-1 depend on it.
func hidesHyphen(before, after glyph) bool {
	return before.shape.repaired && math.Abs(after.Left-before.Right-after.Size/2) < after.Size/5 &&
		strings.ContainsRune("0123456789", before.shape.char) && strings.ContainsRune("0123456789*", after.shape.char)
}
