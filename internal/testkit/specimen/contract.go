package specimen

import "fmt"

// Contract is a made-up lease, laid out from the labels of the brokers' form.
type Contract struct {
	Address, Unit, Area string
	// The sums and the days are as they are written.
	Deposit, DownPayment, Balance, Rent string
	SignedOn, BalanceOn, EndsOn         string
	Landlords                           []string
	Agent, Tenant                       string
	Clauses                             []string
}

// ApartmentContract lets Apartment from its owner, with nothing wrong in it.
func ApartmentContract() Contract {
	return Contract{
		Address: "서울특별시 마포구 가상동 100 보기아파트", Unit: "제101동 제5층 제502호 전부", Area: "84.97㎡",
		Deposit: "사억원정 (\\400,000,000)", DownPayment: "사천만원정", Balance: "삼억육천만원정", Rent: "        원정",
		SignedOn: "2026년 9월 16일", BalanceOn: "2026년 11월 2일", EndsOn: "2028년 11월 1일",
		Landlords: []string{"김가상"}, Tenant: "이세입",
		Clauses: []string{
			"집은 지금의 시설 상태대로 임대하며, 임차인이 파손한 곳은 나갈 때 고쳐 놓는다.",
			"임대인은 잔금일의 다음 날이 지날 때까지 이 집에 근저당권 등 새 권리를 설정하지 않는다.",
			"전세대출이나 보증보험이 이 집의 사정으로 거절되면 계약은 무효이고 계약금을 돌려준다.",
			"임대인은 밀린 국세와 지방세가 없으며, 잔금 전에 납세증명서를 보여 준다.",
		},
	}
}

// PDF returns a file with this contract alone.
func (c Contract) PDF() []byte { return File{Contracts: []Contract{c}}.PDF() }

const contractRow = 20

// contractPage is filled from the top.
type contractPage struct {
	*page
	y float64
}

func (c Contract) page() *page {
	p := &contractPage{&page{}, 80}
	p.write(middle, atCentre, 60, style{size: 18}, "부동산 임대차 계약서")
	whole, labelled := []float64{left, right}, []float64{left, 100, right}
	withArea := []float64{left, 100, 420, 470, right}
	p.row(whole, "임대인과 임차인은 아래 부동산에 관하여 다음과 같이 임대차계약을 체결한다.")
	p.row(whole, "1. 부동산의 표시")
	p.row(labelled, "소 재 지", c.Address)
	p.row(withArea, "임대할부분", c.Unit, "면 적", c.Area)
	p.row(whole, "2. 계약내용")
	p.row(whole, "제1조 (목적) 임차인은 보증금과 차임을 아래와 같이 낸다.")
	p.row(labelled, "보 증 금", "금 "+c.Deposit)
	p.row(labelled, "계 약 금", "금 "+c.DownPayment+"은 계약할 때 낸다.")
	p.row(labelled, "잔    금", "금 "+c.Balance+"은 "+c.BalanceOn+"에 낸다.")
	p.row(labelled, "차    임", "금 "+c.Rent+"은 매월 말일에 낸다.")
	p.lines("제2조 (존속기간) 임대인은 "+c.BalanceOn+"까지 집을 인도하며,", "  임대차 기간은 인도일로부터 "+c.EndsOn+"까지로 한다.",
		"제3조 (계약의 종료) 계약이 끝나면 임차인은 집을, 임대인은 보증금을 동시에 돌려준다.", "[특약사항]")
	for n, clause := range c.Clauses {
		p.lines(fmt.Sprint(n+1, ". ", clause))
	}
	p.lines("본 계약을 증명하기 위하여 당사자가 각각 서명한다.          " + c.SignedOn)
	p.y += contractRow / 2
	for _, name := range c.Landlords {
		p.party("임대인", name, "700101-1234567", c.Agent)
	}
	p.party("임차인", c.Tenant, "990101-2345678", "")
	return p.page
}

func (p *contractPage) lines(lines ...string) {
	for _, line := range lines {
		p.y += contractRow
		p.write(left+4, atStart, p.y, small, line)
	}
}

func (p *contractPage) row(edges []float64, texts ...string) {
	for i, text := range texts {
		p.write(edges[i]+4, atStart, p.y+14, small, text)
	}
	p.down(p.y, p.y+contractRow, edges...)
	p.across(edges[0], right, p.y)
	p.y += contractRow
	p.across(edges[0], right, p.y)
}

// party has its label written downwards, as the form does.
func (p *contractPage) party(label, name, number, agent string) {
	const side = left + 20
	top := p.y
	for i, char := range []rune(label) {
		p.write(left+6, atStart, top+20+14*float64(i), small, string(char))
	}
	cells := []float64{side, 110, 240, 280, 400, 440, right}
	p.row([]float64{side, 110, right}, "주 소", "서울특별시 관악구 가상로9길 3")
	p.row(cells, "주민등록번호", number, "전 화", "010-0000-0000", "성 명", name)
	p.row([]float64{side, 110, 400, 440, right}, "대 리 인", "", "성 명", agent)
	p.across(left, side, top)
	p.across(left, side, p.y)
	p.down(top, p.y, left)
}

// Paper returns a file of one page with some lines, for a document of any other kind.
func Paper(lines ...string) []byte {
	p := &contractPage{&page{}, 80}
	p.lines(lines...)
	return File{}.write([]*page{p.page})
}
