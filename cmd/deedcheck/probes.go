package main

import (
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/deedcheck/deedcheck/server"
)

type probeFlags struct {
	MetricsListen string `placeholder:"HOST:PORT" help:"Address for /metrics, /healthz and /readyz, apart from the page. Unset: none."`
}

// probes has no listener if no address was given.
type probes struct{ listener net.Listener }

func (f probeFlags) listen() (p probes, err error) {
	if f.MetricsListen != "" {
		p.listener, err = listen(f.MetricsListen, "--metrics-listen")
	}
	return p, err
}

func (p probes) Close() error {
	if p.listener == nil {
		return nil
	}
	return p.listener.Close()
}

// serve returns once the listener is closed.
func (p probes) serve(s *services, health server.Health) {
	if p.listener == nil {
		return
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", s.metrics.Handler())
	routes.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if _, err := health.Check(r.Context()); err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	_ = (&http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}).Serve(p.listener)
}

func listen(address, flag string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%s is busy or not allowed: choose another address with %s (%w)", address, flag, err)
	}
	return listener, nil
}
