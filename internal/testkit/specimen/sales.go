package specimen

import (
	"fmt"
	"iter"

	"cloud.google.com/go/civil"
	"golang.org/x/text/encoding/korean"
)

// ReportedSale is a made-up row of the ministry's download of villa sales.
type ReportedSale struct {
	// Place runs from the province to the 동.
	Place, Lot       string
	Area             float64
	Date             civil.Date
	Manwon           int
	Floor, BuiltYear int
	Cancelled        bool
}

// VillaSales are monthly sales of RiskyVilla's like in its building, up to ViewedAt.
func VillaSales(manwon, months int) (sales []ReportedSale) {
	for month := range months {
		sales = append(sales, ReportedSale{
			Place: "서울특별시 강서구 가상동", Lot: "27-4", Area: 42.6, Floor: 3, BuiltYear: 2011, Manwon: manwon,
			Date: civil.DateOf(ViewedAt.AddDate(0, -1-month, 0)),
		})
	}
	return sales
}

// Download writes sales as the ministry does.
func Download(sales iter.Seq[ReportedSale]) []byte {
	text := []byte(`"실거래구분 : 연립다세대(매매)"` + "\n" + `"NO","시군구","번지","건물명","전용면적(㎡)","계약년월","계약일",` +
		`"거래금액(만원)","층","건축년도","해제사유발생일","거래유형"` + "\n")
	number := 0
	for s := range sales {
		cancelledOn := "-"
		if number++; s.Cancelled {
			cancelledOn = ViewedAt.Format("20060102")
		}
		text = fmt.Appendf(text, `"%d",%q,%q,"보기빌라","%.4f","%d%02d","%02d","%d,%03d","%d","%d",%q,"중개거래"`+"\n",
			number, s.Place, s.Lot, s.Area, s.Date.Year, s.Date.Month, s.Date.Day, s.Manwon/1000, s.Manwon%1000,
			s.Floor, s.BuiltYear, cancelledOn)
	}
	encoded, _ := korean.EUCKR.NewEncoder().Bytes(text) // It has every character here.
	return encoded
}
