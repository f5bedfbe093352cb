package specimen

import (
	"slices"
	"strings"
)

const strikeMark = "~~"

// Strike marks the whole of a cell's text as struck.
func Strike(text string) string {
	return strikeMark + strings.ReplaceAll(text, strikeMark, "") + strikeMark
}

type letter struct {
	char   rune
	struck bool
}

type line []letter

// ems is a character's width: the court's font is fixed-pitch, with ASCII at half width.
func ems(char rune) float64 {
	if char <= '~' {
		return 0.5
	}
	return 1
}

func (l line) ems() (sum float64) {
	for _, letter := range l {
		sum += ems(letter.char)
	}
	return sum
}

// parse reads a cell's markup into its paragraphs.
func parse(text string) []line {
	paragraphs := []line{nil}
	for i, part := range strings.Split(text, strikeMark) {
		for _, char := range part {
			if last := len(paragraphs) - 1; char != '\n' {
				paragraphs[last] = append(paragraphs[last], letter{char, i%2 == 1})
			} else {
				paragraphs = append(paragraphs, nil)
			}
		}
	}
	return paragraphs
}

// wrap breaks a cell into lines of at most width ems: at a space if there is one, and otherwise
// in the middle of a word, with no mark.
func wrap(text string, width float64) []line {
	var lines []line
	for _, rest := range parse(text) {
		indent := rest[:len(rest)-len(trimLeft(rest))]
		for rest.ems() > width {
			end := len(indent) + 1
			for end < len(rest) && rest[:end+1].ems() <= width {
				end++
			}
			if end >= len(rest) {
				break
			}
			for space := end; space > len(indent); space-- {
				if rest[space].char == ' ' {
					end = space
					break
				}
			}
			lines = append(lines, rest[:end])
			rest = slices.Concat(indent, trimLeft(rest[end:]))
		}
		lines = append(lines, rest)
	}
	return lines
}

func trimLeft(l line) line {
	for len(l) > 0 && l[0].char == ' ' {
		l = l[1:]
	}
	return l
}

// strikes returns the struck stretches, in ems from the start. A strike bridges one space but not two.
func (l line) strikes() (stretches [][2]float64) {
	x, open := 0.0, false
	for i, letter := range l {
		end := x + ems(letter.char)
		switch {
		case !letter.struck, letter.char == ' ' && i > 0 && l[i-1].char == ' ':
			open = false
		case letter.char == ' ':
		case open:
			stretches[len(stretches)-1][1] = end
		default:
			stretches, open = append(stretches, [2]float64{x, end}), true
		}
		x = end
	}
	return stretches
}
