package ocr

import (
	"image"
	"maps"
	"slices"
)

// textInk is the least darkness of a glyph once the sheet is cleaned.
const textInk = 56

// inkBounds returns the smallest rectangle round the ink in area.
func inkBounds(p plane, area image.Rectangle) image.Rectangle {
	area = area.Intersect(p.bounds())
	var bounds image.Rectangle
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p.row(y)[area.Min.X:area.Max.X]
		first := slices.IndexFunc(row, func(v uint8) bool { return v >= textInk })
		if first < 0 {
			continue
		}
		last := len(row) - 1
		for row[last] < textInk {
			last--
		}
		bounds = bounds.Union(image.Rect(area.Min.X+first, y, area.Min.X+last+1, y+1))
	}
	return bounds
}

// layout is where the text of a sheet stands.
type layout struct {
	// lines never cross a vertical rule. They are in order within each column.
	lines []image.Rectangle
	// stains are too large to be text, and lie in a table, where they may hide some.
	stains []image.Rectangle
	// height is that of a line of body text.
	height int
}

// findLines sorts the ink into columns by the vertical rule on its left, and cuts each column into lines.
// It reports false if there are too many marks.
func findLines(text plane, r ruling) (layout, bool) {
	const minSpeck = 5
	walls := r.walls()
	// Nothing is printed beside a table, so what is there is the desk or the edge of the sheet.
	printed := text.bounds()
	if tables := r.tables(); 4*tables.Dx() > 3*text.width {
		printed.Min.X, printed.Max.X = tables.Min.X-2*ruleReach, tables.Max.X+4*ruleReach
	}
	columns, count := map[int][]image.Rectangle{}, 0
	for _, b := range blots(text, func(row []uint8) []run { return runs(row, textInk, 1) }) {
		if b.pixels < minSpeck || !b.area.Overlaps(printed) {
			text.erase(b.area)
			continue
		}
		if count++; count > maxPageBlots {
			return layout{}, false
		}
		column := columnOf(b.area, walls)
		columns[column] = append(columns[column], b.area)
	}
	order := slices.Sorted(maps.Keys(columns))
	var all []image.Rectangle
	for _, column := range order {
		all = append(all, bands(columns[column])...)
	}
	l := layout{height: bodyHeight(all)}
	for _, column := range order {
		l.cut(columns[column], column >= 0)
	}
	return l, true
}

// walls returns the parts of the verticals that lie between horizontals. A loose end, as beside a
// banner whose shading covers the rest, would part a line of text into an upper and a lower half.
func (r ruling) walls() []image.Rectangle {
	var walls []image.Rectangle
	for _, v := range r.verticals {
		wall := flip(v.area)
		top, bottom := wall.Max.Y, wall.Min.Y
		for _, h := range r.horizontals {
			if h.area.Inset(-ruleReach).Overlaps(wall) {
				top, bottom = min(top, h.area.Min.Y), max(bottom, h.area.Min.Y)
			}
		}
		if top < bottom {
			walls = append(walls, image.Rect(wall.Min.X, top, wall.Max.X, bottom))
		}
	}
	return walls
}

// columnOf numbers the nearest wall left of a mark; it is -1 outside the tables.
func columnOf(mark image.Rectangle, walls []image.Rectangle) int {
	middle := mark.Min.Add(mark.Max).Div(2)
	nearest, closed := -1, false
	for i, wall := range walls {
		switch {
		case middle.Y < wall.Min.Y || middle.Y >= wall.Max.Y:
		case wall.Min.X >= middle.X:
			closed = true
		case nearest < 0 || wall.Min.X > walls[nearest].Min.X:
			nearest = i
		}
	}
	if !closed {
		return -1
	}
	return nearest
}

// bands joins the marks that share rows of pixels, from the top down.
func bands(marks []image.Rectangle) []image.Rectangle {
	slices.SortFunc(marks, func(a, b image.Rectangle) int { return a.Min.Y - b.Min.Y })
	var found []image.Rectangle
	for _, mark := range marks {
		if last := len(found) - 1; last >= 0 && mark.Min.Y < found[last].Max.Y {
			found[last] = found[last].Union(mark)
		} else {
			found = append(found, mark)
		}
	}
	return found
}

