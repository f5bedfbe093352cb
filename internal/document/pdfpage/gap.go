package pdfpage

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unicode/utf8"
)

// pageEvidence is what a page draws besides glyphs and strokes.
type pageEvidence struct {
	images []placedImage
	// outlines are the corners of the small filled contours that are not rectangles. A syllable has about three.
	outlines []point
	// unseen is text that is white, or not painted at all.
	transparent, unseen []Glyph
	altered             []Area
	// intricate is set by what a Drawing would get wrong.
	intricate, namedEncoding bool
}

type placedImage struct {
	embedded
	area         box
	glyphsBefore int // how many were drawn before it
}

// placing is equal for one image in one place on two pages.
type placing struct {
	bytes int64
	x, y  int
}

func (p placedImage) placing() placing { return placing{p.bytes, int(p.area.x0), int(p.area.y0)} }

func (e pageEvidence) pictures() (areas []Area) {
	for _, image := range e.images {
		areas = append(areas, image.area.area())
	}
	for _, corner := range e.outlines {
		areas = append(areas, Area{corner.x, corner.y, corner.x + 1, corner.y + 1})
	}
	return areas
}

// outlined reports whether the page's text, or a good part of it, is drawn as shapes. A logo is too few.
func (e pageEvidence) outlined(glyphs int) bool {
	return glyphs == 0 && len(e.outlines) >= 10 || len(e.outlines) >= 150 && len(e.outlines)*3 > glyphs
}

// outlineTurns returns the clockwise quarter turns after which most outlines are drawn just right of the one a syllable
// before, as upright text is. It is -1 if they run no one way.
func (e pageEvidence) outlineTurns() int {
	const syllable = 4
	var counts [4]int
	for i := syllable; i < len(e.outlines); i++ {
		x, y := e.outlines[i].x-e.outlines[i-syllable].x, e.outlines[i].y-e.outlines[i-syllable].y
		ways := []float64{x, -y, -x, y}
		if furthest := slices.Max(ways); furthest > 0 {
			counts[slices.Index(ways, furthest)]++
		}
	}
	return slices.IndexFunc(counts[:], func(count int) bool { return 2*count > len(e.outlines) })
}

// isPlain reports whether a Drawing would leave out nothing that matters but live text.
func (e pageEvidence) isPlain(page Page) bool {
	others := slices.DeleteFunc(slices.Clone(e.images), func(image placedImage) bool { return image.jpeg != nil })
	return !e.intricate && len(e.images) <= maxJudgedImages && !picturesMaySay(page, others)
}

// markGaps says of each page what its text layer leaves out.
func markGaps(pages []Page, evidence []pageEvidence) {
	patterns := findPatterns(pages, evidence)
	for i := range pages {
		page, e := &pages[i], evidence[i]
		e.images = slices.DeleteFunc(e.images, func(image placedImage) bool { return patterns[image.placing()] })
		if page.NeedsOCR, page.Altered = gap(*page, e), e.altered; page.NeedsOCR != NoText {
			page.Pictures = e.pictures()
		}
		switch page.NeedsOCR {
		case NoText:
			page.Drawable = e.outlined(len(page.Glyphs)) && e.outlineTurns() == 0 &&
				!slices.ContainsFunc(page.Glyphs, Glyph.IsType) && e.isPlain(*page)
		case PartlyPicture:
			page.Drawable = page.Turns == 0 && e.isPlain(*page)
			page.Glyphs, page.Hidden = partHidden(page.Glyphs, e)
		case "":
			for _, g := range slices.Concat(e.transparent, e.unseen) {
				if g.IsType() {
					page.Altered = append(page.Altered, g.Area())
				}
			}
		}
	}
}

// findPatterns returns the watermarks and security patterns: large images that are the same on several pages,
// and on one of them have a table's own rules over them.
func findPatterns(pages []Page, evidence []pageEvidence) map[placing]bool {
	firstPage, repeated, ruled := map[placing]int{}, map[placing]bool{}, map[placing]bool{}
	for i, page := range pages {
		for _, image := range evidence[i].images[:min(len(evidence[i].images), maxJudgedImages)] {
			key := image.placing()
			if image.bytes == 0 || image.area.width()*image.area.height() < 0.04*page.Width*page.Height {
				continue
			}
			firstPage[key] = cmp.Or(firstPage[key], i+1)
			repeated[key], ruled[key] = firstPage[key] != i+1, ruled[key] || isRuled(page, image.area)
		}
	}
	maps.DeleteFunc(repeated, func(key placing, again bool) bool { return !again || !ruled[key] })
	return repeated
}

