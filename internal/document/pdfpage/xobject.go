package pdfpage

import "github.com/ledongthuc/pdf"

// xObject is an image, or a form: content that is drawn by name.
type xObject struct {
	image *embedded // nil for a form
	// off is set if it belongs to a layer that is not shown.
	off bool

	content []byte
	matrix  matrix
	bounds  box
	scope   *scope
}

func (in *interpreter) drawXObject(scope *scope, name []byte) {
	object := scope.xObjects[string(name)]
	if object == nil {
		object = in.loadXObject(scope, name)
		scope.xObjects[string(name)] = object
	}
	if object.off {
		in.layers.open = append(in.layers.open, true)
		defer in.endMarked()
	}
	if object.image != nil {
		in.drawImage(*object.image)
	} else {
		in.drawForm(object)
	}
}

func (in *interpreter) drawForm(object *xObject) {
	if in.depth++; in.depth > MaxNesting {
		panic(abort{tooComplex("nesting")})
	}
	in.decoded.spend(len(object.content) + formCost)
	state, text := in.state, in.text
	in.state.toDisplay = object.matrix.then(state.toDisplay)
	if !object.bounds.empty() {
		in.state.clip = state.clip.intersect(in.state.toDisplay.bounds(object.bounds))
	}
	in.run(object.content, object.scope)
	in.state, in.text = state, text
	in.depth--
}

// formCost is the work of entering a form, in bytes of content that take as long to run.
const formCost = 256

func (in *interpreter) loadXObject(parent *scope, name []byte) *xObject {
	stream := in.resource(parent, "XObject", name).Value
	switch stream.Key("Subtype").Name() {
	case "Image":
		masked := stream.Key("ImageMask").Bool() || !stream.Key("SMask").IsNull() || !stream.Key("Mask").IsNull()
		found := &embedded{bytes: stream.Key("Length").Int64(), masked: masked}
		if onlyFilter(stream).Name() == "DCTDecode" && !masked && stream.Key("Decode").IsNull() {
			found.jpeg = in.packed(stream)
		}
		return &xObject{image: found, off: in.isOff(in.lookup(stream, "OC"))}
	case "Form":
		return in.loadForm(parent, stream)
	}
	panic(broken()) // it may have held the strikes
}

func (in *interpreter) loadForm(parent *scope, stream pdf.Value) *xObject {
	form := &xObject{
		content: in.appendStream(nil, stream), scope: parent, off: in.isOff(in.lookup(stream, "OC")),
		matrix: matrixOf(stream.Key("Matrix")), bounds: boxOf(stream.Key("BBox")),
	}
	if own := stream.Key("Resources"); !own.IsNull() {
		form.scope = newScope(own)
	}
	return form
}

// embedded is what is known of an image without decoding it.
type embedded struct {
	// bytes tells images apart, even where each page has its own copy of one. It is 0 for an inline image.
	bytes  int64
	masked bool
	// jpeg is set if the image is an ordinary JPEG file.
	jpeg []byte
}

func (in *interpreter) drawImage(p embedded) {
	in.spendMarks(1)
	switch area := in.state.toDisplay.bounds(box{0, 0, 1, 1}).intersect(in.state.clip); {
	case area.empty():
	case in.isForeign():
		in.alter(area)
	default:
		p.masked = p.masked || !in.covers(in.state.fill)
		if p.masked {
			p.jpeg = nil
		}
		if in.drawing != nil && p.jpeg != nil {
			in.recordImage(p.jpeg, area)
		}
		in.evidence.images = append(in.evidence.images, placedImage{p, area, len(in.glyphs)})
	}
}
