package registry

import (
	"cmp"
	"slices"
	"strings"
)

// effect is what one filing does. It is finer than Role.
type effect int

const (
	unknownEffect effect = iota
	transfers            // gives ownership
	burdens              // sets a right
	amends               // changes an earlier entry, or passes its right to another holder
	encumbers            // pledges, seizes or sublets a right, which adds no debt to the home
	annotates            // notes a fact about an earlier entry
	cancels
	cancelsPart
	restores
	notifies
)

var roles = map[effect]Role{
	unknownEffect: RoleUnknown, transfers: RoleOwnership, burdens: RoleRight, amends: RoleAmendment,
	encumbers: RoleAmendment,
	annotates: RoleAmendment, cancels: RoleCancellation, cancelsPart: RoleCancellation, restores: RoleAmendment,
	notifies: RoleNotice,
}

// rightEndings are the endings that set a right. One that ends with another comes before it.
var rightEndings = []struct {
	ending string
	kind   RightKind
}{
	{"가등기", ProvisionalRegistration},
	{"참가압류", Seizure}, {"가압류", ProvisionalSeizure}, {"추징보전", ProvisionalSeizure}, {"압류", Seizure},
	{"가처분", Injunction}, {"보전처분", Injunction}, {"몰수보전", Injunction}, {"부대보전", Injunction}, {"처분금지", Injunction},
	{"경매개시", Auction}, {"경매신청", Auction}, {"경매", Auction}, {"공매공고", PublicSale}, {"공매", PublicSale},
	{"저당권", Mortgage}, {"근저당", Mortgage}, {"전세권", JeonseRight}, {"임차권", LeaseRegistration},
	{"지상권", SurfaceRight}, {"지역권", Easement}, {"환매특약", Repurchase}, {"환매권", Repurchase}, {"신탁", Trust},
	{"강제관리개시", OtherRight}, {"강제관리", OtherRight},
}

// classify says what a 등기목적 does. Korean puts the verb last, and names and ranks first, so the ending decides.
func classify(purpose string, section Section, rank string) (effect, RightKind) {
	stem := stemOf(purpose)
	switch {
	case hasSuffix(stem, "예고", "말소통지", "말소대상", "말소대상통지", "말소예정"):
		return notifies, ""
	case strings.HasSuffix(stem, "회복") && strings.Contains(stem, "번"):
		return restores, ""
	case hasSuffix(stem, "일부말소", "일부포기", "일부해지", "일부해제"):
		return cancelsPart, ""
	case strings.HasSuffix(stem, "말소"):
		return cancels, ""
	case hasSuffix(stem, "변경", "경정", "경질", "추가", "소멸", "분할", "승계", "양도", "포기"):
		return amendment(stem, section), ""
	case hasSuffix(stem, "보존", "이전", "소유권회복"):
		if section == OwnershipSection && !namesRight(stem) {
			return transfers, ""
		}
		if namesRight(stem) || parentRank(rank) != "" {
			return amendment(stem, section), ""
		}
	case section == OwnershipSection && strings.HasSuffix(purpose, "본등기"):
		return transfers, ""
	case hasSuffix(stem, "추심", "압류및전부", "질권", "전전세", "전전세권", "전대", "전대차", "전차권", "저당권대위"):
		return encumbers, ""
	case strings.Contains(stem, "요역지") && strings.HasSuffix(stem, "지역권"):
		return notifies, "" // The land enjoys this easement; another lot bears it.
	}
	for _, right := range rightEndings {
		if object, ok := strings.CutSuffix(stem, right.ending); ok {
			return classifyRight(right.kind, object, section, rank)
		}
	}
	switch {
	case contains(stem, "금지사항", "임대주택", "주의사항", "약정", "특약", "파산", "회생", "화의", "회사정리", "분할금지", "대지권", "처분제한", "제한사항"):
		return notifies, ""
	case hasSuffix(stem, "된뜻의", "된취지의", "된취지", "이기", "전사", "첨기", "공동담보", "관한것임"):
		return annotates, ""
	}
	return unknownEffect, ""
}

// amendment tells a change to a right from a change to a pledge or charge that rests on it.
func amendment(stem string, section Section) effect {
	onUseRight := contains(stem, "전세권", "지상권") && strings.Contains(stem, "저당권")
	if section == RightsSection && (onUseRight || contains(stem, "질권", "압류", "가처분", "전전세", "전차권")) {
		return encumbers
	}
	return amends
}

