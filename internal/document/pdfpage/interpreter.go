package pdfpage

import (
	"slices"

	"github.com/ledongthuc/pdf"
)

// interpreter runs content streams. One serves a whole file, so that its buffers are reused.
type interpreter struct {
	*file
	content []byte

	state graphicsState
	saved []graphicsState
	text  textPosition
	path  path
	depth int // of forms

	layers layers
	// annotation is set while an annotation's appearance is run.
	annotation *annotation
	// drawing, if set, is given every path that is painted.
	drawing *Drawing

	glyphs    []Glyph
	strokes   []Stroke
	dashes    []Stroke // short black bars, which are hyphens if the page's glyphs are outlines
	evidence  pageEvidence
	aslant    []rune
	facing    [4]int // glyphs by the clockwise quarter turns that would bring them upright
	pageMarks allowance
}

// graphicsState is what q saves and Q restores.
type graphicsState struct {
	toDisplay    matrix
	clip         box
	fill, stroke paint
	lineWidth    float64
	blends       bool
	textStyle
}

// operands are those of the next operator, by kind. An array's items count as operands.
type operands struct {
	numbers []float64
	// name is the last name, and tag the one before it.
	name, tag []byte
	strings   []shownString
}

// shownString is a string with the number of numbers that came before it, which is all that TJ needs.
type shownString struct {
	codes []byte
	after int
}

// scope is the resources of a page or form, with those already looked up.
type scope struct {
	resources pdf.Value
	kinds     map[string]pdf.Value // kept because the object reader parses anew at every lookup
	fonts     map[string]*font
	xObjects  map[string]*xObject
	opacities map[string]opacity
}

func newScope(resources pdf.Value) *scope {
	return &scope{resources, map[string]pdf.Value{}, map[string]*font{}, map[string]*xObject{}, map[string]opacity{}}
}

// resource looks up a name among the resources of one kind, such as Font.
func (f *file) resource(scope *scope, kind string, name []byte) object {
	named, known := scope.kinds[kind]
	if !known {
		named = scope.resources.Key(kind)
		scope.kinds[kind] = named
	}
	return f.lookup(named, unescapeName(name))
}

func (in *interpreter) page(leaf leaf) (Page, pageEvidence) {
	in.held.left = MaxPageBytes
	in.content = in.appendContents(in.content[:0], leaf.contents)
	scope := newScope(leaf.resources)
	area := in.draw(leaf, scope, 0)
	turns := slices.Index(in.facing[:], slices.Max(in.facing[:]))
	// A few sideways words, such as a stamp in the margin of a scan, do not turn the page.
	if in.facing[turns] < 20 || len(in.evidence.outlines) > in.facing[turns] {
		turns = 0
	}
	if len(in.glyphs) == 0 && in.evidence.outlined(0) {
		turns = max(0, in.evidence.outlineTurns())
	}
	if turns != 0 {
		area = in.draw(leaf, scope, turns)
	}
	if in.evidence.namedEncoding {
		in.askForGlyphs(leaf, turns)
	}
	in.annotate(leaf, turns)
	if !in.evidence.outlined(len(in.glyphs)) {
		in.strokes = append(in.strokes, in.dashes...)
	}
	return Page{
		Width: area.x1, Height: area.y1, Turns: turns, Aslant: string(in.aslant),
		Glyphs: append([]Glyph(nil), in.glyphs...), Strokes: append([]Stroke(nil), in.strokes...),
	}, in.evidence
}

func (in *interpreter) draw(leaf leaf, scope *scope, turns int) box {
	toDisplay, area := leaf.display(turns)
	in.state = graphicsState{toDisplay: toDisplay, clip: area, textStyle: textStyle{stretch: 1}}
	in.saved, in.glyphs, in.strokes, in.dashes = in.saved[:0], in.glyphs[:0], in.strokes[:0], in.dashes[:0]
	in.aslant = in.aslant[:0]
	in.evidence, in.facing, in.pageMarks = pageEvidence{}, [4]int{}, allowance{MaxPageMarks, "marks"}
	in.layers.open = in.layers.open[:0]
	in.text.set(identity)
	in.path.reset()
	in.run(in.content, scope)
	return area
}

func (in *interpreter) spendMarks(n int) {
	in.pageMarks.spend(n)
	in.marks.spend(n)
}

func (in *interpreter) run(content []byte, scope *scope) {
	l := lexer{data: content}
	var args operands
	floor := len(in.saved) // a form cannot restore what its caller saved
	for {
		switch l.next() {
		case endToken:
			in.saved = in.saved[:floor]
			return
		case numberToken:
			args.numbers = append(args.numbers, l.number)
		case stringToken:
			args.strings = append(args.strings, shownString{l.text, len(args.numbers)})
		case nameToken:
			args.name, args.tag = l.text, args.name
		case wordToken:
			in.operators.spend(1)
			if in.operators.left%4096 == 0 {
				in.checkContext()
			}
			in.execute(&l, &args, scope, floor)
			args = operands{numbers: args.numbers[:0], strings: args.strings[:0]}
			l.release()
		}
		if len(args.numbers)+len(args.strings) > MaxPageMarks {
			panic(abort{tooComplex("operators")})
		}
	}
}

// execute runs the operator that l has just read. As in viewers, one that is unknown or has the
// wrong operands does nothing.
func (in *interpreter) execute(l *lexer, args *operands, scope *scope, floor int) {
	n := args.numbers
	switch string(l.text) {
	case "q":
		if len(in.saved) >= MaxSavedStates {
			panic(abort{tooComplex("nesting")})
		}
		in.saved = append(in.saved, in.state)
	case "Q":
		if last := len(in.saved) - 1; last >= floor {
			in.state, in.saved = in.saved[last], in.saved[:last]
		}
	case "cm":
		if len(n) == 6 {
			in.state.toDisplay = matrix{n[0], n[1], n[2], n[3], n[4], n[5]}.then(in.state.toDisplay)
		}
	case "g", "rg", "k":
		in.state.fill.ink, in.state.fill.unknown = deviceInk(n), false
	case "G", "RG", "K":
		in.state.stroke.ink = deviceInk(n)
	case "cs", "sc", "scn":
		in.state.fill.ink = spaceInk(n)
		// A pattern is named, and a lone number may be a grey or a tint.
		in.state.fill.unknown = len(n) < 2 && string(l.text) != "cs" && (len(n) == 0 || n[0] != 0)
	case "CS", "SC", "SCN":
		in.state.stroke.ink = spaceInk(n)
	case "w":
		if len(n) == 1 {
			in.state.lineWidth = n[0]
		}
	case "gs":
		in.setOpacity(scope, args.name)
	case "BMC", "BDC":
		in.beginMarked(scope, args)
	case "EMC":
		in.endMarked()
	case "sh":
		in.evidence.intricate = true
	case "Do":
		in.drawXObject(scope, args.name)
	case "ID":
		l.skipInlineImage()
		in.drawImage(embedded{})
	case "BT", "Tc", "Tw", "Tz", "TL", "Tr", "Ts", "Tf", "Td", "TD", "Tm", "T*", "Tj", "TJ", "'", `"`:
		in.executeText(l.text, args, scope)
	default:
		in.executePath(l.text, n)
	}
}
