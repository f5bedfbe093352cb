package pdfpage

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/zlib"
	"github.com/ledongthuc/pdf"
)

// file is an open PDF with what is left of its allowances.
type file struct {
	ctx   context.Context
	data  []byte
	view  []byte // what the object reader sees
	root  pdf.Value
	fonts map[objectID]*font
	// inflater is reused, which spares its tables and window for each stream.
	inflater io.Reader

	decoded, syntax, operators, marks, objects, fontEntries allowance
	// held is for decompressed bytes that are in memory together: the index's, then each page's.
	held allowance

	parsing    bool     // the object reader has its cross-references, and is parsing objects
	lastParsed objectID // the first object read since lookup cleared it
}

func newFile(ctx context.Context) *file {
	return &file{
		ctx: ctx, fonts: map[objectID]*font{},
		decoded:     allowance{MaxDecodedBytes, "bytes"},
		held:        allowance{MaxPageBytes, "bytes"},
		syntax:      allowance{MaxSyntaxBytes, "objects"},
		operators:   allowance{MaxOperators, "operators"},
		marks:       allowance{MaxMarks, "marks"},
		objects:     allowance{MaxObjects, "objects"},
		fontEntries: allowance{MaxFontEntries, "fonts"},
	}
}

func open(ctx context.Context, data []byte) *file {
	f := newFile(ctx)
	f.data, f.view = data, f.plainView(data)
	reader, err := pdf.NewReader(f, int64(len(f.view)))
	if err != nil {
		f.checkContext() // the library turns a cancellation into an error of its own
		panic(broken())
	}
	f.parsing = true
	f.root = reader.Trailer().Key("Root")
	return f
}

// ReadAt serves the object reader, which parses an object anew at every lookup and has no limits of
// its own. While it parses it gets short reads, which it accepts, so that it is charged for little
// more than it uses. Names, arrays and dictionaries cost extra for the memory that they take.
func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	f.checkContext()
	if offset < 0 || offset >= int64(len(f.view)) {
		return 0, io.EOF
	}
	if !f.parsing {
		n := copy(p, f.view[offset:])
		f.decoded.spend(n)
		return n, nil
	}
	p = p[:copy(p[:min(len(p), 256)], f.view[offset:])]
	f.syntax.spend(len(p) + 2*bytes.Count(p, []byte("/")) + 8*bytes.Count(p, []byte("[")) +
		32*bytes.Count(p, []byte("<<")))
	if f.lastParsed == 0 {
		f.lastParsed = objectID(offset)
	}
	return len(p), nil
}

// objectID tells objects apart, by their offset. It is zero for one written inside another.
type objectID int64

// object is a value with the identity that the object reader does not expose.
type object struct {
	pdf.Value
	id objectID
}

func (f *file) lookup(dictionary pdf.Value, key string) object {
	f.objects.spend(1)
	f.lastParsed = 0
	value := dictionary.Key(key)
	return object{value, f.lastParsed}
}

func (f *file) item(array pdf.Value, index int) object {
	f.objects.spend(1)
	f.lastParsed = 0
	value := array.Index(index)
	return object{value, f.lastParsed}
}

func (f *file) checkContext() {
	if err := f.ctx.Err(); err != nil {
		panic(abort{err})
	}
}

// streamCost is the work of opening a stream, in bytes that take as long to decompress and run.
const streamCost = 4096

// appendStream appends a stream's decompressed bytes to out.
func (f *file) appendStream(out []byte, stream pdf.Value) []byte {
	if stream.Key("Length").Kind() != pdf.Integer {
		panic(broken()) // the object reader would give no bytes, and so a blank page
	}
	checkFilters(stream)
	f.decoded.spend(streamCost)
	if !isPlainlyPacked(stream) {
		return f.appendUnusual(out, stream)
	}
	whole, err := f.appendPlain(out, stream)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return f.appendUnusual(out, stream)
	case err != nil:
		panic(broken())
	}
	return whole
}

// appendPlain is for a stream that is plainly packed.
func (f *file) appendPlain(out []byte, stream pdf.Value) (_ []byte, err error) {
	packed := bytes.NewReader(f.packed(stream))
	f.decoded.spend(packed.Len())
	switch {
	case onlyFilter(stream).IsNull() || packed.Len() == 0:
		return f.appendAll(out, packed)
	case f.inflater == nil:
		f.inflater, err = zlib.NewReader(packed)
	default:
		err = f.inflater.(zlib.Resetter).Reset(packed, nil)
	}
	if err != nil {
		panic(broken())
	}
	return f.appendAll(out, f.inflater)
}

// checkFilters refuses what would take unbounded work or memory: a chain of
// decompressors, or a predictor with enormous rows.
func checkFilters(stream pdf.Value) {
	filters, parameters := stream.Key("Filter"), stream.Key("DecodeParms")
	if filters.Len() > 2 || filters.Len() == 2 && !strings.HasPrefix(filters.Index(0).Name(), "ASCII") {
		panic(abort{tooComplex("nesting")})
	}
	for _, each := range []pdf.Value{parameters, parameters.Index(0), parameters.Index(1)} {
		if each.Key("Columns").Int64() > streamCost {
			panic(abort{tooComplex("bytes")})
		}
	}
}

func (f *file) appendAll(out []byte, reader io.Reader) ([]byte, error) {
	buffer := bytes.NewBuffer(out)
	n, err := buffer.ReadFrom(io.LimitReader(reader, int64(f.held.left)+1))
	f.held.spend(int(n))
	f.decoded.spend(int(n))
	return buffer.Bytes(), err
}

func (f *file) readAll(reader io.Reader) []byte {
	all, err := f.appendAll(nil, reader)
	if err != nil {
		panic(broken())
	}
	return all
}

// appendContents appends a page's content, which may be split over an array of streams.
func (f *file) appendContents(out []byte, contents pdf.Value) []byte {
	if contents.Kind() == pdf.Stream {
		return f.appendStream(out, contents)
	}
	for i := range contents.Len() {
		out = append(f.appendStream(out, contents.Index(i)), '\n')
	}
	return out
}
