package registry

import "strings"

// listedColumn holds the property in a 매매목록 and in a 공동담보목록.
const listedColumn = 1

func (r *reader) readSales(rows []*row) {
	for _, row := range rows {
		label := row.column(0).squeezed().s
		switch {
		case r.has(label, "목록번호"):
			r.Sales = append(r.Sales, Sale{Number: row.listNumber(), Properties: []string{}})
		case len(r.Sales) == 0:
			r.doubtPage(doubtRowUnread, row.parts[0].Page)
		case r.has(label, "거래가액"):
			if price := readSum(field{value: row.column(listedColumn)}); !price.struck {
				r.Sales[len(r.Sales)-1].Price = price.won
			}
		case row.live(listedColumn) != "":
			sale := &r.Sales[len(r.Sales)-1]
			sale.Properties = append(sale.Properties, row.live(listedColumn))
		}
	}
}

func (r *reader) readCollateralLists(rows []*row) {
	for _, row := range rows {
		switch {
		case r.has(row.column(0).squeezed().s, "목록번호"):
			r.CollateralLists = append(r.CollateralLists,
				CollateralList{Number: row.listNumber(), Properties: []string{}})
		case len(r.CollateralLists) == 0:
			r.doubtPage(doubtRowUnread, row.parts[0].Page)
		case row.live(listedColumn) != "" && !row.cancelled() && !row.released():
			list := &r.CollateralLists[len(r.CollateralLists)-1]
			list.Properties = append(list.Properties, row.live(listedColumn))
		}
	}
}

// released reports whether the 변경/소멸 column says that a property has left its 공동담보목록.
func (r *row) released() bool {
	last := len(r.subRows[0]) - 1
	return last > listedColumn && contains(squeeze(r.live(last)), "해지", "포기", "말소", "소멸", "멸실", "매각")
}

func (r *row) listNumber() string {
	return listNumber(r.column(0).squeezed().s + r.column(listedColumn).squeezed().s)
}

// listNumber returns the 2017-907 of 제2017-907호.
func listNumber(printed string) string {
	return strings.TrimFunc(squeeze(printed), func(char rune) bool { return char < '0' || char > '9' })
}

// priceTransfers gives each transfer its 거래가액, as corrected or from the 매매목록 that it names.
func (r *reader) priceTransfers(entries []*entry) {
	prices := make(map[string]*int64, len(r.Sales))
	for _, sale := range r.Sales {
		prices[sale.Number] = sale.Price
	}
	for _, e := range entries {
		if f, ok := e.main.fields.find("매매목록"); ok && e.Price == nil {
			number, _, _ := strings.Cut(f.value.squeezed().s, "호")
			e.Price = prices[listNumber(number)]
		}
	}
	for _, e := range entries {
		for _, change := range e.amendments {
			if change.Price != nil && change.live() {
				e.Price = change.Price
			}
		}
	}
}
