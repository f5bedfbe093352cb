package assess

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Boxes 2, 4 and 10 of the broker's statement: who has what right to the home.

func (a *assessment) rightsFields() (fields []StatementField) {
	for _, part := range []struct {
		section registry.Section
		label   string
	}{{registry.OwnershipSection, "소유권에 관한 사항"}, {registry.RightsSection, "소유권 외의 권리사항"}} {
		fields = append(fields, a.landRightsFields(part.label+"(토지)", part.section)...)
		building := leftToBroker(part.label+"(건축물)", "건물 등기사항증명서")
		if !a.home.isLand() {
			building = a.sectionField(building.Label, a.home, part.section)
		}
		fields = append(fields, building)
	}
	trusts := where(a.registered, func(b burden) bool { return b.Kind == registry.Trust })
	return append(fields,
		a.presenceField("신탁등기 여부", registry.OwnershipSection, trusts),
		a.presenceField("공동담보 여부", registry.RightsSection, where(a.registered, isJoint)),
		leftToBroker("계약갱신요구권 행사 여부", ""),
	)
}

func (a *assessment) landRightsFields(label string, section registry.Section) (fields []StatementField) {
	lots := where(a.records, record.isLand)
	for _, lot := range lots {
		name := label
		if len(lots) > 1 {
			name += " " + lot.Property.Address
		}
		fields = append(fields, a.sectionField(name, lot, section))
	}
	switch right := a.home.Title.LandRight; {
	case a.home.isLand() || !a.landUnseen():
		return fields
	case len(a.home.Title.SeparateLandEntries) > 0:
		return append(fields, leftToBroker(label, "토지에 별도등기가 있습니다. 토지 등기사항증명서를 확인하세요"))
	case right != nil && !a.onBorrowedLand() && !a.home.unread(registry.TitleSection):
		same := a.inRecord(a.home, registry.TitleSection, "건축물과 같음("+right.Kind+")")
		return append(fields, firstFilled(label, "", same))
	}
	return append(fields, leftToBroker(label, "올리지 않은 토지 등기사항증명서가 있습니다"))
}

// sectionField lists all that is live in one section. It says that there is nothing only if all of it was read.
func (a *assessment) sectionField(label string, r record, section registry.Section) StatementField {
	var lines []string
	for _, owner := range r.Owners {
		if section == registry.OwnershipSection {
			lines = append(lines, "소유자 "+owner.Name+ownersShare(owner, len(r.Owners))+" (갑구 "+owner.Rank+"번)")
		}
	}
	for i := range r.Rights {
		if right := &r.Rights[i]; right.Section == section {
			lines = append(lines, a.rightLine(filing{Right: right, record: r}))
		}
	}
	for i := range r.Entries {
		if e := &r.Entries[i]; e.Section == section && isNotice(e) && e.Role != registry.RoleRight {
			lines = append(lines, string(section)+" "+e.Rank+"번 "+e.Purpose+", "+a.date(e.ReceivedOn)+" 접수")
		}
	}
	if lines == nil && section == registry.RightsSection && !r.unread(section) {
		lines = []string{"없음"}
	}
	if lines != nil && r.unread(section) {
		lines = append(lines, brokersToFill+" 읽지 못한 사항")
	}
	return firstFilled(label, "등기부의 이 부분을 온전히 읽지 못했습니다", a.inRecord(r, section, strings.Join(lines, "\n")))
}

func ownersShare(owner registry.Owner, owners int) string {
	part, whole, _ := strings.Cut(owner.Share, "/")
	switch {
	case owner.Joint:
		return " 합유"
	case owners > 1 && whole != "":
		return " 지분 " + whole + "분의 " + part
	}
	return ""
}

var sumNames = map[string]string{
	string(registry.Mortgage): "채권최고액", "fixed_mortgage": "채권액", string(registry.JeonseRight): "전세금",
	string(registry.LeaseRegistration): "임차보증금", string(registry.ProvisionalSeizure): "청구금액",
}

