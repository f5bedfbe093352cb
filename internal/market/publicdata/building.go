package publicdata

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/market"
)

// Building asks 건축HUB what a home is. With an error it may still return the building's date.
func (s *Services) Building(ctx context.Context, code address.Code, home market.Home) (market.Building, error) {
	titles, err := s.hub(ctx, "getBrTitleInfo", code, home.Address.Lot, "", "")
	titles = slices.DeleteFunc(titles, func(i item) bool {
		return i["mainAtchGbCd"] == "1" || !home.Address.Unit.InBuilding(buildingIn(i))
	})
	if err != nil || len(titles) == 0 {
		return market.Building{}, cmp.Or[error](err, ErrNothingFound)
	}
	var building market.Building
	if approved, err := time.Parse("20060102", titles[0]["useAprDay"]); err == nil {
		building.ApprovedOn = civil.DateOf(approved)
	}
	parts, area := titles, "totArea"
	if home.Housing != market.House {
		area = "area"
		parts, err = s.unitParts(ctx, code, home, titles)
	}
	// Two houses on a lot, or two units of one name, cannot be told apart.
	if err != nil || len(parts) == 0 || differ(parts, "mgmBldrgstPk") {
		return building, cmp.Or[error](err, ErrNothingFound)
	}
	var uses []string
	for _, part := range parts {
		size, _ := strconv.ParseFloat(part[area], 64) // 0 if it is left out
		building.Area = math.Round((building.Area+size)*1e4) / 1e4
		for _, use := range []string{part["mainPurpsCdNm"], part["etcPurps"]} {
			if use != "" && !slices.Contains(uses, use) {
				uses = append(uses, use)
			}
		}
	}
	building.Use = strings.Join(uses, ", ")
	return building, nil
}

// unitParts names the unit's building as its title spells it, since a large lot has too many rows to page through.
func (s *Services) unitParts(
	ctx context.Context, code address.Code, home market.Home, titles []item,
) (parts []item, err error) {
	buildings := []string{""}
	if name := strings.TrimSpace(titles[0]["dongNm"]); name != "" && !differ(titles, "dongNm") {
		buildings = []string{name, ""}
	}
	for i := 0; i < len(buildings) && len(parts) == 0 && err == nil; i++ {
		parts, err = unitRows(home, func(number string) ([]item, error) {
			rows, err := s.hub(ctx, "getBrExposPubuseAreaInfo", code, home.Address.Lot, buildings[i], number)
			return slices.DeleteFunc(rows, func(i item) bool {
				return i["exposPubuseGbCd"] != "1" || i["mainAtchGbCd"] == "1"
			}), err
		})
	}
	return parts, err
}

func (s *Services) hub(
	ctx context.Context, operation string, code address.Code, lot address.Lot, building, number string,
) ([]item, error) {
	main, sub, hill := lot.Numbers()
	query := url.Values{
		"sigunguCd": {code.District()}, "bjdongCd": {code.Digits[5:]}, "platGbCd": {"0"},
		"bun": {fmt.Sprintf("%04d", main)}, "ji": {fmt.Sprintf("%04d", sub)},
	}
	if hill {
		query.Set("platGbCd", "1")
	}
	if building != "" {
		query.Set("dongNm", building)
	}
	if number != "" {
		query.Set("hoNm", number)
	}
	return s.all(ctx, s.portal("BldRgstHubService", "/1613000/BldRgstHubService/"+operation, 100, query))
}

// unitRows returns a unit's own rows. A filter on the 호 has to match its spelling, so it tries the usual two and
// then the whole lot.
func unitRows(home market.Home, ask func(number string) ([]item, error)) ([]item, error) {
	unit := home.Address.Unit
	for _, number := range []string{unit.Number, unit.Number + "호", ""} {
		rows, err := ask(number)
		rows = slices.DeleteFunc(rows, func(i item) bool {
			named := address.UnitOf(i["hoNm"])
			named.Building = cmp.Or(buildingIn(i), named.Building)
			return !unit.Is(named)
		})
		if err != nil || len(rows) > 0 {
			return rows, err
		}
	}
	return nil, nil
}