// bodyHeight returns the height that half of the text, by length, does not exceed.
func bodyHeight(bands []image.Rectangle) int {
	const lowest, usual, highest = 20, 39, 60
	var lengths [highest + 1]int
	total := 0
	for _, band := range bands {
		if band.Dy() >= lowest && band.Dy() <= highest {
			lengths[band.Dy()] += band.Dx()
			total += band.Dx()
		}
	}
	left := total / 2
	for height, length := range lengths {
		if left -= length; left < 0 {
			return height
		}
	}
	return usual
}

// cut adds the lines that marks make up.
func (l *layout) cut(marks []image.Rectangle, inTable bool) {
	var joined []image.Rectangle
	for _, band := range bands(marks) {
		// The letters of one syllable, such as 으, can lie in bands of their own.
		if last := len(joined) - 1; last >= 0 && band.Max.Y-joined[last].Min.Y <= l.height*11/10 {
			joined[last] = joined[last].Union(band)
		} else {
			joined = append(joined, band)
		}
	}
	for _, band := range joined {
		switch {
		case band.Dy() < l.height/3: // dust, or a shred of a rule
		case band.Dy() <= l.height*19/10, !inTable && band.Dy() <= l.height*22/10: // the title is the tallest
			l.lines = append(l.lines, band)
		default:
			l.untangle(slices.DeleteFunc(slices.Clone(marks), func(m image.Rectangle) bool { return !m.In(band) }),
				band, inTable)
		}
	}
}

// untangle cuts a band that is too tall for a line. Either an emblem stands beside several lines, or a
// stain or two touching glyphs join them.
func (l *layout) untangle(marks []image.Rectangle, band image.Rectangle, inTable bool) {
	if !inTable {
		if left, right := splitAtWidestGap(marks, l.height*3/4); len(right) > 0 {
			l.cut(left, inTable)
			l.cut(right, inTable)
		}
		return
	}
	// The line between two lines is the row that the fewest marks cross.
	best, fewest := 0, len(marks)
	for y := band.Min.Y + l.height*2/3; y < min(band.Max.Y-l.height/2, band.Min.Y+2*l.height); y++ {
		crossing := 0
		for _, m := range marks {
			if m.Min.Y < y && y < m.Max.Y {
				crossing += 1 + m.Dx()/l.height
			}
		}
		if crossing < fewest {
			best, fewest = y, crossing
		}
	}
	if best == 0 || fewest > 3 {
		l.stains = append(l.stains, band)
		return
	}
	var above, below []image.Rectangle
	for _, m := range marks {
		if m.Min.Y < best {
			above = append(above, image.Rect(m.Min.X, m.Min.Y, m.Max.X, min(m.Max.Y, best)))
		}
		if m.Max.Y > best {
			below = append(below, image.Rect(m.Min.X, max(m.Min.Y, best), m.Max.X, m.Max.Y))
		}
	}
	l.cut(above, inTable)
	l.cut(below, inTable)
}

func splitAtWidestGap(marks []image.Rectangle, minGap int) (left, right []image.Rectangle) {
	slices.SortFunc(marks, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	at, widest, end := len(marks), minGap, marks[0].Max.X
	for i, m := range marks {
		if m.Min.X-end > widest {
			at, widest = i, m.Min.X-end
		}
		end = max(end, m.Max.X)
	}
	return marks[:at], marks[at:]
}

// slots cuts every line into glyphs.
func (l layout) slots(text plane, outlines []image.Rectangle) [][]slot {
	var lines [][]profile
	var body []profile
	for _, line := range l.lines {
		parts := slices.DeleteFunc(phrases(text, line, l.height*3/2), profile.isBarcode)
		lines = append(lines, parts)
		for _, p := range parts {
			if 100*p.area.Dy() > 93*l.height && 100*p.area.Dy() < 107*l.height {
				body = append(body, p)
			}
		}
	}
	bodyEm, _ := findEm(body, 0.94*float64(l.height), 1.2*float64(l.height))
	var all [][]slot
	for i, parts := range lines {
		var slots []slot
		for _, p := range parts {
			em := p.em(bodyEm, l.height, l.lines[i].Dy())
			found := p.slotsByOutlines(outlines, em)
			if found == nil {
				found = p.slotsByPitch(em, p.isFolio(em))
			}
			slots = append(slots, found...)
		}
		if len(slots) > 0 {
			all = append(all, slots)
		}
	}
	return all
}
