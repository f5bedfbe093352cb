package ocr

import (
	"image"
	"maps"
	"slices"
	"sort"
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
	// lines never cross a vertical rule or a wide gap.
	lines []image.Rectangle
	// stains are too large to be text, and lie in a table, where they may hide some.
	stains []image.Rectangle
	// height is that of a line of body text.
	height int
}

// findLines sorts the ink into columns by the vertical rule on its left, and cuts each column into lines. black is
// the darkness of the darkest ink. It wipes fillers, and reports false if there is too much.
func findLines(text plane, r ruling, black int) (layout, bool) {
	const minSpeck = 5
	walls, level := r.walls(), uint8(max(textInk, black*3/8))
	// Nothing is printed beside a table, so what is there is the desk or the edge of the sheet.
	printed := text.bounds()
	if tables := r.tables(); 4*tables.Dx() > 3*text.width {
		printed.Min.X, printed.Max.X = tables.Min.X-2*ruleReach, tables.Max.X+4*ruleReach
	}
	var marks []image.Rectangle
	for _, b := range blots(text, func(row []uint8) []run { return runs(row, level, 1) }) {
		if b.pixels >= minSpeck && b.area.Overlaps(printed) {
			marks = append(marks, b.area)
		}
	}
	if len(marks) > maxPageBlots {
		return layout{}, false
	}
	columns, isFiller := map[int][]image.Rectangle{}, fillers(marks)
	for _, mark := range marks {
		if isFiller[mark] {
			text.erase(mark.Inset(-2))
			continue
		}
		column := columnOf(mark, walls)
		columns[column] = append(columns[column], mark)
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
	l.lines = slices.DeleteFunc(l.lines, func(line image.Rectangle) bool { return isBarcode(text, line) })
	return l, length(l.lines) <= maxPageEms*l.height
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

// cut adds the lines that marks make up. A wide gap parts two, since their type may differ in size or be out of level.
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
		count := sort.Search(len(marks), func(i int) bool { return marks[i].Min.Y >= band.Max.Y })
		own, tallest := marks[:count], l.height*17/10
		if marks = marks[count:]; !inTable {
			tallest = l.height * 22 / 10 // the title
		}
		if band.Dy() <= tallest {
			for _, part := range splitAtGaps(own, l.height*3/2) {
				var line image.Rectangle
				for _, mark := range part {
					line = line.Union(mark)
				}
				if line.Dy() >= l.height/3 { // less is dust, or a shred of a rule
					l.lines = append(l.lines, line)
				}
			}
		} else if parts := splitAtGaps(own, l.height*3/4); len(parts) > 1 { // an emblem beside several lines
			for _, part := range parts {
				l.cut(part, inTable)
			}
		} else {
			l.untangle(own, band, inTable)
		}
	}
}

// untangle cuts a band that is too tall for a line, because a stain or two touching glyphs join several.
func (l *layout) untangle(marks []image.Rectangle, band image.Rectangle, inTable bool) {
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
		if inTable {
			l.stains = append(l.stains, band)
		}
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

func splitAtGaps(marks []image.Rectangle, minGap int) (parts [][]image.Rectangle) {
	slices.SortFunc(marks, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	first, end := 0, marks[0].Max.X
	for i, m := range marks {
		if m.Min.X-end > minGap {
			parts, first = append(parts, marks[first:i]), i
		}
		end = max(end, m.Max.X)
	}
	return append(parts, marks[first:])
}

// isBarcode reports whether most of the ink across the middle of a line runs from its top to its bottom.
func isBarcode(text plane, line image.Rectangle) bool {
	solid, inked := 0, 0
	for x := line.Min.X; x < line.Max.X; x++ {
		at := func(tenths int) uint8 { return text.at(x, line.Min.Y+line.Dy()*tenths/10) }
		if at(5) >= textInk {
			if inked++; min(at(1), at(3), at(7), at(9)) >= textInk {
				solid++
			}
		}
	}
	return line.Dx() > 3*line.Dy() && 3*solid > 2*inked
}
