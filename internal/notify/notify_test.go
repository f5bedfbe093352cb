package notify_test

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/notify"
)

func TestAMailboxMayBeTypedAsPeopleDo(t *testing.T) {
	for _, typed := range []string{
		"kim@example.com", " kim@EXAMPLE.com\n", "\ufeffkim@example.com\u200b", "ｋｉｍ＠ｅｘａｍｐｌｅ．ｃｏｍ",
		"김 <kim@example.com>", "mailto:kim@example.com", "kim@example.com\u00a0",
	} {
		mailbox, valid := notify.ParseMailbox(typed)
		assert.True(t, valid, typed)
		assert.Equal(t, "kim@example.com", mailbox)
	}
	for _, typed := range []string{
		"", "kim", "kim@example", "kim@example.com, lee@example.com", "kim@example.com\r\nBcc: lee@example.com",
		"김@example.com", `"a b"@example.com`, "kim@[127.0.0.1]", strings.Repeat("k", 250) + "@example.com",
	} {
		_, valid := notify.ParseMailbox(typed)
		assert.False(t, valid, typed)
	}
}

// Nothing here is sent: only the check runs.
func TestOnlyAListedPushServicePassesTheCheck(t *testing.T) {
	services := []string{"https://push.example", "https://*.wide.example"}
	pusher, err := notify.NewPusher(services, "https://a.example", "s")
	require.NoError(t, err)
	keys := harness.StartPushService(t).Keys
	for endpoint, known := range map[string]bool{
		"https://push.example/a": true, "https://x.wide.example/a": true, "http://push.example/a": false,
		"https://push.example:8443/a": false, "https://push.example.other.example/a": false,
		"https://push.example@other.example/a": false, "https://notwide.example/a": false,
		"https://other.example/#.wide.example": false, "https://x.push.example/a": false, "": false,
	} {
		assert.Equal(t, known, pusher.Check(account.Channel{Address: endpoint, Keys: keys}) == nil, endpoint)
	}
	keys.Auth = "short"
	assert.ErrorIs(t, pusher.Check(account.Channel{Address: "https://push.example", Keys: keys}), notify.ErrBadPushKeys)
}

// trustedCertificate returns Mailpit's flags for a certificate that this process trusts.
func trustedCertificate(t *testing.T) []string {
	if runtime.GOOS != "linux" {
		t.Skip("needs SSL_CERT_FILE, which only Linux reads")
	}
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	write := func(kind string, content []byte) string {
		path := filepath.Join(t.TempDir(), "pem")
		require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600))
		return path
	}
	certificate := write("CERTIFICATE", source.Certificate().Raw)
	t.Setenv("SSL_CERT_FILE", certificate)
	return []string{"--smtp-tls-cert", certificate, "--smtp-tls-key", write("PRIVATE KEY", key)}
}

func TestMailGoesOverTLSWithAPasswordAndItsErrorsNameNobody(t *testing.T) {
	passwords := filepath.Join(t.TempDir(), "passwords")
	require.NoError(t, os.WriteFile(passwords, []byte("app:p@ss\n"), 0o600))
	flags := append(trustedCertificate(t), "--smtp-auth-file", passwords, "--smtp-allowed-recipients", "^kim@")
	send := func(server, to string) error {
		mailer, err := notify.NewMailer(server, "집 <noreply@deedcheck.example>", "https://deedcheck.example", "s")
		require.NoError(t, err)
		return mailer.Confirm(t.Context(), to, "TOKEN", locale.Korean)
	}
	for scheme, flag := range map[string]string{"smtp": "--smtp-require-starttls", "smtps": "--smtp-require-tls"} {
		server := harness.StartMailpit(t, append(flags, flag)...)
		require.NoError(t, send(scheme+"://app:p%40ss@"+server.Address, "kim@example.com"))
		assert.Equal(t, "https://deedcheck.example/#/confirm/TOKEN", server.Await(1).Link("confirm"))
		assert.Contains(t, server.Await(1).Subject, "메일 주소를 확인")

		assert.ErrorContains(t, send(scheme+"://app:wrong@"+server.Address, "kim@example.com"), "535")
		refused := send(scheme+"://app:p%40ss@"+server.Address, "lee@example.com")
		require.ErrorContains(t, refused, "550")
		assert.NotContains(t, refused.Error(), "lee")
	}
	assert.ErrorContains(t, send("smtp://"+harness.StartMailpit(t).Address, "kim@example.com"), "STARTTLS")
}
