package specimen

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The kinds of burden, as RightFact names them.
const (
	mortgage                = "mortgage"
	jeonseRight             = "jeonse_right"
	leaseRegistration       = "lease_registration"
	seizure                 = "seizure"
	provisionalSeizure      = "provisional_seizure"
	injunction              = "injunction"
	provisionalRegistration = "provisional_registration"
	auction                 = "auction"
	trust                   = "trust"
)

// Burden is a right that a History has registered, for later events to name.
type Burden struct {
	record     *record
	kind       string
	amount     int64
	sum        string // the amount as last printed, with its label
	holder     string
	receivedOn time.Time
}

func (h *History) burden(r *record, kind string, amount int64, holder string) *Burden {
	b := &Burden{record: r, kind: kind, amount: amount, holder: holder, receivedOn: h.today}
	h.burdens = append(h.burdens, b)
	return b
}

func (h *History) lift(b *Burden) {
	h.burdens = slices.DeleteFunc(h.burdens, func(live *Burden) bool { return live == b })
}

// deed is the wording of one burden. Its details are the sum, terms, holder and remarks, in that order.
type deed struct {
	kind, purpose, listedAs, cause string
	sumLabel                       string
	amount                         int64
	terms                          string
	holderLabel, holder            string
	remarks                        string
}

func (h *History) register(s *section, d deed) *Burden {
	var sum string
	if d.sumLabel != "" {
		sum = d.sumLabel + "  " + h.won(d.amount)
	}
	named := d.holderLabel + "  " + d.holder
	holder := named
	if d.holder != state {
		holder = party(d.holderLabel, d.holder)
	}
	r := h.file(s, d.purpose, h.cause(d.cause), paragraphs(sum, d.terms, holder, d.remarks))
	r.listedAs, r.gist = d.listedAs, paragraphs(sum, named)
	b := h.burden(r, d.kind, d.amount, d.holder)
	b.sum = sum
	return b
}

const state = "국"

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}

func (h *History) courtOrder(order, docket string) string {
	return fmt.Sprintf("가상지방법원의 %s(%d%s%d)", order, h.today.Year(), docket, 1000+h.receipts)
}

// Mortgage registers a 근저당권 on the first owner's debt. jointWith lists any other collateral,
// as "토지 서울특별시 …".
func (h *History) Mortgage(lender string, maximum int64, jointWith ...string) *Burden {
	d := deed{
		kind: mortgage, purpose: "근저당권설정", listedAs: "근저당권설정", cause: "설정계약", sumLabel: "채권최고액", amount: maximum,
		terms: "채무자  " + h.owners[0].name + "\n    " + h.owners[0].address, holderLabel: "근저당권자", holder: lender,
	}
	if len(jointWith) > 0 {
		d.remarks = "공동담보  " + strings.Join(jointWith, "\n          ")
	}
	return h.register(&h.rights, d)
}

// Jeonse registers a 전세권 for two years.
func (h *History) Jeonse(tenant string, deposit int64) *Burden {
	return h.register(&h.rights, deed{
		kind: jeonseRight, purpose: "전세권설정", listedAs: "전세권설정", cause: "설정계약", sumLabel: "전세금", amount: deposit,
		terms: fmt.Sprintf("범  위  주거용 건물의 전부\n존속기간  %s부터 %s까지", koreanDate(h.today),
			koreanDate(h.today.AddDate(2, 0, -1))),
		holderLabel: "전세권자", holder: tenant,
	})
}

// Lease registers the 주택임차권 of a tenant who moved in two years ago and has not been repaid.
func (h *History) Lease(tenant string, deposit int64) *Burden {
	movedIn := h.today.AddDate(-2, -1, 0)
	return h.register(&h.rights, deed{
		kind: leaseRegistration, purpose: "주택임차권", listedAs: "임차권설정", cause: h.courtOrder("임차권등기명령", "카임"),
		sumLabel: "임차보증금", amount: deposit, holderLabel: "임차권자", holder: tenant,
		terms: fmt.Sprintf("범  위  건물 전부\n임대차계약일자  %[1]s\n주민등록일자  %[2]s\n점유개시일자  %[2]s\n확정일자  %[1]s",
			koreanDate(movedIn.AddDate(0, -1, 0)), koreanDate(movedIn)),
	})
}

