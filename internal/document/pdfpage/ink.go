package pdfpage

// paint is how shapes are filled, or how they are stroked.
type paint struct {
	ink ink
	// unknown is set where ink is only a guess.
	unknown bool
	// translucent paint lets what is beneath show through.
	transparent, translucent bool
}

func (p paint) shows() bool { return p.ink != white && !p.transparent }

// ink is as much of a colour as matters: strikes may be any colour, but white is no mark.
type ink uint8

const (
	neutral ink = iota
	coloured
	pale // the watermark, and the banners' shading
	white
)

func deviceInk(n []float64) ink {
	switch len(n) {
	case 1:
		return rgbInk(n[0], n[0], n[0])
	case 3:
		return rgbInk(n[0], n[1], n[2])
	case 4:
		return rgbInk(1-n[0]-n[3], 1-n[1]-n[3], 1-n[2]-n[3])
	}
	return neutral
}

// spaceInk judges a colour in a named space, where a lone 1 may be white or a full tint.
func spaceInk(n []float64) ink {
	if len(n) == 1 {
		return neutral
	}
	return deviceInk(n)
}

func rgbInk(r, g, b float64) ink {
	switch darkest, lightest := min(r, g, b), max(r, g, b); {
	case darkest > 0.98 && lightest <= 1: // larger numbers are of another space, such as Lab
		return white
	case lightest-darkest > 0.3:
		return coloured
	case darkest > 0.74 && lightest <= 1:
		return pale
	}
	return neutral
}

// opacity is what a named graphics state sets; negative where it sets nothing.
type opacity struct {
	fill, stroke float64
	blendMode    string
}

func (in *interpreter) setOpacity(scope *scope, name []byte) {
	set, known := scope.opacities[string(name)]
	if !known {
		state := in.resource(scope, "ExtGState", name).Value
		set = opacity{-1, -1, state.Key("BM").Name()}
		if fill := state.Key("ca"); !fill.IsNull() {
			set.fill = fill.Float64()
		}
		if stroke := state.Key("CA"); !stroke.IsNull() {
			set.stroke = stroke.Float64()
		}
		scope.opacities[string(name)] = set
	}
	const faintest, solid = 0.02, 0.8
	if set.fill >= 0 {
		in.state.fill.transparent, in.state.fill.translucent = set.fill < faintest, set.fill < solid
	}
	if set.stroke >= 0 {
		in.state.stroke.transparent, in.state.stroke.translucent = set.stroke < faintest, set.stroke < solid
	}
	if set.blendMode != "" {
		in.state.blends = set.blendMode == "Multiply" || set.blendMode == "Darken"
	}
}

// covers reports whether paint hides what is beneath it, as a highlighter's does not.
func (in *interpreter) covers(p paint) bool { return !p.translucent && !in.state.blends }
