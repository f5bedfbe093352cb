package broker

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Boxes 2, 4 and 10: who has what right to the home.

func (d *drafter) rightsFields() (fields []Field) {
	for _, part := range []struct {
		section registry.Section
		label   string
	}{{registry.OwnershipSection, "소유권에 관한 사항"}, {registry.RightsSection, "소유권 외의 권리사항"}} {
		fields = append(fields, d.landRightsFields(part.label+"(토지)", part.section)...)
		building := leftToBroker(part.label+"(건축물)", "건물 등기사항증명서")
		if !d.Main.IsLand() {
			building = d.sectionField(building.Label, d.Main, part.section)
		}
		fields = append(fields, building)
	}
	trusts := pick.Where(d.Registered, func(b property.Burden) bool { return b.Kind == registry.Trust })
	return append(fields,
		d.presenceField("신탁등기 여부", registry.OwnershipSection, trusts),
		d.presenceField("공동담보 여부", registry.RightsSection, pick.Where(d.Registered, property.IsJoint)),
		leftToBroker("계약갱신요구권 행사 여부", ""),
	)
}

func (d *drafter) landRightsFields(label string, section registry.Section) (fields []Field) {
	lots := pick.Where(d.Records, property.Record.IsLand)
	for _, lot := range lots {
		name := label
		if len(lots) > 1 {
			name += " " + lot.Property.Address
		}
		fields = append(fields, d.sectionField(name, lot, section))
	}
	switch right := d.Main.Title.LandRight; {
	case d.Main.IsLand() || !d.LandUnseen():
		return fields
	case len(d.Main.Title.SeparateLandEntries) > 0:
		return append(fields, leftToBroker(label, "토지에 별도등기가 있습니다. 토지 등기사항증명서를 확인하세요"))
	case right != nil && !d.OnBorrowedLand() && !d.Main.Unread(registry.TitleSection):
		same := d.inRecord(d.Main, registry.TitleSection, "건축물과 같음("+right.Kind+")")
		return append(fields, firstFilled(label, "", same))
	}
	return append(fields, leftToBroker(label, "올리지 않은 토지 등기사항증명서가 있습니다"))
}

