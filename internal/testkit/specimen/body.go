package specimen

import (
	"fmt"
	"slices"
)

const (
	titleBanner = "【  표  제  부  】"
	otherNotes  = "등기원인 및 기타사항"
)

func bodyTable(banner, caption string, dividers []float64, headings ...string) table {
	return table{banner: banner, caption: caption, dividers: dividers, headings: headings, spacing: bodySpacing}
}

func entryTable(banner, caption string) table {
	return bodyTable(banner, caption, []float64{75.3, 177.3, 258.8, 340.4},
		"순위번호", "등 기 목 적", "접  수", "등 기 원 인", "권리자 및 기타사항")
}

var (
	buildingTable = bodyTable(titleBanner, "( 건물의 표시 )", []float64{75.3, 156.9, 299.6, 437.2},
		"표시번호", "접  수", "소재지번,건물명칭 및 번호", "건 물 내 역", otherNotes)
	landTable = bodyTable(titleBanner, "( 토지의 표시 )", []float64{75.3, 156.9, 299.6, 350.6, 421.9},
		"표시번호", "접  수", "소 재 지 번", "지 목", "면  적", otherNotes)
	siteTable = bodyTable("", "( 대지권의 목적인 토지의 표시 )", []float64{75.3, 238.4, 299.6, 360.8},
		"표시번호", "소 재 지 번", "지  목", "면  적", otherNotes)
	unitTable = bodyTable(titleBanner, "( 전유부분의 건물의 표시 )", []float64{75.3, 156.9, 253.7, 355.7},
		"표시번호", "접  수", "건 물 번 호", "건 물 내 역", otherNotes)
	landRightTable = bodyTable("", "( 대지권의 표시 )", []float64{75.3, 253.7, 355.7},
		"표시번호", "대지권종류", "대지권비율", otherNotes)
	ownershipTable = entryTable("【  갑      구  】", "( 소유권에 관한 사항 )")
	rightsTable    = entryTable("【  을      구  】", "( 소유권 이외의 권리에 관한 사항 )")
	saleTable      = table{
		banner: "【 매 매  목 록 】", dividers: []float64{75.3, 360.8, 411.8, 493.3}, spacing: bodySpacing,
		headings: []string{"일련번호", "부동산의 표시", "순위번호", "등기원인", "경정원인"}, group: "예 비 란",
	}
	collateralTable = table{
		banner: "【 공동담보목록 】", dividers: []float64{75.3, 248.6, 360.8, 411.8, 493.3}, spacing: bodySpacing,
		headings: []string{"일련번호", "부동산에 관한 권리의 표시", "관할등기소명", "순위번호", "생성원인", "변경/소멸"},
		group:    "기 타 사 항",
	}
)

const office = "관할등기소  가상지방법원 등기국"

func (r Registry) pages() []*page {
	s := &sheet{}
	s.begin = func(p *page) float64 { return r.beginPage(p, len(s.pages) == 1) }
	s.newPage()
	r.drawTitle(s)
	s.section(ownershipTable, r.Ownership)
	s.section(rightsTable, r.Rights)
	for _, list := range r.CollateralLists {
		s.list(collateralTable, list.Rows, Row{"목록번호", list.Number})
	}
	for _, sale := range r.Sales {
		s.list(saleTable, sale.Rows, Row{"목록번호", sale.Number}, Row{"거래가액", sale.Price})
	}
	r.drawEnding(s)
	for i, page := range s.pages {
		r.drawFooter(page, i == 0, fmt.Sprintf("%d/%d", i+1, len(s.pages)))
	}
	pages := slices.Concat(s.pages, r.summaryPages())
	for _, page := range pages {
		page.oldLayout = r.OldLayout
	}
	return pages
}

func (r Registry) heading() string { return fmt.Sprintf("[%s] %s", r.Kind, r.Address) }

// drawHeading writes the address, which may wrap, and returns the baseline of its last line.
func (r Registry) drawHeading(p *page, y float64) float64 {
	for _, line := range wrap(r.heading(), (right-left)/bodySize) {
		p.writeLine(left, y, plain, line)
		y += bodySpacing.leading
	}
	return y - bodySpacing.leading
}

func (r Registry) beginPage(p *page, first bool) float64 {
	if p.backdrop = r.Issued; !r.Issued {
		p.write(195.7, atStart, 408, watermark, "열 람 용")
	}
	if !first {
		return r.drawHeading(p, 84) + 8
	}
	scope, kind := "말소사항 포함", fmt.Sprintf("- %s -", r.Kind)
	switch {
	case r.Closed:
		scope = "폐쇄사항"
	case r.CurrentOnly:
		scope = "현재 유효사항"
	}
	if r.Issued {
		kind = fmt.Sprintf("- %s [제출용] -", r.Kind)
	}
	title := style{size: 17, bold: true}
	p.write(324, atCentre, 84, title, "등기사항전부증명서("+scope+")")
	p.write(324, atCentre, 108, title, kind)
	p.write(440, atStart, 133, plain, "고유번호 "+r.UniqueNumber)
	if r.PendingFiling {
		p.write(left, atStart, 133, bold, "[신청사건 처리중]")
	}
	for x := 430.0; x < 570; x += 1.75 { // a stand-in for the barcode, which the older layout strokes
		p.down(138, 155, x)
	}
	return r.drawHeading(p, 171) + 7
}