// buildingIn reads a dongNm, which may be 302, 302동 or the building's whole name.
func buildingIn(i item) string {
	return address.BuildingOf(strings.TrimSuffix(i["dongNm"], "동") + "동")
}

func differ(items []item, field string) bool {
	return slices.ContainsFunc(items, func(i item) bool { return i[field] != items[0][field] })
}

// OfficialPrice asks VWorld for a home's 공시가격 of a year, or else of the year before: a year's comes out in spring.
// It tries each of the place's codes, since VWorld is late to take up a new one.
func (s *Services) OfficialPrice(
	ctx context.Context, codes []address.Code, home market.Home, year int,
) (market.OfficialPrice, error) {
	former, had := codes[0].Former()
	if had && !slices.ContainsFunc(codes, func(c address.Code) bool { return c.Digits == former.Digits }) {
		codes = append(slices.Clone(codes), former)
	}
	for _, code := range codes {
		for _, year := range []int{year, year - 1} {
			ask := func(number string) ([]item, error) { return s.vworld(ctx, code, home, year, number) }
			var (
				rows []item
				err  error
			)
			if home.Housing == market.House {
				rows, err = ask("")
			} else {
				rows, err = unitRows(home, ask)
			}
			if err != nil {
				return market.OfficialPrice{}, err
			}
			if len(rows) > 0 {
				return officialPriceIn(rows, year)
			}
		}
	}
	return market.OfficialPrice{}, ErrNothingFound
}

func (s *Services) vworld(
	ctx context.Context, code address.Code, home market.Home, year int, number string,
) ([]item, error) {
	main, sub, hill := home.Address.Lot.Numbers()
	land, operation := 1, "getApartHousingPriceAttr"
	if hill {
		land = 2
	}
	if home.Housing == market.House {
		operation = "getIndvdHousingPriceAttr"
	}
	query := url.Values{
		"key": {strings.TrimSpace(s.VWorldKey)}, "format": {"json"}, "stdrYear": {strconv.Itoa(year)},
		"pnu": {fmt.Sprintf("%s%d%04d%04d", code.Digits, land, main, sub)},
	}
	for name, value := range map[string]string{"domain": s.VWorldDomain, "hoNm": number} {
		if value != "" {
			query.Set(name, value)
		}
	}
	host := strings.TrimSuffix(cmp.Or(s.VWorldURL, defaultVWorldURL), "/")
	rows, err := s.all(ctx, request{"VWorld", host + "/ned/data/" + operation, query, 1000})
	return slices.DeleteFunc(rows, func(i item) bool { return i["stdrYear"] != strconv.Itoa(year) }), err
}

// officialPriceIn takes the latest of the rows, which repeat. Rows of several buildings are not one home's.
func officialPriceIn(rows []item, year int) (market.OfficialPrice, error) {
	latest := slices.MaxFunc(rows, func(a, b item) int { return cmp.Compare(a["lastUpdtDt"], b["lastUpdtDt"]) })
	price, err := strconv.ParseInt(latest.text("pblntfPc", "housePc"), 10, 48)
	month, _ := strconv.Atoi(latest["stdrMt"]) // 0 if it is left out
	switch {
	case differ(rows, "dongNm"), differ(rows, "floorNm"), differ(rows, "dongCode"), differ(rows, "bildRegstrEsntlNo"):
		return market.OfficialPrice{}, ErrNothingFound
	case err != nil || price <= 0 || month > 12:
		return market.OfficialPrice{}, errBadReply
	}
	date := civil.Date{Year: year, Month: time.Month(max(month, 1)), Day: 1}
	return market.OfficialPrice{Price: price, Date: date}, nil
}