// Seize registers a tax office's 압류.
func (h *History) Seize() *Burden {
	return h.register(&h.ownership, deed{
		kind: seizure, purpose: "압류", listedAs: "압류", cause: fmt.Sprintf("압류(징세과-티%d)", 1000+h.receipts),
		holderLabel: "권리자", holder: state, remarks: "  처분청  가상세무서장",
	})
}

// SeizeProvisionally registers a 가압류: on the first co-owner's share, if there are several.
func (h *History) SeizeProvisionally(creditor string, claim int64) *Burden {
	purpose := "가압류"
	if first := h.owners[0]; len(h.owners) > 1 {
		purpose = first.record.Rank + "번" + first.name + "지분가압류"
	}
	return h.register(&h.ownership, deed{
		kind: provisionalSeizure, purpose: purpose, listedAs: "가압류", cause: h.courtOrder("가압류 결정", "카단"),
		sumLabel: "청구금액", amount: claim, holderLabel: "채권자", holder: creditor,
	})
}

// Enjoin registers a 가처분 against any disposal.
func (h *History) Enjoin(creditor string) *Burden {
	return h.register(&h.ownership, deed{
		kind: injunction, purpose: "가처분", listedAs: "가처분", cause: h.courtOrder("가처분결정", "카합"),
		terms: "피보전권리  소유권이전등기청구권", holderLabel: "채권자", holder: creditor,
		remarks: "금지사항  매매, 증여, 전세권, 저당권, 임차권의 설정 기타일체의 처분행위 금지",
	})
}

// Reserve registers a 가등기 for a future buyer.
func (h *History) Reserve(buyer string) *Burden {
	return h.register(&h.ownership, deed{
		kind: provisionalRegistration, purpose: "소유권이전청구권가등기", listedAs: "소유권이전청구권가등기", cause: "매매예약",
		holderLabel: "가등기권자", holder: buyer,
	})
}

// Auction registers the start of a 강제경매.
func (h *History) Auction(creditor string) *Burden {
	return h.register(&h.ownership, deed{
		kind: auction, purpose: "강제경매개시결정", listedAs: "강제경매개시결정", cause: h.courtOrder("강제경매개시결정", "타경"),
		holderLabel: "채권자", holder: creditor,
	})
}

func (b *Burden) noun() string { return strings.TrimSuffix(b.record.Purpose, "설정") }

// ChangeAmount amends the sum of a mortgage or a 전세권, and strikes the old one.
func (h *History) ChangeAmount(b *Burden, amount int64) {
	label, _, _ := strings.Cut(b.sum, " ")
	b.record.strike(b.sum)
	b.amount, b.sum = amount, label+"  "+h.won(amount)
	note := h.annotate(b.record, b.noun()+"변경", h.cause("변경계약"), b.sum)
	note.listedAs, note.gist = b.noun()+"변경", b.sum
}

// Assign passes a mortgage to another lender, and strikes the old one.
func (h *History) Assign(b *Burden, lender string) {
	b.record.strike(party("근저당권자", b.holder), "근저당권자  "+b.holder)
	b.holder = lender
	note := h.annotate(b.record, "근저당권이전", h.cause("확정채권양도"), party("근저당권자", lender))
	note.listedAs, note.gist = "근저당권이전", "근저당권자  "+lender
}

// Pledge registers a 근질권 on a mortgage. It states a 채권최고액 too, but adds no debt.
func (h *History) Pledge(b *Burden, lender string) {
	sum := "채권최고액  " + h.won(b.amount/10*9)
	note := h.annotate(b.record, "근저당권부채권근질권설정", h.cause("설정계약"),
		paragraphs(sum, "채무자  "+b.holder, party("채권자", lender)))
	note.listedAs, note.gist = "근질권", paragraphs(sum, "채권자  "+lender)
}

// Cancel strikes burdens of one section, other than trusts, with one 말소 entry that names them all.
func (h *History) Cancel(burdens ...*Burden) {
	var named []string
	for _, b := range burdens {
		b.record.Struck = true
		for _, note := range b.record.notes {
			note.Struck = true
		}
		name := b.record.listedAs
		switch b.kind {
		case leaseRegistration:
			name = b.record.Purpose
		case provisionalRegistration:
			name = "가"
		}
		named = append(named, b.record.Rank+"번"+name)
		h.lift(b)
	}
	h.file(burdens[0].record.section, strings.Join(named, ", ")+"등기말소", h.cause("해지"), "").spent = true
}
