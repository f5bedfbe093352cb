package harness

import (
	"encoding/json"
	"net"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// Mailpit is a real SMTP server that keeps what it is sent.
type Mailpit struct {
	// Address is where it takes mail.
	Address string

	t   testing.TB
	api string
}

// Mail is a message as Mailpit has parsed it.
type Mail struct {
	ID, MessageID, Subject, Text string
	To                           []struct{ Address string }
	Header                       http.Header `json:"-"`
}

// StartMailpit starts one, and waits until it takes mail.
func StartMailpit(t testing.TB, flags ...string) *Mailpit {
	port := Ports(t)
	m := &Mailpit{Address: Address(port), t: t, api: "http://" + Address(port+1) + "/api/v1/"}
	Start(t, exec.Command(needs.Program(t, "mailpit"), append(flags, "--smtp", m.Address, "--listen", Address(port+1),
		"--database", t.TempDir()+"/mail.db", "--disable-version-check", "--smtp-disable-rdns", "--enable-chaos")...))
	needs.Until(t, 20*time.Millisecond, func() bool { return answers(port) && answers(port+1) })
	return m
}

func (m *Mailpit) call(method, path, body string, into any) {
	request, err := http.NewRequestWithContext(m.t.Context(), method, m.api+path, strings.NewReader(body))
	require.NoError(m.t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(m.t, err)
	defer response.Body.Close()
	require.Equal(m.t, http.StatusOK, response.StatusCode)
	require.NoError(m.t, json.NewDecoder(response.Body).Decode(into))
}

// Refuse makes it answer every recipient with 451, or stops that.
func (m *Mailpit) Refuse(refusing bool) {
	chance := map[bool]string{true: "100", false: "0"}[refusing]
	m.call(http.MethodPut, "chaos", `{"Recipient":{"ErrorCode":451,"Probability":`+chance+`}}`, new(any))
}

// Mails returns all that has arrived, oldest first.
func (m *Mailpit) Mails() []Mail {
	var list struct{ Messages []Mail }
	m.call(http.MethodGet, "messages", "", &list)
	for i := range list.Messages {
		mail := &list.Messages[i]
		m.call(http.MethodGet, "message/"+mail.ID, "", mail)
		m.call(http.MethodGet, "message/"+mail.ID+"/headers", "", &mail.Header)
	}
	slices.Reverse(list.Messages)
	return list.Messages
}

// Await waits for the nth mail, counting from 1.
func (m *Mailpit) Await(n int) Mail {
	m.t.Helper()
	needs.Until(m.t, 50*time.Millisecond, func() bool { return len(m.Mails()) >= n })
	return m.Mails()[n-1]
}

// Link returns the address in the text that opens a view of the page, such as confirm.
func (m Mail) Link(view string) string {
	return regexp.MustCompile(`http\S+#/` + view + `/\S+`).FindString(m.Text)
}

func answers(port int) bool {
	conn, err := net.Dial("tcp", Address(port))
	return err == nil && conn.Close() == nil
}
