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
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/server"
)

func TestAReportsPDFLeadsWithItsComparisonAndIsMaskedWhenAskedOrShared(t *testing.T) {
	printer, err := report.NewPrinter(needs.KoreanFont(t))
	require.NoError(t, err)
	g := newGateway(t, func(c *server.Config, a *activities.Activities) {
		asShipped(c, a)
		c.Printer = printer
	})
	broker, today := g.caller(), g.today()
	home, _ := mortgagedHome()
	first := reported(broker, nil, copyAt(home, today.AddDays(-3), 9))
	home.On(today.AddDays(-1).String()).Mortgage("주식회사나중은행", 100_000_000)
	newer := copyAt(home, today, 9)
	id := reported(broker, harness.Fields{"deposit": "1억", "price": "10억", "reference": "매물-7"}, newer)
	require.Equal(t, 200, broker.Do("PUT", jobs+id+"/changes?since="+first, "").Status)
	text := func(c *harness.Caller, path string) string {
		answer := c.Do("GET", path, "")
		require.Equal(t, 200, answer.Status, "%s", answer.Body)
		return needs.PDFText(t, answer.Body)
	}

	hash := fmt.Sprintf("%x", sha256.Sum256(newer.Content))
	whole := text(broker, jobs+id+"/report.pdf")
	assert.Regexp(t, `^deedcheck 보증금 안전 보고서 [^.]* 위험 `, whole)
	for _, want := range []string{"이전 등본과 달라진 점", "김가상", "주식회사나중은행", "매물-7", hash, assess.RuleVersion} {
		assert.Contains(t, whole, want)
	}
	assert.Contains(t, text(broker, jobs+id+"/report.pdf?language=en"), "Changes since the earlier copy")

	masked := text(broker, jobs+id+"/report.pdf?mask=true")
	assert.NotRegexp(t, "김가상|나중은행", masked)
	assert.Contains(t, masked, hash)
	token := harness.Token(broker.Do("POST", jobs+id+"/shares", "").URL(t))
	shared := text(g.caller(), "/api/deed/shared/"+token+"/report.pdf?mask=false")
	assert.NotRegexp(t, "김가상|나중은행|매물-7|"+hash, shared)
	for _, slip := range []string{"masked=true", "Mask=true", "mask=y"} {
		broker.Do("GET", jobs+id+"/report.pdf?"+slip, "").Refused(t, 400, "INVALID_OPTION")
	}
}

func TestAStatementNeedsAReportAndAPDFAFont(t *testing.T) {
	broker := newSequentialGateway(t, nil).caller()
	id, events := broker.Reviewing(seizedDeed)
	for _, path := range []string{"/broker-statement", "/report.pdf"} {
		broker.Do("GET", jobs+id+path, "").Refused(t, 409, "NO_REPORT")
	}
	broker.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	events.Last()
	statement := harness.Decode[assess.Statement](t, broker.Do("GET", jobs+id+"/broker-statement", ""), 200)
	assert.Contains(t, statement.Boxes[1].Text, "압류")
	assert.Equal(t, statement.Text, string(broker.Do("GET", jobs+id+"/broker-statement?format=text", "").Body))
	assert.Contains(t, broker.Do("GET", jobs+id+"/report.pdf", "").Refused(t, 501, "NO_PDF_FONT").Message, "--pdf-font")
}

func TestTheDescriptionListsEveryFinding(t *testing.T) {
	assert.ElementsMatch(t, assess.FindingIDs(), harness.OpenAPI(t).Components.Schemas["FindingId"].Value.Enum)
}
