package specimen

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// codeShift parts a character's code from its Unicode value, so that a reader must use the ToUnicode map.
const codeShift = 0x47

// writer assembles numbered objects into a PDF 1.4 file.
type writer struct {
	objects    []string
	compressor *zlib.Writer
}

// add returns a reference to the new object.
func (w *writer) add(format string, args ...any) string {
	w.objects = append(w.objects, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%d 0 R", len(w.objects))
}

func (w *writer) addStream(entries string, data []byte) string {
	var packed bytes.Buffer
	w.compressor.Reset(&packed)
	_, _ = w.compressor.Write(data) // a buffer cannot fail
	_ = w.compressor.Close()
	return w.add("<< %s /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream", entries,
		packed.Len(), packed.Bytes())
}

func (w *writer) finish(root string) []byte {
	out := []byte("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(w.objects)+1)
	for i, object := range w.objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(out, "%strailer\n<< /Size %d /Root %s >>\nstartxref\n%d\n%%%%EOF\n", table,
		len(w.objects)+1, root, len(out))
}

func (f File) write(pages []*page) []byte {
	w := &writer{compressor: zlib.NewWriter(nil)}
	tree := w.add("") // filled in once its kids have numbers
	used := map[rune]bool{}
	for _, page := range pages {
		for _, text := range page.texts {
			for _, letter := range text.letters {
				used[letter.char] = true
			}
		}
	}
	resources := w.add("<< /Font << /F1 %s >> /XObject << /Pattern %s >> >>",
		w.addFont(f.Font, slices.Sorted(maps.Keys(used))),
		w.addStream("/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8",
			[]byte{255, 248, 248, 255}))
	kids := make([]string, len(pages))
	for i, page := range pages {
		box := fmt.Sprintf("0 0 %g %g", pageWidth, pageHeight)
		if page.landscape {
			box = fmt.Sprintf("0 %g %g %[2]g", pageHeight-pageWidth, pageHeight)
		}
		kids[i] = w.add("<< /Type /Page /Parent %s /MediaBox [%s] /Resources %s /Contents %s >>",
			tree, box, resources, w.addStream("", page.content(f.BlackAndWhite)))
	}
	w.objects[0] = fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", len(kids), strings.Join(kids, " "))
	return w.finish(w.add("<< /Type /Catalog /Pages %s >>", tree))
}

func (w *writer) addFont(font *Font, chars []rune) string {
	const name = "/SPECIM+SpecimenSerif"
	var program, glyphMap string
	if font != nil {
		subset := font.subset(chars)
		program = "/FontFile2 " + w.addStream(fmt.Sprintf("/Length1 %d", len(subset)), subset)
		glyphs := make([]byte, 2<<16)
		for i, char := range chars {
			at := 2 * int(uint16(char+codeShift))
			glyphs[at], glyphs[at+1] = byte((i+1)>>8), byte(i+1)
		}
		glyphMap = "/CIDToGIDMap " + w.addStream("", glyphs)
	}
	descriptor := w.add("<< /Type /FontDescriptor /FontName %s /Flags 6 /FontBBox [0 -200 1000 900] /ItalicAngle 0"+
		" /Ascent 860 /Descent -140 /CapHeight 700 /StemV 60 %s >>", name, program)
	descendant := w.add("<< /Type /Font /Subtype /CIDFontType2 /BaseFont %s /FontDescriptor %s /DW 1000 /W [%d %d 500]"+
		" /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> %s >>",
		name, descriptor, ' '+codeShift, '~'+codeShift, glyphMap)
	return w.add(
		"<< /Type /Font /Subtype /Type0 /BaseFont %s /Encoding /Identity-H /DescendantFonts [%s] /ToUnicode %s >>",
		name, descendant, w.addStream("", toUnicode(chars)))
}

// toUnicode maps near characters by one range, whose target may carry out of its last byte as in
// the older layout.
func toUnicode(chars []rune) []byte {
	var ranges []string
	for len(chars) > 0 {
		last := 0
		for last+1 < len(chars) && (chars[last+1]+codeShift)>>8 == (chars[0]+codeShift)>>8 {
			last++
		}
		ranges = append(ranges,
			fmt.Sprintf("<%04X> <%04X> <%04X>\n", chars[0]+codeShift, chars[last]+codeShift, chars[0]))
		chars = chars[last+1:]
	}
	out := []byte(
		"/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n/CMapName /Adobe-Identity-UCS def\n" +
			"/CMapType 2 def\n1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n")
	for block := range slices.Chunk(ranges, 100) {
		out = fmt.Appendf(out, "%d beginbfrange\n%sendbfrange\n", len(block), strings.Join(block, ""))
	}
	return append(out, "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"...)
}

func (p *page) content(blackAndWhite bool) []byte {
	var out []byte
	if p.backdrop {
		out = fmt.Appendf(out, "q %g 0 0 %g 0 0 cm /Pattern Do Q\n", pageWidth, pageHeight)
	}
	if p.oldLayout { // the same tables, a little narrower and further up and left
		out = append(out, "0.99 0 0 1 -9 12 cm\n"...)
	}
	for _, s := range p.shades {
		out = fmt.Appendf(out, "q /DeviceRGB cs 0.902 0.902 0.902 sc %.2f %.2f %.2f %.2f re f Q\n",
			s.x0, pageHeight-s.y0, s.x1-s.x0, s.y0-s.y1)
	}
	for _, text := range p.texts {
		out = text.append(out, p.oldLayout)
	}
	strikeColour := "1 0 0"
	if blackAndWhite {
		strikeColour = "0 0 0"
	}
	return appendLines(appendLines(out, p.rules, "0 0 0"), p.strikes, strikeColour)
}

func appendLines(out []byte, lines []segment, colour string) []byte {
	for _, s := range lines {
		out = fmt.Appendf(out, "q /DeviceRGB CS %s SC 0.4 w %.2f %.2f m %.2f %.2f l S Q\n",
			colour, s.x0, pageHeight-s.y0, s.x1, pageHeight-s.y1)
	}
	return out
}

// append writes a text object: one string, or in the older layout one a glyph with gaps for indents.
func (t text) append(out []byte, oldLayout bool) []byte {
	mode, x, letters := 0, t.x, t.letters
	if t.bold {
		mode = 2
	}
	if oldLayout {
		letters = trimLeft(letters)
		x += (t.letters.ems() - letters.ems()) * t.size
	}
	out = fmt.Appendf(out, "q BT /F1 %g Tf /DeviceRGB cs %[2]g %[2]g %[2]g sc 0.3 w %d Tr %.2f %.2f Td <", t.size,
		t.grey, mode, x, pageHeight-t.y)
	for i, letter := range letters {
		if oldLayout && i > 0 {
			out = fmt.Appendf(out, ">Tj %g 0 Td <", ems(letters[i-1].char)*t.size)
		}
		out = fmt.Appendf(out, "%04x", uint16(letter.char+codeShift))
	}
	return append(out, "> Tj ET Q\n"...)
}