// classifyRight tells a right over the home from one over another right. object is the wording before the right's name.
func classifyRight(kind RightKind, object string, section Section, rank string) (effect, RightKind) {
	attached := parentRank(rank) != ""
	switch {
	case kind == PublicSale || kind == Repurchase:
	case !attached && strings.Contains(object, "가등기에기한"):
	case kind == Trust && section == RightsSection:
		return encumbers, "" // A mortgage is put in trust, not the home.
	case attached && (namesRight(object) || section == RightsSection):
		return encumbers, ""
	case section == RightsSection && startsWithDigit(object) && namesRight(object) && kind != ProvisionalRegistration:
		return encumbers, ""
	}
	return burdens, kind
}

// namesRight reports whether words speak of a right other than ownership.
func namesRight(words string) bool {
	return contains(words, "저당권", "전세권", "임차권", "지상권", "지역권", "질권", "환매권", "청구권", "가등기", "가압류", "가처분")
}

// stemOf strips the brackets and the closing words that do not change what a 등기목적 does.
func stemOf(purpose string) string {
	stem := strings.TrimRight(withoutBrackets(purpose), ".,")
	for length := 0; length != len(stem); {
		length = len(stem)
		for _, closing := range []string{"부기", "명령", "기입", "등기", "결정", "설정"} {
			if closing != "등기" || !strings.HasSuffix(stem, "가등기") || hasSuffix(stem, "추가등기", "인가등기") {
				stem = strings.TrimSuffix(stem, closing)
			}
		}
	}
	return stem
}

// classifyNote says what a row with an empty 등기목적 does, from its last column.
func classifyNote(details, rank string) effect {
	switch {
	case contains(details, "채권최고액", "청구금액", "전세금", "임차보증금", "소유자", "압류등기", "경매"):
	case contains(details, "임대주택", "할수없음", "금지", "신탁원부"):
		return notifies
	case parentRank(rank) != "" && details != "", contains(details, "이기", "전사", "관한것임", "동일사항"):
		return annotates
	}
	return unknownEffect
}

// splitPurpose parts a cell that holds several filings: trusts set or ended along with a transfer,
// or a 가등기 and the registration that completes it.
func splitPurpose(purpose text, hasOwners bool) []text {
	const mostFilings = 4
	filings := []text{purpose}
	for len(filings) < mostFilings {
		at := trustStart(filings[0].s, hasOwners)
		if at == 0 && hasOwners {
			at = cmp.Or(completionStart(filings[0].s), riderStart(filings[0].s))
		}
		if at == 0 {
			break
		}
		filings = slices.Replace(filings, 0, 1, filings[0].slice(0, at), filings[0].from(at).trim(",및"))
	}
	return filings
}

// trustStart returns where a closing filing about a trust begins, or 0 if there is none or nothing before it.
func trustStart(purpose string, hasOwners bool) int {
	stem := stemOf(purpose)
	endings := []string{"이전", "보존", "설정", "뜻의등기", "가등기"}
	switch {
	case strings.HasSuffix(stem, "신탁"):
		endings = append(endings, "말소")
	case !hasSuffix(stem, "신탁등기말소", "신탁말소", "신탁등기일부말소", "신탁등기변경"):
		return 0
	case !hasOwners && startsWithDigit(stem):
		return 0 // Without a new holder, 2번소유권이전,2번신탁등기말소 is one cancellation of both.
	}
	at := 0
	for _, ending := range endings {
		if i := strings.LastIndex(purpose, ending); i >= 0 {
			at = max(at, i+len(ending))
		}
	}
	if rest := strings.TrimLeft(purpose[at:], ",및"); startsWithDigit(rest) || strings.HasPrefix(rest, "신탁") {
		return at
	}
	return 0
}

// completionStart returns where the transfer that follows a 가등기 begins, or 0.
func completionStart(purpose string) int {
	before, rest, _ := strings.Cut(purpose, "가등기")
	if hasSuffix(before, "청구권", "담보") && hasSuffix(rest, "소유권이전", "지분전부이전", "일부이전") && !namesRight(rest) {
		return len(purpose) - len(rest)
	}
	return 0
}

// riderStart returns where a filing that came with a transfer begins, or 0. Its own sub-row is not
// told from the transfer's when a page breaks between them.
func riderStart(purpose string) int {
	before, rest, found := strings.Cut(purpose, "이전")
	rider := strings.TrimLeft(rest, ",및")
	cancellation := startsWithDigit(rider) && strings.HasSuffix(rider, "말소") &&
		(!startsWithDigit(before) || strings.Contains(before, "지분"))
	if found && !namesRight(before) && (cancellation || hasPrefix(rider, "환매", "금지사항")) {
		return len(purpose) - len(rest)
	}
	return 0
}

// bindsShare reports whether a right's 등기목적 confines it to a part of the ownership.
func bindsShare(purpose string) bool {
	return strings.Contains(purpose, "소유권일부") ||
		strings.Contains(purpose, "지분") && !contains(purpose, "전원지분전부", "전원의지분전부")
}
