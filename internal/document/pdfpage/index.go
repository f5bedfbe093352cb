package pdfpage

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// index finds where a file's objects lie, so that the object reader can be handed one plain table.
//
// Left to read cross-references and object streams itself, that library allocates whatever size a
// file names, and can recurse or spin for ever without a read by which to stop it. Neither can be
// recovered from. It would also inflate an object stream anew for every object in it.
type index struct {
	*file
	source []byte
	places map[int]place // by object number
	root   []int
}

// place is an offset in the source, or the number of the object stream that holds the object.
type place struct {
	at, generation int
	packed         bool
}

// viewHeader stands before the source. Nothing here depends on a file's own version.
const viewHeader = "%PDF-1.4\n"

// plainView returns the source followed by its packed objects, unpacked, and a table of them all.
func (f *file) plainView(source []byte) []byte {
	x := index{file: f, source: source, places: map[int]place{}}
	x.readSections()
	const room = 2048 // for the table of a usual registry
	view := append(append(make([]byte, 0, len(source)+room), viewHeader...), source...)
	view = x.appendUnpacked(append(view, '\n'))
	start, size := len(view), 0
	view = append(view, "xref\n"...)
	for _, number := range slices.Sorted(maps.Keys(x.places)) {
		if p := x.places[number]; !p.packed {
			view, size = fmt.Appendf(view, "%d 1 %d %d n\n", number, len(viewHeader)+p.at, p.generation), number+1
		}
	}
	return fmt.Appendf(view, "trailer <</Size %d /Root %d %d R>>\nstartxref\n%d\n%%%%EOF\n", size,
		x.root[0], x.root[1], start)
}

// readSections follows the cross-reference sections from the newest back.
func (x *index) readSections() {
	l := x.lexerAt(bytes.LastIndex(x.source, []byte("startxref")))
	l.next()
	seen := map[int]bool{}
	for queue := []int{integer(&l)}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		trailer := x.readSection(queue[0])
		if _, encrypted := trailer["Encrypt"]; encrypted {
			panic(broken())
		}
		if x.root == nil {
			x.root = trailer["Root"]
		}
		queue = append(append(queue, trailer["XRefStm"]...), trailer["Prev"]...)
	}
	if len(x.root) != 2 {
		panic(broken())
	}
}

func (x *index) lexerAt(offset int) lexer {
	x.checkContext()
	if offset < 0 || offset > len(x.source) {
		panic(broken())
	}
	return lexer{data: x.source[offset:]}
}

func integer(l *lexer) int {
	if l.next() != numberToken {
		panic(broken())
	}
	return int(l.number)
}

// numbers holds the numbers that follow each name in a dictionary, at any depth.
type numbers map[string][]int

// readDictionary reads the next dictionary.
func (x *index) readDictionary(l *lexer) numbers {
	found, name := numbers{}, ""
	for depth := 0; ; {
		x.objects.spend(1)
		switch l.next() {
		case endToken:
			panic(broken())
		case nameToken:
			name = string(l.text)
			found[name] = nil
		case numberToken:
			found[name] = append(found[name], int(l.number))
		case openToken:
			depth++
		case closeToken:
			if depth--; depth <= 0 {
				x.decoded.spend(l.pos)
				return found
			}
		}
	}
}

// readSection reads a table or a cross-reference stream, and returns its trailer.
func (x *index) readSection(offset int) numbers {
	l := x.lexerAt(offset)
	if l.next() != wordToken {
		return x.readPackedSection(offset)
	}
	for l.next() == numberToken {
		first := int(l.number)
		for i := range integer(&l) {
			p := place{at: integer(&l), generation: integer(&l)}
			x.record(first+i, p, l.next() == wordToken && string(l.text) == "n")
		}
	}
	return x.readDictionary(&l)
}

// record notes an object's place, unless a newer section has.
func (x *index) record(number int, p place, inUse bool) {
	x.objects.spend(1)
	if number < 0 || number >= MaxObjects {
		panic(abort{tooComplex("objects")})
	}
	if _, known := x.places[number]; inUse && !known {
		x.places[number] = p
	}
}

