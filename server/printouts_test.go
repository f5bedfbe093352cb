package server_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/broker"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/server"
)

func printingGateway(t *testing.T) *gateway {
	t.Helper()
	printer, err := report.NewPrinter(needs.KoreanFont(t))
	require.NoError(t, err)
	return newGateway(t, func(c *server.Config, a *activities.Activities) {
		asShipped(c, a)
		c.Printer = printer
	})
}

func TestAReportsPDFLeadsWithItsStandingAndIsMaskedWhenAskedOrShared(t *testing.T) {
	g := printingGateway(t)
	office, today := g.caller(), g.today()
	home, _ := mortgagedHome()
	first := reported(office, nil, copyAt(home, today.AddDays(-3), 9))
	home.On(today.AddDays(-1).String()).Mortgage("주식회사나중은행", 100_000_000)
	newer := copyAt(home, today, 9)
	id := reported(office, harness.Fields{"deposit": "1억", "price": "10억", "reference": "매물-7"}, newer)
	require.Equal(t, 200, office.Do("PUT", jobs+id+"/changes?since="+first, "").Status)
	text := func(c *harness.Caller, path string) string {
		answer := c.Do("GET", path, "")
		require.Equal(t, 200, answer.Status, "%s", answer.Body)
		return needs.PDFText(t, answer.Body)
	}

	assert.Equal(t, "do_not_pay", office.Job(id).Outcome)
	hash := fmt.Sprintf("%x", sha256.Sum256(newer.Content))
	whole := text(office, jobs+id+"/report.pdf")
	assert.Regexp(t, `^deedcheck 보증금 안전 보고서 [^.]* 보내지 마세요 `, whole)
	for _, want := range []string{"이전 등본과 달라진 점", "김가상", "주식회사나중은행", "매물-7", hash, assess.RuleVersion} {
		assert.Contains(t, whole, want)
	}
	assert.Contains(t, text(office, jobs+id+"/report.pdf?language=en"), "Changes since the earlier copy")

	masked := text(office, jobs+id+"/report.pdf?mask=true")
	assert.NotRegexp(t, "김가상|나중은행", masked)
	assert.Contains(t, masked, hash)
	assert.Regexp(t, `^deedcheck 보증금 안전 보고서 [^.]* 보내지 마세요 `, text(office, jobs+first+"/report.pdf"),
		"an old report is printed under today's standing")
	token := harness.Token(office.Do("POST", jobs+id+"/shares", "").URL(t))
	shared := text(g.caller(), "/api/deed/shared/"+token+"/report.pdf?mask=false&office=Impostor")
	assert.NotRegexp(t, "Impostor|김가상|나중은행|매물-7|"+hash, shared)
	for _, slip := range []string{"masked=true", "Mask=true", "mask=y"} {
		office.Do("GET", jobs+id+"/report.pdf?"+slip, "").Refused(t, 400, "INVALID_OPTION")
	}
}

func TestAStatementNeedsAReportAndAPDFAFont(t *testing.T) {
	office := newSequentialGateway(t, nil).caller()
	id, events := office.Reviewing(seizedDeed)
	for _, path := range []string{"/broker-statement", "/report.pdf"} {
		office.Do("GET", jobs+id+path, "").Refused(t, 409, "NO_REPORT")
	}
	office.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	events.Last()
	statement := harness.Decode[broker.Statement](t, office.Do("GET", jobs+id+"/broker-statement", ""), 200)
	assert.Contains(t, statement.Boxes[1].Text, "압류")
	assert.Equal(t, statement.Text, string(office.Do("GET", jobs+id+"/broker-statement?format=text", "").Body))
	assert.Contains(t, office.Do("GET", jobs+id+"/report.pdf", "").Refused(t, 501, "NO_PDF_FONT").Message, "--pdf-font")
}

func TestTheDescriptionListsEveryFinding(t *testing.T) {
	assert.ElementsMatch(t, assess.FindingIDs(), harness.OpenAPI(t).Components.Schemas["FindingId"].Value.Enum)
}
