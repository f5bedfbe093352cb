package ocr

import "image"

// backdrop is a picture as it would be with no ink on it: the paper under its light, and whatever lies around it.
type backdrop struct {
	// channels are red, green and blue, with one cell for so many pixels a side.
	channels [3]plane
	cell     int
}

func backdropOf(picture *image.RGBA) backdrop {
	const cellsAcross, inkReach = 500, 7 // nothing printed is 15 cells thick
	size := picture.Rect.Size()
	b := backdrop{cell: max(1, min(size.X, size.Y)/cellsAcross, max(size.X, size.Y)/(4*cellsAcross))}
	width, height := max(1, size.X/b.cell), max(1, size.Y/b.cell)
	for c := range b.channels {
		b.channels[c] = newPlane(width, height)
	}
	sums := make([][3]int, width)
	for y := range height {
		clear(sums)
		for dy := y * b.cell; dy < min((y+1)*b.cell, size.Y); dy++ {
			row := picture.Pix[dy*picture.Stride:][:4*size.X]
			for x := range sums {
				for at := 4 * x * b.cell; at < min(4*(x+1)*b.cell, len(row)); at += 4 {
					sums[x][0] += int(row[at])
					sums[x][1] += int(row[at+1])
					sums[x][2] += int(row[at+2])
				}
			}
		}
		for x, sum := range sums {
			for c := range sum {
				b.channels[c].pix[y*width+x] = uint8(sum[c] / (b.cell * b.cell))
			}
		}
	}
	// Spreading the light and then the dark closes over the ink, and leaves the edge of a sheet or a shadow in place.
	// The dark goes a cell further, so that no part of that edge is taken for ink.
	for c, channel := range b.channels {
		b.channels[c] = channel.lightened(inkReach).darkened(inkReach + 1)
	}
	return b
}

// light is one channel of the backdrop, and in 256ths what brings that up to white.
type light struct{ paper, gain int32 }

// absorbed returns how much of the light a pixel lacks, from 0 to 255.
func (l light) absorbed(v uint8) int32 { return max(0, l.paper-int32(v)) * l.gain >> 8 }

// inks returns how much darker, and how much redder, than its backdrop each pixel is. The light's strength and
// colour cancel out.
func (b backdrop) inks(picture *image.RGBA) (dark, red plane) {
	// Contrast is raised only so far, or the noise of a black desk would pass for ink.
	const grain, darkest = 8, 64
	dark, red = newPlane(picture.Rect.Dx(), picture.Rect.Dy()), newPlane(picture.Rect.Dx(), picture.Rect.Dy())
	// Redness is summed over a few rows with its sign, which cancels a scanner's coloured fringes.
	reach := max(1, min(dark.width, dark.height)/800)
	recent, sums := make([]int32, (2*reach+1)*dark.width), make([]int32, dark.width)
	lights := make([][3]light, dark.width)
	for y := range dark.height {
		if cells := b.channels[0]; y%b.cell == 0 {
			for x := range lights {
				at := min(y/b.cell, cells.height-1)*cells.width + min(x/b.cell, cells.width-1)
				for c := range lights[x] {
					paper := int32(b.channels[c].pix[at])
					lights[x][c] = light{paper, 255 << 8 / max(paper, darkest)}
				}
			}
		}
		from, darkRow, redRow := picture.Pix[y*picture.Stride:], dark.row(y), red.row(max(0, y-reach))
		oldest := recent[y%(2*reach+1)*dark.width:]
		for x := range lights {
			c, lit := from[4*x:4*x+3], &lights[x]
			r, g, b := lit[0].absorbed(c[0]), lit[1].absorbed(c[1]), lit[2].absorbed(c[2])
			if darkness := (77*r + 150*g + 29*b) >> 8; darkness > grain {
				darkRow[x] = uint8(darkness)
			}
			redness := g + b - 2*r
			sums[x], oldest[x] = sums[x]+redness-oldest[x], redness
			if sums[x] > int32(grain*(4*reach+2)) {
				redRow[x] = uint8(sums[x] / int32(4*reach+2))
			}
		}
	}
	return dark, red
}

// lightAt returns the brightness at a place given in fractions of the picture.
func (b backdrop) lightAt(at point) uint8 {
	green := b.channels[1]
	return green.at(int(at.x*float64(green.width)), int(at.y*float64(green.height)))
}
