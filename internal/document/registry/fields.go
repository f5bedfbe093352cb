package registry

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
)

// field is a label of the 권리자 및 기타사항 column with the lines that follow it. Free text has no label.
type field struct {
	label string
	value cell
	// listed is set when the label has a line to itself, as it does above several parties.
	listed bool
}

type fields []field

var (
	ownerLabels  = []string{"소유자", "공유자", "합유자", "수탁자"}
	holderLabels = []string{
		"근저당권자", "저당권자", "전세권자", "임차권자", "임차인", "지상권자", "지역권자", "가등기권자", "가등기권리자", "환매권자", "채권자", "권리자",
	}
	debtorLabels = []string{"채무자", "연대채무자"}
	partyLabels  = slices.Concat(ownerLabels, holderLabels, debtorLabels, []string{
		"전전세권자", "전차권자", "전차인", "질권자", "근질권자", "가처분권자", "대위자", "대위신청인", "신청인", "위탁자", "수익자", "대표자", "관리인",
		"파산관재인", "관재인", "설정자", "근저당권설정자", "매수인", "양수인", "인수인", "상속인", "피상속인", "임대인", "연대보증인", "처분청", "관리청", "소관청",
	})
	// amountLabels state the sum that a right secures. 채권액 is that of a plain mortgage, or of a pledge.
	amountLabels = []string{"채권최고액", "채권액", "청구금액", "전세금", "전전세금", "임차보증금", "임대차보증금", "보증금"}
	otherLabels  = []string{
		"거래가액", "매매목록", "공동담보목록", "공동담보", "공동전세목록", "공동전세", "신탁원부", "양도액", "변제액", "매매대금", "환매대금", "계약비용",
		"환매기간", "임대차계약일자", "주민등록일자", "사업자등록신청일자", "점유개시일자", "확정일자", "존속기간", "차임지급시기", "피보전권리", "금지사항",
		"대위원인", "도면편철장", "변제기", "위약금", "지연배상",
	}
	// shortLabels also begin ordinary words, so like partyLabels they count only as whole words.
	shortLabels = []string{"범위", "목적", "차임", "지료", "이자", "특약", "약정", "도면", "국적", "요역지", "승역지"}

	wordLabels   = slices.Concat(partyLabels, shortLabels)
	prefixLabels = slices.Concat(amountLabels, otherLabels)
)

// indentStep is the least indent, in ems, that marks a line as belonging to the one above.
const indentStep = 0.7

// readFields cuts the last column into fields. Labels stand at the margin and their values are indented.
func readFields(details cell, recognised bool) fields {
	margin := 0.0
	for i, l := range details {
		if i == 0 || l.indent < margin {
			margin = l.indent
		}
	}
	var all fields
	listing := ""
	for _, l := range details {
		label, end := findLabel(l.s)
		// An indented line, such as 임차권의 설정 under a 금지사항, may be near a label without being one.
		if label == "" && recognised && l.indent-margin < indentStep {
			label, end = guessLabel(l.s)
		}
		switch {
		case label != "":
			l.text = l.from(end).trim(" :")
			f := field{label: label, listed: l.s == ""}
			if !f.listed {
				f.value = cell{l}
			}
			all = append(all, f)
			if slices.Contains(ownerLabels, label) {
				listing = label
			}
		case listing != "" && strings.HasPrefix(l.s, "지분") && startsShare(l.s) && all[len(all)-1].label != listing:
			// The list of owners goes on after one's 국적 or 대표자.
			all = append(all, field{label: listing, value: cell{l}, listed: true})
		case len(all) == 0 || l.indent-margin < indentStep && all[len(all)-1].label != "" && startsNote(l.s):
			all = append(all, field{value: cell{l}})
		default:
			all[len(all)-1].value = append(all[len(all)-1].value, l)
		}
	}
	return all
}

// findLabel returns the label that a line begins with, and where it ends.
func findLabel(s string) (label string, end int) {
	if strings.HasPrefix(s, jointShare) {
		return "", 0
	}
	for _, label := range wordLabels {
		if end := afterWord(s, label); end >= 0 && (end == len(s) || s[end] == ' ' || s[end] == ':' ||
			hasPrefix(s[end:], "(합유)", "지분", jointShare)) {
			return label, end
		}
	}
	for _, label := range prefixLabels {
		if end := afterWord(s, label); end >= 0 {
			return label, end
		}
	}
	return "", 0
}

// startsNote reports whether a line at the margin begins the registrar's own remark.
func startsNote(s string) bool {
	return hasSuffix(s, " 부기", " 등기", "전산이기", "말소") || s == "신탁" || contains(s, "부동산등기법", "인하여", "의 성명", "의 주소")
}

// find returns the last field with one of the labels that is not struck, or else the last that is.
func (all fields) find(labels ...string) (found field, ok bool) {
	for _, f := range all {
		if slices.Contains(labels, f.label) && (!ok || !f.value.prose().struck() || found.value.prose().struck()) {
			found, ok = f, true
		}
	}
	return found, ok
}

// live returns the unstruck value of a label.
func (all fields) live(labels ...string) string {
	f, _ := all.find(labels...)
	return f.value.prose().live().s
}

func (all fields) date(labels ...string) civil.Date {
	f, _ := all.find(labels...)
	return cmp.Or(DateIn(f.value.prose().live().s), DateIn(f.value.squeezed().live().s))
}

func (all fields) sum(labels ...string) sum {
	if f, ok := all.find(labels...); ok {
		return readSum(f)
	}
	return sum{}
}

// debt returns the sum that a row secures. Its label comes first, before any term that may speak of
// other money, and is repeated only for the rounds of a lease, of which the largest is owed.
func (all fields) debt() sum {
	var found sum
	label := ""
	for _, f := range all {
		if f.label == "대위원인" || f.label == "피보전권리" {
			break // These describe a claim that the row does not secure.
		}
		if !slices.Contains(amountLabels, f.label) || label != "" && f.label != label && !found.struck {
			continue
		}
		stated := readSum(f)
		if label == "" || found.struck ||
			!stated.struck && found.won != nil && stated.won != nil && *stated.won > *found.won {
			found, label = stated, f.label
		}
	}
	return found
}

// jointCollateral returns the live text that names what else secures a right.
func (all fields) jointCollateral() []string {
	var named []string
	for _, f := range all {
		if !hasPrefix(f.label, "공동담보", "공동전세") {
			continue
		}
		if value := f.value.prose().live().s; value != "" && strings.HasSuffix(f.label, "목록") {
			named = append(named, f.label+" "+value)
		} else if value != "" {
			named = append(named, value)
		}
	}
	return named
}
