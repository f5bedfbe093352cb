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
	// unit is that of a bare number, such as 만원 or %.
	unit string
	// stale marks a result of an earlier run.
	stale bool
}

// headings are what a field may be called beside its own name. 기준일 and 비밀번호 are not among them: in a list of
// homes they are as likely a price's date and a door's code.
var headings = map[string][]string{
	"deposit":        {"보증금", "전세금", "전세가", "전세보증금", "임차보증금"},
	"price":          {"시세", "매매가", "매매시세", "집값", "marketprice"},
	"officialPrice":  {"공시가격", "공시가"},
	"seniorDeposits": {"선순위보증금", "선순위임차보증금"},
	"taxArrears":     {"체납세금", "세금체납", "체납액", "미납세금"},
	"landlordName":   {"임대인이름", "임대인", "임대인성명", "임대인명", "집주인", "landlord", "landlordsname"},
	"leaseType":      {"임대차유형", "임대유형"},
	"moveInDate":     {"입주일", "입주예정일", "전입일"},
	"asOf":           {"판단기준일"},
	"auctionRate":    {"낙찰가율"},
	"stage":          {"계약단계"},
	"fixedDate":      {"확정일자"},
	"raises":         {"증액내역"},
	"ownEntry":       {"본인등기"},
	"conditions":     {"말소조건"},
	"otherTenants":   {"다른임차인"},
	"taxes":          {"체납내역"},
	"tenantKind":     {"임차인구분"},
	"signedBy":       {"계약상대"},
	"reference":      {"관리번호", "매물번호", "참조번호"},
	"password":       {"파일비밀번호"},
}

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
	for _, field := range append(terms.Names(), "landlordName", "reference", "password") {
		if strings.EqualFold(name, field) || slices.Contains(headings[field], name) {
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
		if slices.Contains(sumFields, c.field) {
			c.unit = cmp.Or(c.unit, unit)
		}
		if twin := s.columnFor(c.field); twin >= 0 && c.field != "" && c.field != fileField {
			other := s.cell(s.header, twin).text()
			faults = append(faults, s.faultAt(s.header, i, messages.Both("twice", locale.Args{"heading": other})))
		}
		s.columns = append(s.columns, c)
	}
	s.markStale()
	return faults
}

// markStale finds the results of an earlier run, which go from the verdict to the job's ID. Left in, an old verdict
// would stand beside the new one.
func (s *Sheet) markStale() {
	const fewestResults = 15
	first := -1
	for i, heading := range s.rows[s.header] {
		switch resultMark.ReplaceAllString(plainHeading(heading.text()), "") {
		case "판정", "verdict":
			first = i
		case "작업id", "jobid":
			for n := first; first >= 0 && i-first >= fewestResults && n <= i; n++ {
				s.columns[n].stale = s.columns[n].field == ""
			}
		}
	}
}
