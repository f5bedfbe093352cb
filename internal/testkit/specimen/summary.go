package specimen

import "fmt"

var (
	summaryOwnersTable = table{
		dividers: []float64{111, 192.6, 258.8, 528.8}, spacing: summarySpacing, leftAligned: true,
		headings: []string{"등기명의인", "(주민)등록번호", "최종지분", "주           소", "순위번호"},
	}
	summaryRightsTable = table{
		dividers: []float64{75.3, 187.5, 264, 513.6}, spacing: summarySpacing,
		headings: []string{"순위번호", "등기목적", "접수정보", "주요등기사항", "대상소유자"},
	}
)

func (r Registry) summaryPages() []*page {
	if r.Summary == nil {
		return nil
	}
	s := &sheet{}
	s.begin = func(p *page) float64 {
		if len(s.pages) > 1 {
			return 63 // later pages have no heading
		}
		return r.drawSummaryHead(p)
	}
	s.newPage()
	s.summaryPart("1. 소유지분현황 ( 갑구 )", summaryOwnersTable, r.Summary.Owners)
	s.summaryPart("2. 소유지분을 제외한 소유권에 관한 사항 ( 갑구 )", summaryRightsTable, r.Summary.Ownership)
	s.summaryPart("3. (근)저당권 및 전세권 등 ( 을구 )", summaryRightsTable, r.Summary.Rights)
	for i, note := range []string{
		"[ 참 고 사 항 ]",
		" 가. 등기기록에서 유효한 지분을 가진 소유자 혹은 공유자 현황을 가나다 순으로 표시합니다.",
		" 나. 최종지분은 등기명의인이 가진 최종지분이며, 2개 이상의 순위번호에 지분을 가진 경우 그 지분을 합산하였습니다.",
		" 다. 지분이 통분되어 공시된 경우는 전체의 지분을 통분하여 공시한 것입니다.",
		" 라. 대상소유자가 명확하지 않은 경우 ‘확인불가’로 표시될 수 있습니다.",
	} {
		s.write(left, atStart, s.y+24+13*float64(i), small, note)
	}
	for i, page := range s.pages {
		page.write(right, atEnd, 791, small, r.ViewedAt.Format("출력일시 : 2006년 01월 02일 15시 04분 05초"))
		page.write(293, atStart, 803, small, fmt.Sprintf("%d/%d", i+1, len(s.pages)))
	}
	return s.pages
}

func (r Registry) drawSummaryHead(p *page) float64 {
	p.write(middle, atCentre, 75, style{size: 18, bold: true}, "주요 등기사항 요약 (참고용)")
	p.across(left, 244, 96)
	p.across(356, right, 96)
	p.down(96, 140, left, right)
	p.across(left, right, 140)
	p.write(middle, atCentre, 100, bold, "[ 주 의 사 항 ]")
	p.write(29, atStart, 115, small, "본 주요 등기사항 요약은 증명서상에 말소되지 않은 사항을 간략히 요약한 것으로 증명서로서의 기능을 제공하지 않습니다.")
	p.write(29, atStart, 128, small, "실제 권리사항 파악을 위해서는 발급된 증명서를 필히 확인하시기 바랍니다.")
	p.write(445, atStart, 165, plain, "고유번호 "+r.UniqueNumber)
	return r.drawHeading(p, 176) - 3
}

func (s *sheet) summaryPart(title string, t table, rows []Row) {
	s.need(80)
	s.write(left, atStart, s.y+25, bold, title)
	s.y += 33
	if len(rows) == 0 {
		s.write(left+15, atStart, s.y+4, plain, "- 기록사항 없음")
		s.y += 6
		return
	}
	s.rows(t, rows)
}
