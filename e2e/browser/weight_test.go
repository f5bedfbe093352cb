package browser_test

import (
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
)

// meter counts the bytes that are sent over its connections.
type meter struct {
	net.Listener
	sent atomic.Int64
}

func (m *meter) Accept() (net.Conn, error) {
	conn, err := m.Listener.Accept()
	return meteredConn{conn, &m.sent}, err
}

type meteredConn struct {
	net.Conn
	sent *atomic.Int64
}

func (c meteredConn) Write(data []byte) (int, error) {
	c.sent.Add(int64(len(data)))
	return c.Conn.Write(data)
}

func TestAFirstVisitIsLightAndASecondAlmostFree(t *testing.T) {
	browser := launch(t)
	server, err := url.Parse(harness.Serve(t).URL)
	require.NoError(t, err)
	proxy := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(server))
	wire := &meter{Listener: proxy.Listener}
	proxy.Listener = wire
	proxy.Start()
	t.Cleanup(proxy.Close)

	cost := func(tb *tab) int {
		tb.see(".sample-list", "빌라")
		tb.see(".start", "7일")
		return int(wire.sent.Swap(0))
	}
	tb := open(t, browser, proxy.URL)
	first, second := cost(tb), cost(tb.reopen())
	t.Logf("first visit %d bytes, second %d", first, second)
	assert.Less(t, first, 100_000)
	assert.Less(t, second, 3_500)
}
