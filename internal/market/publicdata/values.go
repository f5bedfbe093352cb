package publicdata

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/market"
)

// values reads the figures of one deal, from a download or a service, and keeps the first fault.
type values struct {
	text func(names ...string) string
	err  error
}

func (v *values) refuse(name, want string) {
	if v.err == nil {
		v.err = fmt.Errorf("%s is %q, which is not %s", name, v.text(name), want)
	}
}

// wholeNumber takes no point before three digits, which is a thousands mark in some countries.
var wholeNumber = regexp.MustCompile(`^-?(?:\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:\.00?)?$`)

func (v *values) number(name string, least, most int, want string) int {
	text := v.text(name)
	whole, _, _ := strings.Cut(strings.ReplaceAll(text, ",", ""), ".")
	number, _ := strconv.Atoi(whole)
	if !wholeNumber.MatchString(text) || number < least || number > most {
		v.refuse(name, want)
	}
	return number
}

// optional is number for a figure that may be left out, and is then 0.
func (v *values) optional(name string, least, most int, want string) int {
	if text := v.text(name); text == "" || text == "0" {
		return 0
	}
	return v.number(name, least, most, want)
}

func (v *values) won(name string, least int) int64 {
	return int64(v.number(name, least, 100_000_000, "a sum in 만원")) * 10_000
}

func (v *values) floor(name string) int { return v.optional(name, -20, 200, "a floor") }

const firstYear, lastYear = 1800, 2200

func (v *values) year(name string) int { return v.optional(name, firstYear, lastYear, "a year") }

// area rounds to the four places that are reported, since a workbook holds 84.97 as 84.969999999999999.
func (v *values) area(name string) float64 {
	area, err := strconv.ParseFloat(v.text(name), 64)
	if err != nil || !(area >= 1 && area < market.MaxArea) {
		v.refuse(name, "an area in ㎡")
	}
	return math.Round(area*1e4) / 1e4
}

// decimal takes a comma only between thousands, since 53,12 is not 5312.
var decimal = regexp.MustCompile(`^(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d+)?$`)

// house gives a deal the figures of a house, from the fields of those names. Old houses are reported with slips such as
// the year 0972 or a sliver of land, which must not refuse the file. Such a figure is left at 0.
func (v *values) house(deal *market.Deal, lot, area, landArea, year string) {
	orZero := func(name string, least, most float64) float64 {
		if text := v.text(name); text != "" && !decimal.MatchString(text) {
			v.refuse(name, "a number")
		}
		value, _ := strconv.ParseFloat(strings.ReplaceAll(v.text(name), ",", ""), 64)
		if value >= least && value < most {
			return math.Round(value*1e4) / 1e4
		}
		return 0
	}
	deal.Lot, deal.BuiltYear = address.Lot(v.text(lot)), int(orZero(year, firstYear, lastYear))
	deal.Area, deal.LandArea = orZero(area, 1, market.MaxArea), orZero(landArea, 1, market.MaxArea)
}

// date takes a month such as 202605, and the name of the day's column.
func (v *values) date(month int, day string) civil.Date {
	date := civil.Date{Year: month / 100, Month: time.Month(month % 100), Day: v.number(day, 1, 31, "a day")}
	if !date.IsValid() {
		v.refuse(day, fmt.Sprintf("a day of the month %d", month))
	}
	return date
}
