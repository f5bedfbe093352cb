package registry

import (
	"slices"
	"strings"
)

// Every page is headed by the address, and the first and the summary by the 고유번호, so each reading checks the rest.

// doubtsAbout says of each character of some words of the heading whether OCR was unsure of it.
func (s *sheet) doubtsAbout(words string) (unsure []bool) {
	words = squeeze(words)
	start := strings.Index(string(s.heading.bytes), words)
	for at := range words {
		unsure = append(unsure, s.tolerant && (start < 0 || s.heading.marks[start+at]&markUnsure != 0))
	}
	return unsure
}

// differsInADigit reports whether two addresses are surely not the same, though as alike as those of neighbours are.
func (s *sheet) differsInADigit(other *sheet) bool {
	a, b := []rune(squeeze(s.property.Address)), []rune(squeeze(other.property.Address))
	if len(a) != len(b) || !s.tolerant && !other.tolerant {
		return false
	}
	unsureA, unsureB := s.doubtsAbout(s.property.Address), other.doubtsAbout(other.property.Address)
	for i := range a {
		if a[i] != b[i] && hasDigit(string(a[i])) && hasDigit(string(b[i])) && !unsureA[i] && !unsureB[i] {
			return true
		}
	}
	return false
}

// confirmHeading takes the address and the 고유번호 that are best borne out, and doubts them if that is not enough.
func (r *reader) confirmHeading(sheets []*sheet) {
	address, sureOfAddress := bestReading(sheets, func(s *sheet) string {
		if s.summary && s.property.Kind == Land { // which adds the 지목 and area
			return ""
		}
		return s.property.Address
	})
	number, sureOfNumber := bestReading(sheets, func(s *sheet) string { return s.property.UniqueNumber })
	r.Property.Address, r.Property.UniqueNumber = address, number
	if !sureOfAddress || !sureOfNumber && number != "" {
		r.doubt(Doubt{Code: doubtOCRAddress}, nil)
	}
}

// bestReading returns what most pages give, counting twice those that are sure of all of it. That is sure if it leads
// the others, and each of its characters is sure on one of those pages.
func bestReading(sheets []*sheet, of func(*sheet) string) (best string, sure bool) {
	votes, open := map[string]int{}, map[string][]bool{}
	for _, s := range sheets {
		read := squeeze(of(s))
		if read == "" {
			continue
		}
		unsure := s.doubtsAbout(read)
		if votes[read]++; !slices.Contains(unsure, true) {
			votes[read]++
		}
		for i, still := range open[read] {
			unsure[i] = unsure[i] && still
		}
		if open[read] = unsure; votes[read] > votes[squeeze(best)] {
			best = of(s)
		}
	}
	for read, count := range votes {
		if read != squeeze(best) && count == votes[squeeze(best)] {
			return best, false
		}
	}
	return best, best != "" && !slices.Contains(open[squeeze(best)], true)
}
