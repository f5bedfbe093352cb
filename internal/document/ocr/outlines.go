package ocr

import (
	"image"
	"slices"
)

// slotsByOutlines takes the slots from the places of the phrase's outlined glyphs. It returns nil
// unless these are single glyphs and account for all the ink.
func (p profile) slotsByOutlines(outlines []image.Rectangle, em float64) []slot {
	var own []image.Rectangle
	for _, o := range outlines {
		if o.Min.Add(o.Max).Div(2).In(p.area.Inset(-1)) {
			own = append(own, o.Sub(image.Pt(p.area.Min.X, 0)))
		}
	}
	slices.SortFunc(own, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	var spans []run
	for _, o := range own {
		// Bold is the same outline twice.
		last := len(spans) - 1
		if last >= 0 && 2*(spans[last].to-o.Min.X) > min(o.Dx(), spans[last].to-spans[last].from) {
			spans[last].to = max(spans[last].to, o.Max.X)
		} else {
			spans = append(spans, run{o.Min.X, o.Max.X})
		}
	}
	var slots []slot
	end := 0
	for i, span := range spans {
		if i+1 < len(spans) && span.to > spans[i+1].from {
			span.to = (span.to + spans[i+1].from) / 2
		}
		if float64(span.to-span.from) > 1.25*em || !p.ink(end+1, span.from-1).Empty() {
			return nil
		}
		s := slot{ink: p.ink(max(end, span.from), span.to), em: em}
		if end = span.to; s.ink.Empty() {
			continue
		}
		middle, advance := float64(s.ink.Min.X+s.ink.Max.X)/2, em/2
		if s.wide = float64(s.ink.Dx()) > 0.59*em; s.wide {
			advance = em
		}
		s.left, s.right = middle-advance/2, middle+advance/2
		if last := len(slots) - 1; last >= 0 && s.left-slots[last].right < 0.27*em {
			s.left = (s.left + slots[last].right) / 2
			slots[last].right = s.left
		}
		slots = append(slots, s)
	}
	if !p.ink(end+1, len(p.columns)).Empty() {
		return nil
	}
	return slots
}
