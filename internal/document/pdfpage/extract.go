// Package pdfpage turns a PDF into what is drawn on each page: glyphs and straight lines.
//
// github.com/ledongthuc/pdf parses the objects that index.go has found. Everything after that is done here, because a
// registry is read by geometry and that library's text API has no widths for these fonts, drops
// lines, and misreads character ranges that cross a byte boundary.
//
// A page's content is a postfix program. lexer.go splits it, interpreter.go runs it, and text.go and
// path.go record the marks. altered.go and gap.go judge whether the marks are all that a person would see.
// Every loop spends from an allowance in limits.go, so the cost of any file is bounded.
//
// Not modelled: vertical writing, clips other than by their bounding box, text under later paint that is
// neither a rectangle nor an image, and a font whose glyphs are not the characters that it names.
package pdfpage

import (
	"bytes"
	"context"
	"slices"

	"github.com/ledongthuc/pdf"
)

// Extract returns the pages of a PDF. Its error is a *refusal.Error, or the context's.
func Extract(ctx context.Context, data []byte) (pages []Page, err error) {
	err = withFile(ctx, data, func(f *file) { pages = f.pages() })
	return pages, err
}

func withFile(ctx context.Context, data []byte, use func(*file)) (err error) {
	// Viewers look this far for the header, and count offsets from it.
	header := bytes.Index(data[:min(len(data), 1024)], []byte("%PDF-"))
	switch {
	case len(data) == 0:
		return Refusal(EmptyFile)
	case len(data) > MaxFileBytes:
		return Refusal(FileTooLarge)
	case header < 0:
		return Refusal(NotPDF)
	case isTruncated(data):
		return Refusal(TruncatedPDF)
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case abort:
			err = fault.error
		default: // the object reader's complaint may quote the document, so it goes no further
			err = Refusal(BrokenPDF)
		}
	}()
	use(open(ctx, data[header:]))
	return nil
}

// isTruncated reports a download that stopped early, which no repair can complete: nothing that
// ends a file follows its last object.
func isTruncated(data []byte) bool {
	end := max(0, bytes.LastIndex(data, []byte("startxref")), bytes.LastIndex(data, []byte("%%EOF")))
	return bytes.Contains(data[end:], []byte(" obj"))
}

// leaf is a page of the page tree, with the attributes that it may inherit.
type leaf struct {
	index                                                       int
	contents, annotations, resources, mediaBox, cropBox, rotate pdf.Value
}

func (f *file) leaves() []leaf {
	leaves := f.collect(nil, f.root.Key("Pages"), leaf{}, 0)
	if len(leaves) == 0 {
		panic(broken())
	}
	return leaves
}

func (f *file) pages() []Page {
	leaves := f.leaves()
	pages := make([]Page, len(leaves))
	evidence := make([]pageEvidence, len(leaves))
	// The buffers start at the size of a full registry page, which spares most of their regrowth.
	in := &interpreter{
		file: f, layers: f.readLayers(),
		content: make([]byte, 0, 64<<10), glyphs: make([]Glyph, 0, 1400), strokes: make([]Stroke, 0, 400),
	}
	for i, leaf := range leaves {
		pages[i], evidence[i] = in.page(leaf)
	}
	markGaps(pages, evidence)
	return pages
}

func (f *file) collect(leaves []leaf, node pdf.Value, inherited leaf, depth int) []leaf {
	if depth > MaxNesting {
		panic(abort{tooComplex("nesting")})
	}
	if node.Kind() != pdf.Dict {
		panic(broken())
	}
	f.objects.spend(1)
	inherit := func(value *pdf.Value, key string) {
		if own := node.Key(key); !own.IsNull() {
			*value = own
		}
	}
	inherit(&inherited.resources, "Resources")
	inherit(&inherited.mediaBox, "MediaBox")
	inherit(&inherited.cropBox, "CropBox")
	inherit(&inherited.rotate, "Rotate")
	kids := node.Key("Kids")
	if kids.Kind() != pdf.Array {
		if len(leaves) == MaxPages {
			panic(abort{Refusal(TooManyPages)})
		}
		inherited.index, inherited.contents, inherited.annotations = len(leaves), node.Key("Contents"),
			node.Key("Annots")
		if inherited.contents.IsNull() && slices.Contains(node.Keys(), "Contents") {
			panic(broken()) // lost, which must not pass for blank
		}
		return append(leaves, inherited)
	}
	for i := range kids.Len() {
		leaves = f.collect(leaves, kids.Index(i), inherited, depth+1)
	}
	return leaves
}

// display returns the matrix from the page's own space to positions as displayed after some
// further clockwise quarter turns, and the displayed area.
func (l leaf) display(turns int) (matrix, box) {
	area := boxOf(l.mediaBox)
	if area.empty() {
		area = box{0, 0, 612, 792} // what viewers assume
	}
	if cropped := area.intersect(boxOf(l.cropBox)); !cropped.empty() {
		area = cropped
	}
	area.x1, area.y0 = min(area.x1, area.x0+maxSide), max(area.y0, area.y1-maxSide)
	toDisplay := matrix{1, 0, 0, -1, -area.x0, area.y1}
	width, height := area.width(), area.height()
	for range (int(l.rotate.Float64()/90)%4 + 4 + turns) % 4 {
		toDisplay = toDisplay.then(matrix{0, 1, -1, 0, height, 0})
		width, height = height, width
	}
	return toDisplay, box{0, 0, width, height}
}
