package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/flopp/go-findfont"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
)

// ErrNoFont means that the machine has none of the fonts that are looked for.
var ErrNoFont = errors.New("no Korean font was found: install Nanum (fonts-nanum), or name a .ttf file with --pdf-font")

// systemFonts are as Linux, Windows and macOS name them.
var systemFonts = []string{"NanumGothic.ttf", "NanumGothic-Regular.ttf", "malgun.ttf", "Arial Unicode.ttf"}

// typeface is a TrueType font with Hangul.
type typeface struct {
	file   []byte
	glyphs *sfnt.Font
}

func findSystemFont() string {
	installed := findfont.List()
	for _, name := range systemFonts {
		i := slices.IndexFunc(installed, func(path string) bool { return strings.EqualFold(filepath.Base(path), name) })
		if i >= 0 {
			return installed[i]
		}
	}
	return ""
}

func loadTypeface(path string) (t typeface, err error) {
	if t.file, err = os.ReadFile(path); err != nil {
		return t, err
	}
	if t.glyphs, err = sfnt.Parse(t.file); err != nil || string(t.file[:4]) == "OTTO" {
		return t, fmt.Errorf("%s is not a single font with TrueType outlines, as a .ttf file is", path)
	}
	// The second is outside the 2,350 syllables that small fonts stop at.
	if !t.has('가') || !t.has('똠') {
		return t, fmt.Errorf("%s does not have all of Hangul", path)
	}
	return t, nil
}

// has leaves out what lies past 16 bits, which the PDF library cannot write.
func (t typeface) has(char rune) bool {
	index, err := t.glyphs.GlyphIndex(nil, char)
	return err == nil && index != 0 && char <= 0xFFFF
}

// printable makes text one line, with a box for each character that would otherwise silently be left out.
func (t typeface) printable(text string) string {
	return strings.Map(func(char rune) rune {
		switch {
		case unicode.IsSpace(char) || unicode.IsControl(char):
			return ' '
		case unicode.Is(unicode.Cf, char):
			return -1
		case t.has(char):
			return char
		}
		return '□'
	}, norm.NFC.String(text))
}