func gap(page Page, evidence pageEvidence) Gap {
	text := takeCensus(page.Glyphs)
	hidden := takeCensus(evidence.transparent)
	// The shares of the page that are under pictures, and under those drawn over most of the text.
	var pictured, buried float64
	for _, image := range evidence.images {
		share := image.area.width() * image.area.height() / (page.Width * page.Height)
		if pictured += share; image.glyphsBefore*2 > len(page.Glyphs) && !image.masked {
			buried += share
		}
	}
	switch {
	case evidence.outlined(text.all), text.all == 0 && pictured > 0.1:
		return NoText
	// A scanner or browser may stamp a line of its own on a scan, or hide its OCR beneath it.
	case text.all < 150 && text.hangul+hidden.hangul < 20 && pictured > 0.4, text.hangul > 0 && buried > 0.9:
		return NoText
	case text.unknown*20 > text.all, text.misnamed*5 > text.all:
		return GarbledText
	case text.hangul == 0:
		return ""
	case picturesMaySay(page, evidence.images), slices.ContainsFunc(evidence.outlines, tablesOf(page).contains):
		return PartlyPicture
	}
	return ""
}

// partHidden takes from the glyphs those that a later image covers, and returns them with the transparent ones.
func partHidden(glyphs []Glyph, evidence pageEvidence) (shown, hidden []Glyph) {
	hidden = evidence.transparent
	images := evidence.images[:min(len(evidence.images), 16*maxJudgedImages)]
	for i, g := range glyphs {
		if slices.ContainsFunc(images, func(image placedImage) bool {
			return i < image.glyphsBefore && !image.masked && image.area.height() > maxPenWidth &&
				image.area.contains(g.middle())
		}) {
			hidden = append(hidden, g)
		} else {
			shown = append(shown, g)
		}
	}
	return shown, hidden
}

// census counts a page's glyphs other than spaces.
type census struct {
	all, hangul, unknown int
	// misnamed are what Hangul becomes under a bad character map: Latin-1, or letters a full em wide.
	// European text has both, but few.
	misnamed int
}

func takeCensus(glyphs []Glyph) (c census) {
	const lastAlphabet = 0x1fff
	for _, g := range glyphs {
		switch {
		case g.Char == ' ':
			continue
		case g.Char >= '가' && g.Char <= '힣':
			c.hangul++
		case g.Char == utf8.RuneError:
			c.unknown++
		case g.Char > '~' && g.Char <= 'ÿ', g.Char <= lastAlphabet && g.Right-g.Left > 0.95*g.Size:
			c.misnamed++
		}
		c.all++
	}
	return c
}

// maxJudgedImages bounds the cost of comparing images with glyphs. A page with more is a mosaic.
const maxJudgedImages = 64

// picturesMaySay reports whether an image may hold a part of a table or cover text. A logo, a seal and the
// barcodes do neither.
func picturesMaySay(page Page, images []placedImage) bool {
	if len(images) > maxJudgedImages {
		return true
	}
	tables, body := tablesOf(page), box{0, 0.08 * page.Height, page.Width, 0.88 * page.Height}
	return slices.ContainsFunc(images, func(image placedImage) bool {
		near := image.area.grown(1.5)
		return !image.area.intersect(tables).empty() ||
			image.area.width() > 0.4*page.Width && !image.area.intersect(body).empty() ||
			slices.ContainsFunc(page.Glyphs, func(g Glyph) bool { return g.IsType() && near.contains(g.middle()) })
	})
}

// tablesOf returns the box round a page's upright rules, which holds no point if there are none.
func tablesOf(page Page) box {
	const lowestRow = 12
	tables := box{page.Width, page.Height, 0, 0}
	for _, s := range page.Strokes {
		if s.Y1-s.Y0 > lowestRow {
			tables = tables.with(point{s.X0, s.Y0}).with(point{s.X1, s.Y1})
		}
	}
	return tables
}

// isRuled reports whether a table's vertical rules run through the height of area. A frame round
// the page is two rules; a table has more.
func isRuled(page Page, area box) bool {
	var columns []float64
	for _, s := range page.Strokes {
		if s.X0 != s.X1 || min(s.Y1, area.y1)-max(s.Y0, area.y0) < 8 {
			continue
		}
		if !slices.ContainsFunc(columns, func(x float64) bool { return math.Abs(x-s.X0) < 20 }) {
			if columns = append(columns, s.X0); len(columns) > 3 {
				return true
			}
		}
	}
	return false
}
