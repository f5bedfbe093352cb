//go:build unix

package chaos

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
)

const temporalAPIKey = "made-up-temporal-key"

// startTLSFront stands before Temporal as a hosted one's entrance does: it wants a client certificate,
// and an API key with every call, and refuses the health check.
func startTLSFront(t *testing.T, temporal string) *httptest.Server {
	var plainHTTP2 http.Protocols
	plainHTTP2.SetUnencryptedHTTP2(true)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: temporal})
	proxy.Transport, proxy.ErrorLog = &http.Transport{Protocols: &plainHTTP2}, log.New(io.Discard, "", 0)

	front := httptest.NewUnstartedServer(nil)
	front.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.True(t, r.TLS.PeerCertificates[0].Equal(front.Certificate()), r.URL.Path)
		assert.Equal(t, "Bearer "+temporalAPIKey, r.Header.Get("Authorization"), r.URL.Path)
		if strings.HasPrefix(r.URL.Path, "/grpc.health") {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		proxy.ServeHTTP(w, r)
	})
	front.Config.ErrorLog, front.EnableHTTP2, front.TLS = proxy.ErrorLog, true, &tls.Config{
		ClientAuth: tls.RequireAnyClientCert,
	}
	front.StartTLS()
	t.Cleanup(front.Close)
	return front
}

func writePEM(t *testing.T, kind string, content []byte) string {
	path := filepath.Join(t.TempDir(), "file.pem")
	require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600))
	return path
}

func testTemporalTLS(t *testing.T, in *installation) {
	front := startTLSFront(t, in.temporal.address)
	// The front's self-signed certificate serves as the authority and as the client's too.
	key, err := x509.MarshalPKCS8PrivateKey(front.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	certificate := writePEM(t, "CERTIFICATE", front.Certificate().Raw)
	gateway := in.deedcheck(harness.Ports(t), "serve", "--no-worker", "--temporal-address",
		front.Listener.Addr().String(),
		"--temporal-api-key", temporalAPIKey, "--temporal-tls-cert", certificate, "--temporal-tls-key",
		writePEM(t, "PRIVATE KEY", key), "--listen")

	output, err := gateway.command().CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(output), "certificate signed by unknown authority")

	trusting := gateway.command()
	trusting.Args = append(trusting.Args, "--temporal-tls-ca", certificate)
	harness.Start(t, trusting).AwaitOutput(t, "deedcheck    http://")
	caller := in.newCaller(t).At(gateway.url())
	require.Equal(t, http.StatusOK, caller.Do(http.MethodGet, "/readyz", "").Status)
	id, events := caller.Reviewing(plainPlan(3).file)
	// An approval is answered only if it went through Temporal.
	caller.Do(http.MethodPost, harness.Jobs+id+"/approve", `{}`).Job(t, http.StatusOK)
	require.Equal(t, job.Completed, events.Last().Phase)
}
