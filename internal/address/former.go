package address

import (
	"fmt"
	"strconv"
)

// reorganised says where the codes of 2026 came from. Within a range of a district's towns, the old code is another
// district's with the last five digits moved by shift. The first row that fits counts. The figures are from the
// ministry's 전국 법정동 of 2026-06-09, and for 2026-07-01 from an unofficial table of changes.
var reorganised = []struct{ district, first, last, former, shift int }{
	{28125, 10100, 10700, 28140, 0}, {28125, 10800, 15100, 28110, -700}, {28155, 10100, 10800, 28110, 4400},
	{28275, 10100, 11000, 28260, 200}, {28275, 11100, 11100, 28260, 1100}, {28290, 10100, 10200, 28260, 0},
	{28290, 10300, 10500, 28260, 1000}, {28290, 10600, 11000, 28260, 1100},

	{41591, 10100, 10100, 41590, 3900}, {41591, 25000, 25635, 41590, 600}, {41591, 33028, 33032, 41590, 2001},
	{41591, 31000, 35030, 41590, 2000}, {41591, 36000, 36027, 41590, 4000}, {41593, 10100, 10200, 41590, 2200},
	{41593, 25000, 25036, 41590, 300}, {41593, 31000, 32028, 41590, 0}, {41593, 33000, 33039, 41590, 8000},
	{41595, 10100, 10700, 41590, 1500}, {41595, 10800, 10900, 41590, 1700}, {41597, 10100, 10100, 41590, 1700},
	{41597, 10200, 11400, 41590, 2500},
}

// renumbered are the districts of 광주 and 전남, whose towns kept their digits.
var renumbered = map[int]int{
	12110: 46110, 12130: 46130, 12150: 46150, 12170: 46170, 12190: 46230, 12210: 29110, 12240: 29140, 12270: 29155,
	12300: 29170, 12330: 29200, 12710: 46710, 12720: 46720, 12730: 46730, 12740: 46770, 12750: 46780, 12760: 46790,
	12770: 46800, 12780: 46810, 12790: 46820, 12800: 46830, 12810: 46840, 12820: 46860, 12830: 46870, 12840: 46880,
	12850: 46890, 12860: 46900, 12870: 46910,
}

// Former returns the code that a place had before the reorganisations of 2026, if it had another.
func (c Code) Former() (Code, bool) {
	digits, _ := strconv.Atoi(c.Digits)
	district, town := digits/100_000, digits%100_000
	former := renumbered[district]
	for _, r := range reorganised {
		if former == 0 && r.district == district && r.first <= town && town <= r.last {
			former, town = r.former, town+r.shift
		}
	}
	return Code{Region: c.Region, Digits: fmt.Sprintf("%05d%05d", former, town), Retired: true}, former != 0
}
