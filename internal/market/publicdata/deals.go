package publicdata

import (
	"context"
	"net/url"
	"strconv"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/market"
)

var (
	datasetsOfHousing = map[market.Housing]string{
		market.Apartment: "Apt", market.Villa: "RH", market.Officetel: "Offi", market.House: "SH",
	}
	datasetsOfKind = map[market.Kind]string{market.Sale: "Trade", market.Lease: "Rent"}
)

// Deals asks 실거래가 for a month of the district that a code lies in. A wrong code gets no deals and no error.
func (s *Services) Deals(
	ctx context.Context, code address.Code, housing market.Housing, kind market.Kind, month market.Month,
) ([]market.Deal, error) {
	dataset := "RTMSDataSvc" + datasetsOfHousing[housing] + datasetsOfKind[kind]
	items, err := s.all(ctx, s.portal(dataset, "/1613000/"+dataset+"/get"+dataset, 1000,
		url.Values{"LAWD_CD": {code.District()}, "DEAL_YMD": {strconv.Itoa(month.Number())}}))
	if err != nil {
		return nil, err
	}
	var deals []market.Deal
	for _, i := range items {
		v := values{text: i.text}
		deal := market.Deal{
			Ward: code.Ward, Town: address.TownOf(i["umdNm"]),
			Building: i.text("aptNm", "mhouseNm", "offiNm"),
			Date:     v.date(v.year("dealYear")*100+v.number("dealMonth", 1, 12, "a month"), "dealDay"),
			Direct:   i["dealingGbn"] == "직거래", Renewal: i["contractType"] == "갱신",
			Cancelled: i.text("cdealType", "cdealDay") != "",
		}
		if housing == market.House {
			v.house(&deal, "jibun", "totalFloorAr", "plottageAr", "buildYear")
		} else {
			deal.Lot, deal.Area = address.LotOf(i["jibun"]), v.area("excluUseAr")
			deal.Floor, deal.BuiltYear = v.floor("floor"), v.year("buildYear")
		}
		if kind == market.Sale {
			deal.Amount = v.won("dealAmount", 1)
		} else {
			deal.Amount, deal.Rent = v.won("deposit", 0), v.won("monthlyRent", 0)
		}
		if v.err != nil {
			return nil, errBadReply
		}
		if market.MonthOf(deal.Date) == month {
			deals = append(deals, deal)
		}
	}
	return deals, nil
}

// Code asks the code service for a region's code today. How its filter matches a name is not documented, so if
// that finds nothing it reads the whole table.
func (s *Services) Code(ctx context.Context, region address.Region) (address.Code, error) {
	for _, filter := range []url.Values{{"locatadd_nm": {region.LastName()}}, {}} {
		filter.Set("type", "json")
		filter.Set("flag", "Y")
		items, err := s.all(ctx, s.portal("StanReginCd", "/1741000/StanReginCd/getStanReginCdList", 1000, filter))
		if err != nil {
			return address.Code{}, err
		}
		var codes []address.Code
		for _, i := range items {
			if found, rest := address.RegionOf(i["locatadd_nm"]); rest == "" && tenDigits.MatchString(i["region_cd"]) {
				codes = append(codes, address.Code{Region: found, Digits: i["region_cd"]})
			}
		}
		if codes = address.CodesOf(region, codes); codes != nil {
			return codes[0], nil
		}
	}
	return address.Code{}, ErrNothingFound
}
