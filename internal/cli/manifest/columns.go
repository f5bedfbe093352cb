package manifest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const fileField = "file"

// column is what a heading says.
type column struct {
	// field is the upload's, and empty for a column of the broker's own.
	field string
	// takes is that of the field's option.
	takes string
	// unit is that of a bare number, such as 만원 or %.
	unit string
	// loose marks one whose heading brokers also use for other things. It gives way to the option's own, and a cell
	// that is plainly no value of that kind is passed over.
	loose bool
	// stale marks a result of an earlier run.
	stale bool
}

// otherHeadings are for the fields of an upload that are no options. 비밀번호 is not among them: in a list of homes it
// is as likely a door's code.
var otherHeadings = map[string][]string{
	"landlordName": {"임대인이름", "임대인", "임대인성명", "임대인명", "집주인", "landlord", "landlordsname"},
	"reference":    {"관리번호", "매물번호", "참조번호"},
	"password":     {"파일비밀번호"},
}

// looseHeadings name options.
var looseHeadings = map[string]string{"구분": "leaseType", "거래구분": "leaseType", "잔금일": "moveInDate"}

var (
	fileHeading = regexp.MustCompile(`^(?:files?|filename|path|파일(?:명|이름|경로)?)\d*$`)
	aside       = regexp.MustCompile(`[(\[].*`)
	decoration  = regexp.MustCompile(`[\s_*'’\-\p{Cf}]`)
	// resultMark follows a result's heading where the sheet has that heading too, or could have.
	resultMark  = regexp.MustCompile(`\((?:결과|result)\)$`)
	headingUnit = regexp.MustCompile(`[(\[](?:단위:?)?([십백천]?[만억]?원|[만억]|%)[)\]]`)
	titleUnit   = regexp.MustCompile(`단위:?([십백천]?[만억]?원)`)
)

func plainHeading(heading string) string {
	return decoration.ReplaceAllString(strings.ToLower(norm.NFKC.String(heading)), "")
}

func columnOf(heading string) (c column) {
	heading = plainHeading(heading)
	name := aside.ReplaceAllString(heading, "")
	if resultMark.MatchString(heading) {
		return c
	}
	if unit := headingUnit.FindStringSubmatch(heading); unit != nil {
		c.unit = unit[1]
	}
	for _, option := range terms.All {
		loose := looseHeadings[name] == option.Name
		if loose || strings.EqualFold(name, option.Name) || slices.Contains(option.Headings, name) {
			c.field, c.takes, c.loose = option.Name, option.Takes, loose
		}
	}
	for field, headings := range otherHeadings {
		if strings.EqualFold(name, field) || slices.Contains(headings, name) {
			c.field = field
		}
	}
	if fileHeading.MatchString(name) {
		c.field = fileField
	}
	return c
}

func (s *Sheet) readHeader() (faults Faults) {
	var unit string
	for _, c := range slices.Concat(s.rows[:s.header]...) {
		if found := titleUnit.FindStringSubmatch(plainHeading(c.text())); found != nil {
			unit = found[1]
		}
	}
	for i, heading := range s.rows[s.header] {
		c := columnOf(heading.text())
		if c.takes == terms.Amount {
			c.unit = cmp.Or(c.unit, unit)
		}
		twin := slices.IndexFunc(s.columns, func(other column) bool { return other.field == c.field && !other.loose })
		if twin >= 0 && c.field != "" && c.field != fileField && !c.loose {
			other := s.cell(s.header, twin).text()
			faults = append(faults, s.faultAt(s.header, i, messages.Both("twice", locale.Args{"heading": other})))
		}
		s.columns = append(s.columns, c)
	}
	s.markStale()
	return faults
}

// markStale finds the results of an earlier run, which go from the verdict to the outcome, or as once written to the
// job's ID. Left in, an old verdict would stand beside the new one.
func (s *Sheet) markStale() {
	const fewestResults = 15
	first := -1
	for i, heading := range s.rows[s.header] {
		switch resultMark.ReplaceAllString(plainHeading(heading.text()), "") {
		case "판정", "verdict":
			first = i
		case "작업id", "jobid", "결론코드", "outcome":
			for n := first; first >= 0 && i-first >= fewestResults && n <= i; n++ {
				s.columns[n].stale = s.columns[n].field == ""
			}
		}
	}
}
