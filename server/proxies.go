package server

import (
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
)

// behindProxies believes the X-Forwarded headers only as far as they were written by trusted proxies.
func behindProxies(proxies []*net.IPNet) (echo.IPExtractor, echo.SchemeExtractor) {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(proxy))
	}
	clientAddress := echo.ExtractIPFromXFFHeader(trust...)
	return func(request *http.Request) string {
		// Some proxies add the client's port, at which Echo would give up and name the proxy.
		var hops []string
		for _, line := range request.Header.Values(echo.HeaderXForwardedFor) {
			for hop := range strings.SplitSeq(line, ",") {
				if withPort, err := netip.ParseAddrPort(strings.TrimSpace(hop)); err == nil {
					hop = withPort.Addr().String()
				}
				hops = append(hops, hop)
			}
		}
		return clientAddress(&http.Request{
			RemoteAddr: request.RemoteAddr, Header: http.Header{echo.HeaderXForwardedFor: hops},
		})
	}, echo.ExtractSchemeFromHeaders(trust...)
}

func overTLS(c echo.Context) bool { return c.Scheme() == "https" }

// network stands for the client's address without revealing it.
func (s *Server) network(c echo.Context) string {
	name := c.RealIP()
	if address, err := netip.ParseAddr(name); err == nil && address.Unmap().Is6() {
		// One IPv6 subscriber has a whole /64 to choose from.
		name = netip.PrefixFrom(address, 64).Masked().String()
	}
	return "network:" + s.keyedHash(name)
}

// fairKey is an organisation's own, and otherwise the address's, since cookies are free. Loopback is an address that
// says nothing of who is calling.
func (s *Server) fairKey(c echo.Context, who account.Caller) string {
	if who.Owner.Kind == account.Organisation || net.ParseIP(c.RealIP()).IsLoopback() {
		return account.FairKey(who.Owner.ID)
	}
	return account.FairKey(s.network(c))
}
