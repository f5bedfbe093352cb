package devserver

import (
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	uiconfig "github.com/temporalio/ui-server/v2/server/config"
	"github.com/temporalio/ui-server/v2/server/route"
	"github.com/temporalio/ui-server/v2/ui"
)

// startUI serves Temporal's own routes and pages. Its ready-made server takes no middleware, and so no guard.
func startUI(c Config) (*http.Server, error) {
	settings, err := uiconfig.NewConfigProviderWithRefresh(&uiconfig.Config{
		Host: loopback, Port: c.UIPort, TemporalGRPCAddress: address(c.Port), DefaultNamespace: c.Namespace,
		EnableUI: true, DisableNewsFetch: true,
	})
	if err != nil {
		return nil, err
	}
	pages, err := ui.Assets()
	if err == nil {
		pages, err = fs.Sub(pages, "local")
	}
	if err != nil {
		return nil, err
	}
	e := echo.New()
	e.Use(onlyByLoopbackName, middleware.Recover(), middleware.Secure())
	route.SetHealthRoute(e)
	route.SetRenderRoute(e, "/")
	if err := errors.Join(route.SetAPIRoutes(e, settings, nil), route.SetUIRoutes(e, "", pages, settings)); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address(c.UIPort))
	if err != nil {
		return nil, err
	}
	server := &http.Server{Handler: http.NewCrossOriginProtection().Handler(e), ReadHeaderTimeout: 10 * time.Second}
	go server.Serve(listener) //nolint:errcheck // It ends with Close.
	return server, nil
}

// onlyByLoopbackName keeps out a page whose own name has been pointed at this machine, which a browser would let read
// and cancel every job.
func onlyByLoopbackName(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		name := (&url.URL{Host: c.Request().Host}).Hostname()
		if name != "localhost" && !net.ParseIP(name).IsLoopback() {
			return c.String(http.StatusForbidden, "Open the Temporal UI as localhost or 127.0.0.1.\n")
		}
		return next(c)
	}
}
