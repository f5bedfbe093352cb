package pdfpage

import (
	"slices"

	"github.com/ledongthuc/pdf"
)

// What a viewer shows can be made to differ from a page's own text in three ways, each of which leaves an area in
// Page.Altered: an annotation lies over it, a layer is turned off, or paint is put on top.

func (in *interpreter) alter(area box) {
	if area = area.intersect(in.state.clip); area.exists() {
		in.spendMarks(1)
		in.evidence.altered = append(in.evidence.altered, area.area())
	}
}

// isForeign reports whether what is drawn now is no part of the page as printed.
func (in *interpreter) isForeign() bool {
	return in.annotation != nil || len(in.layers.open) > 0 && in.layers.open[len(in.layers.open)-1]
}

// paintOver notes the text that a solid rectangle hides.
func (in *interpreter) paintOver(area box) {
	in.operators.spend(len(in.glyphs) / 16)
	area = area.intersect(in.state.clip)
	for _, g := range in.glyphs {
		if area.contains(g.middle()) && g.IsType() {
			in.spendMarks(1)
			in.evidence.altered = append(in.evidence.altered, g.Area())
		}
	}
}

// layers is a file's optional content.
type layers struct {
	// listed are the layers that differ from the rest, which are off if restOff is set.
	listed  map[objectID]bool
	restOff bool
	// open says of each marked section that has not ended whether it is hidden.
	open []bool
}

func (f *file) readLayers() layers {
	view := f.root.Key("OCProperties").Key("D")
	l := layers{listed: map[objectID]bool{}, restOff: view.Key("BaseState").Name() == "OFF"}
	list := view.Key("OFF")
	if l.restOff {
		list = view.Key("ON")
	}
	for i := range list.Len() {
		l.listed[f.item(list, i).id] = true
	}
	return l
}

// isOff reports whether a layer, or a rule over layers, may hide its content.
func (in *interpreter) isOff(layer object) bool {
	off := func(o object) bool {
		return in.layers.listed[o.id] != in.layers.restOff ||
			o.Key("Usage").Key("View").Key("ViewState").Name() == "OFF"
	}
	if layer.Key("Type").Name() != "OCMD" {
		return !layer.IsNull() && off(layer)
	}
	members := in.lookup(layer.Value, "OCGs")
	if policy := layer.Key("P").Name(); policy == "AllOff" || policy == "AnyOff" || !layer.Key("VE").IsNull() {
		return true
	}
	for i := range members.Len() {
		if off(in.item(members.Value, i)) {
			return true
		}
	}
	return members.Kind() == pdf.Dict && off(members)
}

func (in *interpreter) beginMarked(scope *scope, args *operands) {
	if len(in.layers.open) >= MaxPageMarks {
		panic(abort{tooComplex("nesting")})
	}
	in.layers.open = append(in.layers.open,
		in.isForeign() || string(args.tag) == "OC" && in.isOff(in.resource(scope, "Properties", args.name)))
}

func (in *interpreter) endMarked() { in.layers.open = in.layers.open[:max(0, len(in.layers.open)-1)] }

// annotation is the one being drawn.
type annotation struct {
	// emphasis is set on the kinds whose lines only point at the text.
	emphasis bool
}

var emphases = []string{"Highlight", "Underline", "Squiggly", "Square", "Circle", "Link", "Widget"}

// annotate notes where a page's annotations put anything but a highlight or a frame.
func (in *interpreter) annotate(leaf leaf, turns int) {
	const hidden, noView = 1 << 1, 1 << 5
	toDisplay, page := leaf.display(turns)
	for i := range leaf.annotations.Len() {
		note := in.item(leaf.annotations, i).Value
		kind, place := note.Key("Subtype").Name(), boxOf(note.Key("Rect"))
		// A pop-up or the icon of a comment is plainly the viewer's, and no part of the page.
		if note.Key("F").Int64()&(hidden|noView) != 0 || kind == "Popup" || kind == "Text" {
			continue
		}
		in.state = graphicsState{toDisplay: toDisplay, clip: page, lineWidth: 1, textStyle: textStyle{stretch: 1}}
		in.annotation = &annotation{emphasis: slices.Contains(emphases, kind)}
		look := note.Key("AP").Key("N")
		if look.Kind() == pdf.Dict {
			look = look.Key(note.Key("AS").Name())
		}
		switch {
		case look.Kind() == pdf.Stream:
			in.drawAppearance(in.loadForm(newScope(leaf.resources), look), place)
		case !in.annotation.emphasis, note.Key("IC").Len() > 0, note.Key("V").Kind() == pdf.String:
			in.alter(toDisplay.bounds(place)) // each viewer makes up its own appearance
		}
	}
	in.annotation = nil
}

// drawAppearance stretches a form over its annotation's place.
func (in *interpreter) drawAppearance(form *xObject, place box) {
	from := form.matrix.bounds(form.bounds)
	if from.empty() {
		return
	}
	across, up := place.width()/from.width(), place.height()/from.height()
	in.state.toDisplay = matrix{across, 0, 0, up, place.x0 - across*from.x0, place.y0 - up*from.y0}.
		then(in.state.toDisplay)
	in.path.reset()
	in.drawForm(form)
}

// alterByPath notes where a path in an annotation or a hidden layer paints.
func (in *interpreter) alterByPath(fill, stroke bool) {
	pen := in.penWidth()
	fill = fill && in.covers(in.state.fill)
	stroke = stroke && in.covers(in.state.stroke) &&
		(in.annotation == nil || !in.annotation.emphasis || pen > maxPenWidth)
	for _, c := range in.path.contours {
		if stroke {
			in.alter(c.bounds.grown(max(pen/2, 0.1)))
		} else if fill {
			in.alter(c.bounds)
		}
	}
}
