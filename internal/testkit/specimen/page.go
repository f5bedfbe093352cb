package specimen

// Sizes in points. y grows downwards until the page is written.
const (
	pageWidth, pageHeight = 595.276, 841.89
	left, right           = 24.3, 573.7
	middle                = (left + right) / 2
	bodySize              = 10
)

// page is what one page draws, in the positions of the current layout.
type page struct {
	oldLayout bool
	landscape bool
	backdrop  bool // an image lies behind everything
	shades    []segment
	texts     []text
	rules     []segment
	strikes   []segment
}

type segment struct{ x0, y0, x1, y1 float64 }

type text struct {
	x, y float64
	style
	letters line
}

type style struct {
	size float64
	bold bool
	grey float64
}

var (
	plain     = style{size: bodySize}
	bold      = style{size: bodySize, bold: true}
	small     = style{size: 9}
	watermark = style{size: 52, grey: 0.835}
)

func (p *page) writeLine(x, y float64, s style, letters line) {
	if len(letters) == 0 {
		return
	}
	p.texts = append(p.texts, text{x, y, s, letters})
	for _, stretch := range letters.strikes() {
		p.strikes = append(p.strikes, segment{x + stretch[0]*s.size, y - 3.2, x + stretch[1]*s.size, y - 3.2})
	}
}

// Where a text's x lies along it.
const (
	atStart  = 0
	atCentre = 0.5
	atEnd    = 1
)

func (p *page) write(x, anchor, y float64, s style, words string) {
	letters := parse(words)[0]
	p.writeLine(x-anchor*letters.ems()*s.size, y, s, letters)
}

func (p *page) across(x0, x1, y float64) { p.rules = append(p.rules, segment{x0, y, x1, y}) }

func (p *page) down(y0, y1 float64, xs ...float64) {
	for _, x := range xs {
		p.rules = append(p.rules, segment{x, y0, x, y1})
	}
}

func (p *page) frame(y0, y1 float64) {
	p.across(left, right, y0)
	p.down(y0, y1, left, right)
	p.across(left, right, y1)
}