func (r Registry) drawTitle(s *sheet) {
	building := buildingTable
	if r.Kind == Unit {
		building.caption = "( 1동의 건물의 표시 )"
	}
	for _, part := range []struct {
		table table
		rows  []Row
	}{
		{building, r.Title.Building}, {landTable, r.Title.Land}, {siteTable, r.Title.Site},
		{unitTable, r.Title.Unit}, {landRightTable, r.Title.LandRight},
	} {
		if len(part.rows) == 0 {
			continue
		}
		if part.table.caption == unitTable.caption {
			s.y += tableGap
		}
		s.start(part.table, 2)
		s.rows(part.table, part.rows)
	}
}

func (s *sheet) section(t table, entries []Entry) {
	s.y += tableGap
	s.start(t, 2)
	if len(entries) == 0 {
		s.frame(s.y, s.y+bannerHeight)
		s.write(middle, atCentre, s.y+t.firstBaseline, plain, "기록사항 없음")
		s.y += bannerHeight
		return
	}
	s.headings(t)
	for _, entry := range entries {
		for i, part := range slices.Concat([]Entry{entry}, entry.SubRows) {
			row := Row{part.Rank, part.Purpose, part.Receipt, part.Cause, part.Details}
			place := placement{breakAfter: part.BreakAfter, open: i < len(entry.SubRows)}
			if i > 0 { // a sub-row's rule starts at its first cell with text
				place.firstColumn = max(1, slices.IndexFunc(row, func(cell string) bool { return cell != "" }))
			}
			if entry.Struck || part.Struck {
				row = row.Struck()
			}
			s.row(t, row, place)
		}
	}
}

// list draws a 매매목록 or 공동담보목록, whose labelled rows come before the headings.
func (s *sheet) list(t table, rows []Row, labelled ...Row) {
	s.y += tableGap
	s.start(t, float64(len(labelled)+3))
	for _, row := range labelled {
		s.row(table{dividers: t.dividers[:1], spacing: bodySpacing}, row, placement{})
	}
	s.rows(t, rows)
}

func (r Registry) drawEnding(s *sheet) {
	if r.Issued {
		s.need(120)
	} else {
		s.need(30)
	}
	s.write(middle, atCentre, s.y+17, plain, "--  이   하   여   백  --")
	s.write(left, atStart, 706, small, "* 실선으로 그어진 부분은 말소사항을 표시함.")
	s.write(315, atStart, 706, small, "* 기록사항 없는 갑구, 을구는 ‘기록사항 없음’으로 표시함.")
	s.write(left, atStart, 718, small, "* 증명서는 컬러 또는 흑백으로 출력 가능함.")
	if !r.Issued {
		s.write(390, atStart, s.y+41, plain, office)
		s.write(left, atStart, 736, plain, "* 본 등기사항증명서는 열람용이므로 출력하신 등기사항증명서는 법적인 효력이 없습니다.")
		return
	}
	s.write(left, atStart, s.y+41, plain, "수수료 1,000원 영수함")
	s.write(right, atEnd, s.y+41, plain, office+" / 발행등기소  법원행정처 등기정보중앙관리소")
	s.write(middle, atCentre, s.y+70, bold, "이 증명서는 등기기록의 내용과 틀림없음을 증명합니다.")
	s.write(middle, atCentre, s.y+90, bold, r.ViewedAt.Format("서기 2006년 1월 2일"))
	s.write(middle, atCentre, s.y+110, bold, "법원행정처 등기정보중앙관리소        전산운영책임관")
}

func (r Registry) drawFooter(p *page, first bool, number string) {
	numberY := 801.0
	if r.Issued {
		if first {
			p.write(left, atStart, 740, small, "[인터넷 발급] 문서 하단의 바코드를 스캐너로 확인하거나, 인터넷등기소의 발급확인 메뉴에서 발급확인번호를 입력하여")
			p.write(left, atStart, 752, small, "위·변조 여부를 확인할 수 있습니다. 발급확인번호를 통한 확인은 발행일부터 3개월까지 5회에 한하여 가능합니다.")
		}
		p.write(left, atStart, 789, small, "발행번호 00000000000000000000000SAMPLE0000000001")
		p.write(300, atStart, 789, small, "발급확인번호 AAAA-BBBB-0000")
		p.write(right, atEnd, 789, small, r.ViewedAt.Format("발행일 2006/01/02"))
	} else {
		p.write(left, atStart, 789, bold, r.ViewedAt.Format("열람일시 : 2006년01월02일 15시04분05초"))
		if r.OldLayout {
			numberY = 789
		}
	}
	p.write(297.2, atStart, numberY, bold, number)
}
