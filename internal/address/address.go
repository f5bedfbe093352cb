// Package address reads a lot address (지번) as its region, its lots and its unit.
package address

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// Address is a lot address. Whatever it does not name is zero.
type Address struct {
	Region
	Place Place
	// Lot is the first, which the government's tables go by. It is empty if the Region is.
	Lot Lot
	// Lots are all that it lists, and More counts those that "외 2필지" leaves unnamed.
	Lots []Lot
	More int
	Unit Unit

	// locality is all that comes before the lots, without spaces, and block the part of it that is no Region.
	locality, block string
}

// Digits within a name, as in 종로1가 or 성수동2가, are not a lot number.
var lotsPattern = regexp.MustCompile(
	`^(\D*?(?:\d+가)?) ?((?:산 ?)?\d+(?:-\d+)?(?: ?, ?(?:산 ?)?\d+(?:-\d+)?)*)(?: ?외 ?(\d+) ?필지)?(?:$|[^\d가])`)

// Parse reads an address as a registry prints it or a person types it.
func Parse(text string) Address {
	text = tidy(text)
	region, place, rest := readRegion(text)
	_, afterLot, _ := strings.Cut(rest, " ")
	a := Address{Region: region, Place: place, Lot: LotOf(rest), Unit: UnitOf(afterLot)}
	if !strings.HasSuffix(afterLot, "호") {
		// Any other number at the end is part of a lot or a name.
		a.Unit.Number = ""
	}
	if region.City == "" {
		rest = text
	}
	if match := lotsPattern.FindStringSubmatch(rest); match != nil {
		a.block = squeeze(match[1])
		a.locality = squeeze(strings.TrimSuffix(text, rest)) + a.block
		for lot := range strings.SplitSeq(match[2], ",") {
			a.Lots = append(a.Lots, cmp.Or(LotOf(lot), Lot(lot)))
		}
		a.More, _ = strconv.Atoi(match[3]) // 0 where there is no such ending
	}
	return a
}

// InTownOf reports whether two addresses have lots in one town, under whichever of its names. Where a region was not
// recognised, as OCR may cause, they have to be spelt alike.
func (a Address) InTownOf(other Address) bool {
	return a.locality != "" && other.locality != "" &&
		(a.locality == other.locality || a.Is(other.Region) && a.block == other.block)
}

func squeeze(text string) string { return strings.ReplaceAll(text, " ", "") }
