package pdfpage

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ledongthuc/pdf"

	"github.com/deedcheck/deedcheck/internal/document/pdfium"
)

// PDFium does what few files need: the rarer filters, and the character maps that a font gives only by name.

// isPlainlyPacked reports whether a stream is stored as it is, or deflated with no predictor.
func isPlainlyPacked(stream pdf.Value) bool {
	filter := onlyFilter(stream)
	return filter.IsNull() || filter.Name() == "FlateDecode" && stream.Key("DecodeParms").IsNull()
}

// onlyFilter takes a lone filter out of its array.
func onlyFilter(stream pdf.Value) pdf.Value {
	filters := stream.Key("Filter")
	if filters.Len() == 1 {
		return filters.Index(0)
	}
	return filters
}

// packed returns a stream's bytes as they are stored.
func (f *file) packed(stream pdf.Value) []byte {
	// The object reader gives away a stream's place only in its description.
	described := stream.String()
	start, _ := strconv.Atoi(described[strings.LastIndexByte(described, '@')+1:])
	rest := f.view[start:]
	return rest[:min(stream.Key("Length").Int64(), int64(len(rest)))]
}

// unusualCost is the work of starting PDFium for one stream, in bytes that take as long to decompress and run.
const unusualCost = 256 << 10

func (f *file) appendUnusual(out []byte, stream pdf.Value) []byte {
	f.decoded.spend(unusualCost)
	filters := fmt.Sprintf("/Filter %s /DecodeParms %s", pdfSyntax(stream.Key("Filter"), 2),
		pdfSyntax(stream.Key("DecodeParms"), 2))
	plain, err := pdfium.Decode(f.ctx, filters, f.packed(stream))
	if err != nil {
		panic(fromPDFium(err))
	}
	f.held.spend(len(plain))
	f.decoded.spend(len(plain))
	return append(out, plain...)
}

// pdfSyntax writes names and integers, within arrays and dictionaries to some depth, with references resolved.
func pdfSyntax(value pdf.Value, depth int) string {
	const mostItems = 8
	var items []string
	switch kind := value.Kind(); {
	case kind == pdf.Name, kind == pdf.Integer:
		return value.String()
	case kind == pdf.Array && depth > 0:
		for i := range min(value.Len(), mostItems) {
			items = append(items, pdfSyntax(value.Index(i), depth-1))
		}
		return "[" + strings.Join(items, " ") + "]"
	case kind == pdf.Dict && depth > 0:
		for _, key := range []string{"Predictor", "Colors", "BitsPerComponent", "Columns", "EarlyChange"} {
			if item := value.Key(key); !item.IsNull() {
				items = append(items, "/"+key+" "+pdfSyntax(item, 0))
			}
		}
		return "<<" + strings.Join(items, " ") + ">>"
	}
	return "null"
}

func fromPDFium(err error) abort {
	switch {
	case errors.Is(err, pdfium.ErrTooCostly):
		return abort{tooComplex("bytes")}
	case errors.Is(err, pdfium.ErrDamaged), errors.Is(err, pdfium.ErrNoSuchPage), errors.Is(err, pdfium.ErrPassword):
		return broken()
	}
	return abort{err}
}

// hasNamedEncoding reports whether a composite font's codes are known only from a standard table.
func hasNamedEncoding(dict pdf.Value) bool {
	if encoding := dict.Key("Encoding").Name(); encoding != "" && !strings.HasPrefix(encoding, "Identity") {
		return true
	}
	return dict.Key("ToUnicode").Kind() != pdf.Stream &&
		dict.Key("DescendantFonts").Index(0).Key("CIDSystemInfo").Key("Ordering").RawString() == "Korea1"
}

// askForGlyphs replaces the page's text with PDFium's account of it, which does not say what is shown. So any
// text that was found not to be is an alteration.
func (in *interpreter) askForGlyphs(leaf leaf, turns int) {
	characters, err := pdfium.Characters(in.ctx, in.data, leaf.index)
	if err != nil {
		panic(fromPDFium(err))
	}
	in.spendMarks(len(characters))
	toDisplay, page := leaf.display(turns)
	in.evidence.unseen = append(in.evidence.unseen, in.evidence.transparent...)
	// Nor does it say which font a character is in, but the lines are where they were.
	shapeless := map[float64]bool{}
	for _, g := range in.glyphs {
		shapeless[math.Round(g.Baseline)] = shapeless[math.Round(g.Baseline)] || g.Shapeless
	}
	in.glyphs, in.aslant, in.evidence.transparent = in.glyphs[:0], in.aslant[:0], nil
	for _, c := range characters {
		m := matrix{c.Matrix[0], c.Matrix[1], c.Matrix[2], c.Matrix[3], c.Matrix[4], c.Matrix[5]}.then(toDisplay)
		char, advance := plainChar(c.Char), toDisplay.bounds(box{c.Box[0], c.Box[1], c.Box[2], c.Box[3]})
		switch turned, level := facing(m.a, m.b); {
		case !level:
			in.aslant = append(in.aslant, char)
		case turned == 0 && page.contains(point{m.e, m.f}) && advance.width() < maxSide:
			// The box also takes in the ink of whatever font stands in for a missing one.
			if last := len(in.glyphs) - 1; last >= 0 && in.glyphs[last].Baseline == m.f && in.glyphs[last].Left < m.e {
				in.glyphs[last].Right = min(in.glyphs[last].Right, m.e)
			}
			in.glyphs = append(in.glyphs, Glyph{
				Char: char, Unsure: char == utf8.RuneError, Left: m.e, Right: max(m.e, advance.x1), Baseline: m.f,
				Size: math.Abs(m.d), Shapeless: shapeless[math.Round(m.f)],
			})
		}
	}
}
