package specimen

import "fmt"

// Ledger is a made-up 건축물대장, laid out from the labels of the official forms.
type Ledger struct {
	// Title is the form's, such as "집합건축물대장(전유부, 갑)". A ledger with a Unit is laid out as a 전유부.
	Title, Place, Lot, Name, Unit string
	// MainUse is a whole building's 주용도.
	MainUse string
	// Rows are the 층별, 용도 and 면적 of each part, and Prices the 기준일 and the sum of each year.
	Rows      [][3]string
	Prices    [][2]string
	Violation bool
	History   []string
}

// VillaLedger is the 전유부 of RiskyVilla's unit, with nothing wrong in it.
func VillaLedger() Ledger {
	return Ledger{
		Title: "집합건축물대장(전유부, 갑)", Place: "서울특별시 강서구 가상동", Lot: "27-4", Name: "보기빌라", Unit: "301",
		Rows:    [][3]string{{"3층", "다세대주택", "42.6"}},
		Prices:  [][2]string{{"2026.1.1.", "160,000,000"}, {"2025.1.1.", "155,000,000"}},
		History: []string{"사용승인되어 신규작성"},
	}
}

// PDF returns a file with this ledger alone.
func (l Ledger) PDF() []byte { return File{Ledgers: []Ledger{l}}.PDF() }

const ledgerLeft, ledgerMiddle, ledgerRight, ledgerRow = 57, 421, 785, 28

// ledgerPage is a page that is filled from the top, one half of the width at a time.
type ledgerPage struct {
	*page
	y float64
}

func (l Ledger) pages() []*page {
	first, second := l.begin(1), l.begin(2)
	first.write(ledgerMiddle, atCentre, 76, style{size: 16}, l.Title)
	if l.Violation {
		first.write(776, atEnd, 66, style{size: 13}, "위반건축물")
	}
	heading := "전 유 부 분"
	if l.Unit == "" {
		heading = "건 축 물 현 황"
		first.fields([]float64{ledgerLeft, 200, 340, 480, 640, ledgerRight},
			"※대지면적", "199.3㎡", "연면적", "347.86㎡", "용적률 산정용 연면적", "333.46㎡", "주용도", l.MainUse, "층수", "지상: 4층")
	}
	uses := []float64{ledgerLeft, 99, 150, 235, 362, ledgerMiddle}
	first.table(uses, heading, "구분", "층별", "※구조", "용도", "면적(㎡)")
	for _, row := range l.Rows {
		first.row(uses, "주", row[0], "철근콘크리트", row[1], row[2])
	}
	first.row(uses, "", "", "- 이하여백 -", "", "")
	if l.Unit != "" {
		first.table(uses, "공 용 부 분", "구분", "층별", "구조", "용도", "면적(㎡)")
		first.row(uses, "주", "1층", "철근콘크리트", "주차장", "6.2")
	}
	first.write(770, atEnd, 520, small, "발급일자 : "+ViewedAt.Format("2006년 1월 2일"))

	halves := []float64{ledgerMiddle, 593, ledgerRight}
	if l.Unit != "" {
		second.table(halves, "공동주택(아파트) 가 격 (단위 : 원)", "기 준 일", "공동주택(아파트) 가격")
		for _, price := range l.Prices {
			second.row(halves, price[:]...)
		}
	} else {
		second.row(halves, "사용승인일", "2011.5.20.")
	}
	changes := []float64{ledgerLeft, 125, ledgerRight}
	second.table(changes, "변동사항", "변동일", "변동내용 및 원인")
	for n, change := range l.History {
		second.row(changes, fmt.Sprintf("%d.3.5.", 2011+n), change)
	}
	return []*page{first.page, second.page}
}

func (l Ledger) begin(number int) *ledgerPage {
	p := &ledgerPage{page: &page{landscape: true}, y: 86}
	p.write(ledgerRight, atEnd, 83, small, fmt.Sprintf("(2쪽 중 제%d쪽)", number))
	label, unit := "호명칭", l.Unit
	if unit == "" {
		label, unit = "호수/가구수/세대수", "0호/0가구/8세대"
	}
	p.fields([]float64{ledgerLeft, 263, 540, 660, ledgerRight},
		"건물ID", "2120111000000001", "고유번호", "0000000000-3-00270004", "명칭", l.Name, label, unit)
	p.fields([]float64{ledgerLeft, 468, 564, ledgerRight}, "대지위치", l.Place, "지번", l.Lot, "도로명주소", "")
	return p
}

// fields adds a row of cells that each have a label and a value.
func (p *ledgerPage) fields(edges []float64, labelsAndValues ...string) {
	for i := range edges[1:] {
		p.write(edges[i]+3, atStart, p.y+11, small, labelsAndValues[2*i])
		p.write(edges[i+1]-3, atEnd, p.y+23, small, labelsAndValues[2*i+1])
	}
	p.row(edges)
}

func (p *ledgerPage) table(edges []float64, heading string, headers ...string) {
	p.row([]float64{edges[0], edges[len(edges)-1]}, heading)
	p.row(edges, headers...)
}

// row draws no upright at the page's own margins, as the form does not.
func (p *ledgerPage) row(edges []float64, texts ...string) {
	for i, text := range texts {
		p.write((edges[i]+edges[i+1])/2, atCentre, p.y+17, small, text)
	}
	for _, x := range edges {
		if x != ledgerLeft && x != ledgerRight {
			p.down(p.y, p.y+ledgerRow, x)
		}
	}
	p.across(edges[0], edges[len(edges)-1], p.y)
	p.y += ledgerRow
	p.across(edges[0], edges[len(edges)-1], p.y)
}