// sectionField lists all that is live in one section. It says that there is nothing only if all of it was read.
func (d *drafter) sectionField(label string, r property.Record, section registry.Section) Field {
	var lines []string
	for _, owner := range r.Owners {
		if section == registry.OwnershipSection {
			lines = append(lines, "소유자 "+owner.Name+ownersShare(owner, len(r.Owners))+" (갑구 "+owner.Rank+"번)")
		}
	}
	for i := range r.Rights {
		if right := &r.Rights[i]; right.Section == section {
			lines = append(lines, d.rightLine(property.Filing{Right: right, Record: r}))
		}
	}
	for i := range r.Entries {
		if e := &r.Entries[i]; e.Section == section && property.IsNotice(e) && e.Role != registry.RoleRight {
			lines = append(lines, string(section)+" "+e.Rank+"번 "+e.Purpose+", "+d.Date(e.ReceivedOn)+" 접수")
		}
	}
	if lines == nil && section == registry.RightsSection && !r.Unread(section) {
		lines = []string{"없음"}
	}
	if lines != nil && r.Unread(section) {
		lines = append(lines, brokersToFill+" 읽지 못한 사항")
	}
	return firstFilled(label, "등기부의 이 부분을 온전히 읽지 못했습니다", d.inRecord(r, section, strings.Join(lines, "\n")))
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

func (d *drafter) rightLine(f property.Filing) string {
	name := string(f.Section) + " " + f.Rank + "번 " + d.RightName(f.Kind, f.Entry())
	parts := []string{name, d.Date(f.ReceivedOn) + " 접수"}
	add := func(name, value string) {
		if value != "" {
			parts = append(parts, name+" "+value)
		}
	}
	sumName := sumNames[property.KindKey(f.Kind, f.Entry())]
	if f.Amount != nil {
		add(cmp.Or(sumName, "금액"), d.Won(*f.Amount))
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
		if e := f.Record.Entry(f.Section, rank); e != nil {
			add(strings.TrimPrefix(e.Purpose, f.Rank+"번"), "("+rank+"번)")
		}
	}
	return strings.Join(parts, ", ")
}

// mayHideEntries reports whether a section went unread in any record, or the building's or the land's is not there.
func (d *drafter) mayHideEntries(section registry.Section) bool {
	return d.LacksLand() || d.Main.IsLand() ||
		slices.ContainsFunc(d.Records, func(r property.Record) bool { return r.Unread(section) })
}

func (d *drafter) presenceField(label string, section registry.Section, found []property.Burden) Field {
	switch {
	case len(found) > 0:
		return firstFilled(label, "", d.inRecord(found[0].Record, section, "있음: "+d.BurdenNames(found)))
	case d.mayHideEntries(section):
		return leftToBroker(label, "건물과 토지의 등기부를 모두 온전히 읽지는 못했습니다")
	}
	return firstFilled(label, "", d.inRecord(d.Main, section, "없음"))
}

func (d *drafter) leaseFields() []Field {
	var rental Field
	if len(d.CiteNotices(func(e *registry.Entry) bool { return strings.Contains(e.Purpose, "민간임대주택") })) > 0 {
		rental = d.inRecord(d.Main, registry.OwnershipSection, "등록")
	}
	return []Field{
		leftToBroker("확정일자 부여현황 정보, 국세 및 지방세 체납정보", "임대인의 자료 제출이나 열람 동의"),
		leftToBroker("전입세대 확인서", ""),
		d.smallDepositField(),
		firstFilled("민간임대 등록 여부", "등기부에 없다고 해서 미등록인 것은 아닙니다", rental),
	}
}

func (d *drafter) smallDepositField() Field {
	const label = "최우선변제금"
	day, basis := d.Options.AsOf, "담보권이 없어 "+d.Date(d.Options.AsOf)+" 현재"
	if rights := d.SecurityRights(); len(rights) > 0 {
		day = rights[0].At.Day
		basis = "가장 앞선 담보권(" + d.FilingName(rights[0].Filing) + ")이 접수된 " + d.Date(day) + " 당시"
	}
	limit := d.LimitOn(day)
	figures := "소액임차인범위 " + won.InMan(limit.Ceiling) + " 이하, 최우선변제금액 " + won.InMan(limit.Protected) + " 이하"
	switch {
	case limit.Ceiling == 0:
		return leftToBroker(label, d.Say("small.no_row", nil))
	case d.mayHideEntries(registry.RightsSection):
		return leftToBroker(label, "읽지 못한 담보권이 더 앞설 수 있습니다. 읽은 것만으로는 "+figures+"입니다")
	case limit.Unsure:
		return leftToBroker(label, "주소만으로는 지역 구분을 정할 수 없습니다. 낮은 쪽은 "+figures+"입니다")
	}
	note := "주택임대차보호법 시행령 제10조·제11조, " + basis + "의 기준"
	if bar := d.SmallDepositBar(); bar != "" {
		note += ". " + d.Say(bar, nil)
	}
	return filled(label, figures, FromLaw, note)
}

// unregisteredFields are facts for the broker's own words, since that box is about what no register shows.
func (d *drafter) unregisteredFields() []Field {
	var tenants, taxes, promises []string
	for _, other := range d.Options.OtherTenants {
		line := "보증금 " + d.Won(other.Deposit)
		if !other.MoveInDate.IsZero() {
			line += ", " + d.Date(other.MoveInDate) + " 전입"
		}
		if !other.FixedDate.Day.IsZero() {
			line += ", 확정일자 " + d.Date(other.FixedDate.Day)
		}
		if other.Leaving {
			line += " (잔금일까지 퇴거 예정, 합계에서 제외)"
		}
		tenants = append(tenants, line)
	}
	if total := d.DeclaredDeposits(); total != nil {
		tenants = append(tenants, "합계 "+d.Won(*total))
	}
	if total := d.DeclaredTaxes(); total != nil {
		taxes = append(taxes, "합계 "+d.Won(*total))
	}
	for _, promise := range d.Options.Conditions {
		what := "말소"
		if promise.ReduceTo != nil {
			what = d.Won(*promise.ReduceTo) + "으로 감액"
		}
		promises = append(promises, string(promise.Entry)+"번 "+what)
	}
	told := func(lines []string) Field {
		return filled("", strings.Join(lines, "\n"), FromTerms, "입력한 내용. 서류로 확인한 것이 아닙니다")
	}
	tenantsNote := "전입세대확인서, 확정일자 부여현황"
	if d.MultiTenant() {
		tenantsNote = "다가구주택은 다른 임차인의 보증금과 계약 기간을, 임대인이 자료를 주지 않으면 그 사실을 적어야 합니다 " +
			"(대법원 2023다259743)"
	}
	fields := []Field{
		firstFilled("다른 임차인의 보증금", tenantsNote, told(tenants)),
		firstFilled("임대인의 체납 세금", "국세·지방세 납세증명서", told(taxes)),
	}
	if promises != nil {
		fields = append(fields, firstFilled("임대인이 잔금일까지 하기로 한 것", "", told(promises)))
	}
	return append(fields, d.inquiries()...)
}

// inquiries are what the documents or the options give the broker cause to look into.
func (d *drafter) inquiries() (fields []Field) {
	for _, inquiry := range []struct {
		applies     bool
		label, note string
	}{
		{slices.ContainsFunc(d.Registered, property.IsJoint) && d.Main.IsUnit(),
			"공동담보인 다른 세대의 권리",
			"함께 담보로 잡힌 임대인의 다른 세대에 있는 선순위 권리와 임차인도 확인해 적어야 합니다 (대법원 2024다305087)"},
		{d.Has(registry.Trust), "신탁의 내용", "신탁원부로 임대 권한, 수탁자의 동의, 보증금 반환 의무자를 확인하세요"},
		{d.Has(registry.LeaseRegistration, registry.JeonseRight), "등기된 임차인·전세권자의 점유와 보증금 반환 여부",
			d.BurdenNames(d.BurdensOf(registry.LeaseRegistration, registry.JeonseRight))},
		{d.ClaimsToOwnFalsely() || len(d.LotsOfOtherOwners()) > 0, "임대인의 임대 권한", "임대인이나 토지 소유자가 등기부의 건물 소유자와 다릅니다"},
		{d.Options.SignedBy == terms.Agent, "대리권", "위임장, 인감증명서"},
		{d.Options.SignedBy == terms.Buyer, "임대인의 임대 권한", "임대인은 아직 등기하지 않은 매수인입니다. 매매계약서를 확인하세요"},
		{true, "그 밖에 공시되지 않은 권리", "유치권, 법정지상권, 점유 관계 등"},
	} {
		if inquiry.applies {
			fields = append(fields, leftToBroker(inquiry.label, inquiry.note))
		}
	}
	return fields
}
