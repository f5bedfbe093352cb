package specimen

import (
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// NanumMyeongjo is where Debian's fonts-nanum puts a serif font (SIL Open Font License 1.1) that is
// close to the court's.
const NanumMyeongjo = "/usr/share/fonts/truetype/nanum/NanumMyeongjo.ttf"

// UnBatang and UnDotum are a serif and a gothic font of Debian's fonts-unfonts-core. The recogniser is not trained on
// them.
const (
	UnBatang = "/usr/share/fonts/truetype/unfonts-core/UnBatang.ttf"
	UnDotum  = "/usr/share/fonts/truetype/unfonts-core/UnDotum.ttf"
)

// Font is a TrueType font whose glyphs a File can embed.
type Font struct{ outlines *sfnt.Font }

// LoadFont reads a .ttf file.
func LoadFont(path string) (*Font, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	outlines, err := sfnt.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("parse %s: %w", path, err)
	}
	if string(data[:4]) == "OTTO" {
		return nil, fmt.Errorf("%s has PostScript outlines, not TrueType", path)
	}
	return &Font{outlines}, nil
}

const unitsPerEm = 1000

// words appends big-endian 16-bit numbers, of which every TrueType table is made.
func words(out []byte, values ...int) []byte {
	for _, value := range values {
		out = binary.BigEndian.AppendUint16(out, uint16(value))
	}
	return out
}

// subset returns a TrueType font whose glyph i+1 is chars[i], fitted to the court's fixed pitch.
func (f *Font) subset(chars []rune) []byte {
	var glyf []byte
	loca, hmtx := words(nil, 0, 0, 0, 0), words(nil, unitsPerEm, 0)
	for _, char := range chars {
		glyph, leftEdge := f.glyph(char)
		glyf = append(glyf, glyph...)
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
		hmtx = words(hmtx, int(ems(char)*unitsPerEm), leftEdge)
	}
	count := len(chars) + 1
	return packTables(map[string][]byte{
		"glyf": glyf, "loca": loca, "hmtx": hmtx,
		"head": words(nil, 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, unitsPerEm, 0, 0, 0, 0, 0, 0, 0, 0, 0, -200, unitsPerEm,
			900, 0, 8, 2, 1, 0),
		"hhea": words(nil, 1, 0, 860, -140, 0, unitsPerEm, 0, 0, unitsPerEm, 1, 0, 0, 0, 0, 0, 0, 0, count),
		"maxp": words(nil, 1, 0, count, 2000, 100, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
	})
}

// glyph encodes a character's outline. One that the font lacks is blank.
func (f *Font) glyph(char rune) (data []byte, leftEdge int) {
	var buffer sfnt.Buffer
	index, err := f.outlines.GlyphIndex(&buffer, char)
	if err != nil || index == 0 {
		return nil, 0
	}
	advance, err := f.outlines.GlyphAdvance(&buffer, index, fixed.I(unitsPerEm), font.HintingNone)
	if err != nil {
		return nil, 0
	}
	segments, err := f.outlines.LoadGlyph(&buffer, index, fixed.I(unitsPerEm), nil)
	if err != nil || len(segments) == 0 {
		return nil, 0
	}
	cell, own := int(ems(char)*unitsPerEm), max(1, advance.Round())
	var xs, ys, contourEnds []int
	var onCurve []byte
	add := func(p fixed.Point26_6, on byte) {
		x := p.X.Round()*min(cell, own)/own + max(0, cell-own)/2 // squeezed if too wide, else centred
		xs, ys, onCurve = append(xs, x), append(ys, -p.Y.Round()), append(onCurve, on)
	}
	for i, segment := range segments {
		if segment.Op == sfnt.SegmentOpMoveTo && i > 0 {
			contourEnds = append(contourEnds, len(xs)-1)
		}
		if segment.Op == sfnt.SegmentOpQuadTo {
			add(segment.Args[0], 0)
			add(segment.Args[1], 1)
		} else {
			add(segment.Args[0], 1)
		}
	}
	contourEnds = append(contourEnds, len(xs)-1)
	data = words(nil, len(contourEnds), slices.Min(xs), slices.Min(ys), slices.Max(xs), slices.Max(ys))
	data = append(words(words(data, contourEnds...), 0), onCurve...)
	for _, axis := range [][]int{xs, ys} {
		previous := 0
		for _, value := range axis {
			data, previous = words(data, value-previous), value
		}
	}
	return padded(data), slices.Min(xs)
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func packTables(tables map[string][]byte) []byte {
	directory := words(nil, 1, 0, len(tables), 64, 2, 16*len(tables)-64) // the search hints of four to seven tables
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		table := padded(tables[tag])
		var checksum uint32
		for word := range slices.Chunk(table, 4) {
			checksum += binary.BigEndian.Uint32(word)
		}
		directory = append(directory, tag...)
		for _, value := range []uint32{checksum, uint32(12 + 16*len(tables) + len(body)), uint32(len(tables[tag]))} {
			directory = binary.BigEndian.AppendUint32(directory, value)
		}
		body = append(body, table...)
	}
	return append(directory, body...)
}
