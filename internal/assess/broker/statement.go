// Package broker drafts what a home's documents can fill in of a broker's 중개대상물 확인·설명서. It is pure.
package broker

import (
	"cmp"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Statement is a draft of the boxes of a broker's 중개대상물 확인·설명서[Ⅰ] (공인중개사법 시행규칙 별지 제20호서식). Like
// the form, it is in Korean alone.
type Statement struct {
	// Notices say that it is a draft, and what keeps the copy from being relied on.
	Notices []string `json:"notices"`
	Boxes   []Box    `json:"boxes"`
	// Text is all of it, with the sources.
	Text        string     `json:"text"`
	CopyDate    civil.Date `json:"copyDate,omitzero"`
	RuleVersion string     `json:"ruleVersion"`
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

func (d *drafter) statementNotices() []string {
	notices := []string{draftNotice, locale.Sentences(d.report.CopyNotice, d.report.OCRNotice)}
	for _, doubt := range d.report.Doubts {
		notices = append(notices, doubt.Message)
	}
	for _, f := range d.report.Findings {
		if f.LimitsTheDocuments() {
			notices = append(notices, f.Title+".")
		}
	}
	return notices
}

func newBox(number int, title string, fields ...Field) Box {
	var lines []string
	for _, f := range fields {
		lines = append(lines, f.line())
	}
	return Box{
		Number: number, Title: string('①'+rune(number-1)) + " " + title, Fields: append([]Field{}, fields...),
		Text: cmp.Or(strings.Join(lines, "\n"), brokersToFill),
	}
}

func (f Field) line() string {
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

func filled(label, value string, source FieldSource, note string) Field {
	return Field{Label: label, Value: value, Source: source, Note: note}
}

func leftToBroker(label, note string) Field { return filled(label, "", FromBroker, note) }

// firstFilled returns the first field that has a value, or else leaves the blank to the broker.
func firstFilled(label, note string, candidates ...Field) Field {
	for _, f := range candidates {
		if f.Value != "" {
			f.Label = label
			return f
		}
	}
	return leftToBroker(label, note)
}

// drafter is what a Statement is drafted from.
type drafter struct {
	*tenancy.Tenancy
	wording.Wording
	report assess.Report
}

// Draft fills in what the facts and the options can. The options are as for assess.Assess.
func Draft(facts property.Facts, options terms.Options) Statement {
	options.Language = locale.Korean
	tenant := tenancy.Of(property.Of(facts, law.Current), options)
	d := &drafter{tenant, wording.For(tenant.Options), assess.Assess(facts, options)}
	s := Statement{Notices: d.statementNotices(), CopyDate: d.CopyDate(), RuleVersion: assess.RuleVersion}
	s.Boxes = []Box{
		newBox(1, "대상물건의 표시", d.propertyFields()...),
		newBox(2, "권리관계", d.rightsFields()...),
		newBox(3, "토지이용계획, 공법상 이용제한 및 거래규제에 관한 사항(토지)"),
		newBox(4, "임대차 확인사항", d.leaseFields()...),
		newBox(5, "입지조건"),
		newBox(6, "관리에 관한 사항"),
		newBox(7, "비선호시설(1km이내)"),
		newBox(8, "거래예정금액 등", d.sumFields()...),
		newBox(9, "취득 시 부담할 조세의 종류 및 세율"),
		newBox(10, "실제 권리관계 또는 공시되지 않은 물건의 권리 사항", d.unregisteredFields()...),
		newBox(11, "내부·외부 시설물의 상태(건축물)"),
		newBox(12, "벽면·바닥면 및 도배 상태"),
		newBox(13, "환경조건"),
		newBox(14, "현장안내"),
		newBox(15, "중개보수 및 실비의 금액과 산출내역"),
	}
	s.Text = s.text()
	return s
}

// Box is one numbered box of the form.
type Box struct {
	Number int     `json:"number"`
	Title  string  `json:"title"`
	Fields []Field `json:"fields"`
	// Text is the fields with no sources, ready to paste.
	Text string `json:"text"`
}

// Field is one blank. Its Value is empty if its Source is the broker.
type Field struct {
	Label  string      `json:"label"`
	Value  string      `json:"value"`
	Source FieldSource `json:"source"`
	// Note says where the value was read, or where the broker can find it.
	Note string `json:"note"`
}