func (a *assessment) rightLine(f filing) string {
	name := string(f.Section) + " " + f.Rank + "번 " + a.rightName(f.Kind, f.entry())
	parts := []string{name, a.date(f.ReceivedOn) + " 접수"}
	add := func(name, value string) {
		if value != "" {
			parts = append(parts, name+" "+value)
		}
	}
	sumName := sumNames[kindKey(f.Kind, f.entry())]
	if f.Amount != nil {
		add(cmp.Or(sumName, "금액"), a.won(*f.Amount))
	} else if sumName != "" {
		add(sumName, brokersToFill)
	}
	add("권리자", f.Holder)
	add("채무자", f.Debtor)
	add("공동담보", strings.TrimSpace(strings.TrimPrefix(f.JointCollateral, "공동담보")))
	if f.OnShare {
		parts = append(parts, "지분에 대한 등기")
	}
	for _, rank := range f.AmendedBy {
		if e := f.record.entry(f.Section, rank); e != nil {
			add(strings.TrimPrefix(e.Purpose, f.Rank+"번"), "("+rank+"번)")
		}
	}
	return strings.Join(parts, ", ")
}

// mayHideEntries reports whether a section went unread in any record, or the building's or the land's is not there.
func (a *assessment) mayHideEntries(section registry.Section) bool {
	return a.lacksLand() || a.home.isLand() ||
		slices.ContainsFunc(a.records, func(r record) bool { return r.unread(section) })
}

func (a *assessment) presenceField(label string, section registry.Section, found []burden) StatementField {
	switch {
	case len(found) > 0:
		return firstFilled(label, "", a.inRecord(found[0].record, section, "있음: "+a.burdenNames(found)))
	case a.mayHideEntries(section):
		return leftToBroker(label, "건물과 토지의 등기부를 모두 온전히 읽지는 못했습니다")
	}
	return firstFilled(label, "", a.inRecord(a.home, section, "없음"))
}

func (a *assessment) leaseFields() []StatementField {
	var rental StatementField
	if len(a.citeNotices(func(e *registry.Entry) bool { return strings.Contains(e.Purpose, "민간임대주택") })) > 0 {
		rental = a.inRecord(a.home, registry.OwnershipSection, "등록")
	}
	return []StatementField{
		leftToBroker("확정일자 부여현황 정보, 국세 및 지방세 체납정보", "임대인의 자료 제출이나 열람 동의"),
		leftToBroker("전입세대 확인서", ""),
		a.smallDepositField(),
		firstFilled("민간임대 등록 여부", "등기부에 없다고 해서 미등록인 것은 아닙니다", rental),
	}
}

func (a *assessment) smallDepositField() StatementField {
	const label = "최우선변제금"
	day, basis := a.options.AsOf, "담보권이 없어 "+a.date(a.options.AsOf)+" 현재"
	if rights := a.securityRights(); len(rights) > 0 {
		day = rights[0].at.Day
		basis = "가장 앞선 담보권(" + a.filingName(rights[0].filing) + ")이 접수된 " + a.date(day) + " 당시"
	}
	limit := a.limitOn(day)
	figures := "소액임차인범위 " + won.InMan(limit.Ceiling) + " 이하, 최우선변제금액 " + won.InMan(limit.Protected) + " 이하"
	switch {
	case limit.Ceiling == 0:
		return leftToBroker(label, a.say("small.no_row", nil))
	case a.mayHideEntries(registry.RightsSection):
		return leftToBroker(label, "읽지 못한 담보권이 더 앞설 수 있습니다. 읽은 것만으로는 "+figures+"입니다")
	case limit.Unsure:
		return leftToBroker(label, "주소만으로는 지역 구분을 정할 수 없습니다. 낮은 쪽은 "+figures+"입니다")
	}
	note := "주택임대차보호법 시행령 제10조·제11조, " + basis + "의 기준"
	if bar := a.smallDepositBar(); bar != "" {
		note += ". " + a.say(bar, nil)
	}
	return filled(label, figures, FromLaw, note)
}