func (x *index) readPackedSection(offset int) numbers {
	trailer, rows := x.readStream(offset)
	widths, runs := trailer["W"], trailer["Index"]
	if len(widths) != 3 || slices.Min(widths) < 0 || slices.Max(widths) > 8 || widths[1] == 0 {
		panic(broken())
	}
	width := widths[0] + widths[1] + widths[2]
	if predictor := trailer["Predictor"]; len(predictor) > 0 && predictor[0] > 1 {
		rows = undoPrediction(rows, width)
	}
	if runs == nil {
		runs = []int{0, len(rows) / width}
	}
	field := func(width int) (value int) {
		for _, b := range rows[:width] {
			value = value<<8 | int(b)
		}
		rows = rows[width:]
		return value
	}
	for ; len(runs) >= 2; runs = runs[2:] {
		for i := 0; i < runs[1] && len(rows) >= width; i++ {
			if kind, at, generation := field(widths[0]), field(widths[1]), field(widths[2]); kind == 2 {
				x.record(runs[0]+i, place{at: at, packed: true}, true)
			} else {
				x.record(runs[0]+i, place{at: at, generation: generation}, kind == 1 || widths[0] == 0)
			}
		}
	}
	return trailer
}

// undoPrediction decodes, in place, rows that are stored as they are or as differences from the row above.
func undoPrediction(data []byte, width int) []byte {
	const none, up = 0, 2
	rows := data[:0]
	for ; len(data) > width; data = data[width+1:] {
		method := data[0]
		if method != none && method != up {
			panic(broken())
		}
		for _, b := range data[1 : width+1] {
			if method == up && len(rows) >= width {
				b += rows[len(rows)-width]
			}
			rows = append(rows, b)
		}
	}
	return rows
}

// readStream reads the stream object at an offset, which is deflated or plain.
func (x *index) readStream(offset int) (numbers, []byte) {
	l := x.lexerAt(offset)
	dictionary := x.readDictionary(&l)
	end := l.pos
	if l.next() != wordToken || string(l.text) != "stream" {
		panic(broken())
	}
	l.skip('\r')
	l.skip('\n')
	x.decoded.spend(l.pos - end)
	data := l.data[l.pos:]
	if _, deflated := dictionary["FlateDecode"]; !deflated {
		data, _, _ = bytes.Cut(data, []byte("endstream"))
		return dictionary, x.readAll(bytes.NewReader(data))
	}
	packed := bytes.NewReader(data)
	inflater, err := zlib.NewReader(packed)
	if err != nil {
		panic(broken())
	}
	inflated := x.readAll(inflater)
	x.decoded.spend(len(data) - packed.Len() + streamCost)
	return dictionary, inflated
}

// appendUnpacked appends the objects of every object stream as ordinary ones, and updates their places.
func (x *index) appendUnpacked(view []byte) []byte {
	holders := map[int]place{}
	for _, p := range x.places {
		if p.packed {
			holders[p.at] = x.places[p.at]
		}
	}
	for _, holder := range slices.Sorted(maps.Keys(holders)) {
		dictionary, data := x.readStream(holders[holder].at)
		first := dictionary["First"]
		if holders[holder].packed || len(first) != 1 || first[0] < 0 || first[0] > len(data) {
			panic(broken())
		}
		header, body := lexer{data: data[:first[0]]}, data[first[0]:]
		var starts [][2]int // each object's number and offset
		for header.next() == numberToken {
			x.objects.spend(1)
			number := int(header.number)
			starts = append(starts, [2]int{number, integer(&header)})
		}
		for _, start := range slices.Backward(starts) {
			number, at := start[0], start[1]
			if at < 0 || at > len(body) {
				panic(broken())
			}
			if x.places[number] == (place{at: holder, packed: true}) {
				x.places[number] = place{at: len(view) - len(viewHeader)}
				view = append(append(fmt.Appendf(view, "%d 0 obj\n", number), body[at:]...), "\nendobj\n"...)
			}
			body = body[:at]
		}
	}
	return view
}
