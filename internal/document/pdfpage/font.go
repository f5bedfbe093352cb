package pdfpage

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ledongthuc/pdf"
	"golang.org/x/text/encoding/charmap"
)

// font says which character each code draws and how far it advances.
type font struct {
	composite    bool // codes are two bytes
	named        bool // see hasNamedEncoding
	absent       bool // the file does not have its shapes
	chars        spans[rune]
	encoding     *[256]rune     // of a simple font, for codes that chars lacks
	widths       spans[float64] // in ems
	defaultWidth float64

	// recent remembers lookups: a registry draws a few hundred characters many times each.
	recent [512]fontGlyph
}

type fontGlyph struct {
	code  uint16
	char  rune // zero while the slot is empty
	width float64
}

func (f *font) glyph(code uint16) *fontGlyph {
	slot := &f.recent[int(code)%len(f.recent)]
	if slot.code != code || slot.char == 0 {
		*slot = fontGlyph{code, f.char(code), f.defaultWidth}
		if s, ok := f.widths.find(code); ok {
			slot.width = s.value
		}
	}
	return slot
}

func (f *font) char(code uint16) rune {
	var r rune
	if s, ok := f.chars.find(code); ok && s.value != utf8.RuneError {
		r = s.value + rune(code-s.first)
	} else if f.encoding != nil {
		r = f.encoding[byte(code)]
	}
	return plainChar(r)
}

func plainChar(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == '\u00ad': // fonts draw both hyphens with one glyph, and writers pick either name
		return '-'
	case unicode.IsControl(r) || !utf8.ValidRune(r) || unicode.Is(unicode.Co, r):
		return utf8.RuneError
	}
	return r
}

// font returns the font for a dictionary. A missing one draws unknown characters.
func (f *file) font(dict object) *font {
	if known := f.fonts[dict.id]; known != nil && dict.id != 0 {
		return known
	}
	loaded := &font{composite: dict.Key("Subtype").Name() == "Type0"}
	f.fontEntries.spend(len(loaded.recent))
	if toUnicode := dict.Key("ToUnicode"); toUnicode.Kind() == pdf.Stream {
		loaded.chars = parseToUnicode(f.appendStream(nil, toUnicode), &f.fontEntries)
	}
	if loaded.composite {
		loaded.named = hasNamedEncoding(dict.Value)
		descendant := dict.Key("DescendantFonts").Index(0)
		loaded.absent = !slices.ContainsFunc(descendant.Key("FontDescriptor").Keys(), func(key string) bool {
			return strings.HasPrefix(key, "FontFile")
		})
		loaded.readCompositeWidths(descendant, &f.fontEntries)
	} else {
		loaded.readSimpleWidths(dict.Value)
		loaded.encoding = simpleEncoding(dict.Value, &f.fontEntries)
	}
	f.fonts[dict.id] = loaded
	return loaded
}

func (f *font) readCompositeWidths(descendant pdf.Value, entries *allowance) {
	f.defaultWidth = 1
	if width := descendant.Key("DW"); !width.IsNull() {
		f.defaultWidth = width.Float64() / 1000
	}
	add := func(first, last int64, width pdf.Value) {
		entries.spend(1)
		f.widths = append(f.widths, span[float64]{uint16(first), uint16(min(last, 0xffff)), width.Float64() / 1000})
	}
	w := descendant.Key("W")
	for i := 0; i+1 < w.Len(); i += 2 {
		entries.spend(1)
		first, second := w.Index(i).Int64(), w.Index(i+1)
		if second.Kind() != pdf.Array {
			add(first, second.Int64(), w.Index(i+2))
			i++
		}
		for j := range second.Len() {
			add(first+int64(j), first+int64(j), second.Index(j))
		}
	}
	f.widths.sort()
}

func (f *font) readSimpleWidths(dict pdf.Value) {
	f.defaultWidth = 0.5 // the standard fonts list no widths, and no registry uses them
	scale := 0.001
	if dict.Key("Subtype").Name() == "Type3" {
		scale = matrixOf(dict.Key("FontMatrix")).a
	}
	first, widths := int(byte(dict.Key("FirstChar").Int64())), dict.Key("Widths")
	for i := range min(widths.Len(), 256) {
		f.widths = append(f.widths,
			span[float64]{uint16(first + i), uint16(first + i), widths.Index(i).Float64() * scale})
	}
}

func simpleEncoding(dict pdf.Value, entries *allowance) *[256]rune {
	var table [256]rune
	if dict.IsNull() {
		return &table
	}
	encoding, base := dict.Key("Encoding"), charmap.Windows1252
	if encoding.Name() == "MacRomanEncoding" || encoding.Key("BaseEncoding").Name() == "MacRomanEncoding" {
		base = charmap.Macintosh
	}
	for code := range table {
		table[code] = base.DecodeByte(byte(code))
	}
	differences := encoding.Key("Differences")
	entries.spend(differences.Len())
	var code byte
	for i := range differences.Len() {
		if item := differences.Index(i); item.Kind() == pdf.Name {
			table[code] = namedChar(item.Name())
			code++
		} else {
			code = byte(item.Int64())
		}
	}
	return &table
}

// glyphNames are the names of the ASCII characters, other than letters, that a registry prints.
var glyphNames = map[string]rune{
	"zero": '0', "one": '1', "two": '2', "three": '3', "four": '4', "five": '5', "six": '6', "seven": '7',
	"eight": '8', "nine": '9', "space": ' ', "hyphen": '-', "comma": ',', "period": '.', "colon": ':',
	"slash": '/', "asterisk": '*', "percent": '%', "asciitilde": '~', "parenleft": '(', "parenright": ')',
	"bracketleft": '[', "bracketright": ']',
}

// namedChar returns the character of a glyph name, or zero.
func namedChar(name string) rune {
	if len(name) == 1 {
		return rune(name[0])
	}
	if digits, ok := strings.CutPrefix(name, "uni"); ok {
		if value, err := strconv.ParseUint(digits, 16, 16); err == nil {
			return rune(value)
		}
	}
	return glyphNames[name]
}
