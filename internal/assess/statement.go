package assess

import (
	"cmp"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Statement is a draft of the boxes of a broker's 중개대상물 확인·설명서[Ⅰ] (공인중개사법 시행규칙 별지 제20호서식). Like
// the form, it is in Korean alone.
type Statement struct {
	// Notices say that it is a draft, and what keeps the copy from being relied on.
	Notices []string       `json:"notices"`
	Boxes   []StatementBox `json:"boxes"`
	// Text is all of it, with the sources.
	Text        string     `json:"text"`
	CopyDate    civil.Date `json:"copyDate,omitzero"`
	RuleVersion string     `json:"ruleVersion"`
}

// StatementBox is one numbered box of the form.
type StatementBox struct {
	Number int              `json:"number"`
	Title  string           `json:"title"`
	Fields []StatementField `json:"fields"`
	// Text is the fields with no sources, ready to paste.
	Text string `json:"text"`
}

// StatementField is one blank. Its Value is empty if its Source is the broker.
type StatementField struct {
	Label  string      `json:"label"`
	Value  string      `json:"value"`
	Source FieldSource `json:"source"`
	// Note says where the value was read, or where the broker can find it.
	Note string `json:"note"`
}

// FieldSource is where a field's value comes from.
type FieldSource string

// The sources.
const (
	FromRegistry FieldSource = "registry"
	FromLedger   FieldSource = "ledger"
	FromLookUp   FieldSource = "look_up"
	FromTerms    FieldSource = "terms"
	FromLaw      FieldSource = "law"
	FromBroker   FieldSource = "broker"
)

const (
	draftNotice = "중개대상물 확인·설명서[Ⅰ]에 옮겨 적기 위한 초안이며 법정 서식이 아닙니다. " +
		"원본 서류와 대조해 쓰세요. 확인·설명의 책임은 개업공인중개사에게 있습니다."
	brokersToFill = "[중개사 기재]"
)

// DraftStatement fills in what the facts and the terms can. The terms are as for Assess.
func DraftStatement(facts Facts, options terms.Options) Statement {
	options.Language = locale.Korean
	a := newAssessment(facts, options, law.Current)
	s := Statement{Notices: a.statementNotices(), CopyDate: a.copyDate(), RuleVersion: RuleVersion}
	s.Boxes = []StatementBox{
		newBox(1, "대상물건의 표시", a.propertyFields()...),
		newBox(2, "권리관계", a.rightsFields()...),
		newBox(3, "토지이용계획, 공법상 이용제한 및 거래규제에 관한 사항(토지)"),
		newBox(4, "임대차 확인사항", a.leaseFields()...),
		newBox(5, "입지조건"),
		newBox(6, "관리에 관한 사항"),
		newBox(7, "비선호시설(1km이내)"),
		newBox(8, "거래예정금액 등", a.sumFields()...),
		newBox(9, "취득 시 부담할 조세의 종류 및 세율"),
		newBox(10, "실제 권리관계 또는 공시되지 않은 물건의 권리 사항", a.unregisteredFields()...),
		newBox(11, "내부·외부 시설물의 상태(건축물)"),
		newBox(12, "벽면·바닥면 및 도배 상태"),
		newBox(13, "환경조건"),
		newBox(14, "현장안내"),
		newBox(15, "중개보수 및 실비의 금액과 산출내역"),
	}
	s.Text = s.text()
	return s
}

func (a *assessment) statementNotices() []string {
	report := a.report()
	notices := []string{draftNotice, sentences(report.CopyNotice, report.OCRNotice)}
	for _, doubt := range report.Doubts {
		notices = append(notices, doubt.Message)
	}
	for _, f := range report.Findings {
		switch f.ID {
		case "closed_record", "pending_filing", "stale_deed", "land_only", "ledger_mismatch", "ledger_unclear":
			notices = append(notices, f.Title+".")
		}
	}
	return notices
}

func newBox(number int, title string, fields ...StatementField) StatementBox {
	var lines []string
	for _, f := range fields {
		lines = append(lines, f.line())
	}
	return StatementBox{
		Number: number, Title: string('①'+rune(number-1)) + " " + title, Fields: append([]StatementField{}, fields...),
		Text: cmp.Or(strings.Join(lines, "\n"), brokersToFill),
	}
}

func (f StatementField) line() string {
	if strings.Contains(f.Value, "\n") {
		return f.Label + ":\n- " + strings.ReplaceAll(f.Value, "\n", "\n- ")
	}
	return f.Label + ": " + cmp.Or(f.Value, brokersToFill)
}

func (s Statement) text() string {
	lines := append([]string{}, s.Notices...)
	for _, box := range s.Boxes {
		if len(box.Fields) == 0 {
			lines = append(lines, "", box.Title+": "+box.Text)
			continue
		}
		lines = append(lines, "", box.Title)
		for _, f := range box.Fields {
			lines = append(lines, f.line())
			if f.Source != FromBroker {
				lines = append(lines, "    근거: "+f.Note)
			} else if f.Note != "" {
				lines = append(lines, "    참고: "+f.Note)
			}
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func filled(label, value string, source FieldSource, note string) StatementField {
	return StatementField{Label: label, Value: value, Source: source, Note: note}
}

func leftToBroker(label, note string) StatementField { return filled(label, "", FromBroker, note) }

// firstFilled returns the first field that has a value, or else leaves the blank to the broker.
func firstFilled(label, note string, candidates ...StatementField) StatementField {
	for _, f := range candidates {
		if f.Value != "" {
			f.Label = label
			return f
		}
	}
	return leftToBroker(label, note)
}
