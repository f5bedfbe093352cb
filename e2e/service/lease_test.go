package service_test

import (
	"bufio"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// smtpTrap stands before an SMTP server, and can keep one of its replies from the client for good.
type smtpTrap struct {
	address string
	// reply is what the next one to be held begins with.
	reply  atomic.Pointer[string]
	sprung chan struct{}
}

// The replies just before the server takes a message, and just after.
const readyForData, queued = "354", "250 2.0.0 Ok: queued"

func startTrap(t *testing.T, server string) *smtpTrap {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	trap := &smtpTrap{address: listener.Addr().String(), sprung: make(chan struct{}, 10)}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go trap.relay(client, server)
		}
	}()
	return trap
}

func (trap *smtpTrap) relay(client net.Conn, address string) {
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_, _ = server.Close(), client.Close()
	}()
	for replies := bufio.NewScanner(server); replies.Scan(); {
		held := trap.reply.Load()
		if held != nil && strings.HasPrefix(replies.Text(), *held) && trap.reply.CompareAndSwap(held, nil) {
			trap.sprung <- struct{}{}
			return
		}
		_, _ = io.WriteString(client, replies.Text()+"\r\n")
	}
}

func TestKillsAroundASendAndLosingTemporalLoseNoReminder(t *testing.T) {
	t.Parallel()
	smtp, push := harness.StartMailpit(t), harness.StartPushService(t)
	trap := startTrap(t, smtp.Address)
	s := harness.Serve(t, append(verbose, "--sweep-every", "1s", "--reminder-hours", "0-24",
		"--public-url", "https://deedcheck.example", "--push-services", push.URL,
		"--smtp-url", "smtp+plain://"+trap.address, "--mail-from", "noreply@deedcheck.example")...)
	tenant := harness.NewCaller(t, s.URL)
	homes := []job.File{deed, harness.PDF(specimen.RiskyVilla().PDF())}
	tenant.Do("POST", harness.Account+"/push", push.Subscription()).Job(t, 201)
	tenant.Do("POST", harness.Account+"/mail", `{"address":"kim.tenant@example.com"}`).Job(t, 201)
	confirmation := harness.Token(smtp.Await(1).Link("confirm"))
	tenant.Do("POST", "/api/deed/confirm/"+confirmation, "").Job(t, 200)

	// Each of these has one reminder open, and no new one for weeks, so midnight may pass.
	balance := locale.Day(time.Now()).AddMonths(-7)
	var id string
	var leaseIDs []string
	for i, reply := range []string{readyForData, queued} {
		id = tenant.Ended(tenant.Start(nil, homes[i])).JobID
		trap.reply.Store(&reply)
		leaseIDs = append(leaseIDs, tenant.StartLease(id, balance.AddDays(i)).Lease(t, 201).LeaseID)
		harness.Await(t, trap.sprung, "the send")
	}
	require.Len(t, smtp.Mails(), 2, "one send is held before the server has the message, and one after")
	s.Restart(t)
	smtp.Await(4)
	w := &witness{t: t, temporal: s.Temporal(t)}
	for _, leaseID := range leaseIDs {
		harness.AwaitWatch(t, w.temporal, leaseID, "")
	}
	copies := map[string][]string{}
	for _, mail := range smtp.Mails()[1:] {
		leaseID := harness.Token(mail.Link("leases"))
		copies[leaseID] = append(copies[leaseID], mail.MessageID)
	}
	assert.Len(t, copies[leaseIDs[0]], 1)
	require.Len(t, copies[leaseIDs[1]], 2, "SMTP gives no way to ask whether a message arrived")
	assert.Equal(t, copies[leaseIDs[1]][0], copies[leaseIDs[1]][1], "but a mailbox can tell that it is the same")
	printed := s.Output()

	s.Kill()
	lost, err := filepath.Glob(filepath.Join(s.Data, "temporal*"))
	require.NoError(t, err)
	require.NotEmpty(t, lost)
	for _, path := range lost {
		require.NoError(t, os.Remove(path))
	}
	s.Restart(t)
	w.temporal = s.Temporal(t)
	harness.AwaitWatch(t, w.temporal, leaseIDs[1], "")
	run := harness.AwaitWatch(t, w.temporal, leaseIDs[0], "")
	assert.Len(t, smtp.Mails(), 4)
	assert.Len(t, push.Received, 2)

	w.history("lease-waiting", "lease-"+leaseIDs[0], run)
	tenant.Do("PATCH", harness.Leases+leaseIDs[0], `{"balanceDate":"`+balance.AddDays(3).String()+`"}`).Lease(t, 200)
	assert.Contains(t, smtp.Await(5).Subject, "6개월마다")
	harness.AwaitWatch(t, w.temporal, leaseIDs[0], run)
	w.history("lease-changed", "lease-"+leaseIDs[0], run)

	tokens := []string{
		confirmation, harness.Token(tenant.Do("POST", harness.Account+"/recovery-link", "").URL(t)),
		harness.Token(tenant.Do("POST", jobs+id+"/shares", "").URL(t)),
		strings.TrimSuffix(harness.Token(tenant.Do("POST", harness.Leases+leaseIDs[0]+"/feed", "").URL(t)), ".ics"),
	}
	require.Equal(t, 200, tenant.Do("GET", "/share/"+tokens[2], "").Status)
	require.Equal(t, 200, tenant.Do("GET", "/api/deed/feeds/"+tokens[3], "").Status)
	tenant.Do("DELETE", harness.Leases+leaseIDs[0], "").Job(t, 200)
	w.closed("lease-deleted", "lease-"+leaseIDs[0])

	outside := w.seen.String() + printed + s.Output() + fetch(t, s.URL+"/metrics")
	require.Contains(t, outside, `deedcheck_reminder_attempts_total{channel="mail",result="sent"} 1`)
	for _, secret := range append(tokens, "kim.tenant", "secret-endpoint", "가상동", balance.String()) {
		assert.False(t, strings.Contains(outside, secret), "%q leaked", secret)
	}
	stored := readAll(t, filepath.Join(s.Data, "deedcheck.db*"))
	require.True(t, strings.Contains(stored, "kim.tenant"))
	for _, token := range tokens {
		assert.False(t, strings.Contains(stored, token), "a token is stored")
	}
}

func readAll(t *testing.T, pattern string) (all string) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		all += string(content)
	}
	return all
}
