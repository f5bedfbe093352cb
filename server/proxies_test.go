package server

import (
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAProxyOutsideThePrivateRangesIsBelievedAndPortsAreDropped(t *testing.T) {
	_, proxies, _ := net.ParseCIDR("198.51.100.0/24")
	address, scheme := behindProxies([]*net.IPNet{proxies})
	for forwarded, client := range map[string]string{
		"192.0.2.7":                             "192.0.2.7",
		"192.0.2.7:50123":                       "192.0.2.7",
		"[2001:db8::7]:443":                     "2001:db8::7",
		"2001:db8::7":                           "2001:db8::7",
		"1.1.1.1, 192.0.2.7:1, 198.51.100.2:80": "192.0.2.7",
		"unknown":                               "198.51.100.1",
	} {
		request := &http.Request{
			RemoteAddr: "198.51.100.1:9",
			Header:     http.Header{"X-Forwarded-For": {forwarded}, "X-Forwarded-Proto": {"https"}},
		}
		assert.Equal(t, [2]string{client, "https"}, [2]string{address(request), scheme(request)}, forwarded)
		request.RemoteAddr = "10.0.0.1:9"
		assert.Equal(t, [2]string{"10.0.0.1", "http"}, [2]string{address(request), scheme(request)}, forwarded)
	}
}