// unregisteredFields are facts for the broker's own words, since that box is about what no register shows.
func (a *assessment) unregisteredFields() []StatementField {
	var tenants, taxes, promises []string
	for _, other := range a.options.OtherTenants {
		line := "보증금 " + a.won(other.Deposit)
		if !other.MoveInDate.IsZero() {
			line += ", " + a.date(other.MoveInDate) + " 전입"
		}
		if !other.FixedDate.Day.IsZero() {
			line += ", 확정일자 " + a.date(other.FixedDate.Day)
		}
		tenants = append(tenants, line)
	}
	if total := a.declaredDeposits(); total != nil {
		tenants = append(tenants, "합계 "+a.won(*total))
	}
	if total := a.declaredTaxes(); total != nil {
		taxes = append(taxes, "합계 "+a.won(*total))
	}
	for _, promise := range a.options.Conditions {
		what := "말소"
		if promise.ReduceTo != nil {
			what = a.won(*promise.ReduceTo) + "으로 감액"
		}
		promises = append(promises, string(promise.Entry)+"번 "+what)
	}
	told := func(lines []string) StatementField {
		return filled("", strings.Join(lines, "\n"), FromTerms, "입력한 내용. 서류로 확인한 것이 아닙니다")
	}
	tenantsNote := "전입세대확인서, 확정일자 부여현황"
	if a.multiTenant() {
		tenantsNote = "다가구주택은 다른 임차인의 보증금과 계약 기간을, 임대인이 자료를 주지 않으면 그 사실을 적어야 합니다 " +
			"(대법원 2023다259743)"
	}
	fields := []StatementField{
		firstFilled("다른 임차인의 보증금", tenantsNote, told(tenants)),
		firstFilled("임대인의 체납 세금", "국세·지방세 납세증명서", told(taxes)),
	}
	if promises != nil {
		fields = append(fields, firstFilled("임대인이 잔금일까지 하기로 한 것", "", told(promises)))
	}
	return append(fields, a.inquiries()...)
}

// inquiries are what the documents or the terms give the broker cause to look into.
func (a *assessment) inquiries() (fields []StatementField) {
	for _, inquiry := range []struct {
		applies     bool
		label, note string
	}{
		{slices.ContainsFunc(a.registered, isJoint) && a.home.Property.Kind == registry.Unit, "공동담보인 다른 세대의 권리",
			"함께 담보로 잡힌 임대인의 다른 세대에 있는 선순위 권리와 임차인도 확인해 적어야 합니다 (대법원 2024다305087)"},
		{a.has(registry.Trust), "신탁의 내용", "신탁원부로 임대 권한, 수탁자의 동의, 보증금 반환 의무자를 확인하세요"},
		{a.has(registry.LeaseRegistration, registry.JeonseRight), "등기된 임차인·전세권자의 점유와 보증금 반환 여부",
			a.burdenNames(a.burdensOf(registry.LeaseRegistration, registry.JeonseRight))},
		{a.ownerMismatch() != nil, "임대인의 임대 권한", "임대인이나 토지 소유자가 등기부의 건물 소유자와 다릅니다"},
		{a.options.SignedBy == terms.Agent, "대리권", "위임장, 인감증명서"},
		{a.options.SignedBy == terms.Buyer, "임대인의 임대 권한", "임대인은 아직 등기하지 않은 매수인입니다. 매매계약서를 확인하세요"},
		{true, "그 밖에 공시되지 않은 권리", "유치권, 법정지상권, 점유 관계 등"},
	} {
		if inquiry.applies {
			fields = append(fields, leftToBroker(inquiry.label, inquiry.note))
		}
	}
	return fields
}
