package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// The fonts, as Debian installs them. Baekmuk has an MIT-style licence, and all the others the SIL Open Font License.
// The court's own font is not free, and UnBatang and UnDotum are left out so that tests can use them.
var (
	serifs = []string{
		"opentype/noto/NotoSerifCJK-ExtraLight.ttc", "opentype/noto/NotoSerifCJK-Light.ttc",
		"opentype/noto/NotoSerifCJK-Regular.ttc", "opentype/noto/NotoSerifCJK-Bold.ttc",
		"truetype/nanum/NanumMyeongjo.ttf", "truetype/nanum/NanumMyeongjo.ttf", "truetype/nanum/NanumMyeongjoBold.ttf",
		"truetype/baekmuk/batang.ttf", "truetype/baekmuk/batang.ttf", "truetype/baekmuk/batang.ttf",
	}
	gothics = []string{
		"opentype/noto/NotoSansCJK-Light.ttc", "opentype/noto/NotoSansCJK-Regular.ttc",
		"opentype/noto/NotoSansCJK-Bold.ttc", "truetype/nanum/NanumGothic.ttf", "truetype/nanum/NanumGothicBold.ttf",
		"truetype/nanum/NanumBarunGothic.ttf", "truetype/nanum/NanumGothicCoding.ttf",
		"truetype/nanum/NanumSquareR.ttf", "truetype/nanum/NanumSquareRoundR.ttf", "truetype/baekmuk/dotum.ttf",
		"truetype/baekmuk/gulim.ttf", "truetype/baekmuk/gulim.ttf",
	}
	// Windows draws small Korean type in bare pixels, as these do. They come from npm's package galmuri.
	pixelFonts = []string{"truetype/galmuri/Galmuri11.ttf", "truetype/galmuri/Galmuri14.ttf"}
	// Digits matter most, and those fonts have few designs of them.
	latinSerifs = []string{
		"truetype/liberation2/LiberationSerif-Regular.ttf", "truetype/liberation2/LiberationSerif-Bold.ttf",
		"truetype/cmu/cmunrm.ttf", "truetype/cmu/cmuntt.ttf", "truetype/cmu/cmunorm.ttf",
		"truetype/charis/CharisSIL-Regular.ttf",
	}
	latinGothics = []string{
		"truetype/liberation2/LiberationSans-Regular.ttf", "truetype/liberation2/LiberationMono-Regular.ttf",
		"truetype/cmu/cmunss.ttf",
	}
)

// point is in ems from a glyph's origin, or in pixels, with y growing downwards.
type point struct{ x, y float64 }

// outline is a glyph as polygons.
type outline struct {
	contours [][]corner
	advance  float64
}

// corner is a point of a polygon, and the way that it moves when the stroke thickens.
type corner struct{ at, out point }

type face struct {
	font     *sfnt.Font
	outlines map[rune]*outline
}

// family is fonts of one style.
type family struct{ korean, latin []*face }

func loadFamily(dir string, korean, latin []string) (f family, err error) {
	if f.korean, err = loadFaces(dir, korean); err == nil {
		f.latin, err = loadFaces(dir, latin)
	}
	return f, err
}

func loadFaces(dir string, names []string) (faces []*face, err error) {
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		all, err := sfnt.ParseCollection(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		// The second of Noto's collections is the Korean one.
		one, err := all.Font(min(1, all.NumFonts()-1))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		faces = append(faces, &face{one, map[rune]*outline{}})
	}
	return faces, nil
}

// outline returns nil for a character that the font lacks.
func (f *face) outline(char rune) *outline {
	if _, known := f.outlines[char]; !known {
		f.outlines[char] = f.load(char)
	}
	return f.outlines[char]
}

func (f *face) load(char rune) *outline {
	const em = 1024
	index, err := f.font.GlyphIndex(nil, char)
	if err != nil || index == 0 {
		return nil
	}
	advance, err := f.font.GlyphAdvance(nil, index, fixed.I(em), font.HintingNone)
	if err != nil {
		return nil
	}
	segments, err := f.font.LoadGlyph(nil, index, fixed.I(em), nil)
	if err != nil || len(segments) == 0 {
		return nil
	}
	var polygons [][]point
	var pen point
	for _, segment := range segments {
		controls := []point{pen}
		for _, p := range segment.Args[:max(1, int(segment.Op))] {
			controls = append(controls, point{float64(p.X) / 64 / em, float64(p.Y) / 64 / em})
		}
		if pen = controls[len(controls)-1]; segment.Op == sfnt.SegmentOpMoveTo {
			polygons = append(polygons, nil)
		} else {
			polygons[len(polygons)-1] = appendCurve(polygons[len(polygons)-1], controls)
		}
	}
	return &outline{cornersOf(polygons), float64(advance) / 64 / em}
}

// appendCurve appends points along a Bézier curve, or along a line, so that it too can be bent.
func appendCurve(points, controls []point) []point {
	from, to := controls[0], controls[len(controls)-1]
	length := math.Hypot(to.x-from.x, to.y-from.y)
	count := int(math.Ceil(length * float64(5+10*min(len(controls)-2, 1))))
	for step := range count {
		t, p := float64(step+1)/float64(count), append([]point(nil), controls...)
		for ; len(p) > 1; p = p[:len(p)-1] {
			for i, next := range p[1:] {
				p[i] = point{p[i].x + t*(next.x-p[i].x), p[i].y + t*(next.y-p[i].y)}
			}
		}
		points = append(points, p[0])
	}
	return points
}

func cornersOf(polygons [][]point) (contours [][]corner) {
	// The two kinds of font wind opposite ways.
	area := 0.0
	for _, polygon := range polygons {
		for i, p := range polygon {
			next := polygon[(i+1)%len(polygon)]
			area += p.x*next.y - p.y*next.x
		}
	}
	normal := func(from, to point) point {
		length := math.Copysign(max(math.Hypot(to.x-from.x, to.y-from.y), 1e-9), area)
		return point{(to.y - from.y) / length, (from.x - to.x) / length}
	}
	for _, polygon := range polygons {
		var contour []corner
		for i, p := range polygon {
			a, b := normal(polygon[(i+len(polygon)-1)%len(polygon)], p), normal(p, polygon[(i+1)%len(polygon)])
			mitre := max(1+a.x*b.x+a.y*b.y, 0.6)
			contour = append(contour, corner{p, point{(a.x + b.x) / mitre, (a.y + b.y) / mitre}})
		}
		if len(contour) > 2 {
			contours = append(contours, contour)
		}
	}
	return contours
}
